//! What a character can do, measured by making it jump.

use crate::things::{Controls, Platformer, Solid, World};
use crate::values::{Anchor, Vec2};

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
        let (mut jumper, mut world) = (*hero, World::new());
        jumper.body.place(Anchor::BOTTOM_RIGHT, Vec2::ZERO);
        world.add(Solid::block((-1, 0, 1, 1)));
        let arc = (0..600).map(|tick| {
            jumper
                .update(&world, Controls { run: 1.0, jump_pressed: tick == 0, jump_held: true, ..Controls::default() });
            Vec2::new(jumper.body.rect().right(), -jumper.body.rect().bottom())
        });
        let arc: Vec<Vec2> = arc.take_while(|point| point.y >= -hero.jump_height).collect();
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
