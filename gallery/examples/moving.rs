//! A sprite that the arrows, WASD, a gamepad or a finger moves.

use pixhop::prelude::*;

/// The hero walks this many pixels a second.
const SPEED: f64 = 150.0;

struct Stroll {
    hero: Sprite,
}

impl Game for Stroll {
    fn update(&mut self, tick: &mut Tick) {
        self.hero.position += tick.input.direction() * SPEED * tick.dt();
        self.hero.keep_in(tick.screen());
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.draw(&self.hero);
    }
}

fn main() {
    App::new("Moving").size(480, 270).run(|setup| {
        let hero = Sprite::new(setup.image("hero.png")?).at((240, 135));
        Ok(Stroll { hero })
    });
}
