//! A world of rooms, from an LDtk project or a Tiled `.world`, that bodies walk through from one to the next.
//!
//! ```
//! # use pixhop::prelude::*;
//! struct Explorer {
//!     rooms: Rooms,
//!     hero: Platformer,
//! }
//!
//! impl Game for Explorer {
//!     fn update(&mut self, tick: &mut Tick) {
//!         self.hero.update(&self.rooms.world, tick.input);
//!         self.rooms.update(tick, self.hero.body.rect());
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         self.rooms.draw_with(canvas, |canvas| canvas.rect(self.hero.body.rect(), Color::RED));
//!     }
//! }
//!
//! let build = |setup: &mut Setup| {
//!     let rooms = Rooms::new(setup, "rooms/house.world")?;
//!     let hero = Platformer::new(rooms.object("player")?.rect(), 40.0, 0.3, 100.0);
//!     Ok(Explorer { rooms, hero })
//! };
//! let mut run = App::new("Explorer").folder("tests/cases").start(build)?;
//! assert_eq!(run.hold("right", 70).game.rooms.current().name(), "east");
//! # Ok::<(), Error>(())
//! ```

mod atlas;
mod crates;
mod drawing;
pub(super) mod edges;
mod objects;
mod tiles;

use std::collections::BTreeSet;
use std::sync::Arc;

use atlas::Atlas;
pub use atlas::Room;
use crates::Crates;
use tiles::Changes;
pub use tiles::RoomTile;

use crate::game_loop::{Setup, Tick};
use crate::media::{Assets, Camera};
use crate::things::{Level, World};
use crate::values::{Rect, Result, StateKey};

/// The rooms of a world, with what the game has changed in them. All positions are pixels of the whole world.
///
/// A room is loaded when the player first comes next to it. Clones share all that has not changed.
#[derive(Clone)]
#[non_exhaustive]
pub struct Rooms {
    /// The terrain of the loaded rooms. An edge is open where another room lies beyond it, and a wall where none does.
    /// Seen from the side, the top and the bottom are always open.
    pub world: World,
    /// It stays in the current room.
    pub camera: Camera,
    /// How long the camera takes to reach the next room; 0.4 by default.
    pub slide_seconds: f64,
    atlas: Arc<Atlas>,
    current: usize,
    /// The rooms whose terrain is in the world, in the order in which they came.
    loaded: Arc<Vec<usize>>,
    /// The iids of the objects that have been removed.
    removed: Arc<BTreeSet<String>>,
    changes: Arc<Changes>,
    /// The classes and names of the objects that are not drawn with their layers.
    claimed: Arc<Vec<String>>,
    crates: Arc<Crates>,
    /// The screen, as the camera last knew it.
    screen: Rect,
    is_new: bool,
}

impl Rooms {
    /// Loads an LDtk project, a Tiled `.world` or a single map, and starts in its first room.
    pub fn new(setup: &mut Setup, path: &str) -> Result<Self> {
        Self::open(setup, path, None)
    }

    /// The same, starting in the room of this name.
    pub fn starting_in(setup: &mut Setup, path: &str, room: &str) -> Result<Self> {
        Self::open(setup, path, Some(room))
    }

    fn open(setup: &mut Setup, path: &str, room: Option<&str>) -> Result<Self> {
        let atlas = Atlas::load(setup, path)?;
        let current = room.map_or(Ok(0), |name| atlas.find(name))?;
        let mut rooms = Self {
            world: World::new(),
            camera: Camera::new(setup.screen()),
            slide_seconds: 0.4,
            atlas: Arc::new(atlas),
            current,
            loaded: Arc::default(),
            removed: Arc::default(),
            changes: Arc::default(),
            claimed: Arc::default(),
            crates: Arc::default(),
            screen: setup.screen(),
            is_new: true,
        };
        rooms.load_around(setup, current)?;
        rooms.camera.bounds = Some(rooms.current().rect());
        rooms.camera.jump_to(rooms.current().rect());
        Ok(rooms)
    }

    /// Every room, in the file's order.
    pub fn all(&self) -> &[Room] {
        &self.atlas.rooms
    }

    /// The room that the player is in, or was in last.
    pub fn current(&self) -> &Room {
        &self.atlas.rooms[self.current]
    }

