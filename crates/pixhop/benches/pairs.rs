//! Times finding all overlapping pairs among moving 16-pixel sprites. `bench/pairs.py` sets pygame-ce beside it.

use std::time::{Duration, Instant};

use pixhop::prelude::*;

/// Each sprite has a square with sides of this many pixels to itself, on average.
const SPACING: f64 = 40.0;
const TURNS: u32 = 10;
const TICKS_A_TURN: u32 = 5;

struct Crowd {
    sprites: Group,
    area: Rect,
    times: Vec<Duration>,
    pairs: usize,
}

impl Crowd {
    fn new(count: u32) -> Self {
        let mut rng = Rng::new(1);
        let side = SPACING * f64::from(count).sqrt();
        let area = Rect::new(0.0, 0.0, side, side);
        let mut sprites = Group::new();
        for _ in 0..count {
            let position = rng.point_in(area);
            let velocity = (rng.int(-99..99), rng.int(-99..99));
            sprites.add(Sprite::block((16, 16), Color::RED).at(position).moving(velocity));
        }
        Self { sprites, area, times: Vec::new(), pairs: 0 }
    }

    fn time_one_tick(&mut self) {
        for sprite in &mut self.sprites {
            sprite.position += sprite.velocity / 60.0;
            sprite.wrap_in(self.area);
        }
        let began = Instant::now();
        self.pairs = self.sprites.pairs_within().len();
        self.times.push(began.elapsed());
    }
}

fn main() {
    let mut crowds = [Crowd::new(10_000), Crowd::new(100_000)];
    // Taking turns gives both sizes the same share of a noisy machine.
    for _ in 0..TURNS {
        for crowd in &mut crowds {
            for _ in 0..TICKS_A_TURN {
                crowd.time_one_tick();
            }
        }
    }
    for Crowd { sprites, mut times, pairs, .. } in crowds {
        times.sort();
        let median = times[times.len() / 2];
        println!("{} sprites, {pairs} pairs, milliseconds: {:.3}", sprites.len(), median.as_secs_f64() * 1e3);
    }
}
