//! Closes those parts of a room's edges that lead to no other room.

use crate::things::Solid;
use crate::values::Rect;

/// No body passes through even this. A thicker wall would be a ledge to stand on, in the pit of the room next door.
const THICKNESS: f64 = 1.0;

pub(crate) fn walls(area: Rect, rooms: impl Iterator<Item = Rect>, is_top_down: bool) -> Vec<Solid> {
    // Seen from the side, the walls go on for a room's height above it, so that nobody jumps over them.
    let above = if is_top_down { THICKNESS } else { area.h };
    let mut walls = vec![
        Rect::new(area.x - THICKNESS, area.y - above, THICKNESS, area.h + above),
        Rect::new(area.right(), area.y - above, THICKNESS, area.h + above),
    ];
    if is_top_down {
        walls.push(Rect::new(area.x, area.y - THICKNESS, area.w, THICKNESS));
        walls.push(Rect::new(area.x, area.bottom(), area.w, THICKNESS));
    }
    for other in rooms {
        if walls.iter().any(|wall| wall.overlaps(other)) {
            walls = walls.into_iter().flat_map(|wall| outside(wall, other)).collect();
        }
    }
    walls.into_iter().map(Solid::map_edge).collect()
}

/// What is left of a thin wall when the part inside a room is taken away.
fn outside(wall: Rect, room: Rect) -> Vec<Rect> {
    if !wall.overlaps(room) {
        return vec![wall];
    }
    let mut parts = vec![
        Rect { h: room.y - wall.y, ..wall },
        Rect { y: room.bottom(), h: wall.bottom() - room.bottom(), ..wall },
        Rect { w: room.x - wall.x, ..wall },
        Rect { x: room.right(), w: wall.right() - room.right(), ..wall },
    ];
    parts.retain(|part| part.w > 0.0 && part.h > 0.0);
    parts
}
