//! Named points of a rectangle.

use super::Vec2;

/// A point of a rectangle, as shares of its width and height from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor(pub(crate) Vec2);

impl Anchor {
    /// The top left corner.
    pub const TOP_LEFT: Self = Self::new(0.0, 0.0);
    /// The middle of the top edge.
    pub const TOP: Self = Self::new(0.5, 0.0);
    /// The top right corner.
    pub const TOP_RIGHT: Self = Self::new(1.0, 0.0);
    /// The middle of the left edge.
    pub const LEFT: Self = Self::new(0.0, 0.5);
    /// The middle.
    pub const CENTER: Self = Self::new(0.5, 0.5);
    /// The middle of the right edge.
    pub const RIGHT: Self = Self::new(1.0, 0.5);
    /// The bottom left corner.
    pub const BOTTOM_LEFT: Self = Self::new(0.0, 1.0);
    /// The middle of the bottom edge.
    pub const BOTTOM: Self = Self::new(0.5, 1.0);
    /// The bottom right corner.
    pub const BOTTOM_RIGHT: Self = Self::new(1.0, 1.0);

    /// Any point: 0 is the left or top edge, and 1 the right or bottom one.
    pub const fn new(x: f64, y: f64) -> Self {
        Self(Vec2::new(x, y))
    }
}
