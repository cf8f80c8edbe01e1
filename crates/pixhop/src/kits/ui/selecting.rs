//! Moves the selection from widget to widget with the keys or the pad.

use super::widget::Kind;
use super::{Command, Form, Screen, Task};
use crate::values::{Device, Vec2};

const LEFT: Vec2 = Vec2::new(-1.0, 0.0);
const RIGHT: Vec2 = Vec2::new(1.0, 0.0);
const UP: Vec2 = Vec2::new(0.0, -1.0);
const DOWN: Vec2 = Vec2::new(0.0, 1.0);

impl Form<'_, '_> {
    pub(super) fn follow_the_keys(&mut self) {
        let Some(command) = self.screen.commands.update(self.tick.input) else { return };
        self.command = Some(command);
        self.shows_the_selected = true;
        let way = match command {
            Command::Left => LEFT,
            Command::Right => RIGHT,
            Command::Up => UP,
            Command::Down => DOWN,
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

    /// The next one after `from` that can be selected, in the order in which they were listed.
    pub(super) fn next_in_order(&self, from: usize, is_forward: bool) -> Option<usize> {
        let can_be_selected = |&index: &usize| self.widgets[index].can_be_selected();
        if is_forward { (from + 1..self.widgets.len()).find(can_be_selected) } else { (0..from).rfind(can_be_selected) }
    }

    fn neighbour(&self, way: Vec2) -> Option<usize> {
        if way == DOWN { self.next_down() } else { self.nearest(self.selected, way) }
    }

    /// Down leads to the next widget in order if the earlier ones have no other way there. So in any layout, every
    /// widget can be reached.
    fn next_down(&self) -> Option<usize> {
        let mut is_reached = vec![false; self.widgets.len()];
        let mut below = None;
        for from in 0..=self.selected {
            if from < self.selected && !self.widgets[from].can_be_selected() {
                continue;
            }
            self.mark_as_reached(Some(from), &mut is_reached);
            below = self.nearest(from, DOWN);
            if let Some(next) = self.next_in_order(from, true) {
                let mut would_be_reached = is_reached.clone();
                self.mark_as_reached(below, &mut would_be_reached);
                if !would_be_reached[next] {
                    below = Some(next);
                }
            }
            self.mark_as_reached(below, &mut is_reached);
        }
        below
    }

    /// Marks a widget, and all that left, right and up lead to from there.
    fn mark_as_reached(&self, start: Option<usize>, is_reached: &mut [bool]) {
        let mut waiting = Vec::from_iter(start);
        while let Some(index) = waiting.pop() {
            if !is_reached[index] {
                is_reached[index] = true;
                for way in [LEFT, RIGHT, UP] {
                    waiting.extend(self.nearest(index, way));
                }
            }
        }
    }

    fn nearest(&self, from: usize, way: Vec2) -> Option<usize> {
        let own = &self.widgets[from];
        // Left and right cannot lead from such a widget to the one beside it, so up and down do.
        if own.takes_sideways() {
            return if way.x == 0.0 { self.next_in_order(from, way == DOWN) } else { None };
        }
        let mut nearest = None;
        let mut least = [f64::INFINITY; 2];
        for (index, other) in self.widgets.iter().enumerate() {
            // Up and down keep to the order, or they could lead round and round between two columns.
            if way == DOWN && index < from || way == UP && index > from {
                continue;
            }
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
