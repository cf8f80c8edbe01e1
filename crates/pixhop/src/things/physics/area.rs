//! Boxes on whole pixels.

use crate::values::{Rect, Vec2, nearest_pixel};

/// Coordinates stay within this many pixels of zero, so that sums of two fit in an `i32`.
pub(super) const FARTHEST: f64 = 500_000_000.0;

pub(super) fn whole(value: f64) -> i32 {
    nearest_pixel(value.clamp(-FARTHEST, FARTHEST)) as i32
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    /// Rounds each edge, so that rectangles which touch still do.
    pub fn of(rect: Rect) -> Self {
        Self { left: whole(rect.x), top: whole(rect.y), right: whole(rect.right()), bottom: whole(rect.bottom()) }
    }

    #[inline]
    pub fn rect(self) -> Rect {
        (self.left, self.top, self.width(), self.height()).into()
    }

    #[inline]
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    #[inline]
    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    #[inline]
    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self { left: self.left + dx, top: self.top + dy, right: self.right + dx, bottom: self.bottom + dy }
    }

    /// Moved so that its top left corner is at `corner`.
    pub fn placed(self, corner: Vec2) -> Self {
        self.moved(whole(corner.x) - self.left, whole(corner.y) - self.top)
    }

    #[inline]
    pub fn grown(self, x: i32, y: i32) -> Self {
        Self { left: self.left - x, top: self.top - y, right: self.right + x, bottom: self.bottom + y }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline]
    pub fn shares_columns(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right
    }

    #[inline]
    pub fn shares_rows(self, other: Self) -> bool {
        self.top < other.bottom && other.top < self.bottom
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.shares_columns(other) && self.shares_rows(other)
    }
}
