//! Times finding all overlapping pairs among moving 16-pixel sprites. `bench/pairs.py` sets pygame-ce beside it.

use std::time::Instant;

use pixhop::prelude::*;

fn crowd(count: u32) -> (Group, Rect) {
    let (mut rng, side) = (Rng::new(1), 40.0 * f64::from(count).sqrt());
    let area = Rect::new(0.0, 0.0, side, side);
    let sprite =
        |_| Sprite::block((16, 16), Color::RED).at(rng.point_in(area)).moving((rng.int(-99..99), rng.int(-99..99)));
    ((0..count).map(sprite).collect(), area)
}

fn main() {
    let mut crowds = [10_000, 100_000].map(|count| (crowd(count), Vec::new(), 0));
    // Taking turns gives both sizes the same share of a noisy machine.
    for _ in 0..10 {
        for ((sprites, area), times, pairs) in &mut crowds {
            for _ in 0..5 {
                for sprite in sprites.iter_mut() {
                    sprite.position += sprite.velocity / 60.0;
                    sprite.wrap_in(*area);
                }
                let began = Instant::now();
                *pairs = sprites.pairs_within().len();
                times.push(began.elapsed());
            }
        }
    }
    for ((sprites, _), mut times, pairs) in crowds {
        times.sort();
        println!(
            "{} sprites, {pairs} pairs, milliseconds: {:.3}",
            sprites.len(),
            times[times.len() / 2].as_secs_f64() * 1e3
        );
    }
}
