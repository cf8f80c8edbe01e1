//! Works out where each widget goes. What does not fit across goes into more rows, and what does not fit down scrolls.

use super::Form;
use super::widget::Kind;
use crate::values::{Anchor, Device, Rect, Vec2};

// These are in lines of text. A panel is at least so wide, and words alone make it no wider than the second.
const LEAST_WIDTH: f64 = 8.0;
const WIDEST_TEXT: f64 = 20.0;
/// A control takes at most this share of its widget, if there is a label too.
const MOST_FOR_A_CONTROL: f64 = 0.65;

pub(super) enum Part {
    Widget(usize),
    /// It has up to this many columns.
    Grid(usize, Vec<Part>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub sizes: super::Sizes,
    pub panel: Rect,
    pub heading: Rect,
    pub heading_size: f64,
    /// The widgets are seen through this.
    pub view: Rect,
    pub most_scroll: f64,
    widest_control: f64,
}

impl Form<'_, '_> {
    pub(super) fn lay_out(&mut self) {
        let sizes = self.sizes;
        let all = Part::Grid(1, std::mem::take(&mut self.parts));
        let (mut area, anchor) = self.place;
        // A note is written at the bottom of the screen.
        if self.tick.input.device() != Device::Touch && area == self.tick.screen() {
            area.h -= sizes.line;
        }
        area = area.inflated(Vec2::ONE * -2.0 * sizes.gap);
        let frame = Vec2::ONE * 2.0 * (sizes.padding + sizes.gap);
        let room = (area.size() - frame).map(|side| side.max(sizes.row));

        let controls = self.screen.widgets.iter().filter(|widget| !matches!(widget.kind, Kind::List(_)));
        let widest_control = controls.map(|widget| widget.control_width).fold(0.0, f64::max);
        self.screen.layout.widest_control = widest_control;
        let title = self.screen.title.clone();
        let style = self.theme.style(sizes);
        let large = self.tick.measure(&title, style.resized(2.0 * sizes.line));
        let mut width = self.wanted_width(&all, room.x).max(LEAST_WIDTH * sizes.line);
        width = width.max(if large.x <= room.x { large.x } else { self.width_of(&title) }).min(room.x).ceil();
        let height = self.place_part(&all, Rect::new(0.0, 0.0, width, 0.0));
        let is_large = large.x <= width && large.y + sizes.padding + height <= room.y;
        let heading_size = if is_large { 2.0 * sizes.line } else { sizes.line };
        let heading_height = self.tick.measure(&title, style.resized(heading_size).wrapped(width)).y;
        let above = if title.is_empty() { 0.0 } else { heading_height + sizes.padding };
        let view_height = height.min((room.y - above).max(sizes.row));

        let mut panel = Rect::anchored(anchor, area.point(anchor), Vec2::new(width, above + view_height) + frame);
        panel.set_point(Anchor::TOP_LEFT, panel.top_left().map(f64::round));
        let inside = panel.inflated(-frame);
        let view = Rect { y: inside.y + above, h: view_height, ..inside };
        let heading = Rect { h: heading_height, ..inside };
        self.screen.layout =
            Layout { sizes, panel, heading, heading_size, view, most_scroll: height - view_height, widest_control };
        self.scroll_into_place();
    }

    fn scroll_into_place(&mut self) {
        let screen = &mut *self.screen;
        let Layout { view, most_scroll, .. } = screen.layout;
        // A screen that starts with many words starts at the top of them.
        let is_new = !std::mem::replace(&mut screen.has_been_shown, true);
        let is_first = screen.next_in_order(screen.selected, false).is_none();
        if let Some(widget) = screen.widgets.get(screen.selected)
            && self.shows_the_selected
            && !(is_new && is_first)
        {
            // Some of the next widget shows too, as a sign that there is more.
            let rect = widget.rect.inflated((0.0, self.sizes.row.min((view.h - widget.rect.h).max(0.0))));
            screen.scroll = screen.scroll.max(rect.bottom() - view.h).min(rect.y);
        }
        screen.scroll = screen.scroll.min(most_scroll).max(0.0);
        let shift = view.top_left() - Vec2::new(0.0, screen.scroll.round());
        for widget in &mut screen.widgets {
            widget.rect = widget.rect.moved(shift);
            widget.control = widget.control.moved(shift);
        }
    }

