//! What the solver needs to know about characters: which moves are worth trying, and which states are alike.

use super::area::Area;
use super::nearby::Nearby;
use super::solid::Travel;
use super::{Body, Platformer, SolidKind, TopDown, Track, World};
use crate::values::{DT, Rect, StateKey, Vec2, hash_of, steps};

/// A coarse cell is this many ticks of running wide.
const TICKS_A_CELL: f64 = 4.0;
/// A jump is this many coarse cells high.
const CELLS_A_JUMP: f64 = 6.0;
/// A fine search splits each side of a coarse cell into this many: in the air, and on a footing near a lift.
const SPLITS_IN_THE_AIR: f64 = 2.0;
const SPLITS_NEAR_A_LIFT: f64 = 4.0;
/// The last search splits each part of a lap into this many.
const SPLITS_OF_A_PHASE: f64 = 4.0;
/// Speeds are told apart in this many steps: up to a full run where a search is at its finest, and up to take-off.
const FINEST_RUNNING_STEPS: f64 = 2.0;
const RISING_STEPS: f64 = 3.0;
/// A lift matters to a side-view character if it comes within a run of this many jump times, and this many jump
/// heights.
const REACH_IN_JUMP_TIMES: f64 = 2.5;
const REACH_IN_JUMP_HEIGHTS: f64 = 2.0;
/// A lift matters to a character seen from above if it comes within this many times the character's size.
const REACH_IN_BODIES: f64 = 3.0;
/// A fall cannot wait, so a fine search also times what is this many reaches below.
const REACHES_OF_A_FALL: f64 = 4.0;
/// A crate's place is told apart to within this share of its size.
const SHARE_OF_A_CRATE: f64 = 0.5;
/// Ladders and platforms are looked for this many pixels above and below a character.
const LOOK_UP_AND_DOWN: i32 = 2;

/// The moves of a side-view character, in the order in which they are tried.
const RUNNING_MOVES: [&str; 3] = ["right", "left", ""];
const JUMPING_MOVES: [&str; 3] = ["right jump", "left jump", "jump"];
const UP_AND_DOWN_MOVES: [&str; 3] = ["up", "down", "down jump"];
const LADDER_MOVES: [&str; 2] = ["right up", "left up"];

impl Platformer {
    /// The moves that can make a difference now, for [`Solvable::moves`](crate::Solvable::moves).
    pub fn moves(&self, world: &World) -> Vec<&'static str> {
        let mut near = Nearby::new(world);
        near.gather(self.body.area.grown(self.body.area.width(), LOOK_UP_AND_DOWN));
        let is_by_ladder = near.parts.iter().any(|part| part.kind == SolidKind::Ladder);
        let is_on_one_way = near.supports(self.body.area).any(|part| part.kind == SolidKind::OneWay);
        let may_jump = self.has_footing() || self.state.can_cut_jump || self.air_jumps > 0 || self.wall_jump;
        if is_by_ladder {
            [&RUNNING_MOVES[..], &JUMPING_MOVES, &UP_AND_DOWN_MOVES, &LADDER_MOVES].concat()
        } else if is_on_one_way {
            [RUNNING_MOVES, JUMPING_MOVES, UP_AND_DOWN_MOVES].concat()
        } else if may_jump {
            [RUNNING_MOVES, JUMPING_MOVES].concat()
        } else {
            RUNNING_MOVES.to_vec()
        }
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
    /// Adds a side-view character, the crates, and the moving solids that are near enough to matter to it.
    pub fn add_platformer(&mut self, hero: &Platformer, world: &World) {
        let body = &hero.body;
        let state = &hero.state;
        let on_ground = body.moved().on_ground;
        self.has_footing = hero.has_footing();
        self.is_holding_a_jump = state.can_cut_jump && !self.has_footing;
        self.is_standing = on_ground || state.is_climbing;
        let reach_across = hero.run_speed * hero.jump_time * REACH_IN_JUMP_TIMES;
        self.add_world(body, world, Vec2::new(reach_across, hero.jump_height * REACH_IN_JUMP_HEIGHTS));

        let mut cell = Vec2::new(hero.run_speed * TICKS_A_CELL * DT, hero.jump_height / CELLS_A_JUMP);
        let mut speed_step = hero.run_speed;
        // Where a lift is near, its timing multiplies the states, so there is less room for detail.
        let is_near_lift = self.rewards_waiting;
        if self.is_fine {
            if self.has_footing && is_near_lift {
                cell /= SPLITS_NEAR_A_LIFT;
            } else if self.has_footing {
                cell = Vec2::ONE;
                speed_step /= FINEST_RUNNING_STEPS;
            } else if !is_near_lift {
                cell /= SPLITS_IN_THE_AIR;
            }
        }
        let is_on_tiles = on_ground && body.ground().is_none();
        if is_on_tiles {
            cell.y = 1.0;
        }
        let corner = body.rect().top_left();
        self.add_place((steps(corner.x, cell.x), steps(corner.y, cell.y)));
        self.add_motion(steps(body.velocity.x + state.momentum, speed_step));
        self.add_motion(steps(body.velocity.y, hero.take_off_speed() / RISING_STEPS));

        let counts_coyote_ticks = self.is_fine && self.has_footing && !on_ground;
        let coyote = if counts_coyote_ticks { state.coyote } else { u8::from(self.has_footing) };
        // Eight bytes make one number, which is quicker to add than each by itself.
        self.add_motion(u64::from_le_bytes([
            coyote,
            state.air_jumps_used,
            u8::from(on_ground),
            u8::from(state.can_cut_jump),
            u8::from(state.is_climbing),
            u8::from(state.wall_lock > 0),
            state.forced,
            u8::from(state.is_dashing),
        ]));
        if !on_ground && (hero.wall_jump || hero.air_jumps > 0) {
            let mut near = Nearby::new(world);
            near.gather(body.area.grown(1, 0));
            // A cell is wider than the gap that decides whether there is a wall to jump from.
            let is_beside_a_wall = hero.wall_beside(&near, false) != 0.0;
            self.add_motion(is_beside_a_wall);
            self.stance = [is_beside_a_wall, state.can_cut_jump, state.air_jumps_used > 0];
        }
    }

