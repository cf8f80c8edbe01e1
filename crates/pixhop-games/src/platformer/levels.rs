//! Where everything is in each level.

use pixhop::prelude::*;

pub const FLOOR: f64 = 600.0;
pub const LEFT_END: f64 = -800.0;
pub const TILE: f64 = 70.0;
pub const STONE_HEIGHT: f64 = 40.0;
const PLATFORM_WIDTH: f64 = 3.0 * TILE;
/// The floor goes on this far past a level's end, so that nobody runs off it.
const FLOOR_PAST_END: f64 = 1000.0;
const LIFT_SPEED: f64 = 60.0;

/// Places are top left corners, except that a coin's is its centre.
pub struct Level {
    pub start: f64,
    pub end: f64,
    pub grass: &'static [(i32, i32)],
    pub stone: &'static [(i32, i32)],
    lift: (i32, i32),
    lift_stops: &'static [(i32, i32)],
    pub coins: &'static [(i32, i32)],
}

#[rustfmt::skip]
pub static LEVELS: [Level; 2] = [
    Level {
        start: 340.0,
        end: 3368.0,
        grass: &[(500, 500), (800, 400), (1000, 500)],
        stone: &[(1120, 280)],
        lift: (1350, 280),
        lift_stops: &[(250, 0)],
        coins: &[
            (570, 460), (640, 460), (870, 360), (940, 360), (1190, 240), (1260, 240), (1440, 150), (1540, 150),
            (1640, 150), (1800, 200), (1870, 290), (2200, 560), (2290, 450), (2380, 400), (2470, 450), (2560, 560),
            (2900, 560), (2980, 560), (3060, 560),
        ],
    },
    Level {
        start: 120.0,
        end: 1868.0,
        grass: &[(800, 400), (1000, 500)],
        stone: &[(500, 550), (1120, 280)],
        lift: (1500, 300),
        lift_stops: &[(0, -200), (0, 210)],
        coins: &[(570, 510), (640, 510), (870, 360), (940, 360), (1190, 240), (1260, 240), (1535, 50), (1680, 160), (1750, 280)],
    },
];

impl Level {
    /// Builds the level's solids, and says which of them is the lift.
    pub fn world(&self) -> (World, SolidId) {
        let mut world = World::new();
        world.add(Solid::block((LEFT_END, FLOOR, self.end - LEFT_END + FLOOR_PAST_END, TILE)));
        world.add(Solid::block((LEFT_END - TILE, 0.0, TILE, FLOOR)));
        for &(x, y) in self.grass {
            world.add(Solid::block((x, y, PLATFORM_WIDTH, TILE)));
        }
        for &(x, y) in self.stone {
            world.add(Solid::block((x, y, PLATFORM_WIDTH, STONE_HEIGHT)));
        }
        let path = Track::around(self.lift_stops.iter().copied(), LIFT_SPEED);
        let (x, y) = self.lift;
        let lift = world.add(Solid::block((x, y, TILE, STONE_HEIGHT)).along(path));
        (world, lift)
    }
}
