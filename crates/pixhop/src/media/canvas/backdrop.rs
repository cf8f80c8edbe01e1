//! An image that repeats behind the world and scrolls slower than it.

use super::{Canvas, Draw, Look};
use crate::media::Image;
use crate::values::{Anchor, Rect, Vec2};

/// A parallax layer. Draw it inside [`Canvas::view`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Backdrop {
    /// What is repeated.
    pub image: Image,
    /// Its share of the camera's speed in x and in y: 0 stands still, 1 moves with the world.
    pub parallax: Vec2,
    /// Where one copy's top left corner is, in pixels.
    pub position: Vec2,
    /// Whether it repeats sideways, as it does by default.
    pub repeat_x: bool,
    /// Whether it repeats up and down.
    pub repeat_y: bool,
}

impl Backdrop {
    /// A layer that repeats sideways and scrolls at this share of the camera's speed.
    pub fn new(image: Image, parallax: f64) -> Self {
        Self { image, parallax: Vec2::ONE * parallax, position: Vec2::ZERO, repeat_x: true, repeat_y: false }
    }

    /// With this position.
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }
}

/// Where each copy starts along one axis, so as to cover a view that is `length` long and starts at `from`.
fn copies(repeats: bool, from: f64, length: f64, size: f64) -> impl Iterator<Item = f64> {
    // A view may show a part of a copy at each of its ends.
    const PARTLY_SEEN: u32 = 2;
    let first = if repeats { (from / size).floor() } else { 0.0 };
    let count = if repeats { (length / size) as u32 + PARTLY_SEEN } else { 1 };
    (0..count).map(move |copy| (first + f64::from(copy)) * size)
}

impl Draw for Backdrop {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.parallax(self.parallax, |canvas| {
            let size = canvas.size_of(self.image);
            let view = canvas.visible().moved(-self.position);
            // Copies smaller than a pixel cannot be seen, and there may be any number of them.
            if size.x.min(size.y) * canvas.zoom() < 1.0 {
                return;
            }
            for y in copies(self.repeat_y, view.y, view.h, size.y) {
                for x in copies(self.repeat_x, view.x, view.w, size.x) {
                    let rect = Rect::anchored(Anchor::TOP_LEFT, self.position + Vec2::new(x, y), size);
                    canvas.upright(self.image.texture, rect, Look::PLAIN);
                }
            }
        });
    }
}
