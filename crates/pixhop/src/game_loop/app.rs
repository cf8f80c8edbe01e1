//! Describes a game's window, controls and files, and starts it.
//!
//! ```
//! # use pixhop::prelude::*;
//! struct Gun(u32);
//!
//! impl Game for Gun {
//!     fn update(&mut self, tick: &mut Tick) {
//!         self.0 += u32::from(tick.input.pressed("fire"));
//!     }
//! #   fn draw(&self, _: &mut Canvas) {}
//! }
//!
//! let app = App::new("Gun").size(320, 180).action("fire", &[Key::X, Key::PadEast]);
//! // `app.run(..)` would open a window instead.
//! let mut run = app.start(|_| Ok(Gun(0)))?;
//! assert_eq!(run.hold(Key::X, 5).game.0, 1);
//! # Ok::<(), Error>(())
//! ```

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::lines::tidy_name;
use super::replay::Reader;
use super::setup::FIRST_REVISION;
use super::{Playback, Playthrough, Replay, Simulation, Start};
use crate::media::Assets;
use crate::values::system::{self, Embedded};
use crate::values::{Bindings, Key, Result, lower_case};

/// Of a title with no letter or digit, this many bytes name the folder of its saves.
const TITLE_BYTES_IN_A_FOLDER_NAME: usize = 32;

/// A game's title, size, controls and files. [`App::run`] opens it; [`App::start`] and [`App::replay`] test it.
#[derive(Clone, Debug)]
pub struct App {
    pub(crate) title: String,
    pub(crate) name: Option<String>,
    save_name: Option<String>,
    pub(crate) size: [u32; 2],
    pub(crate) whole_pixels: bool,
    pub(crate) is_sharp: bool,
    pub(crate) largest_size: Option<[u32; 2]>,
    pub(crate) fullscreen: bool,
    pub(crate) args: Option<Vec<OsString>>,
    /// What goes between the program's name and the flags, in a command that plays this game.
    pub(crate) command: Vec<String>,
    pub(crate) start: Start,
    bindings: Bindings,
    folder: Option<PathBuf>,
    embedded: BTreeMap<String, &'static [u8]>,
}

impl App {
    /// A game of 640 by 360 pixels, with the usual actions.
    pub fn new(title: &str) -> Self {
        let app = Self {
            title: title.to_owned(),
            name: None,
            save_name: None,
            size: [640, 360],
            whole_pixels: false,
            is_sharp: false,
            largest_size: None,
            fullscreen: false,
            args: None,
            command: Vec::new(),
            start: Start::default(),
            bindings: Bindings::default(),
            folder: None,
            embedded: BTreeMap::new(),
        };
        app.name(title)
    }

    /// The name that its replays carry; by default the title. With an empty one it takes any game's replays.
    pub fn name(mut self, name: &str) -> Self {
        self.name = slug(name);
        self
    }

