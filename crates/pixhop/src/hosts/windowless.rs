//! A game as a window plays it, with its recording, its overlay and its rewind, for tests and benchmarks.

use super::{Flags, Program, Run};
use crate::game_loop::{App, Game, Setup};
use crate::media::Pixels;
use crate::values::{Key, Result, Vec2};

/// A live game that has no window and no save file.
pub struct Windowless(Program);

impl Windowless {
    /// It begins as [`App::start`] does, and takes its flags from [`App::args`].
    pub fn start<G: Game + 'static>(
        app: &App,
        mut build: impl FnMut(&mut Setup) -> Result<G> + 'static,
    ) -> Result<Self> {
        let flags = Flags::parse(app.args.clone().unwrap_or_default())?;
        let build = Box::new(move |setup: &mut Setup| Ok(Box::new(build(setup)?) as Box<dyn Game>));
        let mut program = if flags.replay.is_some() || flags.resume.is_some() {
            Program::start(app, &flags, build)?
        } else {
            Program::new(app, &flags, app.playthrough(app.start.clone()), build)?
        };
        program.catch_up(&flags)?;
        Ok(Self(program))
    }

    /// The game, for its status and its picture.
    pub fn run(&mut self) -> &mut Run<Box<dyn Game>> {
        &mut self.0.run
    }

    /// A key or a button goes down or up.
    pub fn key(&mut self, key: Key, down: bool) {
        self.0.key(key, down);
    }

    /// The mouse moves.
    pub fn point_at(&mut self, point: impl Into<Vec2>) {
        self.0.pointer(point.into());
    }

    /// This many sixtieths of a second pass, and nothing is drawn.
    pub fn advance(&mut self, beats: u64) -> Result<()> {
        self.0.advance(beats)
    }

    /// Goes to a tick, as a drag on the timeline does.
    pub fn seek(&mut self, tick: u64) -> Result<()> {
        self.0.go_to(tick);
        while self.0.is_on_its_way() {
            self.0.advance(0)?;
        }
        Ok(())
    }

    /// Whether a window would close.
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The text of the replay of all that has been played.
    pub fn recorded(&self) -> String {
        self.0.run.playthrough.recorded().unwrap_or_default()
    }

    /// Whether the game has saved anything since this was last asked.
    pub fn take_whether_it_has_saved(&mut self) -> bool {
        !std::mem::take(&mut self.0.run.playthrough.effects.unwritten).is_empty()
    }

    /// The game with its overlay.
    pub fn picture(&mut self) -> Pixels {
        let (renderer, _) = self.0.overlay.render(&mut self.0.run, None);
        renderer.frame().to_opaque_pixels()
    }
}
