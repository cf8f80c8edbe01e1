//! The broad phase: finds the rectangles near another without looking at all of them.
//!
//! Each rectangle is filed once, under the grid cell of its top left corner. The grid wraps around, so its memory
//! follows the number of rectangles and not how far apart they are. Those larger than a cell go in a coarser grid.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::values::{Rect, sort_by_number};

/// Up to this many rectangles are quicker to look through than to file.
const FEW: usize = 16;
/// The size of a cell is chosen from the sizes of about this many rectangles.
const SAMPLES: usize = 64;
/// A cell is more than this many times as wide as a typical rectangle.
const RECTANGLES_A_CELL: f64 = 2.0;
const RECTANGLES_A_SMALL_CELL: f64 = 1.25;
/// These are half of the cells round one, so that each two neighbours are compared once.
const LATER_NEIGHBOURS: [[i64; 2]; 4] = [[1, 0], [-1, 1], [0, 1], [1, 1]];
/// Rectangles of this size are too large for a grid whose cells are a whole number of pixels.
const TOO_LARGE: f64 = 1e15;
/// Cells are counted only this far from zero, so that sums of two fit in an `i64`.
const FARTHEST_CELL: f64 = 1e18;

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    /// A power of two, so that multiplying by it is exact.
    cells_per_pixel: f64,
    /// The grid has 2 to this power cells on each side.
    side_bits: u32,
    /// Where each cell's entries start; empty if there is no grid.
    starts: Vec<u32>,
    entries: Vec<(Rect, u32)>,
    larger: Option<Box<Index>>,
}

impl Index {
    /// Files each rectangle with a number, which queries give back. It sorts in the spare half of `entries`,
    /// because fresh memory is slow to touch.
    pub fn new(entries: Vec<(Rect, u32)>) -> Self {
        Self::with_cells_of(RECTANGLES_A_CELL, entries)
    }

    /// An index for [`Index::overlapping_pairs`], which is quickest with the smallest cells.
    pub fn for_pairs(entries: Vec<(Rect, u32)>) -> Self {
        Self::with_cells_of(RECTANGLES_A_SMALL_CELL, entries)
    }

    fn with_cells_of(rectangles_a_cell: f64, mut entries: Vec<(Rect, u32)>) -> Self {
        let extent = |(rect, _): &(Rect, u32)| rect.w.max(rect.h);
        let mut sample: Vec<f64> = entries.iter().step_by(entries.len() / SAMPLES + 1).map(extent).collect();
        sort_by_number(&mut sample, |&extent| extent);
        let typical = match sample.get(sample.len() / 2) {
            Some(&typical) if entries.len() > FEW && typical < TOO_LARGE => typical,
            _ => return Self { entries, ..Self::default() },
        };
        let cell = ((typical * rectangles_a_cell) as u64 + 1).next_power_of_two() as f64;
        let larger: Vec<_> = entries.extract_if(.., |entry| extent(entry) >= cell).collect();

        let side_bits = entries.len().max(FEW).ilog2() / 2 + 1;
        let mut index = Self { cells_per_pixel: 1.0 / cell, side_bits, ..Self::default() };
        let slots: Vec<u32> =
            entries.iter().map(|(rect, _)| index.slot(index.cell(rect.x), index.cell(rect.y)) as u32).collect();
        index.starts = vec![0; (1 << (2 * side_bits)) + 1];
        for &slot in &slots {
            index.starts[slot as usize] += 1;
        }
        let mut total = 0;
        for start in &mut index.starts {
            total += *start;
            *start = total;
        }
        // Only small numbers are scattered. The entries are then fetched in order, which the processor can overlap.
        let mut order = vec![0; entries.len()];
        for (entry, slot) in (0u32..).zip(slots) {
            index.starts[slot as usize] -= 1;
            order[index.starts[slot as usize] as usize] = entry;
        }
        for &entry in &order {
            entries.push(entries[entry as usize]);
        }
        entries.drain(..order.len());
        index.entries = entries;
        if !larger.is_empty() {
            index.larger = Some(Box::new(Self::with_cells_of(rectangles_a_cell, larger)));
        }
        index
    }

    #[inline]
    fn cell(&self, at: f64) -> i64 {
        let cells = (at * self.cells_per_pixel).clamp(-FARTHEST_CELL, FARTHEST_CELL);
        // This rounds down, as `floor` does, but without a library call.
        cells as i64 - i64::from(cells < cells as i64 as f64)
    }

