//! Names what keeps the player from the goal.
//!
//! It finds the way that would take the least changing, from the ground that the player can get to. The first thing on
//! that way which is not ground is what is in it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::cells::Way;
use super::ground::Tracks;
use super::{CellId, Layout, Purpose};
use crate::kits::solve::chart::Whereabouts;
use crate::values::{Anchor, Rect, Vec2};

/// What it costs to go through one cell.
const ALONG_THE_GROUND: u32 = 1;
const DOWN: u32 = 3;
const ACROSS: u32 = 10;
const UP: u32 = 15;
const THROUGH_A_DOOR: u32 = 10;
const THROUGH_A_HAZARD: u32 = 40;
const THROUGH_A_WALL: u32 = 400;
/// Sizes are given to this share of a tile.
const PRECISION: f64 = 0.25;

#[derive(Clone, Copy, PartialEq)]
enum Stuff<'a> {
    Ground,
    Air,
    Hazard,
    Wall,
    /// With its name and its middle.
    Door(&'a str, Vec2),
}

impl Tracks<'_> {
    /// Returns a note, and where the player is held up. `has_been_everywhere` says whether the search went on until
    /// there was nothing left to try.
    pub fn obstacle(&self, has_been_everywhere: bool) -> Option<(String, Whereabouts)> {
        let ground = if has_been_everywhere { self.ground_reached() } else { self.ground_at_best()? };
        let mut starts: Vec<CellId> = ground.into_iter().collect();
        starts.sort_unstable();
        let way = self.layout.easiest_way(starts)?;
        let (obstacle, (region, cell)) = self.layout.first_obstacle(&way);
        let player = self.layout.regions[region].cells.first(cell);
        let level = self.layout.level_at(region, player.center());
        Some((format!("in the way: {obstacle}"), (level.number, player.moved(-level.origin))))
    }
}

impl Layout {
    fn stuff_in(&self, (index, cell): CellId) -> Stuff<'_> {
        let region = &self.regions[index];
        let place = region.world.place_at(region.cells.first(cell), region.cells.spread() as i32, |_| false);
        let mut stuff = Stuff::Wall;
        if place.is_blocked {
            region.index.near(region.cells.hull(cell), |range, landmark| {
                if let Purpose::Door { name, solid, .. } = &region.landmarks[landmark as usize].purpose
                    && place.blocker == Some(*solid)
                {
                    stuff = Stuff::Door(name, range.center());
                }
            });
        } else if region.is_deadly(region.cells.core(cell)) {
            stuff = Stuff::Hazard;
        } else if region.is_ground(cell) {
            stuff = Stuff::Ground;
        } else if region.cells.first(cell).bottom() <= region.area.bottom() {
            stuff = Stuff::Air;
        }
        stuff
    }

    /// The cells from one of `starts` to a goal that ends the game.
    fn easiest_way(&self, starts: Vec<CellId>) -> Option<Vec<CellId>> {
        let mut came_from: FxHashMap<CellId, CellId> = FxHashMap::default();
        let mut waiting: BinaryHeap<_> = starts.into_iter().map(|start| Reverse((0, start, start))).collect();
        while let Some(Reverse((cost, here, before))) = waiting.pop() {
            if came_from.contains_key(&here) {
                continue;
            }
            came_from.insert(here, before);
            let (index, cell) = here;
            let region = &self.regions[index];
            let mut is_the_end = false;
            region.landmarks_in(region.cells.core(cell), |landmark| match landmark.purpose {
                Purpose::Ending => is_the_end = true,
                Purpose::Way(spot) => {
                    let there = (spot.region, self.regions[spot.region].cells.of(spot.rect));
                    waiting.push(Reverse((cost + ALONG_THE_GROUND, there, here)));
                }
                _ => {}
            });
            if is_the_end {
                let earlier = |here: &CellId| Some(came_from[here]).filter(|before| before != here);
                let mut way: Vec<CellId> = std::iter::successors(Some(here), earlier).collect();
                way.reverse();
                return Some(way);
            }
            for (next, way) in region.cells.beside(cell) {
                if came_from.contains_key(&(index, next)) {
                    continue;
                }
                let step = match (self.stuff_in((index, next)), way) {
                    (Stuff::Ground, _) => ALONG_THE_GROUND,
                    (Stuff::Air, Way::Down) => DOWN,
                    (Stuff::Air, Way::Across) => ACROSS,
                    (Stuff::Air, Way::Up) => UP,
                    (Stuff::Door(..), _) => THROUGH_A_DOOR,
                    (Stuff::Hazard, _) => THROUGH_A_HAZARD,
                    (Stuff::Wall, _) => THROUGH_A_WALL,
                };
                waiting.push(Reverse((cost + step, (index, next), here)));
            }
        }
        None
    }

    /// Returns what it is, and the last ground before it.
    fn first_obstacle(&self, way: &[CellId]) -> (String, CellId) {
        let mut from = way[0];
        let mut to = from;
        let mut is_off_the_ground = false;
        for &here in &way[1..] {
            let (index, cell) = here;
            let middle = self.regions[index].cells.hull(cell).center();
            match self.stuff_in(here) {
                Stuff::Door(name, middle) => return (format!("the {name} at {}", self.place_of(index, middle)), from),
                Stuff::Wall => return (format!("the wall beside {}", self.place_of(index, middle)), from),
                Stuff::Hazard => return (format!("the hazard beside {}", self.place_of(index, middle)), from),
                _ if index != from.0 && is_off_the_ground => break,
                Stuff::Ground if is_off_the_ground => {
                    to = here;
                    break;
                }
                Stuff::Air if index == from.0 => is_off_the_ground = true,
                _ => from = here,
            }
            to = here;
        }
        (self.leap_between(from, to), from)
    }

    fn leap_between(&self, (index, from): CellId, (_, to): CellId) -> String {
        let region = &self.regions[index];
        let cells = &region.cells;
        // Each box is cut down to what is over its floor, if it has one.
        let standing = |cell| region.world.place_at(cells.first(cell), cells.spread() as i32, |_| false).standing;
        let start = standing(from).unwrap_or(cells.core(from));
        let end = standing(to).unwrap_or(cells.core(to));
        let in_tiles = |pixels: f64, tile: f64| (pixels / tile / PRECISION).round() * PRECISION;
        let rise = in_tiles(start.bottom() - end.bottom(), region.tile.y);
        let apart = (end.center().x - start.center().x).abs();
        let gap = in_tiles(apart + (start.w + end.w) / 2.0 - 2.0, region.tile.x);
        let feet = [start, end].map(|rect| self.place_of(index, rect.point(Anchor::BOTTOM)));
        let places = format!("from {} to {}", feet[0], feet[1]);
        if apart <= cells.player.x && rise > 0.0 {
            format!("a climb of {}, {places}", tiles(rise))
        } else if apart <= cells.player.x {
            format!("something that moves, or a way that is too tight, at {}", feet[0])
        } else if region.is_deadly(Rect::between(start.center(), end.point(Anchor::BOTTOM))) {
            format!("a gap of {} with a hazard in it, {places}", tiles(gap))
        } else if rise > 0.0 {
            format!("a gap of {} that also climbs {}, {places}", tiles(gap), tiles(rise))
        } else {
            format!("a gap of {}, {places}", tiles(gap))
        }
    }
}

fn tiles(count: f64) -> String {
    if count == 1.0 { "1 tile".to_owned() } else { format!("{count} tiles") }
}
