//! Walks a band's commands front to back, and notes where each can be seen.
//!
//! A bit for each pixel says whether it is still open: damaged, and not yet hidden by something opaque. Painting a
//! whole group or cell when only part of it is open is harmless, since what hides the rest is painted afterwards.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use super::direct::Scratch;
use super::masks::{BlockMask, MaskUnder, each, empty_cells, groups_with_all, groups_with_any, is_empty};
use super::row_index::{BATCH, RowIndex, Zones};
use super::sample::{Mapped, Sampler};
use super::{BAND_BLOCKS, BAND_HEIGHT, BLOCK_CELLS, BLOCK_HEIGHT, BLOCK_WIDTH, GROUP_WIDTH, Scene};
use crate::Bounds;
use crate::list::{Command, Source};
use crate::pixel::{ALPHA_SHIFT, OPAQUE};

/// This stands in place of an index where there is nothing to point to.
pub(super) const NONE: u32 = u32::MAX;

/// Past this many groups in a band, transformed images are sampled as they are painted, and hide nothing.
const MOST_SAMPLES: usize = 1 << 16;

/// The part of one command that shows in one column.
#[derive(Clone, Copy)]
pub(super) struct Fragment {
    pub command: u32,
    /// The next one toward the front in the same column.
    pub next: u32,
    /// Its index in [`Visibility::details`]. A whole blit has none, nor has a colour behind all else.
    pub detail: u32,
    /// Where the source replaces what is there: cells of the column if it has no detail, else groups of one block.
    pub copy: u64,
    /// Where it needs blending.
    pub blend: u64,
}

/// What a fragment needs if it is clipped, transformed or a shape.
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
        self.open_blocks &= !(u8::from(is_empty(still_open)) << row);
    }
}

/// One thread's working memory. Aligned so that two threads never write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Visibility {
    pub columns: Vec<Column>,
    pub fragments: Vec<Fragment>,
    pub details: Vec<Detail>,
    pub samples: Vec<[u32; GROUP_WIDTH]>,
    pub shapes: Scratch,
    pub rows: RowIndex,
    /// The band's commands from the front, as far as they have been listed.
    pub listed: Vec<u32>,
}

