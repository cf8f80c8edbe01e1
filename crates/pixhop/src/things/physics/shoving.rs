//! Bodies that block, push, carry and stand on each other: crates, and the characters that move among them.
//!
//! The world keeps each such body, and the others meet it as a block. Only one moves at a time, against where the rest
//! are at that moment, so no two can ever overlap. What lifts do to them, and what they do to their riders, is in
//! `carrying.rs`.

use super::area::Area;
use super::moving::{Gait, way_of};
use super::nearby::Nearby;
use super::part::Part;
use super::track::TOP_SPEED;
use super::walking::Stride;
use super::{Body, Controls, Moved, Platformer, SolidId, SolidKind, TopDown, World};
use crate::values::{DT, Rect, Vec2};

/// A character pushes at this share of its own speed.
const PUSHING: f64 = 0.5;
/// A crate that slides along the ground loses this share of its speed on each tick.
const FRICTION: f64 = 0.15;
/// A crate falls no faster than it would after this many seconds.
const SECONDS_TO_TOP_SPEED: f64 = 0.6;

/// A body that the world keeps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kept {
    pub id: SolidId,
    pub body: Body,
    pub keeper: Keeper,
    pub gait: Gait,
    /// How far it has gone across since its riders last followed it.
    pub unfollowed: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Keeper {
    /// The world moves it, with this gravity.
    Crate { gravity: f64 },
    /// The game has the body, and this is a copy.
    Game {
        /// Where the game's body was left, and on which tick.
        area: Area,
        time: u64,
        /// The fractions of a pixel that it has pushed by.
        pushed: Vec2,
        is_pushing: bool,
    },
}

impl Kept {
    pub fn is_crate(&self) -> bool {
        matches!(self.keeper, Keeper::Crate { .. })
    }

    pub fn part<'w>(&self) -> Part<'w> {
        Part { id: Some(self.id), ..Part::still(self.body.area, None, SolidKind::Block) }
    }
}

impl World {
    /// Adds a box that falls, stacks and rides, and that a character [among](Platformer::update_among) crates pushes.
    /// `gravity` is in pixels a second squared, and 0 is for a game that is seen from above.
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// let mut world = World::new();
    /// world.add(Solid::block((0, 100, 320, 20)));
    /// let lower = world.add_crate((50, 40, 16, 16), 900.0);
    /// let upper = world.add_crate((54, 0, 16, 16), 900.0);
    /// for _ in 0..60 {
    ///     world.update();
    /// }
    /// assert_eq!([lower, upper].map(|id| world.rect(id).unwrap().y), [84.0, 68.0]);
    /// ```
    pub fn add_crate(&mut self, rect: impl Into<Rect>, gravity: f64) -> SolidId {
        let is_top_down = gravity == 0.0;
        let gait = Gait { is_top_down, passes_one_way: is_top_down, ..Gait::default() };
        let index = self.keep(Body::new(rect), Keeper::Crate { gravity }, gait);
        self.kept[index].id
    }

    /// Each crate, and where it is now.
    pub fn crates(&self) -> impl Iterator<Item = (SolidId, Rect)> {
        self.kept.iter().filter(|kept| kept.is_crate()).map(|kept| (kept.id, kept.body.rect()))
    }

    /// A crate's body, as for throwing it or putting it back.
    pub fn crate_mut(&mut self, id: SolidId) -> Option<&mut Body> {
        self.kept.iter_mut().find(|kept| kept.id == id && kept.is_crate()).map(|kept| &mut kept.body)
    }

    /// As [`World::move_body`], for a body that pushes crates sideways, and that others among them run into and stand on. The world
    /// forgets it on the first tick on which this is not called.
    pub fn move_among(&mut self, body: &mut Body) -> Moved {
        let index = self.check_in(body, Gait::default(), Vec2::new(body.velocity.x, 0.0));
        self.move_body(body);
        self.check_out(index, body)
    }

