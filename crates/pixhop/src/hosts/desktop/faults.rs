//! Leaves a replay of a fault, and says how to watch it.

use std::any::Any;
use std::path::PathBuf;

use super::{alert, dev, keep_file, keep_file_in, print, storage};
use crate::game_loop::{App, Game, Start};
use crate::hosts::explore::{self, Exploration};
use crate::hosts::{Build, Flags, HAS_TOOLS, crash};
use crate::values::{Result, system};

const EXIT_CODE_OF_A_FAULT: i32 = 1;

pub(in crate::hosts) fn text_of_a_panic(panic: &(dyn Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    text.unwrap_or("it has panicked")
}

/// A program that is built to abort on a panic gets no farther than its hook.
pub(super) fn watch_for_an_abort(app: &App) {
    if cfg!(panic = "abort") {
        let app = app.clone();
        let usual_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            usual_hook(panic);
            report_a_panic(&app, panic.payload());
        }));
    }
}

pub(super) fn report_a_panic(app: &App, panic: &(dyn Any + Send)) {
    let text = text_of_a_panic(panic);
    dev::leave_word(text);
    let about_the_replay = keep_the_crash(app).unwrap_or_default();
    alert::show(&format!("{text}{about_the_replay}"));
}

/// Returns what to add to a message box, if there was a live game.
fn keep_the_crash(app: &App) -> Option<String> {
    let crash = crash::take()?;
    // A player has started the game from anywhere, and may not be allowed to write there.
    let folder = if HAS_TOOLS { PathBuf::new() } else { storage::root()?.join("pixhop").join(app.save_folder()) };
    let kept = keep_file_in(&folder, "crash", "replay", crash.replay.as_bytes());
    let path = kept.inspect_err(|error| system::notice(format_args!("error: {error}"))).ok()?;
    system::notice(how_to_watch(app, &path, crash.tick));
    if crash.follows_a_reload {
        system::notice("A file was changed during the run, so the replay may take another course.");
    }
    Some(format!("\n\nThe game's maker can repeat this with {path}"))
}

fn how_to_watch(app: &App, path: &str, tick: u64) -> String {
    // A game that reads its own flags may not pass these on.
    if app.args.is_some() && app.command.is_empty() {
        return format!("Wrote {path}. A test can play it with `app.replay`.");
    }
    let mut words = vec![std::env::args_os().next().unwrap_or_default().display().to_string()];
    words.extend(app.command.iter().cloned());
    if dev::is_in_charge() {
        words = ["pixhop", "dev", "--"].map(String::from).into();
    }
    words.extend(["--replay", path, "--pause-at", &tick.saturating_sub(1).to_string()].map(String::from));
    let words: Vec<_> = words.into_iter().map(|word| shell_escape::escape(word.into())).collect();
    format!(
        "Wrote {path}. This plays it to just before the fault, and then F6 takes the last step:\n  {}",
        words.join(" ")
    )
}

/// Does what `--explore` asks.
pub(super) fn explore(app: &App, flags: &Flags, ticks: u64, build: Build<Box<dyn Game>>) -> Result<()> {
    let app = flags.applied_to(app);
    let start = Start { seed: flags.seed.unwrap_or(app.start.seed), on_title: flags.title, ..app.start.clone() };
    let finding = match explore::explore(&app, &start, ticks, build)? {
        Exploration::Clear { places } => {
            return print(format_args!(
                "No fault was found in {ticks} ticks. They took the player to {places} places."
            ));
        }
        Exploration::Faulty(finding) => finding,
    };
    print(&finding.report)?;
    let path = match &flags.record {
        Some(path) => system::write_file(path, finding.replay.as_bytes()).map(|()| path.display().to_string())?,
        None => keep_file("crash", "replay", finding.replay.as_bytes())?,
    };
    system::notice(how_to_watch(&app, &path, finding.tick));
    std::process::exit(EXIT_CODE_OF_A_FAULT)
}
