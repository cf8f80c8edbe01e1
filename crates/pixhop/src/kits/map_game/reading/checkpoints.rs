//! Makes a checkpoint count for a player who jumps over it.

use crate::kits::stage::Role;
use crate::kits::stage::course::Course;
use crate::values::Rect;

/// A checkpoint reaches up to the ceiling, or this many tiles. That is higher than a double jump.
const TILES_ABOVE: u32 = 8;

pub(super) fn reach_upward(course: &mut Course) {
    let tile_height = course.level.tile_size().y;
    for thing in &mut course.things {
        if thing.role != Role::Checkpoint || thing.post.is_some() || course.is_top_down {
            continue;
        }
        thing.post = Some(thing.rect);
        thing.outlines.clear();
        for _ in 0..TILES_ABOVE {
            let above = Rect::new(thing.rect.x, thing.rect.y - tile_height, thing.rect.w, tile_height);
            // It stops at any platform too, or it would take in a player who is on another floor.
            if !course.world.solids_in(above).is_empty() || above.y < course.level.rect().y {
                break;
            }
            thing.rect = thing.rect.union(above);
        }
    }
}