impl Visibility {
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, scene: &Scene, band: usize) {
        self.fragments.clear();
        self.details.clear();
        self.samples.clear();
        self.open_damaged(scene, band);
        let top = (band * BAND_HEIGHT) as i32;
        let mut already_listed = 0;
        let mut found = [0; BATCH];
        while self.rows.has_more() || already_listed < self.listed.len() {
            let mut open_zones = 0;
            for (at, column) in self.columns.iter().enumerate() {
                open_zones |= self.rows.zone(at * BLOCK_WIDTH) * Zones::from(column.open_blocks != 0);
            }
            if open_zones == 0 {
                return;
            }
            let mut count = (self.listed.len() - already_listed).min(BATCH);
            found[..count].copy_from_slice(&self.listed[already_listed..][..count]);
            already_listed += count;
            if count == 0 {
                count = self.rows.take_reaching(simd, scene.list, top as i16, open_zones, &mut found);
            }
            for &index in &found[..count] {
                self.add(simd, scene, index as usize, top);
            }
        }
    }

    #[inline(always)]
    fn open_damaged(&mut self, scene: &Scene, band: usize) {
        let [width, height] = scene.list.size().map(|side| side as usize);
        self.columns.resize(width.div_ceil(BLOCK_WIDTH), Column::default());
        for (index, column) in self.columns.iter_mut().enumerate() {
            column.open_blocks = 0;
            column.backmost = NONE;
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
        let Source::Blit { texture, orientation, is_whole: true, x, y } = command.source else {
            let [width, height] = scene.list.size();
            if matches!(command.source, Source::Fill)
                && command.style.can_hide()
                && bounds == Bounds::of_size(width, height)
            {
                self.add_background(simd, index);
            } else if self.columns[columns.clone()].iter().any(|column| column.open_blocks & rows != 0) {
                self.trace_area(scene, command, band_top, columns.clone(), lines);
                for column in columns {
                    for (row, _) in each((self.columns[column].open_blocks & rows).into()) {
                        self.add_detailed(simd, scene, index, band_top, column, row % BAND_BLOCKS);
                    }
                }
            }
            return;
        };
        let texture = scene.textures.oriented(texture, orientation);
        let y = band_top - i32::from(y);
        for (at, column) in columns.clone().zip(&mut self.columns[columns]) {
            if column.open_blocks & rows == 0 {
                continue;
            }
            // Taking every block, reached or not, is quicker than a loop whose length cannot be foreseen.
            let x = (at * BLOCK_WIDTH) as i32 - i32::from(x);
            let mut shown = 0;
            let mut opaque = 0;
            let ink = MaskUnder::new(texture, &texture.ink, x, y);
            for row in 0..BAND_BLOCKS {
                shown |= u64::from(!empty_cells(ink.block(simd, row) & u64x8::from_slice(simd, &column.open[row])))
                    << (row * BLOCK_CELLS);
            }
            if shown == 0 {
                continue;
            }
            if texture.has_solid && command.style.can_hide() {
                let solid = MaskUnder::new(texture, &texture.solid, x, y);
                for row in 0..BAND_BLOCKS {
                    let see_through = !solid.block(simd, row);
                    column.close(row, u64x8::from_slice(simd, &column.open[row]) & see_through);
                    opaque |= u64::from(empty_cells(see_through)) << (row * BLOCK_CELLS);
                }
            }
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

    /// Adds a colour that fills the frame, and so every cell that is still open.
    #[inline(always)]
    fn add_background<S: Simd>(&mut self, simd: S, index: usize) {
        for column in self.columns.iter_mut().filter(|column| column.open_blocks != 0) {
            let mut copy = 0;
            for (row, open) in column.open.iter().enumerate() {
                copy |= u64::from(!empty_cells(u64x8::from_slice(simd, open))) << (row * BLOCK_CELLS);
            }
            column.open = Default::default();
            column.open_blocks = 0;
            let next = std::mem::replace(&mut column.backmost, self.fragments.len() as u32);
            self.fragments.push(Fragment { command: index as u32, next, detail: NONE, copy, blend: 0 });
        }
    }

    /// Adds one block of a command whose area has been traced.
    #[inline(always)]
    fn add_detailed<S: Simd>(&mut self, simd: S, scene: &Scene, index: usize, band_top: i32, at: usize, row: usize) {
        let command = &scene.list.commands[index];
        let column = &mut self.columns[at];
        let left = (at * BLOCK_WIDTH) as i32;
        let top = band_top + (row * BLOCK_HEIGHT) as i32;
        let open = u64x8::from_slice(simd, &column.open[row]);
        let mut ink = u64x8::from_slice(simd, &column.area[row]);
        let mut solid = ink;
        let mut first_sample = NONE;
        match command.source {
            Source::Blit { texture, orientation, x, y, .. } => {
                let texture = scene.textures.oriented(texture, orientation);
                let x = left - i32::from(x);
                let y = band_top - i32::from(y);
                ink &= MaskUnder::new(texture, &texture.ink, x, y).block(simd, row);
                solid &= MaskUnder::new(texture, &texture.solid, x, y).block(simd, row);
            }
            // Only sampling tells which of its pixels are opaque. The samples are kept for painting.
            Source::Mapped { texture, mapping } if !scene.textures.upright(texture).is_opaque => {
                let texture = scene.textures.upright(texture);
                let mut opaque = BlockMask::default();
                if texture.has_solid && command.style.can_hide() && self.samples.len() < MOST_SAMPLES {
                    first_sample = self.samples.len() as u32;
                    let image = Mapped::new(simd, texture, &scene.list.mappings[mapping as usize], [left, top]);
                    for (x, y) in each(groups_with_any(ink & open)) {
                        let group = image.group(x * GROUP_WIDTH, y);
                        opaque[y] |= (group >> ALPHA_SHIFT).simd_eq(OPAQUE).to_bitmask() << (x * GROUP_WIDTH);
                        self.samples.push(group.to_array());
                    }
                }
                solid &= u64x8::from_slice(simd, &opaque);
            }
            _ => {}
        }
        let shown = groups_with_any(ink & open);
        let mut copy = 0;
        if shown == 0 {
            return;
        }
        if command.style.can_hide() {
            column.close(row, open & !solid);
            copy = shown & groups_with_all(solid);
        }
        let next = std::mem::replace(&mut column.backmost, self.fragments.len() as u32);
        let detail = self.details.len() as u32;
        self.fragments.push(Fragment { command: index as u32, next, detail, copy, blend: shown & !copy });
        self.details.push(Detail { covered: ink.to_array(), row: row as u32, first_sample });
    }

    #[inline(never)]
    fn trace_area(
        &mut self,
        scene: &Scene,
        command: &Command,
        band_top: i32,
        columns: Range<usize>,
        lines: Range<usize>,
    ) {
        for column in &mut self.columns[columns] {
            column.area = Default::default();
        }
        // A rectangle's rows are all alike, so one stands for all.
        let is_rectangle = matches!(command.source, Source::Fill | Source::Blit { .. });
        for line in lines.clone().take(if is_rectangle { 1 } else { BAND_HEIGHT }) {
            scene.list.spans(
                command,
                band_top + line as i32,
                &mut self.shapes.crossings,
                #[inline(always)]
                |from, to| {
                    let mut from = from as usize;
                    let to = to as usize;
                    while from < to {
                        let area = self.columns[from / BLOCK_WIDTH].area.as_flattened_mut();
                        let bit = from % BLOCK_WIDTH;
                        let count = (to - from).min(BLOCK_WIDTH - bit);
                        let pixels = u64::MAX >> (BLOCK_WIDTH - count) << bit;
                        if is_rectangle {
                            area[lines.clone()].fill(pixels)
                        } else {
                            area[line] |= pixels
                        }
                        from += count;
                    }
                },
            );
        }
    }

    /// Empties its lists and grows them to at least these capacities. Returns the capacities that they then have.
    pub fn reserve(&mut self, [fragments, details, samples, crossings, spans, listed]: [usize; 6]) -> [usize; 6] {
        fn grow<T>(list: &mut Vec<T>, capacity: usize) -> usize {
            list.clear();
            list.reserve_exact(capacity);
            list.capacity()
        }
        [
            grow(&mut self.fragments, fragments),
            grow(&mut self.details, details),
            grow(&mut self.samples, samples),
            grow(&mut self.shapes.crossings, crossings),
            grow(&mut self.shapes.spans, spans),
            grow(&mut self.listed, listed),
        ]
    }
}
