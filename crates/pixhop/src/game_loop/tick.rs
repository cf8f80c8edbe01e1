//! What a game gets on each tick, and what it can ask for.

use std::sync::Arc;

use super::lines::tidy_name;
use super::{Asked, AssetsAtHand, Effects, ImageRequests, Keep, Memory, Saves, read_number};
use crate::media::{Assets, Burst, Canvas, Image, Pixels, TextStyle};
use crate::values::{DT, Error, Input, Number, Rect, TICKS_PER_SECOND, Vec2};

/// One step of the game: its input, and what the game can ask for.
///
/// Some requests change how the game goes on: [`restart`](Tick::restart), [`change_setting`](Tick::change_setting),
/// [`save`](Tick::save), [`bind`](Tick::bind), [`edit`](Tick::edit), [`paint`](Tick::paint) and [`quit`](Tick::quit).
/// Tests, replays and the solver all follow them. The others are effects, such as sounds, particles and shaking. The
/// game never hears of those again, so the solver leaves them out.
pub struct Tick<'a> {
    /// What the player is doing.
    pub input: &'a Input,
    pub(super) number: u64,
    pub(super) memory: &'a mut Arc<Memory>,
    pub(crate) assets: AssetsAtHand<'a>,
    /// A search has none.
    pub(super) effects: Option<&'a mut Effects>,
    pub(super) image_requests: ImageRequests,
    pub(super) asked: Asked,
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

    /// Seconds since the run began, as [`Canvas::time`] gives. A restart does not reset it, and it stands still while a
    /// [`PauseMenu`](crate::PauseMenu) is open.
    pub fn time(&self) -> f64 {
        (self.number - self.memory.ticks_paused) as f64 * DT
    }

    /// The game's screen, from 0, 0.
    pub fn screen(&self) -> Rect {
        self.memory.screen()
    }

    /// Builds the game again after this tick, in play, with new random numbers and with its images as they were
    /// loaded.
    pub fn restart(&mut self) {
        self.asked.restart = true;
        self.memory_mut().start.on_title = false;
    }

    /// The same, with [`Setup::on_title`](crate::Setup::on_title) true.
    pub fn restart_on_title(&mut self) {
        self.asked.restart = true;
        self.memory_mut().start.on_title = true;
    }

    /// Changes what [`Setup::setting`](crate::Setup::setting) gives at the next restart, as for the next level. It is
    /// not saved.
    pub fn change_setting(&mut self, name: &str, value: impl ToString) {
        let name = tidy_name(name);
        let settings = &mut self.memory_mut().start.settings;
        settings.retain(|(known, _)| *known != name);
        settings.push((name, value.to_string()));
    }

    /// Keeps a value for later runs, such as a setting. Tests and replays write no file.
    pub fn save(&mut self, name: &str, value: impl ToString) {
        self.save_text(name, value.to_string(), Keep::Newest);
    }

    /// Saves a number unless a higher one is saved already, even by another window or tab. This is for a best score.
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// struct Countdown(u32);
    ///
    /// impl Game for Countdown {
    ///     fn update(&mut self, tick: &mut Tick) {
    ///         self.0 -= 1;
    ///         tick.save_highest("best", self.0);
    ///     }
    /// #   fn draw(&self, _: &mut Canvas) {}
    /// }
    ///
    /// assert_eq!(App::new("Countdown").start(|_| Ok(Countdown(10)))?.wait(5).saved("best"), Some(9));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn save_highest<N: Number>(&mut self, name: &str, number: N) {
        self.save_text(name, number.to_string(), Keep::Highest(read_number::<N>));
    }

    /// The same for the lowest number, such as a best time.
    pub fn save_lowest<N: Number>(&mut self, name: &str, number: N) {
        self.save_text(name, number.to_string(), Keep::Lowest(read_number::<N>));
    }

    /// A value that has been saved, if there is one of this type. In a replay it is what it was when recorded.
    pub fn saved<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.memory.start.saves.get(name)
    }

    /// Takes away what is saved or stored under this name.
    pub fn forget(&mut self, name: &str) {
        let name = tidy_name(name);
        if self.memory.start.saves.0.contains_key(&name) {
            self.memory_mut().start.saves.remove(&name);
            if let Some(effects) = &mut self.effects {
                effects.just_saved.add(&name, "", Keep::Nothing(Saves::remove));
            }
        }
    }

    /// Changes an image's pixels, as [`Assets::edit`] does.
    pub fn edit(&mut self, image: Image, change: impl FnOnce(&mut Pixels)) {
        self.change_image("edit", image, |assets| assets.edit(image, change));
    }

    /// Draws into an image, as [`Assets::paint`] does.
    pub fn paint(&mut self, image: Image, draw: impl FnOnce(&mut Canvas)) {
        self.change_image("paint", image, |assets| assets.paint(image, draw));
    }

    /// Closes the game after this tick.
    pub fn quit(&mut self) {
        self.memory_mut().has_quit = true;
    }

    /// Shakes every camera, or with none the whole screen, by up to `pixels`, fading out over `seconds`.
    pub fn shake(&mut self, pixels: f64, seconds: f64) {
        if let Some(effects) = &mut self.effects {
            effects.shake.start(pixels, seconds);
        }
    }

    /// Says that things jumped on this tick, so that fast displays do not show them part of the way. Jumps of more
    /// than 32 pixels are noticed without it.
    pub fn snap(&mut self) {
        if let Some(effects) = &mut self.effects {
            effects.motion.forget();
        }
    }

    /// Throws particles from a point.
    pub fn burst(&mut self, burst: Burst, position: impl Into<Vec2>) {
        if let Some(effects) = &mut self.effects {
            effects.particles.add(burst, position.into());
        }
    }

    /// Throws particles steadily, for as long as it is called on every tick. The burst's count is for each second.
    pub fn emit(&mut self, mut burst: Burst, position: impl Into<Vec2>) {
        let due_by = |tick: u64| tick * u64::from(burst.count) / u64::from(TICKS_PER_SECOND);
        burst.count = (due_by(self.number) - due_by(self.number - 1)) as u32;
        self.burst(burst, position);
    }

    /// Has the player wait for the next tick, as when a blow lands. It is [`Tick::slow_down`] at a speed of 0.
    pub fn freeze(&mut self, seconds: f64) {
        self.slow_down(0.0, seconds);
    }

    /// Runs the game at this share of its speed, for up to 10 seconds of the player's time.
    ///
    /// The ticks are only spread out. Each is still a sixtieth of a second to the game, and each press still reaches
    /// one. So a test, a replay's checksums and the solver see no difference.
    pub fn slow_down(&mut self, speed: f64, seconds: f64) {
        if let Some(effects) = &mut self.effects {
            effects.pace.slow_down(speed, seconds);
        }
    }

    /// Makes every later shake this share as strong, for a player whom it bothers. A `PauseMenu` sets it on each tick.
    pub fn set_shake_strength(&mut self, share: f64) {
        if let Some(effects) = &mut self.effects {
            effects.shake.share = share;
        }
    }

    /// Asks to fill the display, or to go back to a window. A browser waits for a click or a key.
    /// [`Input::is_fullscreen`] says when it has happened.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        if let Some(effects) = &mut self.effects {
            effects.wanted_full_screen = Some(is_fullscreen);
        }
    }

    /// The width and height in pixels that a text takes up.
    pub fn measure(&mut self, text: impl std::fmt::Display, style: TextStyle) -> Vec2 {
        self.assets.change(|assets| assets.measure(text, style))
    }

    /// The same for a [rich text](Canvas::rich_text).
    pub fn measure_rich_text(&mut self, text: impl std::fmt::Display, style: TextStyle) -> Vec2 {
        self.assets.change(|assets| assets.measure_rich_text(text, style))
    }

    /// Whether anyone could see or hear this tick. In a search nobody can.
    #[cfg(feature = "map-game")]
    pub(crate) fn is_shown(&self) -> bool {
        self.effects.is_some()
    }

    /// Leaves this tick out of the game's time, so that animations and particles stand still.
    pub(crate) fn pause(&mut self) {
        if !std::mem::replace(&mut self.asked.is_paused, true) {
            self.memory_mut().ticks_paused += 1;
        }
        if let Some(effects) = &mut self.effects {
            effects.is_paused = true;
        }
    }

    /// Ends the game with an error after this tick, as for a room that cannot be loaded.
    pub(crate) fn fail(&mut self, error: Error) {
        self.memory_mut().failure.get_or_insert(error);
    }

    fn save_text(&mut self, name: &str, value: String, keep: Keep) {
        let name = tidy_name(name);
        if !keep.replaces(self.memory.start.saves.0.get(&name), &value) {
            return;
        }
        if let Some(effects) = &mut self.effects {
            effects.just_saved.add(&name, &value, keep);
        }
        self.memory_mut().start.saves.0.insert(name, value);
    }

    /// Copies of the simulation share their memory until one of them changes it.
    pub(super) fn memory_mut(&mut self) -> &mut Memory {
        Arc::make_mut(self.memory)
    }

    fn change_image(&mut self, request: &'static str, image: Image, change: impl FnOnce(&mut Assets)) {
        self.asked.image_request = Some(request);
        if self.image_requests == ImageRequests::Skip {
            return;
        }
        self.asked.pixels += (image.size().x * image.size().y) as u64;
        let memory = Arc::make_mut(self.memory);
        self.assets.change(|assets| {
            assets.show(std::mem::take(&mut memory.images));
            change(assets);
            memory.images = assets.own_images().clone();
        });
    }
}
