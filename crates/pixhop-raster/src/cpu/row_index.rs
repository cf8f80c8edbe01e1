//! Finds the commands that reach a band.
//!
//! Each band scans the rows of all commands, 32 at a time. That is quicker than sorting them into bins first: it
//! runs on every thread, and stops as soon as the band is covered.

use fearless_simd::{i16x32, prelude::*};

use crate::DrawList;

pub(super) const CHUNK: usize = 32;

#[derive(Default)]
pub(super) struct RowIndex {
    /// The top and bottom rows of each chunk of commands.
    chunks: Vec<[[i16; CHUNK]; 2]>,
}

impl RowIndex {
    pub fn rebuild(&mut self, list: &DrawList) {
        self.chunks.clear();
        self.chunks.extend(list.commands.chunks(CHUNK).map(|commands| {
            let mut rows = [[0; CHUNK]; 2];
            for (lane, command) in commands.iter().enumerate() {
                (rows[0][lane], rows[1][lane]) = (command.bounds.top, command.bounds.bottom);
            }
            rows
        }));
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// A bit for each command of the chunk that reaches rows `top..bottom`.
    #[inline(always)]
    pub fn reaching<S: Simd>(&self, simd: S, chunk: usize, top: i16, bottom: i16) -> u64 {
        let [tops, bottoms] = &self.chunks[chunk];
        (i16x32::from_slice(simd, tops).simd_lt(bottom) & i16x32::from_slice(simd, bottoms).simd_gt(top)).to_bitmask()
    }
}
