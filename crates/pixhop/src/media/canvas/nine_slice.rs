//! Panels and buttons of any size from one small image.

use super::{Canvas, Look};
use crate::media::{Assets, Image};
use crate::values::{Rect, Result};

/// An image cut into nine, whose corners keep their size as it stretches. From [`Assets::nine_slice`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NineSlice([Image; 9]);

/// The nine parts of `outer`, row by row, of which the middle one is `middle`.
fn parts(outer: Rect, middle: Rect) -> [Rect; 9] {
    let xs = [outer.left(), middle.left(), middle.right(), outer.right()];
    let ys = [outer.top(), middle.top(), middle.bottom(), outer.bottom()];
    std::array::from_fn(|part| {
        let column = part % 3;
        let row = part / 3;
        Rect::between((xs[column], ys[row]), (xs[column + 1], ys[row + 1]))
    })
}

impl Assets {
    /// Cuts an image around `middle`, the part that stretches both ways, given in the image's pixels.
    pub fn nine_slice(&mut self, image: Image, middle: impl Into<Rect>) -> Result<NineSlice> {
        let mut images = [Image::EMPTY; 9];
        let whole = Rect::between((0, 0), image.size());
        for (slot, part) in images.iter_mut().zip(parts(whole, middle.into())) {
            if !part.is_empty() {
                *slot = self.cut(image, part)?;
            }
        }
        Ok(NineSlice(images))
    }
}

impl Canvas<'_> {
    /// Stretches a nine-slice over a rectangle. If that is too small for the corners, they shrink.
    pub fn nine_slice(&mut self, slices: &NineSlice, rect: impl Into<Rect>) {
        let rect = rect.into();
        if rect.is_empty() {
            return;
        }
        let NineSlice(images) = slices;
        let [top_left, top, top_right, left, _, right, bottom_left, bottom, bottom_right] = images.map(Image::size);
        let left = left.x.max(top_left.x).max(bottom_left.x);
        let right = right.x.max(top_right.x).max(bottom_right.x);
        let top = top.y.max(top_left.y).max(top_right.y);
        let bottom = bottom.y.max(bottom_left.y).max(bottom_right.y);
        let shrink = (rect.w / (left + right)).min(rect.h / (top + bottom)).min(1.0);
        let width = rect.w - (left + right) * shrink;
        let height = rect.h - (top + bottom) * shrink;
        let middle = Rect::new(rect.x + left * shrink, rect.y + top * shrink, width, height);
        for (image, part) in images.iter().zip(parts(rect, middle)) {
            self.upright(image.texture, part, Look::PLAIN);
        }
    }
}
