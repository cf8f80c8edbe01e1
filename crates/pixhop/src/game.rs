//! The three things that a game and the engine hand each other: [`Game`], [`Setup`] and [`Tick`].
//!
//! ```
//! # use pixhop::prelude::*;
//! struct Dice {
//!     rng: Rng,
//!     face: i32,
//! }
//!
//! impl Game for Dice {
//!     fn update(&mut self, tick: &mut Tick) {
//!         if tick.input.pressed("jump") {
//!             self.face = self.rng.int(1..7);
//!             tick.save("face", self.face);
//!         }
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.text(self.face, (8, 8), TextStyle::new(48));
//!     }
//! }
//!
//! let build = |setup: &mut Setup| Ok(Dice { rng: setup.rng(), face: setup.saved("face").unwrap_or(0) });
//! assert_ne!(App::new("Dice").start(build)?.hold("jump", 1).game.face, 0);
//! # Ok::<(), Error>(())
//! ```

use std::ops::{Deref, DerefMut};

use crate::saves::{Saves, tidy_name};
use crate::session::{Restart, Services};
use crate::{Assets, Burst, Canvas, Image, Input, Key, Pixels, Rect, Result, Rng, Sound, Status, Vec2};

/// How many times a second [`Game::update`] runs, on every machine.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick in seconds.
pub(crate) const DT: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// A game: plain data that takes one step for each tick, and can draw itself.
///
/// `update` must depend on nothing but the game and the tick: no clock, file or global. That is what makes replays,
/// tests and level checks work.
pub trait Game {
    /// Takes one step of a sixtieth of a second.
    fn update(&mut self, tick: &mut Tick);

    /// Draws everything, back to front. The engine works out what really needs repainting.
    fn draw(&self, canvas: &mut Canvas);

    /// How the game stands, for traces, replay checksums and the solver.
    fn status(&self) -> Status {
        Status::default()
    }

    /// Called after a file has changed and been read again. Images, clips and the drawing of a whole level follow by
    /// themselves; use this to rebuild what you made from a level. On an error the game should stay as it was.
    fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        let _ = setup;
        Ok(())
    }
}

impl<G: Game + ?Sized> Game for Box<G> {
    fn update(&mut self, tick: &mut Tick) {
        (**self).update(tick);
    }

    fn draw(&self, canvas: &mut Canvas) {
        (**self).draw(canvas);
    }

    fn status(&self) -> Status {
        (**self).status()
    }

    fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        (**self).reload(setup)
    }
}

/// Everything that a run depends on besides its input. A recording keeps it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Start {
    pub seed: u64,
    pub on_title: bool,
    /// Named choices, such as the level.
    pub settings: Vec<(String, String)>,
    pub saves: Saves,
}

/// What a game is built from: its [`Assets`], whose methods it has, and where to start.
pub struct Setup<'a> {
    pub(crate) assets: &'a mut Assets,
    pub(crate) start: &'a Start,
    pub(crate) size: &'a mut [u32; 2],
    pub(crate) streams: u64,
}

impl Setup<'_> {
    /// The game's screen, from 0, 0.
    pub fn screen(&self) -> Rect {
        (0, 0, self.size[0], self.size[1]).into()
    }

    /// Changes the size of the game's screen from what [`App::size`](crate::App::size) said.
    pub fn set_size(&mut self, width: u32, height: u32) {
        *self.size = [width, height].map(|side| side.clamp(1, pixhop_raster::MAX_SIDE));
    }

    /// A value from [`Tick::save`], if there is one of this type. In a replay it is what it was when recorded.
    pub fn saved<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.start.saves.get(name)
    }

    /// New random numbers, decided by `--seed` or the replay.
    pub fn rng(&mut self) -> Rng {
        self.streams += 1;
        Rng::stream(self.start.seed, self.streams)
    }

    /// Whether to begin on the title screen, as for a person, rather than in play, as for a test.
    pub fn on_title(&self) -> bool {
        self.start.on_title
    }

    /// A setting, such as `level`, if there is one of this type: from [`App::setting`](crate::App::setting),
    /// [`Tick::change_setting`], the flag `--set` or the replay.
    pub fn setting<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.settings(name).last()?.parse().ok()
    }

    pub(crate) fn settings(&self, name: &str) -> impl Iterator<Item = &str> {
        let name = tidy_name(name);
        self.start.settings.iter().filter(move |(known, _)| *known == name).map(|(_, value)| value.as_str())
    }
}

