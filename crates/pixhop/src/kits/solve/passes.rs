//! Decides one game: runs passes from the quickest to the most careful.
//!
//! A quick pass skips changes to images, and takes states for the same whatever their settings and saves are. That is
//! enough for most games, and any route that it finds is checked. But only a faithful pass can show that a game which
//! restarts or changes images has no route.

use super::layout::Focus;
use super::proof::{self, Proof};
use super::pursuit::{Nearest, Pursuit};
use super::route::Route;
use super::search::{Outcome, Search};
use super::stepper::Moment;
use super::survey::Survey;
use super::trying::Manner;
use super::{Layout, Solvable};
use crate::game_loop::{App, Start, take_turn};
use crate::values::{Error, Result};

/// Errands may lead nowhere, and the coarse faithful pass may have no end. Each gets one part in this many of the budget.
const PARTS_OF_THE_BUDGET: u64 = 4;
/// A last pass with closer timing is made if the others took no more than the first of these, and stops at the second.
const MOST_STATES_BEFORE_CLOSE_TIMING: u64 = 100_000;
const MOST_STATES_WITH_CLOSE_TIMING: u64 = 400_000;

pub(super) enum Finding {
    Solved(Proof),
    /// There were no more states to try.
    NoRoute,
    /// The layout shows that there is no route, so the search was given up.
    Hopeless,
    /// It may say what could not be followed.
    Undecided(Option<String>),
}

pub(super) struct Passes<'a, G> {
    pub app: &'a App,
    pub start: Start,
    pub search: Search<'a, G>,
    pub first: Moment<G>,
    pub layout: Option<&'a Layout>,
    /// The state with the lowest estimate in the last pass that headed for the goal, and the way to it.
    pub nearest: Option<(Nearest, Route)>,
    /// Whether that pass was faithful.
    pub was_faithful: bool,
    pub has_met_a_mover: bool,
}

impl<'a, G: Solvable> Passes<'a, G> {
    pub fn decide(&mut self) -> Result<Finding> {
        let solver = self.search.solver;
        if solver.is_goal(&self.first.game.status()) {
            return Ok(Finding::Solved(self.prove(Route::new())?));
        }
        if let Some(solution) = &solver.last_solution {
            let proof = self.record(solution.route.clone())?;
            if proof.wins {
                return Ok(Finding::Solved(proof));
            }
        }
        if solver.waypoints.is_empty()
            && solver.score.is_none()
            && let Some(route) = self.search.run_errands(&self.first, solver.budget / PARTS_OF_THE_BUDGET)
        {
            return Ok(Finding::Solved(self.prove(route)?));
        }
        let states_of_errands = self.search.states;
        let coarse = self.search_in(Manner::default(), solver.budget / PARTS_OF_THE_BUDGET)?;
        let is_budget_spent = self.search.states >= solver.budget;
        let fine = Manner { is_fine: true, ..Manner::default() };
        match coarse {
            Finding::Solved(_) | Finding::Hopeless | Finding::Undecided(None) => Ok(coarse),
            Finding::Undecided(Some(_)) if is_budget_spent => Ok(coarse),
            Finding::Undecided(Some(unfollowed)) => match self.search_in(fine, solver.budget)? {
                Finding::Undecided(None) => Ok(Finding::Undecided(Some(unfollowed))),
                fine => Ok(fine),
            },
            Finding::NoRoute if self.layout_to_go_by().is_some_and(Layout::is_hopeless) => Ok(Finding::NoRoute),
            Finding::NoRoute => {
                let focus = self.search.tracks.as_ref().filter(|_| solver.score.is_none()).and_then(Focus::after);
                let fine = Manner { focus: focus.as_ref(), ..fine };
                match self.search_in(fine, solver.budget)? {
                    Finding::NoRoute => Ok(self.time_more_closely(fine, states_of_errands)),
                    finding => Ok(finding),
                }
            }
        }
    }

    /// A cramped place has few states, and that is where a few ticks decide whether a player gets past a lift.
    fn time_more_closely(&mut self, fine: Manner, states_of_errands: u64) -> Finding {
        if !self.has_met_a_mover || self.search.states - states_of_errands > MOST_STATES_BEFORE_CLOSE_TIMING {
            return Finding::NoRoute;
        }
        let most_states = self.search.solver.budget.min(states_of_errands + MOST_STATES_WITH_CLOSE_TIMING);
        let manner = Manner { times_closely: true, is_faithful: self.was_faithful, ..fine };
        let Outcome::Fulfilled(last) = self.pursue(manner, most_states) else { return Finding::NoRoute };
        self.prove(self.search.route_to(last)).map_or(Finding::NoRoute, Finding::Solved)
    }

