//! A sprite that walls stop and blows hurt: an enemy, a sheep or a villager.
//!
//! ```
//! # use pixhop::prelude::*;
//! let mut world = World::new();
//! world.add(Solid::block((0, 100, 80, 20)));
//! let mut beetle = Actor::new(Sprite::block((16, 8), Color::RED).at((40, 50)), (16, 8));
//! for _ in 0..600 {
//!     beetle.patrol(&world, 50.0, 900.0);
//! }
//! // It has turned at each ledge.
//! assert_eq!(beetle.body.rect().bottom(), 100.0);
//! ```

use super::paths::Flow;
use crate::media::Color;
use crate::things::{Body, Group, Member, Moved, Sprite, World};
use crate::values::{Anchor, DT, Health, Rect, Vec2};

/// An actor that is given no other health dies of one blow, and flashes for this many seconds.
const FLASH_TIME: f64 = 0.2;
/// One that has been hit loses this share of its speed on each tick.
const FRICTION: f64 = 0.15;
/// A member of a crowd minds a crush this many times as much as it wants its target.
const SHYNESS: f64 = 1.5;
/// One that patrols goes down ground that drops by this many pixels for each one across. Anything steeper is a ledge.
const STEEPEST_SLOPE: f64 = 2.0;

/// A body, with a sprite that follows it and health that makes the sprite flash.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// Its box and velocity.
    pub body: Body,
    /// Each move puts it on the body's feet, and sets its flash.
    pub sprite: Sprite,
    /// It has one point by default.
    pub health: Health,
}

impl Actor {
    /// One that stands where the sprite's bottom edge is, with a body of this size.
    pub fn new(sprite: Sprite, size: impl Into<Vec2>) -> Self {
        let feet = sprite.rect().point(Anchor::BOTTOM);
        let body = Body::new(Rect::anchored(Anchor::BOTTOM, feet, size));
        Self { body, sprite: sprite.anchored(Anchor::BOTTOM).at(feet), health: Health::new(1, FLASH_TIME) }
    }

    /// Takes one tick: moves by the body's velocity, advances the clip, and counts down the safe time.
    pub fn step(&mut self, world: &World) -> Moved {
        let moved = world.move_body(&mut self.body);
        self.show(world);
        moved
    }

    fn show(&mut self, world: &World) {
        self.health.update();
        self.sprite.follow(&self.body, world);
        self.sprite.flash = Color::WHITE.faded(self.health.safety());
    }

    /// Takes one tick of walking to and fro, seen from the side. It falls, and turns at walls and ledges.
    ///
    /// `speed` is in pixels a second to the right, while the sprite is not flipped. So it is negative for art that faces
    /// left. `gravity` is in pixels a second squared, and one with 0 flies.
    ///
    /// For its safe time after a blow it does not walk, but slides to a stop. Set its velocity to knock it back.
    pub fn patrol(&mut self, world: &World, speed: f64, gravity: f64) -> Moved {
        self.body.velocity.y += gravity * DT;
        if self.health.safety() > 0.0 {
            self.body.velocity.x *= 1.0 - FRICTION;
            return self.step(world);
        }
        let across = if self.sprite.flip_x { -speed } else { speed };
        self.body.velocity.x = across;
        let moved = self.step(world);
        let is_at_a_ledge = gravity > 0.0 && moved.on_ground && self.is_at_a_ledge(world, across);
        if moved.hit_left || moved.hit_right || is_at_a_ledge {
            self.sprite.flip_x = !self.sprite.flip_x;
        }
        moved
    }

    /// The ground ahead is compared with the ground a stride behind that, since a box stands above a slope.
    fn is_at_a_ledge(&self, world: &World, across: f64) -> bool {
        let rect = self.body.rect();
        let stride = (across.abs() * DT).ceil() + 1.0;
        let toes = Rect::new(if across < 0.0 { rect.x - 1.0 } else { rect.right() }, rect.y, 1.0, rect.h);
        if world.is_blocked(toes) {
            return false;
        }
        let depth = rect.w * STEEPEST_SLOPE + rect.h;
        let Some(ahead) = world.floor_under(toes, depth) else { return true };
        let behind = world.floor_under(toes.moved((-stride.copysign(across), 0.0)), depth).unwrap_or(ahead);
        ahead - behind > stride * STEEPEST_SLOPE
    }
}

impl Member for Actor {
    fn sprite(&self) -> &Sprite {
        &self.sprite
    }
}

impl Group<Actor> {
    /// Takes one tick for every member, seen from above: each goes where the flow leads at `speed` pixels a second, and tries to keep
    /// `distance` pixels from the others.
    pub fn chase(&mut self, world: &World, flow: &Flow, speed: f64, distance: f64) {
        let pushes = self.pushes_apart(distance);
        for (actor, push) in self.iter_mut().zip(pushes) {
            actor.body.velocity = (flow.direction(actor.body.rect().center()) + push * SHYNESS) * speed;
            world.glide_body(&mut actor.body);
            actor.show(world);
        }
    }
}
