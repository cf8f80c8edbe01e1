//! Bit masks over a block, and the sets of groups and cells that follow from them.

use fearless_simd::{prelude::*, u8x64, u64x8};

use super::BLOCK_HEIGHT;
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

/// A bit for each cell of a block that has one of these groups.
#[inline(always)]
pub(super) fn cells_with_any(groups: u64) -> u64 {
    [32, 16, 8].iter().fold(groups, |groups, shift| groups | groups >> shift) & 255
}

/// The column and row of each member of a set of groups or cells.
#[inline(always)]
pub(super) fn each(mut set: u64) -> impl Iterator<Item = (usize, usize)> {
    std::iter::from_fn(move || {
        let bit = std::num::NonZeroU64::new(set)?.trailing_zeros() as usize;
        set &= set - 1;
        Some((bit % 8, bit / 8))
    })
}

/// The part of a texture's `mask` under a block whose corner lies on texel `x`, `y`.
#[inline(always)]
pub(super) fn mask_under<S: Simd>(simd: S, texture: &Texture, mask: &[u64], x: i32, y: i32) -> u64x8<S> {
    let (left, shift) = (texture.mask_index(x, y) as u32 as usize, x as u32 % 64);
    let right = (left + texture.mask_stride()) as u32 as usize;
    let (left, right) =
        (u64x8::from_slice(simd, &mask[left..left + 8]), u64x8::from_slice(simd, &mask[right..right + 8]));
    (left >> shift) | ((right + right) << (63 - shift))
}
