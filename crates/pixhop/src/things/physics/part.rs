//! The pieces that every solid is made of, and one of them as a body meets it.

use super::area::Area;
use super::slant::{HAIR, Slant};
use super::{SolidId, SolidKind};

/// A box, or the share of one that its slant says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    /// That of an upright line has no width, and that of a level one no height.
    pub area: Area,
    pub slant: Option<Slant>,
}

/// A piece of a solid or of a tile, where it is on this tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part<'w> {
    pub area: Area,
    pub slant: Option<&'w Slant>,
    pub kind: SolidKind,
    /// How far it moved in the last update, to the right and down.
    pub dx: i32,
    pub dy: i32,
    pub id: Option<SolidId>,
    /// A part is soft while a body is inside it, so that the body can get out.
    pub is_soft: bool,
    /// The edge of a map cannot be seen, so it cannot be jumped from.
    pub is_map_edge: bool,
}

impl<'w> Part<'w> {
    #[inline]
    pub fn still(area: Area, slant: Option<&'w Slant>, kind: SolidKind) -> Self {
        Self { area, slant, kind, dx: 0, dy: 0, id: None, is_soft: false, is_map_edge: false }
    }

    #[inline]
    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self { area: self.area.moved(dx, dy), ..self }
    }

    /// Where it was before the last update.
    #[inline]
    pub fn area_before(&self) -> Area {
        self.area.moved(-self.dx, -self.dy)
    }

    /// Whether it stops bodies from every side.
    #[inline]
    pub fn is_wall(&self) -> bool {
        self.kind == SolidKind::Block
    }

    #[inline]
    pub fn has_sloped_top(&self) -> bool {
        self.slant.is_some_and(|slant| !slant.top.is_level())
    }

    #[inline]
    pub fn has_steep_top(&self) -> bool {
        self.slant.is_some_and(|slant| slant.top.is_steep())
    }

    #[inline]
    pub fn has_sloped_bottom(&self) -> bool {
        self.slant.is_some_and(|slant| !slant.bottom.is_level())
    }

    /// Where the left and right sides of `body` are, in the slant's numbers.
    #[inline]
    pub fn sides_of(&self, body: Area) -> (f64, f64) {
        (f64::from(body.left - self.area.left), f64::from(body.right - self.area.left))
    }

    /// The highest point of its top in the columns of `body`, or else at the end that is nearer to those.
    #[inline]
    pub fn floor_under(&self, body: Area) -> i32 {
        let Some(slant) = self.slant else { return self.area.top };
        let (left, right) = self.sides_of(body);
        self.area.top + (slant.highest(left, right) + HAIR) as i32
    }

    /// The same for the lowest point of its bottom.
    #[inline]
    pub fn ceiling_over(&self, body: Area) -> i32 {
        let Some(slant) = self.slant.filter(|slant| !slant.bottom.is_level()) else { return self.area.bottom };
        let (left, right) = self.sides_of(body);
        self.area.bottom - (f64::from(self.area.height()) - slant.lowest(left, right) + HAIR) as i32
    }

    /// Whether its shape shares some area with `body`, whatever its kind.
    #[inline(always)]
    pub fn covers(&self, body: Area) -> bool {
        self.area.overlaps(body) && (self.slant.is_none() || self.slant_covers(body))
    }

    fn slant_covers(&self, body: Area) -> bool {
        body.bottom > self.floor_under(body) && body.top < self.ceiling_over(body)
    }

    #[inline(always)]
    pub fn blocks(&self, body: Area) -> bool {
        self.is_wall() && self.covers(body)
    }

    #[inline]
    pub fn supports(&self, body: Area) -> bool {
        self.kind != SolidKind::Ladder && self.area.shares_columns(body) && body.bottom == self.floor_under(body)
    }
}
