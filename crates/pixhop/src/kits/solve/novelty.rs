//! Counts how often a search has been in each place, so that it can prefer what is new.
//!
//! An estimate leads straight to most goals. But it can also lead into a corner with a crate or two lifts in it, where
//! there are millions of states and nothing to find, and many games have no estimate. So there are two more orders.
//! One goes to the places that have been seen least. The other keeps to the situations in which most has been done.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use super::frontier::{Priority, State};
use crate::values::{KeyHasher, hash_of};

/// Waiting for a lift takes many states in one place, so this many on a footing count as one in the air.
const FOOTINGS_AS_ONE: u32 = 8;
/// Getting onto a crate takes many states, so this many with the crates in one place count as one in the air.
const STATES_AS_ONE_WITH_CRATES: u32 = 32;
/// A state in a place that has been seen more than this waits for the estimate alone.
const MOST_VISITS: u32 = 200;
/// One more thing done, such as a key taken, makes up for a place's being seen this many times as often.
const WORTH_OF_A_DEED: f64 = 256.0;
/// Being this many ticks farther from the goal is as bad as being in a place that has been seen twice as often.
const TICKS_A_DOUBLING: f64 = 120.0;
/// Priorities are whole numbers, with this many to a doubling of the visits.
const PRIORITIES_A_DOUBLING: f64 = 16.0;

type Counts = HashMap<u64, u32, BuildHasherDefault<KeyHasher>>;

#[derive(Default)]
pub(super) struct Novelty {
    visits: Counts,
    /// How many changes it took to get to each situation for the first time.
    deeds: Counts,
    /// How many states there have been since one was the first in its place.
    pub states_since_news: u64,
}

impl Novelty {
    /// Counts a state, and says how often its place has been seen: in one situation, or else in any.
    pub fn visit<G>(&mut self, state: &State<G>, situation: Option<u64>) -> u32 {
        let (level, player) = state.whereabouts;
        let key = &state.key;
        let cell = (player.center() / player.size()).to_array().map(|cell| cell as i64);
        let mut count = |place: u64| {
            let visits = self.visits.entry(place).or_default();
            *visits = visits.saturating_add(1);
            *visits
        };
        let mut visits = count(hash_of((situation, level, cell, key.stance)));
        if visits == 1 {
            self.states_since_news = 0;
        }
        if key.has_footing {
            visits /= FOOTINGS_AS_ONE;
        }
        match key.crates {
            Some(crates) => visits.min(count(hash_of((situation, crates))) / STATES_AS_ONE_WITH_CRATES),
            None => visits,
        }
    }

    /// Counts a state, and gives it a turn in each queue that it belongs in.
    pub fn priority<G>(&mut self, state: &State<G>, promise: i64, ticks_to_go: f64) -> Priority {
        self.states_since_news += 1;
        let situation = state.key.situation();
        let visits = self.visit(state, Some(situation));
        let visits_ever = self.visit(state, None);
        let deeds_before = self.deeds.get(&state.situation_before).copied().unwrap_or(0);
        let deeds = *self.deeds.entry(situation).or_insert(deeds_before + 1);
        if visits > MOST_VISITS {
            return Priority::of(promise);
        }
        let staleness =
            libm::log2(f64::from(visits + 1) * (f64::from(visits_ever) + 1.0)) + ticks_to_go / TICKS_A_DOUBLING;
        let progress = (staleness - f64::from(deeds) * libm::log2(WORTH_OF_A_DEED)) * PRIORITIES_A_DOUBLING;
        Priority { promise, novelty: Some(visits.into()), progress: Some(progress as i64) }
    }
}
