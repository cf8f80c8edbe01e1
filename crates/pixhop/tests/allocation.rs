//! What drawing costs in memory. A program of its own, because it replaces the allocator.

use std::alloc::System;

use pixhop::prelude::*;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

struct Swarm(Group);

impl Game for Swarm {
    fn update(&mut self, tick: &mut Tick) {
        self.0.update(tick);
        self.0.iter_mut().for_each(|sprite| sprite.wrap_in(tick.screen()));
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.draw(&self.0);
        canvas.line((0, 0), (600, 300), 3.0, Color::RED);
        canvas.text("Steady", (9, 9), TextStyle::new(24).wrapped(50.0));
    }
}

/// The bytes that a swarm and its first frames take, and the allocations of the frames after those.
fn cost(count: i32) -> (usize, usize) {
    let start = Region::new(ALLOCATOR);
    let build = move |setup: &mut Setup| {
        let (mut rng, screen) = (setup.rng(), setup.screen());
        let image = setup.add_image(&Pixels::from_fn(20, 20, |x, _| Color::RED.faded(f64::from(x) / 12.0)));
        let sprite = |n: i32| {
            let mut sprite = Sprite::new(image).at(rng.point_in(screen)).moving((rng.int(-99..99), rng.int(-99..99)));
            (sprite.layer, sprite.flip_x, sprite.rotation) = (n % 3, n % 5 == 0, if n % 7 == 0 { 30.0 } else { 0.0 });
            sprite
        };
        Ok(Swarm((0..count).map(sprite).collect()))
    };
    let mut run = App::new("Swarm").args(["--threads", "2"]).start(build).unwrap();
    let mut frames = |count| (0..count).map(|_| pixhop::tooling::repainted_pixels(run.wait(1))).sum::<usize>();
    frames(30);
    let (bytes, steady) = (start.change().bytes_allocated, Region::new(ALLOCATOR));
    assert!(frames(60) > 0);
    (bytes, steady.change().allocations + steady.change().reallocations)
}

#[test]
fn steady_frames_allocate_nothing_and_memory_grows_no_faster_than_the_sprites() {
    let ((few_bytes, few_allocations), (many_bytes, many_allocations)) = (cost(3000), cost(30_000));
    assert_eq!((few_allocations, many_allocations), (0, 0));
    assert!(many_bytes <= 10 * few_bytes, "{few_bytes} and {many_bytes} bytes");
}
