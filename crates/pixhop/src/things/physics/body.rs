//! A box that moves among solids.

use super::SolidId;
use super::area::{Area, whole};
use super::track::TOP_SPEED;
use crate::values::{Anchor, Rect, Vec2};

/// Rounding with this sends halves toward zero, so that left and right behave alike and a body at rest stays there.
const JUST_UNDER_A_HALF: f64 = 0.499_999;

/// What happened to a body during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// It ran into something on its left.
    pub hit_left: bool,
    /// It ran into something on its right.
    pub hit_right: bool,
    /// It hit its head.
    pub hit_ceiling: bool,
    /// It stands on something.
    pub on_ground: bool,
    /// It stands on something, and did not on the tick before.
    pub landed: bool,
    /// Its controller started a jump.
    pub jumped: bool,
    /// A solid pushed it against another, or it is inside one. What follows is up to the game.
    pub crushed: bool,
    /// It leant on a crate, whether or not that gave way.
    pub pushed: bool,
}

/// A box on whole pixels, which saves up the fractions of its movement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its own speed in pixels a second, without that of what it rides.
    pub velocity: Vec2,
    pub(super) area: Area,
    pub(super) remainder: Vec2,
    pub(super) last: Moved,
    pub(super) travelled: f64,
    pub(super) ground: Option<SolidId>,
    pub(super) is_on_slope: bool,
    pub(super) is_rising: bool,
    /// The world's time when it was last carried, so that it is carried once a tick.
    pub(super) rode_at: u64,
    /// Its id in a world that keeps it, and the step by which that world has carried it on this tick.
    pub(super) id: Option<SolidId>,
    pub(super) carried: [i32; 2],
    /// Whether that world is the one that is moving it now. The id means nothing to any other.
    pub(super) is_kept: bool,
}

impl Body {
    /// A body at rest, at least 1 pixel wide and high.
    pub fn new(rect: impl Into<Rect>) -> Self {
        let rect = rect.into();
        let size = Area { left: 0, top: 0, right: whole(rect.w).max(1), bottom: whole(rect.h).max(1) };
        Self {
            velocity: Vec2::ZERO,
            area: size.placed(rect.top_left()),
            remainder: Vec2::ZERO,
            last: Moved::default(),
            travelled: 0.0,
            ground: None,
            is_on_slope: false,
            is_rising: false,
            rode_at: 0,
            id: None,
            carried: [0, 0],
            is_kept: false,
        }
    }

    /// Its box, in whole pixels.
    #[inline]
    pub fn rect(&self) -> Rect {
        self.area.rect()
    }

    /// Puts its anchor on `point` at once and at rest, as for a respawn.
    pub fn place(&mut self, anchor: Anchor, point: impl Into<Vec2>) {
        *self =
            Self { id: self.id, is_kept: self.is_kept, ..Self::new(Rect::anchored(anchor, point, self.rect().size())) };
    }

    /// What happened in its last move.
    #[inline]
    pub fn moved(&self) -> Moved {
        self.last
    }

    /// Pixels that it has gone by its own velocity, for a clip that goes by distance.
    pub fn travelled(&self) -> f64 {
        self.travelled
    }

    /// The solid that it stands on; `None` in the air and on tiles.
    pub fn ground(&self) -> Option<SolidId> {
        self.ground
    }

    /// Moves it the least way that keeps it inside `bounds`, and stops it there.
    pub fn keep_in(&mut self, bounds: impl Into<Rect>) {
        let bounds = bounds.into();
        let before = self.area;
        self.area = before.placed(self.rect().clamped(bounds).top_left());
        let kept_across = if self.area.left == before.left { 1.0 } else { 0.0 };
        let kept_down = if self.area.top == before.top { 1.0 } else { 0.0 };
        self.velocity *= Vec2::new(kept_across, kept_down);
    }

    /// Brings it in on the opposite side once its centre leaves `bounds`.
    pub fn wrap_in(&mut self, bounds: impl Into<Rect>) {
        let bounds = bounds.into();
        if !bounds.contains_point(self.rect().center()) && !bounds.is_empty() {
            let laps = ((self.rect().center() - bounds.top_left()) / bounds.size()).map(f64::floor);
            self.area = self.area.placed(self.rect().top_left() - laps * bounds.size());
        }
    }

    /// Adds `motion` to the saved fractions, and takes out the whole pixels.
    #[inline]
    pub(super) fn take_pixels(&mut self, motion: Vec2) -> [i32; 2] {
        self.remainder += motion.map(|length| if length.is_nan() { 0.0 } else { length.clamp(-TOP_SPEED, TOP_SPEED) });
        let rounded = |length: f64| (length + JUST_UNDER_A_HALF.copysign(length)) as i32;
        let dx = rounded(self.remainder.x);
        let dy = rounded(self.remainder.y);
        self.remainder -= Vec2::from((dx, dy));
        [dx, dy]
    }
}