impl Deref for Setup<'_> {
    type Target = Assets;

    fn deref(&self) -> &Assets {
        self.assets
    }
}

impl DerefMut for Setup<'_> {
    fn deref_mut(&mut self) -> &mut Assets {
        self.assets
    }
}

/// One step of the game: its input, and requests to the world outside.
///
/// Requests return nothing, so they cannot change how the game plays. The solver drops them.
pub struct Tick<'a> {
    /// What the player is doing.
    pub input: &'a Input,
    pub(crate) number: u64,
    pub(crate) screen: Rect,
    pub(crate) services: Option<&'a mut Services>,
}

impl Tick<'_> {
    /// The length of a tick in seconds: always 1/60.
    #[inline]
    pub fn dt(&self) -> f64 {
        DT
    }

    /// Which tick this is, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Seconds since the run began, as [`Canvas::time`] gives. A restart does not reset it.
    pub fn time(&self) -> f64 {
        self.number as f64 * DT
    }

    /// The game's screen, from 0, 0.
    pub fn screen(&self) -> Rect {
        self.screen
    }

    /// Shakes every camera, or with none the whole screen, by up to `pixels`, fading out over `seconds`.
    pub fn shake(&mut self, pixels: f64, seconds: f64) {
        self.request(|services| services.shake.start(pixels, seconds));
    }

    /// Says that things jumped on this tick, so that fast displays do not show them part of the way. Jumps of more
    /// than 32 pixels are noticed without it.
    pub fn snap(&mut self) {
        self.request(|services| services.motion.forget());
    }

    /// Gives one of the game's actions these keys instead of its own, and saves that.
    #[track_caller]
    pub fn bind(&mut self, action: &'static str, keys: &[Key]) {
        let action = self.input.action_names()[self.input.action_index(action)];
        self.request(|services| services.devices.bindings.bind(action, keys));
        self.save(&format!("keys.{action}"), keys.iter().map(|key| key.name()).collect::<Vec<_>>().join(" "));
    }

    /// Changes an image's pixels, as [`Assets::edit`] does.
    pub fn edit(&mut self, image: Image, change: impl FnOnce(&mut Pixels)) {
        self.request(|services| services.assets.edit(image, change));
    }

    /// Draws into an image, as [`Assets::paint`] does.
    pub fn paint(&mut self, image: Image, draw: impl FnOnce(&mut Canvas)) {
        self.request(|services| services.assets.paint(image, draw));
    }

    /// Builds the game again after this tick, in play, with new random numbers.
    pub fn restart(&mut self) {
        self.request(|services| services.restart = Some(Restart::InPlay));
    }

    /// The same, with [`Setup::on_title`] true.
    pub fn restart_on_title(&mut self) {
        self.request(|services| services.restart = Some(Restart::OnTitle));
    }

    /// Changes what [`Setup::setting`] gives at the next restart, as for the next level. It is not saved.
    pub fn change_setting(&mut self, name: &str, value: impl ToString) {
        self.request(|services| services.changed_settings.push((tidy_name(name), value.to_string())));
    }

    /// Keeps a value for later runs, such as a best score or a setting. Tests and replays write no file.
    pub fn save(&mut self, name: &str, value: impl ToString) {
        self.request(|services| _ = services.just_saved.0.insert(tidy_name(name), value.to_string()));
    }

    /// Plays a sound once.
    pub fn play(&mut self, sound: Sound) {
        self.request(|services| services.mixer.iter_mut().for_each(|mixer| mixer.play(sound, &services.assets.sounds)));
    }

    /// Loops this music, or none, fading over `seconds`. Asking for what is playing changes nothing.
    pub fn set_music(&mut self, music: Option<Sound>, seconds: f64) {
        self.request(|services| {
            services.mixer.iter_mut().for_each(|mixer| mixer.set_music(music, seconds, &services.assets.sounds))
        });
    }

    /// The volume of all sound, from 0 to 1.
    pub fn set_volume(&mut self, volume: f64) {
        self.request(|services| services.mixer.iter_mut().for_each(|mixer| mixer.set_volume(volume)));
    }

    /// Throws particles from a point.
    pub fn burst(&mut self, burst: Burst, position: impl Into<Vec2>) {
        self.request(|services| services.particles.add(burst, position.into()));
    }

    /// Closes the game after this tick.
    pub fn quit(&mut self) {
        self.request(|services| services.quit = true);
    }

    fn request(&mut self, act: impl FnOnce(&mut Services)) {
        if let Some(services) = &mut self.services {
            act(services);
        }
    }
}
