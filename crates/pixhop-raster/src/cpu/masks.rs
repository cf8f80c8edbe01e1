//! Bit masks over a block, and the sets of groups and cells that follow from them.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32, u8x64, u64x8};

use super::{BAND_BLOCKS, BAND_HEIGHT, BLOCK_CELLS, BLOCK_HEIGHT};
use crate::texture::Texture;

/// A bit for each pixel of a block, a word for each row.
pub(super) type BlockMask = [u64; BLOCK_HEIGHT];

#[inline(always)]
pub(super) fn groups_with_any<S: Simd>(pixels: u64x8<S>) -> u64 {
    !pixels.bitcast::<u8x64<S>>().simd_eq(0).to_bitmask()
}

#[inline(always)]
pub(super) fn groups_with_all<S: Simd>(pixels: u64x8<S>) -> u64 {
    pixels.bitcast::<u8x64<S>>().simd_eq(255).to_bitmask()
}

/// A bit for each group of the block's upper half that is empty there and four rows further down.
#[inline(always)]
fn empty_pairs<S: Simd>(pixels: u64x8<S>) -> u32 {
    let (upper, lower) = pixels.split();
    (upper | lower).bitcast::<u8x32<S>>().simd_eq(0).to_bitmask() as u32
}

#[inline(always)]
pub(super) fn is_empty<S: Simd>(pixels: u64x8<S>) -> bool {
    empty_pairs(pixels) == u32::MAX
}

#[inline(always)]
pub(super) fn empty_cells<S: Simd>(pixels: u64x8<S>) -> u8 {
    [16, 8].iter().fold(empty_pairs(pixels), |empty, shift| empty & empty >> shift) as u8
}

/// The column and row of each member of a set of groups or cells.
#[inline(always)]
pub(super) fn each(mut set: u64) -> impl Iterator<Item = (usize, usize)> {
    std::iter::from_fn(move || {
        let bit = std::num::NonZeroU64::new(set)?.trailing_zeros() as usize;
        set &= set - 1;
        Some((bit % BLOCK_CELLS, bit / BLOCK_CELLS))
    })
}

/// The part of a texture's mask that lies under a column of a band.
pub(super) struct MaskUnder<'a> {
    left: &'a [u64],
    right: &'a [u64],
    shift: u32,
}

impl<'a> MaskUnder<'a> {
    /// The column's corner lies on texel `x`, `y`.
    #[inline(always)]
    pub fn new(texture: &Texture, mask: &'a [u64], x: i32, y: i32) -> Self {
        let left = texture.mask_index(x, y) as u32 as usize;
        let right = (left + texture.mask_stride()) as u32 as usize;
        Self {
            left: &mask[left..left + BAND_HEIGHT],
            right: &mask[right..right + BAND_HEIGHT],
            shift: x as u32 % u64::BITS,
        }
    }

    #[inline(always)]
    pub fn block<S: Simd>(&self, simd: S, row: usize) -> u64x8<S> {
        let rows = row * BLOCK_HEIGHT..(row + 1) * BLOCK_HEIGHT;
        let left = u64x8::from_slice(simd, &self.left[rows.clone()]);
        let right = u64x8::from_slice(simd, &self.right[rows]);
        (left >> self.shift) | ((right + right) << (u64::BITS - 1 - self.shift))
    }

    /// Of its first `count` rows, those from the first to the last that has a bit set.
    #[inline(always)]
    pub fn used_rows<S: Simd>(&self, simd: S, count: usize) -> Range<usize> {
        let mut empty = u64::MAX << count;
        for row in 0..BAND_BLOCKS {
            empty |= self.block(simd, row).simd_eq(0).to_bitmask() << (row * BLOCK_HEIGHT);
        }
        let end = (u64::BITS - empty.leading_ones()) as usize;
        end.min(empty.trailing_ones() as usize)..end
    }
}
