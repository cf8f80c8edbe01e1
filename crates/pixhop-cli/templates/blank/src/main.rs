//! Walk to the coin. Change anything, and `cargo run` again.

use pixhop::prelude::*;

/// The hero walks this many pixels a second.
const SPEED: f64 = 240.0;
/// A new coin appears at least this many pixels from the screen's edges.
const MARGIN: f64 = 40.0;

/// All that the game remembers from one tick to the next.
struct MyGame {
    hero: Sprite,
    coin: Sprite,
    ding: Sound,
    rng: Rng,
    score: u32,
    best: u32,
}

impl MyGame {
    /// Loads files from the `assets` folder, and puts everything in its place.
    fn new(setup: &mut Setup) -> Result<Self> {
        Ok(Self {
            hero: Sprite::new(setup.image("hero.png")?).at((200, 180)),
            coin: Sprite::new(setup.image("coin.png")?).at((440, 180)),
            ding: setup.synth(&[Synth::notes(Wave::Square, "B5 E6 -", 0.06).volume(0.1)]),
            rng: setup.rng(),
            score: 0,
            best: setup.saved("best").unwrap_or(0),
        })
    }
}

impl Game for MyGame {
    /// Runs 60 times a second.
    fn update(&mut self, tick: &mut Tick) {
        // On a phone, only these actions get a button.
        tick.show_touch_buttons(&["left", "right", "up", "down"]);
        self.hero.position += tick.input.direction() * SPEED * tick.dt();
        self.hero.keep_in(tick.screen());
        if self.hero.overlaps(&self.coin) {
            tick.play(self.ding);
            tick.burst(Burst::new(Color::YELLOW, 16, 160.0), self.coin.position);
            let area = tick.screen().inflated((-2.0 * MARGIN, -2.0 * MARGIN));
            self.coin.position = self.rng.point_in(area);
            self.score += 1;
            self.best = self.best.max(self.score);
            tick.save_highest("best", self.best);
        }
    }

    /// Draws everything, from back to front.
    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.draw(&self.coin);
        canvas.draw(&self.hero);
        canvas.particles();
        let style = TextStyle::new(24).outlined(Color::BLACK);
        canvas.text(format!("Score {}   Best {}", self.score, self.best), (12, 8), style);
        canvas.text("← ↑ → ↓ walk", (320, 350), style.anchored(Anchor::BOTTOM));
    }

    /// What tests, traces and replays look at.
    fn status(&self) -> Status {
        Status::new(State::Playing).score(self.score).player(self.hero.rect())
    }
}

fn app() -> App {
    App::new("{{title}}").size(640, 360)
}

fn main() {
    app().run(MyGame::new);
}

#[test]
fn the_recorded_run_takes_a_coin() -> Result<()> {
    let run = app().replay("tests/play.replay", MyGame::new)?;
    assert!(run.game.score > 0);
    Ok(())
}
