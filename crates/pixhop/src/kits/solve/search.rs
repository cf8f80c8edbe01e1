//! Best-first search over clones of the game.
//!
//! States with the same key are merged, which could lose the one jump that just works. So a move that leaves the
//! ground is held until it lands, through states already seen, and the fine pass tries that from every pixel.

use super::chart::Whereabouts;
use super::frontier::{Frontier, Step, Waiting};
use super::moves::{Moves, NO_MOVE};
use super::novelty::Novelty;
use super::route::Route;
use super::stepper::{Moment, Stepper};
use super::{Coverage, Solvable, Solver};
use crate::game_loop::ImageRequests;
use crate::values::{Rect, State, StateKey};

/// How many ticks a move is held between two looks at its key: in a coarse pass, and in a fine one.
const COARSE_TICKS: u32 = 4;
const FINE_TICKS_ON_A_FOOTING: u32 = 1;
const FINE_TICKS_IN_THE_AIR: u32 = 2;
/// How long a move is held while nothing changes: with something moving nearby, and without.
const LONG_PATIENCE: u32 = 600;
const SHORT_PATIENCE: u32 = 8;
const LONGEST_FLIGHT: u32 = 180;
const STATES_BETWEEN_REPORTS: u64 = 5000;
/// How much the ticks so far count beside the estimate. Low, since any solution will do.
const WEIGHT_OF_THE_PAST: f64 = 0.25;
/// Priorities are whole numbers, with this many to a tick.
const PRIORITIES_A_TICK: f64 = 16.0;
/// A survey ends when this many states have added less than a hundredth to where the player has been. It goes on for
/// longer while a prize is still missed.
const STATES_TO_BE_SURE: u64 = 20_000;
const STATES_TO_BE_SURE_OF_A_MISS: u64 = 200_000;
const LEAST_GROWTH: f64 = 1.01;
/// A survey is drawn to up to this many prizes, from within this many heights of the player.
const MOST_PRIZES_SOUGHT: usize = 32;
const FAR_FROM_A_PRIZE: f64 = 20.0;
/// With its changes to images skipped, a hero may fall for ever. So a pass that has skipped one leaves a part of the
/// budget for a faithful pass.
const PARTS_WITH_ONE_KEPT_BACK: u64 = 10;
/// Each waypoint that has been passed counts for more ticks than any way to the next.
const WORTH_OF_A_WAYPOINT: f64 = 1e12;

/// How one pass searches.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    /// It tells positions apart more finely, and tries a move from every tick.
    pub is_fine: bool,
    /// It changes images when the game asks, and tells apart states whose settings, saves or images differ.
    pub is_faithful: bool,
    /// It goes on past the goal, to see where the player can get to.
    pub is_survey: bool,
    /// A survey that stops as soon as every prize has been reached.
    pub is_only_for_prizes: bool,
    /// It gives up once the whole search has this many states.
    pub most_states: u64,
}

pub(super) enum Outcome {
    Found(Route),
    Exhausted,
    OutOfRoom,
}

pub(super) struct Search<'a, G> {
    solver: &'a Solver,
    pub stepper: Stepper<'a, G>,
    moves: Moves,
    novelty: Novelty,
    /// Some of those that a survey has yet to reach.
    missed_prizes: Vec<Rect>,
    /// The way to the goal, once one is known. A survey spreads out from all along it.
    pub known_route: Route,
    pub states: u64,
    pub coverage: Option<Coverage>,
    /// The lowest estimate, and where the player is then.
    pub nearest: Option<(f64, Whereabouts)>,
    /// Around everywhere that the player has been.
    pub extent: Option<Rect>,
}

impl<'a, G: Solvable> Search<'a, G> {
    pub fn new(solver: &'a Solver, stepper: Stepper<'a, G>, coverage: Option<Coverage>) -> Self {
        let moves = Moves::new(stepper.simulation.memory.bindings.clone());
        Self {
            solver,
            stepper,
            moves,
            novelty: Novelty::default(),
            missed_prizes: Vec::new(),
            known_route: Route::new(),
            states: 0,
            coverage,
            nearest: None,
            extent: None,
        }
    }

