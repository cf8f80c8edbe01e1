//! Checks a map in the background each time it is saved, and shows the verdict and the route.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use super::{Adviser, label};
use crate::game_loop::App;
use crate::kits::map_game::{MapGame, Origins, suggesting};
use crate::kits::solve::{Marks, Report, Solution, Solver, Verdict};
use crate::media::{Canvas, Color};
use crate::values::{Anchor, Rect, Result, TICKS_PER_SECOND, Vec2, system};

/// Someone is waiting for it, and the next save will soon call it off.
const BUDGET: u64 = 2_000_000;
/// While the game is being played, a verdict is shown for this long.
const TIME_TO_READ: Duration = Duration::from_secs(8);
const MOST_NOTES: usize = 2;
const GOOD_NEWS: Color = Color::hex(0x1c6434);
const BAD_NEWS: Color = Color::hex(0x8c1c24);
const NO_NEWS: Color = Color::hex(0x3c3c48);
/// The panel leaves the corners free for the game's own figures.
const SHARE_OF_THE_WIDTH: f64 = 0.7;
const PADDING: Vec2 = Vec2::new(20.0, 10.0);
const PANEL_OPACITY: f64 = 0.92;
/// The route is at least this many pixels of the screen wide.
const THINNEST_LINE: f64 = 2.0;

pub(in crate::hosts) struct MapCheck {
    app: App,
    path: String,
    reloads: u32,
    /// There is none until the first save, or until the debug view is opened.
    work: Option<Work>,
    news: News,
    /// The last that won. It often still does, and then nothing need be searched.
    solution: Option<Solution>,
    shown_until: Instant,
    is_shown: bool,
}

/// A thread that is checking.
struct Work {
    news: Receiver<News>,
    is_called_off: Arc<AtomicBool>,
}

#[derive(Clone, Default)]
struct News {
    /// There is none while the first search goes on.
    verdict: Option<Verdict>,
    text: String,
    marks: Marks,
    origins: Origins,
    solution: Option<Solution>,
}

impl Drop for Work {
    fn drop(&mut self) {
        self.is_called_off.store(true, Ordering::Relaxed);
    }
}

impl MapCheck {
    pub fn new(app: &App, path: &str) -> Self {
        Self {
            app: app.clone(),
            path: path.to_owned(),
            reloads: 0,
            work: None,
            news: News::default(),
            solution: None,
            shown_until: Instant::now(),
            is_shown: false,
        }
    }

    fn start(&mut self) {
        let is_called_off = Arc::new(AtomicBool::new(false));
        // One core is left for the game.
        let mut solver = Solver::new().budget(BUDGET).threads(system::cores() - 1);
        solver.is_called_off = Some(Arc::clone(&is_called_off));
        solver.last_solution = self.solution.clone();
        let (sender, news) = channel();
        let (app, path) = (self.app.clone(), self.path.clone());
        std::thread::spawn(move || {
            if let Err(error) = system::without_notices(|| check(solver, &app, &path, &sender)) {
                sender
                    .send(News { verdict: Some(Verdict::Undecided), text: error.to_string(), ..News::default() })
                    .ok();
            }
        });
        self.work = Some(Work { news, is_called_off });
        self.news = News { text: "Checking...".to_owned(), ..News::default() };
    }
}

/// Sends the verdict as soon as it is known, and again with what takes longer to find out.
fn check(mut solver: Solver, app: &App, path: &str, sender: &Sender<News>) -> Result<()> {
    let mut news = search(&solver, app, path)?;
    if sender.send(news.clone()).is_err() {
        return Ok(());
    }
    if news.verdict == Some(Verdict::Solved) {
        solver.last_solution = news.solution.clone();
        let second = search(&solver.dead_ends(), app, path)?;
        match second.verdict {
            Some(Verdict::DeadEnds) => news = second,
            Some(Verdict::Solved) => news.text += "\nno dead end was found",
            _ => news.text += "\nthe look for dead ends was cut short",
        }
    } else if news.verdict == Some(Verdict::NoRoute) {
        let suggestion = suggesting::suggest(&solver, app, path)?;
        if suggestion.is_empty() {
            return Ok(());
        }
        news.text += &format!("\n{}", suggesting::describe(&suggestion));
    } else {
        return Ok(());
    }
    sender.send(news).ok();
    Ok(())
}

