//! Enemies that come after the player when they see them.

use super::Play;
use crate::kits::map_game::content::ThingId;
use crate::kits::stage::standing::on_whole_pixels;
use crate::things::Body;
use crate::values::{DT, Rect, Vec2};

/// A chaser sees this many tiles.
const SIGHT: f64 = 7.0;
/// Any more stay in their places.
const MOST_CHASERS: usize = 64;
/// In tiles a second squared, and in tiles a second.
const GRAVITY: f64 = 45.0;
const FASTEST_FALL: f64 = 20.0;
/// A walker goes down a step of up to this many tiles, and stops at a deeper one.
const DEEPEST_STEP: f64 = 0.6;

#[derive(Clone)]
pub(in crate::kits::map_game) struct Chaser {
    pub id: ThingId,
    pub body: Body,
    pub faces_left: bool,
}

impl Play {
    pub(super) fn move_chasers(&mut self) {
        // Those of the room that was just left wait where they are, until they are out of sight.
        while let Some(far) = self.chasers.iter().position(|chaser| !self.is_near(chaser.id.level)) {
            self.chasers.remove(far);
        }
        let level = &self.content.levels[self.level];
        if !level.has_chasers {
            return;
        }
        let cell = level.course.level.tile_size();
        let player = self.player();
        let sight = cell.x * SIGHT;
        let sees = |rect: Rect| {
            rect.center().distance(player.center()) < sight && self.world.can_see(rect.center(), player.center())
        };
        for id in self.things_near(player.inflated(Vec2::ONE * sight * 2.0)) {
            let rect = self.content.thing(id).rect;
            let is_waiting = id.level == self.level
                && self.content.piece(id).chase().is_some()
                && !self.is_done(id)
                && self.chasers.iter().all(|chaser| chaser.id != id);
            if is_waiting && self.chasers.len() < MOST_CHASERS && sees(rect) {
                self.chasers.push(Chaser { id, body: Body::new(on_whole_pixels(rect)), faces_left: false });
            }
        }
        for chaser in self.chasers.iter_mut().filter(|chaser| chaser.id.level == self.level) {
            let Some(chase) = self.content.piece(chaser.id).chase() else { continue };
            let rect = chaser.body.rect();
            let way = if sees(rect) { player.center() - rect.center() } else { Vec2::ZERO };
            // One that is right under the player would turn round on every tick.
            let is_beside = way.x.abs() > rect.w / 4.0;
            if is_beside {
                chaser.faces_left = way.x < 0.0;
            }
            if chase.flies || level.course.is_top_down {
                chaser.body.velocity = way.normalized() * chase.speed;
                self.world.glide_body(&mut chaser.body);
            } else {
                let toe = Rect::new(if way.x < 0.0 { rect.x - 1.0 } else { rect.right() }, rect.y, 1.0, rect.h);
                let can_go_on = is_beside && self.world.floor_under(toe, cell.y * DEEPEST_STEP).is_some();
                chaser.body.velocity.x = if can_go_on { way.x.signum() * chase.speed } else { 0.0 };
                chaser.body.velocity.y = (chaser.body.velocity.y + cell.y * GRAVITY * DT).min(cell.y * FASTEST_FALL);
                self.world.move_body(&mut chaser.body);
            }
            chaser.body.keep_in(level.rect);
        }
    }
}
