//! A set of numbers that costs nothing to clone.

use std::sync::Arc;

const BITS_A_WORD: usize = u64::BITS as usize;

#[derive(Clone)]
pub(in crate::kits::map_game) struct Marks(Arc<Vec<u64>>);

impl Marks {
    /// An empty one, for numbers below `limit`.
    pub fn new(limit: usize) -> Self {
        Self(Arc::new(vec![0; limit.div_ceil(BITS_A_WORD)]))
    }

    #[inline]
    pub fn has(&self, number: usize) -> bool {
        self.0[number / BITS_A_WORD] & (1 << (number % BITS_A_WORD)) != 0
    }

    pub fn remove(&mut self, number: usize) {
        Arc::make_mut(&mut self.0)[number / BITS_A_WORD] &= !(1 << (number % BITS_A_WORD));
    }

    pub fn add(&mut self, number: usize) {
        Arc::make_mut(&mut self.0)[number / BITS_A_WORD] |= 1 << (number % BITS_A_WORD);
    }
}
