//! What the solver needs to know about characters: which moves are worth trying, and which states are alike.

use super::moving::Nearby;
use super::part::{Area, Kind};
use super::solid::Travel;
use super::{Body, Platformer, TopDown, Track, World};
use crate::values::{DT, Rect, StateKey, Vec2};

/// A coarse cell is this many ticks of running wide.
const TICKS_A_CELL: f64 = 4.0;

impl Platformer {
    /// The moves that can make a difference now, for [`Solvable::moves`](crate::Solvable::moves).
    pub fn moves(&self, world: &World) -> Vec<&'static str> {
        const MOVES: [&str; 11] =
            ["right", "left", "", "right jump", "left jump", "jump", "up", "down", "down jump", "right up", "left up"];
        let near = Nearby::in_area(world, self.body.area.grown(self.body.area.width(), 2));
        let is_by_ladder = near.parts.iter().any(|part| part.kind == Kind::Ladder);
        let is_on_one_way = near.supports(self.body.area).any(|part| part.kind == Kind::OneWay);
        let may_jump = self.has_footing() || self.state.can_cut_jump || self.air_jumps > 0 || self.wall_jump;
        MOVES[..if is_by_ladder {
            11
        } else if is_on_one_way {
            9
        } else if may_jump {
            6
        } else {
            3
        }]
            .to_vec()
    }

    fn has_footing(&self) -> bool {
        self.body.moved().on_ground || self.state.coyote > 1 || self.state.is_climbing
    }
}

impl TopDown {
    /// The eight directions and standing still, for [`Solvable::moves`](crate::Solvable::moves).
    pub fn moves(&self) -> Vec<&'static str> {
        vec!["right", "left", "up", "down", "right up", "right down", "left up", "left down", ""]
    }
}

impl StateKey {
    /// Adds a side-view character, and the moving solids that are near enough to matter to it.
    pub fn add_platformer(&mut self, hero: &Platformer, world: &World) {
        let (body, state) = (&hero.body, &hero.state);
        self.has_footing = hero.has_footing();
        self.add_lifts(body, world, Vec2::new(hero.run_speed * hero.jump_time * 2.5, hero.jump_height * 2.0));
        let (cell, corner) =
            (Vec2::new(hero.run_speed * TICKS_A_CELL * DT, hero.jump_height / 6.0), body.rect().top_left());
        let (cell, speeds) = match (self.is_fine, self.has_footing) {
            // Where a lift is near, its timing multiplies the states, so there is less room for detail.
            (true, true) if self.rewards_waiting => (Vec2::new(cell.x / 4.0, cell.y / 4.0), 1.0),
            (true, true) => (Vec2::ONE, 2.0),
            (true, false) if !self.rewards_waiting => (cell / 2.0, 1.0),
            _ => (cell, 1.0),
        };
        self.add_steps(corner.x, cell.x);
        self.add_steps(corner.y, if body.moved().on_ground && body.ground().is_none() { 1.0 } else { cell.y });
        self.add_steps(body.velocity.x + state.momentum, hero.run_speed / speeds);
        self.add_steps(body.velocity.y, hero.take_off_speed() / 3.0);
        let coyote = if self.is_fine && self.has_footing && !body.moved().on_ground {
            state.coyote
        } else {
            u8::from(self.has_footing)
        };
        let flags = [body.moved().on_ground, state.can_cut_jump, state.is_climbing, state.wall_lock > 0].map(u8::from);
        self.add(u64::from_le_bytes([coyote, state.air_jumps_used, flags[0], flags[1], flags[2], flags[3], 0, 0]));
    }

    /// Adds a character seen from above, and the moving solids that are near enough to matter to it.
    pub fn add_top_down(&mut self, hero: &TopDown, world: &World) {
        self.add_lifts(&hero.body, world, hero.body.rect().size() * 3.0);
        self.add_roughly(hero.body.rect().top_left(), hero.speed * TICKS_A_CELL * DT);
        self.add_roughly(hero.body.velocity * hero.acceleration_time.min(1.0), hero.speed);
    }

    /// Adds the lift under a body, and the nearest other one within `reach`. With all of them, lifts that have
    /// nothing to do with each other would multiply the states.
    fn add_lifts(&mut self, body: &Body, world: &World, reach: Vec2) {
        let (rect, mut nearest, mut ridden) = (body.rect(), None, None);
        world.solids_reaching(Area::of(rect.inflated(reach * 2.0)), |id, solid| {
            let Travel::Track(track) = &solid.motion else { return };
            let candidate = (distance(solid.range().rect(), rect) as i64, id, track.phase(world.time));
            if body.ground() == Some(id) {
                ridden = Some(candidate)
            } else {
                nearest = Some(nearest.unwrap_or(candidate).min(candidate))
            }
        });
        for (_, id, phase) in [ridden, nearest].into_iter().flatten() {
            self.add((id, phase));
            self.rewards_waiting = true;
        }
    }

    /// Adds how far along its track something is.
    pub(crate) fn add_phase(&mut self, track: &Track, world: &World) {
        self.add(track.phase(world.time));
        self.rewards_waiting = true;
    }
}

fn distance(range: Rect, rect: Rect) -> f64 {
    range.nearest_point(rect.center()).distance(rect.center())
}
