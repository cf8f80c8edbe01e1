//! What a character can do, measured by making it jump.

use crate::things::{Controls, Platformer, Solid, World};
use crate::values::{Anchor, Vec2};

/// A jump is followed for at most this many ticks.
const LONGEST_JUMP: u32 = 600;

#[derive(Debug)]
pub(super) struct Reach {
    /// On each tick of a jump from standing, how far forward and how far up it has gone.
    arc: Vec<Vec2>,
    pub height: f64,
    pub size: Vec2,
    pub run_speed: f64,
}

impl Reach {
    pub fn of(hero: &Platformer) -> Self {
        let mut world = World::new();
        world.add(Solid::block((-1, 0, 1, 1)));
        let mut jumper = *hero;
        jumper.body.place(Anchor::BOTTOM_RIGHT, Vec2::ZERO);
        let mut arc = Vec::new();
        for tick in 0..LONGEST_JUMP {
            let controls = Controls { run: 1.0, jump_pressed: tick == 0, jump_held: true, ..Controls::default() };
            jumper.update(&world, controls);
            let point = Vec2::new(jumper.body.rect().right(), -jumper.body.rect().bottom());
            if point.y >= -hero.jump_height {
                arc.push(point);
            } else {
                break;
            }
        }
        Self {
            height: arc.iter().map(|point| point.y).fold(0.0, f64::max),
            arc,
            size: hero.body.rect().size(),
            run_speed: hero.run_speed,
        }
    }

    /// The widest gap to something `rise` pixels higher. A run-up, and standing half over the edge, give more.
    pub fn gap(&self, rise: f64) -> f64 {
        self.arc.iter().rfind(|point| point.y >= rise).map_or(0.0, |point| point.x)
    }
}
