//! The command-line flags that every game has.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use lexopt::Arg::{Long, Short};
use pixhop_formats::unknown_name;

use super::Painter;
use crate::game_loop::{App, MOST_TICKS};
use crate::values::{Error, Result};

pub(super) const MOST_FPS: u32 = 1000;
const MOST_THREADS: u64 = 256;

/// Each flag's name, the name of its value if it has one, and what it does.
pub const FLAGS: [(&str, Option<&str>, &str); 17] = [
    ("headless", None, "No window, sound or waiting; needs --ticks or --replay, and prints the last trace row"),
    ("title", None, "Start on the title screen, even with --headless"),
    ("ticks", Some("N"), "Stop after N ticks"),
    ("seed", Some("N"), "Which random world"),
    ("set", Some("NAME=VALUE"), "Give the game a setting, such as its level; can be repeated"),
    ("replay", Some("FILE"), "Take the input from a replay"),
    ("resume", Some("FILE"), "Play a replay at once and unseen, and go on from its end"),
    ("pause-at", Some("TICK"), "Go straight to this tick, and wait there with the debug overlay open"),
    ("explore", Some("TICKS"), "Play at random with no window; on a panic, write a short replay of it and exit with 1"),
    ("record", Some("FILE"), "Write a replay"),
    ("screenshot", Some("FILE.png"), "Write the last tick's frame"),
    ("gif", Some("FILE.gif"), "Write the run as an animation"),
    ("trace", Some("FILE.jsonl"), "Write a row after every tick"),
    ("fps", Some("N"), "Frames a second to draw; never changes the game"),
    ("threads", Some("N"), "Threads for the renderer"),
    ("redraw-all", None, "Repaint every pixel of every frame"),
    ("renderer", Some("cpu|gpu"), "Which renderer; gpu needs the cargo feature gpu"),
];

/// These are picked out while the engine is compiled, so that a page need not download the help.
const NAMES: [&str; FLAGS.len()] = {
    let mut names = [""; FLAGS.len()];
    let mut index = 0;
    while index < FLAGS.len() {
        names[index] = FLAGS[index].0;
        index += 1;
    }
    names
};

#[derive(Default)]
pub(super) struct Flags {
    pub help: bool,
    pub headless: bool,
    pub title: bool,
    pub redraw_all: bool,
    /// `None` unless `--renderer` is given.
    pub wants_gpu: Option<bool>,
    pub ticks: Option<u64>,
    pub pause_at: Option<u64>,
    pub explore: Option<u64>,
    pub seed: Option<u64>,
    pub fps: Option<u32>,
    pub threads: Option<usize>,
    pub settings: Vec<(String, String)>,
    pub replay: Option<PathBuf>,
    pub resume: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub trace: Option<PathBuf>,
}

impl Flags {
    pub fn parse(args: Vec<OsString>) -> Result<Self> {
        let mut flags = Self::default();
        let mut parser = lexopt::Parser::from_args(args);
        while let Some(arg) = parser.next().map_err(Error::new)? {
            let name = match arg {
                Long(name) => name.to_owned(),
                Short('h') => "help".to_owned(),
                other => return Err(Error::new(format!("{}; try --help", other.unexpected()))),
            };
            let mut value = || parser.value().map_err(Error::new);
            match name.as_str() {
                "help" => flags.help = true,
                "headless" => flags.headless = true,
                "title" => flags.title = true,
                "redraw-all" => flags.redraw_all = true,
                "ticks" => flags.ticks = Some(number(&name, value()?, 0..=MOST_TICKS)?),
                "pause-at" => flags.pause_at = Some(number(&name, value()?, 0..=MOST_TICKS)?),
                "explore" => flags.explore = Some(number(&name, value()?, 1..=u64::MAX)?),
                "seed" => flags.seed = Some(number(&name, value()?, 0..=u64::MAX)?),
                "fps" => flags.fps = Some(number(&name, value()?, 1..=u64::from(MOST_FPS))? as u32),
                "threads" => flags.threads = Some(number(&name, value()?, 1..=MOST_THREADS)? as usize),
                "set" => flags.settings.push(setting(&value()?.to_string_lossy())?),
                "replay" => flags.replay = Some(value()?.into()),
                "resume" => flags.resume = Some(value()?.into()),
                "record" => flags.record = Some(value()?.into()),
                "screenshot" => flags.screenshot = Some(value()?.into()),
                "gif" => flags.gif = Some(value()?.into()),
                "trace" => flags.trace = Some(value()?.into()),
                "renderer" => match value()?.to_string_lossy().to_ascii_lowercase().as_str() {
                    name @ ("cpu" | "gpu") => flags.wants_gpu = Some(name == "gpu"),
                    other => return Err(unknown_name("renderer", other, ["cpu", "gpu"])),
                },
                _ => return Err(unknown_name("flag", &name, NAMES)),
            }
        }
        if !flags.help {
            flags.check()?;
        }
        Ok(flags)
    }

    fn check(&self) -> Result<()> {
        let has_a_replay = self.replay.is_some() || self.resume.is_some();
        let has_a_file_to_fill = self.screenshot.is_some() || self.gif.is_some() || self.trace.is_some();
        let is_exploring = self.explore.is_some();
        let fault = if self.replay.is_some() && self.resume.is_some() {
            "give either --replay or --resume"
        } else if is_exploring && (has_a_replay || has_a_file_to_fill || self.ticks.is_some()) {
            "--explore makes its own input, and writes only --record"
        } else if self.pause_at.is_some() && (self.headless || is_exploring) {
            "--pause-at is for a window; without one, --ticks says where to stop"
        } else if self.headless && self.ticks.is_none() && !has_a_replay && !is_exploring {
            "--headless needs --ticks or --replay, to know when to stop"
        } else {
            return Ok(());
        };
        Err(Error::new(fault))
    }

    /// The app with the settings that were asked for.
    pub fn applied_to(&self, app: &App) -> App {
        let mut app = app.clone();
        for (name, value) in &self.settings {
            app = app.setting(name, value);
        }
        app
    }

    pub fn painter(&self) -> Result<Painter> {
        let mut painter = Painter::default();
        painter.threads = self.threads.unwrap_or(painter.threads);
        painter.redraw_all = self.redraw_all;
        if self.wants_gpu == Some(true) {
            painter.open_gpu(true)?;
        }
        Ok(painter)
    }
}

fn setting(text: &str) -> Result<(String, String)> {
    let parts = text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned()));
    parts.ok_or_else(|| Error::new(format!("--set takes NAME=VALUE, as in --set level=2, not {text:?}")))
}

fn number(flag: &str, value: OsString, range: RangeInclusive<u64>) -> Result<u64> {
    let number = value.to_str().and_then(|text| text.parse().ok()).filter(|number| range.contains(number));
    number.ok_or_else(|| {
        Error::new(format!("--{flag} takes a whole number from {} to {}, not {value:?}", range.start(), range.end()))
    })
}
