//! The CPU's part of a frame on the GPU: recording 100,000 sprites of 50 images, batching them and submitting them.

use std::time::{Duration, Instant};

use pixhop::prelude::*;
use pixhop::tooling;

const SPRITES: usize = 100_000;
const IMAGES: usize = 50;
const FRAMES: usize = 41;

struct Swarm {
    sprites: Group,
}

impl Game for Swarm {
    fn update(&mut self, tick: &mut Tick) {
        self.sprites.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.draw(&self.sprites);
    }
}

fn main() -> Result<()> {
    let mut run = App::new("Swarm").size(1280, 720).args(["--renderer", "gpu"]).start(|setup| {
        let mut rng = setup.rng();
        let area = setup.screen().inflated((-40, -40));
        let mut images = Vec::new();
        for number in 0..IMAGES as u32 {
            images.push(setup.add_image(&Pixels::new(8, 8, Color::hex(number * 300_001))));
        }
        let mut sprites = Group::new();
        for number in 0..SPRITES {
            sprites.add(Sprite::new(images[number % IMAGES]).at(rng.point_in(area)).moving((9, 9)));
        }
        Ok(Swarm { sprites })
    })?;
    let mut recording = Vec::new();
    let mut submitting = Vec::new();
    let mut draw_calls = 0;
    let nanoseconds_each = |began: Instant| began.elapsed().as_secs_f64() * 1e9 / SPRITES as f64;
    for _ in 0..FRAMES {
        // A software driver draws on these same cores, so it is given time to come to rest.
        run.draw();
        std::thread::sleep(Duration::from_millis(20));
        run.wait(1);
        let began = Instant::now();
        tooling::fill_list(&mut run);
        recording.push(nanoseconds_each(began));
        let began = Instant::now();
        draw_calls = tooling::submit_to_gpu(&mut run).ok_or("the GPU has failed")?;
        submitting.push(nanoseconds_each(began));
    }
    for (what, mut times) in [("the game's draw", recording), ("from the list to the GPU", submitting)] {
        times.sort_by(f64::total_cmp);
        println!("{what}: {:.1} ns a sprite at the median, and {:.1} at best", times[FRAMES / 2], times[0]);
    }
    println!("draw calls: {draw_calls}");
    Ok(())
}
