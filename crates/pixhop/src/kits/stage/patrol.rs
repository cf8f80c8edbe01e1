//! Gives an enemy somewhere to walk, when the map has not.

use super::thing::Thing;
use crate::things::{Track, World};
use crate::values::{Rect, Vec2};

const MOST_TILES_EACH_WAY: u32 = 4;
/// The floor is looked at this many times in each tile.
const STEPS_A_TILE: u32 = 8;
const TILES_A_SECOND: f64 = 1.5;
/// An enemy keeps this many tiles away from the start, so that the player does not die at once.
const SAFE_TILES: f64 = 1.0;
const LEFT: f64 = -1.0;
const RIGHT: f64 = 1.0;

/// Puts an enemy on the floor under it, to walk to and fro as far as that floor is level.
pub(super) fn patrol(enemy: &mut Thing, world: &World, cell: Vec2, start: Rect) {
    let Some(floor) = world.floor_under(enemy.rect, cell.y) else { return };
    enemy.move_by(Vec2::new(0.0, floor - enemy.rect.bottom()));
    let safe_zone = start.inflated((cell.x * SAFE_TILES * 2.0, 0.0));
    let right = farthest_walk(enemy.rect, RIGHT, world, cell, safe_zone);
    let left = farthest_walk(enemy.rect, LEFT, world, cell, safe_zone);
    enemy.track = Some(Track::around([(right, 0.0), (left, 0.0)], cell.x * TILES_A_SECOND));
}

/// How many pixels an enemy can walk one way before a wall, an edge or the safe zone. It is below zero to the left.
fn farthest_walk(enemy: Rect, way: f64, world: &World, cell: Vec2, safe_zone: Rect) -> f64 {
    let mut farthest = 0.0;
    for step in 1..=MOST_TILES_EACH_WAY * STEPS_A_TILE {
        let distance = way * f64::from(step) * cell.x / f64::from(STEPS_A_TILE);
        let rect = enemy.moved((distance, 0.0));
        let toe_x = if way == RIGHT { rect.right() - 1.0 } else { rect.x };
        let toe = Rect::new(toe_x, rect.y, 1.0, rect.h);
        if world.is_blocked(rect) || world.floor_under(toe, 0.0).is_none() || rect.overlaps(safe_zone) {
            break;
        }
        farthest = distance;
    }
    farthest
}
