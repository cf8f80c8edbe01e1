//! Paints the whole of every command in a band, back to front. Where little is hidden, that is the quickest way.

use fearless_simd::{mask32x8, mask32x16, prelude::*};

use super::cell::Strip;
use super::enlarging::Enlargement;
use super::group::{self, Group, Pair};
use super::masks::MaskUnder;
use super::sample::{Mapped, Sampler};
use super::{BAND_HEIGHT, BLOCK_HEIGHT, BLOCK_WIDTH, GROUP_WIDTH, Scene, cell};
use crate::list::{Command, Source};
use crate::pixel::WHITE;
use crate::shape::Crossings;
use crate::texture::Texture;
use crate::{Bounds, Style};

const PAIR_WIDTH: usize = 2 * GROUP_WIDTH;
const WIDEST_STRIP: usize = 4 * PAIR_WIDTH;
/// An image that is wider than this is painted in step with the frame's cache lines, and without its clear margins.
const WIDTH_WORTH_ALIGNING: usize = 6 * PAIR_WIDTH;
/// The list is too long for the cache, so commands are asked for this far ahead.
const COMMANDS_AHEAD: usize = 6;

/// The pixels of a row that a shape covers, from the first to just past the last.
pub(super) struct Span {
    y: i32,
    from: i32,
    to: i32,
}

/// Room for tracing shapes.
#[derive(Default)]
pub(super) struct Scratch {
    pub spans: Vec<Span>,
    pub crossings: Crossings,
}

/// The pixels of a band.
pub(super) struct Band<'a, S> {
    pub simd: S,
    pub pixels: &'a mut [u32],
    pub stride: usize,
    pub top: i16,
    /// It is a whole number of cells.
    pub rows: i16,
}

