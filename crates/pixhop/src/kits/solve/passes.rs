//! Decides one game: runs passes from the quickest to the most careful, and reports what they found.
//!
//! A quick pass skips changes to images, and takes states for the same whatever their settings and saves are. That is
//! enough for most games, and any route that it finds is checked. But only a faithful pass can show that a game which
//! restarts or changes images has no route.

use super::proof::{self, Proof};
use super::route::Route;
use super::search::{Outcome, Pass, Search};
use super::stepper::{Moment, Stepper};
use super::{Coverage, Report, Solvable, Solver, Verdict};
use crate::game_loop::{App, Setup, Start};
use crate::media::Assets;
use crate::values::{Error, Result};

/// The states that a survey may take when it is only for the notes.
const QUICK_SURVEY: u64 = 50_000;
/// The same, in a game that has no goal.
const THOROUGH_SURVEY: u64 = 100_000;
/// The coarse faithful pass may have no end, so it gets only one part in this many of the budget.
const PARTS_OF_THE_BUDGET: u64 = 4;

enum Finding {
    Solved(Proof),
    NoRoute,
    /// It may say what could not be followed.
    Undecided(Option<String>),
}

struct Passes<'a, G> {
    solver: &'a Solver,
    app: &'a App,
    start: Start,
    build: &'a dyn Fn(&mut Setup) -> Result<G>,
    search: Search<'a, G>,
    first: Moment<G>,
}

pub(super) fn solve<G: Solvable>(
    solver: &Solver,
    app: &App,
    assets: &mut Assets,
    seed: u64,
    build: &dyn Fn(&mut Setup) -> Result<G>,
) -> Result<Report> {
    let start = Start { seed, on_title: false, ..app.start.clone() };
    let (stepper, first) = Stepper::start(app.simulation(start.clone()), assets, build, solver.budget)?;
    let chart = first.game.chart();
    let coverage = chart.as_ref().map(|chart| Coverage::new(chart, &first.game.status()));
    let mut passes = Passes { solver, app, start, build, search: Search::new(solver, stepper, coverage), first };
    let is_hopeless = solver.score.is_none() && !passes.first.game.can_be_won();
    let mut has_been_everywhere = !is_hopeless || passes.survey(true);
    let finding = if !is_hopeless {
        passes.decide()?
    } else if passes.search.states >= solver.budget {
        Finding::Undecided(None)
    } else {
        Finding::NoRoute
    };
    let states = passes.search.states;
    let mut report =
        Report { verdict: Verdict::NoRoute, ticks: 0, states, proof: None, notes: Vec::new(), picture: None };
    let mut trail = Vec::new();
    match finding {
        Finding::Solved(proof) => {
            report.verdict = Verdict::Solved;
            report.ticks = proof.ticks;
            report.proof = Some(proof.replay);
            trail = proof.trail;
            has_been_everywhere = passes.survey(solver.wants_picture);
        }
        Finding::Undecided(unfollowed) => {
            report.verdict = Verdict::Undecided;
            report.notes.extend(unfollowed);
            has_been_everywhere = false;
        }
        Finding::NoRoute => {}
    }

    let Passes { search, first, .. } = passes;
    let is_solved = report.verdict == Verdict::Solved;
    if let Some(chart) = &chart
        && let Some(coverage) = &search.coverage
    {
        let nearest = if is_solved || is_hopeless {
            None
        } else {
            coverage.nearest_to_a_goal(chart, search.nearest.map(|(_, place)| place))
        };
        if is_solved {
            report.notes.extend(chart.levels_along(&trail));
        } else if !is_hopeless {
            report.notes.extend(coverage.missed_aids(chart, has_been_everywhere));
        }
        report.notes.extend(coverage.notes(chart, has_been_everywhere, nearest));
        if solver.wants_picture {
            let assets = search.stepper.assets;
            assets.show(first.past.memory.images.clone());
            let picture = coverage.picture(assets, chart, &trail, nearest, |canvas| first.game.draw_chart(canvas))?;
            report.picture = Some(picture);
        }
    } else if !is_solved && let Some(area) = search.extent {
        let across = format!("x {:.0} to {:.0}", area.left(), area.right());
        let down = format!("y {:.0} to {:.0}", area.top(), area.bottom());
        report.notes.push(format!("the player stayed within {across}, and {down}"));
    }
    Ok(report)
}

