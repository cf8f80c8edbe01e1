//! Makes a checkpoint count for a player who jumps over it.

use crate::kits::stage::Role;
use crate::kits::stage::course::Course;
use crate::values::Rect;

/// A checkpoint reaches up to the ceiling, or this many tiles. That is higher than a double jump.
const TILES_ABOVE: u32 = 8;
/// With a wall within this many tiles on each side, it is in a pit that could be jumped across.
const TILES_TO_A_WALL: f64 = 5.0;

/// Call this once the course's things can be found, and make them findable again after it.
pub(super) fn reach_upward(course: &mut Course) {
    let tile_height = course.level.tile_size().y;
    for index in 0..course.things.len() {
        let thing = &course.things[index];
        if thing.role != Role::Checkpoint || thing.post.is_some() || course.is_top_down {
            continue;
        }
        let mut column = thing.rect;
        for _ in 0..TILES_ABOVE {
            let above = Rect::new(column.x, column.y - tile_height, column.w, tile_height);
            if is_the_end_of_a_column(course, above) {
                break;
            }
            column = column.union(above);
        }
        let thing = &mut course.things[index];
        thing.post = Some(thing.rect);
        thing.rect = column;
        thing.outlines.clear();
    }
}

/// A player who is past any of these is on another way, and must not be sent to this one by their next death.
fn is_the_end_of_a_column(course: &Course, place: Rect) -> bool {
    let mut has_a_hazard = false;
    course.index.near(place, |_, index| has_a_hazard |= course.things[index as usize].role == Role::Hazard);
    let reach = course.level.tile_size().x * TILES_TO_A_WALL;
    let has_a_wall = |x: f64| {
        let beside = Rect { x, w: reach, ..place }.intersection(course.level.rect());
        !beside.is_empty() && course.world.is_blocked(beside)
    };
    let is_in_a_pit = has_a_wall(place.x - reach) && has_a_wall(place.right());
    has_a_hazard || is_in_a_pit || !course.world.solids_in(place).is_empty() || place.y < course.level.rect().y
}
