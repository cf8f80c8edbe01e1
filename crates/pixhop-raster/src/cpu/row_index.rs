//! Finds the commands that reach a band.
//!
//! Each band scans the rows of all commands, 32 at a time. That is quicker than sorting them into bins first: it
//! runs on every thread, and stops as soon as the band is covered.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::{i16x32, prelude::*};

use super::BAND_HEIGHT;
use crate::DrawList;

const CHUNK: usize = 32;
pub(super) const BATCH: usize = 3 * CHUNK;
/// Commands are listed this many at a time.
const RUN: usize = 8;

#[derive(Default)]
pub(super) struct RowIndex {
    /// The top and bottom rows of each chunk of commands, gathered by the first band to get that far.
    chunks: Vec<OnceLock<[[i16; CHUNK]; 2]>>,
}

impl RowIndex {
    pub fn reset(&mut self, list: &DrawList) {
        self.chunks.resize_with(list.commands.len().div_ceil(CHUNK), OnceLock::new);
        for chunk in &mut self.chunks {
            chunk.take();
        }
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// Takes chunks from the end of `chunks`, and lists those of their commands that reach the band, last first.
    /// Returns how many it listed.
    #[inline(always)]
    pub fn take_reaching<S: Simd>(
        &self,
        simd: S,
        list: &DrawList,
        chunks: &mut Range<usize>,
        top: i16,
        found: &mut [u32; BATCH],
    ) -> usize {
        let mut count = 0;
        while count + CHUNK <= BATCH
            && let Some(chunk) = chunks.next_back()
        {
            let mut reaching = (self.reaching(simd, list, chunk, top, top + BAND_HEIGHT as i16) as u32).reverse_bits();
            let hits = reaching.count_ones() as usize;
            // Writing a whole run, however few were found, is quicker than a loop whose end cannot be foreseen.
            let (runs, _) = found[count..count + CHUNK].as_chunks_mut::<RUN>();
            for slots in runs.iter_mut().take(hits.div_ceil(RUN).max(1)) {
                for slot in slots {
                    *slot = ((chunk * CHUNK + CHUNK - 1) as u32).wrapping_sub(reaching.trailing_zeros());
                    reaching &= reaching.wrapping_sub(1);
                }
            }
            count += hits;
        }
        count
    }

    /// A bit for each command of the chunk that reaches rows `top..bottom`.
    #[inline(always)]
    fn reaching<S: Simd>(&self, simd: S, list: &DrawList, chunk: usize, top: i16, bottom: i16) -> u64 {
        let [tops, bottoms] = self.chunks[chunk].get_or_init(|| {
            let mut rows = [[0; CHUNK]; 2];
            for (lane, command) in (0..CHUNK).zip(&list.commands[chunk * CHUNK..]) {
                let [tops, bottoms] = &mut rows;
                tops[lane] = command.bounds.top;
                bottoms[lane] = command.bounds.bottom;
            }
            rows
        });
        (i16x32::from_slice(simd, tops).simd_lt(bottom) & i16x32::from_slice(simd, bottoms).simd_gt(top)).to_bitmask()
    }
}
