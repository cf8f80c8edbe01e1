//! Times the headless platformer's ticks, and cloning its state, on one core.

use std::hint::black_box;
use std::time::Instant;

use pixhop_games::{Look, platformer};

/// How many ticks are played, and how many clones are made.
const COUNT: u32 = 3_000_000;
/// This is the sum of the holds and waits in one round.
const TICKS_PER_ROUND: u32 = 150;

fn main() -> pixhop::Result<()> {
    let mut run = pixhop_games::app("platformer").start(|setup| platformer::Adventure::new(setup, Look::Own))?;

    // The hero runs and jumps to and fro over the first platforms.
    let began = Instant::now();
    for round in 0..COUNT / TICKS_PER_ROUND {
        let way = if round % 2 == 0 { "right" } else { "left" };
        run.press(way).hold("jump", 40).wait(20).hold("jump", 40).wait(50).release(way);
    }
    let millions_a_second = f64::from(COUNT) / began.elapsed().as_secs_f64() / 1e6;

    let began = Instant::now();
    for _ in 0..COUNT {
        black_box(black_box(&run.game).clone());
    }
    let one_clone = began.elapsed() / COUNT;

    let bytes = size_of_val(&run.game);
    let state = run.status().state;
    println!("{millions_a_second:.1} million ticks a second; a clone of {bytes} bytes takes {one_clone:?}; {state:?}");
    Ok(())
}
