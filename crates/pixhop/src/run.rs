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

use crate::audio::{Mixer, Output, SAMPLE_RATE};
use crate::input::Event;
use crate::session::Session;
use crate::{Assets, Button, Error, Game, Pixels, Result, Status, Stick, Vec2, platform};

/// A game under the control of a test or a tool, from [`App::start`](crate::App::start).
pub struct Run<G> {
    /// The game, to look at or to change.
    pub game: G,
    pub(crate) session: Session,
    pub(crate) build: crate::app::Build<G>,
    pub(crate) output: Option<Output>,
}

impl<G: Game> Run<G> {
    /// Runs this many ticks with the input as it is.
    pub fn wait(&mut self, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            self.session
                .step(&mut self.game, &mut self.build)
                .expect("the game could not be built again for a restart");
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
        let point = point.into();
        self.session.services.devices.pointer(point.x as i32, point.y as i32);
        self
    }

    /// Tilts a gamepad's stick, from -1 to 1 each way.
    pub fn tilt(&mut self, stick: Stick, tilt: impl Into<Vec2>) -> &mut Self {
        self.session.services.devices.stick(stick as usize, tilt.into());
        self
    }

    /// Puts a finger on a pixel of the screen or moves it there, or with `None` lifts it.
    pub fn touch(&mut self, finger: u64, point: Option<Vec2>) -> &mut Self {
        self.session.touch(finger, point);
        self
    }

    /// Runs this many ticks, and returns their sound: left and right, 48,000 times a second. The game is silent
    /// until this is first called.
    pub fn listen(&mut self, ticks: u64) -> Vec<[f32; 2]> {
        let mut output = self.output.take().unwrap_or_else(|| {
            let (mixer, output) = Mixer::new(SAMPLE_RATE);
            self.session.services.mixer = Some(mixer);
            output
        });
        let a_tick = (SAMPLE_RATE / crate::TICKS_PER_SECOND) as usize;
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
        self.session.ticks
    }

    /// The game's status.
    pub fn status(&self) -> Status {
        self.game.status()
    }

    /// A value that the game has saved, as [`Setup::saved`](crate::Setup::saved) would give it on the next run.
    pub fn saved<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.session.start.saves.get(name)
    }

    /// The game's assets.
    pub fn assets(&mut self) -> &mut Assets {
        &mut self.session.services.assets
    }

    /// Loads again the files that have changed, as a window does four times a second. The error is that of a file
    /// whose last good version is still in use.
    pub fn reload(&mut self) -> Result<()> {
        self.session.reload(&mut self.game);
        self.session.reload_error().cloned().map_or(Ok(()), Err)
    }

    /// Draws a frame as a window would, as for timing it.
    pub fn draw(&mut self) -> &mut Self {
        self.session.render(&self.game, None);
        self
    }

    /// What the screen shows now.
    pub fn screenshot(&mut self) -> Pixels {
        self.session.screenshot(&self.game)
    }

    /// Writes the screen to a PNG file.
    pub fn save_screenshot(&mut self, path: impl AsRef<Path>) -> Result<()> {
        platform::write_file(path.as_ref(), &pixhop_formats::image::encode_png(&self.screenshot())?)
    }

    /// Fails unless the screen equals a stored PNG. With `PIXHOP_UPDATE_PICTURES=1` in the environment it stores
    /// the screen instead, for you to look at.
    ///
    /// With `PIXHOP_PICTURES_ON_GPU=1` the GPU draws the screen. On a GPU, colours may be off by 3 of 255, and one
    /// pixel in a thousand by more.
    pub fn check_picture(&mut self, path: impl AsRef<Path>) -> Result<()> {
        if platform::variable("PIXHOP_PICTURES_ON_GPU").is_some() && self.session.painter.gpu.is_none() {
            self.session.painter.open_gpu(true)?;
        }
        let is_exact = self.session.painter.gpu.is_none();
        let (path, shown) = (path.as_ref(), self.screenshot());
        let stored = platform::read_file(path).and_then(|bytes| pixhop_formats::image::decode(&bytes));
        let cause = match stored {
            Ok(stored) if stored == shown || !is_exact && is_close(&stored, &shown) => return Ok(()),
            _ if is_exact && platform::variable("PIXHOP_UPDATE_PICTURES").is_some() => {
                return self.save_screenshot(path);
            }
            Ok(_) => "the screen differs from this picture",
            Err(_) => "this picture is missing or cannot be read",
        };
        Err(Error::new(format!("{cause}; run with PIXHOP_UPDATE_PICTURES=1 to store the screen, and look at it"))
            .in_file(path.display()))
    }

    #[track_caller]
    fn change(&mut self, button: impl Button, down: bool) -> &mut Self {
        let devices = &mut self.session.services.devices;
        match self.session.input.event(button, down) {
            Event::Key(key, down) => devices.key(key, down),
            action => devices.events.push_back(action),
        }
        self
    }
}

impl<G> std::fmt::Debug for Run<G> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Run").field("ticks", &self.session.ticks).finish_non_exhaustive()
    }
}

fn is_close(a: &Pixels, b: &Pixels) -> bool {
    let pixels = a.rgba().chunks(4).zip(b.rgba().chunks(4));
    let far = pixels.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 3)).count();
    [a.width(), a.height()] == [b.width(), b.height()] && far * 1000 <= a.rgba().len() / 4
}
