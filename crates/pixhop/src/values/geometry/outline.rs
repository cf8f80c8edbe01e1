//! Any shape that a map editor can draw.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use super::{Circle, Rect, Vec2};

/// A curve is made of straight sides that stray from it by at most this many pixels, unless it is very large.
const MOST_STRAYING: f64 = 0.05;
const FEWEST_SIDES_A_QUARTER: f64 = 4.0;
const MOST_SIDES_A_QUARTER: f64 = 256.0;
/// How many pixels thick a line counts as, when something touches it.
const LINE_THICKNESS: f64 = 1.0;
/// Turning a shape leaves its corners a hair off, which must not make shapes overlap that only touch.
const HAIR: f64 = 1e-6;

/// A polygon, a line, an ellipse or a capsule, in pixels. Clones share it.
///
/// Make a [`Solid`](crate::Solid) of one, test sprites against it, or get one from a map with
/// [`Object::outline`](crate::Object::outline).
///
/// ```
/// # use pixhop::prelude::*;
/// let spike = Outline::polygon([(0, 16), (8, 0), (16, 16)]);
/// assert!(spike.overlaps((6, 4, 4, 4)));
/// assert!(!spike.overlaps((0, 0, 4, 4)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    points: Arc<[Vec2]>,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Polygon,
    Line,
    /// A polygon that stands for a smooth curve, so that its corners are no real ones.
    Curve,
}

impl Outline {
    /// The area inside these corners. It may be concave. Where it covers a place twice, that place is a hole.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self { points: corners.into_iter().map(Into::into).collect(), form: Form::Polygon }
    }

    /// A line through these points, with no inside.
    pub fn line(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self { points: points.into_iter().map(Into::into).collect(), form: Form::Line }
    }

    /// The ellipse that just fits in a rectangle.
    pub fn ellipse(rect: impl Into<Rect>) -> Self {
        let rect = rect.into();
        Self::with_round_corners(rect, rect.size() / 2.0)
    }

    /// A rectangle whose two shorter sides are half circles.
    pub fn capsule(rect: impl Into<Rect>) -> Self {
        let rect = rect.into();
        Self::with_round_corners(rect, Vec2::ONE * rect.w.min(rect.h) / 2.0)
    }

    fn with_round_corners(rect: Rect, radius: Vec2) -> Self {
        // A side that spans this angle of a circle strays from it by `MOST_STRAYING`.
        let angle_a_side = (8.0 * MOST_STRAYING / radius.x.max(radius.y)).sqrt();
        let sides = (FRAC_PI_2 / angle_a_side).ceil().clamp(FEWEST_SIDES_A_QUARTER, MOST_SIDES_A_QUARTER);
        let mut quarter = Vec::new();
        for corner in 0..=sides as u32 {
            let direction = Vec2::from_angle(90.0 * f64::from(corner) / sides);
            quarter.push(rect.size() / 2.0 - radius + radius * direction);
        }
        // Each quarter is the one before it in a mirror, and so goes the other way round.
        let mut points = Vec::new();
        for mirror in [(1, 1), (-1, 1), (-1, -1), (1, -1)] {
            points.extend(quarter.iter().map(|&point| rect.center() + point * Vec2::from(mirror)));
            quarter.reverse();
        }
        points.dedup();
        Self { points: points.into(), form: Form::Curve }
    }

    /// Moved by `offset`.
    pub fn moved(&self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        self.map(|point| point + offset)
    }

    /// Turned clockwise about `pivot`.
    pub fn turned(&self, degrees: f64, pivot: impl Into<Vec2>) -> Self {
        let pivot = pivot.into();
        self.map(|point| pivot + (point - pivot).rotated(degrees))
    }

    /// With each point changed, as to flip it or to stretch it.
    pub fn map(&self, change: impl FnMut(Vec2) -> Vec2) -> Self {
        Self { points: self.points.iter().copied().map(change).collect(), form: self.form }
    }

    /// Its corners in order. A curve has many.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Whether it is a line, and so has no inside.
    pub fn is_line(&self) -> bool {
        self.form == Form::Line
    }

    /// The upright rectangle around it.
    pub fn rect(&self) -> Rect {
        let Some(&first) = self.points.first() else { return Rect::default() };
        let mut least = first;
        let mut most = first;
        for point in self.points.iter() {
            least = Vec2::new(least.x.min(point.x), least.y.min(point.y));
            most = Vec2::new(most.x.max(point.x), most.y.max(point.y));
        }
        Rect::between(least, most)
    }

    /// Whether it shares some area with a rectangle. A line counts as a pixel thick.
    pub fn overlaps(&self, rect: impl Into<Rect>) -> bool {
        let margin = if self.is_line() { LINE_THICKNESS } else { -HAIR };
        let rect = rect.into().inflated((margin, margin));
        self.sides().any(|[from, to]| rect.clip_line(from, to).is_some()) || self.encloses(rect.center())
    }

    pub(crate) fn overlaps_circle(&self, circle: Circle) -> bool {
        let is_near = |[from, to]: [Vec2; 2]| {
            let along = (circle.center - from).dot((to - from).normalized());
            circle.contains_point(from.toward(to, along.max(0.0)))
        };
        self.sides().any(is_near) || self.encloses(circle.center)
    }

    pub(crate) fn contains_point(&self, point: Vec2) -> bool {
        if self.is_line() { self.overlaps(point) } else { self.encloses(point) }
    }

    /// A way out from a point that is inside crosses an odd number of sides.
    fn encloses(&self, point: Vec2) -> bool {
        if self.is_line() {
            return false;
        }
        let mut is_inside = false;
        for [a, b] in self.sides() {
            if (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) {
                is_inside = !is_inside;
            }
        }
        is_inside
    }

    /// The rectangle around all that it can touch.
    pub(crate) fn reach(&self) -> Rect {
        if self.is_line() { self.rect().inflated((LINE_THICKNESS, LINE_THICKNESS)) } else { self.rect() }
    }

    pub(crate) fn is_curve(&self) -> bool {
        self.form == Form::Curve
    }

    /// Whether it is just the rectangle around it.
    pub(crate) fn is_upright_box(&self) -> bool {
        let is_straight = |[from, to]: [Vec2; 2]| (from.x == to.x) != (from.y == to.y);
        let corners = self.rect().corners();
        self.form == Form::Polygon
            && self.points.len() == corners.len()
            && self.sides().all(is_straight)
            && self.points[0].x != self.points[2].x
            && self.points[0].y != self.points[2].y
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let count = if self.is_line() { self.points.len().saturating_sub(1) } else { self.points.len() };
        (0..count).map(|index| [self.points[index], self.points[(index + 1) % self.points.len()]])
    }
}

impl From<Rect> for Outline {
    fn from(rect: Rect) -> Self {
        Self::polygon(rect.corners())
    }
}

impl From<Circle> for Outline {
    fn from(circle: Circle) -> Self {
        Self::ellipse(circle.rect())
    }
}
