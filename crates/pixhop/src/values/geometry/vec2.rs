//! A point, a size or a direction.

use crate::values::Number;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// Two numbers. Wherever one is asked for, a pair such as `(10, 20)` or `(0.5, 2.0)` will do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// To the right.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

impl Vec2 {
    /// Both zero.
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// Both one.
    pub const ONE: Self = Self::new(1.0, 1.0);

    /// From its two parts.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The direction that is `degrees` clockwise from the right. Right angles are exact.
    pub fn from_angle(degrees: f64) -> Self {
        match degrees.rem_euclid(360.0) {
            0.0 => Self::new(1.0, 0.0),
            90.0 => Self::new(0.0, 1.0),
            180.0 => Self::new(-1.0, 0.0),
            270.0 => Self::new(0.0, -1.0),
            degrees => Self::new(libm::cos(degrees.to_radians()), libm::sin(degrees.to_radians())),
        }
    }

    /// Degrees clockwise from the right, from -180 to 180.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x).to_degrees()
    }

    /// Turned clockwise by `degrees`.
    pub fn rotated(self, degrees: f64) -> Self {
        let turn = Self::from_angle(degrees);
        Self::new(self.x * turn.x - self.y * turn.y, self.x * turn.y + self.y * turn.x)
    }

    /// The distance from zero.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The distance to another point.
    pub fn distance(self, other: impl Into<Self>) -> f64 {
        (other.into() - self).length()
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: impl Into<Self>) -> f64 {
        let other = other.into();
        self.x * other.x + self.y * other.y
    }

    /// The same direction with a length of 1. Zero stays zero.
    pub fn normalized(self) -> Self {
        if self == Self::ZERO { self } else { self / self.length() }
    }

    /// The point that is `share` of the way to `other`, from 0 to 1.
    pub fn lerp(self, other: impl Into<Self>, share: f64) -> Self {
        self + (other.into() - self) * share
    }

    /// Moved toward `target` by at most `distance`.
    pub fn toward(self, target: impl Into<Self>, distance: f64) -> Self {
        let target = target.into();
        if self.distance(target) <= distance { target } else { self + (target - self).normalized() * distance }
    }

    /// With x and y rounded down to whole numbers, as for finding the cell of a grid that a point is in.
    pub fn floor(self) -> Self {
        self.map(f64::floor)
    }

    #[inline]
    pub(crate) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self::new(change(self.x), change(self.y))
    }

    #[inline]
    pub(crate) fn from_array([x, y]: [f64; 2]) -> Self {
        Self::new(x, y)
    }

    #[inline]
    pub(crate) fn to_array(self) -> [f64; 2] {
        [self.x, self.y]
    }
}

impl<X: Number, Y: Number> From<(X, Y)> for Vec2 {
    #[inline]
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x.into_f64(), y.into_f64())
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, $other:ident: $type:ty => $x:expr, $y:expr) => {
        impl $trait<$type> for Vec2 {
            type Output = Self;

            #[inline]
            fn $method(self, $other: $type) -> Self {
                Self::new(self.x.$method($x), self.y.$method($y))
            }
        }

        impl $assign_trait<$type> for Vec2 {
            #[inline]
            fn $assign(&mut self, $other: $type) {
                *self = self.$method($other);
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, other: Vec2 => other.x, other.y);
operator!(Sub sub, SubAssign sub_assign, other: Vec2 => other.x, other.y);
operator!(Mul mul, MulAssign mul_assign, other: Vec2 => other.x, other.y);
operator!(Div div, DivAssign div_assign, other: Vec2 => other.x, other.y);
operator!(Mul mul, MulAssign mul_assign, factor: f64 => factor, factor);
operator!(Div div, DivAssign div_assign, divisor: f64 => divisor, divisor);

impl<X: Number, Y: Number> Add<(X, Y)> for Vec2 {
    type Output = Self;

    fn add(self, other: (X, Y)) -> Self {
        self + Self::from(other)
    }
}

impl<X: Number, Y: Number> Sub<(X, Y)> for Vec2 {
    type Output = Self;

    fn sub(self, other: (X, Y)) -> Self {
        self - Self::from(other)
    }
}

impl Neg for Vec2 {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}
