//! Walking, seen from above.

use super::moving::Gait;
use super::nearby::Nearby;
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
    /// Seconds from rest to full speed, and back; 0 at first.
    pub acceleration_time: f64,
    /// Pixels that it is shifted to get past a corner, up to 255; a quarter of its width at first.
    pub corner_correction: f64,
    facing: Vec2,
    was_diagonal: bool,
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
        }
    }

    /// Up, down, left or right, with a length of 1. Going diagonally keeps a direction that still fits.
    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    /// Moves it by one tick toward `direction`, such as `tick.input.direction()`. Lengths above 1 count as 1.
    pub fn update(&mut self, world: &World, direction: impl Into<Vec2>) -> Moved {
        let direction = direction.into();
        let direction = direction / direction.length().max(1.0);
        if direction.dot(self.facing) < direction.length() * SHARE_THAT_KEEPS_FACING {
            let is_sideways = direction.x.abs() >= direction.y.abs();
            self.facing =
                if is_sideways { Vec2::new(direction.x.signum(), 0.0) } else { Vec2::new(0.0, direction.y.signum()) };
        }
        let most = if self.acceleration_time > 0.0 { self.speed * DT / self.acceleration_time } else { f64::INFINITY };
        self.body.velocity = self.body.velocity.toward(direction * self.speed, most);
        let is_diagonal = direction.x * direction.y != 0.0;
        if is_diagonal && !self.was_diagonal {
            // This keeps x and y in step on a diagonal, which would otherwise zigzag.
            self.body.remainder = Vec2::ZERO;
        }
        self.was_diagonal = is_diagonal;
        let reach = self.body.velocity.length() + f64::from(self.corner_correction as u8) / DT;
        let mut near = Nearby::new(world);
        near.gather_around(&self.body, Vec2::ONE * reach, true);
        let corner_correction = (self.corner_correction as u8).into();
        let gait = Gait { is_top_down: true, passes_one_way: true, corner_correction, ..Gait::default() };
        near.ride(&mut self.body, world.time, gait);
        let motion = self.body.velocity * DT;
        near.advance(&mut self.body, motion, gait)
    }
}