    /// The room of this name, in any letter case.
    pub fn room(&self, name: &str) -> Option<&Room> {
        self.all().iter().find(|room| room.name().eq_ignore_ascii_case(name))
    }

    /// The rooms that share some of an edge with this one.
    pub fn neighbours(&self, room: &Room) -> impl Iterator<Item = &Room> {
        self.all().iter().filter(move |other| other.is_beside(room))
    }

    /// The layers and properties of the current room.
    pub fn level(&self) -> &Level {
        &self.atlas.contents(self.current).level
    }

    /// Takes one tick, after the player has moved: updates the world, and follows the player with the camera.
    ///
    /// It returns true when the player has come into a room, and on the first tick. That is the time to
    /// [claim](Rooms::claim) its enemies. If a room cannot be loaded, the game ends with the error.
    pub fn update(&mut self, tick: &mut Tick, player: impl Into<Rect>) -> bool {
        let player = player.into();
        self.world.update();
        if self.screen != tick.screen() {
            self.screen = tick.screen();
            self.camera.resize(self.screen);
        }
        let mut has_entered = std::mem::take(&mut self.is_new);
        let mut has_jumped = has_entered;
        if !self.current().rect().contains_point(player.center())
            && let Some(next) = self.all().iter().position(|room| room.rect().contains_point(player.center()))
        {
            if let Err(error) = tick.assets.change(|assets| self.load_around(assets, next)) {
                tick.fail(error);
                return false;
            }
            has_jumped |= !self.all()[next].is_beside(self.current());
            has_entered = true;
            self.current = next;
            self.camera.slide_to(self.current().rect(), self.slide_seconds);
        }
        if has_entered {
            self.put_crates_back(player);
        }
        if has_jumped {
            self.camera.jump_to(player);
        } else {
            self.camera.follow(player);
        }
        has_entered
    }

    /// Call this from [`Game::reload`](crate::Game::reload), to follow files that were saved while the game runs.
    pub fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        let mut new = self.clone();
        let mut atlas = Atlas::load(setup, &self.atlas.path)?;
        atlas.is_top_down = self.atlas.is_top_down.clone();
        new.atlas = Arc::new(atlas);
        new.current = new.atlas.find(self.current().name()).unwrap_or(0);
        new.world.remove_rooms();
        new.loaded = Arc::default();
        new.changes = Arc::default();
        new.load_around(setup, new.current)?;
        new.camera.bounds = Some(new.current().rect());
        new.is_new = true;
        *self = new;
        Ok(())
    }

    /// Loads a room and all that touch it, so that a body that is across an edge meets the walls on both sides.
    fn load_around(&mut self, assets: &mut Assets, index: usize) -> Result<()> {
        for room in self.rooms_around(index).collect::<Vec<_>>() {
            self.load(assets, room)?;
        }
        Ok(())
    }

    /// A room, and then all that touch it.
    fn rooms_around(&self, index: usize) -> impl Iterator<Item = usize> {
        let around = self.all()[index].rect().inflated((2, 2));
        let touches = move |&other: &usize| other != index && self.all()[other].rect().overlaps(around);
        std::iter::once(index).chain((0..self.all().len()).filter(touches))
    }

    fn load(&mut self, assets: &mut Assets, index: usize) -> Result<()> {
        if self.loaded.contains(&index) {
            return Ok(());
        }
        let contents = self.atlas.load_room(assets, index)?;
        self.world.add_room(index, &contents.terrain);
        for object in contents.level.objects().filter(|object| self.removed.contains(object.iid())) {
            self.world.remove_object(object);
        }
        Arc::make_mut(&mut self.loaded).push(index);
        Ok(())
    }
}

impl std::fmt::Debug for Rooms {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Rooms").field("current", self.current()).finish_non_exhaustive()
    }
}

impl StateKey {
    /// Adds the current room, the objects that have been removed, and the tiles that have been changed.
    pub fn add_rooms(&mut self, rooms: &Rooms) {
        self.add_place(rooms.current as u64);
        for iid in rooms.removed.iter() {
            self.add(iid);
        }
        for (&(room, layer, cell), tile) in rooms.changes.iter() {
            self.add((room as u64, layer as u64, cell, tile.as_ref().map(|tile| tile.tile().id())));
        }
    }
}
