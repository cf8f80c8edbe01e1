//! What makes two states the same to the solver.

use std::hash::{Hash, Hasher};

use crate::values::{Vec2, nearest_pixel};

/// Collects what tells one state of a game from another. A search runs with coarse keys first, and again with fine
/// ones before it gives up.
pub struct StateKey {
    hash: KeyHasher,
    /// A hash of only what the game has said must be exactly the same.
    situation: KeyHasher,
    /// A hash of where the crates are, if there are any.
    pub(crate) crates: Option<u64>,
    pub(crate) is_fine: bool,
    /// Whether the player could start a jump. From such states every move is followed all the way to its landing.
    pub(crate) has_footing: bool,
    /// Whether it includes the place of something that moves by itself, so that waiting may change it.
    pub(crate) rewards_waiting: bool,
}

impl StateKey {
    pub(crate) fn new(is_fine: bool) -> Self {
        Self {
            hash: KeyHasher::default(),
            situation: KeyHasher::default(),
            crates: None,
            is_fine,
            has_footing: true,
            rewards_waiting: false,
        }
    }

    /// Adds something that must be exactly the same, such as the level or whether a door is open.
    #[inline]
    pub fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.situation);
    }

    /// Adds something that tells states apart, but does not make one a step forward.
    #[inline]
    pub(crate) fn add_detail(&mut self, value: impl Hash) {
        value.hash(&mut self.hash);
    }

    /// Adds a position or a velocity to within `step`, or a quarter of that in the fine search.
    pub fn add_roughly(&mut self, value: impl Into<Vec2>, step: f64) {
        let step = if self.is_fine { step / 4.0 } else { step };
        let value = value.into();
        self.add_steps(value.x, step);
        self.add_steps(value.y, step);
    }

    #[inline]
    pub(crate) fn add_steps(&mut self, value: f64, step: f64) {
        self.add_detail(nearest_pixel(value / step).to_bits());
    }

    pub(crate) fn situation(&self) -> u64 {
        self.situation.finish()
    }

    #[inline]
    pub(crate) fn finish(&self) -> u64 {
        hash_of((self.hash.finish(), self.situation.finish()))
    }
}

#[inline]
pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = KeyHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The same on every machine, and quick on small numbers.
#[derive(Default)]
pub(crate) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word) ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
