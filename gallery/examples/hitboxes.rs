//! Collision by exact pixels. The coin follows the mouse, and the rabbit blushes where they touch.

use pixhop::prelude::*;

const DEGREES_A_SECOND: f64 = 20.0;
const RABBIT_SCALE: f64 = 3.0;
const COIN_RADIUS: f64 = 18.0;

struct Touch {
    rabbit: Sprite,
    coin: Sprite,
}

impl Game for Touch {
    fn update(&mut self, tick: &mut Tick) {
        self.coin.position = tick.input.pointer();
        self.rabbit.rotation += DEGREES_A_SECOND * tick.dt();
        self.rabbit.tint = if self.rabbit.overlaps(&self.coin) { Color::hex(0xff9090) } else { Color::WHITE };
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.rect_outline(self.rabbit.rect(), 1.0, Color::GRAY);
        canvas.draw(&self.rabbit);
        canvas.draw(&self.coin);
    }
}

fn main() {
    App::new("Hitboxes").size(480, 270).run(|setup| {
        let rabbit = setup.image("hero.png")?;
        let mask = setup.mask(rabbit);
        Ok(Touch {
            rabbit: Sprite::new(rabbit).at((240, 135)).scaled(RABBIT_SCALE).with_hitbox(Hitbox::Mask(mask)),
            coin: Sprite::new(setup.image("coin.png")?).with_hitbox(Hitbox::Circle(COIN_RADIUS)),
        })
    });
}
