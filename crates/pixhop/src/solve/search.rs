//! Best-first search over clones of the game.
//!
//! States with the same key are merged, which could lose the one jump that just works. So a move that leaves the
//! ground is held until it lands, through states already seen, and the fine pass tries that from every pixel.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::hash::BuildHasherDefault;

use super::key::Mixer;
use super::{Coverage, Solvable, Solver, StateKey};
use crate::input::Event;
use crate::{Input, Rect, State, Tick};

/// The most memory for the clones that wait their turn, not counting what they point to.
const MOST_WAITING_BYTES: usize = 250 << 20;
/// How long a move is held while nothing changes: with something moving nearby, and without.
const LONG_PATIENCE: u32 = 600;
const SHORT_PATIENCE: u32 = 8;
const LONGEST_FLIGHT: u32 = 180;
/// The states that a survey may take when it is only for the notes.
const QUICK_SURVEY: u64 = 50_000;
/// How much the ticks so far count beside the estimate. Low, since any solution will do.
const WEIGHT_OF_THE_PAST: f64 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    Coarse,
    Fine,
    /// Coarse, and on past the goal, to see where the player can get to.
    Survey,
}

pub(super) enum Outcome {
    Found(Route),
    Exhausted,
    OutOfRoom,
}

/// Actions, as bits, held for some ticks.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pressed: u128,
    released: u128,
    pub ticks: u32,
}

pub(super) type Route = Vec<Leg>;

impl Leg {
    /// From a footing every action is pressed anew, or a second jump would need a pause before it.
    fn new(before: u128, held: u128, has_footing: bool, ticks: u32) -> Self {
        Self { pressed: if has_footing { held } else { held & !before }, released: before & !held, ticks }
    }

    pub fn events(self) -> impl Iterator<Item = Event> {
        let changes = move |bits: u128, down| {
            (0..128).filter(move |action| bits >> action & 1 == 1).map(move |action| Event::Action(action, down))
        };
        changes(self.released, false).chain(changes(self.pressed, true))
    }
}

/// How a state was reached.
struct Step {
    parent: u32,
    ticks: u16,
    /// Its index in [`Search::held`].
    held: u16,
    has_footing: bool,
}

struct Waiting<G> {
    game: G,
    key: u64,
    ticks: u64,
}

/// One pass's states.
struct Frontier<G> {
    seen: HashSet<u64, BuildHasherDefault<Mixer>>,
    steps: Vec<Step>,
    /// Lowest priority first, then the step, then where its clone is.
    queue: BinaryHeap<Reverse<(i64, u32, u32)>>,
    waiting: Vec<Option<Waiting<G>>>,
    free: Vec<u32>,
    /// In a survey, how many states each part of the level has. Those in the emptiest go first.
    crowding: Option<HashMap<[i32; 2], u32>>,
}

impl<G> Frontier<G> {
    fn drop_worse_half(&mut self) {
        let mut worst_first = std::mem::take(&mut self.queue).into_sorted_vec();
        for Reverse((.., slot)) in worst_first.drain(..worst_first.len() / 2) {
            self.waiting[slot as usize] = None;
            self.free.push(slot);
        }
        self.queue = worst_first.into();
    }
}

pub(super) struct Search<'a> {
    solver: &'a Solver,
    input: Input,
    screen: Rect,
    /// Each move that was tried, with its actions as bits. The first is no action.
    held: Vec<(String, u128)>,
    pub states: u64,
    pub coverage: Option<Coverage>,
    /// The lowest estimate, and the player's box there.
    pub nearest: Option<(f64, Rect)>,
    /// Around everywhere that the player has been.
    pub extent: Option<Rect>,
}

impl<'a> Search<'a> {
    pub fn new(solver: &'a Solver, input: Input, screen: Rect) -> Self {
        Self {
            solver,
            input,
            screen,
            held: vec![(String::new(), 0)],
            states: 0,
            coverage: None,
            nearest: None,
            extent: None,
        }
    }

    pub fn run<G: Solvable>(&mut self, start: &G, pass: Pass) -> Outcome {
        if pass != Pass::Survey && self.solver.is_goal(&start.status()) {
            return Outcome::Found(Vec::new());
        }
        let mut frontier = Frontier {
            seen: HashSet::default(),
            steps: Vec::new(),
            queue: BinaryHeap::new(),
            waiting: Vec::new(),
            free: Vec::new(),
            crowding: (pass == Pass::Survey).then(HashMap::new),
        };
        self.add(&mut frontier, start, &key_of(start, pass), (0, 0, 0), 0);
        let (deaths, mut next_report) = (start.status().deaths, self.states);
        let mut has_dropped_states = false;
        let is_quick = pass == Pass::Survey && !self.solver.wants_picture;
        let budget = if is_quick { self.solver.budget.min(self.states + QUICK_SURVEY) } else { self.solver.budget };
        while let Some(Reverse((_, step, slot))) = frontier.queue.pop() {
            if self.states >= budget {
                return Outcome::OutOfRoom;
            } else if self.states >= next_report {
                next_report = self.states + 5000;
                self.solver.progress.as_ref().inspect(|progress| progress(self.states));
                if is_quick && !self.coverage.as_ref().is_some_and(Coverage::misses_a_prize) {
                    break;
                }
            }
            if frontier.queue.len() * size_of::<Waiting<G>>() > MOST_WAITING_BYTES {
                has_dropped_states = true;
                frontier.drop_worse_half();
            }
            let Some(from) = frontier.waiting[slot as usize].take() else { continue };
            frontier.free.push(slot);
            for name in from.game.moves() {
                let held = self.index_of(name);
                if let Some(ticks) = self.try_move(&mut frontier, (&from, step), held, pass, deaths) {
                    frontier.steps.push(Step { parent: step, ticks: ticks as u16, held, has_footing: false });
                    return Outcome::Found(self.route(&frontier.steps));
                }
            }
        }
        if has_dropped_states { Outcome::OutOfRoom } else { Outcome::Exhausted }
    }

