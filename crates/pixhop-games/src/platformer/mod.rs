//! A side-scroller of five levels. The first two are laid out in code, and the others are Tiled maps.

mod art;
mod classic;
mod curtain;
mod levels;
mod scene;
mod tally;

use std::sync::Arc;

use art::Art;
use curtain::Curtain;
use pixhop::prelude::*;
use scene::Scene;
use tally::Tally;

use crate::arcade::{About, ArcadeGame};
use crate::{Look, hud};

const ABOUT: About = About {
    title: "Platformer",
    aim: "Reach the flag in five levels",
    controls: "{left} {right} run    {jump} jump    {up} {down} climb",
    hint_place: 0.27,
    touch_actions: &["left", "right", "up", "down", "jump", "pause"],
    actions: &["left", "right", "up", "down", "jump", "pause"],
    unit: Some("coins"),
    has_two_players: false,
};

/// A replay of the first two levels.
pub const DEMO: &str = include_str!("../../replays/demo.replay");

/// Before this revision a death or a new level came at once, and the menus had no choice of levels.
const REVISION_WITH_WAITS: u32 = 3;
/// To the solver, reaching the next level is worth this many ticks, which is more than any level takes.
const LEVEL_WORTH: f64 = 10_000.0;

/// What never changes during a game. Clones of the game share it, so that cloning is cheap.
struct Shared {
    art: Art,
    /// Each level as it is at its start.
    scenes: Vec<Scene>,
    /// The run that "Continue" goes on with, and the names of the levels that can be chosen.
    saved: Option<Tally>,
    choices: Vec<String>,
    has_waits: bool,
}

/// The game. Its score is the coins taken.
#[derive(Clone)]
pub struct Adventure {
    shared: Arc<Shared>,
    tally: Tally,
    scene: Scene,
    curtain: Option<Curtain>,
}

impl Adventure {
    /// Starts in the level that the `level` setting names, or the first.
    pub fn new(setup: &mut Setup, look: Look) -> Result<Self> {
        let art = Art::load(setup, look)?;
        let scenes = Scene::all(setup, &art)?;
        let name = setup.setting("level").unwrap_or("1".to_owned());
        let Some(level) = (0..scenes.len()).find(|level| (level + 1).to_string() == name) else {
            return Err(Error::new(format!(
                "the platformer has levels 1 to {}, and none called {name:?}",
                scenes.len()
            )));
        };
        let reached = Tally::levels_reached(setup).clamp(level + 1, scenes.len());
        let shared = Shared {
            saved: Tally::saved(setup, scenes.len()).filter(|_| level == 0),
            choices: (1..=reached).map(|number| number.to_string()).collect(),
            has_waits: setup.revision() >= REVISION_WITH_WAITS,
            art,
            scenes,
        };
        let scene = shared.scenes[level].clone();
        Ok(Self { shared: Arc::new(shared), tally: Tally::starting_in(level), scene, curtain: None })
    }

    fn begin_level(&mut self, tally: Tally) {
        self.tally = tally;
        self.scene = self.shared.scenes[tally.level].clone();
    }

    /// Has the game wait, while the hero is seen in this pose.
    fn hold(&mut self, pose: Clip, middle: Vec2, camera: Camera) {
        if self.shared.has_waits {
            self.curtain = Some(Curtain::closing_on(self.scene.posed(pose, middle, camera), self.tally.level));
        }
    }

    fn finish_level(&mut self, tick: &mut Tick) {
        if self.tally.level + 1 == self.shared.scenes.len() {
            return Tally::forget(tick);
        }
        let status = self.status();
        self.hold(self.shared.art.poses.cheer, status.player.center(), *self.scene.camera());
        let level = self.tally.level + 1;
        self.begin_level(Tally { level, coins: status.score as u32, deaths: status.deaths, ..self.tally });
        self.tally.save(tick);
        tick.play(self.shared.art.effects.win);
    }
}

impl ArcadeGame for Adventure {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn draw_scene(&self, canvas: &mut Canvas) {
        let before = self.curtain.as_ref().and_then(Curtain::before);
        let (scene, level) = before.unwrap_or((&self.scene, self.tally.level));
        scene.draw(canvas, &self.shared.art, level);
        if let Some(curtain) = &self.curtain {
            curtain.draw(canvas, scene);
        }
    }

