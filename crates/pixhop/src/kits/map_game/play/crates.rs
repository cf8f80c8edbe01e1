//! Keeps the crates of the player's level in the world, and puts the others back so that no puzzle is spoilt for good.

use super::{Events, Play};
use crate::kits::map_game::content::ThingId;
use crate::kits::stage::Role;
use crate::kits::stage::hero::Hero;
use crate::things::{SolidId, SolidKind};
use crate::values::Rect;

/// A crate slides off the player at this many tiles a second.
const SLIDE_SPEED: f64 = 4.0;

impl Play {
    pub(super) fn tend_crates(&mut self, events: &mut Events) {
        for (id, solid) in self.crates.clone() {
            let Some(rect) = self.world.rect(solid).filter(|&rect| self.is_in_use(id, rect)) else {
                self.world.remove(solid);
                self.crates.retain(|&(other, _)| other != id);
                continue;
            };
            self.slide_off_the_player(solid, rect);
            for other in self.things_near(rect) {
                let thing = self.content.thing(other);
                if thing.role == Role::Switch
                    && !self.is_done(other)
                    && thing.met_by(rect, self.shift_of(other)).is_some()
                {
                    self.set_off(other, events);
                }
            }
        }
        self.place_crates();
    }

    /// A player with a crate on their head could not jump, and might never be rid of it.
    fn slide_off_the_player(&mut self, solid: SolidId, rect: Rect) {
        let player = self.player();
        if self.here().course.is_top_down || !rect.moved((0.0, 1.0)).overlaps(player) {
            return;
        }
        let mut way = if rect.center().x < player.center().x { -1.0 } else { 1.0 };
        let beside = Rect { x: if way < 0.0 { player.x - rect.w } else { player.right() }, ..rect };
        if self.world.solids_in(beside).iter().any(|(id, other)| *id != Some(solid) && other.kind() == SolidKind::Block)
        {
            way = -way;
        }
        let speed = self.here().course.level.tile_size().x * SLIDE_SPEED;
        if let Some(body) = self.world.crate_mut(solid) {
            body.velocity.x = way * speed;
        }
    }

    fn is_in_use(&self, id: ThingId, rect: Rect) -> bool {
        let levels = &self.content.levels;
        let home = &levels[id.level];
        let is_near = self.is_near(id.level) || self.here().rect.overlaps(rect);
        let has_fallen_out = self.content.regions[home.region].levels.iter().all(|&room| {
            let area = levels[room].rect;
            rect.y > area.bottom() || rect.right() < area.x || rect.x > area.right()
        });
        is_near && !has_fallen_out
    }

    /// Adds each crate that is not in the world, of this level and of a room that the player is about to come into.
    pub(super) fn place_crates(&mut self) {
        self.place_crates_of(self.level);
        for place in 0..self.here().neighbours.len() {
            let room = self.here().neighbours[place];
            if self.is_near(room) {
                self.place_crates_of(room);
            }
        }
    }

    /// A crate waits until there is room for it.
    fn place_crates_of(&mut self, home: usize) {
        let level = &self.content.levels[home];
        let gravity = match &level.hero {
            Hero::Side(hero) => 2.0 * hero.jump_height / (hero.jump_time * hero.jump_time),
            Hero::Top(_) => 0.0,
        };
        if self.crates.iter().filter(|(id, _)| id.level == home).count() == level.crates.len() {
            return;
        }
        for &index in &level.crates {
            let id = ThingId { level: home, index };
            let rect = level.course.things[index].rect;
            // One that was drawn a little way into the floor is lifted out.
            let rect = level.course.nudged(rect, rect.h / 2.0).unwrap_or(rect);
            let is_taken = rect.overlaps(self.player()) || self.world.crates().any(|(_, other)| other.overlaps(rect));
            if !is_taken && self.crates.iter().all(|&(other, _)| other != id) {
                self.crates.push((id, self.world.add_crate(rect, gravity)));
            }
        }
    }

    pub(super) fn remove_crates(&mut self) {
        for (_, solid) in self.crates.drain(..) {
            self.world.remove(solid);
        }
    }
}
