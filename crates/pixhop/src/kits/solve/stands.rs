//! Everywhere that the player can stand, and from which of those the game can still be won.
//!
//! A stand is a key without its speeds and timings, which pass if the player waits. States in the air are merged too
//! roughly to be trusted here: a jump that falls short looks much like one that does not. So one stand leads to another
//! only if some real game has gone from the first to the second.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use rustc_hash::FxHashSet;

use super::Coverage;
use super::chart::Whereabouts;
use super::frontier::{Keys, MOST_WAITING_BYTES, Priority, Queue, State};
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
    /// After this many, it looks at one crate at a time.
    states_with_crates: u64,
}

/// After this many states a pass hurries. It sees each place only twice, and moves crates only to places where they
/// have not been with any keys.
const STATES_BEFORE_HURRYING: u64 = 400_000;
const VISITS_IN_A_HURRY: u32 = 1;

impl Care {
    pub const OF_A_LEVEL: Self = Self { states: 200_000, visits: 3, rests: 20, states_with_crates: 50_000 };
    /// An endless game is only ever sampled, and more seeds find more than a closer look at one.
    pub const OF_A_SEED: Self = Self { states: 0, visits: 0, rests: 0, states_with_crates: 0 };
}

/// A level, and a square of the player's size in it.
pub(super) type Square = (u32, [i64; 2]);

pub(super) fn square_of((level, player): Whereabouts) -> Square {
    (level, (player.center() / player.size()).to_array().map(|squares| squares as i64))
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
    /// There is none until a state in it has been ranked.
    square: Option<Square>,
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
    /// Everywhere that the player can stand, in some situation, and still win.
    pub winning_squares: FxHashSet<Square>,
    /// A hash of each situation and square that has been stood in with the nearest crate in some place.
    beside_crates: Keys,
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
            winning_squares: FxHashSet::default(),
            beside_crates: Keys::default(),
        }
    }

    fn get(&mut self, stand: u64) -> &mut Stand<G> {
        self.all.entry(stand).or_insert(Stand {
            fate: Fate::Unknown,
            has_been_tried: false,
            rests: 0,
            square: None,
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
            let square = stand.square;
            self.winning_squares.extend(square);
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
        self.get(hash).square = Some(square_of(state.whereabouts));
        if self.fate_of(hash) == Fate::Wins {
            self.winning_squares.insert(square_of(state.whereabouts));
            return;
        }
        if self.examples * size_of::<Example<G>>() >= MOST_WAITING_BYTES {
            self.has_lost_some = true;
            return;
        }
        let State { whereabouts, index, .. } = *state;
        let example = Example { moment: state.moment.clone(), whereabouts, index };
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
        let is_in_a_hurry = self.states > STATES_BEFORE_HURRYING;
        let mut care = self.care;
        if is_in_a_hurry {
            care.visits = care.visits.min(VISITS_IN_A_HURRY);
        }
        let mut visits = self.novelty.visit(state, Some(state.key.situation()));
        // Two crates can be in far too many places together, so only the nearest goes on counting as news.
        let mut is_news = state.key.nearest_crate.is_none_or(|place| {
            let place = (state.key.situation(), square_of(state.whereabouts), state.key.is_standing, place);
            self.beside_crates.insert(hash_of(place)) || self.states <= care.states_with_crates
        });
        if let Some(crates) = state.key.crates.filter(|_| state.key.is_standing) {
            let square = square_of(state.whereabouts);
            let is_new_ground = self.beside_crates.insert(hash_of((state.key.situation(), square)));
            let has_moved_a_crate =
                self.beside_crates.insert(hash_of((state.key.nearest_crate.unwrap_or(crates), square)));
            if is_in_a_hurry {
                is_news = is_new_ground || has_moved_a_crate;
            }
        }
        if !is_news && state.key.is_standing && !is_on_the_route && !self.get(hash).has_been_tried {
            self.has_skipped_some = true;
            return None;
        }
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
        // In a hurry they take their turns in the order in which they came, or too many would be left waiting.
        Some(Priority::of(if is_in_a_hurry { i64::MAX } else { visits.into() }))
    }

    fn is_fulfilled_by(&mut self, from: &State<G>, tried: &Tried<G>) -> bool {
        if self.fate_of(from.last_stand) == Fate::Wins {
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
