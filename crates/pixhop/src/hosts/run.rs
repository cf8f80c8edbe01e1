//! Plays a game from a test, with no window and no waiting.
//!
//! ```
//! use pixhop::prelude::*;
//!
//! struct Counter(u32);
//!
//! impl Game for Counter {
//!     fn update(&mut self, tick: &mut Tick) {
//!         self.0 += u32::from(tick.input.held("jump"));
//!     }
//!     fn draw(&self, _: &mut Canvas) {}
//! }
//!
//! let mut run = App::new("Counter").start(|_| Ok(Counter(0)))?;
//! run.hold("jump", 30).wait(10);
//! assert_eq!(run.game.0, 30);
//! # Ok::<(), pixhop::Error>(())
//! ```

use std::path::Path;

use super::Painter;
use super::touch::{Layout, Spot, TouchControls, keys_to_show};
use crate::game_loop::{Bookmark, Game, Playthrough, Saves, Setup};
use crate::media::{Assets, Mixer, Output, Pixels, SAMPLE_RATE};
use crate::values::{Button, Device, Error, Event, Key, Result, Status, Stick, TICKS_PER_SECOND, Vec2, system};

/// How far a GPU's picture may be from the CPU's: a channel by this much of 255, and one pixel in this many by more.
const CHANNEL_TOLERANCE: u8 = 3;
const PIXELS_FOR_EACH_FAR_ONE: usize = 1000;

/// Builds a game from its assets.
pub(super) type Build<G> = Box<dyn FnMut(&mut Setup) -> Result<G>>;

/// A game under the control of a test or a tool, from [`App::start`](crate::App::start).
pub struct Run<G> {
    /// The game, to look at or to change.
    pub game: G,
    pub(super) playthrough: Playthrough,
    pub(super) painter: Painter,
    pub(super) touch_controls: TouchControls,
    /// The size of a frame in a window, if that is not the screen's.
    pub(super) resolution: Option<[u32; 2]>,
    build: Build<G>,
    /// Where [`Run::listen`] takes the sound from.
    output: Option<Output>,
}

impl<G: Game> Run<G> {
    pub(super) fn new(mut playthrough: Playthrough, painter: Painter, mut build: Build<G>) -> Result<Self> {
        let game = playthrough.build(&mut build)?;
        Ok(Self {
            game,
            playthrough,
            painter,
            touch_controls: TouchControls::default(),
            resolution: None,
            build,
            output: None,
        })
    }

    pub(super) fn step(&mut self, read_saves: impl FnOnce() -> Option<Saves>) -> Result<()> {
        self.playthrough.step(&mut self.game, &mut self.build, read_saves)
    }

    /// Goes back to a bookmark from before the first build, and builds the game again. Returns the one that it replaces.
    pub(super) fn start_again(&mut self, start: &Bookmark) -> Result<G> {
        self.playthrough.go_back_to(start, None);
        let game = system::without_notices(|| self.playthrough.build(&mut self.build))?;
        Ok(std::mem::replace(&mut self.game, game))
    }

    /// Has the game fill the painter's list: as of its last tick, or a share of the way to that from the tick before.
    pub(super) fn fill_list(&mut self, size: [u32; 2], between_ticks: Option<f64>) {
        let list = self.painter.empty_list(size, &mut self.playthrough.assets.textures);
        self.playthrough.draw(list, between_ticks, |canvas| canvas.shaken(|canvas| self.game.draw(canvas)));
    }

    pub(super) fn frame_size(&self) -> [u32; 2] {
        self.resolution.unwrap_or(self.playthrough.size())
    }

    pub(super) fn render(&mut self, between_ticks: Option<f64>) {
        self.fill_list(self.frame_size(), between_ticks);
        self.painter.paint(&self.playthrough.assets.textures);
    }

    /// Whether the player is using a touch screen. One in a replay does not count.
    pub(super) fn is_being_touched(&self) -> bool {
        self.playthrough.simulation.devices.in_use == Device::Touch
    }

    pub(super) fn touch_layout(&self) -> Layout {
        Layout::over(self.playthrough.simulation.memory.screen(), &keys_to_show(&self.playthrough))
    }

