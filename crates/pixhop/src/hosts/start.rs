//! The ways to start an [`App`]: for a person, for a test, and from a replay.

use std::path::Path;

use super::{Flags, HAS_TOOLS, Painter, Run, platform};
use crate::game_loop::{App, Game, Setup, Tick};
use crate::media::Canvas;
use crate::values::{Result, Status};

/// Every method of a boxed game is kept in its program. This passes on only those that an export can call.
struct Exported<G>(G);

impl<G: Game> Game for Exported<G> {
    fn update(&mut self, tick: &mut Tick) {
        self.0.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }

    fn status(&self) -> Status {
        self.0.status()
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        self.0.reload(setup)
    }
}

impl App {
    /// Plays the game that `build` makes, until it is closed. On an error it prints the cause and exits with 2.
    pub fn run<G: Game + 'static>(self, build: impl FnMut(&mut Setup) -> Result<G> + 'static) {
        if let Err(error) = self.try_run(build) {
            platform::fail(&error);
        }
    }

    /// As [`App::run`], but returns the error. On the web that is only one from before the first frame.
    pub fn try_run<G: Game + 'static>(self, mut build: impl FnMut(&mut Setup) -> Result<G> + 'static) -> Result<()> {
        if HAS_TOOLS {
            platform::run(self, Box::new(move |setup| Ok(Box::new(build(setup)?))))
        } else {
            platform::run(self, Box::new(move |setup| Ok(Box::new(Exported(build(setup)?)))))
        }
    }

    /// Builds the game with no window, in play, for a test to drive. Of [`App::args`] it heeds only those that
    /// choose how to render.
    pub fn start<G: Game>(&self, build: impl FnMut(&mut Setup) -> Result<G> + 'static) -> Result<Run<G>> {
        let painter = Flags::parse(self.args.clone().unwrap_or_default())?.painter()?;
        Run::new(self.playthrough(self.start.clone()), painter, Box::new(build))
    }

    /// Plays a replay file to its end with no window. It fails if the game no longer matches the recording.
    pub fn replay<G: Game>(
        &self,
        path: impl AsRef<Path>,
        build: impl FnMut(&mut Setup) -> Result<G> + 'static,
    ) -> Result<Run<G>> {
        let path = path.as_ref();
        let playthrough = self.replaying(self.read_replay(path, None)?, path);
        let mut run = Run::new(playthrough, Painter::default(), Box::new(build))?;
        while run.playthrough.playback.as_ref().is_some_and(|playback| run.ticks() < playback.end()) {
            run.step(|| None)?;
        }
        run.playthrough.playback = None;
        Ok(run)
    }
}
