//! Runs a whole check of one game, and puts what it has found into a report.

use std::sync::Mutex;

use super::chart::Chart;
use super::layout::Tracks;
use super::passes::{Finding, Passes};
use super::picture::Marks;
use super::proof::Proof;
use super::requests::Requests;
use super::route::{Route, Solution};
use super::search::Search;
use super::stepper::Stepper;
use super::threads::TryOnThreads;
use super::{Coverage, DeadEnd, Report, Solvable, Solver, Verdict};
use crate::game_loop::{App, ImageRequests, Setup, Start, take_turn};
use crate::media::{Assets, Canvas};
use crate::values::Result;

/// The states that a survey may take when it is only for the notes: of a game that is solved, and of one that cannot be.
const QUICK_SURVEY: u64 = 50_000;
const THOROUGH_SURVEY: u64 = 300_000;

pub(super) fn solve<G: Solvable>(
    solver: &Solver,
    app: &App,
    assets: &Mutex<Assets>,
    seed: u64,
    build: &dyn Fn(&mut Setup) -> Result<G>,
    on_threads: Option<TryOnThreads<G>>,
) -> Result<Report> {
    let start = Start { seed, on_title: false, ..app.start.clone() };
    let simulation = app.simulation(start.clone());
    let mut stepper = Stepper { simulation, assets, image_requests: ImageRequests::Skip };
    let (requests, first) = Requests::start(&mut stepper, build, solver.budget)?;
    let chart = first.game.chart().filter(|_| solver.wants_notes);
    let layout = first.game.layout();
    let mut search = Search::new(solver, stepper, requests, on_threads);
    search.coverage = chart.as_ref().map(|chart| Coverage::new(chart, &first.game.status()));
    search.tracks = layout.as_ref().map(Tracks::new);
    let passes = Passes {
        app,
        start,
        search,
        first,
        layout: layout.as_ref(),
        nearest: None,
        was_faithful: false,
        has_met_a_mover: false,
    };
    let report = Report {
        verdict: Verdict::NoRoute,
        ticks: 0,
        states: 0,
        proof: None,
        notes: Vec::new(),
        picture: None,
        dead_ends: Vec::new(),
        marks: Marks::default(),
        solution: None,
    };
    Check { solver, passes, chart, report, has_been_everywhere: false }.run()
}

struct Check<'a, G> {
    solver: &'a Solver,
    passes: Passes<'a, G>,
    chart: Option<Chart>,
    report: Report,
    /// Whether what has not been reached cannot be.
    has_been_everywhere: bool,
}

