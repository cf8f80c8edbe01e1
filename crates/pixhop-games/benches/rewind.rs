//! Plays an hour of the platformer, and compares recording it and seeking in it with drawing its frames.

use std::alloc::System;
use std::time::{Duration, Instant};

use pixhop::prelude::*;
use pixhop::tooling::Windowless;
use pixhop_games::Look;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const HOUR: u64 = 216_000;
/// This many of its frames are drawn.
const FRAMES: u64 = 3600;
const SEEKS: usize = 1000;
const KEYS: [Key; 3] = [Key::Left, Key::Right, Key::Space];
/// A key goes down or up about six times a second.
const CHANGES_A_TICK: f64 = 0.1;

/// What a busy player does before each tick. Their mouse never rests.
fn input() -> impl Iterator<Item = (Option<(Key, bool)>, Vec2)> {
    let mut rng = Rng::new(1);
    let mut is_down = [false; KEYS.len()];
    std::iter::repeat_with(move || {
        let point = rng.point_in((0, 0, 800, 600));
        if !rng.chance(CHANGES_A_TICK) {
            return (None, point);
        }
        let index = rng.int(0..KEYS.len() as i32) as usize;
        is_down[index] = !is_down[index];
        (Some((KEYS[index], is_down[index])), point)
    })
}

fn build(setup: &mut Setup) -> Result<Box<dyn Game>> {
    pixhop_games::start(setup, "platformer", Look::Own)
}

/// How long a tick takes with no recording, on average.
fn play_plainly(app: &App, ticks: u64, draws: bool) -> Result<Duration> {
    let mut run = app.start(build)?;
    run.draw();
    let began = Instant::now();
    for (change, point) in input().take(ticks as usize) {
        match change {
            Some((key, true)) => run.press(key),
            Some((key, false)) => run.release(key),
            None => &mut run,
        };
        run.point_at(point).wait(1);
        if draws {
            run.draw();
        }
    }
    Ok(began.elapsed() / ticks as u32)
}

fn bytes_in_use() -> usize {
    ALLOCATOR.stats().bytes_allocated - ALLOCATOR.stats().bytes_deallocated
}

fn main() -> Result<()> {
    for level in 1..=5 {
        let app = pixhop_games::app("platformer").setting("level", level).args(["--threads", "1"]);
        let frame = play_plainly(&app, FRAMES, true)?;
        let plain_tick = play_plainly(&app, HOUR, false)?;

        let mut game = Windowless::start(&app, build)?;
        let bytes_before = bytes_in_use();
        let began = Instant::now();
        let mut input = input();
        while game.run().ticks() < HOUR {
            let Some((change, point)) = input.next() else { break };
            if let Some((key, down)) = change {
                game.key(key, down);
            }
            game.point_at(point);
            game.advance(1)?;
        }
        let recording = (began.elapsed() / HOUR as u32).saturating_sub(plain_tick);
        let megabytes = (bytes_in_use() - bytes_before) as f64 / 1e6;

        let mut rng = Rng::new(2);
        let mut seeks = Vec::new();
        for _ in 0..SEEKS {
            let began = Instant::now();
            game.seek(rng.int(0..HOUR as i32) as u64)?;
            seeks.push(began.elapsed());
        }
        seeks.sort();
        let [usual, slow] = [SEEKS / 2, SEEKS * 99 / 100].map(|index| seeks[index].div_duration_f64(frame));
        println!(
            "level {level}: a frame takes {frame:.0?}; recording adds {:.2}% and {megabytes:.1} MB an hour; \
             a seek takes {usual:.1} frames, and 99 in 100 at most {slow:.1}",
            100.0 * recording.div_duration_f64(frame),
        );
    }
    Ok(())
}
