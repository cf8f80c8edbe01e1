//! The states that one pass has found, and the order in which they take their turns.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::BuildHasherDefault;

use super::chart::Whereabouts;
use super::stepper::Moment;
use crate::values::{KeyHasher, StateKey};

/// The most memory for the clones that wait their turn, not counting what they point to.
pub(super) const MOST_WAITING_BYTES: usize = 250 << 20;

/// A set of hashes, which need no more hashing.
pub(super) type Keys = HashSet<u64, BuildHasherDefault<KeyHasher>>;

/// How a state was reached.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The index of the step before. That of a state that a pass starts from is its own.
    pub parent: u32,
    pub ticks: u16,
    /// The index of the move among those that the search has tried.
    pub held: u16,
    /// Whether the move began by pressing again what was held already.
    pub presses_anew: bool,
}

pub(super) struct State<G> {
    pub moment: Moment<G>,
    pub key: StateKey,
    pub whereabouts: Whereabouts,
    pub deaths: u32,
    pub estimate: f64,
    /// The stand of the last state on the way here in which the player stood, which may be this one.
    pub last_stand: u64,
    /// The situation of the state that this was reached from.
    pub situation_before: u64,
    pub step: Step,
    /// That of its step.
    pub index: u32,
}

/// When a state should have its turn in each queue. Lower is sooner.
#[derive(Clone, Copy)]
pub(super) struct Priority {
    pub promise: i64,
    /// A state that is somewhere new has more chances.
    pub novelty: Option<i64>,
    pub progress: Option<i64>,
}

impl Priority {
    pub fn of(promise: i64) -> Self {
        Self { promise, novelty: None, progress: None }
    }
}

/// An order in which states take their turns.
#[derive(Clone, Copy)]
pub(super) enum Queue {
    /// Every state is in this one.
    Promise,
    Novelty,
    Progress,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    priority: i64,
    step: u32,
    /// Where in [`Frontier::waiting`] its clone is.
    slot: u32,
}

pub(super) struct Frontier<G> {
    pub seen: Keys,
    pub steps: Vec<Step>,
    pub has_dropped_states: bool,
    /// A state may be in all of these. In each the lowest priority goes first, and of equal ones the oldest.
    by_promise: BinaryHeap<Reverse<Turn>>,
    by_novelty: BinaryHeap<Reverse<Turn>>,
    by_progress: BinaryHeap<Reverse<Turn>>,
    waiting: Vec<Option<Box<State<G>>>>,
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
            by_progress: BinaryHeap::new(),
            waiting: Vec::new(),
            free_slots: Vec::new(),
        }
    }

    /// The state's index must be that of the next step.
    pub fn push(&mut self, state: Box<State<G>>, Priority { promise, novelty, progress }: Priority) {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.waiting.push(None);
            self.waiting.len() as u32 - 1
        });
        let index = state.index;
        self.steps.push(state.step);
        self.waiting[slot as usize] = Some(state);
        self.by_promise.push(Reverse(Turn { priority: promise, step: index, slot }));
        if let Some(priority) = novelty {
            self.by_novelty.push(Reverse(Turn { priority, step: index, slot }));
        }
        if let Some(priority) = progress {
            self.by_progress.push(Reverse(Turn { priority, step: index, slot }));
        }
    }

    /// The state whose turn it is.
    pub fn pop(&mut self, queue: Queue) -> Option<Box<State<G>>> {
        if (self.waiting.len() - self.free_slots.len()) * size_of::<State<G>>() > MOST_WAITING_BYTES {
            self.drop_worse_half();
        }
        loop {
            let novel = match queue {
                Queue::Promise => None,
                Queue::Novelty => self.by_novelty.pop(),
                Queue::Progress => self.by_progress.pop(),
            };
            let Reverse(turn) = novel.or_else(|| self.by_promise.pop())?;
            if let Some(state) = self.take(&turn) {
                return Some(state);
            }
        }
    }

    /// There is none if it has had its turn in another queue.
    fn take(&mut self, turn: &Turn) -> Option<Box<State<G>>> {
        let state = self.waiting[turn.slot as usize].take_if(|state| state.index == turn.step)?;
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
