//! Moves the selection from widget to widget with the keys or the pad.

use super::widget::Kind;
use super::{Command, Form, Screen, Task};
use crate::values::{Device, Vec2};

impl Form<'_, '_> {
    pub(super) fn follow_the_keys(&mut self) {
        let Some(command) = self.screen.commands.update(self.tick.input) else { return };
        self.command = Some(command);
        self.shows_the_selected = true;
        let way = match command {
            Command::Left => Vec2::new(-1.0, 0.0),
            Command::Right => Vec2::new(1.0, 0.0),
            Command::Up => Vec2::new(0.0, -1.0),
            Command::Down => Vec2::new(0.0, 1.0),
            _ => return,
        };
        let screen = &mut *self.screen;
        let Some(widget) = screen.widgets.get(screen.selected) else { return };
        let is_the_widgets = match &widget.kind {
            _ if way.y == 0.0 => widget.takes_sideways(),
            Kind::List(list) if way.y < 0.0 => list.selected > 0,
            Kind::List(list) => list.selected + 1 < list.count,
            _ => screen.task == Task::Typing && self.tick.input.device() == Device::Gamepad,
        };
        if is_the_widgets {
            return;
        }
        // With nothing beside it, a switch takes left and right.
        if way.y == 0.0 && screen.neighbour(way).is_none() {
            return;
        }
        self.command = None;
        // Words that cannot be selected must still be reached, so the view goes to its end before the selection wraps.
        let hidden = if way.y < 0.0 { screen.scroll } else { screen.layout.most_scroll - screen.scroll };
        if let Some(next) = screen.neighbour(way) {
            screen.select(next);
        } else if hidden > 0.0 {
            screen.scroll += way.y * self.sizes.row;
            self.shows_the_selected = false;
        } else if !screen.commands.is_repeating() {
            let mut all = (0..screen.widgets.len()).filter(|&index| screen.widgets[index].can_be_selected());
            let other_end = if way.y > 0.0 { all.next() } else { all.next_back() };
            screen.select(other_end.unwrap_or(0));
        } else {
            self.shows_the_selected = false;
        }
    }
}

impl Screen {
    pub(super) fn select(&mut self, index: usize) {
        if index != self.selected {
            self.selected = index;
            self.task = Task::None;
            self.after_caret = 0;
        }
    }

    /// The next one that can be selected, in the order in which they were listed.
    pub(super) fn next_in_order(&self, is_forward: bool) -> Option<usize> {
        let can_be_selected = |&index: &usize| self.widgets[index].can_be_selected();
        if is_forward {
            (self.selected + 1..self.widgets.len()).find(can_be_selected)
        } else {
            (0..self.selected).rfind(can_be_selected)
        }
    }

    fn neighbour(&self, way: Vec2) -> Option<usize> {
        let own = &self.widgets[self.selected];
        // Left and right cannot lead from such a widget to the one beside it, so up and down do.
        if own.takes_sideways() {
            return self.next_in_order(way.y > 0.0);
        }
        let mut nearest = None;
        let mut least = [f64::INFINITY; 2];
        for (index, other) in self.widgets.iter().enumerate() {
            let offset = other.rect.center() - own.rect.center();
            let between = offset.map(f64::abs) - (other.rect.size() + own.rect.size()) / 2.0;
            let distances = if way.x == 0.0 { [between.y, offset.x.abs()] } else { [between.x, offset.y.abs()] };
            let is_that_way = offset.dot(way) > 0.0 && distances[0] >= 0.0 && (way.x == 0.0 || between.y < 0.0);
            if other.can_be_selected() && is_that_way && distances < least {
                nearest = Some(index);
                least = distances;
            }
        }
        nearest
    }
}
