//! Closes those parts of a room's edges that lead to no other room.

use crate::things::Solid;
use crate::values::Rect;

/// No body passes through even this. A thicker wall would be a ledge to stand on, in the pit of the room next door.
const THICKNESS: f64 = 1.0;

pub(crate) fn walls(area: Rect, rooms: impl Iterator<Item = Rect> + Clone, is_top_down: bool) -> Vec<Solid> {
    let mut walls = Vec::new();
    for x in [area.x - THICKNESS, area.right()] {
        // Seen from the side, a wall goes on for a room's height above it, so that nobody jumps over it. Where the next
        // room comes up to the top, the sky over the two is one.
        let is_open_at_the_top = rooms.clone().any(|other| other.overlaps(Rect::new(x, area.y, THICKNESS, 1.0)));
        let above = match (is_top_down, is_open_at_the_top) {
            (true, _) => THICKNESS,
            (false, true) => 0.0,
            (false, false) => area.h,
        };
        walls.push(Rect::new(x, area.y - above, THICKNESS, area.h + above));
    }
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
