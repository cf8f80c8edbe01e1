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
mod key;
mod search;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use chart::Chart;
use chart::Coverage;
pub use key::StateKey;
use search::{Outcome, Pass, Route, Search};

use crate::game::Start;
use crate::replay::Recording;
use crate::session::Session;
use crate::{App, Assets, Canvas, Error, Game, Pixels, Result, Setup, State, Status, Vec2, platform};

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

    /// The level's extent and landmarks, for the picture and the notes.
    fn chart(&self) -> Option<Chart> {
        None
    }

    /// Draws the whole level for the picture, with no camera.
    fn draw_chart(&self, canvas: &mut Canvas) {
        let _ = canvas;
    }
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Inputs were found, and played again from the start to the goal with no death.
    Solved,
    /// There were no more states to try.
    NoRoute,
    /// The budget, or the room for states that wait their turn, ran out first.
    Undecided,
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
}

impl Report {
    /// For a test: panics, with what was found, unless the game was solved.
    #[track_caller]
    pub fn assert_solved(&self) {
        let Self { verdict, states, notes, .. } = self;
        assert!(*verdict == Verdict::Solved, "not solved: {verdict:?} after {states} states\n{}", notes.join("\n"));
    }
}

/// Searches a game's own `update` for a way to win.
#[derive(Clone)]
pub struct Solver {
    budget: u64,
    score: Option<i64>,
    wants_picture: bool,
    progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with a budget of 5 million states.
    pub fn new() -> Self {
        Self { budget: 5_000_000, score: None, wants_picture: false, progress: None }
    }

    /// Gives up after this many states, each of which takes about 30 bytes.
    pub fn budget(self, states: u64) -> Self {
        Self { budget: states.min(u32::MAX.into()), ..self }
    }

    /// Counts this score as a win too, for a game with no end.
    pub fn winning_score(self, score: i64) -> Self {
        Self { score: Some(score), ..self }
    }

    /// Also draws the level, with everywhere that the player can get to and the route.
    pub fn picture(self) -> Self {
        Self { wants_picture: true, ..self }
    }