impl<G: Solvable> Check<'_, G> {
    fn run(mut self) -> Result<Report> {
        if self.solver.score.is_none() && !self.passes.first.game.can_be_won() {
            self.without_a_goal();
        } else {
            let finding = self.passes.decide()?;
            self.report.states = self.passes.search.states;
            match finding {
                Finding::Solved(proof) => self.solved(proof)?,
                finding => self.unsolved(finding),
            }
        }
        let Passes { search, first, .. } = &self.passes;
        let (Some(chart), Some(coverage)) = (&self.chart, &search.coverage) else { return Ok(self.report) };
        self.report.notes.extend(coverage.notes_of_prizes(chart, self.has_been_everywhere));
        if self.solver.wants_picture {
            let mut assets = take_turn(search.stepper.assets);
            assets.show(first.past.memory.images.clone());
            let draw = |canvas: &mut Canvas| first.game.draw_chart(canvas);
            self.report.picture = Some(coverage.picture(&mut assets, chart, &self.report.marks, draw)?);
        }
        Ok(self.report)
    }

    fn without_a_goal(&mut self) {
        self.rule_out_prizes();
        let budget = self.solver.budget;
        let most_states = if self.solver.wants_picture { budget } else { budget.min(THOROUGH_SURVEY) };
        self.has_been_everywhere = self.passes.survey(&Route::new(), most_states, false);
        self.report.states = self.passes.search.states;
        if self.report.states >= budget {
            self.report.verdict = Verdict::Undecided;
        }
        self.add_notes_of_the_chart();
        if let Some(tracks) = &self.passes.search.tracks {
            self.report.notes.extend(tracks.share_of_the_ground(self.has_been_everywhere));
        } else {
            self.add_note_of_extent();
        }
    }

    fn solved(&mut self, proof: Proof) -> Result<()> {
        self.report.verdict = Verdict::Solved;
        self.report.ticks = proof.trail.len() as u64;
        if self.solver.wants_dead_ends {
            self.look_for_dead_ends(&proof.route)?;
        }
        if !self.has_been_everywhere {
            self.survey_for_notes(&proof.route, QUICK_SURVEY);
        }
        self.report.notes.extend(self.chart.as_ref().and_then(|chart| chart.levels_along(&proof.trail)));
        self.add_notes_of_the_chart();
        self.report.proof = Some(proof.replay);
        self.report.marks.trail = proof.trail;
        self.report.solution = Some(Solution { route: proof.route, moves: self.passes.search.moves.clone() });
        Ok(())
    }

    fn look_for_dead_ends(&mut self, route: &Route) -> Result<()> {
        let Passes { search, first, was_faithful, .. } = &mut self.passes;
        let dead_ends = search.find_dead_ends(first, route, *was_faithful);
        self.has_been_everywhere = dead_ends.has_been_everywhere;
        for ((level, player), route) in dead_ends.found {
            let replay = self.passes.record(route)?.replay;
            let position = player.center();
            let coverage = self.passes.search.coverage.as_ref();
            let place = match (&self.chart, coverage.and_then(|it| it.placing.locate((level, player)))) {
                (Some(chart), Some(player)) => chart.place_of(player),
                _ => format!("{:.0}, {:.0} in level {level}", position.x, position.y),
            };
            self.report.notes.push(format!("a dead end: the player can get stuck for good at {place}"));
            self.report.dead_ends.push(DeadEnd { level, position, replay });
            self.report.marks.dead_ends.push((level, player));
            self.report.verdict = Verdict::DeadEnds;
        }
        if !dead_ends.is_complete {
            self.report.notes.push("the game can be won, but the look for dead ends was cut short".to_owned());
            if self.report.dead_ends.is_empty() {
                self.report.verdict = Verdict::Undecided;
            }
        }
        Ok(())
    }

    fn unsolved(&mut self, finding: Finding) {
        let (nearest, route) = self.passes.nearest.take().unzip();
        match finding {
            Finding::Undecided(unfollowed) => {
                self.report.verdict = Verdict::Undecided;
                self.report.notes.extend(unfollowed);
                self.rule_out_prizes();
            }
            Finding::Hopeless => {
                if let (Some(chart), Some(coverage)) = (&self.chart, &mut self.passes.search.coverage) {
                    coverage.seek_aids(chart);
                }
                self.survey_for_notes(&route.unwrap_or_default(), THOROUGH_SURVEY);
            }
            _ => self.has_been_everywhere = true,
        }
        let (Some(chart), Some(coverage)) = (&self.chart, &self.passes.search.coverage) else {
            return self.add_note_of_extent();
        };
        let tracks = self.passes.search.tracks.as_ref().filter(|_| self.report.verdict == Verdict::NoRoute);
        let notes = &mut self.report.notes;
        notes.extend_from_slice(&chart.notes);
        if let Some((note, whereabouts)) = tracks.and_then(|tracks| tracks.obstacle(self.has_been_everywhere)) {
            notes.push(note);
            self.report.marks.nearest = Some(whereabouts);
        } else if let Some(player) = coverage.nearest_to_a_goal(chart, nearest.map(|nearest| nearest.whereabouts)) {
            notes.push(format!("the nearest that the player gets to the goal is {}", chart.place_of(player)));
            self.report.marks.nearest = coverage.placing.whereabouts_of(chart, player);
        }
        notes.extend(coverage.missed_aids(chart, self.has_been_everywhere));
    }

    /// Looks everywhere if there is to be a picture, and otherwise for the prizes with up to so many states.
    fn survey_for_notes(&mut self, route: &Route, states: u64) {
        self.rule_out_prizes();
        let search = &self.passes.search;
        let misses_a_prize = search.coverage.as_ref().is_some_and(|it| it.prizes_to_seek().next().is_some());
        if self.solver.wants_picture {
            self.has_been_everywhere = self.passes.survey(route, self.solver.budget, false);
        } else if misses_a_prize {
            let most_states = self.solver.budget.min(search.states + states);
            self.has_been_everywhere = self.passes.survey(route, most_states, true);
        }
    }

    fn rule_out_prizes(&mut self) {
        if let (Some(chart), Some(layout), Some(coverage)) =
            (&self.chart, self.passes.layout, &mut self.passes.search.coverage)
        {
            coverage.rule_out(chart, layout);
        }
    }

    fn add_notes_of_the_chart(&mut self) {
        if let Some(chart) = &self.chart {
            self.report.notes.extend_from_slice(&chart.notes);
        }
    }

    fn add_note_of_extent(&mut self) {
        if let Some(area) = self.passes.search.extent {
            let across = format!("x {:.0} to {:.0}", area.left(), area.right());
            let down = format!("y {:.0} to {:.0}", area.top(), area.bottom());
            self.report.notes.push(format!("the player stayed within {across}, and {down}"));
        }
    }
}