    fn keep(&mut self, mut body: Body, keeper: Keeper, gait: Gait) -> usize {
        let id = self.new_kept_id();
        body.id = Some(id);
        body.is_kept = true;
        self.update_kept = Some(Self::carry_and_drop);
        self.kept.push(Kept { id, body, keeper, gait, unfollowed: 0 });
        self.kept.len() - 1
    }

    /// Brings a game's body up to date before its own move, and lets it push at this velocity. Returns its index.
    fn check_in(&mut self, body: &mut Body, gait: Gait, wanted: Vec2) -> usize {
        // A copy of a body has its id, and so may one from another world. The first to come on each tick keeps it.
        let is_free =
            |keeper| matches!(keeper, Keeper::Game { area, time, .. } if time != self.time || area == body.area);
        let known = self.kept.iter().position(|kept| Some(kept.id) == body.id && is_free(kept.keeper));
        let fresh = Keeper::Game { area: body.area, time: self.time, pushed: Vec2::ZERO, is_pushing: false };
        let index = known.unwrap_or_else(|| self.keep(*body, fresh, gait));
        let Keeper::Game { area: left_at, mut pushed, .. } = self.kept[index].keeper else { return index };
        // If the game has put it somewhere else, whatever has happened to the copy no longer counts.
        if known.is_some() && body.area == left_at {
            let copy = self.kept[index].body;
            body.area = copy.area;
            body.rode_at = copy.rode_at;
            body.carried = copy.carried;
        }
        body.id = Some(self.kept[index].id);
        body.is_kept = true;
        self.kept[index].body = *body;
        self.kept[index].gait = gait;
        let start = body.area;

        let speed = wanted * PUSHING;
        pushed += (speed * DT).map(|length| if length.is_nan() { 0.0 } else { length.clamp(-TOP_SPEED, TOP_SPEED) });
        let [dx, dy] = pushed.to_array().map(|length| length as i32);
        pushed -= Vec2::from((dx, dy));
        let mut is_pushing = false;
        for (step, pixels) in [([way_of(speed.x), 0], dx), ([0, way_of(speed.y)], dy)] {
            if self.in_the_way(index, step).any(|other| self.kept[other].is_crate()) {
                is_pushing = true;
                self.shove(index, step, pixels.abs(), Kept::is_crate);
            }
        }
        body.area = self.kept[index].body.area;
        body.travelled += body.area.rect().top_left().distance(start.rect().top_left());
        self.kept[index].keeper = Keeper::Game { area: body.area, time: self.time, pushed, is_pushing };
        index
    }

    fn check_out(&mut self, index: usize, body: &mut Body) -> Moved {
        body.carried = [0, 0];
        let kept = &mut self.kept[index];
        kept.unfollowed += body.area.left - kept.body.area.left;
        if let Keeper::Game { area, is_pushing, .. } = &mut kept.keeper {
            *area = body.area;
            body.last.pushed = *is_pushing;
        }
        kept.body = *body;
        body.is_kept = false;
        body.last
    }

    /// The other bodies that one would run into if it took a step.
    fn in_the_way(&self, index: usize, [dx, dy]: [i32; 2]) -> impl Iterator<Item = usize> {
        let now = self.kept[index].body.area;
        let is_met = move |other: Area| other.overlaps(now.moved(dx, dy)) && !other.overlaps(now);
        (0..self.kept.len()).filter(move |&other| is_met(self.kept[other].body.area))
    }

    /// Takes a step of one pixel so many times, with the row of bodies in front that give way. It stops as soon as any
    /// of them is stopped.
    pub(super) fn shove(&mut self, index: usize, step: [i32; 2], count: i32, gives_way: fn(&Kept) -> bool) {
        for _ in 0..count {
            let mut row = vec![index];
            let mut looked_at = 0;
            while let Some(&pusher) = row.get(looked_at) {
                looked_at += 1;
                for other in self.in_the_way(pusher, step) {
                    if gives_way(&self.kept[other]) && !row.contains(&other) {
                        row.push(other);
                    }
                }
            }
            // The one in front goes first, to make room.
            row.sort_by_key(|&member| -along(self.kept[member].body.area, step));
            let before: Vec<Kept> = row.iter().map(|&member| self.kept[member]).collect();
            if !row.iter().all(|&member| self.step_alone(member, step)) {
                for (&member, kept) in row.iter().zip(before) {
                    self.kept[member] = kept;
                }
                return;
            }
        }
    }

