//! Linux, Windows and macOS: in a window, or headless.

mod flags;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepads;
mod gif;
mod outputs;
mod presenter;
mod save_file;
#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod speaker;
mod window;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

use flags::Flags;
use outputs::Outputs;
use pixhop_formats::Files;
use pixhop_formats::disk::Folder;
pub(crate) use pixhop_formats::disk::{read_file, write_file};
use save_file::SaveFile;

use crate::app::Build;
use crate::clock::Clock;
use crate::game::Start;
use crate::replay::Recording;
use crate::session::Session;
use crate::{App, Error, Game, Result, State};

/// Tells the user something, apart from the results.
pub(crate) fn notice(message: impl std::fmt::Display) {
    eprintln!("{message}");
}

pub(crate) fn fail(error: &Error) {
    notice(format_args!("error: {error}"));
    std::process::exit(2);
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub(crate) fn asset_folder(chosen: Option<PathBuf>) -> Box<dyn Files> {
    let usual = || {
        let beside_program = std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
        let project = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let mut candidates = [beside_program, project].into_iter().flatten().map(|folder| folder.join("assets"));
        candidates.find(|folder| folder.is_dir()).unwrap_or_else(|| "assets".into())
    };
    Box::new(Folder(chosen.unwrap_or_else(usual)))
}

fn print(text: impl std::fmt::Display) -> Result<()> {
    writeln!(std::io::stdout(), "{text}").map_err(|error| Error::new(error).in_file("standard output"))
}

pub(crate) fn apply_renderer_flags(app: &App, session: &mut Session) -> Result<()> {
    Flags::parse(app.args.clone().unwrap_or_default()).map(|flags| flags.choose_renderer(session))
}

pub(crate) fn run(app: App, mut build: Build) -> Result<()> {
    let flags = Flags::parse(app.args.clone().unwrap_or_else(|| std::env::args_os().skip(1).collect()))?;
    if flags.help {
        return print(flags::help(&app.title));
    }
    let is_live = !flags.headless && flags.replay.is_none();
    let save_file =
        app.save_name.as_ref().or(app.name.as_ref()).filter(|_| is_live).and_then(|name| SaveFile::of(name));
    let (save_file, saves) = save_file.and_then(|file| file.load().map(|saves| (file, saves))).unzip();
    let mut session = match &flags.replay {
        Some(path) => app.replaying(path, flags.seed)?,
        None => {
            let fresh =
                || if flags.headless { app.start.seed } else { RandomState::new().hash_one(()) % 1_000_000_000 };
            app.session(Start {
                seed: flags.seed.unwrap_or_else(fresh),
                on_title: !flags.headless,
                saves: saves.unwrap_or_default(),
                ..app.start.clone()
            })
        }
    };
    flags.choose_renderer(&mut session);
    session.recording = flags.record.is_some().then(|| Recording::new(app.name.clone(), session.start.clone()));
    let game = build(&mut session.setup())?;
    let last_tick = flags.ticks.or(session.playback.as_ref().map(|playback| playback.end())).unwrap_or(u64::MAX);
    let mut player =
        Player { outputs: Outputs::open(&flags, session.size)?, game, build, session, last_tick, save_file };

    let outcome =
        if flags.headless { player.run_headless(flags.fps) } else { window::run(&app, flags.fps, &mut player) };
    player.write_saves();
    // What led up to a failure is worth keeping, unless nothing ran at all.
    if outcome.is_ok() || player.session.ticks > 0 {
        player.outputs.finish(&mut player.session, &*player.game)?;
    }
    outcome?;
    if flags.headless { print(player.game.status().trace_row(player.session.ticks)) } else { Ok(()) }
}

/// A game, its session, and the files that the flags ask for.
struct Player {
    game: Box<dyn Game>,
    build: Build,
    session: Session,
    outputs: Outputs,
    last_tick: u64,
    save_file: Option<SaveFile>,
}

impl Player {
    fn is_over(&self) -> bool {
        self.session.ticks >= self.last_tick || self.session.services.quit
    }

    fn tick(&mut self) -> Result<()> {
        let outcome = self.session.step(&mut self.game, &mut self.build);
        // Not on every tick, since a score that keeps rising would keep waiting for the disk.
        if self.session.ticks.is_multiple_of(2 * u64::from(crate::TICKS_PER_SECOND)) {
            self.write_saves();
        }
        self.outputs.after_tick(&mut self.session, &*self.game)?;
        outcome
    }

    fn write_saves(&mut self) {
        if !self.session.unwritten.0.is_empty() {
            // After one failure, and its notice, it stops trying.
            self.save_file =
                self.save_file.take().filter(|file| file.store(std::mem::take(&mut self.session.unwritten)));
        }
    }

    /// Draws frames only if there is a display rate to simulate.
    fn run_headless(&mut self, fps: Option<u32>) -> Result<()> {
        let mut clock = fps.map(Clock::new);
        loop {
            for _ in 0..clock.as_mut().map_or(u64::MAX, |clock| clock.advance(1)) {
                if self.is_over() || self.game.status().state != State::Playing {
                    return Ok(());
                }
                self.tick()?;
            }
            self.session.render(&*self.game, clock.as_ref().and_then(Clock::between_ticks));
        }
    }
}
