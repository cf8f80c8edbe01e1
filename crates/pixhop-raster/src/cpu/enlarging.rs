//! Paints an upright image that is enlarged smoothly, such as a map of the light, with the pixels that sampling gives.
//!
//! It is several times as quick, because neighbouring pixels share their texels. It blends each row of pixels
//! from two rows of texels that have been stretched already.

use fearless_simd::{i32x8, mask32x8, prelude::*, u8x32, u32x4};

use super::group::{self, Group, Ramp, lerp};
use super::{BLOCK_CELLS, BLOCK_WIDTH, GROUP_WIDTH};
use crate::mapping::{FRACTION_BITS, Mapping, WEIGHT_SHIFT};
use crate::pixel::{ALPHA_SHIFT, OPAQUE};
use crate::texture::Texture;
use crate::{Blend, Style};

/// The processor rearranges bytes within runs of this many pixels.
const HALF_GROUP: usize = GROUP_WIDTH / 2;
/// A pixel's number times the first, plus the second, gives the numbers of its four bytes.
const FIRST_BYTE_FOUR_TIMES: i32 = 0x0404_0404;
const BYTES_IN_ORDER: i32 = 0x0302_0100;

/// A mapping for which [`Mapping::is_smooth_enlargement`] holds, with its texture.
pub(super) struct Enlargement<'a> {
    pub texture: &'a Texture,
    pub mapping: &'a Mapping,
    pub style: Style,
}

impl Enlargement<'_> {
    /// Paints rows that are a block wide, from `corner` of the frame down, which is first in `pixels`. `covered` has a
    /// bit for each pixel that is to be painted.
    #[inline(never)]
    pub fn paint<S: Simd>(&self, simd: S, corner: [i32; 2], covered: &[u64], pixels: &mut [u32], stride: usize) {
        simd.vectorize(
            #[inline(always)]
            || self.paint_rows(simd, corner, covered, pixels, stride),
        );
    }

    #[inline(always)]
    fn paint_rows<S: Simd>(&self, simd: S, [left, top]: [i32; 2], covered: &[u64], pixels: &mut [u32], stride: usize) {
        let nothing = Group::splat(simd, 0);
        let is_light = self.style == Style { blend: Blend::Multiply, ..Style::PLAIN };
        let last_row = self.texture.height as i32 - 1;
        let mut columns = [Columns { firsts: [0; 2], bytes: nothing.bitcast(), weights: nothing }; BLOCK_CELLS];
        for (cell, columns) in columns.iter_mut().enumerate() {
            *columns = Columns::new(simd, self, left + (cell * GROUP_WIDTH) as i32);
        }
        // These lead from the row of texels before this one to this one.
        let mut ramps = [Ramp::black(simd); BLOCK_CELLS];
        let mut held = i32::MIN;
        for (y, &covered) in covered.iter().enumerate() {
            let v = self.mapping.v.at(0, top + y as i32).max(0).min(last_row << FRACTION_BITS);
            let upper = v >> FRACTION_BITS;
            for row in upper.max(held + 1)..=upper + 1 {
                let texels = &self.texture.texels[self.texture.texel_index(0, row)..];
                for (ramp, columns) in ramps.iter_mut().zip(&columns) {
                    *ramp = ramp.on_to(columns.stretch(texels));
                }
                held = row;
            }
            let weight = (v >> WEIGHT_SHIFT) as u8;
            let (groups, _) = pixels[y * stride..][..BLOCK_WIDTH].as_chunks_mut::<GROUP_WIDTH>();
            if is_light && covered == u64::MAX && self.texture.is_opaque && are_opaque(simd, groups) {
                for (group, ramp) in groups.iter_mut().zip(&ramps) {
                    ramp.tint(Group::from_slice(simd, group), weight).store_slice(group);
                }
                continue;
            }
            for cell in (0..BLOCK_CELLS).filter(|&cell| covered.to_le_bytes()[cell] != 0) {
                let inside = mask32x8::from_bitmask(simd, covered >> (cell * GROUP_WIDTH));
                let source = inside.select(ramps[cell].at(weight), nothing);
                group::paint(self.style, source, Group::from_slice(simd, &groups[cell])).store_slice(&mut groups[cell]);
            }
        }
    }
}

#[inline(always)]
fn are_opaque<S: Simd>(simd: S, groups: &[[u32; GROUP_WIDTH]]) -> bool {
    let mut in_all = Group::splat(simd, u32::MAX);
    for group in groups {
        in_all &= Group::from_slice(simd, group);
    }
    (in_all >> ALPHA_SHIFT).simd_eq(OPAQUE).all_true()
}

/// Which texels of a row each pixel of a group lies between.
#[derive(Clone, Copy)]
struct Columns<S: Simd> {
    /// The first texel of each half of the group, and which bytes from there on are left of each pixel.
    firsts: [u16; 2],
    bytes: u8x32<S>,
    weights: Group<S>,
}

impl<S: Simd> Columns<S> {
    #[inline(always)]
    fn new(simd: S, Enlargement { texture, mapping, .. }: &Enlargement, x: i32) -> Self {
        let u = i32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]) * mapping.u.per_x + mapping.u.at(x, 0);
        // Past an edge, the texel beyond it has no weight.
        let u = u.max(0).min((texture.width as i32 - 1) << FRACTION_BITS);
        let (low, high) = (u >> FRACTION_BITS).split();
        let firsts = [low[0] as u16, high[0] as u16];
        let from_first = (low - low[0]).combine(high - high[0]);
        let bytes = (from_first * FIRST_BYTE_FOUR_TIMES + BYTES_IN_ORDER).bitcast();
        Self { firsts, bytes, weights: ((u >> WEIGHT_SHIFT) & 255).bitcast() }
    }

    /// The texture's padding makes it safe to read a little past its last row and column.
    #[inline(always)]
    fn stretch(&self, texels: &[u32]) -> Group<S> {
        let simd = self.bytes.token();
        let [low, high] = self.firsts.map(usize::from);
        let low = u32x4::from_slice(simd, &texels[low..low + HALF_GROUP]);
        let near = low.combine(u32x4::from_slice(simd, &texels[high..high + HALF_GROUP]));
        let left = near.swizzle_dyn_within_blocks(self.bytes);
        let right = near.swizzle_dyn_within_blocks(self.bytes + size_of::<u32>() as u8);
        lerp(left, right, self.weights)
    }
}
