//! Paints a band's visible fragments, a column at a time and back to front.

use fearless_simd::{mask8x64, mask32x8, prelude::*, u8x64, u64x8};

use super::enlarging::Enlargement;
use super::group::{self, Group, tinted};
use super::masks::{BlockMask, each, groups_with_any};
use super::sample::{Direct, Mapped, Sampler, Stored};
use super::visibility::{Detail, Fragment, NONE, Visibility};
use super::{BAND_BLOCKS, BAND_HEIGHT, BLOCK_CELLS, BLOCK_HEIGHT, BLOCK_WIDTH, GROUP_WIDTH, Scene, cell};
use crate::list::Source;
use crate::pixel::WHITE;
use crate::{Blend, Style};

/// One prefetch brings in this many groups.
const GROUPS_PER_CACHE_LINE: usize = 2;

#[inline(always)]
pub(super) fn paint<S: Simd>(
    simd: S,
    scene: &Scene,
    visibility: &Visibility,
    band: usize,
    pixels: &mut [u32],
    stride: usize,
) {
    for (at, column) in visibility.columns.iter().enumerate() {
        let (groups, _) = pixels.as_chunks_mut();
        let mut target =
            Target { simd, groups: &mut groups[at * BLOCK_WIDTH / GROUP_WIDTH..], stride: stride / GROUP_WIDTH };
        // This asks for the next column's pixels, if there is one, so that they arrive while this column is painted.
        for row in 0..BAND_BLOCKS * usize::from(at + 1 < visibility.columns.len()) {
            if scene.damage.cells(at + 1, band * BAND_BLOCKS + row) != 0 {
                for y in row * BLOCK_HEIGHT..(row + 1) * BLOCK_HEIGHT {
                    let groups = &target.groups[y * target.stride + BLOCK_CELLS..][..BLOCK_CELLS];
                    for line in 0..BLOCK_CELLS / GROUPS_PER_CACHE_LINE {
                        cell::prefetch(&groups[line * GROUPS_PER_CACHE_LINE]);
                    }
                }
            }
        }
        // What nothing hides starts as transparent.
        for (row, open) in column.open.iter().enumerate() {
            for (x, y) in each(groups_with_any(u64x8::from_slice(simd, open))) {
                target.groups[(row * BLOCK_HEIGHT + y) * target.stride + x] = [0; GROUP_WIDTH];
            }
        }
        let left = (at * BLOCK_WIDTH) as i32;
        let band_top = (band * BAND_HEIGHT) as i32;
        let mut next = column.backmost;
        while let Some(fragment) = visibility.fragments.get(next as usize) {
            next = fragment.next;
            let command = &scene.list.commands[fragment.command as usize];
            let detail = visibility.details.get(fragment.detail as usize);
            let top = band_top + detail.map_or(0, |detail| detail.row as i32 * BLOCK_HEIGHT as i32);
            match (command.source, detail) {
                (Source::Blit { texture, orientation, x, y, .. }, _) => {
                    let image = Direct::new(
                        simd,
                        scene.textures.oriented(texture, orientation),
                        left - i32::from(x),
                        top - i32::from(y),
                    );
                    match detail {
                        Some(detail) => target.paint_groups(fragment, detail, &image, command.style),
                        None => target.paint_cells(fragment, &image, command.style),
                    }
                }
                (Source::Mapped { .. }, Some(detail)) if detail.first_sample != NONE => {
                    let samples = &visibility.samples[detail.first_sample as usize..];
                    target.paint_groups(
                        fragment,
                        detail,
                        &Stored::new(simd, samples, fragment.copy | fragment.blend),
                        command.style,
                    );
                }
                (Source::Mapped { texture, mapping }, Some(detail)) => {
                    let texture = scene.textures.upright(texture);
                    let mapping = &scene.list.mappings[mapping as usize];
                    if mapping.is_smooth_enlargement() {
                        let block =
                            target.groups[detail.row as usize * BLOCK_HEIGHT * target.stride..].as_flattened_mut();
                        let image = Enlargement { texture, mapping, style: command.style };
                        image.paint(simd, [left, top], &shown_pixels(simd, fragment, detail), block, stride);
                    } else {
                        let image = Mapped::new(simd, texture, mapping, [left, top]);
                        target.paint_groups(fragment, detail, &image, command.style);
                    }
                }
                (_, Some(detail)) => {
                    let untinted = Style { tint: WHITE, ..command.style };
                    target.paint_groups(fragment, detail, &Group::splat(simd, command.style.tint), untinted);
                }
                (_, None) => target.fill_cells(fragment.copy, command.style.tint),
            }
        }
    }
}

