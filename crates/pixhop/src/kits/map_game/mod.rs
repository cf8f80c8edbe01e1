//! A whole game from maps alone. See `docs/maps.md` and `docs/maps-in-rust.md`.
//!
//! ```
//! # use pixhop::prelude::*;
//! # let app = App::new("House").folder("tests/cases");
//! // `app.run(..)` would open it in a window, on its title.
//! let mut run = app.start(|setup| MapGame::new(setup, "game/first.tmx"))?;
//! let status = run.hold("right", 300).status();
//! assert_eq!((status.level, status.state), (2, State::Won));
//! # Ok::<(), Error>(())
//! ```

mod art;
mod content;
mod drawing;
mod drawing_enemies;
mod drawing_screens;
mod errand;
mod hud;
mod laying_out;
#[cfg(not(target_arch = "wasm32"))]
mod origins;
mod play;
mod progress;
mod reading;
pub(crate) mod review;
mod room_map;
mod screens;
mod searching;
mod sounds;
pub(crate) mod suggesting;
mod talking;

use std::sync::Arc;

use content::Spot;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use origins::Origins;
use play::{Leap, Play};
use screens::Screens;

use crate::game_loop::{Game, Setup, Tick};
use crate::kits::stage::hero::Hero;
use crate::kits::stage::{Happened, hints};
use crate::kits::ui::{Form, Ui};
use crate::media::{Camera, Canvas};
use crate::things::{Body, Level, Platformer, World};
use crate::values::{Result, State, Status};

/// A map, and all the maps that it leads to, as a finished game: with keys, doors and enemies, a title, a pause menu, a
/// save and an ending. It needs the cargo feature `map-game`.
///
/// It is a [`Game`] by itself. To add a rule, keep one in your own game and call [`MapGame::step`] and
/// [`MapGame::draw_with`]. Its positions are pixels of the whole world, as those of [`MapGame::level`] are.
#[derive(Clone)]
pub struct MapGame {
    play: Play,
    /// A search never changes these, so its copies share them.
    screens: Arc<Screens>,
    path: Arc<str>,
    /// What a search is heading for, if it is running errands.
    errand: Option<Arc<errand::Errand>>,
}

impl MapGame {
    /// Loads a Tiled map, a Tiled `.world` or an LDtk project, and prints its guesses and warnings.
    ///
    /// The [settings](crate::App::setting) `level`, `only` and `role` do what the flags of `pixhop play` do, and one
    /// that is named after a property of a map, such as `jump_height`, replaces that property.
    pub fn new(setup: &mut Setup, path: &str) -> Result<Self> {
        let play = Play::new(Arc::new(reading::read(setup, path)?), setup.screen());
        let course = &play.here().course;
        if !course.start.is_faulty && play.is_deadly_at_once() {
            course.level.tell_once(&hints::deadly_start(course));
        }
        Ok(Self { screens: Arc::new(Screens::new(setup, &play)), play, path: path.into(), errand: None })
    }

    /// Gives only these actions a button on a touch screen, and a line among the controls. By default your own actions
    /// all get them too.
    pub fn with_actions(mut self, actions: &'static [&'static str]) -> Self {
        let menu = &mut Arc::make_mut(&mut self.screens).menu;
        *menu = menu.clone().with_actions(actions);
        self
    }

    /// Takes one tick of the game or of its screens, with the sounds and sparks, and says what happened.
    pub fn step(&mut self, tick: &mut Tick) -> Happened {
        self.step_with(tick, |_| ())
    }

    /// The same, with widgets of the game's own at the end of the title, the pause menu and the ending.
    pub fn step_with(&mut self, tick: &mut Tick, mut more: impl FnMut(&mut Form)) -> Happened {
        if tick.is_shown() {
            return Arc::make_mut(&mut self.screens).update(&mut self.play, tick, &mut more);
        }
        let events = self.play.step(Some(tick.input));
        if let Some(leap) = events.leap {
            self.play.leap(leap);
        }
        events.happened
    }

    /// Draws the game and its screens. `draw` adds things to the world, just behind the player.
    pub fn draw_with(&self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        self.screens.draw(&self.play, canvas, draw);
    }

    /// Whether the player is in control. On the title, in a pause, during a talk, a death or a journey, and after
    /// the end, a rule of your own should wait.
    pub fn is_playing(&self) -> bool {
        !self.screens.stops_the_game() && self.play.ticks_to_wait == 0 && self.play.state == State::Playing
    }

    /// The screen that is showing, for a test to find its buttons. In play it shows nothing.
    pub fn ui(&self) -> &Ui {
        if self.screens.menu.is_open() { &self.screens.menu.ui } else { &self.screens.choices }
    }

    /// The level that the player is in.
    pub fn level(&self) -> &Level {
        &self.play.here().course.level
    }

    /// The terrain of that level and of the rooms that are joined to it, for moving other bodies in.
    pub fn world(&self) -> &World {
        &self.play.world
    }

    /// It follows the player.
    pub fn camera(&self) -> &Camera {
        &self.play.camera
    }

    /// The player's body.
    pub fn player(&self) -> &Body {
        self.play.hero.body()
    }

    /// The player's body to change.
    pub fn player_mut(&mut self) -> &mut Body {
        self.play.hero.body_mut()
    }

    /// How the player runs and jumps, unless they are seen from above. Each level sets its own speed and jump.
    pub fn platformer_mut(&mut self) -> Option<&mut Platformer> {
        if let Hero::Side(hero) = &mut self.play.hero { Some(hero) } else { None }
    }

    /// Adds points, or takes them away.
    pub fn add_score(&mut self, points: i64) {
        self.play.score = self.play.score.saturating_add(points);
    }

    /// Counts a death and shows it, and puts the player back at the last checkpoint.
    pub fn kill_player(&mut self) {
        if self.play.ticks_to_wait == 0 && self.play.state == State::Playing {
            Arc::make_mut(&mut self.screens).leap(&mut self.play, Leap::Death);
        }
    }

    /// Ends the game, as its last goal does.
    pub fn win(&mut self) {
        self.play.state = State::Won;
    }
}

impl Game for MapGame {
    fn update(&mut self, tick: &mut Tick) {
        self.step(tick);
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.draw_with(canvas, |_| ());
    }

    /// The player's box is given as the level's editor counts, wherever the level lies in its world.
    fn status(&self) -> Status {
        let play = &self.play;
        let player = play.player().moved(-self.level().origin());
        Status::new(play.state).level(play.here().number).score(play.score).deaths(play.deaths).player(player)
    }

    /// Plays on in the changed maps, from the same place if there is still room there.
    fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        let old = &self.play;
        let mut play = Play::new(Arc::new(reading::read(setup, &self.path)?), setup.screen());
        // A start that was never left should follow its marker.
        let start = play.checkpoint;
        let has_no_checkpoint = old.checkpoint.rect == old.content.levels[old.content.start].course.start.rect;
        play.restore(&old.progress());
        if has_no_checkpoint {
            play.checkpoint = start;
        }
        let place = old.content.describe(Spot { level: old.level, rect: old.player() });
        if let Some(spot) = play.content.find(&place).filter(|_| !self.screens.is_on_title) {
            play.go_to(spot);
            play.hero.body_mut().velocity = old.hero.body().velocity;
            play.camera.center = old.camera.center + (play.here().rect.top_left() - old.here().rect.top_left());
        } else {
            play.go_back();
        }
        play.world.catch_up_with(&old.world);
        play.state = old.state;
        self.play = play;
        Ok(())
    }

    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}

impl std::fmt::Debug for MapGame {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_tuple("MapGame").field(&self.path).field(&self.status()).finish()
    }
}
