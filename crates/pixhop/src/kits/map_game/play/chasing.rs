//! Enemies that go for the player when they see them: by chasing, by leaping or by throwing.

use super::{Events, Noise, Play, Stone};
use crate::kits::map_game::content::{Chase, GameLevel, ThingId};
use crate::kits::stage::standing::on_whole_pixels;
use crate::things::{Body, World};
use crate::values::{DT, Rect, Vec2};

/// Any more stay in their places.
const MOST_CHASERS: usize = 64;
/// In tiles a second squared, and in tiles a second.
const GRAVITY: f64 = 45.0;
const FASTEST_FALL: f64 = 20.0;
/// A walker goes down a step of up to this many tiles, and stops at a deeper one.
const DEEPEST_STEP: f64 = 0.6;
/// A leaper rests for this long on the ground, and goes up to this many times as far as it goes high.
const SECONDS_BETWEEN_LEAPS: f64 = 1.4;
const LENGTH_OF_A_LEAP: f64 = 1.75;
/// For this last share of its wait before a leap or a throw, it crouches, which warns the player.
const WARNING: f64 = 0.3;
/// Each heart that it loses makes it this share quicker.
const HURRY_A_BLOW: f64 = 0.15;

#[derive(Clone)]
pub(in crate::kits::map_game) struct Chaser {
    pub id: ThingId,
    pub body: Body,
    pub faces_left: bool,
    /// These grow from 0 while it sees the player. At 1 it leaps or throws.
    pub urge_to_leap: f64,
    pub urge_to_throw: f64,
}

impl Play {
    pub(super) fn move_chasers(&mut self, events: &mut Events) {
        // Those of the room that was just left wait where they are, until they are out of sight.
        while let Some(far) = self.chasers.iter().position(|chaser| !self.is_near(chaser.id.level)) {
            self.chasers.remove(far);
        }
        if self.here().farthest_sight == 0.0 {
            return;
        }
        self.wake_chasers();
        let mut chasers = std::mem::take(&mut self.chasers);
        for chaser in &mut chasers {
            if let Some(chase) = self.content.piece(chaser.id).chase().filter(|_| chaser.id.level == self.level) {
                self.move_chaser(chaser, chase, events);
            }
        }
        self.chasers = chasers;
    }

    fn is_seen_from(&self, enemy: Rect, chase: Chase) -> bool {
        let player = self.player().center();
        let sight = self.here().course.level.tile_size().x * chase.sight;
        enemy.center().distance(player) < sight && self.world.can_see(enemy.center(), player)
    }

    fn wake_chasers(&mut self) {
        let sight = self.here().course.level.tile_size().x * self.here().farthest_sight;
        for id in self.things_near(self.player().inflated(Vec2::ONE * sight * 2.0)) {
            let Some(chase) = self.content.piece(id).chase() else { continue };
            let rect = self.content.thing(id).rect;
            let is_waiting =
                id.level == self.level && !self.is_done(id) && self.chasers.iter().all(|chaser| chaser.id != id);
            if is_waiting && self.chasers.len() < MOST_CHASERS && self.is_seen_from(rect, chase) {
                let body = Body::new(on_whole_pixels(rect));
                self.chasers.push(Chaser { id, body, faces_left: false, urge_to_leap: 0.0, urge_to_throw: 0.0 });
            }
        }
    }

    fn move_chaser(&mut self, chaser: &mut Chaser, chase: Chase, events: &mut Events) {
        let level = &self.content.levels[self.level];
        let rect = chaser.body.rect();
        let sees = self.is_seen_from(rect, chase);
        let way = if sees { self.player().center() - rect.center() } else { Vec2::ZERO };
        let hurry = 1.0 + HURRY_A_BLOW * f64::from(self.blows_taken_by(chaser.id));
        if is_beside(rect, way) {
            chaser.faces_left = way.x < 0.0;
        }
        if !sees {
            chaser.urge_to_leap = 0.0;
            chaser.urge_to_throw = 0.0;
        } else if let Some(seconds) = chase.throw {
            chaser.urge_to_throw += DT * hurry / seconds;
            if chaser.urge_to_throw >= 1.0 {
                chaser.urge_to_throw = 0.0;
                self.stones.push(Stone::thrown(chaser.id, level, rect.center(), self.player().center()));
                events.noises.push(Noise::Throw);
            }
        }
        if chase.flies || level.course.is_top_down {
            chaser.body.velocity = way.normalized() * chase.speed * hurry;
            self.world.glide_body(&mut chaser.body);
        } else {
            let was_on_ground = chaser.body.moved().on_ground;
            if was_on_ground || chase.leap.is_none() {
                chaser.walk(way, chase.speed * hurry, level, &self.world);
            }
            if let Some(tiles) = chase.leap.filter(|_| was_on_ground && sees) {
                chaser.urge_to_leap += DT * hurry / SECONDS_BETWEEN_LEAPS;
                if chaser.urge_to_leap >= 1.0 {
                    chaser.leap(way, tiles, level, &self.world);
                    events.noises.push(Noise::Leap);
                }
            }
            let cell = level.course.level.tile_size();
            let fall = chaser.body.velocity.y;
            chaser.body.velocity.y = (fall + cell.y * GRAVITY * DT).min(cell.y * FASTEST_FALL);
            if self.world.move_body(&mut chaser.body).landed && fall > 0.0 && chase.leap.is_some() {
                events.noises.push(Noise::Landing(chaser.body.rect()));
            }
        }
        chaser.body.keep_in(level.rect);
    }
}

impl Chaser {
    /// How low it crouches, from 0 to 1.
    pub fn crouch(&self) -> f64 {
        ((self.urge_to_leap.max(self.urge_to_throw) - (1.0 - WARNING)) / WARNING).max(0.0)
    }

    fn walk(&mut self, way: Vec2, speed: f64, level: &GameLevel, world: &World) {
        let rect = self.body.rect();
        let toe = Rect::new(if way.x < 0.0 { rect.x - 1.0 } else { rect.right() }, rect.y, 1.0, rect.h);
        let has_floor = world.floor_under(toe, level.course.level.tile_size().y * DEEPEST_STEP).is_some();
        let is_about_to_leap = self.urge_to_leap > 1.0 - WARNING;
        let can_go_on = is_beside(rect, way) && has_floor && !is_about_to_leap;
        self.body.velocity.x = if can_go_on { way.x.signum() * speed } else { 0.0 };
    }

    /// It lands where the player is now, or as near as there is floor to land on.
    fn leap(&mut self, way: Vec2, tiles: f64, level: &GameLevel, world: &World) {
        let cell = level.course.level.tile_size();
        let rect = self.body.rect();
        let gravity = cell.y * GRAVITY;
        let take_off = (2.0 * gravity * tiles * cell.y).sqrt();
        let seconds = 2.0 * take_off / gravity;
        let has_floor = |distance: f64| {
            let foot = Rect::new(rect.center().x + way.x.signum() * distance, rect.y, 1.0, rect.h);
            world.floor_under(foot, cell.y * DEEPEST_STEP).is_some()
        };
        let mut distance = way.x.abs().min(tiles * cell.x * LENGTH_OF_A_LEAP);
        while distance > 0.0 && !has_floor(distance) {
            distance -= cell.x;
        }
        self.body.velocity = Vec2::new(way.x.signum() * distance.max(0.0) / seconds, -take_off);
        self.urge_to_leap = 0.0;
    }
}

/// One that is right under the player would turn round on every tick.
fn is_beside(enemy: Rect, way_to_player: Vec2) -> bool {
    way_to_player.x.abs() > enemy.w / 4.0
}
