//! Linux, Windows and macOS: in a window, or headless.

mod cpu_window;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepads;
mod gif;
mod outputs;
mod presenter;
#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod speaker;
pub(super) mod storage;
mod window;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Instant;

pub(super) use outputs::Outputs;
use pixhop_formats::Files;
use pixhop_formats::disk::Folder;
pub(crate) use pixhop_formats::disk::{read_file, write_file};

use super::flags::{FLAGS, Flags};
use super::runner::Runner;
use crate::app::Build;
use crate::clock::Clock;
use crate::{App, Error, Result};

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

/// A variable of the environment, unless it is empty.
pub(crate) fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Whether there seems to be a display to open a window on.
pub fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(|name| variable(name).is_some())
}

/// From some moment, for timing a frame.
pub(crate) fn milliseconds() -> f64 {
    static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
    BEGAN.elapsed().as_secs_f64() * 1000.0
}

pub(super) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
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

fn help(title: &str) -> String {
    let line = |(name, value, help): (&str, Option<&str>, &str)| {
        format!("  --{:22}{help}\n", format!("{name} {}", value.unwrap_or("")))
    };
    format!(
        "{title}\n\nOptions:\n{}\nIn the window, F11 is full screen and F3 is the debug overlay.",
        FLAGS.map(line).concat()
    )
}

pub(crate) fn run(app: App, build: Build) -> Result<()> {
    let flags = Flags::parse(app.args.clone().unwrap_or_else(|| std::env::args_os().skip(1).collect()))?;
    if flags.help {
        return print(help(&app.title));
    }
    let mut runner = Runner::start(&app, &flags, build)?;
    let outcome =
        if flags.headless { run_headless(&mut runner, flags.fps) } else { window::run(&app, &flags, &mut runner) };
    runner.finish(outcome)?;
    if flags.headless { print(runner.trace_row()) } else { Ok(()) }
}

impl Runner {
    /// Writes the save and the files that the flags ask for, once, and passes on how the run ended.
    fn finish(&mut self, outcome: Result<()>) -> Result<()> {
        self.write_saves();
        let outputs = std::mem::take(&mut self.outputs);
        // What led up to a failure is worth keeping, unless nothing ran at all.
        if outcome.is_ok() || self.session.ticks > 0 {
            outputs.finish(&mut self.session, &*self.game)?;
        }
        outcome
    }
}

/// Draws frames only if there is a display rate to simulate.
fn run_headless(runner: &mut Runner, fps: Option<u32>) -> Result<()> {
    let Some(mut clock) = fps.map(Clock::new) else { return runner.advance(u64::MAX) };
    while !runner.is_over() {
        runner.advance(clock.advance(1))?;
        runner.session.render(&*runner.game, clock.between_ticks());
    }
    Ok(())
}
