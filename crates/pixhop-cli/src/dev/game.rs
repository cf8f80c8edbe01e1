//! One build of the game, while it runs.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant, SystemTime};

use pixhop::prelude::Result;
use pixhop::tooling::dev;
use pixhop_formats::disk::failure;

use super::sources::time_of;
use crate::cargo::Built;

/// A game that has not answered after this long is taken to be stuck.
const PATIENCE: Duration = Duration::from_secs(3);
const LOOK_EVERY: Duration = Duration::from_millis(2);

pub(super) struct Game {
    child: Child,
    /// It runs from a copy, since Windows does not let the linker replace a program that is running.
    copy: PathBuf,
    /// Where it answers.
    folder: PathBuf,
    linked_at: Option<SystemTime>,
    pub built_at: Instant,
}

fn comes_true(mut condition: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while !condition() {
        if began.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(LOOK_EVERY);
    }
    true
}

impl Game {
    pub fn start(built: &Built, flags: &[OsString], folder: &Path, number: u32, built_at: Instant) -> Result<Self> {
        std::fs::create_dir_all(folder).map_err(failure(folder))?;
        for answer in [dev::READY, dev::FAILURE] {
            let _ = std::fs::remove_file(folder.join(answer));
        }
        let copy = folder.join(format!("{}-{number}{}", built.name, std::env::consts::EXE_SUFFIX));
        std::fs::copy(&built.program, &copy).map_err(failure(&copy))?;
        let mut command = Command::new(&copy);
        // The game finds its assets by the first of these, as it does under `cargo run`.
        command.env("CARGO_MANIFEST_DIR", &built.project).env(dev::FOLDER, folder);
        let child = command.args(flags).stdin(Stdio::piped()).spawn().map_err(failure(&copy))?;
        Ok(Self { child, copy, folder: folder.to_owned(), linked_at: time_of(&built.program), built_at })
    }

    pub fn is_of(&self, built: &Built) -> bool {
        self.linked_at == time_of(&built.program)
    }

    pub fn order(&mut self, order: &str) {
        if let Some(input) = &mut self.child.stdin {
            // It fails only if the game has ended, which its status shows.
            let _ = writeln!(input, "{order}");
        }
    }

    /// Has it stand still, and write down where it is. Returns whether it has.
    pub fn hand_over(&mut self) -> bool {
        // One that has crashed has written it already.
        if self.status().is_some() {
            return false;
        }
        let moment = self.folder.join(dev::MOMENT);
        let _ = std::fs::remove_file(&moment);
        self.order(dev::HAND_OVER);
        let has_answered = comes_true(|| moment.exists());
        if !has_answered {
            eprintln!("The game does not answer, so it is stopped.");
            let _ = self.child.kill();
        }
        has_answered
    }

    /// There is none until it has shown a frame.
    pub fn first_tick(&self) -> Option<String> {
        std::fs::read_to_string(self.folder.join(dev::READY)).ok()
    }

    pub fn failure(&self) -> Option<String> {
        std::fs::read_to_string(self.folder.join(dev::FAILURE)).ok()
    }

    /// There is none while it runs.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok()?
    }

    pub fn has_been_closed(&mut self) -> bool {
        self.status().is_some_and(|status| status.success())
    }
}

impl Drop for Game {
    /// The end of its input closes it, and lets it write its files first.
    fn drop(&mut self) {
        self.child.stdin = None;
        if !comes_true(|| self.status().is_some()) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
        let _ = std::fs::remove_file(&self.copy);
    }
}
