//! Whole-pixel boxes, and the shape of one solid as a body meets it.

use crate::values::{Rect, Vec2, nearest_pixel};

/// Coordinates stay within this many pixels of zero, so that sums of two fit in an `i32`.
const FARTHEST: f64 = 500_000_000.0;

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
        (self.left, self.top, self.width(), self.bottom - self.top).into()
    }

    #[inline]
    pub fn width(self) -> i32 {
        self.right - self.left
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Block,
    OneWay,
    Ladder,
    /// The floor's height above the bottom edge, at each side.
    Slope {
        left: i32,
        right: i32,
    },
}

/// A solid, or a part of a tile, where it is on this tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub area: Area,
    pub kind: Kind,
    /// How far it moved in the last update, to the right and down.
    pub dx: i32,
    pub dy: i32,
    pub id: Option<super::SolidId>,
    /// A part is soft while a body is inside it, so that the body can get out.
    pub is_soft: bool,
}

impl Part {
    #[inline]
    pub fn still(area: Area, kind: Kind) -> Self {
        Self { area, kind, dx: 0, dy: 0, id: None, is_soft: false }
    }

    /// Where it was before the last update.
    #[inline]
    pub fn area_before(&self) -> Area {
        self.area.moved(-self.dx, -self.dy)
    }

    #[inline]
    pub fn is_slope(&self) -> bool {
        matches!(self.kind, Kind::Slope { .. })
    }

    /// Whether it stops bodies from every side.
    #[inline]
    pub fn is_wall(&self) -> bool {
        self.kind == Kind::Block || self.is_slope()
    }

    /// The highest point of its floor under `body`, which must share columns with it.
    #[inline]
    pub fn floor_under(&self, body: Area) -> i32 {
        let Kind::Slope { left, right } = self.kind else { return self.area.top };
        let from_low_side = if left < right { body.right - self.area.left } else { self.area.right - body.left };
        let width = self.area.width() as u64;
        let rise = ((from_low_side as u64).min(width) * u64::from(left.abs_diff(right))).div_ceil(width);
        self.area.bottom - left.min(right) - rise as i32
    }

    #[inline]
    pub fn overlaps(&self, body: Area) -> bool {
        self.is_wall() && self.area.overlaps(body) && body.bottom > self.floor_under(body)
    }

    #[inline]
    pub fn supports(&self, body: Area) -> bool {
        self.kind != Kind::Ladder && self.area.shares_columns(body) && body.bottom == self.floor_under(body)
    }
}
