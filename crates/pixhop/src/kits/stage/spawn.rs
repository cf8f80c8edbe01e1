//! Where the player starts: where the map says, or else somewhere safe.

use super::Role;
use super::course::Course;
use super::roles::Basis;
use super::thing::Thing;
use crate::things::{Body, Sprite};
use crate::values::{Anchor, Error, Rect, Result, Vec2};

/// The size of a player whose marker has none, as shares of a tile.
const PLAYER_SIZE: Vec2 = Vec2::new(0.75, 0.875);
/// The search for a start gives up after this many cells, or this many places to stand.
const MOST_CELLS_TRIED: usize = 1_000_000;
const MOST_PLACES_TRIED: usize = 2000;
/// A roomy start has this many free tiles beside it, counting both sides, and this many above it.
const ROOM_IN_TILES: Vec2 = Vec2::new(2.0, 2.0);

#[derive(Default)]
pub(super) struct Spawn {
    pub rect: Rect,
    /// The map's own art for the player.
    pub sprite: Option<Sprite>,
    /// What is wrong with a start that the map states.
    pub fault: Option<&'static str>,
}

impl Course {
    pub fn find_start(&mut self) -> Result<Spawn> {
        let cell = self.level.tile_size();
        let size = (cell * PLAYER_SIZE).map(|side| side.round().max(1.0));
        if let Some(marker) = self.take_marker() {
            let mut rect = marker.rect;
            if rect.is_empty() {
                rect = Rect::anchored(Anchor::BOTTOM, rect.center(), size);
            }
            let rect = on_whole_pixels(rect);
            let rect = self.nudged(rect, rect.h.min(cell.y) / 2.0).unwrap_or(rect);
            let fault = self.fault(rect);
            let is_usable = fault.is_none() && self.has_floor(rect);
            if is_usable || marker.basis == Basis::Stated {
                return Ok(Spawn { rect, sprite: marker.sprite, fault });
            }
        }
        let Some(rect) = self.safe_place(size) else { return Err(self.no_ground_error()) };
        let feet = rect.point(Anchor::BOTTOM);
        self.notes.push(format!(
            "there is no usable start, so the player starts at {}, {}; \
             an object called \"player\" sets one",
            feet.x, feet.y
        ));
        Ok(Spawn { rect, sprite: None, fault: None })
    }

    /// Takes out the surest marker of the start. Of several that are as sure, it takes the leftmost.
    fn take_marker(&mut self) -> Option<Thing> {
        let markers = self.things.iter().enumerate().filter(|(_, thing)| thing.role == Role::Player);
        let (index, _) = markers.min_by_key(|(_, thing)| (thing.basis, thing.rect.x as i64))?;
        Some(self.things.remove(index))
    }

    fn no_ground_error(&self) -> Error {
        let layers = self.level.layers();
        let last_with_tiles = layers.iter().rfind(|layer| layer.tiles().next().is_some());
        let name = match last_with_tiles.or(layers.last()) {
            Some(layer) => layer.name(),
            None => "Ground",
        };
        let example = format!("{name}=solid");
        Error::new(format!(
            "there is no ground to stand on; say which layer it is, as in --role {example:?}, \
             or set the map's property view to top"
        ))
    }

    /// `rect`, moved by the least that frees it from the terrain, up to `most` pixels up or sideways.
    pub fn nudged(&self, rect: Rect, most: f64) -> Option<Rect> {
        for pixels in 0..=most as i32 {
            for shift in [(0, -pixels), (pixels, 0), (-pixels, 0)] {
                let moved = rect.moved(shift);
                if !self.world.is_blocked(moved) {
                    return Some(moved);
                }
            }
        }
        None
    }

    fn fault(&self, rect: Rect) -> Option<&'static str> {
        let is_deadly_here =
            |thing: &Thing| thing.is_deadly() && thing.rect.overlaps(rect) && thing.is_touched_by(rect);
        if self.world.is_blocked(rect) {
            Some("the start is inside a wall")
        } else if self.things.iter().any(is_deadly_here) {
            Some("the start is inside a hazard")
        } else {
            None
        }
    }

    fn has_floor(&self, rect: Rect) -> bool {
        self.is_top_down || self.world.floor_under(rect, self.level.rect().bottom() - rect.bottom()).is_some()
    }

    /// The first place with level ground and room to move, or else the first that is safe at all.
    fn safe_place(&self, size: Vec2) -> Option<Rect> {
        let places = self.places_to_stand(size);
        if let Some(&place) = places.iter().find(|&&place| self.is_roomy(place)) {
            return Some(place);
        }
        places.into_iter().find(|&place| self.fault(place).is_none())
    }

    /// Places where a player of this size could stand, from the left, and in each column from the bottom.
    fn places_to_stand(&self, size: Vec2) -> Vec<Rect> {
        let area = self.level.rect();
        let cell = self.level.tile_size();
        let columns = (area.w / cell.x) as i32;
        let rows = (area.h / cell.y) as i32;
        let mut places = Vec::new();
        let mut cells_tried = 0;
        for column in 0..columns {
            for row in (0..rows).rev() {
                if cells_tried == MOST_CELLS_TRIED || places.len() == MOST_PLACES_TRIED {
                    return places;
                }
                cells_tried += 1;
                let feet = area.top_left() + Vec2::new(f64::from(column) + 0.5, f64::from(row) + 1.0) * cell;
                let rect = on_whole_pixels(Rect::anchored(Anchor::BOTTOM, feet, size));
                if self.world.is_blocked(rect) {
                    continue;
                }
                if self.is_top_down {
                    places.push(rect);
                } else if let Some(floor) = self.world.floor_under(rect, cell.y - 1.0) {
                    places.push(Rect { y: floor - rect.h, ..rect });
                }
            }
        }
        places
    }

    fn is_roomy(&self, rect: Rect) -> bool {
        let cell = self.level.tile_size();
        let room = Rect::anchored(Anchor::BOTTOM, rect.point(Anchor::BOTTOM), rect.size() + cell * ROOM_IN_TILES);
        let has_floor_at = |shift: f64| self.world.floor_under(rect.moved((shift, 0.0)), 0.0).is_some();
        let is_level = self.is_top_down || (has_floor_at(-cell.x) && has_floor_at(cell.x));
        self.level.rect().contains(room) && is_level && self.fault(room).is_none()
    }
}

/// The box that a body would have there.
fn on_whole_pixels(rect: Rect) -> Rect {
    Body::new(rect).rect()
}
