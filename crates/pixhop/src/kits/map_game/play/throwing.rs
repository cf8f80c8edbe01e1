//! The stones that enemies throw.

use super::{Events, Noise, Play};
use crate::kits::map_game::content::{GameLevel, ThingId};
use crate::values::{Anchor, DT, Rect, Vec2};

/// A stone is this many tiles across.
const SIZE: f64 = 0.4;
/// From the side, it falls at this many tiles a second squared, and comes down on its mark after this many seconds.
const GRAVITY: f64 = 16.0;
const FLIGHT_SECONDS: f64 = 1.1;
/// From above, it goes straight, at this many tiles a second.
const SPEED: f64 = 6.0;

#[derive(Clone)]
pub(in crate::kits::map_game) struct Stone {
    pub thrower: ThingId,
    pub rect: Rect,
    velocity: Vec2,
    /// In pixels a second squared.
    gravity: f64,
}

impl Stone {
    pub fn thrown(thrower: ThingId, level: &GameLevel, from: Vec2, at: Vec2) -> Self {
        let cell = level.course.level.tile_size();
        let rect = Rect::anchored(Anchor::CENTER, from, cell * SIZE);
        if level.course.is_top_down {
            return Self { thrower, rect, velocity: (at - from).normalized() * cell.x * SPEED, gravity: 0.0 };
        }
        let gravity = cell.y * GRAVITY;
        let velocity = (at - from) / FLIGHT_SECONDS - Vec2::new(0.0, gravity * FLIGHT_SECONDS / 2.0);
        Self { thrower, rect, velocity, gravity }
    }
}

impl Play {
    /// Returns whether one has killed the player.
    pub(super) fn move_stones(&mut self, events: &mut Events) -> bool {
        let mut is_dead = false;
        for mut stone in std::mem::take(&mut self.stones) {
            stone.velocity.y += stone.gravity * DT;
            stone.rect = stone.rect.moved(stone.velocity * DT);
            let has_hit = stone.rect.overlaps(self.player());
            if has_hit {
                is_dead |= self.hurt(stone.rect.center(), events);
            }
            let room = self.content.levels[stone.thrower.level].rect;
            // One that is thrown over the top of its room comes down again.
            let is_in_the_sky = stone.gravity > 0.0 && stone.rect.y < room.y;
            if has_hit || self.world.is_blocked(stone.rect) {
                events.noises.push(Noise::Splinters(stone.rect.center()));
            } else if room.overlaps(stone.rect) || is_in_the_sky {
                self.stones.push(stone);
            }
        }
        is_dead
    }
}
