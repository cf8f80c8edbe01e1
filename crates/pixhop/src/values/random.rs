//! Random numbers that are the same on every machine and in every replay.
//!
//! ```
//! let mut rng = pixhop::random::Rng::new(7);
//! assert!((1..7).contains(&rng.int(1..7)));
//! ```

use std::ops::Range;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

use crate::values::{Rect, Vec2};

/// These spread a seed's bits, so that the seeds 1, 2 and 3 do not start alike.
const SPREAD_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
const SPREAD_ROTATION: u32 = 29;
/// How many different values a `u32` has.
const U32_VALUES: f64 = 4_294_967_296.0;

/// A stream of random numbers. Get one from [`Setup::rng`](crate::Setup::rng) and keep it in the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Pcg32);

impl Rng {
    /// The stream that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    pub(crate) fn stream(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed.wrapping_mul(SPREAD_FACTOR).rotate_left(SPREAD_ROTATION), stream))
    }

    /// A number from the start of the range up to its end.
    pub fn float(&mut self, range: Range<f64>) -> f64 {
        let share = f64::from(self.0.next_u32()) / U32_VALUES;
        range.start + (range.end - range.start) * share
    }

    /// A whole number from the start of the range up to, but not including, its end.
    pub fn int(&mut self, range: Range<i32>) -> i32 {
        let count = (i64::from(range.end) - i64::from(range.start)).max(1) as u64;
        // This takes a random share of the count, as `float` does, but with whole numbers only.
        let offset = (u64::from(self.0.next_u32()) * count) >> u32::BITS;
        range.start.wrapping_add(offset as i32)
    }

    /// True this share of the time, from 0 to 1.
    pub fn chance(&mut self, share: f64) -> bool {
        self.float(0.0..1.0) < share
    }

    /// One of the items, of which there must be at least one.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.int(0..items.len() as i32) as usize]
    }

    /// A point inside a rectangle.
    pub fn point_in(&mut self, area: impl Into<Rect>) -> Vec2 {
        let area = area.into();
        Vec2::new(self.float(area.x..area.right()), self.float(area.y..area.bottom()))
    }
}
