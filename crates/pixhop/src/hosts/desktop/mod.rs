//! Linux, Windows and macOS: in a window, or headless.

mod alert;
mod cpu_window;
pub(super) mod dev;
mod faults;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepads;
pub(super) mod icon;
mod interrupt;
mod keyboard;
mod outputs;
mod presenter;
mod speaker;
pub(super) mod storage;
mod window;
#[cfg(windows)]
mod windows;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::sync::LazyLock;
use std::time::Instant;

use dev::Link;
pub(super) use faults::text_of_a_panic;
pub(super) use interrupt::is_interrupted;
pub(super) use outputs::Outputs;

use super::clock::Clock;
use super::flags::FLAGS;
use super::overlay::Adviser;
use super::{Build, Flags, Program};
use crate::game_loop::{App, Game};
use crate::values::system::{notice, read_file, variable, write_file};
use crate::values::{Error, Result};

const EXIT_CODE_OF_AN_ERROR: i32 = 2;
/// A fresh seed is below this, so that it is short enough to type.
const FRESH_SEEDS: u64 = 1_000_000_000;

pub(super) fn fail(error: &Error) {
    notice(format_args!("error: {error}"));
    alert::show(&error.to_string());
    std::process::exit(EXIT_CODE_OF_AN_ERROR);
}

/// Whether there seems to be a display to open a window on.
pub fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(|name| variable(name).is_some())
}

/// From some moment, for timing a frame.
pub(super) fn milliseconds() -> f64 {
    static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
    BEGAN.elapsed().as_secs_f64() * 1000.0
}

pub(super) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % FRESH_SEEDS
}

/// Writes a file in the current folder, under a name that no other has. Returns that name.
pub(super) fn keep_file(stem: &str, ending: &str, bytes: &[u8]) -> Result<String> {
    keep_file_in(Path::new(""), stem, ending, bytes)
}

fn keep_file_in(folder: &Path, stem: &str, ending: &str, bytes: &[u8]) -> Result<String> {
    let mut number = 1;
    loop {
        let path = folder.join(format!("{stem}-{number}.{ending}"));
        if !path.exists() {
            write_file(&path, bytes)?;
        } else if !read_file(&path).is_ok_and(|known| known == bytes) {
            number += 1;
            continue;
        }
        return Ok(path.display().to_string());
    }
}

fn print(text: impl std::fmt::Display) -> Result<()> {
    writeln!(std::io::stdout(), "{text}").map_err(|error| Error::new(error).in_file("standard output"))
}

fn help(title: &str) -> String {
    let mut text = format!("{title}\n\nOptions:\n");
    for (name, value, help) in FLAGS {
        let usage = format!("{name} {}", value.unwrap_or(""));
        text += &format!("  --{usage:22}{help}\n");
    }
    text + "\nIn the window, F11 is full screen and F3 is the debug overlay."
}

pub(super) fn run(app: App, build: Build<Box<dyn Game>>) -> Result<()> {
    run_with(app, build, None)
}

pub(super) fn run_with(app: App, build: Build<Box<dyn Game>>, adviser: Option<Box<dyn Adviser>>) -> Result<()> {
    #[cfg(windows)]
    windows::use_the_console_of_the_parent();
    faults::watch_for_an_abort(&app);
    let outcome = catch_unwind(AssertUnwindSafe(|| play(&app, build, adviser))).unwrap_or_else(|panic| {
        faults::report_a_panic(&app, &*panic);
        resume_unwind(panic)
    });
    outcome.inspect_err(|error| dev::leave_word(&error.to_string()))
}

fn play(app: &App, build: Build<Box<dyn Game>>, adviser: Option<Box<dyn Adviser>>) -> Result<()> {
    let flags = Flags::parse(app.args.clone().unwrap_or_else(|| std::env::args_os().skip(1).collect()))?;
    if flags.help {
        return print(help(&app.title));
    }
    if let Some(ticks) = flags.explore {
        return faults::explore(app, &flags, ticks, build);
    }
    if let Some(path) = dev::replay_to_check() {
        return dev::check(app, &path, build);
    }
    let mut link = if flags.headless { None } else { Link::open() };
    let mut program = match &mut link {
        Some(link) => link.start(app, &flags, build)?,
        None => Program::start(app, &flags, build)?,
    };
    program.overlay.adviser = adviser;
    let has_something_to_lose = !flags.headless || program.outputs.has_files();
    let delay = if has_something_to_lose { Some(interrupt::Delay::begin()) } else { None };
    let played = catch_unwind(AssertUnwindSafe(|| {
        let mut outcome = match &mut link {
            Some(link) => link.catch_up(&mut program, &flags),
            None => program.catch_up(&flags),
        };
        if outcome.is_ok() && flags.headless {
            outcome = run_headless(&mut program, flags.fps);
        } else if outcome.is_ok() {
            outcome = window::run(app, &flags, &mut program, link.as_mut());
        }
        program.finish(outcome)
    }));
    // After a panic the game cannot be trusted to draw, but what led up to it is what its maker needs most.
    if played.is_err()
        && let Err(error) = program.write_files(true)
    {
        notice(format_args!("error: {error}"));
    }
    if let Some(link) = link.filter(|_| !matches!(played, Ok(Ok(())))) {
        link.after_a_fault(&mut program);
    }
    drop(delay);
    played.unwrap_or_else(|panic| resume_unwind(panic))?;
    if flags.headless { print(program.trace_row()) } else { Ok(()) }
}

impl Program {
    /// Writes the save and the files that the flags ask for, once, and passes on how the run ended.
    fn finish(&mut self, outcome: Result<()>) -> Result<()> {
        // What led up to a failure is worth keeping, but a run that never began must not replace older files.
        if outcome.is_err() && self.run.ticks() == 0 {
            self.outputs = Outputs::default();
        }
        let drawn = self.outputs.add_last_pictures(&mut self.run);
        self.write_files(is_interrupted())?;
        drawn?;
        outcome
    }

    /// This never calls the game.
    fn write_files(&mut self, is_cut_short: bool) -> Result<()> {
        let _writing = interrupt::hold_off();
        self.write_saves();
        let mut outputs = std::mem::take(&mut self.outputs);
        if is_cut_short {
            if self.run.ticks() == 0 {
                return Ok(());
            }
            if self.run.playthrough.playback.is_some() {
                outputs.spare_the_replay();
            }
        }
        outputs.commit(&self.run.playthrough)
    }
}

/// Draws frames only if there is a display rate to simulate.
fn run_headless(program: &mut Program, fps: Option<u32>) -> Result<()> {
    let Some(mut clock) = fps.map(Clock::new) else { return program.advance(u64::MAX) };
    while !program.is_over() {
        program.advance(clock.advance(1))?;
        program.run.render(clock.between_ticks());
    }
    Ok(())
}
