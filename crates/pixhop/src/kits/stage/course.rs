//! What never changes while a map is played: its terrain, and the things in it.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::casting::{self, LayerCast};
use super::guide::Guide;
use super::patrol::patrol;
use super::roles::{Basis, Role, Roles};
use super::spawn::Spawn;
use super::thing::Thing;
use crate::things::{Index, Level, Omitted, Solid, World};
use crate::values::{Error, Outline, Rect, Result, Rules, Vec2};

/// A map may reach this many pixels from zero.
const FARTHEST_EDGE: f64 = 1e8;
const WALL_THICKNESS: f64 = 1000.0;
/// The walls at a map's sides are this many pixels taller than it, so that nobody jumps over them.
const EXTRA_WALL_HEIGHT: f64 = 200_000.0;
/// Scenery with one of these in its name is drawn in front of the player.
const FOREGROUND_WORDS: [&str; 4] = ["fore", "fg", "front", "above"];

pub(super) struct Course {
    pub level: Level,
    pub is_top_down: bool,
    pub rules: Rules,
    pub world: World,
    /// Only a stage looks for the start. It is empty until then.
    pub start: Spawn,
    /// Where the start is marked.
    pub markers: Vec<Vec2>,
    pub things: Vec<Thing>,
    /// Finds the things that are near a place.
    pub index: Index,
    /// Terrain with no art of its own.
    pub bare: Vec<(Role, Outline)>,
    /// What each layer leaves for the stage to draw.
    pub omitted: Vec<Omitted>,
    /// The first of the layers that are drawn in front of the player.
    pub foreground: usize,
    /// Each role that was guessed, and the name that it rests on.
    pub guesses: BTreeSet<(Role, String)>,
    pub notes: Vec<String>,
    /// The guide is made when a search first needs it.
    pub guide: OnceLock<Guide>,
}

impl Course {
    pub fn new(level: &Level, roles: &Roles) -> Result<Self> {
        let area = level.rect();
        let farthest_edge = area.x.abs().max(area.y.abs()) + area.w.max(area.h);
        if !level.is_orthogonal() || farthest_edge > FARTHEST_EDGE {
            return Err(Error::new(
                "only orthogonal maps of up to 100 million pixels a side can be played; this one can be drawn",
            ));
        }
        let is_top_down = is_top_down(level)?;
        let rules = Rules::in_force();
        let casts = casting::cast(level, roles, is_top_down, rules);
        let mut course = Self {
            level: level.clone(),
            is_top_down,
            rules,
            world: World::new(),
            start: Spawn::default(),
            markers: casting::markers(level, &casts),
            things: Vec::new(),
            index: Index::default(),
            bare: Vec::new(),
            omitted: Vec::new(),
            foreground: first_foreground_layer(level, &casts),
            guesses: casting::guesses(&casts),
            notes: Vec::new(),
            guide: OnceLock::new(),
        };
        for (layer, cast) in level.layers().iter().zip(&casts) {
            course.add_layer(layer, cast)?;
        }
        course.add_walls();
        Ok(course)
    }

    /// Keeps the player in the map. Seen from the side, it is left open above and below.
    fn add_walls(&mut self) {
        let area = self.level.rect();
        let tall = area.inflated((0.0, EXTRA_WALL_HEIGHT));
        self.world.add(Solid::map_edge((area.x - WALL_THICKNESS, tall.y, WALL_THICKNESS, tall.h)));
        self.world.add(Solid::map_edge((area.right(), tall.y, WALL_THICKNESS, tall.h)));
        if self.is_top_down {
            self.world.add(Solid::map_edge((area.x, area.y - WALL_THICKNESS, area.w, WALL_THICKNESS)));
            self.world.add(Solid::map_edge((area.x, area.bottom(), area.w, WALL_THICKNESS)));
        }
    }

    /// Sets enemies walking and makes things findable, once the start is known. Returns how many can be removed.
    pub fn finish(&mut self) -> usize {
        let start = self.start.rect;
        // A guessed door that the player starts at is the way in.
        let is_way_in =
            |thing: &Thing| thing.role == Role::Goal && thing.basis != Basis::Stated && thing.rect.overlaps(start);
        self.things.retain(|thing| !is_way_in(thing));
        let mut removable = 0;
        let mut ranges = Vec::new();
        for (index, thing) in self.things.iter_mut().enumerate() {
            if thing.is_removable() {
                thing.bit = removable;
                removable += 1;
            }
            if thing.role == Role::Enemy && thing.track.is_none() && !self.is_top_down {
                patrol(thing, &self.world, self.level.tile_size(), start);
            }
            ranges.push((thing.range(), index as u32));
        }
        self.index = Index::new(ranges);
        removable
    }

    /// The range of each thing that has this role.
    pub fn rects_of(&self, role: Role) -> Vec<Rect> {
        self.things.iter().filter(|thing| thing.role == role).map(Thing::range).collect()
    }
}

fn is_top_down(level: &Level) -> Result<bool> {
    let view = level.properties().text("view").unwrap_or("side");
    match view.trim().to_lowercase().as_str() {
        "side" => Ok(false),
        "top" => Ok(true),
        other => Err(pixhop_formats::unknown_name("view", other, ["side", "top"])),
    }
}

/// The foreground is the last layers of a map, for as long as they are scenery with a name that says so.
fn first_foreground_layer(level: &Level, casts: &[LayerCast]) -> usize {
    let mut first = casts.len();
    for (layer, cast) in level.layers().iter().zip(casts).rev() {
        let name = layer.name().to_lowercase();
        let is_named_foreground = FOREGROUND_WORDS.iter().any(|word| name.contains(word));
        let is_scenery = cast.all().all(|cast| cast.role == Role::Decoration);
        if !is_named_foreground || !is_scenery {
            break;
        }
        first -= 1;
    }
    first
}
