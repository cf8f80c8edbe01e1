//! Paints the whole of every command in a band, back to front. Where little is hidden, that is the quickest way.

use fearless_simd::{mask32x8, mask32x16, prelude::*};

use super::group::{self, Group, Pair};
use super::sample::{Mapped, Sampler};
use super::{BAND_HEIGHT, GROUP_WIDTH, Scene, cell};
use crate::list::{Command, Source};
use crate::pixel::WHITE;
use crate::shape::Crossings;
use crate::texture::Texture;
use crate::{Bounds, Style};

const PAIR_WIDTH: usize = 2 * GROUP_WIDTH;
/// An image that is wider than this is painted in step with the frame's cache lines, for the price of one more strip.
const WIDTH_WORTH_ALIGNING: usize = 6 * PAIR_WIDTH;

/// The pixels of a band.
pub(super) struct Band<'a, S> {
    pub simd: S,
    pub pixels: &'a mut [u32],
    pub stride: usize,
    pub top: i16,
}

impl<S: Simd> Band<'_, S> {
    /// `commands` are listed from the front.
    #[inline(always)]
    pub fn paint(&mut self, scene: &Scene, commands: &[u32], crossings: &mut Crossings) {
        for &index in commands.iter().rev() {
            let command = &scene.list.commands[index as usize];
            let bottom = command.bounds.bottom.min(self.top + BAND_HEIGHT as i16);
            let area = Bounds { top: command.bounds.top.max(self.top), bottom, ..command.bounds };
            match command.source {
                Source::Blit { texture, orientation, x, y, .. } => {
                    self.blit(scene.textures.oriented(texture, orientation), [x, y], area, command.style);
                }
                Source::Fill if command.style.can_hide() && area.width() > WIDTH_WORTH_ALIGNING => {
                    for y in area.top..area.bottom {
                        let start = self.index(area.left.into(), y.into());
                        self.pixels[start..start + area.width()].fill(command.style.tint);
                    }
                }
                Source::Mapped { texture, mapping } => {
                    let mapping = &scene.list.mappings[mapping as usize];
                    let image = Mapped::new(self.simd, scene.textures.upright(texture), mapping, [0, 0]);
                    self.paint_spans(scene, command, area, &image, command.style, crossings);
                }
                Source::Fill | Source::Ring(_) | Source::Polygon { .. } => {
                    let color = Group::splat(self.simd, command.style.tint);
                    self.paint_spans(scene, command, area, &color, Style { tint: WHITE, ..command.style }, crossings);
                }
            }
        }
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        (y - i32::from(self.top)) as usize * self.stride + x as usize
    }

    /// It goes down the image in strips, so that the inner loop has the same length each time. What a strip has
    /// beyond the area is made transparent, which leaves the frame as it is.
    #[inline(always)]
    fn blit(&mut self, texture: &Texture, [image_x, image_y]: [i16; 2], area: Bounds, style: Style) {
        let simd = self.simd;
        let (left, right) = (area.left as usize, area.right as usize);
        let mut x = if area.width() > WIDTH_WORTH_ALIGNING { left - left % PAIR_WIDTH } else { left };
        while x < right {
            let inside = (u64::MAX << left.saturating_sub(x)) & !(u64::MAX << (right - x).min(PAIR_WIDTH));
            let first_texel = texture.texel_index(x as i32 - i32::from(image_x), i32::from(area.top - image_y));
            let first_pixel = self.index(x as i32, area.top.into());
            let strip = cell::Strip {
                texels: &texture.texels[first_texel..],
                texel_stride: texture.stride(),
                pixels: &mut self.pixels[first_pixel..],
                pixel_stride: self.stride,
                rows: area.height(),
            };
            if right - x <= GROUP_WIDTH {
                let inside = mask32x8::from_bitmask(simd, inside);
                strip.for_each_row::<GROUP_WIDTH>(
                    #[inline(always)]
                    |source, target| {
                        let source = inside.select(Group::from_slice(simd, source), Group::splat(simd, 0));
                        group::paint(style, source, Group::from_slice(simd, target)).store_slice(target);
                    },
                );
            } else if style != Style::PLAIN {
                let inside = mask32x16::from_bitmask(simd, inside);
                strip.for_each_row::<PAIR_WIDTH>(
                    #[inline(always)]
                    |source, target| {
                        let source = inside.select(Pair::from_slice(simd, source), Pair::splat(simd, 0)).split();
                        let old = Pair::from_slice(simd, target).split();
                        let new = group::paint(style, source.0, old.0).combine(group::paint(style, source.1, old.1));
                        new.store_slice(target);
                    },
                );
            } else if texture.is_opaque && inside.count_ones() as usize == PAIR_WIDTH {
                strip.for_each_row::<PAIR_WIDTH>(|source, target| *target = *source);
            } else {
                let inside = mask32x16::from_bitmask(simd, inside);
                strip.for_each_row::<PAIR_WIDTH>(
                    #[inline(always)]
                    |source, target| {
                        let source = inside.select(Pair::from_slice(simd, source), Pair::splat(simd, 0));
                        group::pair_over(source, Pair::from_slice(simd, target)).store_slice(target);
                    },
                );
            }
            x += PAIR_WIDTH;
        }
    }

    #[inline(always)]
    fn paint_spans(
        &mut self,
        scene: &Scene,
        command: &Command,
        area: Bounds,
        source: &impl Sampler<S>,
        style: Style,
        crossings: &mut Crossings,
    ) {
        let simd = self.simd;
        for y in area.top.into()..area.bottom.into() {
            scene.list.spans(
                command,
                y,
                crossings,
                #[inline(always)]
                |from, to| {
                    for x in (from..to).step_by(GROUP_WIDTH) {
                        let inside = mask32x8::from_bitmask(simd, !(u64::MAX << (to - x).min(GROUP_WIDTH as i32)));
                        let source = inside.select(source.group(x as usize, y as usize), Group::splat(simd, 0));
                        let start = self.index(x, y);
                        let target = &mut self.pixels[start..start + GROUP_WIDTH];
                        group::paint(style, source, Group::from_slice(simd, target)).store_slice(target);
                    }
                },
            );
        }
    }
}
