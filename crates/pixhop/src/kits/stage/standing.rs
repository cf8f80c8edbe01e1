//! Finds places where a player can stand, for a map whose start or checkpoint does not give one.

use super::Role;
use super::course::Course;
use super::guessing::{Cells, Plan, Spot};
use crate::things::Body;
use crate::values::{Anchor, Rect, Vec2, sort_by_number};

/// A search of an area gives up after this many cells, or this many places to stand.
const MOST_CELLS_TRIED: usize = 1_000_000;
const MOST_PLACES_TRIED: usize = 2000;
/// A roomy place has this many free tiles beside it, counting both sides, and this many above it.
const ROOM_IN_TILES: Vec2 = Vec2::new(2.0, 2.0);
/// A cell counts as a wall if this share of it, about its middle, touches one.
const MIDDLE_OF_A_CELL: f64 = 0.5;
/// A room with less than this share of the main room's places to stand is only a hole in a wall.
const SHARE_OF_A_REAL_ROOM: f64 = 0.1;

impl Course {
    /// A safe place in a real room, as near as can be to `wish`. With no wish it is in the main room: at its left, or
    /// from above in its middle.
    pub fn safe_place(&self, size: Vec2, wish: Option<Vec2>) -> Option<Rect> {
        let plan = Plan::new(&self.level, wish);
        let mut rooms = self.rooms(plan, size);
        sort_by_number(&mut rooms, |room| -(room.score as f64));
        let main_room = rooms.first()?;
        let mut places = main_room.places.clone();
        if let Some(wish) = wish {
            for room in &rooms[1..] {
                if room.places.len() as f64 >= main_room.places.len() as f64 * SHARE_OF_A_REAL_ROOM {
                    places.extend(&room.places);
                }
            }
            sort_by_distance(&mut places, wish);
            return places.first().copied();
        }
        if self.is_top_down {
            let middle = places.iter().fold(Vec2::ZERO, |sum, place| sum + place.center()) / places.len() as f64;
            sort_by_distance(&mut places, middle);
        } else {
            sort_by_number(&mut places, |place| -place.y);
            sort_by_number(&mut places, |place| place.x);
        }
        places.iter().find(|&&place| self.is_roomy(place)).or(places.first()).copied()
    }

    /// The first place in the map with level ground and room to move, or else the first that is safe at all.
    pub fn first_safe_place(&self, size: Vec2) -> Option<Rect> {
        let places = self.places_in(self.level.rect(), size);
        if let Some(&place) = places.iter().find(|&&place| self.is_roomy(place)) {
            return Some(place);
        }
        places.into_iter().find(|&place| self.fault_at(place).is_none())
    }

    /// Where in a large area to stand: at the middle of its foot, or else at the safe place that is nearest to that.
    pub fn foot_in(&self, area: Rect, size: Vec2) -> Vec2 {
        let foot = area.point(Anchor::BOTTOM);
        if self.place_at(foot, size).is_some_and(|place| self.fault_at(place).is_none()) {
            return foot;
        }
        let mut places = self.places_in(area, size);
        sort_by_distance(&mut places, foot);
        let nearest = places.into_iter().find(|&place| self.fault_at(place).is_none());
        nearest.map_or(foot, |place| place.point(Anchor::BOTTOM))
    }

    /// The spaces between the walls that have a safe place in them.
    fn rooms(&self, plan: Plan, size: Vec2) -> Vec<Room> {
        let mut walls = plan.cells(|spot| {
            let middle = Rect::anchored(Anchor::CENTER, plan.rect_of(spot).center(), plan.cell * MIDDLE_OF_A_CELL);
            self.world.is_blocked(middle)
        });
        let painted = plan.painted(&self.level, |_| true);
        // From above, the blank outside a painted floor is no place to be.
        if self.is_top_down && painted.share_that(|spot| !walls.has(spot)) >= SHARE_OF_A_REAL_ROOM {
            walls.add(&plan.cells(|spot| !painted.has(spot)));
        }
        let mut things = plan.cells(|_| false);
        for thing in self.things.iter().filter(|thing| thing.role != Role::Hazard) {
            things.mark(plan.spot_at(thing.rect.center()));
        }
        for object in self.level.objects() {
            things.mark(plan.spot_at(object.position()));
        }
        let rooms = walls.rooms().into_iter().map(|spots| self.room(plan, &spots, &things, size));
        rooms.filter(|room| !room.places.is_empty()).collect()
    }

    fn room(&self, plan: Plan, spots: &[Spot], things: &Cells, size: Vec2) -> Room {
        let mut places = Vec::new();
        for &spot in spots {
            let place = self.place_at(plan.rect_of(spot).point(Anchor::BOTTOM), size);
            places.extend(place.filter(|&place| self.level.rect().contains(place) && self.fault_at(place).is_none()));
        }
        let things_in_it = spots.iter().filter(|&&spot| things.has(spot)).count();
        Room { score: places.len() * (1 + things_in_it), places }
    }

    /// Places in an area where a player of this size could stand, from the left, and in each column from the bottom.
    fn places_in(&self, area: Rect, size: Vec2) -> Vec<Rect> {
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
                places.extend(self.place_at(feet, size));
            }
        }
        places
    }

    /// The box of a player whose feet are here, or on a floor less than a tile below.
    fn place_at(&self, feet: Vec2, size: Vec2) -> Option<Rect> {
        let rect = on_whole_pixels(Rect::anchored(Anchor::BOTTOM, feet, size));
        if self.world.is_blocked(rect) {
            return None;
        }
        if self.is_top_down {
            return Some(rect);
        }
        let floor = self.world.floor_under(rect, self.level.tile_size().y - 1.0)?;
        Some(Rect { y: floor - rect.h, ..rect })
    }

    fn is_roomy(&self, rect: Rect) -> bool {
        let cell = self.level.tile_size();
        let room = Rect::anchored(Anchor::BOTTOM, rect.point(Anchor::BOTTOM), rect.size() + cell * ROOM_IN_TILES);
        let has_floor_at = |shift: f64| self.world.floor_under(rect.moved((shift, 0.0)), 0.0).is_some();
        let is_level = self.is_top_down || (has_floor_at(-cell.x) && has_floor_at(cell.x));
        self.level.rect().contains(room) && is_level && self.fault_at(room).is_none()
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
}

struct Room {
    places: Vec<Rect>,
    /// How much there is to do in it: its places to stand, times its things.
    score: usize,
}

fn sort_by_distance(places: &mut [Rect], point: Vec2) {
    sort_by_number(places, |place| place.point(Anchor::BOTTOM).distance(point));
}

/// The box that a body would have there.
pub(crate) fn on_whole_pixels(rect: Rect) -> Rect {
    Body::new(rect).rect()
}
