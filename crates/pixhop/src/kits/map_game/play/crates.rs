//! Keeps the crates of the player's level in the world, and puts the others back so that no puzzle is spoilt for good.

use super::{Events, Play};
use crate::kits::map_game::content::ThingId;
use crate::kits::stage::Role;
use crate::kits::stage::hero::Hero;
use crate::values::Rect;

/// A room's crates stay where they are until the player is this many tiles outside it.
const TILES_AWAY: f64 = 6.0;

impl Play {
    pub(super) fn tend_crates(&mut self, events: &mut Events) {
        for (id, solid) in self.crates.clone() {
            let Some(rect) = self.world.rect(solid).filter(|&rect| self.is_in_use(id, rect)) else {
                self.world.remove(solid);
                self.crates.retain(|&(other, _)| other != id);
                continue;
            };
            for other in self.things_near(rect) {
                let thing = self.content.thing(other);
                if thing.role == Role::Switch
                    && !self.is_done(other)
                    && thing.met_by(rect, self.shift_of(other)).is_some()
                {
                    self.pull(other, events);
                }
            }
        }
        self.place_crates();
    }

    fn is_in_use(&self, id: ThingId, rect: Rect) -> bool {
        let levels = &self.content.levels;
        let home = &levels[id.level];
        let around_home = home.rect.inflated(home.course.level.tile_size() * (TILES_AWAY * 2.0));
        let is_near = around_home.overlaps(self.player()) || self.here().rect.overlaps(rect);
        let has_fallen_out = self.content.regions[home.region].levels.iter().all(|&room| {
            let area = levels[room].rect;
            rect.y > area.bottom() || rect.right() < area.x || rect.x > area.right()
        });
        is_near && !has_fallen_out
    }

    /// Adds each crate of this level that is not in the world, as soon as there is room for it.
    pub(super) fn place_crates(&mut self) {
        let level = &self.content.levels[self.level];
        let gravity = match &level.hero {
            Hero::Side(hero) => 2.0 * hero.jump_height / (hero.jump_time * hero.jump_time),
            Hero::Top(_) => 0.0,
        };
        if self.crates.iter().filter(|(id, _)| id.level == self.level).count() == level.crates.len() {
            return;
        }
        for &index in &level.crates {
            let id = ThingId { level: self.level, index };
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
