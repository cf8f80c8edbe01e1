//! Walks a band's commands front to back, and notes where each can be seen.
//!
//! A bit for each pixel says whether it is still open: damaged, and not yet hidden by something opaque. Painting a
//! whole group or cell when only part of it is open is harmless, since what hides the rest is painted afterwards.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use super::masks::{BlockMask, cells_with_any, each, groups_with_all, groups_with_any, mask_under};
use super::row_index::CHUNK;
use super::sample::{Mapped, Sampler};
use super::{BAND_BLOCKS, BAND_HEIGHT, BLOCK_HEIGHT, BLOCK_WIDTH, Scene};
use crate::list::{Command, Source};
use crate::shape::Crossings;

/// In place of an index.
pub(super) const NONE: u32 = u32::MAX;

/// Past this many groups in a band, transformed images are sampled as they are painted, and hide nothing.
const MOST_SAMPLES: usize = 1 << 16;

/// The part of one command that shows in one column.
#[derive(Clone, Copy)]
pub(super) struct Fragment {
    pub command: u32,
    /// The next one toward the front in the same column.
    pub next: u32,
    /// Its index in [`Visibility::details`]. A plain blit has none.
    pub detail: u32,
    /// Where the source replaces what is there: cells of the column for a plain blit, else groups of one block.
    pub copy: u64,
    /// Where it needs blending.
    pub blend: u64,
}

/// What a fragment needs if it is clipped, tinted, transformed or a shape.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    pub covered: BlockMask,
    /// Which block of the column it is in.
    pub row: u32,
    /// Where its groups start in [`Visibility::samples`], if they are there.
    pub first_sample: u32,
}

/// A band's blocks one above the other. It is painted as a whole, so that it stays in the fastest cache.
#[derive(Clone, Default)]
pub(super) struct Column {
    pub open: [BlockMask; BAND_BLOCKS],
    /// A bit for each block that has an open pixel.
    open_blocks: u8,
    pub backmost: u32,
    /// The pixels that the current command covers.
    area: [BlockMask; BAND_BLOCKS],
}

impl Column {
    #[inline(always)]
    fn close<S: Simd>(&mut self, row: usize, still_open: u64x8<S>) {
        still_open.store_slice(&mut self.open[row]);
        self.open_blocks &= !(u8::from(groups_with_any(still_open) == 0) << row);
    }

    #[inline(always)]
    fn open_rows(&self, among: u8) -> impl Iterator<Item = usize> + use<> {
        each((self.open_blocks & among).into()).map(|(row, _)| row % BAND_BLOCKS)
    }
}

/// One thread's working memory. Aligned so that two threads never write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Visibility {
    pub columns: Vec<Column>,
    pub fragments: Vec<Fragment>,
    pub details: Vec<Detail>,
    pub samples: Vec<[u32; 8]>,
    crossings: Crossings,
}