    /// Adds a character seen from above, the crates, and the moving solids that are near enough to matter to it.
    pub fn add_top_down(&mut self, hero: &TopDown, world: &World) {
        self.add_world(&hero.body, world, hero.body.rect().size() * REACH_IN_BODIES);
        self.add_roughly(hero.body.rect().top_left(), hero.speed * TICKS_A_CELL * DT);
        self.add_motion(self.steps_in(hero.body.velocity * hero.acceleration_time.min(1.0), hero.speed));
        if hero.forced > 0 {
            self.add_motion((hero.forced, self.steps_in(hero.body.velocity, hero.speed)));
        }
    }

    fn add_world(&mut self, body: &Body, world: &World, reach: Vec2) {
        for (_, rect) in world.crates() {
            let step = rect.w.min(rect.h) * SHARE_OF_A_CRATE;
            self.add_roughly(rect.top_left(), step);
            self.crates = Some(hash_of((self.crates, (rect.center() / step).to_array().map(|cell| cell as i64))));
        }
        if self.is_for_dead_ends {
            self.add(world.hash_of_solids());
            if world.crates().nth(1).is_some() {
                let nearest =
                    world.crates().min_by_key(|(_, rect)| rect.center().distance(body.rect().center()) as i64);
                self.nearest_crate =
                    nearest.map(|(id, rect)| hash_of((id, self.steps_in(rect.top_left(), rect.w * SHARE_OF_A_CRATE))));
            }
        }
        let mut movers = Movers::around(body.rect(), reach, self);
        world.solids_reaching(Area::of(movers.watched), |id, solid| {
            let Travel::Track(track) = &solid.motion else { return };
            if body.ground() == Some(id) {
                self.add_place(id);
                movers.add_timing(self, id.0, track, world);
            } else {
                movers.consider(self, id.0, solid.range().rect(), track, world);
            }
        });
        movers.add_nearest(self, world);
    }
}

/// Chooses which of the things that follow tracks are in a key. Each multiplies the states, so a coarse search takes
/// only the nearest. A fine one takes all that are within reach.
pub(crate) struct Movers<'w> {
    player: Rect,
    pub watched: Rect,
    /// It has its distance and its number.
    nearest: Option<((i64, u32), &'w Track)>,
}

impl<'w> Movers<'w> {
    #[inline]
    pub fn around(player: Rect, reach: Vec2, key: &StateKey) -> Self {
        let mut watched = player.inflated(reach * 2.0);
        if key.is_fine {
            watched.h += reach.y * REACHES_OF_A_FALL;
        }
        Self { player, watched, nearest: None }
    }

    /// `range` is all that the thing ever covers.
    #[inline]
    pub fn consider(&mut self, key: &mut StateKey, number: u32, range: Rect, track: &'w Track, world: &World) {
        let middle = self.player.center();
        let rank = (range.nearest_point(middle).distance(middle) as i64, number);
        if key.is_fine {
            self.add_timing(key, number, track, world);
        } else if self.nearest.is_none_or(|(nearest, _)| rank < nearest) {
            self.nearest = Some((rank, track));
        }
    }

    #[inline]
    pub fn add_nearest(&self, key: &mut StateKey, world: &World) {
        if let Some(((_, number), track)) = self.nearest {
            self.add_timing(key, number, track, world);
        }
    }

    fn add_timing(&self, key: &mut StateKey, number: u32, track: &Track, world: &World) {
        let longest_phase = if key.is_fine { self.player.w } else { f64::INFINITY };
        let splits = if key.times_closely { SPLITS_OF_A_PHASE } else { 1.0 };
        key.add_motion((number, track.phase(world.time, longest_phase, splits)));
        key.rewards_waiting = true;
    }
}