    /// Holds a move from a state, and adds the new states on the way. Returns the ticks it took if it wins.
    fn try_move<G: Solvable>(
        &mut self,
        frontier: &mut Frontier<G>,
        (from, step): (&Waiting<G>, u32),
        held: u16,
        pass: Pass,
        deaths: u32,
    ) -> Option<u32> {
        let Step { has_footing, held: before, .. } = frontier.steps[step as usize];
        let (before, now) = (self.held[usize::from(before)].1, self.held[usize::from(held)].1);
        let leg = Leg::new(before, now, has_footing, 0);
        self.input.set_actions(now, leg.pressed, leg.released);
        let (mut game, mut ticks, mut is_on_footing) = (from.game.clone(), 0, has_footing);
        loop {
            for _ in 0..if pass != Pass::Fine {
                4
            } else if is_on_footing {
                1
            } else {
                2
            } {
                ticks += 1;
                game.update(&mut Tick {
                    input: &self.input,
                    number: from.ticks + u64::from(ticks),
                    screen: self.screen,
                    services: None,
                });
                self.input.set_actions(now, 0, 0);
                let status = game.status();
                if status.deaths != deaths || status.state == State::Lost {
                    return None;
                }
                self.coverage.iter_mut().for_each(|coverage| coverage.visit(&status));
                if self.solver.is_goal(&status) {
                    return Some(ticks).filter(|_| pass != Pass::Survey);
                }
            }
            let key = key_of(&game, pass);
            self.add(frontier, &game, &key, (step, ticks as u16, held), from.ticks + u64::from(ticks));
            is_on_footing = key.has_footing;
            let is_in_flight = has_footing && !key.has_footing && ticks < LONGEST_FLIGHT;
            let patience = if key.rewards_waiting && now == 0 { LONG_PATIENCE } else { SHORT_PATIENCE };
            if !is_in_flight && (key.finish() != from.key || ticks >= patience) {
                return None;
            }
        }
    }

    fn add<G: Solvable>(
        &mut self,
        frontier: &mut Frontier<G>,
        game: &G,
        key: &StateKey,
        (parent, ticks, held): (u32, u16, u16),
        total_ticks: u64,
    ) {
        if !frontier.seen.insert(key.finish()) {
            return;
        }
        self.states += 1;
        let (estimate, player) = (game.estimate(), game.status().player);
        self.extent = Some(self.extent.unwrap_or(player).union(player));
        if self.nearest.is_none_or(|(lowest, _)| estimate < lowest) {
            self.nearest = Some((estimate, player));
        }
        let slot = frontier.free.pop().unwrap_or_else(|| {
            frontier.waiting.push(None);
            frontier.waiting.len() as u32 - 1
        });
        frontier.waiting[slot as usize] = Some(Waiting { game: game.clone(), key: key.finish(), ticks: total_ticks });
        let priority = match &mut frontier.crowding {
            None => (estimate + total_ticks as f64 * WEIGHT_OF_THE_PAST) * 16.0,
            Some(crowding) => {
                let count =
                    crowding.entry((player.center() / player.size()).to_array().map(|part| part as i32)).or_default();
                // Waiting for a lift takes many states in one place, and they must not count for much.
                *count += 1;
                f64::from(*count) / if key.has_footing { 16.0 } else { 1.0 }
            }
        };
        frontier.queue.push(Reverse((priority as i64, frontier.steps.len() as u32, slot)));
        frontier.steps.push(Step { parent, ticks, held, has_footing: key.has_footing });
    }

    fn index_of(&mut self, name: &str) -> u16 {
        self.held.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
            self.held.push((
                name.to_owned(),
                name.split_whitespace().fold(0, |bits, action| bits | 1 << self.input.action_index(action)),
            ));
            self.held.len() - 1
        }) as u16
    }

    /// The way to the last of `steps`.
    fn route(&self, steps: &[Step]) -> Route {
        let bits = |step: &Step| self.held[usize::from(step.held)].1;
        let chain = std::iter::successors(Some(steps.len() - 1), |&step| Some(steps[step].parent as usize))
            .take_while(|&step| step != 0);
        let legs = chain.map(|step| (&steps[steps[step].parent as usize], &steps[step]));
        let mut route: Route = legs
            .map(|(parent, step)| Leg::new(bits(parent), bits(step), parent.has_footing, step.ticks.into()))
            .collect();
        route.reverse();
        route
    }
}

fn key_of(game: &impl Solvable, pass: Pass) -> StateKey {
    let mut key = StateKey::new(pass == Pass::Fine);
    game.key(&mut key);
    key
}
