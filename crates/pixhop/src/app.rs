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

use crate::assets::Embedded;
use crate::game::Start;
use crate::input::Bindings;
use crate::platform::flags::Flags;
use crate::replay::{Playback, Replay};
use crate::session::Session;
use crate::{Assets, Error, Game, Key, Result, Run, Setup, platform};

/// Builds a game from its assets.
pub(crate) type Build<G = Box<dyn Game>> = Box<dyn FnMut(&mut Setup) -> Result<G>>;

/// A game's title, size, controls and files. [`App::run`] opens it; [`App::start`] and [`App::replay`] test it.
#[derive(Clone, Debug)]
pub struct App {
    pub(crate) title: String,
    pub(crate) name: Option<String>,
    pub(crate) save_name: Option<String>,
    pub(crate) size: [u32; 2],
    pub(crate) whole_pixels: bool,
    pub(crate) fullscreen: bool,
    pub(crate) args: Option<Vec<OsString>>,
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
            fullscreen: false,
            args: None,
            start: Start::default(),
            bindings: Bindings::default(),
            folder: None,
            embedded: BTreeMap::new(),
        };
        app.name(title)
    }

    /// The name that its replays carry; at first the title. With an empty one it takes any game's replays.
    pub fn name(mut self, name: &str) -> Self {
        self.name = slug(name);
        self
    }

    /// The folder that its saves go in, under `pixhop` in the user's data folder; at first its name.
    pub fn save_name(mut self, name: &str) -> Self {
        self.save_name = slug(name);
        self
    }

    /// The size of its screen in pixels, up to 16,384 a side. A window of any size shows exactly this much.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.size = [width, height].map(|side| side.clamp(1, pixhop_raster::MAX_SIDE));
        self
    }

    /// Scales only by whole numbers, with wider bars, rather than filling the window.
    pub fn whole_pixels(mut self) -> Self {
        self.whole_pixels = true;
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

    /// Where its files are. At first that is `assets`: beside the program, in the Cargo project, or in the current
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

    /// A choice for [`Setup::setting`], such as the level. Recordings keep it.
    pub fn setting(mut self, name: &str, value: impl ToString) -> Self {
        self.start.settings.push((crate::saves::tidy_name(name), value.to_string()));
        self
    }

    /// Has [`App::start`] begin on the title screen, as a window does, rather than in play.
    pub fn on_title(mut self) -> Self {
        self.start.on_title = true;
        self
    }

    /// The seed for tests, the solver and `--headless`; 0 at first. A window takes a fresh one, or that of `--seed`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.start.seed = seed;
        self
    }

    /// Takes the engine's flags, such as `--replay`, from here instead of the command line. `[""; 0]` opts out.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args = Some(args.into_iter().map(Into::into).collect());
        self
    }

    /// Plays the game that `build` makes, until it is closed. On an error it prints the cause and exits with 2.
    pub fn run<G: Game + 'static>(self, build: impl FnMut(&mut Setup) -> Result<G> + 'static) {
        if let Err(error) = self.try_run(build) {
            platform::fail(&error);
        }
    }

    /// As [`App::run`], but returns the error. On the web that is only one from before the first frame.
    pub fn try_run<G: Game + 'static>(self, mut build: impl FnMut(&mut Setup) -> Result<G> + 'static) -> Result<()> {
        platform::run(self, Box::new(move |setup| Ok(Box::new(build(setup)?))))
    }

    /// Builds the game with no window, in play, for a test to drive. Of [`App::args`] it heeds only those that
    /// choose how to render.
    pub fn start<G: Game>(&self, mut build: impl FnMut(&mut Setup) -> Result<G> + 'static) -> Result<Run<G>> {
        let mut session = self.session(self.start.clone());
        session.painter = Flags::parse(self.args.clone().unwrap_or_default())?.painter()?;
        Ok(Run { game: build(&mut session.setup())?, session, build: Box::new(build), output: None })
    }

    /// Plays a replay file to its end with no window. It fails if the game no longer matches the recording.
    pub fn replay<G: Game>(
        &self,
        path: impl AsRef<Path>,
        mut build: impl FnMut(&mut Setup) -> Result<G> + 'static,
    ) -> Result<Run<G>> {
        let mut session = self.replaying(path.as_ref(), None)?;
        let mut game = build(&mut session.setup())?;
        while session.playback.as_ref().is_some_and(|playback| session.ticks < playback.end()) {
            session.step(&mut game, &mut build)?;
        }
        session.playback = None;
        Ok(Run { game, session, build: Box::new(build), output: None })
    }

    /// Its files with no game, for a tool.
    pub fn assets(&self) -> Assets {
        Assets::new(Arc::new(Embedded {
            files: self.embedded.clone(),
            behind: Some(platform::asset_folder(self.folder.clone())),
        }))
    }

    pub(crate) fn session(&self, start: Start) -> Session {
        self.session_with(self.assets(), start)
    }

    pub(crate) fn session_with(&self, assets: Assets, start: Start) -> Session {
        Session::new(assets, self.bindings.clone(), self.size, start)
    }

    /// A session that takes its input from a replay. A seed or a setting that was asked for replaces the replay's.
    pub(crate) fn replaying(&self, path: &Path, seed: Option<u64>) -> Result<Session> {
        let parse =
            |bytes: Vec<u8>| Replay::parse(&pixhop_formats::text(&bytes), self.name.as_deref(), &self.bindings.names());
        let replay = platform::read_file(path).and_then(parse).map_err(|error: Error| error.in_file(path.display()))?;
        let mut start = Start { seed: seed.unwrap_or(replay.start.seed), ..replay.start.clone() };
        start.settings.retain(|(name, _)| self.start.settings.iter().all(|(asked, _)| asked != name));
        start.settings.extend(self.start.settings.iter().cloned());
        let mut session = self.session(start);
        session.playback = Some(Playback::new(replay, path.display().to_string()));
        Ok(session)
    }
}

fn slug(name: &str) -> Option<String> {
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("-").to_lowercase())
}