impl<S: Simd> Band<'_, S> {
    /// `commands` are listed from the front.
    #[inline(always)]
    pub fn paint(&mut self, scene: &Scene, commands: &[u32], scratch: &mut Scratch) {
        for (place, &index) in commands.iter().enumerate().rev() {
            cell::prefetch(&scene.list.commands[commands[place.saturating_sub(COMMANDS_AHEAD)] as usize]);
            let command = &scene.list.commands[index as usize];
            let bottom = command.bounds.bottom.min(self.top + self.rows);
            let area = Bounds { top: command.bounds.top.max(self.top), bottom, ..command.bounds };
            match command.source {
                Source::Blit { texture, orientation, x, y, is_whole } => {
                    let texture = scene.textures.oriented(texture, orientation);
                    let is_small = (texture.width <= PAIR_WIDTH) & (area.height() <= BLOCK_HEIGHT);
                    if is_small & is_whole & (command.style == Style::PLAIN) {
                        self.blit_small(texture, [x, y], area);
                    } else {
                        self.blit(texture, [x, y], area, command.style);
                    }
                }
                Source::Fill if command.style.can_hide() && area.width() > WIDTH_WORTH_ALIGNING => {
                    for y in area.top..area.bottom {
                        let start = self.index(area.left.into(), y.into());
                        self.pixels[start..start + area.width()].fill(command.style.tint);
                    }
                }
                Source::Mapped { texture, mapping } => {
                    let mapping = &scene.list.mappings[mapping as usize];
                    let texture = scene.textures.upright(texture);
                    let spans = trace(scene, command, area, scratch);
                    if mapping.is_smooth_enlargement() {
                        self.paint_enlarged(spans, area, &Enlargement { texture, mapping, style: command.style });
                    } else {
                        self.paint_spans(spans, &Mapped::new(self.simd, texture, mapping, [0, 0]), command.style);
                    }
                }
                Source::Fill | Source::Ring(_) | Source::Polygon { .. } => {
                    let color = Group::splat(self.simd, command.style.tint);
                    self.paint_spans(
                        trace(scene, command, area, scratch),
                        &color,
                        Style { tint: WHITE, ..command.style },
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        (y - i32::from(self.top)) as usize * self.stride + x as usize
    }

    /// It goes down the image in strips of a few fixed widths, so that the processor can foresee the loops.
    #[inline(always)]
    fn blit(&mut self, texture: &Texture, [image_x, image_y]: [i16; 2], area: Bounds, style: Style) {
        let simd = self.simd;
        let (mut x, right) = (area.left as usize, area.right as usize);
        let is_wide = area.width() > WIDTH_WORTH_ALIGNING;
        let mut widest = WIDEST_STRIP;
        if is_wide {
            widest -= x % PAIR_WIDTH;
        }
        while x < right {
            let width = (right - x).min(widest);
            let mut rows = 0..area.height();
            if is_wide && !texture.is_opaque {
                let (left, top) = (x as i32 - i32::from(image_x), i32::from(area.top) - i32::from(image_y));
                rows = MaskUnder::new(texture, &texture.ink, left, top).used_rows(simd, area.height());
            }
            let strip = self.strip(texture, x, area.top + rows.start as i16, [image_x, image_y], rows.len());
            if style != Style::PLAIN {
                x += paint_styled(simd, strip, width, style);
                continue;
            }
            match width.div_ceil(PAIR_WIDTH) {
                _ if width == WIDEST_STRIP && texture.is_opaque => {
                    strip.for_each_row::<WIDEST_STRIP>(|source, target| *target = *source);
                }
                1 => paint_pairs::<S, PAIR_WIDTH>(simd, strip, width),
                2 => paint_pairs::<S, { 2 * PAIR_WIDTH }>(simd, strip, width),
                3 => paint_pairs::<S, { 3 * PAIR_WIDTH }>(simd, strip, width),
                _ => paint_pairs::<S, WIDEST_STRIP>(simd, strip, width),
            }
            x += width;
            widest = WIDEST_STRIP;
        }
    }

    /// Paints no more than two cells. It takes eight rows whatever it needs, since a texture is transparent all round.
    #[inline(always)]
    fn blit_small(&mut self, texture: &Texture, image_corner: [i16; 2], area: Bounds) {
        let simd = self.simd;
        let last_top = self.top + self.rows - BLOCK_HEIGHT as i16;
        let strip = self.strip(texture, area.left as usize, area.top.min(last_top), image_corner, BLOCK_HEIGHT);
        if area.width() > GROUP_WIDTH {
            return paint_pairs::<S, PAIR_WIDTH>(simd, strip, area.width());
        }
        strip.for_each_row::<GROUP_WIDTH>(
            #[inline(always)]
            |source, target| {
                group::paint(Style::PLAIN, Group::from_slice(simd, source), Group::from_slice(simd, target))
                    .store_slice(target);
            },
        );
    }

    #[inline(always)]
    fn strip<'b>(&'b mut self, texture: &'b Texture, x: usize, y: i16, corner: [i16; 2], rows: usize) -> Strip<'b> {
        let [image_x, image_y] = corner.map(i32::from);
        let first_texel = texture.texel_index(x as i32 - image_x, i32::from(y) - image_y);
        let first_pixel = self.index(x as i32, y.into());
        Strip {
            texels: &texture.texels[first_texel..],
            texel_stride: texture.stride(),
            pixels: &mut self.pixels[first_pixel..],
            pixel_stride: self.stride,
            rows,
        }
    }

    /// There is one span for each row of the area.
    #[inline(never)]
    fn paint_enlarged(&mut self, spans: &[Span], area: Bounds, image: &Enlargement) {
        let mut covered = [0; BAND_HEIGHT];
        for column in area.left as usize / BLOCK_WIDTH..(area.right as usize).div_ceil(BLOCK_WIDTH) {
            let left = (column * BLOCK_WIDTH) as i32;
            let from_here_on = |x: i32| u64::MAX.unbounded_shl((x - left).max(0) as u32);
            for (row, span) in covered.iter_mut().zip(spans) {
                *row = from_here_on(span.from) & !from_here_on(span.to);
            }
            let start = self.index(left, area.top.into());
            let corner = [left, area.top.into()];
            image.paint(self.simd, corner, &covered[..spans.len()], &mut self.pixels[start..], self.stride);
        }
    }

    #[inline(always)]
    fn paint_spans(&mut self, spans: &[Span], source: &impl Sampler<S>, style: Style) {
        let simd = self.simd;
        for &Span { y, from, to } in spans {
            for x in (from..to).step_by(GROUP_WIDTH) {
                let inside = mask32x8::from_bitmask(simd, !(u64::MAX << (to - x).min(GROUP_WIDTH as i32)));
                let source = inside.select(source.group(x as usize, y as usize), Group::splat(simd, 0));
                let start = self.index(x, y);
                let target = &mut self.pixels[start..start + GROUP_WIDTH];
                group::paint(style, source, Group::from_slice(simd, target)).store_slice(target);
            }
        }
    }
}

/// It is kept out of line, so that it is not compiled again for each set of instructions.
#[inline(never)]
fn trace<'a>(scene: &Scene, command: &Command, area: Bounds, scratch: &'a mut Scratch) -> &'a [Span] {
    let Scratch { spans, crossings } = scratch;
    spans.clear();
    for y in area.top.into()..area.bottom.into() {
        scene.list.spans(command, y, crossings, |from, to| spans.push(Span { y, from, to }));
    }
    spans
}

/// Blends the first `width` pixels of each row. The rest of `WIDTH` is made transparent, which leaves the frame as it is.
#[inline(always)]
fn paint_pairs<S: Simd, const WIDTH: usize>(simd: S, strip: Strip, width: usize) {
    let last = WIDTH - PAIR_WIDTH;
    let inside = mask32x16::from_bitmask(simd, !(u64::MAX << (width - last)));
    strip.for_each_row::<WIDTH>(
        #[inline(always)]
        |source, target| {
            for x in (0..WIDTH).step_by(PAIR_WIDTH) {
                let mut pair = Pair::from_slice(simd, &source[x..x + PAIR_WIDTH]);
                if x == last {
                    pair = inside.select(pair, Pair::splat(simd, 0));
                }
                let target = &mut target[x..x + PAIR_WIDTH];
                group::pair_over(pair, Pair::from_slice(simd, target)).store_slice(target);
            }
        },
    );
}

/// Paints up to `width` pixels of each row with a tint or another blend. Returns how many it took.
#[inline(always)]
fn paint_styled<S: Simd>(simd: S, strip: Strip, width: usize, style: Style) -> usize {
    let width = width.min(PAIR_WIDTH);
    let inside = mask32x16::from_bitmask(simd, !(u64::MAX << width));
    strip.for_each_row::<PAIR_WIDTH>(
        #[inline(always)]
        |source, target| {
            let (left, right) = inside.select(Pair::from_slice(simd, source), Pair::splat(simd, 0)).split();
            let (old_left, old_right) = Pair::from_slice(simd, target).split();
            group::paint(style, left, old_left).combine(group::paint(style, right, old_right)).store_slice(target);
        },
    );
    width
}