impl<G: Solvable> Passes<'_, G> {
    fn decide(&mut self) -> Result<Finding> {
        let coarse = self.search_at(false, self.solver.budget / PARTS_OF_THE_BUDGET)?;
        let is_budget_spent = self.search.states >= self.solver.budget;
        match coarse {
            Finding::Solved(_) => Ok(coarse),
            Finding::Undecided(None) => Ok(coarse),
            Finding::Undecided(Some(_)) if is_budget_spent => Ok(coarse),
            Finding::Undecided(Some(unfollowed)) => match self.search_at(true, self.solver.budget)? {
                Finding::Undecided(None) => Ok(Finding::Undecided(Some(unfollowed))),
                fine => Ok(fine),
            },
            Finding::NoRoute => self.search_at(true, self.solver.budget),
        }
    }

    /// Runs a quick pass, and a faithful one of up to `faithful_states` if the quick one left something out.
    fn search_at(&mut self, is_fine: bool, faithful_states: u64) -> Result<Finding> {
        let quick = Pass {
            is_fine,
            is_faithful: false,
            is_survey: false,
            is_only_for_prizes: false,
            most_states: self.solver.budget,
        };
        let outcome = self.search.run(&self.first, quick);
        let met = std::mem::take(&mut self.search.stepper.met);
        match outcome {
            Outcome::Found(route) => match self.prove(&route) {
                Ok(proof) => return Ok(Finding::Solved(proof)),
                // The route may have passed through something that the skipped requests would have put there.
                Err(_) if met.skipped.is_some() => {}
                Err(error) => return Err(error),
            },
            Outcome::OutOfRoom if met.skipped.is_some() => {}
            Outcome::OutOfRoom => return Ok(Finding::Undecided(met.unfollowed)),
            Outcome::Exhausted if met.has_restarted || met.skipped.is_some() => {}
            Outcome::Exhausted => return Ok(Finding::NoRoute),
        }

        let most_states = self.solver.budget.min(self.search.states + faithful_states);
        let outcome = self.search.run(&self.first, Pass { is_faithful: true, most_states, ..quick });
        let unfollowed = self.search.stepper.met.unfollowed.take();
        match outcome {
            Outcome::Found(route) => Ok(Finding::Solved(self.prove(&route)?)),
            Outcome::Exhausted if unfollowed.is_none() => Ok(Finding::NoRoute),
            Outcome::Exhausted | Outcome::OutOfRoom => {
                let request = met.skipped.unwrap_or("restart");
                let no_room = format!("the search ran out of room while it followed `tick.{request}`");
                Ok(Finding::Undecided(Some(unfollowed.unwrap_or(no_room))))
            }
        }
    }

    fn prove(&mut self, route: &Route) -> Result<Proof> {
        // It borrows the assets, since loading them again would take longer than most searches.
        let mut playthrough = self.app.playthrough(self.start.clone());
        playthrough.start_recording(self.app.name.clone());
        std::mem::swap(&mut playthrough.assets, self.search.stepper.assets);
        let proof = proof::check(self.solver, &mut playthrough, route, self.build);
        std::mem::swap(&mut playthrough.assets, self.search.stepper.assets);
        self.search.known_route = route.clone();
        proof?.ok_or_else(|| {
            Error::new(
                "a solution did not work when it was played again, \
                 so `update` depends on something besides the game and its input",
            )
        })
    }

    /// Looks for where else the player can get to, if anyone will ask. Returns whether it has been everywhere.
    fn survey(&mut self, is_thorough: bool) -> bool {
        let budget = self.solver.budget;
        let most_states = if self.solver.wants_picture {
            budget
        } else if is_thorough {
            budget.min(THOROUGH_SURVEY)
        } else if self.search.coverage.as_ref().is_some_and(Coverage::misses_a_prize) {
            budget.min(self.search.states + QUICK_SURVEY)
        } else {
            return false;
        };
        let survey =
            Pass { is_fine: false, is_faithful: false, is_survey: true, is_only_for_prizes: !is_thorough, most_states };
        let outcome = self.search.run(&self.first, survey);
        let met = &self.search.stepper.met;
        matches!(outcome, Outcome::Exhausted) && met.skipped.is_none() && met.unfollowed.is_none()
    }
}