    /// A layout knows nothing of scores.
    fn layout_to_go_by(&self) -> Option<&'a Layout> {
        self.layout.filter(|_| self.search.solver.score.is_none())
    }

    /// Runs a quick pass, and a faithful one of up to `faithful_states` if the quick one left something out.
    fn search_in(&mut self, quick: Manner, faithful_states: u64) -> Result<Finding> {
        let budget = self.search.solver.budget;
        let outcome = self.pursue(quick, budget);
        let met = std::mem::take(&mut self.search.requests.met);
        match outcome {
            Outcome::Fulfilled(last) => match self.prove(self.search.route_to(last)) {
                Ok(proof) => return Ok(Finding::Solved(proof)),
                // The route may have passed through something that the skipped requests would have put there.
                Err(_) if met.skipped.is_some() => {}
                Err(error) => return Err(error),
            },
            Outcome::GivenUp => return Ok(Finding::Hopeless),
            Outcome::OutOfRoom if met.skipped.is_some() => {}
            Outcome::OutOfRoom => return Ok(Finding::Undecided(met.unfollowed)),
            Outcome::Exhausted if met.has_restarted || met.skipped.is_some() => {}
            Outcome::Exhausted if met.unfollowed.is_some() => return Ok(Finding::Undecided(met.unfollowed)),
            Outcome::Exhausted => return Ok(Finding::NoRoute),
        }

        let most_states = budget.min(self.search.states + faithful_states);
        let outcome = self.pursue(Manner { is_faithful: true, ..quick }, most_states);
        let unfollowed = self.search.requests.met.unfollowed.take();
        match outcome {
            Outcome::Fulfilled(last) => Ok(Finding::Solved(self.prove(self.search.route_to(last))?)),
            Outcome::Exhausted if unfollowed.is_none() => Ok(Finding::NoRoute),
            _ => {
                let request = met.skipped.unwrap_or("restart");
                let no_room = format!("the search ran out of room while it followed `tick.{request}`");
                Ok(Finding::Undecided(Some(unfollowed.unwrap_or(no_room))))
            }
        }
    }

    fn pursue(&mut self, manner: Manner, most_states: u64) -> Outcome {
        let solver = self.search.solver;
        let mut pursuit = Pursuit::new(&solver.waypoints, self.layout_to_go_by());
        let outcome = self.search.run(std::slice::from_ref(&self.first), manner, most_states, &mut pursuit);
        self.nearest = pursuit.nearest.map(|nearest| (nearest, self.search.route_to(nearest.index)));
        self.has_met_a_mover = pursuit.has_met_a_mover;
        self.was_faithful = manner.is_faithful;
        outcome
    }

    pub fn record(&mut self, route: Route) -> Result<Proof> {
        // It borrows the assets, since loading them again would take longer than most searches.
        let mut playthrough = self.app.playthrough(self.start.clone());
        playthrough.start_recording(self.app.name.clone());
        let mut assets = take_turn(self.search.stepper.assets);
        std::mem::swap(&mut playthrough.assets, &mut assets);
        let proof = proof::record(self.search.solver, &mut playthrough, route, self.search.requests.build);
        std::mem::swap(&mut playthrough.assets, &mut assets);
        proof
    }

    fn prove(&mut self, route: Route) -> Result<Proof> {
        let proof = self.record(route)?;
        if proof.wins {
            return Ok(proof);
        }
        Err(Error::new(
            "a solution did not work when it was played again, \
             so `update` depends on something besides the game and its input",
        ))
    }

    /// Looks for where else the player can get to, from all along a route. It would be slow to find its own way through
    /// every door and level again. Returns whether it has been everywhere.
    pub fn survey(&mut self, route: &Route, most_states: u64, is_only_for_prizes: bool) -> bool {
        let Some(coverage) = &self.search.coverage else { return false };
        let mut survey = Survey::new(coverage, is_only_for_prizes);
        self.search.begin_pass(false);
        let starts = self.search.moments_along(&self.first, route);
        let outcome = self.search.run(&starts, Manner::default(), most_states, &mut survey);
        let met = &self.search.requests.met;
        outcome == Outcome::Exhausted && met.skipped.is_none() && met.unfollowed.is_none()
    }
}
