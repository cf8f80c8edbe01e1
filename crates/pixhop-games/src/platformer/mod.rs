//! A side-scroller drawn from sprite sheets.

mod art;
mod levels;

use std::sync::Arc;

use art::Art;
use levels::{FLOOR, LEFT_END, LEVELS, TILE};
use pixhop::prelude::*;
use pixhop::{Error, Result};

use crate::{Look, hud};

/// A replay that finishes the game.
pub const DEMO: &str = include_str!("../../replays/platformer.replay");

/// Its window and controls.
pub fn app() -> App {
    crate::app("Platformer").size(800, 600).action("jump", &[Key::Space, Key::Up, Key::W])
}

/// The game.
#[derive(Clone)]
pub struct Adventure {
    art: Arc<Art>,
    level: usize,
    world: World,
    lift: SolidId,
    hero: Platformer,
    camera: Camera,
    /// A bit for each of the level's coins.
    taken: u64,
    sparkle: Option<Sprite>,
    score: u32,
    deaths: u32,
    state: State,
}

impl Adventure {
    /// Starts in the level that the `level` setting names, or the first.
    pub fn new(setup: &mut Setup, look: Look) -> Result<Self> {
        let name = setup.setting("level").last().unwrap_or("1");
        let Some(level) = (0..LEVELS.len()).find(|level| (level + 1).to_string() == name) else {
            return Err(Error::new(format!(
                "the platformer has levels 1 to {}, and none called {name:?}",
                LEVELS.len()
            )));
        };
        let art = Arc::new(Art::load(setup, look)?);
        let (world, lift) = LEVELS[level].world();
        let mut game = Self {
            level,
            world,
            lift,
            hero: Platformer::new((0, 0, 66, 90), 152.0, 0.49, 360.0),
            camera: Camera::new(setup.screen()),
            taken: 0,
            sparkle: None,
            score: 0,
            deaths: 0,
            state: State::Playing,
            art,
        };
        game.camera.dead_zone = Rect::new(120.0, -1000.0, 380.0, 2000.0);
        game.go_to_start();
        Ok(game)
    }

    fn go_to_start(&mut self) {
        self.hero.body.place(Anchor::BOTTOM_LEFT, (LEVELS[self.level].start, FLOOR));
        self.camera.center = self.camera.viewport.center();
    }

    fn coins(&self) -> impl Iterator<Item = (usize, Vec2)> + use<> {
        let taken = self.taken;
        LEVELS[self.level]
            .coins
            .iter()
            .map(|&coin| coin.into())
            .enumerate()
            .filter(move |(index, _)| taken >> index & 1 == 0)
    }
}

impl Game for Adventure {
    fn update(&mut self, tick: &mut Tick) {
        self.world.update();
        let controls = if self.state == State::Playing { tick.input.into() } else { Controls::default() };
        if self.hero.update(&self.world, controls).crushed {
            self.deaths += 1;
            tick.shake(8.0, 0.3);
            self.go_to_start();
        }
        let hero = self.hero.body.rect();
        for (index, coin) in self.coins().filter(|&(_, coin)| hero.inflated((30, 30)).contains_point(coin)) {
            self.taken |= 1 << index;
            self.score += 1;
            self.sparkle = Some(Sprite::new(self.art.sparkle).at(coin));
        }
        self.camera.follow(hero);
        if hero.x >= LEVELS[self.level].end && self.level + 1 < LEVELS.len() {
            (self.level, self.taken) = (self.level + 1, 0);
            (self.world, self.lift) = LEVELS[self.level].world();
            self.go_to_start();
        } else if hero.x >= LEVELS[self.level].end {
            self.state = State::Won;
        }
        self.sparkle.iter_mut().for_each(|sparkle| sparkle.update(tick.dt()));
        self.sparkle.take_if(|sparkle| sparkle.is_finished());
        if self.state == State::Won && tick.input.pressed("confirm") {
            tick.restart();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.view(&self.camera, |canvas| self.draw_chart(canvas));
        canvas.draw(&Sprite::new(self.art.coin).at((36, 36)));
        canvas.text(&self.score.to_string(), (64, 34), hud::text(48, Anchor::LEFT));
        canvas.text(&format!("Level {}", self.level + 1), (780, 34), hud::text(36, Anchor::RIGHT));
        hud::banner(canvas, self.state, "← → run    ↑ or Space jump");
    }

    fn status(&self) -> Status {
        Status::new(self.state)
            .level(self.level as u32 + 1)
            .score(self.score)
            .deaths(self.deaths)
            .player(self.hero.body.rect())
    }
}

impl Solvable for Adventure {
    fn moves(&self) -> &'static [&'static str] {
        self.hero.moves(&self.world)
    }

    fn key(&self, key: &mut StateKey) {
        key.add(self.level);
        key.add_platformer(&self.hero, &self.world);
    }

    fn estimate(&self) -> f64 {
        let to_go: f64 = LEVELS[self.level..].iter().map(|level| level.end).sum();
        (to_go - self.hero.body.rect().x) / self.hero.run_speed * 60.0
    }

    fn chart(&self) -> Option<Chart> {
        let end = LEVELS[self.level].end;
        let mut chart = Chart::new(Rect::new(0.0, 0.0, end + 200.0, FLOOR));
        chart.goals = vec![Rect::new(end + 60.0, FLOOR - 2.0 * TILE, TILE, 2.0 * TILE)];
        chart.prizes = self.coins().map(|(_, coin)| Rect::anchored(Anchor::CENTER, coin, (30, 30))).collect();
        Some(chart)
    }

    fn draw_chart(&self, canvas: &mut Canvas) {
        let (art, level, time) = (&*self.art, &LEVELS[self.level], canvas.time());
        art.backdrops[self.level].iter().for_each(|backdrop| canvas.draw(backdrop));
        let mut rng = Rng::new(self.level as u64);
        for x in (LEFT_END as i32..level.end as i32).step_by(170) {
            canvas.image(*rng.pick(&art.scenery), (f64::from(x + rng.int(0..100)), FLOOR - TILE));
        }
        for (tiles, places) in [(art.grass, level.grass), (art.stone, level.stone)] {
            for &(x, y) in places {
                (0..).zip(tiles).for_each(|(column, tile)| canvas.image(tile, (x + column * TILE as i32, y)));
            }
        }
        (0..15).for_each(|row| canvas.image(art.stone[2], (LEFT_END - TILE, f64::from(row) * 40.0)));
        if let Some(lift) = self.world.rect(self.lift) {
            canvas.draw(&Sprite::new(art.lift).anchored(Anchor::TOP_LEFT).at(lift.top_left()));
        }
        canvas.draw(&Sprite::new(art.flag).anchored(Anchor::BOTTOM_LEFT).at((level.end + 60.0, FLOOR)).animated(time));
        self.coins().for_each(|(_, coin)| canvas.draw(&Sprite::new(art.coin).at(coin).animated(time)));
        let mut hero = art.poses.sprite(&self.hero, &self.world, time);
        if self.state == State::Won && self.hero.body.velocity == Vec2::ZERO {
            hero.play(art.poses.cheer);
            hero.animate(time);
        }
        canvas.draw(&hero);
        self.sparkle.iter().for_each(|sparkle| canvas.draw(sparkle));
        canvas.inspect(&self.world);
        canvas.inspect(&self.hero.body);
    }
}
