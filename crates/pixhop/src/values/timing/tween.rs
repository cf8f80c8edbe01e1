//! Values that go smoothly from one to another.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::Timer;
use crate::values::Vec2;

/// An elastic tween swings to and fro this many times, and its swings halve this many times on the way.
const SWINGS: f64 = 3.25;
const HALVINGS: f64 = 8.0;
/// A bouncing tween first lands after this share of its time. Each bounce then takes half as long as the one before.
const FIRST_LANDING: f64 = 1.0 / 2.75;

/// How a [`Tween`] gets from start to end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    Linear,
    /// It starts slowly.
    In,
    /// Slowly at last.
    Out,
    /// Slowly at both ends.
    InOut,
    /// A little past the end, and back.
    Overshoot,
    /// More gently than `In`.
    SineIn,
    /// More gently than `Out`.
    SineOut,
    /// Like a swing.
    SineInOut,
    /// More sharply than `In`.
    CubicIn,
    /// More sharply than `Out`.
    CubicOut,
    /// More sharply than `InOut`.
    CubicInOut,
    /// A little backward first.
    WindUp,
    /// Like a ball that is dropped on the end.
    Bounce,
    /// Like a spring that is let go.
    Elastic,
}

impl Ease {
    /// How much of the way has been gone when this share of the time has, both from 0 to 1.
    pub fn at(self, share_of_time: f64) -> f64 {
        let done = share_of_time.clamp(0.0, 1.0);
        let left = 1.0 - done;
        if done == 0.0 || left == 0.0 {
            return done;
        }
        match self {
            Self::Linear => done,
            Self::In => done * done,
            Self::Out => 1.0 - left * left,
            Self::InOut => done * done * (3.0 - 2.0 * done),
            Self::Overshoot => 1.0 - left * left * (3.0 * left - 2.0),
            Self::SineIn => 1.0 - libm::cos(done * FRAC_PI_2),
            Self::SineOut => libm::sin(done * FRAC_PI_2),
            Self::SineInOut => (1.0 - libm::cos(done * PI)) / 2.0,
            Self::CubicIn => done * done * done,
            Self::CubicOut => 1.0 - left * left * left,
            Self::CubicInOut if done < left => 4.0 * done * done * done,
            Self::CubicInOut => 1.0 - 4.0 * left * left * left,
            Self::WindUp => done * done * (3.0 * done - 2.0),
            Self::Bounce => bounce(done),
            Self::Elastic => 1.0 - libm::exp2(-HALVINGS * done) * libm::cos(done * SWINGS * TAU),
        }
    }
}

/// Time is counted in falls here, so that a ball drops by the square of it.
fn bounce(share_of_time: f64) -> f64 {
    let mut time = share_of_time / FIRST_LANDING;
    if time <= 1.0 {
        return time * time;
    }
    time -= 1.0;
    let mut length = 1.0;
    while time > length {
        time -= length;
        length /= 2.0;
    }
    1.0 - time * (length - time)
}

/// What a [`Tween`] can change: a number, a point, a colour, or a type of your own.
pub trait Mix: Copy {
    /// The value that is `share` of the way to `other`. Some eases go a little past 0 and 1.
    fn mix(self, other: Self, share: f64) -> Self;
}

impl Mix for f64 {
    fn mix(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Mix for Vec2 {
    fn mix(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Mix for pixhop_raster::Color {
    fn mix(self, other: Self, share: f64) -> Self {
        self.lerp(other, share)
    }
}

/// A number, a point or a colour that goes from one value to another.
///
/// ```
/// # use pixhop::prelude::*;
/// let mut slide = Tween::new(0.0, 100.0, 1.0, Ease::In);
/// let mut blush = Tween::between(Color::WHITE, Color::RED, 0.5, Ease::Linear);
/// for _ in 0..30 {
///     slide.update();
///     blush.update();
/// }
/// assert_eq!((slide.value(), blush.value()), (25.0, Color::RED));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween<T = f64> {
    from: T,
    to: T,
    timer: Timer,
    ease: Ease,
}

impl Tween {
    /// A number that is `from` now, and `to` after `seconds`.
    pub fn new(from: f64, to: f64, seconds: f64, ease: Ease) -> Self {
        Self::between(from, to, seconds, ease)
    }
}

impl<T: Mix> Tween<T> {
    /// The same for a point or a colour.
    pub fn between(from: T, to: T, seconds: f64, ease: Ease) -> Self {
        Self { from, to, timer: Timer::new(seconds), ease }
    }

    /// Counts one tick.
    pub fn update(&mut self) {
        self.timer.update();
    }

    /// Whether it has reached its end.
    pub fn is_finished(&self) -> bool {
        self.timer.is_finished()
    }

    /// Where it is now.
    pub fn value(&self) -> T {
        self.from.mix(self.to, self.ease.at(self.timer.progress()))
    }
}
