//! Walking, seen from above.

use super::moving::Gait;
use super::nearby::Nearby;
use super::platformer::ticks;
use super::{Body, Moved, World};
use crate::values::{DT, Rect, Vec2};

/// A character keeps its facing while at least this share of its movement is that way. A diagonal has just more.
const SHARE_THAT_KEEPS_FACING: f64 = 0.7;

/// A character that walks equally fast in every direction, glides along slanted and round walls, and slips round
/// corners.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TopDown {
    /// Its box and velocity.
    pub body: Body,
    /// Pixels a second.
    pub speed: f64,
    /// Seconds from rest to full speed, and back; 0 by default.
    pub acceleration_time: f64,
    /// Pixels that it is shifted to get past a corner, up to 255; a quarter of its width by default.
    pub corner_correction: f64,
    facing: Vec2,
    was_diagonal: bool,
    /// Ticks for which a dash or a blow overrides the steering.
    pub(super) forced: u8,
    is_dash: bool,
}

impl TopDown {
    /// A character that walks at `speed` pixels a second, facing down.
    pub fn new(rect: impl Into<Rect>, speed: f64) -> Self {
        let body = Body::new(rect);
        Self {
            body,
            speed,
            acceleration_time: 0.0,
            corner_correction: (body.rect().w / 4.0).floor(),
            facing: Vec2::new(0.0, 1.0),
            was_diagonal: false,
            forced: 0,
            is_dash: false,
        }
    }

    /// Up, down, left or right, with a length of 1. Going diagonally keeps a direction that still fits.
    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    /// Turns it as walking in this direction would.
    pub fn face(&mut self, direction: impl Into<Vec2>) {
        let direction = direction.into();
        if direction.dot(self.facing) < direction.length() * SHARE_THAT_KEEPS_FACING {
            let is_sideways = direction.x.abs() >= direction.y.abs();
            self.facing =
                if is_sideways { Vec2::new(direction.x.signum(), 0.0) } else { Vec2::new(0.0, direction.y.signum()) };
        }
    }

    /// Sends it at this velocity and facing that way, with no steering for up to 4 seconds.
    pub fn dash(&mut self, velocity: impl Into<Vec2>, seconds: f64) {
        self.knock_back(velocity, seconds);
        self.face(self.body.velocity);
        self.is_dash = true;
    }

    /// Whether a [dash](TopDown::dash) is going on.
    pub fn is_dashing(&self) -> bool {
        self.is_dash && self.forced > 0
    }

    /// Whether a [blow](TopDown::knock_back) still keeps it from steering.
    pub fn is_knocked_back(&self) -> bool {
        !self.is_dash && self.forced > 0
    }

    /// Throws it at this velocity without turning it, as a blow does. It cannot steer for up to 4 seconds.
    pub fn knock_back(&mut self, velocity: impl Into<Vec2>, seconds: f64) {
        self.body.velocity = velocity.into();
        self.forced = ticks(seconds).max(1);
        self.is_dash = false;
    }

    /// Moves it by one tick toward `direction`, such as `tick.input.direction()`. Lengths above 1 count as 1.
    pub fn update(&mut self, world: &World, direction: impl Into<Vec2>) -> Moved {
        let direction = direction.into();
        let direction = direction / direction.length().max(1.0);
        let is_forced = self.forced > 0;
        if is_forced {
            self.forced -= 1;
        } else {
            self.face(direction);
            let most =
                if self.acceleration_time > 0.0 { self.speed * DT / self.acceleration_time } else { f64::INFINITY };
            self.body.velocity = self.body.velocity.toward(direction * self.speed, most);
        }
        let is_diagonal = direction.x * direction.y != 0.0 && !is_forced;
        if is_diagonal && !self.was_diagonal {
            // This keeps x and y in step on a diagonal, which would otherwise zigzag.
            self.body.remainder = Vec2::ZERO;
        }
        self.was_diagonal = is_diagonal;
        let reach = self.body.velocity.length() + f64::from(self.corner_correction as u8) / DT;
        let mut near = Nearby::new(world);
        near.gather_around(&self.body, Vec2::ONE * reach, true);
        let corner_correction = (self.corner_correction as u8).into();
        let steering = if is_forced || direction == Vec2::ZERO { None } else { Some(direction) };
        let gait = Gait { is_top_down: true, passes_one_way: true, corner_correction, steering, ..Gait::default() };
        near.ride(&mut self.body, world.time, gait);
        let motion = self.body.velocity * DT;
        near.advance(&mut self.body, motion, gait)
    }
}