/// The pixels that a fragment covers, in the groups where it shows.
#[inline(always)]
fn shown_pixels<S: Simd>(simd: S, fragment: &Fragment, detail: &Detail) -> BlockMask {
    let covered: u8x64<S> = u64x8::from_slice(simd, &detail.covered).bitcast();
    let shown = mask8x64::from_bitmask(simd, fragment.copy | fragment.blend);
    shown.select(covered, u8x64::splat(simd, 0)).bitcast::<u64x8<S>>().to_array()
}

/// The frame's pixels from a column's corner on.
struct Target<'a, S> {
    simd: S,
    groups: &'a mut [[u32; GROUP_WIDTH]],
    stride: usize,
}

impl<S: Simd> Target<'_, S> {
    /// A cell at a time paints more pixels than it must, but takes far fewer steps to find them.
    #[inline(always)]
    fn paint_cells(&mut self, fragment: &Fragment, image: &Direct<S>, style: Style) {
        let simd = self.simd;
        if style != Style::PLAIN {
            for (x, y) in each(fragment.copy | fragment.blend) {
                self.strip(image.cell(x, y), x, y).for_each_row::<GROUP_WIDTH>(
                    #[inline(always)]
                    |source, target| {
                        group::paint(style, Group::from_slice(simd, source), Group::from_slice(simd, target))
                            .store_slice(target);
                    },
                );
            }
            return;
        }
        for (x, y) in each(fragment.copy) {
            self.strip(image.cell(x, y), x, y).for_each_row::<GROUP_WIDTH>(|source, target| *target = *source);
        }
        for (x, y) in each(fragment.blend) {
            self.strip(image.cell(x, y), x, y).for_each_row::<GROUP_WIDTH>(
                #[inline(always)]
                |source, target| {
                    group::blend(Blend::Normal, Group::from_slice(simd, source), Group::from_slice(simd, target))
                        .store_slice(target);
                },
            );
        }
    }

    /// The rows of one cell.
    #[inline(always)]
    fn strip<'b>(&'b mut self, (texels, texel_stride): (&'b [u32], usize), x: usize, y: usize) -> cell::Strip<'b> {
        let pixels = self.groups[y * BLOCK_HEIGHT * self.stride + x..].as_flattened_mut();
        cell::Strip { texels, texel_stride, pixels, pixel_stride: self.stride * GROUP_WIDTH, rows: BLOCK_HEIGHT }
    }

    #[inline(always)]
    fn fill_cells(&mut self, cells: u64, color: u32) {
        // With a stride of nothing, every row reads the same group.
        let texels = &[color; GROUP_WIDTH];
        for (x, y) in each(cells) {
            self.strip((texels, 0), x, y).for_each_row::<GROUP_WIDTH>(|source, target| *target = *source);
        }
    }

    #[inline(always)]
    fn paint_groups(&mut self, fragment: &Fragment, detail: &Detail, source: &impl Sampler<S>, style: Style) {
        let simd = self.simd;
        let stride = self.stride;
        let groups = &mut self.groups[detail.row as usize * BLOCK_HEIGHT * stride..];
        for (x, y) in each(fragment.copy) {
            tinted(source.group(x * GROUP_WIDTH, y), style).store_slice(&mut groups[y * stride + x]);
        }
        for (x, y) in each(fragment.blend) {
            let covered = mask32x8::from_bitmask(simd, detail.covered[y] >> (x * GROUP_WIDTH));
            let source = covered.select(tinted(source.group(x * GROUP_WIDTH, y), style), Group::splat(simd, 0));
            let target = &mut groups[y * stride + x];
            group::blend(style.blend, source, Group::from_slice(simd, target)).store_slice(target);
        }
    }
}
