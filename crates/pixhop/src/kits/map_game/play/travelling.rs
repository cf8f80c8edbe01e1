//! Takes the player from place to place: over an edge, through a goal or a portal, and back to a checkpoint.

use super::{Leap, Play, SAFE_SECONDS};
use crate::kits::map_game::content::Spot;
use crate::kits::stage::camera_for;
use crate::kits::stage::hero::Hero;
use crate::things::Body;
use crate::values::{Anchor, Health, Rect};

const SLIDE_SECONDS: f64 = 0.4;

impl Leap {
    /// How many ticks the picture takes to close on the old place.
    pub fn ticks(self) -> u32 {
        match self {
            Self::Death | Self::Goal(_) => 30,
            Self::Portal(_) => 16,
        }
    }
}

impl Play {
    pub fn leap(&mut self, leap: Leap) {
        match leap {
            Leap::Death => {
                self.deaths += 1;
                self.go_back();
            }
            Leap::Goal(spot) | Leap::Portal(spot) => {
                let level = &self.content.levels[spot.level];
                if level.region != self.here().region || matches!(leap, Leap::Goal(_)) {
                    self.checkpoint = spot;
                    self.health = Health::new(level.presentation.hearts.max(self.health.left()), SAFE_SECONDS);
                }
                self.go_to(spot);
            }
        }
        self.ticks_to_wait = leap.ticks();
    }

    /// Returns to the checkpoint, with full hearts and every crate in its place.
    pub fn go_back(&mut self) {
        self.health = Health::new(self.content.levels[self.checkpoint.level].presentation.hearts, SAFE_SECONDS);
        self.remove_crates();
        self.go_to(self.checkpoint);
    }

    pub fn go_to(&mut self, spot: Spot) {
        let level = &self.content.levels[spot.level];
        if level.region != self.here().region {
            let region = &self.content.regions[level.region];
            self.world = region.world.clone();
            self.crates.clear();
            for &(door, solid) in &region.doors {
                if self.is_done(door) {
                    self.world.remove(solid);
                }
            }
        }
        if spot.level != self.level {
            self.hero = level.hero;
        }
        *self.hero.body_mut() = Body::new(spot.rect);
        self.has_just_arrived = true;
        self.chasers.clear();
        self.wounded.clear();
        self.stones.clear();
        self.enter(spot.level);
        self.aim_camera();
        self.place_crates();
    }

    pub fn aim_camera(&mut self) {
        self.camera = camera_for(&self.here().course.level, self.camera.viewport, self.player());
        let mut bounds = self.here().rect;
        // From the side, a level that is lower than the screen stands on its bottom edge, and does not float.
        if !self.here().course.is_top_down && self.here().neighbours.is_empty() {
            let height = bounds.h.max(self.camera.visible().h);
            bounds = Rect::anchored(Anchor::BOTTOM, bounds.point(Anchor::BOTTOM), (bounds.w, height));
        }
        self.camera.bounds = Some(bounds);
        self.camera.jump_to(self.player());
    }

    /// Follows the player into the next room, and returns whether they have gone there.
    pub(super) fn cross_edge(&mut self) -> bool {
        let middle = self.player().center();
        if self.here().neighbours.is_empty() || self.here().rect.contains_point(middle) {
            return false;
        }
        let mut rooms = self.content.regions[self.here().region].levels.iter().copied();
        let Some(next) = rooms.find(|&room| self.content.levels[room].rect.contains_point(middle)) else {
            return false;
        };
        match (&mut self.hero, self.content.levels[next].hero) {
            (Hero::Side(hero), Hero::Side(new)) => {
                hero.jump_height = new.jump_height;
                hero.jump_time = new.jump_time;
                hero.run_speed = new.run_speed;
                hero.air_jumps = new.air_jumps;
                hero.wall_jump = new.wall_jump;
            }
            (Hero::Top(hero), Hero::Top(new)) => hero.speed = new.speed,
            (hero, mut new) => {
                *new.body_mut() = *hero.body();
                *hero = new;
            }
        }
        self.enter(next);
        self.camera.slide_to(self.here().rect, SLIDE_SECONDS);
        true
    }

    fn enter(&mut self, level: usize) {
        self.level = level;
        self.give_abilities();
        if !self.seen.has(level) {
            self.seen.add(level);
        }
        if !self.deeds.visited.has(level) {
            self.deeds.visited.add(level);
            self.deeds.count += 1;
        }
    }

    pub fn give_abilities(&mut self) {
        if let Hero::Side(hero) = &mut self.hero {
            hero.air_jumps = hero.air_jumps.max(self.has_double_jump.into());
            hero.wall_jump |= self.has_wall_jump;
        }
    }
}
