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

use crate::media::{Canvas, Clip, Color, Look, to_parts};
use crate::values::{Anchor, DT, Rect, Rng, Vec2};

/// While there are this many particles, no new ones are made.
const MOST_PARTICLES: usize = 20_000;
const FULL_TURN: f64 = 360.0;
/// Each particle gets a random share of its burst's speed, and of its life.
const SHARES_OF_SPEED: Range<f64> = 0.3..1.0;
const SHARES_OF_LIFE: Range<f64> = 0.5..1.0;

/// Dots or images that fly out from a point. Give it to [`Tick::burst`](crate::Tick::burst) or
/// [`Tick::emit`](crate::Tick::emit), and draw them all with [`Canvas::particles`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Burst {
    /// The colour of every new dot, or the tint of its image.
    pub color: Color,
    /// How many particles.
    pub count: u32,
    /// The fastest one's pixels a second.
    pub speed: f64,
    /// Pixels a second squared, downward; 0 by default.
    pub gravity: f64,
    /// The longest life; half a second by default.
    pub seconds: f64,
    /// A new dot's radius in pixels; 4 by default.
    pub radius: f64,
    /// The directions that they fly in start at this many degrees, and span that many.
    first_direction: f64,
    spread: f64,
    clip: Option<Clip>,
    last_color: Option<Color>,
    /// At the start and at the end of a life. With none, it shrinks away.
    scales: Option<[f64; 2]>,
}

impl Burst {
    /// `count` dots that fly every way at up to `speed` pixels a second, and shrink away.
    pub const fn new(color: Color, count: u32, speed: f64) -> Self {
        Self {
            color,
            count,
            speed,
            gravity: 0.0,
            seconds: 0.5,
            radius: 4.0,
            first_direction: 0.0,
            spread: FULL_TURN,
            clip: None,
            last_color: None,
            scales: None,
        }
    }

    /// With this gravity, in pixels a second squared.
    pub const fn falling(self, gravity: f64) -> Self {
        Self { gravity, ..self }
    }

    /// With this longest life.
    pub const fn lasting(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// Flying in a fan that is `spread` degrees wide, about `degrees` clockwise from the right.
    pub const fn aimed(self, degrees: f64, spread: f64) -> Self {
        Self { first_direction: degrees - spread / 2.0, spread, ..self }
    }

    /// Each is this image instead of a dot. A clip plays once through in each one's life.
    pub fn showing(self, look: impl Into<Clip>) -> Self {
        Self { clip: Some(look.into()), ..self }
    }

    /// Turning to this colour over its life. One with no opacity fades it out.
    pub const fn fading_to(self, color: Color) -> Self {
        Self { last_color: Some(color), ..self }
    }

    /// Going from one scale to another over its life.
    pub const fn scaling(self, from: f64, to: f64) -> Self {
        Self { scales: Some([from, to]), ..self }
    }
}

#[derive(Clone)]
pub(crate) struct Particle {
    burst: Burst,
    position: Vec2,
    velocity: Vec2,
    life: f64,
    seconds_left: f64,
}

#[derive(Clone)]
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
            let direction = Vec2::from_angle(burst.first_direction + self.rng.float(0.0..1.0) * burst.spread);
            let velocity = direction * burst.speed * self.rng.float(SHARES_OF_SPEED);
            let life = burst.seconds * self.rng.float(SHARES_OF_LIFE);
            self.alive.push(Particle { burst, position, velocity, life, seconds_left: life });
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
    /// Draws the particles of every [`Burst`]. Call it where their positions belong, usually inside [`Canvas::view`].
    pub fn particles(&mut self) {
        for Particle { burst, position, life, seconds_left, .. } in self.particles {
            let age = 1.0 - seconds_left / life;
            let color = burst.last_color.map_or(burst.color, |last| burst.color.lerp(last, age));
            let scale = match burst.scales {
                Some([from, to]) => from + (to - from) * age,
                None => (seconds_left / burst.seconds).sqrt(),
            };
            if let Some(clip) = &burst.clip {
                let image = self.assets.frame_in_parts(clip, to_parts(clip.length() * age));
                let rect = Rect::anchored(Anchor::CENTER, *position, self.size_of(image) * scale);
                self.upright(image.texture, rect, Look { tint: color, ..Look::PLAIN });
            } else {
                self.circle(*position, burst.radius * scale, color);
            }
        }
    }
}
