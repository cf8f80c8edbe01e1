//! Clips cut from a sheet. The run goes by distance, so the feet never slide. Left and Right run.

use pixhop::prelude::*;

struct Jog {
    hero: Sprite,
    idle: Clip,
    run: Clip,
    coin: Sprite,
}

impl Game for Jog {
    fn update(&mut self, tick: &mut Tick) {
        let way = tick.input.axis("left", "right");
        self.hero.play(if way == 0.0 { self.idle } else { self.run });
        self.hero.flip_x = way < 0.0 || (way == 0.0 && self.hero.flip_x);
        self.hero.velocity.x = way * 220.0;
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
        let (rabbit, coins) = (setup.frames("rabbit.png", (44, 55))?, setup.frames("coins.png", (56, 56))?);
        let idle = setup.clip(&rabbit[7..11], 0.25);
        Ok(Jog {
            hero: Sprite::new(idle).anchored(Anchor::BOTTOM).at((120, 200)),
            idle,
            run: setup.clip(&rabbit[0..7], 18.0).by_distance(),
            coin: Sprite::new(setup.clip(&coins, 0.1)).at((360, 100)),
        })
    });
}
