//! Finds the cells that may differ from the last frame, by comparing the two draw lists.
//!
//! Commands are paired in order, and each one left without an equal partner damages its bounds. Any such pairing
//! is exact: an undamaged pixel is touched by the same commands in the same order. A better one only saves time.

use super::{BAND_BLOCKS, BLOCK_CELLS, BLOCK_HEIGHT, BLOCK_WIDTH};
use crate::list::{Command, Source};
use crate::{Bounds, DrawList, Orientation, Textures};

const CELL: usize = BLOCK_HEIGHT;

/// How far ahead to look for a partner after sprites were added or removed.
const LOOK_AHEAD: usize = 24;
/// Where everything moves there are no partners, so after a few misses in a row it looks only now and then.
const FEW_MISSES: usize = 4;
const MISSES_BETWEEN_LOOKS: usize = 32;

/// What finding one change costs, as a number of repainted pixels.
const COST_OF_A_CHANGE: usize = 512;

#[derive(Default)]
pub(super) struct Damage {
    frame: Bounds,
    columns: usize,
    /// A byte for each block, with a bit for each of its cells.
    blocks: Vec<u8>,
}

impl Damage {
    pub fn reset(&mut self, width: u32, height: u32) {
        self.frame = Bounds::of_size(width, height);
        self.columns = self.frame.width().div_ceil(BLOCK_WIDTH);
        self.blocks.clear();
        self.blocks.resize(self.columns * self.frame.height().div_ceil(BLOCK_HEIGHT), 0);
    }

    pub fn add(&mut self, bounds: Bounds) {
        if bounds.is_empty() {
            return;
        }
        let first = bounds.left as usize / CELL;
        let last = (bounds.right as usize - 1) / CELL;
        for column in first / BLOCK_CELLS..=last / BLOCK_CELLS {
            let cells = (u8::MAX << first.saturating_sub(column * BLOCK_CELLS))
                & (u8::MAX >> (column * BLOCK_CELLS + (BLOCK_CELLS - 1)).saturating_sub(last));
            for row in bounds.top as usize / CELL..(bounds.bottom as usize).div_ceil(CELL) {
                self.blocks[row * self.columns + column] |= cells;
            }
        }
    }

    pub fn add_changes(&mut self, old: &DrawList, new: &DrawList, textures: &Textures, old_revision: u64) {
        // Once this much has changed, nearly everything is damaged anyway.
        let mut allowance = self.frame.width() * self.frame.height() * 3 / 2;
        let old_count = old.commands.len();
        let new_count = new.commands.len();
        let same = |i: usize, j: usize| i < old_count && j < new_count && old.draws_same(i, new, j);
        let mut i = 0;
        let mut j = 0;
        let mut misses = 0;
        while i < old_count || j < new_count {
            if same(i, j) {
                i += 1;
                j += 1;
                misses = 0;
                continue;
            }
            let old_left = old_count - i;
            let new_left = new_count - j;
            let surplus = old_left.abs_diff(new_left);
            let mut skips = (None, None);
            if misses < FEW_MISSES || misses.is_multiple_of(MISSES_BETWEEN_LOOKS) {
                skips = (skip_to_partner(old, i, new, j, surplus), skip_to_partner(new, j, old, i, surplus));
            }
            misses += 1;
            let (removed, added) = match skips {
                (Some(removed), added) if added.is_none_or(|added| removed <= added) => (removed, 0),
                (_, Some(added)) => (0, added),
                _ => (old_left.min(1), new_left.min(1)),
            };
            for command in old.commands[i..i + removed].iter().chain(&new.commands[j..j + added]) {
                let cost = command.bounds.width() * command.bounds.height() + COST_OF_A_CHANGE;
                let Some(left) = allowance.checked_sub(cost) else { return self.add(self.frame) };
                allowance = left;
                self.add(command.bounds);
            }
            i += removed;
            j += added;
        }
        if textures.revision() != old_revision {
            for command in &new.commands {
                if command.texture().is_some_and(|texture| textures.changed_since(texture, old_revision)) {
                    self.add_changed_texture(command, textures, old_revision);
                }
            }
        }
    }

    fn add_changed_texture(&mut self, command: &Command, textures: &Textures, old_revision: u64) {
        if let Source::Blit { texture, orientation, x, y, .. } = command.source
            && orientation == Orientation::default()
            && let Some(patches) = textures.patches_since(texture, old_revision)
        {
            let [x, y] = [x, y].map(f64::from);
            for [left, top, right, bottom] in patches.map(Bounds::edges) {
                self.add(command.bounds.within([x + left, y + top, x + right, y + bottom]));
            }
        } else {
            self.add(command.bounds);
        }
    }

    pub fn cells_in_band(&self, band: usize) -> usize {
        let blocks = self.blocks.iter().skip(band * BAND_BLOCKS * self.columns).take(BAND_BLOCKS * self.columns);
        blocks.map(|cells| cells.count_ones() as usize).sum()
    }

    pub fn cell_count(&self) -> usize {
        self.blocks.iter().map(|cells| cells.count_ones() as usize).sum()
    }

    /// The damaged cells of a block; none outside the frame.
    #[inline(always)]
    pub fn cells(&self, column: usize, row: usize) -> u8 {
        self.blocks.get(row * self.columns + column).copied().unwrap_or(0)
    }

    /// Each run of damaged cells in a row.
    pub fn areas(&self) -> impl Iterator<Item = Bounds> + '_ {
        let damaged_rows =
            self.blocks.chunks(self.columns.max(1)).enumerate().filter(|(_, row)| row.iter().any(|&cells| cells != 0));
        damaged_rows.flat_map(move |(row, blocks)| {
            let is_damaged = move |cell: &usize| {
                blocks.get(cell / BLOCK_CELLS).is_some_and(|cells| cells >> (cell % BLOCK_CELLS) & 1 == 1)
            };
            let mut cells = 0..=blocks.len() * BLOCK_CELLS;
            std::iter::from_fn(move || {
                let first = cells.find(is_damaged)?;
                let end = cells.find(|cell| !is_damaged(cell))?;
                Some(self.frame.within([first, row, end, row + 1].map(|cell| (cell * CELL) as f64)))
            })
        })
    }
}

/// How many commands of `list` to skip, from `from`, to reach the partner of `other`'s command `index`. Besides the
/// next few it tries `surplus`, which is right when that many were added or removed in one place.
fn skip_to_partner(list: &DrawList, from: usize, other: &DrawList, index: usize, surplus: usize) -> Option<usize> {
    let bounds = other.commands.get(index)?.bounds;
    let ahead = &list.commands[from..];
    let is_partner = |&skip: &usize| ahead[skip].bounds == bounds && list.draws_same(from + skip, other, index);
    (1..ahead.len().min(LOOK_AHEAD))
        .find(is_partner)
        .or(Some(surplus).filter(|&skip| skip < ahead.len()).filter(is_partner))
}