    /// Runs this many ticks with the input as it is.
    pub fn wait(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            if let Err(error) = self.step(|| None) {
                panic!("the game cannot go on: {error}");
            }
            // A test stands in for the window too.
            if let Some(is_wanted) = self.playthrough.effects.wanted_full_screen.take()
                && self.playthrough.playback.is_none()
            {
                self.playthrough.simulation.set_full_screen(is_wanted);
            }
        }
        self
    }

    /// Presses an action, or a key with the actions that are bound to it, from the next tick on.
    #[track_caller]
    pub fn press(&mut self, button: impl Button) -> &mut Self {
        self.change(button, true)
    }

    /// Releases an action or a key, from the next tick on.
    #[track_caller]
    pub fn release(&mut self, button: impl Button) -> &mut Self {
        self.change(button, false)
    }

    /// Presses an action or a key, runs this many ticks, and releases it.
    #[track_caller]
    pub fn hold(&mut self, button: impl Button, ticks: u64) -> &mut Self {
        self.press(button).wait(ticks).release(button)
    }

    /// Moves the pointer to a pixel of the screen.
    pub fn point_at(&mut self, point: impl Into<Vec2>) -> &mut Self {
        self.playthrough.simulation.pointer(point.into());
        self
    }

    /// Clicks the left button at a point, which takes two ticks.
    pub fn click(&mut self, point: impl Into<Vec2>) -> &mut Self {
        self.point_at(point).hold(Key::MouseLeft, 1).wait(1)
    }

    /// Types or pastes a text, which the next tick gets in [`Input::typed`](crate::Input::typed).
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.playthrough.simulation.type_text(text);
        self
    }

    /// Tilts a gamepad's stick, from -1 to 1 each way.
    pub fn tilt(&mut self, stick: Stick, tilt: impl Into<Vec2>) -> &mut Self {
        self.playthrough.simulation.stick(stick, tilt.into());
        self
    }

    /// Puts a finger on a pixel of the screen or moves it there, or with `None` lifts it. The touch buttons lie over
    /// the screen's corners, as in a window.
    pub fn touch(&mut self, finger: u64, point: Option<Vec2>) -> &mut Self {
        let layout = self.touch_layout();
        let spot = point.map(|point| Spot { among_buttons: point, on_screen: point });
        self.touch_controls.touch(&mut self.playthrough.simulation, &layout, finger, spot);
        self
    }

    /// Runs this many ticks, and returns their sound: left and right, 48,000 times a second. The game is silent
    /// until this is first called.
    pub fn listen(&mut self, ticks: u64) -> Vec<[f32; 2]> {
        let mut output = self.output.take().unwrap_or_else(|| {
            let (mixer, output) = Mixer::new(SAMPLE_RATE);
            self.playthrough.effects.mixer = Some(mixer);
            output
        });
        let a_tick = (SAMPLE_RATE / TICKS_PER_SECOND) as usize;
        let mut samples = vec![[0.0; 2]; ticks as usize * a_tick];
        for samples in samples.chunks_mut(a_tick) {
            self.wait(1);
            output.pull(samples.as_flattened_mut(), 2);
        }
        self.output = Some(output);
        samples
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.playthrough.ticks()
    }

    /// The game's status.
    pub fn status(&self) -> Status {
        self.game.status()
    }

    /// A value that the game has saved, as [`Setup::saved`](crate::Setup::saved) would give it on the next run.
    pub fn saved<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.playthrough.simulation.memory.start.saves.get(name)
    }

    /// The game's assets.
    pub fn assets(&mut self) -> &mut Assets {
        &mut self.playthrough.assets
    }

    /// Loads again the files that have changed, as a window does four times a second. The error is that of a file
    /// whose last good version is still in use.
    pub fn reload(&mut self) -> Result<()> {
        self.playthrough.reload(&mut self.game);
        match self.playthrough.reload_error() {
            Some(error) => Err(error.clone()),
            None => Ok(()),
        }
    }

    /// Draws a frame as a window would, as for timing it.
    pub fn draw(&mut self) -> &mut Self {
        self.render(None);
        self
    }

    /// What the screen shows now.
    pub fn screenshot(&mut self) -> Pixels {
        self.fill_list(self.playthrough.size(), None);
        self.painter.screenshot(&self.playthrough.assets.textures)
    }

    /// Writes the screen to a PNG file.
    pub fn save_screenshot(&mut self, path: impl AsRef<Path>) -> Result<()> {
        system::write_file(path.as_ref(), &pixhop_formats::image::encode_png(&self.screenshot())?)
    }

    /// Fails unless the screen equals a stored PNG. With `PIXHOP_UPDATE_PICTURES=1` in the environment it stores
    /// the screen instead, for you to look at.
    ///
    /// With `PIXHOP_PICTURES_ON_GPU=1` the GPU draws the screen. On a GPU, colours may be off by 3 of 255, and one
    /// pixel in a thousand by more.
    pub fn check_picture(&mut self, path: impl AsRef<Path>) -> Result<()> {
        if system::variable("PIXHOP_PICTURES_ON_GPU").is_some() && self.painter.gpu.is_none() {
            self.painter.open_gpu(true)?;
        }
        let is_exact = self.painter.gpu.is_none();
        let path = path.as_ref();
        let shown = self.screenshot();
        let stored = system::read_file(path).and_then(|bytes| pixhop_formats::image::decode(&bytes));
        if stored.as_ref().is_ok_and(|stored| *stored == shown || !is_exact && is_close(stored, &shown)) {
            return Ok(());
        }
        if is_exact && system::variable("PIXHOP_UPDATE_PICTURES").is_some() {
            return self.save_screenshot(path);
        }
        let cause = match stored {
            Ok(_) => "the screen differs from this picture",
            Err(_) => "this picture is missing or cannot be read",
        };
        Err(Error::new(format!("{cause}; run with PIXHOP_UPDATE_PICTURES=1 to store the screen, and look at it"))
            .in_file(path.display()))
    }

    #[track_caller]
    fn change(&mut self, button: impl Button, down: bool) -> &mut Self {
        let simulation = &mut self.playthrough.simulation;
        match simulation.input.event(button, down) {
            Event::Key(key, down) => simulation.key(key, down),
            action => simulation.devices.events.push_back(action),
        }
        self
    }
}

