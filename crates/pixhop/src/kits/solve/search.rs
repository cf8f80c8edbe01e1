//! Best-first search over clones of the game.
//!
//! States take their turns in batches. All of a batch are tried, on any threads, before what they lead to is taken in,
//! and that is done in order. So the number of threads changes nothing but the time.

use std::sync::atomic::Ordering;

use super::frontier::{Frontier, Priority, Queue, State, Step};
use super::layout::Tracks;
use super::moves::{Moves, NO_MOVE};
use super::requests::Requests;
use super::route::Route;
use super::stepper::{Moment, Stepper};
use super::threads::{STATES_A_THREAD, TryOnThreads};
use super::trying::{Manner, Trial, Tried};
use super::{Coverage, Solvable, Solver};
use crate::game_loop::ImageRequests;
use crate::values::{self, Rect};

const STATES_BETWEEN_REPORTS: u64 = 5000;
/// With its changes to images skipped, a hero may fall for ever. So a pass that has skipped one leaves a part of the
/// budget for a faithful pass.
const PARTS_WITH_ONE_KEPT_BACK: u64 = 10;
/// While a search gets nearer, each state goes on from the last. A batch has one more for every so many states that
/// have not got nearer.
const STATES_FOR_ONE_MORE: u64 = 64;
const LARGEST_BATCH: u64 = 1024;

/// What a pass is looking for.
pub(super) trait Quest<G> {
    /// Takes note of a new state, and says when it should have its turn, if ever.
    fn rank(&mut self, state: &State<G>) -> Option<Priority>;

    /// Takes note of what one state has led to, and says whether that is what it was looking for.
    fn is_fulfilled_by(&mut self, from: &State<G>, tried: &Tried<G>) -> bool;

    /// Where the next turn goes.
    fn next_queue(&mut self) -> Queue;

    /// How many states there have been since the order of their turns last mattered.
    fn states_in_vain(&self) -> u64;

    /// It is asked now and then.
    fn gives_up(&mut self, coverage: Option<&Coverage>) -> bool;
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    /// With the index of the last step.
    Fulfilled(u32),
    Exhausted,
    GivenUp,
    OutOfRoom,
}

pub(super) struct Search<'a, G> {
    pub solver: &'a Solver,
    pub stepper: Stepper<'a>,
    pub requests: Requests<'a, G>,
    on_threads: Option<TryOnThreads<G>>,
    pub moves: Moves,
    /// Those of the last pass.
    steps: Vec<Step>,
    pub states: u64,
    next_report: u64,
    pub coverage: Option<Coverage>,
    pub tracks: Option<Tracks<'a>>,
    /// Around everywhere that the player has been.
    pub extent: Option<Rect>,
}

impl<'a, G: Solvable> Search<'a, G> {
    pub fn new(
        solver: &'a Solver,
        stepper: Stepper<'a>,
        requests: Requests<'a, G>,
        on_threads: Option<TryOnThreads<G>>,
    ) -> Self {
        Self {
            solver,
            moves: match &solver.last_solution {
                Some(solution) => solution.moves.clone(),
                None => Moves::new(stepper.simulation.memory.bindings.clone()),
            },
            stepper,
            requests,
            on_threads,
            steps: Vec::new(),
            states: 0,
            next_report: 0,
            coverage: None,
            tracks: None,
            extent: None,
        }
    }

    /// Runs one pass from these moments, until the whole search has `most_states`.
    pub fn run(
        &mut self,
        starts: &[Moment<G>],
        manner: Manner,
        most_states: u64,
        quest: &mut impl Quest<G>,
    ) -> Outcome {
        self.begin_pass(manner.is_faithful);
        let mut frontier = Frontier::new();
        for start in starts {
            let moment = self.requests.seen_by(&self.stepper, start);
            let status = moment.game.status();
            let key = manner.key_of(&moment, (status.level, status.player));
            let step = Step { parent: frontier.steps.len() as u32, ticks: 0, held: moment.held, presses_anew: false };
            if frontier.seen.insert(key.finish()) {
                self.add(&mut frontier, Box::new(manner.state_of(moment, &status, key, step)), quest);
            }
        }
        let outcome = self.take_turns(&mut frontier, manner, most_states, quest);
        self.steps = frontier.steps;
        outcome
    }

    pub fn begin_pass(&mut self, is_faithful: bool) {
        self.stepper.image_requests = if is_faithful { ImageRequests::Follow } else { ImageRequests::Skip };
        self.requests.begin_pass();
    }

