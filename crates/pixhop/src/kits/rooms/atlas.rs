//! What never changes in a world: where its rooms are, and what is in each once it has been loaded.

use std::sync::OnceLock;

use pixhop_formats::unknown_name;

use super::edges;
use crate::kits::stage::OpenTerrain;
use crate::media::Assets;
use crate::things::{Level, World};
use crate::values::{Rect, Result};

/// One room of a world, which may not have been loaded yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    name: String,
    rect: Rect,
}

impl Room {
    /// Its name in LDtk, or that of its Tiled file without the ending.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is in the world. The other floors and worlds of an LDtk project are laid out far below the first.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Rooms that meet only at a corner are not beside each other.
    pub(super) fn is_beside(&self, other: &Self) -> bool {
        self != other && [(2, 0), (0, 2)].into_iter().any(|growth| self.rect.inflated(growth).overlaps(other.rect))
    }
}

pub(super) struct Contents {
    pub level: Level,
    pub terrain: World,
    /// The first of the layers that are drawn in front of the player.
    pub foreground: usize,
    /// The serial numbers of the objects that mark the player's start.
    pub starts: Vec<u64>,
}

pub(super) struct Atlas {
    pub path: String,
    pub rooms: Vec<Room>,
    /// Every copy of the game shares these, so a search works each out once.
    contents: Vec<OnceLock<Contents>>,
    /// The first room to be loaded prints the guesses of all, so that each is printed once.
    speaker: OnceLock<Level>,
    /// The first room to be loaded decides this for all that do not say.
    pub is_top_down: OnceLock<bool>,
}

impl Atlas {
    pub fn load(assets: &mut Assets, path: &str) -> Result<Self> {
        let mut rooms = Vec::new();
        for room in &assets.world_map(path)?.rooms {
            rooms.push(Room { name: room.name.clone(), rect: Rect::from_array(room.rect) });
        }
        let contents = rooms.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { path: path.to_owned(), rooms, contents, speaker: OnceLock::new(), is_top_down: OnceLock::new() })
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        let index = self.rooms.iter().position(|room| room.name.eq_ignore_ascii_case(name.trim()));
        index.ok_or_else(|| unknown_name("room", name, self.rooms.iter().map(Room::name)).in_file(&self.path))
    }

    /// Those of a room that has been loaded.
    pub fn contents(&self, index: usize) -> &Contents {
        self.contents[index].get().expect("a room is loaded before it is used")
    }

    pub fn load_room(&self, assets: &mut Assets, index: usize) -> Result<&Contents> {
        if let Some(contents) = self.contents[index].get() {
            return Ok(contents);
        }
        let level = assets.room(&self.path, index)?;
        let OpenTerrain { world: mut terrain, is_top_down, foreground, starts, mut guesses } =
            OpenTerrain::of(&level, self.is_top_down.get().copied())?;
        self.is_top_down.get_or_init(|| is_top_down);
        let room = &self.rooms[index];
        if level.rect().size() != room.rect.size() && level.rect().top_left() == room.rect.top_left() {
            guesses.push(format!("the world gives {} another size than its map has; save the world again", room.name));
        }
        self.speaker.get_or_init(|| level.clone()).tell_once(&guesses);
        for wall in edges::walls(room.rect, self.rooms.iter().map(Room::rect), is_top_down) {
            terrain.add(wall);
        }
        Ok(self.contents[index].get_or_init(|| Contents { level, terrain, foreground, starts }))
    }
}
