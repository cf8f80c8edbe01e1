//! What makes two states the same to the solver.

use std::hash::{Hash, Hasher};

use crate::values::{Vec2, nearest_pixel};

const FINE_STEPS_A_STEP: f64 = 4.0;

/// Collects what tells one state of a game from another. A search runs with coarse keys first, and again with fine
/// ones before it gives up.
pub struct StateKey {
    /// A hash of what the game has said must be exactly the same.
    situation: KeyHasher,
    /// A hash of where things are.
    place: KeyHasher,
    /// A hash of what passes if the player stands and waits: speeds, and the timing of what moves by itself.
    motion: KeyHasher,
    /// A hash of where the crates are, if there are any.
    pub(crate) crates: Option<u64>,
    /// The same for the one that is nearest to the player, if there are several.
    pub(crate) nearest_crate: Option<u64>,
    pub(crate) is_fine: bool,
    /// Whether it tells apart more moments in the lap of what moves by itself.
    pub(crate) times_closely: bool,
    /// A search for dead ends must also know what a route has no use for: the checkpoint, and what has been used up.
    pub(crate) is_for_dead_ends: bool,
    /// A game with very many checkpoints leaves them out all the same. Where a death leads then differs between states
    /// with the same key, so it proves nothing about the others.
    pub(crate) lacks_the_checkpoint: bool,
    /// Whether the player could start a jump. From such states every move is followed all the way to its landing.
    pub(crate) has_footing: bool,
    /// Whether letting go of the keys would cut a jump short. In any other state each move presses its keys anew.
    pub(crate) is_holding_a_jump: bool,
    /// What decides where a player in the air can jump to next. A place counts as new for each stance.
    pub(crate) stance: [bool; 3],
    /// Whether the player is on the ground or on a ladder.
    pub(crate) is_standing: bool,
    /// Whether it includes the place of something that moves by itself, so that waiting may change it.
    pub(crate) rewards_waiting: bool,
}

impl StateKey {
    pub(crate) fn new(is_fine: bool, is_for_dead_ends: bool) -> Self {
        Self {
            situation: KeyHasher::default(),
            place: KeyHasher::default(),
            motion: KeyHasher::default(),
            crates: None,
            nearest_crate: None,
            is_fine,
            times_closely: false,
            is_for_dead_ends,
            lacks_the_checkpoint: false,
            has_footing: true,
            is_holding_a_jump: false,
            stance: [false; 3],
            is_standing: true,
            rewards_waiting: false,
        }
    }

    /// Adds something that must be exactly the same, such as the level or whether a door is open.
    #[inline]
    pub fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.situation);
    }

    /// Adds a position or a velocity to within `step`, or a quarter of that in the fine search.
    pub fn add_roughly(&mut self, value: impl Into<Vec2>, step: f64) {
        self.add_place(self.steps_in(value.into(), step));
    }

    /// Adds something that says where the player is, and not what they have done.
    #[inline]
    pub(crate) fn add_place(&mut self, value: impl Hash) {
        value.hash(&mut self.place);
    }

    #[inline]
    pub(crate) fn add_motion(&mut self, value: impl Hash) {
        value.hash(&mut self.motion);
    }

    /// A value to within `step`, or a quarter of that in the fine search.
    pub(crate) fn steps_in(&self, value: Vec2, step: f64) -> (u64, u64) {
        let step = if self.is_fine { step / FINE_STEPS_A_STEP } else { step };
        (steps(value.x, step), steps(value.y, step))
    }

    pub(crate) fn situation(&self) -> u64 {
        self.situation.finish()
    }

    /// A hash of all but the motion. A player who stands can turn any such state into any other that has this too.
    #[inline]
    pub(crate) fn stand(&self) -> u64 {
        hash_of((self.situation.finish(), self.place.finish() ^ u64::from(self.is_standing)))
    }

    /// A fine key that has the stand of a coarse one.
    pub(crate) fn standing_as(mut self, coarse: &Self) -> Self {
        self.add_motion(self.place.finish());
        self.place = coarse.place;
        self
    }

    #[inline]
    pub(crate) fn finish(&self) -> u64 {
        hash_of((self.stand(), self.motion.finish()))
    }
}

/// The nearest whole number of steps, in a form that can be hashed.
#[inline]
pub(crate) fn steps(value: f64, step: f64) -> u64 {
    nearest_pixel(value / step).to_bits()
}

#[inline]
pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = KeyHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The same on every machine, and quick on small numbers.
#[derive(Clone, Copy, Default)]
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
