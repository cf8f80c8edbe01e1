//! Which pixels of an image count for collisions.

use crate::media::{Assets, Image};
use std::sync::Arc;

/// A bit for each pixel, from [`Assets::mask`](crate::Assets::mask). Clones share the bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    width: u32,
    height: u32,
    /// Row by row, each a whole number of words, with the leftmost pixel in the lowest bit.
    words: Arc<[u64]>,
}

impl Mask {
    /// A mask whose pixel at each x and y is given by a function.
    pub fn from_fn(width: u32, height: u32, is_set: impl Fn(u32, u32) -> bool) -> Self {
        let word =
            |left: u32, y| (left..width.min(left + 64)).fold(0, |word, x| word | u64::from(is_set(x, y)) << (x - left));
        let words = (0..height).flat_map(|y| (0..width).step_by(64).map(move |left| (left, y)));
        Self { width, height, words: words.map(|(left, y)| word(left, y)).collect() }
    }

    /// Its width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Its height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether a pixel is set; false outside the mask.
    pub fn get(&self, x: i32, y: i32) -> bool {
        self.word(i64::from(x) >> 6, y.into()) >> (x & 63) & 1 == 1
    }

    /// Whether a pixel is set in both, with `other`'s top left corner at `offset` from this one's.
    pub fn overlaps(&self, other: &Self, offset: (i32, i32)) -> bool {
        self.shared(other, offset).any(|word| word != 0)
    }

    /// How many pixels are set in both, with `other`'s top left corner at `offset` from this one's.
    pub fn overlap_area(&self, other: &Self, offset: (i32, i32)) -> u32 {
        self.shared(other, offset).map(u64::count_ones).sum()
    }

    fn shared(&self, other: &Self, offset: (i32, i32)) -> impl Iterator<Item = u64> {
        let (dx, dy) = (i64::from(offset.0), i64::from(offset.1));
        let columns = dx.max(0) / 64..((dx + i64::from(other.width)).min(self.width.into()) + 63) / 64;
        (dy.max(0)..(dy + i64::from(other.height)).min(self.height.into())).flat_map(move |y| {
            columns.clone().map(move |column| {
                let x = column * 64 - dx;
                let both = u128::from(other.word((x >> 6) + 1, y - dy)) << 64 | u128::from(other.word(x >> 6, y - dy));
                self.word(column, y) & (both >> (x & 63)) as u64
            })
        })
    }

    fn word(&self, column: i64, y: i64) -> u64 {
        let columns = i64::from(self.width.div_ceil(64));
        let is_inside = (0..columns).contains(&column) && (0..self.height.into()).contains(&y);
        if is_inside { self.words[(y * columns + column) as usize] } else { 0 }
    }
}

impl Assets {
    /// The pixels of an image that are at least half opaque, for [`Hitbox::Mask`](crate::Hitbox::Mask).
    pub fn mask(&self, image: Image) -> Mask {
        const HALF_OPAQUE: u8 = 128;
        let pixels = self.pixels(image);
        Mask::from_fn(pixels.width(), pixels.height(), |x, y| pixels.get(x, y).a >= HALF_OPAQUE)
    }
}
