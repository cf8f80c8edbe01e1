//! Which pixels of an image count for collisions.

use std::sync::Arc;

use crate::media::{Assets, Image};

const PIXELS_A_WORD: i64 = u64::BITS as i64;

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
        let mut words = Vec::new();
        for y in 0..height {
            for left in (0..width).step_by(u64::BITS as usize) {
                let mut word = 0;
                for x in left..width.min(left + u64::BITS) {
                    word |= u64::from(is_set(x, y)) << (x - left);
                }
                words.push(word);
            }
        }
        Self { width, height, words: words.into() }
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
        let column = i64::from(x).div_euclid(PIXELS_A_WORD);
        let bit = i64::from(x).rem_euclid(PIXELS_A_WORD);
        self.word(column, y.into()) & (1 << bit) != 0
    }

    /// Whether a pixel is set in both, with `other`'s top left corner at `offset` from this one's.
    pub fn overlaps(&self, other: &Self, offset: (i32, i32)) -> bool {
        self.shared(other, offset).any(|word| word != 0)
    }

    /// How many pixels are set in both, with `other`'s top left corner at `offset` from this one's.
    pub fn overlap_area(&self, other: &Self, offset: (i32, i32)) -> u32 {
        self.shared(other, offset).map(u64::count_ones).sum()
    }

    /// The pixels that are set in both, a word at a time.
    fn shared(&self, other: &Self, (dx, dy): (i32, i32)) -> impl Iterator<Item = u64> {
        let dx = i64::from(dx);
        let dy = i64::from(dy);
        let right = (dx + i64::from(other.width)).min(self.width.into());
        let bottom = (dy + i64::from(other.height)).min(self.height.into());
        let first_column = dx.max(0) / PIXELS_A_WORD;
        let end_column = (right + PIXELS_A_WORD - 1) / PIXELS_A_WORD;
        (dy.max(0)..bottom).flat_map(move |y| {
            (first_column..end_column)
                .map(move |column| self.word(column, y) & other.word_from(column * PIXELS_A_WORD - dx, y - dy))
        })
    }

    /// A word's worth of pixels that starts at any `x`. It is made of parts of two stored words.
    #[inline]
    fn word_from(&self, x: i64, y: i64) -> u64 {
        let column = x.div_euclid(PIXELS_A_WORD);
        let both = u128::from(self.word(column + 1, y)) << PIXELS_A_WORD | u128::from(self.word(column, y));
        (both >> x.rem_euclid(PIXELS_A_WORD)) as u64
    }

    fn word(&self, column: i64, y: i64) -> u64 {
        let columns = i64::from(self.width.div_ceil(u64::BITS));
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
