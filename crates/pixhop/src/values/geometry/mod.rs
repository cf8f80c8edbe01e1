//! Points, directions, rectangles and outlines. Units are pixels and degrees; y grows downward.
//!
//! ```
//! use pixhop::prelude::*;
//!
//! let screen = Rect::new(0.0, 0.0, 320.0, 180.0);
//! let button = Rect::anchored(Anchor::CENTER, screen.center(), (100, 20));
//! assert_eq!(button.left(), 110.0);
//! assert!(button.contains_point((160, 90)));
//! ```

mod anchor;
mod circle;
mod number;
mod outline;
mod rect;
mod stored;
mod vec2;

pub use anchor::Anchor;
pub use circle::Circle;
pub use number::Number;
pub use outline::Outline;
pub use rect::Rect;
pub use vec2::Vec2;

/// This number is so large that a sum with it has no bits left for a fraction.
const HUGE: f64 = 6_755_399_441_055_744.0;
/// Adding this before rounding sends halves up, even those that are a hair too low.
const NUDGE: f64 = 1.0 / 4096.0;

/// The nearest whole number, with halves going up on both sides of zero so that no pixel is wider than another.
#[inline]
pub(crate) fn nearest_pixel(value: f64) -> f64 {
    // Adding and removing a huge number rounds without a library call.
    (value + NUDGE + HUGE) - HUGE
}

/// A whole number that is known to fit in an `i32`, without the range checks of `as`.
#[inline]
pub(crate) fn low_bits(whole: f64) -> i32 {
    (whole + HUGE).to_bits() as i32
}
