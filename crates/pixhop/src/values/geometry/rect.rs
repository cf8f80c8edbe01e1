//! An upright rectangle, with pygame's tests but no truncation.

use super::{Anchor, Vec2};
use crate::values::Number;

/// An upright rectangle. Its right and bottom edges are just outside it, so neighbours do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge, in pixels.
    pub x: f64,
    /// The top edge, in pixels.
    pub y: f64,
    /// The width, in pixels.
    pub w: f64,
    /// The height, in pixels.
    pub h: f64,
}

impl Rect {
    /// From its top left corner and its size.
    #[inline]
    pub const fn new(x: f64, y: f64, w: f64, h: f64) -> Self {
        Self { x, y, w, h }
    }

    /// A rectangle of `size` whose `anchor` lies on `point`.
    #[inline]
    pub fn anchored(anchor: Anchor, point: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        let corner = point.into() - anchor.0 * size;
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// The smallest rectangle that has both points as corners.
    pub fn between(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        let a = a.into();
        let b = b.into();
        Self::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs(), (a.y - b.y).abs())
    }

    /// The left edge.
    #[inline]
    pub fn left(self) -> f64 {
        self.x
    }

    /// The right edge.
    #[inline]
    pub fn right(self) -> f64 {
        self.x + self.w
    }

    /// The top edge.
    #[inline]
    pub fn top(self) -> f64 {
        self.y
    }

    /// The bottom edge.
    #[inline]
    pub fn bottom(self) -> f64 {
        self.y + self.h
    }

    /// The top left corner.
    #[inline]
    pub fn top_left(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.point(Anchor::CENTER)
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        Vec2::new(self.w, self.h)
    }

    /// Where an anchor lies.
    #[inline]
    pub fn point(self, anchor: Anchor) -> Vec2 {
        self.top_left() + anchor.0 * self.size()
    }

    /// Moves it so that `anchor` lies on `point`.
    pub fn set_point(&mut self, anchor: Anchor, point: impl Into<Vec2>) {
        *self = Self::anchored(anchor, point, self.size());
    }

    /// Whether it has no area.
    #[inline]
    pub fn is_empty(self) -> bool {
        !(self.w > 0.0 && self.h > 0.0)
    }

    /// A copy moved by `offset`.
    #[inline]
    pub fn moved(self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        Self { x: self.x + offset.x, y: self.y + offset.y, ..self }
    }

    /// A copy that is wider and taller by `growth`, around the same centre.
    #[inline]
    pub fn inflated(self, growth: impl Into<Vec2>) -> Self {
        let growth = growth.into();
        Self::new(self.x - growth.x / 2.0, self.y - growth.y / 2.0, self.w + growth.x, self.h + growth.y)
    }

    /// A copy moved the least way to lie inside `bounds`, or centred on them along a side that is too long.
    pub fn clamped(self, bounds: impl Into<Self>) -> Self {
        let bounds = bounds.into();
        let inside = |start: f64, length: f64, low: f64, room: f64| {
            if length < room { start.max(low).min(low + room - length) } else { low + (room - length) / 2.0 }
        };
        Self { x: inside(self.x, self.w, bounds.x, bounds.w), y: inside(self.y, self.h, bounds.y, bounds.h), ..self }
    }

    /// The part that is inside `other`. With no overlap, an empty rectangle at this one's corner.
    pub fn intersection(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        if !self.overlaps(other) {
            return Self { w: 0.0, h: 0.0, ..self };
        }
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y)
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// The largest rectangle of the same shape that fits in the middle of `bounds`.
    pub fn fitted(self, bounds: impl Into<Self>) -> Self {
        let bounds = bounds.into();
        Self::anchored(Anchor::CENTER, bounds.center(), self.size() * (bounds.w / self.w).min(bounds.h / self.h))
    }

    /// Whether all of `other` is inside.
    pub fn contains(self, other: impl Into<Self>) -> bool {
        let other = other.into();
        self.contains_point(other.top_left()) && other.right() <= self.right() && other.bottom() <= self.bottom()
    }

    /// Whether a point is inside.
    #[inline]
    pub fn contains_point(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Whether the two share some area.
    #[inline]
    pub fn overlaps(self, other: impl Into<Self>) -> bool {
        let other = other.into();
        let across = self.x < other.right() && other.x < self.right();
        across && self.y < other.bottom() && other.y < self.bottom() && !self.is_empty() && !other.is_empty()
    }

    /// The index of each of `others` that it overlaps. `.next()` gives the first.
    pub fn hits(self, others: &[Self]) -> impl Iterator<Item = usize> {
        (0..others.len()).filter(move |&index| self.overlaps(others[index]))
    }

    /// The ends of the part of a line that is inside or on the edge, in the line's direction.
    pub fn clip_line(self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<(Vec2, Vec2)> {
        let from = from.into();
        let to = to.into();
        // These are the shares of the line at which it enters and leaves. Each axis narrows them.
        let mut enter: f64 = 0.0;
        let mut leave: f64 = 1.0;
        for (start, end, low, high) in [(from.x, to.x, self.x, self.right()), (from.y, to.y, self.y, self.bottom())] {
            let reaches = start.max(end) >= low && start.min(end) <= high && low <= high;
            if !reaches {
                return None;
            }
            if start != end {
                let at_low = (low - start) / (end - start);
                let at_high = (high - start) / (end - start);
                enter = enter.max(at_low.min(at_high));
                leave = leave.min(at_low.max(at_high));
            }
        }
        if enter <= leave { Some((from.lerp(to, enter), from.lerp(to, leave))) } else { None }
    }

    pub(crate) fn from_array([x, y, w, h]: [f64; 4]) -> Self {
        Self::new(x, y, w, h)
    }

    /// Its corners, clockwise from the top left.
    pub(crate) fn corners(self) -> [Vec2; 4] {
        [Anchor::TOP_LEFT, Anchor::TOP_RIGHT, Anchor::BOTTOM_RIGHT, Anchor::BOTTOM_LEFT]
            .map(|anchor| self.point(anchor))
    }

    /// The point of the rectangle that is nearest to `point`.
    pub(crate) fn nearest_point(self, point: Vec2) -> Vec2 {
        Vec2::new(point.x.max(self.x).min(self.right()), point.y.max(self.y).min(self.bottom()))
    }
}

impl<X: Number, Y: Number, W: Number, H: Number> From<(X, Y, W, H)> for Rect {
    /// From x, y, width and height.
    fn from((x, y, w, h): (X, Y, W, H)) -> Self {
        Self::new(x.into_f64(), y.into_f64(), w.into_f64(), h.into_f64())
    }
}

impl From<Vec2> for Rect {
    /// An empty rectangle at a point.
    fn from(point: Vec2) -> Self {
        Self::new(point.x, point.y, 0.0, 0.0)
    }
}
