//! Clips cut from a sheet. The run goes by distance, so the feet never slide. Left and Right run.

use std::ops::Range;

use pixhop::prelude::*;

/// The hero runs this many pixels a second.
const SPEED: f64 = 220.0;

// A sheet's cells count along its rows, from 0.
const RUN_CELLS: Range<usize> = 0..7;
const IDLE_CELLS: Range<usize> = 7..11;
/// The run shows a new frame each time the hero has travelled this many pixels.
const STRIDE: f64 = 18.0;
const IDLE_FRAME_SECONDS: f64 = 0.25;
const COIN_FRAME_SECONDS: f64 = 0.1;

struct Jog {
    hero: Sprite,
    idle: Clip,
    run: Clip,
    coin: Sprite,
}

impl Game for Jog {
    fn update(&mut self, tick: &mut Tick) {
        let way = tick.input.axis("left", "right");
        if way == 0.0 {
            self.hero.play(self.idle);
        } else {
            self.hero.play(self.run);
            self.hero.flip_x = way < 0.0;
        }
        self.hero.velocity.x = way * SPEED;
        self.hero.update(tick);
        self.hero.wrap_in(tick.screen());
        self.coin.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.rect((0, 200, 480, 70), Color::hex(0x7cc44f));
        canvas.draw(&self.coin);
        canvas.draw(&self.hero);
    }
}

fn main() {
    App::new("Animation").size(480, 270).run(|setup| {
        let rabbit = setup.frames("rabbit.png", (44, 55))?;
        let coins = setup.frames("coins.png", (56, 56))?;
        let idle = setup.clip(&rabbit[IDLE_CELLS], IDLE_FRAME_SECONDS);
        Ok(Jog {
            hero: Sprite::new(idle).anchored(Anchor::BOTTOM).at((120, 200)),
            idle,
            run: setup.clip(&rabbit[RUN_CELLS], STRIDE).by_distance(),
            coin: Sprite::new(setup.clip(&coins, COIN_FRAME_SECONDS)).at((360, 100)),
        })
    });
}
