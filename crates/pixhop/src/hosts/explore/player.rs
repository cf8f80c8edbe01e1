//! Plays one game from its start, over and over, and lives through its panics.

use std::cell::Cell;

use super::fault::{self, Fault};
use super::script::Script;
use crate::game_loop::{App, Bookmark, Game, Playback, Replay, Start};
use crate::hosts::{Build, Painter, Run};
use crate::values::{Devices, Result, system};

/// On which ticks the game draws, which takes longer than most updates.
#[derive(Clone, Copy)]
pub(super) enum Drawing {
    Never,
    After(u64),
}

pub(super) struct Player {
    pub app: App,
    pub run: Run<Box<dyn Game>>,
    start: Bookmark,
}

impl Player {
    pub fn new(app: &App, start: &Start, build: Build<Box<dyn Game>>) -> Result<Self> {
        let playthrough = app.playthrough(start.clone());
        let start = playthrough.bookmark();
        Ok(Self { app: app.clone(), run: Run::new(playthrough, Painter::default(), build)?, start })
    }

    /// What was last played, up to its fault if it had one.
    pub fn recorded(&self) -> Replay {
        self.run.playthrough.recording().map(|recording| recording.so_far()).unwrap_or_default()
    }

    /// `look` is called after each tick on which the game has drawn.
    pub fn play(
        &mut self,
        script: &Script,
        drawing: Drawing,
        mut look: impl FnMut(&Run<Box<dyn Game>>),
    ) -> Result<(), Fault> {
        let mut changes = script.changes().into_iter().peekable();
        self.run_through(None, script.end, drawing, |run, has_drawn| {
            if has_drawn {
                look(run);
            }
            while let Some((_, deed, is_beginning)) = changes.next_if(|&(tick, ..)| tick <= run.ticks()) {
                deed.act(&mut run.playthrough.simulation, is_beginning);
            }
        })
    }

    /// The replay's checksums are not looked at. `between` is called before the first tick, and after each.
    pub fn replay(
        &mut self,
        replay: &Replay,
        drawing: Drawing,
        mut between: impl FnMut(&mut Run<Box<dyn Game>>),
    ) -> Result<(), Fault> {
        let playback = Playback::new(Replay { checksums: Vec::new(), ..replay.clone() }, String::new());
        self.run_through(Some(playback), replay.end, drawing, |run, _| between(run))
    }

    fn run_through(
        &mut self,
        playback: Option<Playback>,
        end: u64,
        drawing: Drawing,
        mut between: impl FnMut(&mut Run<Box<dyn Game>>, bool),
    ) -> Result<(), Fault> {
        let Self { app, run, start } = self;
        let is_drawing = Cell::new(false);
        let play = || {
            run.start_again(start)?;
            run.playthrough.simulation.devices = Devices::default();
            run.playthrough.playback = playback;
            run.playthrough.start_recording(app.name.clone());
            between(run, false);
            while run.ticks() < end && !run.playthrough.simulation.memory.has_quit {
                run.step(|| None)?;
                let draws = matches!(drawing, Drawing::After(tick) if run.ticks() > tick);
                if draws {
                    is_drawing.set(true);
                    run.fill_list(run.playthrough.size(), None);
                    is_drawing.set(false);
                }
                between(run, draws);
            }
            Ok(())
        };
        system::without_notices(|| fault::catch(play)).map_err(|mut fault| {
            fault.is_in_draw = is_drawing.get();
            fault
        })
    }
}
