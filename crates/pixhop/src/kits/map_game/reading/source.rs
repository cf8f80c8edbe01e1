//! One level as it was loaded, and where it came from.

use std::sync::Arc;

use pixhop_formats::Reader;

use super::links::is_given;
use crate::media::Assets;
use crate::things::Level;
use crate::values::{Error, Rect, Result};

pub(super) struct Source {
    pub level: Level,
    /// No other level of the game has this name.
    pub name: String,
    /// In LDtk, its iid, and its name with that of its world.
    pub other_names: [String; 2],
    /// What messages call it.
    pub label: String,
    pub number: u32,
    /// The file that holds it.
    pub path: String,
    /// The index of the first level of the same project or world.
    pub first_of_file: usize,
    /// Whether the level after it is the next in a line.
    pub has_a_next: bool,
    pub rect: Rect,
    /// Levels that are joined at their edges have the same region.
    pub region: usize,
    pub neighbours: Vec<usize>,
    /// Each text in it that names a map's file, and the index of the level that this leads to.
    pub files: Vec<(String, usize)>,
    /// The same for those that name a file which is not there.
    pub lost_files: Vec<(String, Error)>,
}

impl Source {
    /// A level that is joined to none and leads to none.
    pub fn alone(level: Level, name: &str, path: &str, number: u32) -> Self {
        Self {
            name: name.to_owned(),
            other_names: Default::default(),
            label: level.file().to_owned(),
            number,
            path: path.to_owned(),
            first_of_file: 0,
            has_a_next: false,
            rect: level.rect(),
            region: 0,
            neighbours: Vec::new(),
            files: Vec::new(),
            lost_files: Vec::new(),
            level,
        }
    }

    pub fn is_called(&self, name: &str) -> bool {
        !name.is_empty()
            && std::iter::once(&self.name).chain(&self.other_names).any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Whether it gives this property a value. An editor may give every map an empty one.
    pub fn has(&self, name: &str) -> bool {
        self.level.properties().get(name).is_some_and(is_given)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.level.properties().text(name).map(str::trim).filter(|text| !text.is_empty())
    }

    pub fn blame(&self, error: Error) -> Error {
        error.in_file(&self.label)
    }

    /// The path of the file that one of its properties names.
    pub fn find_file(&self, assets: &mut Assets, text: &str) -> Result<String> {
        let files = Arc::clone(&assets.files);
        let mut reader = Reader::new(&*files);
        let found = reader.named_by_property(&self.path, text);
        assets.missing.append(&mut reader.missing);
        found
    }
}
