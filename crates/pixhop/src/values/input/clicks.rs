//! Tells a double click from two single ones.

use crate::values::{TICKS_PER_SECOND, Vec2};

/// The second click comes within this many ticks, and this many pixels, of the first. A finger is not exact.
const LONGEST_WAIT: u32 = TICKS_PER_SECOND / 2;
const FARTHEST: f64 = 12.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Clicks {
    /// For how many more ticks a click at the last place would be a second one.
    ticks_left: u32,
    place: Vec2,
    pub was_double: bool,
}

impl Clicks {
    pub fn begin_tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    pub fn add(&mut self, place: Vec2) {
        self.was_double = self.ticks_left > 0 && place.distance(self.place) <= FARTHEST;
        self.ticks_left = LONGEST_WAIT;
        self.place = place;
    }
}
