//! Counts how often a search has been in each place, so that it can prefer what is new.
//!
//! An estimate leads straight to most goals. But it can also lead into a dead end with a crate or two lifts in it,
//! where there are millions of states and nothing to find. So once the estimate has stopped falling, most turns go to
//! the states whose place has been seen least: with the keys that they hold, or with the crates where they are.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use crate::values::{KeyHasher, StateKey, Status, hash_of};

/// The estimate has stalled when this many states have not lowered it.
const STATES_TO_A_STALL: u64 = 1000;
/// From then on it gets one turn in this many.
const TURNS_A_ROUND: u64 = 4;
/// Waiting for a lift takes many states in one place, so this many on a footing count as one in the air.
const FOOTINGS_AS_ONE: u32 = 8;
/// Getting onto a crate takes many states, so this many with the crates in one place count as one in the air.
const STATES_AS_ONE_WITH_CRATES: u32 = 32;
/// A state in a place that has been seen more than this waits for the estimate alone.
const MOST_VISITS: u32 = 200;

#[derive(Default)]
pub(super) struct Novelty {
    visits: HashMap<u64, u32, BuildHasherDefault<KeyHasher>>,
    lowest_estimate: Option<f64>,
    states_since_lowest: u64,
    turns: u64,
}

impl Novelty {
    /// Counts a state, and says how often its place has been seen. `situation` is all else that makes a place new.
    pub fn visit(&mut self, status: &Status, key: &StateKey, situation: u64) -> u32 {
        let cell = (status.player.center() / status.player.size()).to_array().map(|cell| cell as i64);
        let mut count = |place: u64| {
            let visits = self.visits.entry(place).or_default();
            *visits = visits.saturating_add(1);
            *visits
        };
        let visits =
            count(hash_of((situation, status.level, cell))) / if key.has_footing { FOOTINGS_AS_ONE } else { 1 };
        match key.crates {
            Some(crates) => visits.min(count(hash_of((situation, crates))) / STATES_AS_ONE_WITH_CRATES),
            None => visits,
        }
    }

    /// The priority of a state among the new ones, if it is one of those.
    pub fn rank(&mut self, status: &Status, key: &StateKey, estimate: f64) -> Option<i64> {
        self.states_since_lowest += 1;
        if self.lowest_estimate.is_none_or(|lowest| estimate < lowest) {
            self.lowest_estimate = Some(estimate);
            self.states_since_lowest = 0;
        }
        let visits = self.visit(status, key, key.situation());
        if visits <= MOST_VISITS { Some(visits.into()) } else { None }
    }

    /// Whether the next turn goes to a new state.
    pub fn has_next_turn(&mut self) -> bool {
        self.turns += 1;
        self.states_since_lowest > STATES_TO_A_STALL && !self.turns.is_multiple_of(TURNS_A_ROUND)
    }
}
