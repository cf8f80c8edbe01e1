//! What a game lists its widgets on, and the simple ones among them.

use std::ops::RangeInclusive;

use super::layout::Part;
use super::widget::{Kind, Origin, Widget};
use super::{Command, Screen, Sizes, Task, Theme};
use crate::game_loop::Tick;
use crate::values::{Anchor, Rect, Vec2};

/// The keys move a slider from end to end in about this many steps.
const SLIDER_STEPS: i64 = 20;
// These widths are in lines of text.
const SLIDER_WIDTH: f64 = 5.0;
pub(super) const TOGGLE_WIDTH: f64 = 1.5;
pub(super) const KNOB_WIDTH: f64 = 1.0 / 3.0;
const ARROW_WIDTH: f64 = 1.0;

/// One tick of a screen, from [`Ui::show`](super::Ui::show). Each call adds a widget under the last, and says whether
/// the player has just changed or chosen it.
pub struct Form<'a, 'b> {
    /// The tick, for what a widget should set off.
    pub tick: &'a mut Tick<'b>,
    pub(super) theme: &'a Theme,
    pub(super) sizes: Sizes,
    /// Its widgets are still those of the last tick, which are what the player aimed at.
    pub(super) screen: &'a mut Screen,
    pub(super) widgets: Vec<Widget>,
    pub(super) parts: Vec<Part>,
    pub(super) place: (Rect, Anchor),
    /// What is left for the selected widget to do.
    pub(super) command: Option<Command>,
    /// Where the selected widget has been clicked or tapped.
    pub(super) clicked: Option<Vec2>,
    /// Where its knob has been dragged to, if it is a slider.
    pub(super) slid_to: Option<f64>,
    /// The old widget that the keys and the pointer work, once they have moved the selection.
    pub(super) target: usize,
    pub(super) origin: Origin,
    pub(super) next_old: usize,
    pub(super) is_enabled: bool,
    pub(super) was_entered: bool,
    pub(super) translations: &'static [(&'static str, &'static str)],
    pub(super) shows_the_selected: bool,
    pub(super) has_changed: bool,
}

impl Form<'_, '_> {
    /// Words, which are broken into lines if they must be.
    pub fn text(&mut self, text: impl ToString) {
        let text = text.to_string();
        self.find_old(&text, |kind| matches!(kind, Kind::Text));
        self.add(&text, Kind::Text, 0.0);
    }

    /// A button.
    pub fn button(&mut self, label: &str) -> bool {
        self.find_old(label, |kind| matches!(kind, Kind::Button));
        let is_chosen = self.is_chosen();
        self.add(label, Kind::Button, 0.0);
        self.changed_if(is_chosen)
    }

    /// A switch that is on or off.
    pub fn toggle(&mut self, label: &str, is_on: &mut bool) -> bool {
        self.find_old(label, |kind| matches!(kind, Kind::Toggle(_)));
        let is_chosen = self.is_chosen() || self.sideways() == if *is_on { -1 } else { 1 };
        *is_on ^= is_chosen;
        self.add(label, Kind::Toggle(*is_on), TOGGLE_WIDTH * self.sizes.line);
        self.changed_if(is_chosen)
    }

    /// A whole number from a range, such as `0..=100`.
    pub fn slider(&mut self, label: &str, value: &mut i32, range: RangeInclusive<i32>) -> bool {
        self.find_old(label, |kind| matches!(kind, Kind::Slider { .. }));
        let before = *value;
        let low = i64::from(*range.start());
        let span = (i64::from(*range.end()) - low).max(0);
        let mut above_low = (i64::from(before) - low).clamp(0, span);
        above_low += self.sideways() * (span / SLIDER_STEPS).max(1);
        if let Some(x) = self.slid_to.filter(|_| self.is_selected())
            && let Some(old) = self.old_widget()
        {
            let track = old.track(KNOB_WIDTH * self.sizes.line);
            above_low = ((x - track.x) / track.w * span as f64).round() as i64;
        }
        above_low = above_low.clamp(0, span);
        *value = (low + above_low) as i32;
        let number_width = self.widest(&[range.start().to_string(), range.end().to_string()]) + self.sizes.padding;
        let kind = Kind::Slider { value: *value, share: above_low as f64 / span.max(1) as f64, number_width };
        self.add(label, kind, SLIDER_WIDTH * self.sizes.line + number_width);
        self.changed_if(*value != before)
    }

