//! Shapes in the world, and the exact test between any two.

use super::Mask;
use crate::media::{Canvas, Color, Draw};
use crate::things::Sprite;
use crate::values::{Anchor, Circle, Number, Outline, Rect, Vec2, nearest_pixel};

/// What a sprite collides with, in the pixels of its image or block. It follows the sprite's flips, scale and rotation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Hitbox {
    /// A part of the image. When the sprite is turned, the upright rectangle around that part.
    Rect(Rect),
    /// A circle of this radius, in the middle of the image.
    Circle(f64),
    /// Exact pixels.
    Mask(Mask),
}

/// Something to test against: made with `into` from a point, a [`Rect`], a [`Circle`], an [`Outline`] or a
/// `&Sprite`.
#[derive(Clone, Debug)]
pub struct Shape {
    pub(crate) bounds: Rect,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Point,
    Rect,
    Circle(Circle),
    Outline(Outline),
    /// `across` and `down` turn an offset from `corner` into the mask's x and y.
    Mask {
        mask: Mask,
        corner: Vec2,
        across: Vec2,
        down: Vec2,
    },
}

/// Past this many pixels on a side, a scaled mask is sampled in larger steps.
const MOST_SAMPLES: f64 = 2048.0;
/// A line is followed through a mask in steps of less than a pixel, so that it seldom misses a corner.
const STEPS_A_PIXEL: f64 = 4.0;

impl Shape {
    /// Whether the two share some area. Shapes that only touch do not.
    pub fn overlaps(&self, other: impl Into<Self>) -> bool {
        self.meets(&other.into())
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (_, Kind::Point) => self.contains(other.bounds.top_left()),
            (Kind::Point, _) => other.contains(self.bounds.top_left()),
            _ if !self.bounds.overlaps(other.bounds) => false,
            (Kind::Rect, Kind::Rect) => true,
            (Kind::Circle(a), Kind::Circle(b)) => a.center.distance(b.center) < a.radius + b.radius,
            (Kind::Circle(circle), Kind::Rect) => circle.contains_point(other.bounds.nearest_point(circle.center)),
            (Kind::Rect, Kind::Circle(circle)) => circle.contains_point(self.bounds.nearest_point(circle.center)),
            (Kind::Outline(outline), Kind::Rect) => outline.overlaps(other.bounds),
            (Kind::Rect, Kind::Outline(outline)) => outline.overlaps(self.bounds),
            (Kind::Outline(outline), Kind::Circle(circle)) => outline.overlaps_circle(*circle),
            (Kind::Circle(circle), Kind::Outline(outline)) => outline.overlaps_circle(*circle),
            _ => self.shares_a_pixel(other),
        }
    }

    fn shares_a_pixel(&self, other: &Self) -> bool {
        if let Some((mask, corner)) = self.untransformed_mask()
            && let Some((other_mask, other_corner)) = other.untransformed_mask()
        {
            let offset = other_corner - corner;
            return mask.overlaps(other_mask, (offset.x as i32, offset.y as i32));
        }
        let both = self.bounds.intersection(other.bounds);
        for y in samples(both.y, both.bottom()) {
            for x in samples(both.x, both.right()) {
                let point = Vec2::new(x, y);
                if self.contains(point) && other.contains(point) {
                    return true;
                }
            }
        }
        false
    }

    fn untransformed_mask(&self) -> Option<(&Mask, Vec2)> {
        let Kind::Mask { mask, corner, across, down } = &self.kind else { return None };
        let is_untransformed = *across == Vec2::new(1.0, 0.0) && *down == Vec2::new(0.0, 1.0);
        if is_untransformed { Some((mask, *corner)) } else { None }
    }

    fn contains(&self, point: Vec2) -> bool {
        if !self.bounds.contains_point(point) {
            return false;
        }
        match &self.kind {
            Kind::Point | Kind::Rect => true,
            Kind::Circle(circle) => circle.contains_point(point),
            Kind::Outline(outline) => outline.contains_point(point),
            Kind::Mask { mask, corner, across, down } => {
                let offset = point - *corner;
                mask.get(offset.dot(*across).floor() as i32, offset.dot(*down).floor() as i32)
            }
        }
    }

    /// The first point of the line from `from` to `to` that is in the shape.
    pub(crate) fn first_on_line(&self, from: Vec2, to: Vec2) -> Option<Vec2> {
        if self.bounds.is_empty() {
            return None;
        }
        let (enter, leave) = self.bounds.clip_line(from, to)?;
        match self.kind {
            Kind::Point | Kind::Rect => Some(enter),
            Kind::Circle(Circle { center, radius }) => {
                let direction = (to - from).normalized();
                let along = (center - from).dot(direction);
                let half_chord = (radius * radius - (center - from).dot(center - from) + along * along).sqrt();
                let distance = (along - half_chord).max(0.0);
                let is_on_line = along + half_chord >= 0.0 && distance <= from.distance(to);
                if is_on_line { Some(from + direction * distance) } else { None }
            }
            Kind::Outline(_) | Kind::Mask { .. } => {
                let steps = (enter.distance(leave).min(MOST_SAMPLES) * STEPS_A_PIXEL) as u32 + 1;
                (0..=steps)
                    .map(|step| enter.lerp(leave, f64::from(step) / f64::from(steps)))
                    .find(|&at| self.contains(at))
            }
        }
    }
}

