//! Timers and tweens. They count ticks, so they are exact, and they are plain data in the game.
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

/// How a [`Tween`] gets from start to end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    Linear,
    /// Slowly at first.
    In,
    /// Slowly at last.
    Out,
    /// Slowly at both ends.
    InOut,
    /// A little past the end, and back.
    Overshoot,
}

/// A number that goes from one value to another. Go from 0 to 1 and `lerp` to move a point or a colour.
///
/// ```
/// # use pixhop::prelude::*;
/// let mut slide = Tween::new(0.0, 100.0, 1.0, Ease::In);
/// for _ in 0..30 {
///     slide.update();
/// }
/// assert_eq!(slide.value(), 25.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween {
    from: f64,
    to: f64,
    timer: Timer,
    ease: Ease,
}

impl Tween {
    /// At `from` now, and at `to` after `seconds`.
    pub fn new(from: f64, to: f64, seconds: f64, ease: Ease) -> Self {
        Self { from, to, timer: Timer::new(seconds), ease }
    }

    /// Counts one tick.
    pub fn update(&mut self) {
        self.timer.update();
    }

    /// Whether it has reached its end.
    pub fn is_finished(&self) -> bool {
        self.timer.is_finished()
    }

    /// Where it is now.
    pub fn value(&self) -> f64 {
        let done = self.timer.progress();
        let left = 1.0 - done;
        let share = match self.ease {
            Ease::Linear => done,
            Ease::In => done * done,
            Ease::Out => 1.0 - left * left,
            Ease::InOut => done * done * (3.0 - 2.0 * done),
            Ease::Overshoot => 1.0 - left * left * (3.0 * left - 2.0),
        };
        self.from + (self.to - self.from) * share
    }
}
