//! Five ways to get from here to there, started again by a timer.

use pixhop::prelude::*;

const EASES: [Ease; 5] = [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Overshoot];
const START_X: f64 = 170.0;
const FINISH_X: f64 = 410.0;
const RACE_SECONDS: f64 = 1.5;
const SECONDS_BETWEEN_STARTS: f64 = 2.5;

struct Race {
    tweens: [Tween; EASES.len()],
    again: Timer,
    coin: Image,
}

fn start() -> [Tween; EASES.len()] {
    EASES.map(|ease| Tween::new(START_X, FINISH_X, RACE_SECONDS, ease))
}

impl Game for Race {
    fn update(&mut self, tick: &mut Tick) {
        for tween in &mut self.tweens {
            tween.update();
        }
        if self.again.update() {
            self.tweens = start();
            tick.snap();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x433d7e));
        for (lane, ease) in EASES.into_iter().enumerate() {
            let y = 35 + lane * 50;
            canvas.text(format!("{ease:?}"), (16, y), TextStyle::new(24).anchored(Anchor::LEFT));
            canvas.line((START_X, y), (FINISH_X, y), 2.0, Color::GRAY);
            canvas.draw(&Sprite::new(self.coin).at((self.tweens[lane].value(), y)));
        }
    }
}

fn main() {
    App::new("Tweens").size(480, 270).run(|setup| {
        let again = Timer::every(SECONDS_BETWEEN_STARTS);
        Ok(Race { tweens: start(), again, coin: setup.image("coin.png")? })
    });
}