    pub fn run(&mut self, first: &Moment<G>, pass: Pass) -> Outcome {
        let image_requests = if pass.is_faithful { ImageRequests::Follow } else { ImageRequests::Skip };
        let first = self.stepper.begin_pass(first, image_requests);
        if !pass.is_survey && self.solver.is_goal(&first.game.status()) {
            return Outcome::Found(Route::new());
        }
        let mut frontier = Frontier::new();
        self.novelty = Novelty::default();
        self.begin_at(&mut frontier, &first, pass);
        if pass.is_survey {
            self.begin_along_route(&mut frontier, first, pass);
        }
        // How many cells the survey had been in when that last grew, and how many states there were then.
        let mut covered = (0, self.states);
        let most_states_if_skipping = pass.most_states - pass.most_states / PARTS_WITH_ONE_KEPT_BACK;
        let mut next_report = self.states;
        while let Some((from, step)) = frontier.pop(self.novelty.has_next_turn()) {
            let most_states =
                if self.stepper.met.skipped.is_some() { most_states_if_skipping } else { pass.most_states };
            if self.states >= most_states || self.stepper.is_worn_out() {
                return Outcome::OutOfRoom;
            }
            if self.states >= next_report {
                next_report = self.states + STATES_BETWEEN_REPORTS;
                if let Some(progress) = &self.solver.progress {
                    progress(self.states);
                }
                if pass.is_survey
                    && let Some(coverage) = &self.coverage
                {
                    self.missed_prizes = coverage.missed_prizes().take(MOST_PRIZES_SOUGHT).collect();
                    let misses_a_prize = !self.missed_prizes.is_empty();
                    if pass.is_only_for_prizes && !misses_a_prize {
                        break;
                    }
                    let (cells, since) = covered;
                    if coverage.cells_visited as f64 > cells as f64 * LEAST_GROWTH {
                        covered = (coverage.cells_visited, self.states);
                    } else if self.states - since
                        >= if misses_a_prize { STATES_TO_BE_SURE_OF_A_MISS } else { STATES_TO_BE_SURE }
                    {
                        return Outcome::OutOfRoom;
                    }
                }
            }
            for name in from.moment.game.moves() {
                let held = self.moves.index_of(name, &self.stepper.simulation.input);
                if let Some(winning) = self.try_move(&mut frontier, &from, step, held, pass) {
                    frontier.steps.push(winning);
                    return Outcome::Found(self.route(&frontier.steps));
                }
            }
        }
        if frontier.has_dropped_states || self.stepper.is_worn_out() { Outcome::OutOfRoom } else { Outcome::Exhausted }
    }

    fn begin_at(&mut self, frontier: &mut Frontier<G>, moment: &Moment<G>, pass: Pass) {
        let key = key_of(moment, pass);
        if frontier.seen.insert(key.finish()) {
            let step = Step { parent: 0, ticks: 0, held: NO_MOVE, presses_anew: false, has_footing: key.has_footing };
            self.add(frontier, moment.clone(), &key, step, pass);
        }
    }

    /// A survey would be slow to find its own way through every door and level again.
    fn begin_along_route(&mut self, frontier: &mut Frontier<G>, mut moment: Moment<G>, pass: Pass) {
        let mut held = 0;
        for leg in std::mem::take(&mut self.known_route) {
            self.begin_at(frontier, &moment, pass);
            held = held & !leg.released | leg.pressed;
            self.stepper.simulation.input.set_actions(held, leg.pressed, leg.released);
            for _ in 0..leg.ticks {
                if !self.stepper.step(&mut moment) || moment.game.status().state == State::Lost {
                    return;
                }
                self.stepper.simulation.input.set_actions(held, 0, 0);
            }
        }
    }

