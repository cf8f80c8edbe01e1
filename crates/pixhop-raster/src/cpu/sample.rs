//! Reads eight source pixels at a time: from a colour, an image, or a scaled and rotated image.

use fearless_simd::{i32x8, prelude::*};

use super::group::{self, Group};
use super::{BLOCK_CELLS, GROUP_WIDTH};
use crate::Filter;
use crate::mapping::{Coordinate, FRACTION_BITS, Mapping, WEIGHT_SHIFT};
use crate::texture::Texture;

/// A source of pixels for one block.
pub(super) trait Sampler<S: Simd> {
    /// The group that starts at `x`, `y` from the block's corner.
    fn group(&self, x: usize, y: usize) -> Group<S>;
}

impl<S: Simd> Sampler<S> for Group<S> {
    #[inline(always)]
    fn group(&self, _: usize, _: usize) -> Group<S> {
        *self
    }
}

pub(super) struct Direct<'a, S> {
    simd: S,
    texels: &'a [u32],
    corner: usize,
    stride: usize,
}

impl<'a, S: Simd> Direct<'a, S> {
    /// `x`, `y` is the texel under the block's corner, which may be outside the texture.
    #[inline(always)]
    pub fn new(simd: S, texture: &'a Texture, x: i32, y: i32) -> Self {
        Self { simd, texels: &texture.texels, corner: texture.texel_index(x, y), stride: texture.stride() }
    }
}

impl<S: Simd> Direct<'_, S> {
    /// The texels from the corner of a cell on, and the distance between their rows.
    #[inline(always)]
    pub fn cell(&self, column: usize, row: usize) -> (&[u32], usize) {
        (&self.texels[self.corner.wrapping_add((row * self.stride + column) * GROUP_WIDTH)..], self.stride)
    }
}

impl<S: Simd> Sampler<S> for Direct<'_, S> {
    #[inline(always)]
    fn group(&self, x: usize, y: usize) -> Group<S> {
        // An index that came from a u32 cannot overflow, which saves one of the two bounds checks.
        let at = self.corner.wrapping_add(y * self.stride + x) as u32 as usize;
        Group::from_slice(self.simd, &self.texels[at..at + GROUP_WIDTH])
    }
}

pub(super) struct Mapped<'a, S: Simd> {
    simd: S,
    texture: &'a Texture,
    mapping: &'a Mapping,
    corner: [i32; 2],
}

impl<'a, S: Simd> Mapped<'a, S> {
    /// `corner` is the block's, in the frame.
    #[inline(always)]
    pub fn new(simd: S, texture: &'a Texture, mapping: &'a Mapping, corner: [i32; 2]) -> Self {
        Self { simd, texture, mapping, corner }
    }

    #[inline(always)]
    fn along(&self, coordinate: Coordinate, x: usize, y: usize) -> i32x8<S> {
        let first = coordinate.at(self.corner[0] + x as i32, self.corner[1] + y as i32);
        i32x8::from_slice(self.simd, &[0, 1, 2, 3, 4, 5, 6, 7]) * coordinate.per_x + first
    }

    #[inline(always)]
    fn columns(&self, texels: i32x8<S>) -> i32x8<S> {
        texels.max(0).min(self.texture.width as i32 - 1) + self.texture.texel_index(0, 0) as i32
    }

    #[inline(always)]
    fn rows(&self, texels: i32x8<S>) -> i32x8<S> {
        texels.max(0).min(self.texture.height as i32 - 1) * self.texture.stride() as i32
    }

    #[inline(always)]
    fn gather(&self, indices: i32x8<S>) -> Group<S> {
        let mut texels = [0; GROUP_WIDTH];
        for (texel, index) in texels.iter_mut().zip(indices.to_array()) {
            *texel = self.texture.texels[index as u32 as usize];
        }
        Group::from_slice(self.simd, &texels)
    }
}

impl<S: Simd> Sampler<S> for Mapped<'_, S> {
    #[inline(always)]
    fn group(&self, x: usize, y: usize) -> Group<S> {
        let u = self.along(self.mapping.u, x, y);
        let v = self.along(self.mapping.v, x, y);
        let left = self.columns(u >> FRACTION_BITS);
        let top = self.rows(v >> FRACTION_BITS);
        if self.mapping.filter == Filter::Nearest {
            return self.gather(top + left);
        }
        let right = self.columns((u >> FRACTION_BITS) + 1);
        let bottom = self.rows((v >> FRACTION_BITS) + 1);
        let across = ((u >> WEIGHT_SHIFT) & 255).bitcast();
        let down = ((v >> WEIGHT_SHIFT) & 255).bitcast();
        let upper = group::lerp(self.gather(top + left), self.gather(top + right), across);
        let lower = group::lerp(self.gather(bottom + left), self.gather(bottom + right), across);
        group::lerp(upper, lower, down)
    }
}

/// Groups that were sampled already: one for each member of a set, in order.
pub(super) struct Stored<'a, S> {
    simd: S,
    samples: &'a [[u32; GROUP_WIDTH]],
    set: u64,
}

impl<'a, S: Simd> Stored<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, samples: &'a [[u32; GROUP_WIDTH]], set: u64) -> Self {
        Self { simd, samples, set }
    }
}

impl<S: Simd> Sampler<S> for Stored<'_, S> {
    #[inline(always)]
    fn group(&self, x: usize, y: usize) -> Group<S> {
        let earlier = self.set & !(u64::MAX << (y * BLOCK_CELLS + x / GROUP_WIDTH));
        Group::from_slice(self.simd, &self.samples[earlier.count_ones() as usize])
    }
}
