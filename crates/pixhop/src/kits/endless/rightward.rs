//! The next stretch of a run: one obstacle, then level ground to recover on.

use std::ops::Range;

use super::{Dial, Endless, PieceKind};
use crate::things::{Solid, World};
use crate::values::Rect;

/// A random number from 0 to 1 chooses the obstacle: the first of these that it is below, or else a pit.
const ROLL_FOR_SLOPE: f64 = 0.25;
const ROLL_FOR_SPIKES: f64 = 0.5;
const ROLL_FOR_LIFT: Dial = Dial { at_first: 0.54, change: 0.12 };
/// The share of the hardest jump allowed that an obstacle asks for.
const DEMAND: Dial = Dial { at_first: 0.6, change: 0.4 };
const CHANCE_OF_UPHILL: f64 = 0.5;
/// The pit under a lift is this many jumps wide, so that the lift is needed.
const JUMPS_ACROSS_A_LIFT: f64 = 1.6;

// The lengths below are in tiles.
const MOST_CHANGE_IN_HEIGHT: f64 = 3.0;
const SLOPE_LENGTHS: Range<i32> = 1..4;
const SPIKE_HEIGHT: f64 = 0.5;
const SPIKES_SHORTER_THAN: Dial = Dial { at_first: 2.0, change: 2.0 };
const LIFT_WIDTH: f64 = 2.0;
const LIFT_THICKNESS: f64 = 0.5;
const NARROWEST_LIFT_PIT: f64 = 4.0;
const NARROWEST_PIT: f64 = 2.0;
/// A pit is this much narrower than the widest that is allowed.
const PIT_SLACK: Range<i32> = 0..2;
const MOST_DROP_OVER_A_PIT: f64 = 2.0;
const SHORTEST_REST: Dial = Dial { at_first: 4.0, change: -2.0 };
const LONGEST_REST: Dial = Dial { at_first: 7.0, change: -3.0 };

/// A stretch that is being made.
struct Stretch {
    /// Where the top left corner of the next piece goes.
    x: f64,
    y: f64,
    bottom: f64,
    tile: f64,
    /// How many tiles the ground may go up, and down.
    room_up: f64,
    room_down: f64,
    /// The share of the hero's longest jump that the obstacle may ask for.
    demand: f64,
}

impl Stretch {
    /// The next piece of level ground, this many tiles long.
    fn ground(&self, tiles: f64) -> Rect {
        Rect::new(self.x, self.y, tiles * self.tile, self.bottom - self.y)
    }
}

impl Endless {
    pub(super) fn add_stretch(&mut self, world: &mut World, tile: f64, highest: f64) {
        let difficulty = self.difficulty();
        let last = self.last.rect;
        let bottom = self.plan.first.bottom();
        let mut stretch = Stretch {
            x: last.right(),
            y: last.y,
            bottom,
            tile,
            room_up: ((last.y - highest) / tile).floor().min(MOST_CHANGE_IN_HEIGHT),
            room_down: ((bottom - last.y) / tile - 1.0).floor().min(MOST_CHANGE_IN_HEIGHT),
            demand: self.margin * DEMAND.at(difficulty),
        };
        let roll = self.rng.float(0.0..1.0);
        if roll < ROLL_FOR_SLOPE {
            self.add_slope(world, &mut stretch);
        } else if roll < ROLL_FOR_SPIKES {
            self.add_spikes(world, &mut stretch);
        } else if roll < ROLL_FOR_LIFT.at(difficulty) {
            self.add_lift(world, &mut stretch);
        } else {
            self.leave_pit(&mut stretch);
        }
        let rest = self.rng.float(SHORTEST_REST.at(difficulty)..LONGEST_REST.at(difficulty)).ceil();
        self.add_ground(world, stretch.ground(rest));
    }

    fn add_slope(&mut self, world: &mut World, stretch: &mut Stretch) {
        let tile = stretch.tile;
        let is_uphill = stretch.room_down < 1.0 || (stretch.room_up >= 1.0 && self.rng.chance(CHANCE_OF_UPHILL));
        let room = if is_uphill { stretch.room_up } else { stretch.room_down };
        for _ in 0..self.rng.int(SLOPE_LENGTHS).min(room as i32) {
            if is_uphill {
                stretch.y -= tile;
                let rect = stretch.ground(1.0);
                self.add(world, PieceKind::Uphill, rect, Some(Solid::slope(rect, rect.h - tile, rect.h)));
                stretch.y = stretch.bottom - rect.h;
            } else {
                let rect = stretch.ground(1.0);
                self.add(world, PieceKind::Downhill, rect, Some(Solid::slope(rect, rect.h, rect.h - tile)));
                stretch.y = stretch.bottom - (rect.h - tile);
            }
            stretch.x += tile;
        }
    }

    fn add_spikes(&mut self, world: &mut World, stretch: &mut Stretch) {
        let tile = stretch.tile;
        let reach = &self.plan.reach;
        let height = tile * SPIKE_HEIGHT;
        // The whole body must pass over the spikes, so its width comes off both ends of what the jump clears.
        let most = ((reach.gap(height) * stretch.demand - reach.size.x * 2.0) / tile).floor();
        let tiles = self.rng.float(1.0..SPIKES_SHORTER_THAN.at(self.difficulty())).floor().min(most);
        if tiles >= 1.0 && reach.height * self.margin > tile {
            self.add_ground(world, stretch.ground(tiles));
            self.add(world, PieceKind::Spikes, Rect::new(stretch.x, stretch.y - height, tiles * tile, height), None);
            stretch.x += tiles * tile;
        }
    }

    fn add_lift(&mut self, world: &mut World, stretch: &mut Stretch) {
        let tile = stretch.tile;
        let tiles = (self.plan.reach.gap(0.0) * JUMPS_ACROSS_A_LIFT / tile).ceil().max(NARROWEST_LIFT_PIT);
        let width = tiles * tile;
        let lift = Rect::new(stretch.x, stretch.y, LIFT_WIDTH * tile, LIFT_THICKNESS * tile);
        let solid = Solid::one_way(lift).along(self.sway(0.0, width - lift.w));
        self.add(world, PieceKind::Moving, lift, Some(solid));
        stretch.x += width;
    }

    fn leave_pit(&mut self, stretch: &mut Stretch) {
        let tile = stretch.tile;
        let reach = &self.plan.reach;
        let most_up = (reach.height * stretch.demand / tile).floor().min(stretch.room_up);
        let most_down = stretch.room_down.min(MOST_DROP_OVER_A_PIT);
        let rise = self.rng.float(-most_down..most_up + 1.0).floor() * tile;
        let widest = (reach.gap(rise.max(0.0)) * stretch.demand / tile).floor();
        let tiles = (widest - f64::from(self.rng.int(PIT_SLACK))).max(widest.min(NARROWEST_PIT));
        stretch.x += tiles * tile;
        stretch.y -= rise;
    }
}
