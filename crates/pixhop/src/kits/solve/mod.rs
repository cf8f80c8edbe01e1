//! Proves that a game can be won, by playing it. See `docs/solver.md`.
//!
//! ```
//! # use pixhop::prelude::*;
//! # let app = App::new("Cave").folder("tests/fixtures");
//! let report = Solver::new().solve(&app, |setup| {
//!     let level = setup.level("everything.tmx")?;
//!     Stage::new(setup, &level)
//! })?;
//! assert_eq!(report.verdict, Verdict::Solved);
//! # Ok::<(), Error>(())
//! ```

mod chart;
mod coverage;
mod dead_ends;
mod errands;
mod frontier;
mod layout;
mod moves;
mod novelty;
mod passes;
mod picture;
mod proof;
mod pursuit;
mod reporting;
mod requests;
mod route;
mod search;
mod stands;
mod stepper;
mod survey;
mod threads;
mod trying;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

pub use chart::Chart;
#[cfg(feature = "map-game")]
pub(crate) use chart::LevelInChart;
use coverage::Coverage;
#[cfg(feature = "map-game")]
pub(crate) use errands::ERRAND_DONE;
pub(crate) use layout::{Landmark, Layout, LevelInLayout, Purpose, Region, Spot};
pub(crate) use picture::Marks;
pub(crate) use route::Solution;

use crate::game_loop::{App, Game, Setup};
use crate::media::{Canvas, Pixels};
pub use crate::values::StateKey;
use crate::values::{Result, State, Status, Vec2, system};

const USUAL_BUDGET: u64 = 5_000_000;

/// A game that the [`Solver`] can search. Its [`Game::status`] says when it is won, and when the player has died.
pub trait Solvable: Game + Clone {
    /// What is worth trying now. Each entry is the actions to hold, with spaces between, such as `"right jump"`.
    fn moves(&self) -> Vec<&str>;

    /// Says what tells this state from others. Leave out what does not change where the player can get to, such as
    /// coins: each thing put in multiplies the search.
    fn key(&self, key: &mut StateKey);

    /// Roughly how many ticks from the goal it is. Only the order matters: lower is tried first.
    fn estimate(&self) -> f64 {
        0.0
    }

    /// Whether there is any goal at all. With none, the search only looks for where the player can get to.
    fn can_be_won(&self) -> bool {
        true
    }

    /// The level's extent and landmarks, for the picture and the notes.
    fn chart(&self) -> Option<Chart> {
        None
    }

    /// Draws the whole level for the picture, with no camera.
    fn draw_chart(&self, canvas: &mut Canvas) {
        let _ = canvas;
    }

    /// Only a game that has no rules besides those of its maps has one.
    #[doc(hidden)]
    fn layout(&self) -> Option<Layout> {
        None
    }

    /// Copies of the game, each with an estimate that heads for one thing that could be done next. This is not part
    /// of the stable API.
    #[doc(hidden)]
    fn errands(&self) -> Vec<Self> {
        Vec::new()
    }
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Inputs were found, and played to the goal with no death on a game that was built afresh.
    Solved,
    /// There were no more states to try, or the goal of a map is too far for any jump.
    NoRoute,
    /// The budget or the room for states ran out first, or the game asked for something that the search could not
    /// follow. The first of the [notes](Report::notes) then names the request.
    Undecided,
    /// It can be won, but the player can also get stuck for good. Only [`Solver::dead_ends`] looks for that.
    DeadEnds,
}

/// A place where the player can be left alive with no way to win, even by dying.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeadEnd {
    /// The number of its level.
    pub level: u32,
    /// The middle of the player's box, where they first stand with no way to win.
    pub position: Vec2,
    /// The text of a replay that leads there.
    pub replay: String,
}

/// The outcome of [`Solver::solve`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What was found.
    pub verdict: Verdict,
    /// The solution's length; 0 if there is none.
    pub ticks: u64,
    /// How many states were told apart.
    pub states: u64,
    /// The solution, as the text of a replay. Written to a file, it is a test that needs no playing.
    pub proof: Option<String>,
    /// What a designer should know, such as what cannot be reached.
    pub notes: Vec<String>,
    /// If it was asked for, and the game has a chart.
    pub picture: Option<Pixels>,
    /// If they were asked for.
    pub dead_ends: Vec<DeadEnd>,
    pub(crate) marks: Marks,
    pub(crate) solution: Option<Solution>,
}

impl Report {
    /// For a test: panics, with what was found, unless the verdict is [`Verdict::Solved`].
    #[track_caller]
    pub fn assert_solved(&self) {
        let Self { verdict, states, notes, .. } = self;
        assert!(*verdict == Verdict::Solved, "not solved: {verdict:?} after {states} states\n{}", notes.join("\n"));
    }
}

