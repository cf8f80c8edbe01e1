//! Times the headless platformer's ticks, and cloning its state, on one core.

use std::hint::black_box;
use std::time::Instant;

use pixhop_games::{Look, platformer};

fn main() -> pixhop::Result<()> {
    const COUNT: u32 = 3_000_000;
    let mut run = pixhop_games::app("platformer").start(|setup| platformer::Adventure::new(setup, Look::Own))?;
    let began = Instant::now();
    // To and fro over the first platforms, jumping.
    for round in 0..COUNT / 150 {
        let way = if round % 2 == 0 { "right" } else { "left" };
        run.press(way).hold("jump", 40).wait(20).hold("jump", 40).wait(50).release(way);
    }
    let ticking = began.elapsed();
    let began = Instant::now();
    (0..COUNT).for_each(|_| drop(black_box(black_box(&run.game).clone())));
    let (rate, bytes) = (f64::from(COUNT) / ticking.as_secs_f64() / 1e6, size_of_val(&run.game));
    println!(
        "{rate:.1} million ticks a second; a clone of {bytes} bytes takes {:?}; {:?}",
        began.elapsed() / COUNT,
        run.status().state
    );
    Ok(())
}
