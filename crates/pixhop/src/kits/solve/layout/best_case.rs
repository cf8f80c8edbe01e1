//! Everywhere that the player could get to if luck were always on their side.
//!
//! Every lift is wherever it is wanted, nothing that moves hurts, every key is spent on the right door, and the player
//! steers perfectly. So this takes in every real route, and a goal that it misses cannot be reached.

use std::collections::BTreeSet;

use super::flight::Flight;
use super::flood::{Finding, Flood};
use super::{CellId, Layout, Purpose};
use crate::things::SolidId;
use crate::values::{Rect, Vec2};

/// Each round starts again with what the last has gained. After this many, the player is simply given everything.
const MOST_ROUNDS: usize = 12;
/// Doors that are no more than this many pixels apart may be parts of one.
const SEAM_IN_A_DOOR: f64 = 2.0;

/// What opens the way.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Gains {
    /// Each has its colour and its number.
    keys: BTreeSet<(usize, usize)>,
    /// Each has its region.
    pub open_doors: BTreeSet<(usize, SolidId)>,
    pub has_double_jump: bool,
    pub has_wall_jump: bool,
}

pub(super) struct BestCase {
    pub wins: bool,
    /// Those of each region's cells. A region that is never entered has none.
    pub findings: Vec<Vec<Finding>>,
    pub flights: Vec<Flight>,
}

#[derive(Clone, Copy)]
struct Door {
    color: usize,
    region: usize,
    solid: SolidId,
    rect: Rect,
}

impl Gains {
    pub fn take(&mut self, purpose: &Purpose) {
        match purpose {
            Purpose::Key { color, number } => self.keys.extend([(*color, *number)]),
            Purpose::Switch(doors) => self.open_doors.extend(doors),
            Purpose::DoubleJump => self.has_double_jump = true,
            Purpose::WallJump => self.has_wall_jump = true,
            _ => {}
        }
    }

    fn keys_of(&self, color: usize) -> usize {
        self.keys.iter().filter(|&&(known, ..)| known == color).count()
    }

    fn open(&mut self, door: &Door) -> bool {
        self.open_doors.insert((door.region, door.solid))
    }
}

impl BestCase {
    /// There is none if it would take too long to work out.
    pub fn of(layout: &Layout) -> Option<Self> {
        let doors = doors_in(layout);
        // At first, one key opens every door of its colour.
        let mut given = Gains::default();
        let mut round = 0;
        let best_case = loop {
            let (best_case, mut gained) = Flood::run(layout, &given)?;
            round += 1;
            if round == MOST_ROUNDS {
                for landmark in layout.regions.iter().flat_map(|region| &region.landmarks) {
                    gained.take(&landmark.purpose);
                }
            }
            for door in &doors {
                if gained.keys_of(door.color) > 0 {
                    gained.open(door);
                }
            }
            if gained == given {
                break best_case;
            }
            given = gained;
        };

        let colors: BTreeSet<usize> = given.keys.iter().map(|&(color, ..)| color).collect();
        for color in colors {
            let doors: Vec<Door> = doors.iter().copied().filter(|door| door.color == color).collect();
            if best_case.wins
                && given.keys_of(color) < doors.len()
                && let Some(counted) = Self::counting_keys(layout, &given, &doors).filter(|counted| !counted.wins)
            {
                return Some(counted);
            }
        }
        Some(best_case)
    }

    /// The player has all of `everything` but for these doors, which are of one colour. Each key opens every door that
    /// they have come to, since any of those might be the right one.
    fn counting_keys(layout: &Layout, everything: &Gains, doors: &[Door]) -> Option<Self> {
        let mut given = Gains { keys: BTreeSet::new(), ..everything.clone() };
        for door in doors {
            given.open_doors.remove(&(door.region, door.solid));
        }
        let mut keys_spent = 0;
        for _ in 0..MOST_ROUNDS {
            let (best_case, mut gained) = Flood::run(layout, &given)?;
            if best_case.wins {
                return None;
            }
            // A switch that has opened a door may have saved a key, so none is spent yet.
            if gained.open_doors == given.open_doors && gained.keys_of(doors[0].color) > keys_spent {
                keys_spent += 1;
                let mut opening: Vec<&Door> = doors.iter().filter(|door| best_case.has_come_to(layout, door)).collect();
                while let Some(door) = opening.pop() {
                    if gained.open(door) {
                        opening.extend(doors.iter().filter(|other| door.adjoins(other)));
                    }
                }
            }
            if gained.open_doors == given.open_doors {
                return Some(best_case);
            }
            given = gained;
        }
        None
    }

    fn has_come_to(&self, layout: &Layout, door: &Door) -> bool {
        let mut cells = layout.regions[door.region].cells.touching(door.with_its_seams());
        cells.any(|cell| self.has_reached((door.region, cell)))
    }

    pub fn has_reached(&self, (region, cell): CellId) -> bool {
        self.findings[region].get(cell).is_some_and(|finding| !matches!(finding, Finding::Unseen | Finding::Blocked))
    }
}

impl Door {
    fn with_its_seams(&self) -> Rect {
        self.rect.inflated(Vec2::ONE * SEAM_IN_A_DOOR * 2.0)
    }

    fn adjoins(&self, other: &Self) -> bool {
        self.region == other.region && self.with_its_seams().overlaps(other.rect)
    }
}

fn doors_in(layout: &Layout) -> Vec<Door> {
    let mut doors = Vec::new();
    for (index, region) in layout.regions.iter().enumerate() {
        for landmark in &region.landmarks {
            if let Purpose::Door { color, solid, .. } = landmark.purpose {
                doors.push(Door { color, region: index, solid, rect: landmark.range });
            }
        }
    }
    doors
}
