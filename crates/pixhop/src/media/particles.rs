//! Sparks, dust and confetti. They live outside the game, with random numbers of their own, and cannot affect it.
//!
//! ```
//! # use pixhop::prelude::*;
//! struct Fountain;
//!
//! impl Game for Fountain {
//!     fn update(&mut self, tick: &mut Tick) {
//!         tick.burst(Burst::new(Color::YELLOW, 5, 120.0).falling(300.0).lasting(1.0), (100, 100));
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.particles();
//!     }
//! }
//!
//! let mut run = App::new("Fountain").start(|_| Ok(Fountain))?;
//! assert_eq!(run.wait(30).screenshot().get(100, 100), Color::YELLOW);
//! # Ok::<(), Error>(())
//! ```

use std::ops::Range;

use crate::media::{Canvas, Color};
use crate::values::{DT, Rng, Vec2};

/// While there are this many particles, no new ones are made.
const MOST_PARTICLES: usize = 20_000;
const ANY_DIRECTION: Range<f64> = 0.0..360.0;
/// Each dot gets a random share of its burst's speed, and of its life.
const SHARES_OF_SPEED: Range<f64> = 0.3..1.0;
const SHARES_OF_LIFE: Range<f64> = 0.5..1.0;

/// Dots that fly out from a point and shrink away. Give it to [`Tick::burst`](crate::Tick::burst), and draw them all
/// with [`Canvas::particles`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Burst {
    /// The colour of every dot.
    pub color: Color,
    /// How many dots.
    pub count: u32,
    /// The fastest dot's pixels a second.
    pub speed: f64,
    /// Pixels a second squared, downward; 0 at first.
    pub gravity: f64,
    /// The longest life; half a second at first.
    pub seconds: f64,
    /// A new dot's radius in pixels; 4 at first.
    pub radius: f64,
}

impl Burst {
    /// `count` dots that fly at up to `speed` pixels a second.
    pub const fn new(color: Color, count: u32, speed: f64) -> Self {
        Self { color, count, speed, gravity: 0.0, seconds: 0.5, radius: 4.0 }
    }

    /// With this gravity, in pixels a second squared.
    pub const fn falling(self, gravity: f64) -> Self {
        Self { gravity, ..self }
    }

    /// With this longest life.
    pub const fn lasting(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }
}

pub(crate) struct Particle {
    burst: Burst,
    position: Vec2,
    velocity: Vec2,
    seconds_left: f64,
}

pub(crate) struct Particles {
    pub alive: Vec<Particle>,
    rng: Rng,
}

impl Particles {
    pub fn new(rng: Rng) -> Self {
        Self { alive: Vec::new(), rng }
    }

    pub fn add(&mut self, burst: Burst, position: Vec2) {
        for _ in 0..(burst.count as usize).min(MOST_PARTICLES - self.alive.len()) {
            let direction = Vec2::from_angle(self.rng.float(ANY_DIRECTION));
            let velocity = direction * burst.speed * self.rng.float(SHARES_OF_SPEED);
            let seconds_left = burst.seconds * self.rng.float(SHARES_OF_LIFE);
            self.alive.push(Particle { burst, position, velocity, seconds_left });
        }
    }

    pub fn update(&mut self) {
        self.alive.retain_mut(|particle| {
            particle.velocity.y += particle.burst.gravity * DT;
            particle.position += particle.velocity * DT;
            particle.seconds_left -= DT;
            particle.seconds_left > 0.0
        });
    }
}

impl Canvas<'_> {
    /// Draws the dots of every [`Burst`]. Call it where their positions belong, usually inside [`Canvas::view`].
    pub fn particles(&mut self) {
        for &Particle { burst, position, seconds_left, .. } in self.particles {
            self.circle(position, burst.radius * (seconds_left / burst.seconds).sqrt(), burst.color);
        }
    }
}