    /// Calls `progress` now and then with the number of states so far, or of seeds done.
    pub fn on_progress(self, progress: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// Searches the game that `build` makes with the app's seed and settings.
    pub fn solve<G: Solvable>(&self, app: &App, build: impl Fn(&mut Setup) -> Result<G>) -> Result<Report> {
        Ok(self.solve_with(app, app.assets(), app.start.seed, &build)?.0)
    }

    /// Searches each seed, on every core, and returns the verdicts in order.
    pub fn solve_seeds<G: Solvable>(
        &self,
        app: &App,
        seeds: Range<u64>,
        build: impl Fn(&mut Setup) -> Result<G> + Sync,
    ) -> Result<Vec<Verdict>> {
        let (taken, done, quiet) =
            (AtomicU64::new(0), AtomicU64::new(0), Self { progress: None, wants_picture: false, ..*self });
        let work = || {
            let (mut assets, mut verdicts) = (app.assets(), Vec::new());
            while let Some(seed) =
                seeds.start.checked_add(taken.fetch_add(1, Ordering::Relaxed)).filter(|seed| seeds.contains(seed))
            {
                let (report, used) = quiet
                    .solve_with(app, assets, seed, &build)
                    .map_err(|error| error.at(format_args!("seed {seed}")))?;
                assets = used;
                verdicts.push((seed, report.verdict));
                self.progress.as_ref().inspect(|progress| progress(done.fetch_add(1, Ordering::Relaxed) + 1));
            }
            Ok(verdicts)
        };
        let shares: Result<Vec<_>> = std::thread::scope(|scope| {
            let others: Vec<_> = (1..platform::cores()).map(|_| scope.spawn(work)).collect();
            let joined =
                others.into_iter().map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            [work()].into_iter().chain(joined).collect()
        });
        let mut verdicts = shares?.concat();
        verdicts.sort_unstable_by_key(|&(seed, _)| seed);
        Ok(verdicts.into_iter().map(|(_, verdict)| verdict).collect())
    }

    fn is_goal(&self, status: &Status) -> bool {
        status.state == State::Won || self.score.is_some_and(|score| status.score >= score)
    }

    /// Hands the assets back, so that the next seed need not load them.
    fn solve_with<G: Solvable>(
        &self,
        app: &App,
        assets: Assets,
        seed: u64,
        build: &dyn Fn(&mut Setup) -> Result<G>,
    ) -> Result<(Report, Assets)> {
        let mut session = app.session_with(assets, Start { seed, on_title: false, ..app.start.clone() });
        let start = build(&mut session.setup())?;
        let (chart, mut search) = (start.chart(), Search::new(self, session.input.clone(), session.screen()));
        search.coverage = chart.as_ref().map(|chart| Coverage::new(chart, &start.status()));
        let outcome = match search.run(&start, Pass::Coarse) {
            Outcome::Exhausted => search.run(&start, Pass::Fine),
            decided => decided,
        };
        let mut report = Report {
            verdict: Verdict::NoRoute,
            ticks: 0,
            states: search.states,
            proof: None,
            notes: Vec::new(),
            picture: None,
        };
        let (mut trail, mut is_mapped) = (Vec::new(), matches!(outcome, Outcome::Exhausted));
        match outcome {
            Outcome::Found(route) => {
                session.recording = Some(Recording::new(app.name.clone(), session.start.clone()));
                trail = self.play_again(&mut session, start.clone(), &route, build)?;
                (report.verdict, report.ticks) = (Verdict::Solved, session.ticks);
                report.proof = session
                    .recording
                    .as_ref()
                    .map(|recording| recording.replay.text(session.input.action_names()).to_string());
                if self.wants_picture || search.coverage.as_ref().is_some_and(Coverage::misses_a_prize) {
                    is_mapped = !matches!(search.run(&start, Pass::Survey), Outcome::OutOfRoom);
                }
            }
            Outcome::OutOfRoom => report.verdict = Verdict::Undecided,
            Outcome::Exhausted => {}
        }
        if let (Some(chart), Some(coverage)) = (&chart, &search.coverage) {
            let nearest = search
                .nearest
                .filter(|_| report.verdict != Verdict::Solved && !chart.goals.is_empty())
                .map(|(_, player)| player);
            report.notes = coverage.notes(chart, is_mapped, nearest);
            let draw = |assets| coverage.picture(assets, chart, &trail, nearest, |canvas| start.draw_chart(canvas));
            report.picture = self.wants_picture.then(|| draw(&mut session.services.assets)).transpose()?;
        } else if let Some(area) = search.extent.filter(|_| report.verdict != Verdict::Solved) {
            let [left, right, top, bottom] = [area.left(), area.right(), area.top(), area.bottom()];
            report
                .notes
                .push(format!("the player stayed within x {left:.0} to {right:.0}, and y {top:.0} to {bottom:.0}"));
        }
        Ok((report, session.services.assets))
    }

    /// Plays a route as a replay would, and returns the player's centre on each tick of the first level.
    fn play_again<G: Game>(
        &self,
        session: &mut Session,
        mut game: G,
        route: &Route,
        build: &dyn Fn(&mut Setup) -> Result<G>,
    ) -> Result<Vec<Vec2>> {
        let (first, mut trail) = (game.status(), Vec::new());
        for leg in route {
            session.services.devices.events.extend(leg.events());
            for _ in 0..leg.ticks {
                session.step(&mut game, &mut |setup| build(setup))?;
                trail.extend(
                    Some(game.status())
                        .filter(|status| status.level == first.level)
                        .map(|status| status.player.center()),
                );
            }
        }
        if self.is_goal(&game.status()) && game.status().deaths == first.deaths {
            return Ok(trail);
        }
        Err(Error::new(
            "a solution did not work when it was played again, \
             so `update` depends on something besides the game and its input",
        ))
    }
}
