//! Enlarges a small opaque picture into a texture, blending its pixels. It is many times as quick as sampling it while
//! drawing, because each row is a blend of two that have been stretched already.

use fearless_simd::{Level, dispatch, prelude::*};

use super::GROUP_WIDTH;
use super::group::{Group, lerp};
use crate::pixel::{ALPHA_SHIFT, OPAQUE};
use crate::texture::Texture;
use crate::{SharedTexture, TextureId, Textures};

/// A small picture of opaque `0xAARRGGBB` pixels.
#[derive(Clone, Default, PartialEq)]
pub struct Smooth {
    /// How many pixels a row has.
    pub width: usize,
    /// They are row by row.
    pub pixels: Vec<u32>,
}

/// For each pixel of a side of the texture, the pixel of the small picture before it, and how many 256ths of the next.
fn taps(count: usize, from: f64, to: f64, source: usize) -> impl Iterator<Item = (usize, u32)> {
    let step = source as f64 / (to - from);
    (0..count).map(move |index| {
        let at = ((index as f64 + 0.5 - from) * step - 0.5).clamp(0.0, source as f64 - 1.0);
        let before = (at as usize).min(source - 2);
        (before, ((at - before as f64) * 256.0 + 0.5) as u32)
    })
}

impl Textures {
    /// Makes a texture of `size` show the small picture, stretched between these left, top, right and bottom edges. The
    /// picture must be at least 2 pixels each way.
    pub fn fill_smoothly(&mut self, id: TextureId, size: [u32; 2], small: &Smooth, edges: [f64; 4]) {
        let [width, height] = size.map(|side| side as usize);
        let mut shared = self.shared(id).clone();
        // The store lets go of the texture meanwhile, so that it need not be copied.
        self.replace_shared(id, self.shared(TextureId::EMPTY).clone());
        if shared.size() != size {
            shared = SharedTexture::new(Texture::from_fn([width, height], |_, _| OPAQUE << ALPHA_SHIFT));
        }
        let texture = shared.upright_mut();
        dispatch!(Level::new(), simd => enlarge(simd, small, edges, texture));
        self.replace_shared(id, shared);
    }
}

#[inline(always)]
fn enlarge<S: Simd>(simd: S, small: &Smooth, [left, top, right, bottom]: [f64; 4], texture: &mut Texture) {
    let [width, height] = [texture.width, texture.height];
    let padded = width.next_multiple_of(GROUP_WIDTH);
    let (columns, weights): (Vec<usize>, Vec<u32>) = taps(padded, left, right, small.width).unzip();
    let columns = columns.as_chunks::<GROUP_WIDTH>().0;
    let weights = weights.as_chunks::<GROUP_WIDTH>().0;
    // These are the last two rows that were stretched, by whether their number is odd.
    let mut lines = [vec![[0; GROUP_WIDTH]; columns.len()], vec![[0; GROUP_WIDTH]; columns.len()]];
    let mut held = [None; 2];
    for (y, (upper, weight)) in taps(height, top, bottom, small.pixels.len() / small.width).enumerate() {
        for row in [upper, upper + 1] {
            if held[row % 2].replace(row) == Some(row) {
                continue;
            }
            let source = &small.pixels[row * small.width..][..small.width];
            for ((group, xs), weights) in lines[row % 2].iter_mut().zip(columns).zip(weights) {
                let mut before = [0; GROUP_WIDTH];
                let mut after = [0; GROUP_WIDTH];
                for (lane, &x) in xs.iter().enumerate() {
                    [before[lane], after[lane]] = [source[x], source[x + 1]];
                }
                let [before, after] = [Group::from_slice(simd, &before), Group::from_slice(simd, &after)];
                lerp(before, after, Group::from_slice(simd, weights)).store_slice(group);
            }
        }
        let start = texture.texel_index(0, y as i32);
        let (groups, rest) = texture.texels[start..start + width].as_chunks_mut::<GROUP_WIDTH>();
        let [upper, lower] = [&lines[upper % 2], &lines[(upper + 1) % 2]];
        let weight = Group::splat(simd, weight);
        for ((group, a), b) in groups.iter_mut().zip(upper).zip(lower) {
            lerp(Group::from_slice(simd, a), Group::from_slice(simd, b), weight).store_slice(group);
        }
        if let (Some(a), Some(b)) = (upper.get(groups.len()), lower.get(groups.len())) {
            let last = lerp(Group::from_slice(simd, a), Group::from_slice(simd, b), weight).to_array();
            rest.copy_from_slice(&last[..rest.len()]);
        }
    }
}