    /// Counts the changes to its rules, from 1. Raise it when a change would break stored replays, and keep the old
    /// rules for a lower [`Setup::revision`](crate::Setup::revision).
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// # struct Walk { speed: f64 }
    /// # impl Game for Walk { fn update(&mut self, _: &mut Tick) {} fn draw(&self, _: &mut Canvas) {} }
    /// let app = App::new("Walk").revision(2);
    /// let run = app.start(|setup| Ok(Walk { speed: if setup.revision() >= 2 { 150.0 } else { 120.0 } }))?;
    /// assert_eq!(run.game.speed, 150.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn revision(mut self, revision: u32) -> Self {
        self.start.revision = revision.max(FIRST_REVISION);
        self
    }

    /// The folder that its saves go in, under `pixhop` in the user's data folder; by default its [name](App::name),
    /// or else its title in lower case.
    pub fn save_name(mut self, name: &str) -> Self {
        self.save_name = slug(name);
        self
    }

    /// The size of its screen in pixels, up to 16,384 a side. A window of any size shows exactly this much, unless
    /// it may [grow](App::grow_to).
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.size = [width, height].map(|side| side.clamp(1, pixhop_raster::MAX_SIDE));
        self
    }

    /// Scales only by whole numbers, with wider bars, rather than filling the window.
    pub fn whole_pixels(mut self) -> Self {
        self.whole_pixels = true;
        self
    }

    /// Draws it at the window's own resolution, instead of enlarging its screen. Text and shapes are then sharp, and a
    /// slow pan over pixel art is smooth. Positions are still in its own pixels, and so are screenshots.
    pub fn sharp(mut self) -> Self {
        self.is_sharp = true;
        self
    }

    /// Lets its screen grow wider or higher, up to this size, to fill a window of another shape. Replays record each
    /// change. Ask [`Tick::screen`](crate::Tick::screen) on every tick, and [resize](crate::Camera::resize) cameras.
    pub fn grow_to(mut self, width: u32, height: u32) -> Self {
        self.largest_size = Some([width, height].map(|side| side.clamp(1, pixhop_raster::MAX_SIDE)));
        self
    }

    /// Starts on the full screen. F11 switches in every game.
    pub fn fullscreen(mut self) -> Self {
        self.fullscreen = true;
        self
    }

    /// Adds an action, or gives one other keys. Its name is letters, digits, `_` and `-`.
    pub fn action(mut self, name: &'static str, keys: &[Key]) -> Self {
        self.bindings.bind(name, keys);
        self
    }

    /// Where its files are. By default that is `assets`: beside the program, in the Cargo project, or in the current
    /// folder. An export holds only `assets`, so a game that is to be exported should leave this as it is.
    pub fn folder(mut self, path: impl Into<PathBuf>) -> Self {
        self.folder = Some(path.into());
        self
    }

    /// Files that are part of the program, each a path and its `include_bytes!`. They come before the folder's.
    pub fn embed(mut self, files: impl IntoIterator<Item = (impl Into<String>, &'static [u8])>) -> Self {
        self.embedded.extend(files.into_iter().map(|(path, bytes)| (path.into(), bytes)));
        self
    }

    /// A choice for [`Setup::setting`](crate::Setup::setting), such as the level. Recordings keep it.
    pub fn setting(mut self, name: &str, value: impl ToString) -> Self {
        self.start.settings.push((tidy_name(name), value.to_string()));
        self
    }

    /// Has [`App::start`] begin on the title screen, as a window does, rather than in play.
    pub fn on_title(mut self) -> Self {
        self.start.on_title = true;
        self
    }

    /// The seed for tests, the solver and `--headless`; 0 by default. A window takes a fresh one, or that of `--seed`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.start.seed = seed;
        self
    }

    /// Takes the engine's flags, such as `--replay`, from here instead of the command line. `[""; 0]` opts out.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args = Some(args.into_iter().map(Into::into).collect());
        self
    }

    /// Its files with no game, for a tool.
    pub fn assets(&self) -> Assets {
        Assets::new(Arc::new(self.files()))
    }

    pub(crate) fn files(&self) -> Embedded {
        Embedded { files: self.embedded.clone(), behind: Some(system::asset_folder(self.folder.clone())) }
    }

    /// The name of the folder that its saves go in.
    pub(crate) fn save_folder(&self) -> String {
        if let Some(name) = self.save_name.clone().or(self.name.clone()).or(slug(&self.title)) {
            return name;
        }
        // Signs such as `?` cannot be in a folder's name on every system, but their numbers can.
        let mut name = "title-".to_owned();
        for byte in self.title.bytes().take(TITLE_BYTES_IN_A_FOLDER_NAME) {
            name += &format!("{byte:02x}");
        }
        name
    }

    pub(crate) fn simulation(&self, start: Start) -> Simulation {
        Simulation::new(start, self.bindings.clone(), self.size)
    }

    pub(crate) fn playthrough(&self, start: Start) -> Playthrough {
        Playthrough::new(self.simulation(start), self.assets())
    }

    pub(crate) fn parse_replay(&self, text: &str) -> Result<Replay> {
        let actions = self.bindings.names();
        Reader { name: self.name.as_deref(), revision: self.start.revision, actions: &actions }.parse(text)
    }

    /// A seed or a setting that was asked for replaces the replay's.
    pub(crate) fn read_replay(&self, path: &Path, seed: Option<u64>) -> Result<Replay> {
        let mut replay = system::read_file(path)
            .and_then(|bytes| self.parse_replay(&pixhop_formats::text(&bytes)))
            .map_err(|error| error.in_file(path.display()))?;
        replay.start.seed = seed.unwrap_or(replay.start.seed);
        self.put_settings_in(&mut replay);
        Ok(replay)
    }

    pub(crate) fn put_settings_in(&self, replay: &mut Replay) {
        let settings = &mut replay.start.settings;
        settings.retain(|(name, _)| self.start.settings.iter().all(|(asked, _)| asked != name));
        settings.extend(self.start.settings.iter().cloned());
    }

    /// A playthrough that takes its input from the replay that was read from `path`.
    pub(crate) fn replaying(&self, replay: Replay, path: &Path) -> Playthrough {
        let mut playthrough = self.playthrough(replay.start.clone());
        playthrough.playback = Some(Playback::new(replay, path.display().to_string()));
        playthrough
    }

    /// One that plays a replay whatever its checksums say, and then goes on as a live game.
    pub(crate) fn resuming(&self, mut replay: Replay) -> Playthrough {
        let mut playthrough = self.playthrough(replay.start.clone());
        if replay.end > 0 {
            replay.checksums.clear();
            let mut playback = Playback::new(replay, String::new());
            playback.is_resumed = true;
            playthrough.playback = Some(playback);
        }
        playthrough
    }
}

/// The name's letters and digits, in lower case and with a hyphen between words, if it has any.
fn slug(name: &str) -> Option<String> {
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { None } else { Some(lower_case(&words.join("-"))) }
}

#[test]
fn every_title_has_a_folder_for_its_saves() {
    assert_eq!(App::new("Hop, hop!").save_folder(), "hop-hop");
    assert_eq!(App::new("Hop").name("").save_folder(), "hop");
    assert_eq!(App::new("???").save_folder(), "title-3f3f3f");
    assert_eq!(App::new("🐇").save_folder(), "title-f09f9087");
    assert_eq!(App::new("").save_folder(), "title-");
    assert_eq!(App::new(&"?".repeat(1000)).save_folder(), format!("title-{}", "3f".repeat(32)));
}
