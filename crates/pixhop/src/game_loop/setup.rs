//! What a game is built from.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::Saves;
use super::lines::tidy_name;
use crate::media::Assets;
use crate::values::{Rect, Rng, Rules};

/// That of a game which has never said another, and so of every recording that names none.
pub(super) const FIRST_REVISION: u32 = 1;

/// Everything that a run depends on besides its input. A recording keeps it.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Start {
    /// The game's own, and the engine's.
    pub revision: u32,
    pub rules: Rules,
    pub seed: u64,
    pub on_title: bool,
    /// Named choices, such as the level.
    pub settings: Vec<(String, String)>,
    pub saves: Saves,
}

impl Default for Start {
    fn default() -> Self {
        Self {
            revision: FIRST_REVISION,
            rules: Rules::Today,
            seed: 0,
            on_title: false,
            settings: Vec::new(),
            saves: Saves::default(),
        }
    }
}

/// What a game is built from: its [`Assets`], whose methods it has, and where to start.
pub struct Setup<'a> {
    pub(super) assets: &'a mut Assets,
    pub(super) start: &'a Start,
    pub(super) size: &'a mut [u32; 2],
    pub(super) title: &'a mut Option<Arc<str>>,
    /// Each build has random streams of its own, which are numbered from this one.
    pub(super) stream_before: u64,
    pub(crate) streams_taken: u64,
}

impl Setup<'_> {
    /// The game's screen, from 0, 0.
    pub fn screen(&self) -> Rect {
        (0, 0, self.size[0], self.size[1]).into()
    }

    /// Changes the size of the game's screen from what [`App::size`](crate::App::size) said.
    pub fn set_size(&mut self, width: u32, height: u32) {
        *self.size = [width, height].map(|side| side.clamp(1, pixhop_raster::MAX_SIDE));
    }

    /// Changes the title of the window or the browser's tab from what [`App::new`](crate::App::new) said. Saves and
    /// replays keep their names.
    pub fn set_title(&mut self, title: &str) {
        *self.title = Some(title.into());
    }

    /// A value from [`Tick::save`](crate::Tick::save), if there is one of this type. After a restart it may be one
    /// that another window or tab has saved. In a replay it is what it was when recorded.
    pub fn saved<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.start.saves.get(name)
    }

    /// New random numbers, decided by `--seed` or the replay.
    pub fn rng(&mut self) -> Rng {
        self.streams_taken += 1;
        Rng::stream(self.start.seed, self.stream_before + self.streams_taken)
    }

    /// Whether to begin on the title screen, as for a person, rather than in play, as for a test.
    pub fn on_title(&self) -> bool {
        self.start.on_title
    }

    /// Which rules to play by: those of [`App::revision`](crate::App::revision), or the older ones that a replay was
    /// recorded with.
    pub fn revision(&self) -> u32 {
        self.start.revision
    }

    /// A setting, such as `level`, if there is one of this type: from [`App::setting`](crate::App::setting),
    /// [`Tick::change_setting`](crate::Tick::change_setting), the flag `--set` or the replay.
    pub fn setting<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.settings(name).last()?.parse().ok()
    }

    pub(crate) fn settings(&self, name: &str) -> impl Iterator<Item = &str> {
        let name = tidy_name(name);
        self.start.settings.iter().filter(move |(known, _)| *known == name).map(|(_, value)| value.as_str())
    }
}

impl Deref for Setup<'_> {
    type Target = Assets;

    fn deref(&self) -> &Assets {
        self.assets
    }
}

impl DerefMut for Setup<'_> {
    fn deref_mut(&mut self) -> &mut Assets {
        self.assets
    }
}
