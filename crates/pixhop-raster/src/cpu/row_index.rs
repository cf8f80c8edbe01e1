//! Finds the commands that reach a band.
//!
//! Each band scans the places of all commands, 32 at a time and from the front. That is quicker than sorting them into
//! bins first: it runs on every thread, and stops as soon as the band is covered.

use fearless_simd::{i16x32, prelude::*, u32x16};

use super::{BAND_HEIGHT, BLOCK_WIDTH};
use crate::DrawList;
use crate::list::Command;

const CHUNK: usize = 32;
pub(super) const BATCH: usize = 3 * CHUNK;
/// Commands are listed this many at a time.
const RUN: usize = 8;

/// A frame is cut into no more than 32 upright zones, so that a set of them is the bits of a number.
pub(super) type Zones = u32;
pub(super) const EVERY_ZONE: Zones = Zones::MAX;

/// Each thread has its own, since waiting for another to gather a chunk takes longer than gathering it again.
#[derive(Default)]
pub(super) struct RowIndex {
    /// The top and bottom rows of each chunk of commands, and their zones, as far back as any band has needed them.
    rows: Vec<[[i16; CHUNK]; 2]>,
    zones: Vec<[Zones; CHUNK]>,
    /// A zone is 2 to the power of this wide.
    zone_shift: u32,
    chunk_count: usize,
    /// How many chunks the current band has been through.
    scanned: usize,
}

impl RowIndex {
    pub fn begin_frame(&mut self, list: &DrawList) {
        let [width, _] = list.size();
        self.zone_shift = width.div_ceil(Zones::BITS).next_power_of_two().max(BLOCK_WIDTH as u32).ilog2();
        self.chunk_count = list.commands.len().div_ceil(CHUNK);
        self.rows.clear();
        self.rows.reserve(self.chunk_count);
        self.zones.clear();
        self.zones.reserve(self.chunk_count);
    }

    pub fn begin_band(&mut self) {
        self.scanned = 0;
    }

    pub fn skip_the_rest(&mut self) {
        self.scanned = self.chunk_count;
    }

    pub fn has_more(&self) -> bool {
        self.scanned < self.chunk_count
    }

    pub fn share_scanned(&self) -> f32 {
        if self.has_more() { self.scanned as f32 / self.chunk_count as f32 } else { 1.0 }
    }

    /// The zone that a column of pixels is in.
    #[inline(always)]
    pub fn zone(&self, x: usize) -> Zones {
        1 << (x >> self.zone_shift)
    }

    /// Scans some more commands, and lists those that reach the band in one of `zones`. Returns how many it listed.
    #[inline(always)]
    pub fn take_reaching<S: Simd>(
        &mut self,
        simd: S,
        list: &DrawList,
        top: i16,
        zones: Zones,
        found: &mut [u32; BATCH],
    ) -> usize {
        let mut count = 0;
        while count + CHUNK <= BATCH && self.has_more() {
            let mut reaching = self.reaching(simd, list, top, zones) as u32;
            let frontmost = (list.commands.len() - 1 - self.scanned * CHUNK) as u32;
            let hits = reaching.count_ones() as usize;
            // Writing a whole run, however few were found, is quicker than a loop whose end cannot be foreseen.
            let (runs, _) = found[count..count + CHUNK].as_chunks_mut::<RUN>();
            for slots in runs.iter_mut().take(hits.div_ceil(RUN).max(1)) {
                for slot in slots {
                    *slot = frontmost.wrapping_sub(reaching.trailing_zeros());
                    reaching &= reaching.wrapping_sub(1);
                }
            }
            count += hits;
            self.scanned += 1;
        }
        count
    }

    /// A bit for each command of the next chunk that reaches the band in one of `zones`.
    #[inline(always)]
    fn reaching<S: Simd>(&mut self, simd: S, list: &DrawList, top: i16, zones: Zones) -> u64 {
        if self.rows.len() == self.scanned {
            self.gather_rows(list);
        }
        let [tops, bottoms] = &self.rows[self.scanned];
        let starts_above = i16x32::from_slice(simd, tops).simd_lt(top + BAND_HEIGHT as i16);
        let ends_below = i16x32::from_slice(simd, bottoms).simd_gt(top);
        let mut reaching = (starts_above & ends_below).to_bitmask();
        if zones != EVERY_ZONE {
            while self.zones.len() <= self.scanned {
                self.gather_zones(list);
            }
            for first in [0, CHUNK / 2] {
                let shared = u32x16::from_slice(simd, &self.zones[self.scanned][first..first + CHUNK / 2]) & zones;
                reaching &= !(shared.simd_eq(0).to_bitmask() << first);
            }
        }
        reaching
    }

    #[inline(never)]
    fn gather_rows(&mut self, list: &DrawList) {
        let mut tops = [0; CHUNK];
        let mut bottoms = [0; CHUNK];
        for (lane, command) in chunk(list, self.rows.len()) {
            tops[lane] = command.bounds.top;
            bottoms[lane] = command.bounds.bottom;
        }
        self.rows.push([tops, bottoms]);
    }

    #[inline(never)]
    fn gather_zones(&mut self, list: &DrawList) {
        let mut zones = [0; CHUNK];
        for (lane, command) in chunk(list, self.zones.len()) {
            let first = self.zone(command.bounds.left as usize);
            let last = self.zone(command.bounds.right as usize - 1);
            zones[lane] = (last - first) | last;
        }
        self.zones.push(zones);
    }
}

/// The commands of a chunk, each with its place in it. Chunks and places are both counted from the front.
fn chunk(list: &DrawList, number: usize) -> impl Iterator<Item = (usize, &Command)> {
    let end = list.commands.len() - number * CHUNK;
    (0..CHUNK).zip(list.commands[..end].iter().rev())
}
