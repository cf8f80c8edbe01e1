//! What the mouse or a finger does to a screen. A click counts when it ends, since it may turn out to be a drag.

use super::widget::Kind;
use super::{Form, Screen, Task};
use crate::values::{Device, Key, Vec2};

/// A press becomes a drag once it has moved this share of a line's height.
const SLACK: f64 = 0.5;

/// A press that has not ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grab {
    pub widget: Option<usize>,
    start: Vec2,
    last: Vec2,
    purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Purpose {
    Clicking,
    Sliding,
    Scrolling,
}

impl Screen {
    fn widget_at(&self, point: Vec2, gap: f64) -> Option<usize> {
        // A finger between two widgets is on the nearer.
        let index = self.widgets.iter().position(|widget| widget.rect.inflated((gap, gap)).contains_point(point))?;
        let is_in_view = self.layout.view.inflated((gap, gap)).contains_point(point);
        if is_in_view && self.widgets[index].can_be_selected() { Some(index) } else { None }
    }

    /// Scrolls the list at this index, or if that cannot go further, the whole screen.
    fn scroll_by(&mut self, pixels: f64, index: Option<usize>, row: f64) {
        if let Some(widget) = index.and_then(|index| self.widgets.get_mut(index))
            && let Kind::List(list) = &mut widget.kind
        {
            let before = list.scroll;
            list.scroll = (before + pixels / row).clamp(0.0, list.count.saturating_sub(list.rows) as f64);
            if list.scroll != before {
                return;
            }
        }
        self.scroll += pixels;
    }
}

impl Form<'_, '_> {
    pub(super) fn follow_the_pointer(&mut self) {
        let input = self.tick.input;
        let point = input.pointer();
        let screen = &mut *self.screen;
        let under = screen.widget_at(point, self.sizes.gap);
        for (key, way) in [(Key::WheelUp, -1.0), (Key::WheelDown, 1.0)] {
            if input.pressed(key) {
                screen.scroll_by(way * self.sizes.row, under, self.sizes.row);
            }
        }
        let is_typed_in = |index: usize| matches!(screen.widgets[index].kind, Kind::Field { caret: Some(_), .. });
        if input.pressed(Key::MouseLeft) && (screen.has_been_clicked || !input.double_clicked()) {
            screen.has_been_clicked = true;
            screen.grab = Some(Grab { widget: under, start: point, last: point, purpose: Purpose::Clicking });
            screen.select(under.unwrap_or(screen.selected));
            // An iPhone shows its keyboard only if that is wanted by the time the finger lifts.
            let is_on_a_field = under.is_some_and(|index| matches!(screen.widgets[index].kind, Kind::Field { .. }));
            screen.task = if is_on_a_field { Task::Typing } else { Task::None };
        } else if let Some(index) = under
            && screen.grab.is_none()
            && input.pointer_moved()
            && input.device() != Device::Touch
            && !is_typed_in(screen.selected)
            && !matches!(screen.widgets[index].kind, Kind::Field { .. })
        {
            screen.select(index);
        }
        self.follow_the_grab(under);
    }

    fn follow_the_grab(&mut self, under: Option<usize>) {
        let input = self.tick.input;
        let point = input.pointer();
        let screen = &mut *self.screen;
        let Some(mut grab) = screen.grab.take() else { return };
        let is_ending = input.released(Key::MouseLeft) || !input.held(Key::MouseLeft);
        let widget = grab.widget.and_then(|index| screen.widgets.get(index));
        if grab.purpose == Purpose::Clicking {
            let moved = (point - grab.start).map(f64::abs) / self.sizes.line;
            let is_on_a_slider = widget.is_some_and(|widget| {
                matches!(widget.kind, Kind::Slider { .. }) && grab.start.x >= widget.control.x - self.sizes.padding
            });
            let is_on_a_list = widget.is_some_and(|widget| matches!(widget.kind, Kind::List(_)));
            // A finger that lands on a slider may be about to scroll.
            if is_on_a_slider && (input.device() != Device::Touch || moved.x > SLACK || is_ending && moved.y <= SLACK) {
                grab.purpose = Purpose::Sliding;
            } else if moved.y > SLACK && (is_on_a_list || screen.layout.most_scroll > 0.0) {
                grab.purpose = Purpose::Scrolling;
                screen.task = Task::None;
            }
        }
        if grab.purpose == Purpose::Scrolling {
            screen.scroll_by(grab.last.y - point.y, grab.widget, self.sizes.row);
            grab.last = point;
        }
        let is_still_on_it = grab.widget == Some(screen.selected);
        if grab.purpose == Purpose::Sliding && is_still_on_it {
            self.slid_to = Some(point.x);
        }
        if !is_ending {
            screen.grab = Some(grab);
        } else if grab.purpose == Purpose::Clicking && is_still_on_it && under == grab.widget {
            self.clicked = Some(point);
        }
    }
}
