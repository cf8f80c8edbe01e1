//! A round area.

use super::{Anchor, Rect, Vec2};

/// A round area. Like a [`Rect`], it does not overlap what it only touches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Circle {
    /// Its middle, in pixels.
    pub center: Vec2,
    /// From its middle to its edge, in pixels.
    pub radius: f64,
}

impl Circle {
    /// From its centre and radius.
    pub fn new(center: impl Into<Vec2>, radius: f64) -> Self {
        Self { center: center.into(), radius }
    }

    /// The square around it.
    pub fn rect(self) -> Rect {
        Rect::anchored(Anchor::CENTER, self.center, Vec2::ONE * self.radius * 2.0)
    }

    /// Whether a point is inside.
    pub fn contains_point(self, point: impl Into<Vec2>) -> bool {
        self.center.distance(point) < self.radius
    }
}
