//! Hearts or hit points, with a moment of safety after each blow.
//!
//! ```
//! let mut health = pixhop::Health::new(3, 1.0);
//! assert!(health.hurt(1));
//! // The same spike is still touching it on the next tick.
//! health.update();
//! assert!(!health.hurt(1));
//! assert_eq!(health.left(), 2);
//! ```

use crate::values::Timer;

/// How many more blows something can take. Call [`Health::update`] on every tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Health {
    left: u32,
    most: u32,
    safe: Option<Timer>,
}

impl Health {
    /// With all of its points. After each blow, nothing hurts it for `safe_seconds`.
    pub fn new(points: u32, safe_seconds: f64) -> Self {
        let safe = if safe_seconds > 0.0 { Some(Timer::new(safe_seconds).finished()) } else { None };
        Self { left: points, most: points, safe }
    }

    /// Counts one tick.
    pub fn update(&mut self) {
        if let Some(safe) = &mut self.safe {
            safe.update();
        }
    }

    /// Takes points away, unless it is safe or dead. Returns whether the blow landed.
    pub fn hurt(&mut self, points: u32) -> bool {
        if points == 0 || self.safety() > 0.0 || self.is_dead() {
            return false;
        }
        self.left = self.left.saturating_sub(points);
        if let Some(safe) = &mut self.safe {
            safe.restart();
        }
        true
    }

    /// Gives points back, up to its most.
    pub fn heal(&mut self, points: u32) {
        self.left = self.left.saturating_add(points).min(self.most);
    }

    /// Adds to both its points and its most, as a new heart does.
    pub fn raise(&mut self, points: u32) {
        self.most = self.most.saturating_add(points);
        self.heal(points);
    }

    /// The points that it has now.
    pub fn left(&self) -> u32 {
        self.left
    }

    /// The points that it has when it is unhurt.
    pub fn most(&self) -> u32 {
        self.most
    }

    /// Whether it has no points left.
    pub fn is_dead(&self) -> bool {
        self.left == 0
    }

    /// It is 1 just after a blow, and falls to 0 as the safe time runs out. Fade a flash by it.
    pub fn safety(&self) -> f64 {
        self.safe.map_or(0.0, |safe| 1.0 - safe.progress())
    }
}
