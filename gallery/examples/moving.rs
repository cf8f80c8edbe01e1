//! A sprite that the arrows, WASD, a gamepad or a finger moves.

use pixhop::prelude::*;

struct Stroll {
    hero: Sprite,
}

impl Game for Stroll {
    fn update(&mut self, tick: &mut Tick) {
        self.hero.position += tick.input.direction() * 150.0 * tick.dt();
        self.hero.keep_in(tick.screen());
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.draw(&self.hero);
    }
}

fn main() {
    App::new("Moving")
        .size(480, 270)
        .run(|setup| Ok(Stroll { hero: Sprite::new(setup.image("hero.png")?).at((240, 135)) }));
}
