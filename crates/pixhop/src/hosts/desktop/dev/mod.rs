//! The game's side of `pixhop dev`.
//!
//! The command names a folder in a variable, and gives its orders on the standard input, a line each. The game answers
//! with files in that folder. A project has its own copy of the engine, so none of these words may change.

mod checker;
mod moment;

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use checker::Checker;
pub(super) use checker::{check, replay_to_check};
use moment::Moment;
use serde_json::Value;
use winit::window::{Window, WindowAttributes};

use crate::game_loop::{App, Game};
use crate::hosts::{Build, Flags, HAS_TOOLS, Program};
use crate::values::{Result, system};

/// A game that hangs or aborts cannot write its moment, so this file keeps one that is a little older.
const BACKUP: &str = "backup.replay";
const BACKUP_EVERY: Duration = Duration::from_secs(2);

/// The words that `pixhop dev` and a game have for each other.
pub mod words {
    /// This variable names the folder.
    pub const FOLDER: &str = "PIXHOP_DEV";
    /// An order: a build has begun.
    pub const BUILDING: &str = "building";
    /// An order: the build has made nothing new.
    pub const UNCHANGED: &str = "unchanged";
    /// An order: there is no new game. The reason follows after a space, as a JSON string.
    pub const FAILED: &str = "failed";
    /// An order: stand still, and write the moment. The end of the input then closes the game.
    pub const HAND_OVER: &str = "hand-over";
    /// A file: the replay so far, with the state of the window and the overlay in its first line.
    pub const MOMENT: &str = "moment.replay";
    /// A file: the game has shown its first frame. The file has the tick that it went on from.
    pub const READY: &str = "ready";
    /// A file: why the game has stopped.
    pub const FAILURE: &str = "failure";
}

fn folder() -> Option<PathBuf> {
    std::env::var_os(words::FOLDER).filter(|_| HAS_TOOLS).map(PathBuf::from)
}

pub(super) fn is_in_charge() -> bool {
    folder().is_some()
}

/// Tells the command why the game has stopped, for the window of the last build to show.
pub(super) fn leave_word(cause: &str) {
    if let Some(folder) = folder() {
        // The cause has been printed too.
        let _ = system::write_file(&folder.join(words::FAILURE), cause.as_bytes());
    }
}

pub(super) struct Link {
    folder: PathBuf,
    orders: Receiver<String>,
    /// Where the last build had got to.
    moment: Option<Moment>,
    /// Where the window is.
    place: Value,
    checker: Checker,
    /// The thread that wrote the last backup, and when it began.
    backup: Option<(JoinHandle<Result<()>>, Instant)>,
    first_tick: u64,
    is_ready: bool,
    /// Whether another build has taken over, or the command has ended.
    pub is_closed: bool,
}

impl Link {
    /// There is none unless `pixhop dev` has started the game.
    pub fn open() -> Option<Self> {
        let folder = folder()?;
        let (sender, orders) = channel();
        std::thread::spawn(move || {
            std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let checker = Checker::new(&folder);
        Some(Self {
            folder,
            orders,
            moment: None,
            place: Value::Null,
            checker,
            backup: None,
            first_tick: 0,
            is_ready: false,
            is_closed: false,
        })
    }

    pub fn start(&mut self, app: &App, flags: &Flags, build: Build<Box<dyn Game>>) -> Result<Program> {
        if let Some(path) = [words::MOMENT, BACKUP].map(|name| self.folder.join(name)).iter().find(|path| path.exists())
        {
            self.moment = Some(Moment::read(&flags.applied_to(app), path)?);
        }
        let mut program = match &self.moment {
            Some(moment) => moment.start(app, flags, build)?,
            None => Program::start(app, flags, build)?,
        };
        program.overlay.is_developing = true;
        Ok(program)
    }

    pub fn catch_up(&mut self, program: &mut Program, flags: &Flags) -> Result<()> {
        let Some(moment) = self.moment.take() else { return program.catch_up(flags) };
        self.place = moment.place().clone();
        moment.go_there(program)?;
        self.first_tick = program.run.ticks();
        Ok(())
    }

    /// Opens the window where the last one was.
    pub fn open_window<E>(
        &self,
        attributes: WindowAttributes,
        open: impl FnOnce(WindowAttributes) -> Result<Window, E>,
    ) -> Result<Window, E> {
        moment::open_window_at(&self.place, attributes, open)
    }

    pub fn note_the_place_of(&mut self, window: &Window) {
        self.place = moment::place_of(window);
    }

    /// Call this when a frame has been shown.
    pub fn after_frame(&mut self, program: &mut Program, window: &Window) -> Result<()> {
        if !self.is_ready {
            self.is_ready = true;
            self.note_the_place_of(window);
            self.forget_the_moment();
            system::write_file(&self.folder.join(words::READY), self.first_tick.to_string().as_bytes())?;
        }
        self.back_up(program);
        if let Some(warning) = self.checker.update(&program.run.playthrough) {
            program.overlay.notices.warn(warning);
        }
        loop {
            match self.orders.try_recv() {
                Ok(order) => self.obey(&order, program, window)?,
                Err(end) => {
                    self.is_closed = end == TryRecvError::Disconnected;
                    return Ok(());
                }
            }
        }
    }

    /// The moment that is on the disk is in the past by now, and must not be taken for this game's.
    fn forget_the_moment(&self) {
        let _ = std::fs::remove_file(self.folder.join(words::MOMENT));
    }

    fn go_on_playing(&self, program: &mut Program) {
        program.overlay.is_handing_over = false;
        self.forget_the_moment();
    }

    fn back_up(&mut self, program: &Program) {
        let is_due =
            self.backup.as_ref().is_none_or(|(thread, began)| thread.is_finished() && began.elapsed() > BACKUP_EVERY);
        if is_due && !program.overlay.is_handing_over {
            let text = moment::text(program, self.place.clone());
            let path = self.folder.join(BACKUP);
            let thread = std::thread::spawn(move || system::write_file(&path, text.to_string().as_bytes()));
            self.backup = Some((thread, Instant::now()));
        }
    }

    fn obey(&mut self, line: &str, program: &mut Program, window: &Window) -> Result<()> {
        let (order, rest) = line.split_once(' ').unwrap_or((line, ""));
        let notices = &mut program.overlay.notices;
        match order {
            words::BUILDING => {
                notices.task = Some("Building...");
                self.go_on_playing(program);
            }
            words::UNCHANGED | words::FAILED => {
                notices.task = None;
                notices.build_error = serde_json::from_str(rest).ok();
                self.go_on_playing(program);
            }
            words::HAND_OVER => {
                notices.task = Some("Starting...");
                notices.build_error = None;
                program.overlay.is_handing_over = true;
                program.write_saves();
                self.note_the_place_of(window);
                self.write_the_moment(program, window.has_focus())?;
            }
            _ => {}
        }
        Ok(())
    }

    /// The next build goes on from the fault. One that never got as far as its window leaves the moment as it was.
    pub fn after_a_fault(self, program: &mut Program) {
        program.overlay.notices.waits_for_a_key = true;
        if self.is_ready
            && let Err(error) = self.write_the_moment(program, false)
        {
            system::notice(format_args!("error: {error}"));
        }
    }

    fn write_the_moment(&self, program: &Program, has_focus: bool) -> Result<()> {
        let mut place = self.place.clone();
        place["has_focus"] = has_focus.into();
        system::write_file(&self.folder.join(words::MOMENT), moment::text(program, place).to_string().as_bytes())
    }
}
