//! The blocks of a world as plain shapes, for paths and for shadows.

use super::World;
use super::area::Area;
use super::part::Part;
use crate::values::Rect;

/// A piece of a block or a crate, where it is now. Its edges are whole pixels.
#[derive(Clone, Copy)]
pub(crate) struct Wall<'w>(Part<'w>);

impl Wall<'_> {
    /// The left, top, right and bottom of the box round it.
    pub fn edges(&self) -> [i32; 4] {
        let Area { left, top, right, bottom } = self.0.area;
        [left, top, right, bottom]
    }

    /// Whether it fills that box.
    pub fn is_box(&self) -> bool {
        self.0.slant.is_none()
    }

    /// Whether it is an unseen wall at the edge of a map.
    pub fn is_map_edge(&self) -> bool {
        self.0.is_map_edge
    }

    /// Whether it is in the way of a box with these edges.
    pub fn covers(&self, [left, top, right, bottom]: [i32; 4]) -> bool {
        self.0.covers(Area { left, top, right, bottom })
    }
}

impl World {
    pub(crate) fn walls_in<'w>(&'w self, area: Rect, mut found: impl FnMut(Wall<'w>)) {
        self.parts_in(Area::of(area), |part| {
            if part.is_wall() {
                found(Wall(part));
            }
        });
    }
}