    /// Holds a move from a state, and adds the new states on the way. Returns the last step if it wins.
    fn try_move(
        &mut self,
        frontier: &mut Frontier<G>,
        from: &Waiting<G>,
        parent: u32,
        held: u16,
        pass: Pass,
    ) -> Option<Step> {
        let start = frontier.steps[parent as usize];
        let actions = self.moves.actions_of(held);
        let before = self.moves.actions_of(start.held);
        let unbound = from.moment.past.unbound;
        if actions & !before & unbound != 0 {
            return None;
        }
        // An action that has lost its keys can be held on, but not pressed again.
        let presses_anew = start.has_footing && actions & unbound == 0;
        let leg = self.moves.leg(start.held, held, presses_anew, 0);
        self.stepper.simulation.input.set_actions(actions, leg.pressed, leg.released);
        let mut moment = from.moment.clone();
        let mut deaths = from.deaths;
        let mut ticks = 0;
        let mut has_footing = start.has_footing;
        loop {
            for _ in 0..ticks_between_looks(pass, has_footing) {
                ticks += 1;
                if !self.stepper.step(&mut moment) {
                    return None;
                }
                self.stepper.simulation.input.set_actions(actions, 0, 0);
                let status = moment.game.status();
                // A restart may set the count back, which is no death.
                if status.deaths > deaths || status.state == State::Lost {
                    return None;
                }
                deaths = status.deaths;
                // A waypoint need only be come near, since it is typed by hand.
                if let Some(&waypoint) = self.solver.waypoints.get(moment.waypoints_passed)
                    && status.player.inflated(status.player.size() * 2.0).contains_point(waypoint)
                {
                    moment.waypoints_passed += 1;
                }
                if let Some(coverage) = &mut self.coverage {
                    coverage.visit(&status);
                }
                if self.solver.is_goal(&status) {
                    let winning = Step { parent, ticks: ticks as u16, held, presses_anew, has_footing };
                    return if pass.is_survey { None } else { Some(winning) };
                }
                if moment.past.memory.has_quit {
                    return None;
                }
            }
            let key = key_of(&moment, pass);
            has_footing = key.has_footing;
            if frontier.seen.insert(key.finish()) && self.stepper.make_room_for(&moment, &from.moment.past) {
                self.add(
                    frontier,
                    moment.clone(),
                    &key,
                    Step { parent, ticks: ticks as u16, held, presses_anew, has_footing },
                    pass,
                );
            }
            let is_in_flight = start.has_footing && !has_footing && ticks < LONGEST_FLIGHT;
            let patience = if key.rewards_waiting && actions == 0 { LONG_PATIENCE } else { SHORT_PATIENCE };
            if !is_in_flight && (key.finish() != from.key || ticks >= patience) {
                return None;
            }
        }
    }

    fn add(&mut self, frontier: &mut Frontier<G>, moment: Moment<G>, key: &StateKey, step: Step, pass: Pass) {
        self.states += 1;
        let status = moment.game.status();
        let mut estimate = match self.solver.waypoints.get(moment.waypoints_passed) {
            Some(&waypoint) => status.player.center().distance(waypoint),
            None => moment.game.estimate(),
        };
        estimate -= moment.waypoints_passed as f64 * WORTH_OF_A_WAYPOINT;
        self.extent = Some(self.extent.unwrap_or(status.player).union(status.player));
        if self.nearest.is_none_or(|(lowest, _)| estimate < lowest) {
            self.nearest = Some((estimate, (status.level, status.player)));
        }
        let mut priority = ((estimate + moment.ticks as f64 * WEIGHT_OF_THE_PAST) * PRIORITIES_A_TICK) as i64;
        let mut novelty = None;
        if pass.is_survey {
            // Those near a prize that is still missed are tried many more times than others.
            let place = self.coverage.as_ref().and_then(|coverage| coverage.locate((status.level, status.player)));
            let distances =
                self.missed_prizes.iter().filter_map(|prize| Some(place?.center().distance(prize.center())));
            let players_away =
                distances.fold(FAR_FROM_A_PRIZE, |least, distance| least.min(distance / status.player.h));
            let visits = f64::from(self.novelty.visit(&status, key, 0));
            // A level that the chart does not show matters only if it leads back.
            priority = if place.is_some() { (visits * (1.0 + players_away)) as i64 } else { i64::MAX };
        } else if !pass.is_fine {
            // A fine pass nearly always has to try everything, and spreading out would only keep more states waiting.
            novelty = self.novelty.rank(&status, key, estimate);
        }
        frontier.push(Waiting { moment, key: key.finish(), deaths: status.deaths }, step, priority, novelty);
    }

    /// The way to the last of `steps`.
    fn route(&self, steps: &[Step]) -> Route {
        let mut route = Route::new();
        let mut index = steps.len() - 1;
        while index != 0 {
            let step = steps[index];
            index = step.parent as usize;
            route.push(self.moves.leg(steps[index].held, step.held, step.presses_anew, step.ticks.into()));
        }
        route.reverse();
        route
    }
}

fn ticks_between_looks(pass: Pass, has_footing: bool) -> u32 {
    if !pass.is_fine {
        COARSE_TICKS
    } else if has_footing {
        FINE_TICKS_ON_A_FOOTING
    } else {
        FINE_TICKS_IN_THE_AIR
    }
}

fn key_of(moment: &Moment<impl Solvable>, pass: Pass) -> StateKey {
    let mut key = StateKey::new(pass.is_fine);
    moment.game.key(&mut key);
    if moment.waypoints_passed > 0 {
        key.add(moment.waypoints_passed as u64);
    }
    if pass.is_faithful {
        key.add(moment.past.fingerprint);
    } else if moment.past.unbound != 0 {
        key.add(moment.past.unbound);
    }
    key
}