    /// Returns whether it could.
    fn step_alone(&mut self, index: usize, [dx, dy]: [i32; 2]) -> bool {
        let Kept { body, gait, .. } = self.kept[index];
        let mut near = Nearby::new(self);
        near.gather_around(&body, Vec2::ONE / DT, gait.is_top_down);
        near.soften(body.area);
        let mut area = body.area;
        let has_room = if gait.is_top_down || dy < 0 {
            area = area.moved(dx, dy);
            !near.is_blocked(area)
        } else if dy > 0 {
            area = area.moved(0, dy);
            near.room_below(body.area, 1, false) == 1
        } else {
            !near.walk(&mut area, dx, Stride { keeps_to_ground: !body.is_rising, passes_one_way: false }).is_stopped
        };
        drop(near);
        if has_room {
            self.kept[index].body.area = area;
            self.kept[index].unfollowed += dx;
        }
        has_room
    }

    /// Moves a crate by its own velocity.
    pub(super) fn drop_crate(&mut self, index: usize, gravity: f64) {
        let Kept { mut body, gait, .. } = self.kept[index];
        if gait.is_top_down {
            body.velocity *= 1.0 - FRICTION;
        } else if body.last.on_ground {
            body.velocity.x *= 1.0 - FRICTION;
        }
        if gravity > 0.0 {
            body.velocity.y =
                (body.velocity.y + gravity * DT).min((gravity * SECONDS_TO_TOP_SPEED).max(body.velocity.y));
        }
        let mut near = Nearby::new(self);
        near.gather_around(&body, body.velocity, gait.is_top_down);
        let motion = body.velocity * DT;
        near.advance(&mut body, motion, gait);
        drop(near);
        self.kept[index].unfollowed += body.area.left - self.kept[index].body.area.left;
        self.kept[index].body = body;
    }
}

/// How far along the direction of a step a box is.
pub(super) fn along(area: Area, [dx, dy]: [i32; 2]) -> i32 {
    area.left * dx + area.top * dy
}

impl Platformer {
    /// As [`Platformer::update`], for a character that pushes [crates](World::add_crate), and that others among them
    /// run into and stand on. The world forgets it on the first tick on which this is not called.
    pub fn update_among(&mut self, world: &mut World, controls: impl Into<Controls>) -> Moved {
        let controls = controls.into();
        let gait = Gait { is_climbing: self.is_climbing(), ..Gait::default() };
        let can_push = self.body.last.on_ground && self.state.forced == 0;
        let speed = if can_push { controls.run.clamp(-1.0, 1.0) * self.run_speed } else { 0.0 };
        let index = world.check_in(&mut self.body, gait, Vec2::new(speed, 0.0));
        self.update(world, controls);
        world.check_out(index, &mut self.body)
    }
}

impl TopDown {
    /// As [`TopDown::update`], for a character that pushes [crates](World::add_crate), and that others among them meet.
    /// The world forgets it on the first tick on which this is not called.
    pub fn update_among(&mut self, world: &mut World, direction: impl Into<Vec2>) -> Moved {
        let direction = direction.into();
        let gait = Gait { is_top_down: true, passes_one_way: true, ..Gait::default() };
        let speed = if self.forced == 0 { self.speed / direction.length().max(1.0) } else { 0.0 };
        let index = world.check_in(&mut self.body, gait, direction * speed);
        self.update(world, direction);
        world.check_out(index, &mut self.body)
    }
}