/// Searches a game's own `update` for a way to win.
#[derive(Clone)]
pub struct Solver {
    pub(crate) budget: u64,
    is_budget_chosen: bool,
    score: Option<i64>,
    wants_picture: bool,
    pub(crate) wants_dead_ends: bool,
    pub(crate) wants_notes: bool,
    threads: usize,
    waypoints: Vec<Vec2>,
    progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
    /// One that won before the game was changed. It is tried first.
    pub(crate) last_solution: Option<Solution>,
    /// The search ends soon after this is set.
    pub(crate) is_called_off: Option<Arc<AtomicBool>>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with a budget of 5 million states.
    pub fn new() -> Self {
        Self {
            budget: USUAL_BUDGET,
            is_budget_chosen: false,
            score: None,
            wants_picture: false,
            wants_dead_ends: false,
            wants_notes: true,
            threads: system::cores(),
            waypoints: Vec::new(),
            progress: None,
            last_solution: None,
            is_called_off: None,
        }
    }

    /// Gives up after this many states, each of which takes about 30 bytes.
    pub fn budget(self, states: u64) -> Self {
        Self { budget: states.min(u32::MAX.into()), is_budget_chosen: true, ..self }
    }

    /// Counts this score as a win too, for a game with no end.
    pub fn winning_score(self, score: i64) -> Self {
        Self { score: Some(score), ..self }
    }

    /// Heads for each of these places in turn, and then follows the game's own estimate. They are only hints: a route
    /// that misses them is still found, but later.
    pub fn via(self, waypoints: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self { waypoints: waypoints.into_iter().map(Into::into).collect(), ..self }
    }

    /// Also draws the level, with everywhere that the player can get to and the route.
    pub fn picture(self) -> Self {
        Self { wants_picture: true, ..self }
    }

    /// Also looks for where the player can get stuck for good, once the game is solved. That has a budget of its own,
    /// which by default is larger for a game of more than five levels.
    pub fn dead_ends(self) -> Self {
        Self { wants_dead_ends: true, ..self }
    }

    /// Uses this many threads in [`Solver::solve_in_parallel`] and [`Solver::solve_seeds`], instead of one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Calls `progress` now and then with the number of states so far, or of seeds done.
    pub fn on_progress(self, progress: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// Searches the game that `build` makes with the app's seed and settings.
    pub fn solve<G: Solvable>(&self, app: &App, build: impl Fn(&mut Setup) -> Result<G>) -> Result<Report> {
        reporting::solve(self, app, &Mutex::new(app.assets()), app.start.seed, &build, None)
    }

    /// Gives the same report as [`Solver::solve`], using every core. The game can have no `Rc` or `RefCell` in it.
    pub fn solve_in_parallel<G: Solvable + Send + Sync>(
        &self,
        app: &App,
        build: impl Fn(&mut Setup) -> Result<G>,
    ) -> Result<Report> {
        reporting::solve(self, app, &Mutex::new(app.assets()), app.start.seed, &build, Some(threads::try_on_threads))
    }

    /// Searches each seed, on every core, and returns the verdicts in order.
    pub fn solve_seeds<G: Solvable>(
        &self,
        app: &App,
        seeds: Range<u64>,
        build: impl Fn(&mut Setup) -> Result<G> + Sync,
    ) -> Result<Vec<Verdict>> {
        let taken = AtomicU64::new(0);
        let done = AtomicU64::new(0);
        let quiet = Self { progress: None, wants_picture: false, wants_notes: false, ..self.clone() };
        let work = || -> Result<Vec<(u64, Verdict)>> {
            // One thread's seeds share their assets, so that each need not load them.
            let assets = Mutex::new(app.assets());
            let mut verdicts = Vec::new();
            while let Some(seed) = seeds.start.checked_add(taken.fetch_add(1, Ordering::Relaxed))
                && seed < seeds.end
            {
                let report = reporting::solve(&quiet, app, &assets, seed, &build, None)
                    .map_err(|error| error.at(format_args!("seed {seed}")))?;
                verdicts.push((seed, report.verdict));
                if let Some(progress) = &self.progress {
                    progress(done.fetch_add(1, Ordering::Relaxed) + 1);
                }
            }
            Ok(verdicts)
        };
        let mut verdicts = std::thread::scope(|scope| -> Result<_> {
            let others: Vec<_> = (1..self.threads).map(|_| scope.spawn(work)).collect();
            let mut verdicts = work()?;
            for thread in others {
                verdicts.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(verdicts)
        })?;
        verdicts.sort_unstable_by_key(|&(seed, _)| seed);
        Ok(verdicts.into_iter().map(|(_, verdict)| verdict).collect())
    }

    fn is_goal(&self, status: &Status) -> bool {
        status.state == State::Won || self.score.is_some_and(|score| status.score >= score)
    }
}
