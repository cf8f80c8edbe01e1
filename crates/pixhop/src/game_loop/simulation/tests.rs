//! A copy of a simulation goes on exactly as the original does.

use super::*;
use crate::game_loop::App;
use crate::media::{Canvas, Color, Image};
use crate::values::{Rng, Status};

const KEYS: [Key; 6] = [Key::Space, Key::Left, Key::Right, Key::Up, Key::Down, Key::X];
const SIDE: u32 = 4;
const TICKS: usize = 150;

/// A game whose every request comes back to change its score.
#[derive(Clone)]
struct Feedback {
    rng: Rng,
    images: [Image; 2],
    score: i64,
}

impl Feedback {
    fn new(setup: &mut Setup) -> Result<Self> {
        let level: i64 = setup.setting("level").unwrap_or(0);
        let best: i64 = setup.saved("best").unwrap_or(0);
        let loaded = setup.image("tiles.png")?;
        let made = setup.painted((SIDE, SIDE), |canvas| canvas.clear(Color::rgb((level % 3) as u8, 0, 0)));
        let seen = i64::from(setup.pixels(loaded).get(0, 0).g) + i64::from(setup.on_title());
        setup.set_size(setup.screen().w as u32 + 1, SIDE);
        Ok(Self { rng: setup.rng(), images: [loaded, made], score: level + best + seen })
    }
}

impl Game for Feedback {
    fn update(&mut self, tick: &mut Tick) {
        let seen = tick.number() as f64 + tick.screen().w + tick.input.axis("left", "right") + tick.input.pointer().x;
        self.score = (self.score * 31 + seen as i64 + i64::from(self.rng.int(0..100))) % 1_000_003;
        let image = *self.rng.pick(&self.images);
        let color = Color::rgb(0, self.score as u8, 0);
        if tick.input.held("up") {
            tick.edit(image, |pixels| {
                self.score += i64::from(pixels.get(0, 0).g) + i64::from(pixels.get(1, 1).r);
                pixels.set(0, 0, color);
            });
        }
        if tick.input.pressed("down") {
            tick.paint(image, |canvas| canvas.rect((0, 0, 1, 1), color));
            tick.save("best", self.score);
        }
        if tick.input.released("left") {
            tick.change_setting("level", self.score);
            tick.bind("jump", &[*self.rng.pick(&KEYS)]);
        }
        if tick.input.pressed("jump") {
            if self.rng.chance(0.5) { tick.restart() } else { tick.restart_on_title() }
        }
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status::default().score(self.score)
    }
}

#[derive(Clone)]
struct Branch {
    simulation: Simulation,
    game: Feedback,
    player: Rng,
}

impl Branch {
    /// Presses keys at random, often more than one tick can take, and runs a tick. Returns the score.
    fn step(&mut self, assets: &mut Assets) -> i64 {
        for _ in 0..self.player.int(0..4) {
            self.simulation.key(*self.player.pick(&KEYS), self.player.chance(0.5));
        }
        self.simulation.pointer(self.player.point_in((0, 0, 9, 9)));
        self.simulation.take_input(|_| ());
        if self.simulation.update(&mut self.game, AssetsAtHand::Own(assets), None, ImageRequests::Follow).restart {
            self.game = self.simulation.build(assets, Feedback::new).unwrap();
        }
        self.game.score
    }
}

fn begin(seed: u64) -> (Branch, Assets) {
    let app = App::new("Feedback").folder("tests/fixtures");
    let mut assets = app.assets();
    let mut simulation = app.simulation(Start { seed, ..Start::default() });
    let game = simulation.build(&mut assets, Feedback::new).unwrap();
    (Branch { simulation, game, player: Rng::new(seed) }, assets)
}

#[test]
fn a_copy_made_at_any_tick_goes_on_identically_across_restarts() {
    let mut seeds_with_restarts_on_both_sides = 0;
    for seed in 0..100 {
        let (mut alone, mut assets) = begin(seed);
        let scores: Vec<i64> = (0..TICKS).map(|_| alone.step(&mut assets)).collect();

        let (mut original, mut assets) = begin(seed);
        let copied_at = Rng::new(!seed).int(0..TICKS as i32) as usize;
        for _ in 0..copied_at {
            original.step(&mut assets);
        }
        let restarts_before = original.simulation.memory.restarts;
        let mut copy = original.clone();
        let mut late_copy = original.clone();
        // A third copy gets other input, and so changes the shared assets in other ways between their ticks.
        let mut stranger = Branch { player: Rng::new(!seed), ..original.clone() };
        for (tick, &score) in scores.iter().enumerate().skip(copied_at) {
            assert_eq!(original.step(&mut assets), score, "seed {seed}, tick {tick}");
            stranger.step(&mut assets);
            assert_eq!(copy.step(&mut assets), score, "seed {seed}, tick {tick}");
        }
        for (tick, &score) in scores.iter().enumerate().skip(copied_at) {
            assert_eq!(late_copy.step(&mut assets), score, "seed {seed}, tick {tick}");
        }
        assert_eq!(copy.simulation.memory.start, alone.simulation.memory.start);
        if restarts_before > 0 && copy.simulation.memory.restarts > restarts_before {
            seeds_with_restarts_on_both_sides += 1;
        }
    }
    assert!(seeds_with_restarts_on_both_sides > 50);
}
