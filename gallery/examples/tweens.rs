//! Five ways to get from here to there, started again by a timer.

use pixhop::prelude::*;

const EASES: [Ease; 5] = [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Overshoot];

struct Race {
    tweens: [Tween; 5],
    again: Timer,
    coin: Image,
}

fn start() -> [Tween; 5] {
    EASES.map(|ease| Tween::new(170.0, 410.0, 1.5, ease))
}

impl Game for Race {
    fn update(&mut self, tick: &mut Tick) {
        self.tweens.iter_mut().for_each(Tween::update);
        if self.again.update() {
            self.tweens = start();
            tick.snap();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x433d7e));
        for ((y, ease), tween) in (35..).step_by(50).zip(EASES).zip(self.tweens) {
            canvas.text(format!("{ease:?}"), (16, y), TextStyle::new(24).anchored(Anchor::LEFT));
            canvas.line((170, y), (410, y), 2.0, Color::GRAY);
            canvas.draw(&Sprite::new(self.coin).at((tween.value(), y)));
        }
    }
}

fn main() {
    App::new("Tweens")
        .size(480, 270)
        .run(|setup| Ok(Race { tweens: start(), again: Timer::every(2.5), coin: setup.image("coin.png")? }));
}
