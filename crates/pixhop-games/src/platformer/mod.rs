//! A side-scroller: the tutorial's two levels, then three of ours that are Tiled maps.

mod art;
mod classic;
mod levels;

use std::sync::Arc;

use art::Art;
use classic::Classic;
use pixhop::prelude::*;

use crate::arcade::About;
use crate::{Look, hud};

pub(crate) const ABOUT: About = About {
    title: "Platformer",
    controls: "{left} {right} run    {jump} jump    {up} {down} climb",
    more_keys: "",
    touch_actions: &["left", "right", "up", "down", "jump", "pause"],
    actions: &["left", "right", "up", "down", "jump", "pause"],
    unit: "coins",
    has_two_players: false,
};

/// A replay of the first two levels.
pub const DEMO: &str = include_str!("../../replays/demo.replay");

const MAPS: [&str; 3] = ["built-in/hills.tmx", "built-in/heights.tmx", "built-in/crossing.tmx"];

/// To the solver, reaching the next level is worth this many ticks, which is more than any level takes.
const LEVEL_WORTH: f64 = 10_000.0;

#[derive(Clone)]
enum Scene {
    Classic(Classic),
    Map(Stage),
}

/// What never changes during a game. Clones of the game share it, so that cloning is cheap.
struct Shared {
    art: Art,
    /// Each level as it is at its start.
    scenes: Vec<Scene>,
}

/// The game. Its score is the coins taken.
#[derive(Clone)]
pub struct Adventure {
    shared: Arc<Shared>,
    level: usize,
    scene: Scene,
    earlier_score: i64,
    earlier_deaths: u32,
}

impl Adventure {
    /// Starts in the level that the `level` setting names, or the first.
    pub fn new(setup: &mut Setup, look: Look) -> Result<Self> {
        let art = Art::load(setup, look)?;
        let mut scenes = Vec::new();
        for level in &levels::LEVELS {
            scenes.push(Scene::Classic(Classic::new(level, setup)));
        }
        for path in MAPS {
            let level = setup.level(path)?;
            scenes.push(Scene::Map(crate::map::dressed(setup, &level)?));
        }
        let name = setup.setting("level").unwrap_or("1".to_owned());
        let Some(level) = (0..scenes.len()).find(|level| (level + 1).to_string() == name) else {
            return Err(Error::new(format!(
                "the platformer has levels 1 to {}, and none called {name:?}",
                scenes.len()
            )));
        };
        let scene = scenes[level].clone();
        Ok(Self { level, scene, shared: Arc::new(Shared { art, scenes }), earlier_score: 0, earlier_deaths: 0 })
    }

    fn level_status(&self) -> Status {
        match &self.scene {
            Scene::Classic(classic) => classic.status(),
            Scene::Map(stage) => stage.status(),
        }
    }
}

impl Game for Adventure {
    fn update(&mut self, tick: &mut Tick) {
        let art = &self.shared.art;
        match &mut self.scene {
            Scene::Classic(classic) => classic.update(tick, art),
            Scene::Map(stage) => {
                let happened = stage.step(tick.input);
                art.effects.of_stage(tick, stage, &happened);
            }
        }
        let status = self.level_status();
        let is_last_level = self.level + 1 == self.shared.scenes.len();
        if status.state == State::Won && !is_last_level {
            self.earlier_score += status.score;
            self.earlier_deaths += status.deaths;
            self.level += 1;
            self.scene = self.shared.scenes[self.level].clone();
            tick.play(art.effects.win);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        match &self.scene {
            Scene::Classic(classic) => canvas.view(&classic.camera, |canvas| self.draw_chart(canvas)),
            Scene::Map(stage) => stage.draw_world(canvas),
        }
        canvas.draw(&Sprite::new(self.shared.art.coin).at((36, 36)));
        canvas.text(self.status().score, (64, 34), hud::text(48, Anchor::LEFT));
        canvas.text(format!("Level {}", self.level + 1), (780, 34), hud::text(36, Anchor::RIGHT));
    }

    fn status(&self) -> Status {
        let level = self.level_status();
        Status::new(level.state)
            .level(self.level as u32 + 1)
            .score(self.earlier_score + level.score)
            .deaths(self.earlier_deaths + level.deaths)
            .player(level.player)
    }

    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

impl Solvable for Adventure {
    fn moves(&self) -> Vec<&str> {
        match &self.scene {
            Scene::Classic(classic) => classic.hero.moves(&classic.world),
            Scene::Map(stage) => stage.moves(),
        }
    }

    fn key(&self, key: &mut StateKey) {
        key.add(self.level);
        match &self.scene {
            Scene::Classic(classic) => key.add_platformer(&classic.hero, &classic.world),
            Scene::Map(stage) => stage.key(key),
        }
    }

    fn estimate(&self) -> f64 {
        let in_level = match &self.scene {
            Scene::Classic(classic) => classic.pixels_to_go() / classic.hero.run_speed * f64::from(TICKS_PER_SECOND),
            Scene::Map(stage) => stage.estimate(),
        };
        in_level - self.level as f64 * LEVEL_WORTH
    }

    fn chart(&self) -> Option<Chart> {
        match &self.scene {
            Scene::Classic(classic) => Some(classic.chart()),
            Scene::Map(stage) => stage.chart(),
        }
    }

    fn draw_chart(&self, canvas: &mut Canvas) {
        match &self.scene {
            Scene::Classic(classic) => classic.draw(canvas, &self.shared.art, self.level),
            Scene::Map(stage) => stage.draw_chart(canvas),
        }
    }
}
