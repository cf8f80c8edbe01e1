//! A level from Tiled or LDtk: its layers, tiles, objects and properties.
//!
//! ```
//! # use pixhop::prelude::*;
//! # let mut assets = App::new("").folder("tests/fixtures").assets();
//! let level = assets.level("everything.tmx")?;
//! let start = level.object("player")?.position();
//! let things: Group = level.layer("things")?.objects().iter().filter_map(Object::sprite).collect();
//! assert!(level.world()?.is_blocked((start.x, start.y, 1, 1)));
//! assert_eq!((things.len(), level.properties().number("gravity")), (1, Some(1.5)));
//! # Ok::<(), Error>(())
//! ```

mod drawing;
mod layer;
mod loading;
mod object;
mod picture;
mod world_map;
mod writing;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use drawing::Omitted;
pub use layer::{Layer, Tile};
pub use object::Object;
use pixhop_formats::map::{Editor, Place};
pub use pixhop_formats::map::{Properties, Property};
use pixhop_formats::unknown_name;

use crate::media::Color;
use crate::values::{Rect, Result, Vec2, system};

/// A level, from [`Assets::level`](crate::Assets::level). Clones share it. Drawing it draws every visible layer.
#[derive(Clone)]
pub struct Level {
    contents: Arc<Contents>,
    properties: Arc<Properties>,
    /// The names and values that were given to [`Level::with_property`], to give again after a reload.
    changes: Arc<[(String, String)]>,
}

/// What a level was asked for by: a path, and a level in that file.
type Source = (String, Option<String>);

struct Contents {
    source: Source,
    file: String,
    editor: Editor,
    place: Place,
    siblings: Vec<String>,
    file_names: Vec<String>,
    tile_size: Vec2,
    is_orthogonal: bool,
    rect: Rect,
    frame: Rect,
    origin: Vec2,
    background: Option<Color>,
    layers: Vec<Layer>,
    told: Mutex<BTreeSet<String>>,
}

impl Level {
    /// The area of its cells, in pixels. That of an infinite map may start below zero.
    pub fn rect(&self) -> Rect {
        self.contents.rect
    }

    /// The size of a cell, in pixels.
    pub fn tile_size(&self) -> Vec2 {
        self.contents.tile_size
    }

    /// The colour that the editor has behind it.
    pub fn background(&self) -> Option<Color> {
        self.contents.background
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The same level with one of its properties replaced, or added. A [`Stage`](crate::Stage) and [`Level::world`]
    /// read them, so `level.with_property("guess", false)` turns their guessing off.
    pub fn with_property(&self, name: &str, value: impl ToString) -> Self {
        let value = value.to_string();
        Self {
            contents: Arc::clone(&self.contents),
            properties: Arc::new(self.properties.with_text(name, &value)),
            changes: [&self.changes[..], &[(name.to_owned(), value)]].concat().into(),
        }
    }

    /// The names of all the levels in its LDtk project; none for Tiled.
    pub fn siblings(&self) -> &[String] {
        &self.contents.siblings
    }

    /// Where its top left corner is in its LDtk world, in pixels. It is 0, 0 for Tiled.
    pub fn world_position(&self) -> Vec2 {
        Vec2::from_array(self.contents.place.position)
    }

    /// Which floor of its LDtk world it is on. Those above have higher numbers.
    pub fn world_depth(&self) -> i32 {
        self.contents.place.depth
    }

    /// The name of each level that touches it in its LDtk world, and which way that lies: `(1, 0)` is to the right,
    /// `(-1, -1)` is at the top left corner, and `(0, 0)` overlaps it or is on another floor.
    pub fn neighbours(&self) -> impl Iterator<Item = (&str, Vec2)> {
        self.contents.place.neighbours.iter().map(|(name, way)| (name.as_str(), Vec2::from_array(*way)))
    }

    /// Its layers from back to front, with those of groups in their places.
    pub fn layers(&self) -> &[Layer] {
        &self.contents.layers
    }

    /// The layers that have no objects, from back to front: what to draw behind sprites that were made of those.
    pub fn scenery(&self) -> impl Iterator<Item = &Layer> {
        self.layers().iter().filter(|layer| layer.objects().is_empty())
    }

    /// The first layer of this name, in any letter case.
    pub fn layer(&self, name: &str) -> Result<&Layer> {
        if let Some(layer) = self.layers().iter().find(|layer| layer.name().eq_ignore_ascii_case(name)) {
            return Ok(layer);
        }
        let names = self.layers().iter().map(Layer::name);
        Err(unknown_name("layer", name, names).in_file(self.file()))
    }

    /// The objects of every layer.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers().iter().flat_map(Layer::objects)
    }

    /// The first object of this name, in any letter case, or the one with this [iid](Object::iid).
    pub fn object(&self, name: &str) -> Result<&Object> {
        let has_iid = |object: &Object| !name.is_empty() && object.iid() == name;
        if let Some(object) = self.objects().find(|object| object.name().eq_ignore_ascii_case(name) || has_iid(object))
        {
            return Ok(object);
        }
        let mut names = BTreeSet::new();
        names.extend(self.objects().map(Object::name).filter(|name| !name.is_empty()));
        Err(unknown_name("object", name, names).in_file(self.file()))
    }

    /// The object that a property refers to, if that is in this level. A reference from LDtk is a group, whose text
    /// `level` names the level to look in.
    pub fn referred_to(&self, reference: &Property) -> Option<&Object> {
        match reference {
            // Tiled writes 0 for a reference to nothing.
            Property::Number(id) if *id > 0.0 => self.objects().find(|object| f64::from(object.id()) == *id),
            Property::Group(parts) => {
                let iid = parts.text("entityIid")?;
                self.objects().find(|object| object.iid() == iid)
            }
            _ => None,
        }
    }

    /// The names of its own file and of those that it uses, without folders or endings.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &str> {
        self.contents.file_names.iter().map(String::as_str)
    }

    /// Where the editor's 0, 0 is. It is elsewhere only for a room of a world.
    pub(crate) fn origin(&self) -> Vec2 {
        self.contents.origin
    }

    pub(crate) fn editor(&self) -> Editor {
        self.contents.editor
    }

    /// The name of its file, for messages.
    pub(crate) fn file(&self) -> &str {
        &self.contents.file
    }

    pub(crate) fn is_orthogonal(&self) -> bool {
        self.contents.is_orthogonal
    }

    /// Whether both are clones of one level. A level that has been reloaded is another.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.contents, &other.contents)
    }

    /// Prints notes about it, but not again at each restart.
    pub(crate) fn tell_once(&self, notes: &[String]) {
        for note in notes {
            self.print_once(format!("{}: {note}", self.contents.file));
        }
    }

    pub(crate) fn print_once(&self, line: String) {
        let mut told = self.contents.told.lock().unwrap_or_else(PoisonError::into_inner);
        if !told.contains(&line) {
            system::notice(&line);
            told.insert(line);
        }
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_tuple("Level").field(&self.contents.file).finish()
    }
}
