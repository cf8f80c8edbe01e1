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
    /// The lowest priority goes first, and of equal ones the oldest.
    queue: BinaryHeap<Reverse<Turn>>,
    waiting: Vec<Option<Waiting<G>>>,
    free_slots: Vec<u32>,
}

impl<G> Frontier<G> {
    pub fn new() -> Self {
        Self {
            seen: HashSet::default(),
            steps: Vec::new(),
            has_dropped_states: false,
            queue: BinaryHeap::new(),
            waiting: Vec::new(),
            free_slots: Vec::new(),
        }
    }

    pub fn push(&mut self, waiting: Waiting<G>, step: Step, priority: i64) {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.waiting.push(None);
            self.waiting.len() as u32 - 1
        });
        self.waiting[slot as usize] = Some(waiting);
        self.queue.push(Reverse(Turn { priority, step: self.steps.len() as u32, slot }));
        self.steps.push(step);
    }

    /// The state whose turn it is, and the index of its step.
    pub fn pop(&mut self) -> Option<(Waiting<G>, u32)> {
        let Reverse(turn) = self.queue.pop()?;
        if self.queue.len() * size_of::<Waiting<G>>() > MOST_WAITING_BYTES {
            self.drop_worse_half();
        }
        self.free_slots.push(turn.slot);
        Some((self.waiting[turn.slot as usize].take()?, turn.step))
    }

    fn drop_worse_half(&mut self) {
        self.has_dropped_states = true;
        let mut worst_first = std::mem::take(&mut self.queue).into_sorted_vec();
        for Reverse(turn) in worst_first.drain(..worst_first.len() / 2) {
            self.waiting[turn.slot as usize] = None;
            self.free_slots.push(turn.slot);
        }
        self.queue = worst_first.into();
    }
}