/// The middle of each pixel between two edges, or of the part of the pixel that is between them.
fn samples(from: f64, to: f64) -> impl Iterator<Item = f64> {
    let first = from.floor();
    let step = ((to - from) / MOST_SAMPLES).ceil();
    let starts = (0..=MOST_SAMPLES as u32).map(move |steps| first + f64::from(steps) * step);
    starts.take_while(move |&start| start < to).map(move |start| (start.max(from) + (start + step).min(to)) / 2.0)
}

impl From<Vec2> for Shape {
    fn from(point: Vec2) -> Self {
        Self { bounds: point.into(), kind: Kind::Point }
    }
}

impl<X: Number, Y: Number> From<(X, Y)> for Shape {
    fn from(point: (X, Y)) -> Self {
        Vec2::from(point).into()
    }
}

impl<X: Number, Y: Number, W: Number, H: Number> From<(X, Y, W, H)> for Shape {
    fn from(rect: (X, Y, W, H)) -> Self {
        Rect::from(rect).into()
    }
}

impl From<Rect> for Shape {
    #[inline]
    fn from(bounds: Rect) -> Self {
        Self { bounds, kind: Kind::Rect }
    }
}

impl From<Circle> for Shape {
    fn from(circle: Circle) -> Self {
        Self { bounds: circle.rect(), kind: Kind::Circle(circle) }
    }
}

impl From<&Outline> for Shape {
    fn from(outline: &Outline) -> Self {
        Self { bounds: outline.reach(), kind: Kind::Outline(outline.clone()) }
    }
}

impl From<Outline> for Shape {
    fn from(outline: Outline) -> Self {
        Self::from(&outline)
    }
}

impl From<&Sprite> for Shape {
    #[inline]
    fn from(sprite: &Sprite) -> Self {
        match sprite.hitbox.as_deref() {
            None => sprite.rect().into(),
            Some(Hitbox::Rect(part)) => sprite.around(*part).into(),
            Some(Hitbox::Circle(radius)) => {
                Circle::new(sprite.rect().center(), radius * sprite.scale.x.abs().min(sprite.scale.y.abs())).into()
            }
            Some(Hitbox::Mask(mask)) => {
                // The mask lies on whole pixels, because that is where the sprite is drawn.
                let exact = sprite.to_world(Vec2::ZERO);
                let corner = exact.map(nearest_pixel);
                let stretch = sprite.stretch();
                let turn = Vec2::from_angle(sprite.rotation);
                let across = turn / stretch.x;
                let down = Vec2::new(-turn.y, turn.x) / stretch.y;
                let whole = Rect::anchored(Anchor::TOP_LEFT, Vec2::ZERO, (mask.width(), mask.height()));
                Self {
                    bounds: sprite.around(whole).moved(corner - exact),
                    kind: Kind::Mask { mask: mask.clone(), corner, across, down },
                }
            }
        }
    }
}

impl Sprite {
    /// Whether its hitbox overlaps a point, a rectangle, a circle, an outline or another sprite.
    pub fn overlaps(&self, other: impl Into<Shape>) -> bool {
        Shape::from(self).overlaps(other)
    }
}

/// Its outline, for [`Canvas::inspect`].
impl Draw for Shape {
    fn draw(&self, canvas: &mut Canvas) {
        let width = 1.0 / canvas.zoom();
        match &self.kind {
            Kind::Outline(outline) => canvas.outline(outline, width, Color::YELLOW),
            Kind::Circle(circle) => canvas.circle_outline(circle.center, circle.radius, width, Color::YELLOW),
            _ => canvas.rect_outline(self.bounds, width, Color::YELLOW),
        }
    }
}