    fn figures(&self) -> String {
        let status = self.status();
        format!("Coins {}    Time {}    Deaths {}", status.score, self.tally.clock(), status.deaths)
    }

    fn offer_on_title(&mut self, form: &mut Form) -> bool {
        if !self.shared.has_waits {
            return false;
        }
        if let Some(saved) = self.shared.saved
            && form.button(&format!("Continue level {}", saved.level + 1))
        {
            self.begin_level(saved);
            return true;
        }
        let mut level = self.tally.level;
        if self.shared.choices.len() > 1 && form.choice("Level", &mut level, &self.shared.choices) {
            self.begin_level(Tally::starting_in(level));
        }
        false
    }

    fn can_restart(&self) -> bool {
        !self.shared.has_waits
    }

    fn offer_in_pause(&mut self, form: &mut Form) -> bool {
        if !self.shared.has_waits {
            return false;
        }
        let retries = form.button("Retry this level");
        if retries {
            self.begin_level(Tally { deaths: self.status().deaths, ..self.tally });
            self.curtain = None;
            form.tick.snap();
        }
        if form.button("Choose a level") {
            form.tick.restart_on_title();
        }
        retries
    }
}

impl Game for Adventure {
    fn update(&mut self, tick: &mut Tick) {
        if let Some(curtain) = &mut self.curtain {
            curtain.ticks += 1;
            self.curtain.take_if(|curtain| curtain.is_open());
            return;
        }
        if self.scene.status().state == State::Playing {
            self.tally.ticks = self.tally.ticks.saturating_add(1);
        }
        let camera = *self.scene.camera();
        if let Some(place) = self.scene.update(tick, &self.shared.art) {
            self.hold(self.shared.art.poses.hurt, place, camera);
        } else if self.scene.status().state == State::Won {
            self.finish_level(tick);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.draw_scene(canvas);
        canvas.draw(&Sprite::new(self.shared.art.coin).at((36, 36)));
        canvas.text(self.status().score, (64, 34), hud::text(48, Anchor::LEFT));
        let level = self.curtain.as_ref().and_then(Curtain::before).map_or(self.tally.level, |(_, level)| level);
        canvas.text(format!("Level {}", level + 1), (780, 34), hud::text(36, Anchor::RIGHT));
    }

    fn status(&self) -> Status {
        let level = self.scene.status();
        Status::new(level.state)
            .level(self.tally.level as u32 + 1)
            .score(i64::from(self.tally.coins) + level.score)
            .deaths(self.tally.deaths + level.deaths)
            .player(level.player)
    }

    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

impl Solvable for Adventure {
    fn moves(&self) -> Vec<&str> {
        match &self.scene {
            _ if self.curtain.is_some() => vec![""],
            Scene::Classic(classic) => classic.hero.moves(&classic.world),
            Scene::Map(stage, _) => stage.moves(),
        }
    }

    fn key(&self, key: &mut StateKey) {
        key.add(self.tally.level);
        if let Some(curtain) = &self.curtain {
            key.add_roughly((curtain.ticks, 0), 1.0);
        }
        match &self.scene {
            Scene::Classic(classic) => key.add_platformer(&classic.hero, &classic.world),
            Scene::Map(stage, _) => stage.key(key),
        }
    }

    fn estimate(&self) -> f64 {
        let in_level = match &self.scene {
            Scene::Classic(classic) => classic.pixels_to_go() / classic.hero.run_speed * f64::from(TICKS_PER_SECOND),
            Scene::Map(stage, _) => stage.estimate(),
        };
        in_level - self.tally.level as f64 * LEVEL_WORTH
    }

    fn chart(&self) -> Option<Chart> {
        match &self.scene {
            Scene::Classic(classic) => Some(classic.chart()),
            Scene::Map(stage, _) => stage.chart(),
        }
    }

    fn draw_chart(&self, canvas: &mut Canvas) {
        match &self.scene {
            Scene::Classic(classic) => classic.draw(canvas, &self.shared.art, self.tally.level),
            Scene::Map(stage, _) => stage.draw_chart(canvas),
        }
    }
}
