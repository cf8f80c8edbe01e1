//! An endless game's memory stays flat. A program of its own, because it replaces the allocator.

use std::alloc::System;

use pixhop::prelude::*;
use pixhop_games::{runner, tower};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Notes the bytes in use after each tick of the game that it wraps.
struct Watched<G> {
    game: G,
    /// The most in the first tenth of the run, and in the rest.
    peaks: [usize; 2],
    ticks: u64,
}

impl<G: Game> Game for Watched<G> {
    fn update(&mut self, tick: &mut Tick) {
        self.game.update(tick);
        let (stats, peak) = (ALLOCATOR.stats(), &mut self.peaks[usize::from(tick.number() > self.ticks / 10)]);
        *peak = (stats.bytes_allocated - stats.bytes_deallocated).max(*peak);
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        self.game.status()
    }
}

/// Has the solver play for at least `ticks`, with `ticks_a_point` as a low guess of its pace.
fn growth<G: Solvable + 'static>(
    app: App,
    build: fn(&mut Setup) -> Result<G>,
    ticks: u64,
    ticks_a_point: u64,
) -> usize {
    let report =
        Solver::new().budget(50_000_000).winning_score((ticks / ticks_a_point) as i64).solve(&app, build).unwrap();
    assert!(report.ticks >= ticks, "{:?} after {} ticks", report.verdict, report.ticks);
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("long.replay");
    std::fs::write(&file, report.proof.unwrap()).unwrap();
    let [early, late] =
        app.replay(file, move |setup| Ok(Watched { game: build(setup)?, peaks: [0; 2], ticks })).unwrap().game.peaks;
    late.saturating_sub(early)
}

#[test]
fn memory_is_flat_over_20_000_ticks_or_a_million_in_a_long_run() {
    let ticks = if std::env::var_os("PIXHOP_LONG_RUN").is_some() { 1_000_000 } else { 20_000 };
    assert!(growth(pixhop_games::app("tower"), tower::Tower::new, ticks, 30) < 4096);
    assert!(growth(pixhop_games::app("runner"), runner::Runner::new, ticks, 8) < 4096);
}
