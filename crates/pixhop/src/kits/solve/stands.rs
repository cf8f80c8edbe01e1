//! Everywhere that the player can stand, and from which of those the game can still be won.
//!
//! A stand is a key without its speeds and timings, which pass if the player waits. States in the air are merged too
//! roughly to be trusted here: a jump that falls short looks much like one that does not. So one stand leads to another
//! only if some real game has gone from the first to the second.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use super::Coverage;
use super::chart::Whereabouts;
use super::frontier::{MOST_WAITING_BYTES, Priority, Queue, State};
use super::moves::NO_MOVE;
use super::novelty::Novelty;
use super::search::Quest;
use super::stepper::Moment;
use super::trying::Tried;
use crate::values::{KeyHasher, hash_of};

/// How closely a pass looks. It always goes on from a new stand, and from every state while it has few.
#[derive(Clone, Copy)]
pub(super) struct Care {
    /// After this many states, it leaves out those whose place has been seen more than `visits` times.
    states: u64,
    visits: u32,
    /// But at each stand it still waits for this many timings of a lift.
    rests: u8,
}

impl Care {
    pub const OF_A_LEVEL: Self = Self { states: 200_000, visits: 8, rests: 20 };
    /// An endless game is only ever sampled, and more seeds find more than a closer look at one.
    pub const OF_A_SEED: Self = Self { states: 0, visits: 0, rests: 0 };
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Fate {
    #[default]
    Unknown,
    Wins,
    Loses,
}

struct Stand<G> {
    fate: Fate,
    /// Whether the pass has gone on from it, and how often it has waited there.
    has_been_tried: bool,
    rests: u8,
    /// A hash of its situation and its crates.
    deeds: u64,
    /// These are kept only while its fate is unknown.
    comes_from: Vec<u64>,
    example: Option<Box<Example<G>>>,
}

/// The first state that was found in a stand.
pub(super) struct Example<G> {
    pub moment: Moment<G>,
    pub whereabouts: Whereabouts,
    /// That of its step.
    pub index: u32,
    /// Whether the player has changed something since they last stood, as opposed to only having moved.
    pub follows_a_deed: bool,
}

pub(super) struct Stands<G> {
    all: HashMap<u64, Stand<G>, BuildHasherDefault<KeyHasher>>,
    /// Those that have had an example, in the order in which they were found.
    pub order: Vec<u64>,
    examples: usize,
    /// Whether there was no room for an example.
    pub has_lost_some: bool,
    /// Whether any state has been left out for want of care.
    pub has_skipped_some: bool,
    care: Care,
    states: u64,
    novelty: Novelty,
    /// The deeds of the stand that the latest states were reached from.
    deeds_before: u64,
}

impl<G> Stands<G> {
    pub fn new(care: Care) -> Self {
        Self {
            all: HashMap::default(),
            order: Vec::new(),
            examples: 0,
            has_lost_some: false,
            has_skipped_some: false,
            care,
            states: 0,
            novelty: Novelty::default(),
            deeds_before: 0,
        }
    }

    fn get(&mut self, stand: u64) -> &mut Stand<G> {
        self.all.entry(stand).or_insert(Stand {
            fate: Fate::Unknown,
            has_been_tried: false,
            rests: 0,
            deeds: 0,
            comes_from: Vec::new(),
            example: None,
        })
    }

    pub fn fate_of(&self, stand: u64) -> Fate {
        self.all.get(&stand).map_or(Fate::Unknown, |stand| stand.fate)
    }

    pub fn take_example(&mut self, stand: u64) -> Option<Box<Example<G>>> {
        let example = self.get(stand).example.take()?;
        self.examples -= 1;
        Some(example)
    }

    /// Whatever leads to a stand that wins does so too.
    pub fn wins(&mut self, stand: u64) {
        let mut waiting = vec![stand];
        while let Some(stand) = waiting.pop() {
            self.take_example(stand);
            let stand = self.get(stand);
            stand.fate = Fate::Wins;
            waiting.append(&mut std::mem::take(&mut stand.comes_from));
        }
    }

    pub fn loses(&mut self, stand: u64) {
        self.take_example(stand);
        self.get(stand).fate = Fate::Loses;
    }
}

impl<G: Clone> Stands<G> {
    fn keep_example(&mut self, state: &State<G>) {
        let hash = state.key.stand();
        let deeds = hash_of((state.key.situation(), state.key.crates));
        let follows_a_deed = deeds != self.deeds_before;
        self.get(hash).deeds = deeds;
        if self.fate_of(hash) != Fate::Unknown {
            return;
        }
        if self.examples * size_of::<Example<G>>() >= MOST_WAITING_BYTES {
            self.has_lost_some = true;
            return;
        }
        let State { whereabouts, index, .. } = *state;
        let example = Example { moment: state.moment.clone(), whereabouts, index, follows_a_deed };
        self.get(hash).example = Some(Box::new(example));
        self.examples += 1;
        self.order.push(hash);
    }
}

/// The pass starts from all along a route that wins.
impl<G: Clone> Quest<G> for Stands<G> {
    fn rank(&mut self, state: &State<G>) -> Option<Priority> {
        let hash = state.key.stand();
        let is_on_the_route = state.step.parent == state.index;
        if is_on_the_route {
            self.wins(hash);
        }
        self.states += 1;
        let care = self.care;
        let mut visits = self.novelty.visit(state, Some(state.key.situation()));
        if state.key.is_standing || is_on_the_route {
            let stand = self.get(hash);
            if state.step.held == NO_MOVE && stand.rests < care.rests {
                stand.rests += 1;
                visits = visits.min(care.visits);
            }
            if !stand.has_been_tried {
                stand.has_been_tried = true;
                visits = 0;
                self.keep_example(state);
            }
        }
        if visits > care.visits && self.states > care.states && !is_on_the_route {
            self.has_skipped_some = true;
            return None;
        }
        Some(Priority::of(visits.into()))
    }

    fn is_fulfilled_by(&mut self, from: &State<G>, tried: &Tried<G>) -> bool {
        let start = self.get(from.last_stand);
        let is_known_to_win = start.fate == Fate::Wins;
        self.deeds_before = start.deeds;
        if is_known_to_win {
            return false;
        }
        if tried.win.is_some() || tried.stands.iter().any(|&stand| self.fate_of(stand) == Fate::Wins) {
            self.wins(from.last_stand);
            return false;
        }
        for &stand in &tried.stands {
            let comes_from = &mut self.get(stand).comes_from;
            if !comes_from.contains(&from.last_stand) {
                comes_from.push(from.last_stand);
            }
        }
        false
    }

    fn next_queue(&mut self) -> Queue {
        Queue::Promise
    }

    fn states_in_vain(&self) -> u64 {
        u64::MAX
    }

    fn gives_up(&mut self, _: Option<&Coverage>) -> bool {
        false
    }
}
