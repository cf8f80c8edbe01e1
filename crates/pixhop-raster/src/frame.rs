//! Finished pixels.

use crate::{Color, Pixels};

/// What a renderer draws into: premultiplied `0xAARRGGBB` pixels, transparent where nothing was drawn.
#[derive(Clone, Default)]
pub struct Frame {
    width: u32,
    height: u32,
    /// The storage is longer than the picture, so that rows can start on a cache line.
    storage: Vec<u32>,
    start: usize,
}

const CACHE_LINE_PIXELS: usize = 16;
/// A row has at least this many pixels past its end, so that a whole vector can be stored at its last one.
const SPARE_PIXELS: usize = 16;
// The fast renderer works in blocks of this many pixels, so a frame is padded to whole blocks.
pub(crate) const BLOCK_WIDTH: usize = 64;
pub(crate) const BLOCK_HEIGHT: usize = 8;

impl Frame {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        let mut frame = Self { width, height, storage: Vec::new(), start: 0 };
        frame.storage = vec![0; frame.padded_length() + CACHE_LINE_PIXELS];
        frame.start = frame.storage.as_ptr().addr().wrapping_neg() / size_of::<u32>() % CACHE_LINE_PIXELS;
        frame
    }

    /// Its width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Its height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// One row of pixels.
    #[inline]
    pub fn row(&self, y: usize) -> &[u32] {
        &self.storage[self.start + y * self.stride()..][..self.width as usize]
    }

    /// The picture with its transparency.
    pub fn to_pixels(&self) -> Pixels {
        Pixels::from_fn(self.width, self.height, |x, y| Color::from_premultiplied(self.row(y as usize)[x as usize]))
    }

    /// The picture as a display shows it: on black.
    pub fn to_opaque_pixels(&self) -> Pixels {
        Pixels::from_fn(self.width, self.height, |x, y| Color::hex(self.row(y as usize)[x as usize]))
    }

    #[inline]
    pub(crate) fn stride(&self) -> usize {
        // An odd number of 64-pixel blocks spreads a column's rows over the whole cache.
        ((self.width as usize + SPARE_PIXELS).div_ceil(BLOCK_WIDTH) | 1) * BLOCK_WIDTH
    }

    fn padded_length(&self) -> usize {
        self.stride() * (self.height as usize).next_multiple_of(BLOCK_HEIGHT)
    }

    /// Every row, each [`Frame::stride`] long, and enough more to make whole cells of 8 by 8.
    pub(crate) fn rows_mut(&mut self) -> &mut [u32] {
        let length = self.padded_length();
        &mut self.storage[self.start..][..length]
    }
}
