//! The ways to start an [`App`]: for a person, for a test, and from a replay.

use std::path::Path;

use super::{Flags, Painter, Run, platform};
use crate::game_loop::{App, Game, Setup};
use crate::values::Result;

impl App {
    /// Plays the game that `build` makes, until it is closed. On an error it prints the cause and exits with 2.
    pub fn run<G: Game + 'static>(self, build: impl FnMut(&mut Setup) -> Result<G> + 'static) {
        if let Err(error) = self.try_run(build) {
            platform::fail(&error);
        }
    }

    /// As [`App::run`], but returns the error. On the web that is only one from before the first frame.
    pub fn try_run<G: Game + 'static>(self, mut build: impl FnMut(&mut Setup) -> Result<G> + 'static) -> Result<()> {
        platform::run(self, Box::new(move |setup| Ok(Box::new(build(setup)?))))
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
