//! The shape of a piece that does not fill its box. Its left and right sides are upright, and the other two may slope.
//!
//! A body meets such a piece wherever their exact shapes would share some area, however little.

use std::hash::{Hash, Hasher};

use crate::values::Vec2;

/// The steepest slope that can be walked, in pixels up for each one across.
pub(super) const STEEPEST: i32 = 2;
/// Lengths that differ by less than this many pixels are the same but for rounding.
pub(super) const HAIR: f64 = 1e-6;

/// Its numbers are pixels from the top left corner of the piece's box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slant {
    pub left: f64,
    pub right: f64,
    pub top: Edge,
    pub bottom: Edge,
    /// Whether it is a part of a curve, where even a level edge leads round.
    pub is_curved: bool,
}

/// The top or the bottom of a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edge {
    pub left_y: f64,
    pub right_y: f64,
    /// Pixels down for each one to the right.
    pub slope: f64,
}

impl Edge {
    pub fn new(left_y: f64, right_y: f64, width: f64) -> Self {
        Self { left_y, right_y, slope: (right_y - left_y) / width }
    }

    #[inline]
    pub fn is_level(self) -> bool {
        self.slope == 0.0
    }

    #[inline]
    pub fn is_steep(self) -> bool {
        self.slope.abs() > f64::from(STEEPEST) + HAIR
    }
}

impl Slant {
    /// The least y of its top between two x's.
    #[inline]
    pub fn highest(&self, from: f64, to: f64) -> f64 {
        let Edge { left_y, right_y, slope } = self.top;
        if slope > 0.0 {
            left_y + slope * self.inset_from_left(from)
        } else {
            right_y - slope * self.inset_from_right(to)
        }
    }

    /// The greatest y of its bottom between two x's.
    #[inline]
    pub fn lowest(&self, from: f64, to: f64) -> f64 {
        let Edge { left_y, right_y, slope } = self.bottom;
        if slope < 0.0 {
            left_y + slope * self.inset_from_left(from)
        } else {
            right_y - slope * self.inset_from_right(to)
        }
    }

    /// The first point of a line that is in it.
    pub fn first_point(&self, from: Vec2, to: Vec2) -> Option<Vec2> {
        // A point is inside if it is on the inner side of all four edges, by these distances.
        let depths = |point: Vec2| {
            let across = point.x - self.left;
            let below_the_top = point.y - self.top.left_y - self.top.slope * across;
            let above_the_bottom = self.bottom.left_y + self.bottom.slope * across - point.y;
            [across, self.right - point.x, below_the_top, above_the_bottom].map(|depth| depth + HAIR)
        };
        // These are the shares of the line at which it enters and leaves. Each edge narrows them.
        let mut enter: f64 = 0.0;
        let mut leave: f64 = 1.0;
        for (at_first, at_last) in depths(from).into_iter().zip(depths(to)) {
            let crossing = at_first / (at_first - at_last);
            if at_first < 0.0 && at_last < 0.0 {
                return None;
            } else if at_first < 0.0 {
                enter = enter.max(crossing);
            } else if at_last < 0.0 {
                leave = leave.min(crossing);
            }
        }
        if enter <= leave { Some(from.lerp(to, enter)) } else { None }
    }

    #[inline]
    fn inset_from_left(&self, x: f64) -> f64 {
        within(x - self.left, self.right - self.left)
    }

    #[inline]
    fn inset_from_right(&self, x: f64) -> f64 {
        within(self.right - x, self.right - self.left)
    }
}

/// This is `clamp` without its checks, which are too slow for every step of every body.
#[inline]
fn within(length: f64, most: f64) -> f64 {
    if length < 0.0 {
        0.0
    } else if length > most {
        most
    } else {
        length
    }
}

/// A slant never holds a NaN.
impl Eq for Slant {}

impl Hash for Slant {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for number in [self.left, self.right, self.top.left_y, self.top.right_y, self.bottom.left_y] {
            // Adding zero turns -0 into 0, which it equals.
            (number + 0.0).to_bits().hash(hasher);
        }
    }
}