    #[inline]
    fn slot(&self, column: i64, row: i64) -> usize {
        let wrap = (1 << self.side_bits) - 1;
        ((row & wrap) << self.side_bits | column & wrap) as usize
    }

    /// Passes on, once each and in no useful order, the rectangles that overlap or touch `area`, with their numbers.
    #[inline]
    pub fn near(&self, area: Rect, mut found: impl FnMut(Rect, u32)) {
        let right = area.right();
        let bottom = area.bottom();
        let mut search = |entries: &[(Rect, u32)]| {
            for (rect, number) in entries {
                if (rect.x <= right) & (rect.y <= bottom) & (area.x <= rect.right()) & (area.y <= rect.bottom()) {
                    found(*rect, *number);
                }
            }
        };
        for index in self.grids() {
            if index.starts.is_empty() {
                search(&index.entries);
                continue;
            }
            // A rectangle that is filed one cell up or to the left may reach into the area.
            let left = index.cell(area.x) - 1;
            let top = index.cell(area.y) - 1;
            let columns = index.cell(right) - left + 1;
            let rows = index.cell(bottom) - top + 1;
            let side = 1 << index.side_bits;
            let between =
                |from: usize, to: usize| &index.entries[index.starts[from] as usize..index.starts[to] as usize];
            let columns = columns.clamp(0, side);
            let before_wrap = columns.min(side - (left & (side - 1)));
            for row in top..top + rows.min(side) {
                let first = index.slot(left, row);
                let row_start = index.slot(0, row);
                search(between(first, first + before_wrap as usize));
                if columns > before_wrap {
                    search(between(row_start, row_start + (columns - before_wrap) as usize));
                }
            }
        }
    }

    /// The numbers of each two rectangles that overlap, once and in no useful order.
    pub fn overlapping_pairs(&self) -> Vec<[u32; 2]> {
        let mut pairs = Vec::new();
        for index in self.grids() {
            let cell_at = |slot: usize| index.starts[slot] as usize..index.starts[slot + 1] as usize;
            for (place, &(rect, number)) in index.entries.iter().enumerate() {
                let mut compare = |others: &[(Rect, u32)]| {
                    // Writing every pair and keeping only some is quicker than a branch that cannot be foreseen.
                    let mut count = pairs.len();
                    pairs.resize(count + others.len(), [0; 2]);
                    for &(other, other_number) in others {
                        pairs[count] = [number, other_number];
                        let overlaps = (rect.x < other.right())
                            & (other.x < rect.right())
                            & (rect.y < other.bottom())
                            & (other.y < rect.bottom());
                        count += usize::from(overlaps);
                    }
                    pairs.truncate(count);
                };
                if index.starts.is_empty() {
                    compare(&index.entries[place + 1..]);
                    continue;
                }
                let column = index.cell(rect.x);
                let row = index.cell(rect.y);
                compare(&index.entries[place + 1..cell_at(index.slot(column, row)).end]);
                for [across, down] in LATER_NEIGHBOURS {
                    compare(&index.entries[cell_at(index.slot(column + across, row + down))]);
                }
                if let Some(larger) = &index.larger {
                    larger.near(rect, |other, other_number| compare(&[(other, other_number)]));
                }
            }
        }
        pairs
    }

    /// This grid, and then each coarser one.
    #[inline]
    fn grids(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |index| index.larger.as_deref())
    }
}

/// An index that is made only once it has been asked for often enough to pay, and dropped on any change.
#[derive(Debug, Default)]
pub(crate) struct LazyIndex {
    index: OnceLock<Box<Index>>,
    queries: AtomicU32,
}

impl LazyIndex {
    #[inline]
    pub fn forget(&mut self) {
        let queries = self.queries.get_mut();
        if *queries > 0 {
            *queries = 0;
            self.index.take();
        }
    }

    pub fn get(&self, make: impl FnOnce() -> Index) -> Option<&Index> {
        const QUERIES_THAT_PAY_FOR_IT: u32 = 8;
        if self.index.get().is_none() {
            let earlier_queries = self.queries.fetch_add(1, Ordering::Relaxed);
            if earlier_queries < QUERIES_THAT_PAY_FOR_IT {
                return None;
            }
        }
        Some(self.index.get_or_init(|| Box::new(make())))
    }
}

impl Clone for LazyIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}
