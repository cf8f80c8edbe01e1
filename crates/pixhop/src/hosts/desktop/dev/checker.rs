//! Has another copy of the program play the run so far now and then, to see whether it comes out the same.
//!
//! It is another process so that what the game prints, and what it keeps in statics, is not done twice in this one.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::words;
use crate::game_loop::{App, Game, Playthrough};
use crate::hosts::{Build, explore};
use crate::values::{Result, system};

/// The copy is told of the replay in this variable. It answers in a file of the same name with this ending.
const REPLAY: &str = "PIXHOP_DEV_CHECK";
const ANSWER: &str = "txt";
/// It rests for at least this long between two checks, and for this many times as long as the last one took.
const SHORTEST_REST: Duration = Duration::from_secs(2);
const RESTS_FOR_A_CHECK: u32 = 10;
/// The copy may have read a file that was just saved. By this time the game has noticed that too.
const TIME_TO_NOTICE_A_FILE: Duration = Duration::from_millis(500);

pub(super) struct Checker {
    path: PathBuf,
    /// It gives what it has found, and how long that took.
    work: Option<JoinHandle<(Option<String>, Duration)>>,
    /// There is none once something has been found.
    next_check: Option<Instant>,
    checked_tick: u64,
}

impl Checker {
    pub fn new(folder: &Path) -> Self {
        let path = folder.join(format!("check-{}.replay", std::process::id()));
        Self { path, work: None, next_check: Some(Instant::now() + SHORTEST_REST), checked_tick: 0 }
    }

    /// Returns a warning when there is one. A run in which a file has changed cannot be repeated, and is left alone.
    pub fn update(&mut self, playthrough: &Playthrough) -> Option<String> {
        let recording = playthrough.recording().filter(|recording| recording.reloaded_at.is_none());
        if let Some(work) = self.work.take_if(|work| work.is_finished()) {
            let (warning, taken) = work.join().ok()?;
            let warning = warning.filter(|_| recording.is_some());
            let rest = SHORTEST_REST.max(taken * RESTS_FOR_A_CHECK);
            self.next_check = if warning.is_some() { None } else { Some(Instant::now() + rest) };
            return warning;
        }
        let recording = recording.filter(|recording| recording.end() != self.checked_tick)?;
        if self.work.is_none() && Instant::now() >= self.next_check? && !playthrough.is_replaying() {
            self.checked_tick = recording.end();
            let text = recording.text_of(&recording.until(self.checked_tick));
            let path = self.path.clone();
            self.work = Some(std::thread::spawn(move || {
                let began = Instant::now();
                let warning = ask_a_copy(&path, &text).ok();
                let taken = began.elapsed();
                std::thread::sleep(TIME_TO_NOTICE_A_FILE);
                (warning, taken)
            }));
        }
        None
    }
}

/// It fails if the copy has nothing to say.
fn ask_a_copy(path: &Path, replay: &str) -> Result<String> {
    system::write_file(path, replay.as_bytes())?;
    let mut copy = Command::new(std::env::current_exe()?);
    copy.args(std::env::args_os().skip(1)).env(REPLAY, path).env_remove(words::FOLDER);
    copy.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    let answer = std::fs::read_to_string(path.with_extension(ANSWER))?;
    std::fs::remove_file(path.with_extension(ANSWER))?;
    Ok(answer)
}

/// There is one if this process is such a copy.
pub(in crate::hosts::platform) fn replay_to_check() -> Option<PathBuf> {
    std::env::var_os(REPLAY).map(PathBuf::from)
}

pub(in crate::hosts::platform) fn check(app: &App, path: &Path, build: Build<Box<dyn Game>>) -> Result<()> {
    let replay = app.parse_replay(&pixhop_formats::text(&system::read_file(path)?))?;
    match explore::check_that_it_repeats(app, &replay, build)? {
        Some(warning) => system::write_file(&path.with_extension(ANSWER), warning.as_bytes()),
        None => Ok(()),
    }
}