    fn take_turns(
        &mut self,
        frontier: &mut Frontier<G>,
        manner: Manner,
        most_states: u64,
        quest: &mut impl Quest<G>,
    ) -> Outcome {
        let most_if_skipping = most_states - most_states.saturating_sub(self.states) / PARTS_WITH_ONE_KEPT_BACK;
        let mut batch = Vec::new();
        loop {
            // A faithful pass may keep a whole image with each state, so it must be able to stop after any.
            let size = if manner.is_faithful { 1 } else { 1 + quest.states_in_vain() / STATES_FOR_ONE_MORE };
            batch.clear();
            while (batch.len() as u64) < size.min(LARGEST_BATCH)
                && let Some(state) = frontier.pop(quest.next_queue())
            {
                batch.push(state);
            }
            if batch.is_empty() {
                let has_lost_some = frontier.has_dropped_states || self.requests.is_worn_out();
                return if has_lost_some { Outcome::OutOfRoom } else { Outcome::Exhausted };
            }
            let most_states = if self.requests.met.skipped.is_some() { most_if_skipping } else { most_states };
            if self.states >= most_states || self.requests.is_worn_out() || self.is_called_off() {
                return Outcome::OutOfRoom;
            }
            if self.states >= self.next_report {
                self.next_report = self.states + STATES_BETWEEN_REPORTS;
                if let Some(progress) = &self.solver.progress {
                    progress(self.states);
                }
                if quest.gives_up(self.coverage.as_ref()) {
                    return Outcome::GivenUp;
                }
            }

            for (from, tried) in batch.iter().zip(self.try_batch(&batch, frontier, manner)) {
                if quest.is_fulfilled_by(from, &tried) {
                    frontier.steps.push(tried.win.unwrap_or(from.step));
                    return Outcome::Fulfilled(frontier.steps.len() as u32 - 1);
                }
                for state in tried.states {
                    if frontier.seen.insert(state.key.finish())
                        && (!manner.is_faithful || self.requests.make_room_for(&state.moment, &from.moment.past))
                    {
                        self.add(frontier, state, quest);
                    }
                }
            }
        }
    }

    pub fn is_called_off(&self) -> bool {
        self.solver.is_called_off.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    fn try_batch(&mut self, batch: &[Box<State<G>>], frontier: &Frontier<G>, manner: Manner) -> Vec<Tried<G>> {
        let Self { solver, stepper, requests, moves, .. } = self;
        let coverage = self.coverage.as_ref();
        let seen = &frontier.seen;
        let threads = solver.threads.min(batch.len() / STATES_A_THREAD);
        let mut results = match self.on_threads {
            Some(try_on_threads) if threads > 1 => {
                try_on_threads(&Trial { solver, manner, moves, seen, coverage }, stepper, batch, threads)
            }
            _ => Vec::new(),
        };
        results.resize_with(batch.len(), || None);
        let mut all = Vec::with_capacity(batch.len());
        for (from, mut tried) in batch.iter().zip(results) {
            if tried.is_none() {
                for name in from.moment.game.moves() {
                    moves.learn(name, &stepper.simulation.input);
                }
                tried = Trial { solver, manner, moves, seen, coverage }.try_moves(stepper, Some(requests), from);
            }
            all.push(tried.expect("this thread knows every move, and can follow any request"));
        }
        all
    }

    fn add(&mut self, frontier: &mut Frontier<G>, mut state: Box<State<G>>, quest: &mut impl Quest<G>) {
        self.states += 1;
        let (_, player) = state.whereabouts;
        self.extent = Some(self.extent.unwrap_or(player).union(player));
        if let Some(tracks) = &mut self.tracks {
            tracks.add(state.whereabouts, &state.key);
        }
        state.index = frontier.steps.len() as u32;
        if let Some(priority) = quest.rank(&state) {
            frontier.push(state, priority);
        }
    }

    pub fn take_steps(&mut self) -> Vec<Step> {
        std::mem::take(&mut self.steps)
    }

    /// The way to a step of the last pass, from the moment that it started at.
    pub fn route_to(&self, index: u32) -> Route {
        self.route_along(&self.steps, index)
    }

    /// The same for the steps of any pass.
    pub fn route_along(&self, steps: &[Step], mut index: u32) -> Route {
        let mut route = Route::new();
        while steps[index as usize].parent != index {
            let step = steps[index as usize];
            index = step.parent;
            let before = steps[index as usize].held;
            route.push(self.moves.leg(before, step.held, step.presses_anew, step.ticks.into()));
        }
        route.reverse();
        route
    }

    /// A route on which the player lets go of everything, and waits.
    pub fn pause_after(&self, moment: &Moment<G>, ticks: u32) -> Route {
        vec![self.moves.leg(moment.held, NO_MOVE, false, ticks)]
    }

    /// The moment at the start of each leg of a route and at its end, as far as the game goes on.
    pub fn moments_along(&mut self, first: &Moment<G>, route: &Route) -> Vec<Moment<G>> {
        let mut moments = vec![first.clone()];
        let mut moment = first.clone();
        for leg in route {
            let held = self.moves.actions_of(leg.held);
            moment.held = leg.held;
            self.stepper.simulation.input.set_actions(held, leg.pressed, leg.released);
            for _ in 0..leg.ticks {
                if !self.requests.step(&mut self.stepper, &mut moment) {
                    return moments;
                }
                let status = moment.game.status();
                if status.state == values::State::Lost || self.solver.is_goal(&status) || moment.past.memory.has_quit {
                    return moments;
                }
                self.stepper.simulation.input.set_actions(held, 0, 0);
            }
            moments.push(moment.clone());
        }
        moments
    }
}
