//! Paints a band's visible fragments, back to front.

use fearless_simd::{mask32x8, prelude::*};

use super::group::{self, Group};
use super::sample::{Direct, Mapped, Sampler};
use super::visibility::{BACKDROP, BlockMask, Fragment, Visibility};
use super::{BAND_HEIGHT, BLOCK_HEIGHT, BLOCK_WIDTH, Scene};
use crate::list::Source;
use crate::{Blend, Style};

#[inline(always)]
pub(super) fn paint<S: Simd>(
    simd: S,
    scene: &Scene,
    visibility: &Visibility,
    band: usize,
    pixels: &mut [u32],
    stride: usize,
) {
    let groups = pixels.as_chunks_mut::<8>().0;
    let mut masks = visibility.masks.iter().rev();
    for fragment in visibility.fragments.iter().rev() {
        let (left, line) = (usize::from(fragment.column) * BLOCK_WIDTH, usize::from(fragment.row) * BLOCK_HEIGHT);
        let mut block = Block { simd, groups: &mut groups[(line * stride + left) / 8..], stride: stride / 8, fragment };
        if fragment.command == BACKDROP {
            block.plain(&Group::splat(simd, 0));
            continue;
        }
        let (left, top) = (left as i32, (band * BAND_HEIGHT + line) as i32);
        let command = &scene.list.commands[fragment.command as usize];
        match command.source {
            Source::Blit { texture, orientation, is_plain, x, y } => {
                let texture = scene.textures.oriented(texture, orientation);
                let image = Direct::new(simd, texture, left - i32::from(x), top - i32::from(y));
                if is_plain { block.plain(&image) } else { block.masked(&image, command.style, masks.next()) }
            }
            Source::Mapped { texture, mapping } => {
                let image = Mapped::new(
                    simd,
                    scene.textures.upright(texture),
                    &scene.list.mappings[mapping as usize],
                    [left, top],
                );
                block.masked(&image, command.style, masks.next());
            }
            Source::Fill | Source::Ring(_) | Source::Polygon { .. } => {
                let untinted = Style { tint: u32::MAX, ..command.style };
                block.masked(&Group::splat(simd, command.style.tint), untinted, masks.next());
            }
        }
    }
}

/// The frame's pixels from a block's corner on, and the fragment to paint there.
struct Block<'a, S> {
    simd: S,
    groups: &'a mut [[u32; 8]],
    stride: usize,
    fragment: &'a Fragment,
}

/// The column and row of each group in a set.
#[inline(always)]
fn each(mut groups: u64) -> impl Iterator<Item = (usize, usize)> {
    std::iter::from_fn(move || {
        let bit = std::num::NonZeroU64::new(groups)?.trailing_zeros() as usize;
        groups &= groups - 1;
        Some((bit % 8, bit / 8))
    })
}

impl<S: Simd> Block<'_, S> {
    #[inline(always)]
    fn plain(&mut self, source: &impl Sampler<S>) {
        for (column, y) in each(self.fragment.copy) {
            source.group(column * 8, y).store_slice(&mut self.groups[y * self.stride + column]);
        }
        for (column, y) in each(self.fragment.blend) {
            let target = &mut self.groups[y * self.stride + column];
            group::blend(Blend::Normal, source.group(column * 8, y), Group::from_slice(self.simd, target))
                .store_slice(target);
        }
    }

    #[inline(always)]
    fn masked(&mut self, source: &impl Sampler<S>, style: Style, mask: Option<&BlockMask>) {
        let mask = mask.expect("every fragment but a plain one has a mask");
        for (column, y) in each(self.fragment.copy) {
            self.tinted(source.group(column * 8, y), style).store_slice(&mut self.groups[y * self.stride + column]);
        }
        for (column, y) in each(self.fragment.blend) {
            let covered = mask32x8::from_bitmask(self.simd, mask[y] >> (column * 8));
            let source = covered.select(self.tinted(source.group(column * 8, y), style), Group::splat(self.simd, 0));
            let target = &mut self.groups[y * self.stride + column];
            group::blend(style.blend, source, Group::from_slice(self.simd, target)).store_slice(target);
        }
    }

    #[inline(always)]
    fn tinted(&self, source: Group<S>, style: Style) -> Group<S> {
        if style.tint == u32::MAX { source } else { group::tint(source, Group::splat(self.simd, style.tint)) }
    }
}
