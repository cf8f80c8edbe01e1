//! The states that one pass has found, and the order in which they take their turns.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::BuildHasherDefault;

use super::stepper::Moment;
use crate::values::KeyHasher;

/// The most memory for the clones that wait their turn, not counting what they point to.
const MOST_WAITING_BYTES: usize = 250 << 20;

/// How a state was reached.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub parent: u32,
    pub ticks: u16,
    /// The index of the move among those that the search has tried.
    pub held: u16,
    /// Whether the move began by pressing again what was held already.
    pub presses_anew: bool,
    pub has_footing: bool,
}

pub(super) struct Waiting<G> {
    pub moment: Moment<G>,
    pub key: u64,
    pub deaths: u32,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    priority: i64,
    step: u32,
    /// Where in [`Frontier::waiting`] its clone is.
    slot: u32,
}

pub(super) struct Frontier<G> {
    pub seen: HashSet<u64, BuildHasherDefault<KeyHasher>>,
    pub steps: Vec<Step>,
    pub has_dropped_states: bool,
    /// A state may be in both of these. In each the lowest priority goes first, and of equal ones the oldest.
    by_promise: BinaryHeap<Reverse<Turn>>,
    by_novelty: BinaryHeap<Reverse<Turn>>,
    /// Each has the index of its step.
    waiting: Vec<Option<(Waiting<G>, u32)>>,
    free_slots: Vec<u32>,
}

impl<G> Frontier<G> {
    pub fn new() -> Self {
        Self {
            seen: HashSet::default(),
            steps: Vec::new(),
            has_dropped_states: false,
            by_promise: BinaryHeap::new(),
            by_novelty: BinaryHeap::new(),
            waiting: Vec::new(),
            free_slots: Vec::new(),
        }
    }

    /// `novelty` is a second priority, for a state that is somewhere new.
    pub fn push(&mut self, waiting: Waiting<G>, step: Step, priority: i64, novelty: Option<i64>) {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.waiting.push(None);
            self.waiting.len() as u32 - 1
        });
        let index = self.steps.len() as u32;
        self.waiting[slot as usize] = Some((waiting, index));
        self.by_promise.push(Reverse(Turn { priority, step: index, slot }));
        if let Some(priority) = novelty {
            self.by_novelty.push(Reverse(Turn { priority, step: index, slot }));
        }
        self.steps.push(step);
    }

    /// The state whose turn it is, and the index of its step.
    pub fn pop(&mut self, wants_novelty: bool) -> Option<(Waiting<G>, u32)> {
        if (self.waiting.len() - self.free_slots.len()) * size_of::<Waiting<G>>() > MOST_WAITING_BYTES {
            self.drop_worse_half();
        }
        loop {
            let novel = if wants_novelty { self.by_novelty.pop() } else { None };
            let Reverse(turn) = novel.or_else(|| self.by_promise.pop())?;
            if let Some(state) = self.take(&turn) {
                return Some(state);
            }
        }
    }

    /// There is none if it has had its turn in the other queue.
    fn take(&mut self, turn: &Turn) -> Option<(Waiting<G>, u32)> {
        let state = self.waiting[turn.slot as usize].take_if(|(_, step)| *step == turn.step)?;
        self.free_slots.push(turn.slot);
        Some(state)
    }

    fn drop_worse_half(&mut self) {
        self.has_dropped_states = true;
        let mut worst_first = std::mem::take(&mut self.by_promise).into_sorted_vec();
        for Reverse(turn) in worst_first.drain(..worst_first.len() / 2) {
            self.take(&turn);
        }
        self.by_promise = worst_first.into();
    }
}