impl Visibility {
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, scene: &Scene, band: usize) {
        self.reserve([0; 4]);
        self.open_damaged(scene, band);
        let top = (band * BAND_HEIGHT) as i32;
        let mut closed_columns = 0;
        for chunk in (0..scene.rows.chunk_count()).rev() {
            let mut reaching = scene.rows.reaching(simd, chunk, top as i16, (top + BAND_HEIGHT as i32) as i16);
            closed_columns +=
                self.columns[closed_columns..].iter().take_while(|column| column.open_blocks == 0).count();
            if closed_columns == self.columns.len() {
                return;
            }
            while let Some(lane) = reaching.checked_ilog2() {
                reaching ^= 1 << lane;
                self.add(simd, scene, chunk * CHUNK + lane as usize, top);
            }
        }
    }

    #[inline(always)]
    fn open_damaged(&mut self, scene: &Scene, band: usize) {
        let [width, height] = scene.list.size().map(|side| side as usize);
        self.columns.resize(width.div_ceil(BLOCK_WIDTH), Column::default());
        for (index, column) in self.columns.iter_mut().enumerate() {
            (column.open_blocks, column.backmost) = (0, NONE);
            let in_frame = u64::MAX >> ((index + 1) * BLOCK_WIDTH).saturating_sub(width);
            for (row, block) in column.open.iter_mut().enumerate() {
                let cells = scene.damage.cells(index, band * BAND_BLOCKS + row);
                column.open_blocks |= u8::from(cells != 0) << row;
                *block = [u64::from_le_bytes(std::array::from_fn(|cell| (cells >> cell & 1) * 255)) & in_frame;
                    BLOCK_HEIGHT];
            }
            column.open.as_flattened_mut()[(height - band * BAND_HEIGHT).min(BAND_HEIGHT)..].fill(0);
        }
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, scene: &Scene, index: usize, band_top: i32) {
        let command = &scene.list.commands[index];
        let bounds = command.bounds;
        let columns = bounds.left as usize / BLOCK_WIDTH..(bounds.right as usize).div_ceil(BLOCK_WIDTH);
        let in_band = |y: i16| (i32::from(y) - band_top).clamp(0, BAND_HEIGHT as i32) as usize;
        let lines = in_band(bounds.top)..in_band(bounds.bottom);
        let rows = ((1u32 << lines.end.div_ceil(BLOCK_HEIGHT)) - (1 << (lines.start / BLOCK_HEIGHT))) as u8;
        if self.columns[columns.clone()].iter().all(|column| column.open_blocks & rows == 0) {
            return;
        }
        let Source::Blit { texture, orientation, is_plain: true, x, y } = command.source else {
            self.trace_area(scene, command, band_top, columns.clone(), lines);
            for column in columns {
                for row in self.columns[column].open_rows(rows) {
                    self.add_detailed(simd, scene, index, band_top, column, row);
                }
            }
            return;
        };
        let texture = scene.textures.oriented(texture, orientation);
        for (at, column) in columns.clone().zip(&mut self.columns[columns]) {
            let (x, mut shown, mut opaque) = ((at * BLOCK_WIDTH) as i32 - i32::from(x), 0, 0);
            for row in column.open_rows(rows) {
                let y = band_top + (row * BLOCK_HEIGHT) as i32 - i32::from(y);
                let open = u64x8::from_slice(simd, &column.open[row]);
                shown |=
                    cells_with_any(groups_with_any(mask_under(simd, texture, &texture.ink, x, y) & open)) << (row * 8);
                if texture.has_solid {
                    let solid = mask_under(simd, texture, &texture.solid, x, y);
                    column.close(row, open & !solid);
                    opaque |= (cells_with_any(!groups_with_all(solid)) ^ 255) << (row * 8);
                }
            }
            if shown != 0 {
                let next = std::mem::replace(&mut column.backmost, self.fragments.len() as u32);
                self.fragments.push(Fragment {
                    command: index as u32,
                    next,
                    detail: NONE,
                    copy: shown & opaque,
                    blend: shown & !opaque,
                });
            }
        }
    }

    /// Adds one block of a command whose area has been traced.
    #[inline(always)]
    fn add_detailed<S: Simd>(&mut self, simd: S, scene: &Scene, index: usize, band_top: i32, at: usize, row: usize) {
        let (command, column) = (&scene.list.commands[index], &mut self.columns[at]);
        let (left, top) = ((at * BLOCK_WIDTH) as i32, band_top + (row * BLOCK_HEIGHT) as i32);
        let (open, mut ink) = (u64x8::from_slice(simd, &column.open[row]), u64x8::from_slice(simd, &column.area[row]));
        let (mut solid, mut first_sample) = (ink, NONE);
        match command.source {
            Source::Blit { texture, orientation, x, y, .. } => {
                let (texture, x, y) =
                    (scene.textures.oriented(texture, orientation), left - i32::from(x), top - i32::from(y));
                ink &= mask_under(simd, texture, &texture.ink, x, y);
                solid &= mask_under(simd, texture, &texture.solid, x, y);
            }
            // Only sampling tells which of its pixels are opaque. The samples are kept for painting.
            Source::Mapped { texture, mapping } if !scene.textures.upright(texture).is_opaque => {
                let (texture, mut opaque) = (scene.textures.upright(texture), BlockMask::default());
                if texture.has_solid && command.style.can_hide() && self.samples.len() < MOST_SAMPLES {
                    first_sample = self.samples.len() as u32;
                    let image = Mapped::new(simd, texture, &scene.list.mappings[mapping as usize], [left, top]);
                    for (x, y) in each(groups_with_any(ink & open)) {
                        let group = image.group(x * 8, y);
                        opaque[y] |= (group >> 24).simd_eq(255).to_bitmask() << (x * 8);
                        self.samples.push(group.to_array());
                    }
                }
                solid &= u64x8::from_slice(simd, &opaque);
            }
            _ => {}
        }
        let (shown, mut copy) = (groups_with_any(ink & open), 0);
        if shown == 0 {
            return;
        }
        if command.style.can_hide() {
            column.close(row, open & !solid);
            copy = shown & groups_with_all(solid);
        }
        let (next, detail) =
            (std::mem::replace(&mut column.backmost, self.fragments.len() as u32), self.details.len() as u32);
        self.fragments.push(Fragment { command: index as u32, next, detail, copy, blend: shown & !copy });
        self.details.push(Detail { covered: ink.to_array(), row: row as u32, first_sample });
    }

    #[inline(always)]
    fn trace_area(
        &mut self,
        scene: &Scene,
        command: &Command,
        band_top: i32,
        columns: Range<usize>,
        lines: Range<usize>,
    ) {
        self.columns[columns].iter_mut().for_each(|column| column.area = Default::default());
        for line in lines {
            scene.list.spans(
                command,
                band_top + line as i32,
                &mut self.crossings,
                #[inline(always)]
                |from, to| {
                    let (mut from, to) = (from as usize, to as usize);
                    while from < to {
                        let (column, bit) = (from / BLOCK_WIDTH, from % BLOCK_WIDTH);
                        let count = (to - from).min(BLOCK_WIDTH - bit);
                        self.columns[column].area.as_flattened_mut()[line] |= u64::MAX >> (BLOCK_WIDTH - count) << bit;
                        from += count;
                    }
                },
            );
        }
    }

    /// Empties its lists and grows them to at least these capacities. Returns the capacities that they then have.
    pub fn reserve(&mut self, [fragments, details, samples, crossings]: [usize; 4]) -> [usize; 4] {
        fn grow<T>(list: &mut Vec<T>, capacity: usize) -> usize {
            list.clear();
            list.reserve_exact(capacity);
            list.capacity()
        }
        [
            grow(&mut self.fragments, fragments),
            grow(&mut self.details, details),
            grow(&mut self.samples, samples),
            grow(&mut self.crossings, crossings),
        ]
    }
}