    fn label_size(&mut self, index: usize, width: f64) -> Vec2 {
        let style = self.theme.style(self.sizes).wrapped(width);
        let label = &self.screen.widgets[index].label;
        if self.screen.is_rich { self.tick.measure_rich_text(label, style) } else { self.tick.measure(label, style) }
    }

    /// How wide a part would be with so much room. A widget may want more than there is.
    fn wanted_width(&mut self, part: &Part, room: f64) -> f64 {
        match part {
            &Part::Widget(index) => {
                let label = self.label_size(index, f64::INFINITY).x;
                let padding = self.sizes.padding;
                let widget = &self.screen.widgets[index];
                match widget.kind {
                    Kind::Text => label.min(WIDEST_TEXT * self.sizes.line),
                    Kind::Button => label + 4.0 * padding,
                    Kind::List(_) => widget.control_width,
                    _ => label + widget.control_width + 4.0 * padding,
                }
            }
            Part::Grid(most, parts) => {
                let (columns, widest) = self.columns(*most, parts, room);
                columns as f64 * (widest + self.sizes.gap) - self.sizes.gap
            }
        }
    }

    /// How many columns fit, and how wide the widest part wants to be.
    fn columns(&mut self, most: usize, parts: &[Part], room: f64) -> (usize, f64) {
        let widest = parts.iter().map(|part| self.wanted_width(part, room)).fold(0.0, f64::max);
        let fitting = ((room + self.sizes.gap) / (widest + self.sizes.gap)) as usize;
        (fitting.clamp(1, most), widest)
    }

    /// Puts a part at the top of a slot. Returns its height.
    fn place_part(&mut self, part: &Part, slot: Rect) -> f64 {
        let (most, parts) = match part {
            &Part::Widget(index) => return self.place_widget(index, slot),
            Part::Grid(most, parts) => (*most, parts),
        };
        let gap = self.sizes.gap;
        let mut y = slot.y;
        for row in parts.chunks(self.columns(most, parts, slot.w).0) {
            let edge = |column: usize| slot.x + ((slot.w + gap) * column as f64 / row.len() as f64).round();
            let mut height = 0.0;
            for (column, part) in row.iter().enumerate() {
                let slot = Rect::new(edge(column), y, edge(column + 1) - edge(column) - gap, 0.0);
                height = self.place_part(part, slot).max(height);
            }
            // Widgets side by side are all as high, so that their words are level.
            for part in row {
                if let &Part::Widget(index) = part
                    && let widget = &mut self.screen.widgets[index]
                    && !matches!(widget.kind, Kind::List(_))
                {
                    widget.rect.h = height;
                    widget.control.h = height;
                }
            }
            y += height + gap;
        }
        (y - gap - slot.y).max(0.0)
    }

    fn place_widget(&mut self, index: usize, slot: Rect) -> f64 {
        let sizes = self.sizes;
        let inner_width = slot.w - 2.0 * sizes.padding;
        let label_width = self.label_size(index, f64::INFINITY).x;
        // Controls are all as wide as the widest, so that they line up, as far as each label leaves room.
        let widest = self.screen.layout.widest_control;
        let widget = &self.screen.widgets[index];
        let spare = inner_width - label_width - 2.0 * sizes.padding;
        let control_width = match widget.kind {
            Kind::Toggle(_) => widget.control_width,
            _ if widget.label.is_empty() => inner_width,
            _ => widest.min(spare.max(widget.control_width.min(inner_width * MOST_FOR_A_CONTROL))).floor(),
        };
        let mut rect = slot;
        let mut control = None;
        rect.h = match &widget.kind {
            Kind::Text => self.label_size(index, slot.w).y + sizes.gap,
            Kind::Button => sizes.row.max(self.label_size(index, inner_width).y + sizes.padding),
            Kind::List(list) => list.rows as f64 * sizes.row,
            _ => {
                control = Some(slot.right() - sizes.padding - control_width);
                sizes.row.max(self.label_size(index, inner_width - control_width - sizes.padding).y + sizes.padding)
            }
        };
        let widget = &mut self.screen.widgets[index];
        widget.rect = rect;
        widget.control = control.map_or(rect, |x| Rect { x, w: control_width, ..rect });
        rect.h
    }
}