fn search(solver: &Solver, app: &App, path: &str) -> Result<News> {
    let origins = OnceCell::new();
    let Report { verdict, ticks, notes, marks, solution, .. } = solver.solve_in_parallel(app, |setup| {
        let game = MapGame::new(setup, path)?;
        origins.get_or_init(|| game.origins());
        Ok(game)
    })?;
    let seconds = ticks as f64 / f64::from(TICKS_PER_SECOND);
    let mut text = match verdict {
        Verdict::Solved => format!("Solved: it can be finished in {seconds:.1} seconds"),
        Verdict::DeadEnds => "It can be finished, but the player can get stuck".to_owned(),
        Verdict::NoRoute => "No route to the goal".to_owned(),
        Verdict::Undecided => "Undecided: `pixhop check` looks for longer".to_owned(),
    };
    for note in notes.iter().take(MOST_NOTES) {
        text += &format!("\n{note}");
    }
    Ok(News { verdict: Some(verdict), text, marks, origins: origins.into_inner().unwrap_or_default(), solution })
}

impl Adviser for MapCheck {
    fn update(&mut self, reloads: u32, is_asked: bool, is_away: bool) {
        if reloads != self.reloads || is_asked && self.work.is_none() {
            self.reloads = reloads;
            self.start();
        }
        let Some(work) = &self.work else { return };
        if let Some(mut news) = work.news.try_iter().last() {
            system::notice(&news.text);
            self.solution = news.solution.take().or(self.solution.take());
            self.news = news;
            self.shown_until = Instant::now() + TIME_TO_READ;
        }
        self.is_shown = is_asked || is_away || self.news.verdict.is_none() || Instant::now() < self.shown_until;
    }

    fn is_shown(&self) -> bool {
        self.is_shown
    }

    fn draw(&self, canvas: &mut Canvas, level: u32) {
        let News { verdict, text, marks, origins, .. } = &self.news;
        if let Some(camera) = canvas.camera {
            canvas.view(&camera, |canvas| {
                marks.draw(canvas, THINNEST_LINE / camera.zoom, |place| origins.seen_from(level, place));
            });
        }
        let color = match verdict {
            Some(Verdict::Solved) => GOOD_NEWS,
            Some(Verdict::NoRoute | Verdict::DeadEnds) => BAD_NEWS,
            Some(Verdict::Undecided) | None => NO_NEWS,
        };
        let screen = canvas.screen();
        let style = label(canvas, 1.0).anchored(Anchor::CENTER).wrapped(screen.w * SHARE_OF_THE_WIDTH);
        let panel = Rect::anchored(Anchor::TOP, screen.point(Anchor::TOP), canvas.measure(text, style) + PADDING);
        canvas.rect(panel, color.faded(PANEL_OPACITY));
        canvas.text(text, panel.center(), style);
    }
}

#[test]
fn a_route_that_still_wins_is_not_searched_for_again() {
    let solve = |solver: &Solver, start: u32, wall_top: u32| {
        let map = format!(
            r#"<map width="9" height="9" tilewidth="16" tileheight="16"><objectgroup><object class="player" x="{start}" y="64"/>
            <object class="solid" y="64" width="144" height="16"/><object class="goal" x="128" width="16" height="64"/>
            <object class="solid" x="64" y="{wall_top}" width="16" height="40"/></objectgroup></map>"#
        );
        let app = App::new("").embed([("map.tmx", &*map.into_bytes().leak())]);
        let report = solver.solve(&app, |setup| MapGame::new(setup, "map.tmx")).unwrap();
        report.assert_solved();
        report
    };
    let mut solver = Solver::new().dead_ends();
    solver.last_solution = solve(&solver, 100, 40).solution;
    assert_eq!(solve(&solver, 100, 24).states, 0);
    assert!(solve(&solver, 8, 24).states > 0);
}