    /// One of a few options, by its index. Going past the last comes round to the first.
    pub fn choice(&mut self, label: &str, index: &mut usize, options: &[impl AsRef<str>]) -> bool {
        self.find_old(label, |kind| matches!(kind, Kind::Choice(_)));
        let before = *index;
        let mut step = self.sideways() + i64::from(self.is_chosen());
        if let (Some(point), Some(old)) = (self.clicked, self.old_widget())
            && step != 0
            && (old.control.x..old.control.center().x).contains(&point.x)
        {
            step = -1;
        }
        let count = options.len().max(1);
        *index = (before.min(count - 1) as i64 + step).rem_euclid(count as i64) as usize;
        let shown = options.get(*index).map_or("", AsRef::as_ref).to_owned();
        let width = self.widest(options) + 2.0 * ARROW_WIDTH * self.sizes.line;
        self.add(label, Kind::Choice(shown), width);
        self.changed_if(*index != before)
    }

    /// Whether the player wants to leave the screen, by Escape, the pad's B or `pause`.
    pub fn back(&mut self) -> bool {
        let is_back = self.command == Some(Command::Back) && self.screen.task == Task::None;
        self.changed_if(is_back)
    }

    /// Whether the player has just ended their typing with Return, in a text field above this call.
    pub fn entered(&self) -> bool {
        self.was_entered
    }

    /// Lists widgets that are faint and cannot be used unless `is_enabled`, such as a button to load an empty slot.
    pub fn enabled_if(&mut self, is_enabled: bool, widgets: impl FnOnce(&mut Self)) {
        let outer = self.is_enabled;
        self.is_enabled &= is_enabled;
        widgets(self);
        self.is_enabled = outer;
    }

    /// Puts widgets side by side. Where the screen is too narrow for that, they go under each other.
    pub fn row(&mut self, widgets: impl FnOnce(&mut Self)) {
        self.grid(usize::MAX, widgets);
    }

    /// Puts widgets under each other, inside a row.
    pub fn column(&mut self, widgets: impl FnOnce(&mut Self)) {
        self.grid(1, widgets);
    }

    /// Puts widgets in rows of up to this many.
    pub fn grid(&mut self, columns: usize, widgets: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.parts);
        widgets(self);
        let parts = std::mem::replace(&mut self.parts, outer);
        if !parts.is_empty() {
            self.parts.push(Part::Grid(columns.clamp(1, parts.len()), parts));
        }
    }

    /// Puts the screen's panel at this side of a part of the screen, instead of in the middle of all of it.
    pub fn place(&mut self, area: impl Into<Rect>, anchor: Anchor) {
        self.place = (area.into(), anchor);
    }

    /// Has the labels read as rich text.
    pub(in crate::kits) fn use_rich_text(&mut self) {
        self.screen.is_rich = true;
    }

    /// These are about the widget that is about to be added.
    pub(super) fn is_selected(&self) -> bool {
        self.is_enabled && matches!(self.origin, Origin::Sure(old) | Origin::Likely(old) if old == self.target)
    }

    pub(super) fn old_widget(&self) -> Option<&Widget> {
        let (Origin::Sure(old) | Origin::Likely(old)) = self.origin else { return None };
        self.screen.widgets.get(old)
    }

    /// The game's own words for some of the engine's.
    pub(super) fn words<'w>(&self, english: &'w str) -> &'w str {
        super::translated(self.translations, english)
    }

    pub(super) fn is_chosen(&self) -> bool {
        self.is_selected() && (self.command == Some(Command::Confirm) || self.clicked.is_some())
    }

    fn sideways(&self) -> i64 {
        match self.command {
            Some(Command::Left) if self.is_selected() => -1,
            Some(Command::Right) if self.is_selected() => 1,
            _ => 0,
        }
    }

    pub(super) fn width_of(&mut self, text: &str) -> f64 {
        self.tick.measure(text, self.theme.style(self.sizes)).x
    }

    pub(super) fn widest(&mut self, texts: &[impl AsRef<str>]) -> f64 {
        texts.iter().map(|text| self.width_of(text.as_ref())).fold(0.0, f64::max)
    }

    pub(super) fn add(&mut self, label: &str, kind: Kind, control_width: f64) {
        let nowhere = Rect::default();
        self.parts.push(Part::Widget(self.widgets.len()));
        self.widgets.push(Widget {
            label: label.to_owned(),
            kind,
            control_width,
            rect: nowhere,
            control: nowhere,
            is_enabled: self.is_enabled,
            origin: self.origin,
            is_found: false,
        });
    }

    pub(super) fn changed_if(&mut self, has_changed: bool) -> bool {
        self.has_changed |= has_changed;
        has_changed
    }

    pub(super) fn finish(mut self) {
        if let Some(sound) = self.theme.sound.filter(|_| self.has_changed) {
            self.tick.play(sound);
        }
        self.replace_old();
        let screen = &mut *self.screen;
        let is_busy = |widget: &Widget| {
            matches!(widget.kind, Kind::Field { caret: Some(_), .. } | Kind::Keys { is_waiting: true, .. })
        };
        if !screen.widgets.get(screen.selected).is_some_and(is_busy) {
            screen.task = Task::None;
            screen.after_caret = 0;
        }
        self.lay_out();
    }
}
