//! Timers, tweens and scripts. They count ticks, so they are exact, and they are plain data in the game.
//!
//! ```
//! let mut reload = pixhop::timing::Timer::new(0.5);
//! let mut rings = 0;
//! for _ in 0..60 {
//!     if reload.update() {
//!         rings += 1;
//!     }
//! }
//! assert_eq!(rings, 1);
//! ```

mod script;
mod tween;

pub use script::Script;
pub use tween::{Ease, Mix, Tween};

use crate::values::DT;

/// Rings after some time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timer {
    ticks: u32,
    length: u32,
    repeats: bool,
}

impl Timer {
    #[doc(alias = "once")]
    /// Rings once, after `seconds` to the nearest tick, and no sooner than one.
    pub fn new(seconds: f64) -> Self {
        Self { ticks: 0, length: ((seconds / DT).round() as u32).max(1), repeats: false }
    }

    /// Rings every `seconds`.
    pub fn every(seconds: f64) -> Self {
        Self { repeats: true, ..Self::new(seconds) }
    }

    /// As if it had rung already: a cooldown that is ready at the start.
    pub fn finished(self) -> Self {
        Self { ticks: self.length, ..self }
    }

    /// Counts from the start again.
    #[doc(alias = "reset")]
    pub fn restart(&mut self) {
        self.ticks = 0;
    }

    /// Counts one tick, and returns whether it rings on it.
    pub fn update(&mut self) -> bool {
        let next = self.ticks.saturating_add(1);
        let rings = next == self.length;
        self.ticks = if rings && self.repeats { 0 } else { next.min(self.length) };
        rings
    }

    /// How far it is toward ringing, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from(self.ticks) / f64::from(self.length)
    }

    /// Whether it has rung, and will not again.
    #[doc(alias = "is_done")]
    pub fn is_finished(&self) -> bool {
        self.ticks == self.length
    }
}