impl<G> std::fmt::Debug for Run<G> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Run").field("ticks", &self.playthrough.ticks()).finish_non_exhaustive()
    }
}

fn is_close(a: &Pixels, b: &Pixels) -> bool {
    let pixels = a.rgba().chunks(4).zip(b.rgba().chunks(4));
    let far = pixels.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > CHANNEL_TOLERANCE)).count();
    [a.width(), a.height()] == [b.width(), b.height()] && far * PIXELS_FOR_EACH_FAR_ONE <= a.rgba().len() / 4
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game_loop::{App, Tick};
    use crate::hosts::clock::Clock;
    use crate::media::{Camera, Canvas, Color};
    use crate::things::{Group, Sprite};
    use crate::values::Anchor;

    struct Glider {
        dots: Group,
        camera: Camera,
    }

    impl Game for Glider {
        fn update(&mut self, tick: &mut Tick) {
            self.dots.update(tick);
            for dot in self.dots.iter_mut() {
                dot.wrap_in(tick.screen());
            }
        }

        fn draw(&self, canvas: &mut Canvas) {
            canvas.view(&self.camera, |canvas| canvas.draw(&self.dots));
        }
    }

    /// Where a dot that moves 12 pixels a tick and wraps at 240 is seen, frame after frame.
    fn places_seen(fps: u32, frames: usize) -> Vec<usize> {
        let dot = Sprite::block((1, 1), Color::WHITE).anchored(Anchor::TOP_LEFT).moving((720, 0));
        let build = move |setup: &mut Setup| {
            Ok(Glider { dots: Group::from_iter([dot.clone()]), camera: Camera::new(setup.screen()) })
        };
        let mut run = App::new("Glider").size(240, 1).start(build).unwrap();
        let mut clock = Clock::new(fps);
        let mut places = Vec::new();
        for _ in 0..frames {
            run.wait(clock.advance(1)).render(clock.between_ticks());
            places.push(run.painter.cpu().frame().row(0).iter().position(|&pixel| pixel != 0).unwrap());
        }
        places
    }

    #[test]
    fn at_144_frames_a_second_a_sprite_is_seen_between_ticks() {
        assert_eq!(places_seen(144, 12), [0, 0, 3, 8, 13, 18, 23, 28, 33, 38, 43, 48]);
    }

    #[test]
    fn at_60_frames_a_second_it_is_seen_on_the_ticks() {
        assert_eq!(places_seen(60, 4), [12, 24, 36, 48]);
    }

    #[test]
    fn a_wrap_is_not_blended_across_the_screen() {
        assert_eq!(places_seen(144, 54)[45..], [218, 223, 0, 0, 0, 3, 8, 13, 18]);
    }
}
