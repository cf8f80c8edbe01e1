//! What never changes while a map is played: its terrain, and the things in it.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::casting::{self, LayerCast};
use super::guessing::{self, View};
use super::guide::Guide;
use super::patrol::patrol;
use super::properties::flag;
use super::roles::{Basis, Role, Roles};
use super::spawn::Spawn;
use super::thing::Thing;
use crate::things::{Index, Level, Omitted, Solid, World};
use crate::values::{Anchor, Error, Outline, Rect, Result, Rules, Vec2};

/// A map may reach this many pixels from zero.
const FARTHEST_EDGE: f64 = 1e8;
const WALL_THICKNESS: f64 = 1000.0;
/// The walls at a map's sides are this many pixels taller than it, so that nobody jumps over them.
const EXTRA_WALL_HEIGHT: f64 = 200_000.0;
/// A checkpoint or a goal is an area if it is higher than this many players, or tiles if those are higher.
const HIGHEST_POST: f64 = 3.0;
/// The lamp or flag of such an area is this many tiles or players high.
const HEIGHT_OF_A_POST: f64 = 1.5;
/// No more cells than this are searched for a place to stand, so that a heap of huge ones takes no long time.
const MOST_CELLS_OF_AREAS: f64 = 1e6;
/// A guessed goal within this many tiles of the start is the way in.
const TILES_FROM_THE_WAY_IN: f64 = 1.0;

pub(crate) struct Course {
    pub level: Level,
    pub is_top_down: bool,
    /// Why it is seen from above, if that is only a guess.
    pub reasons_for_top: Option<Vec<&'static str>>,
    pub has_walls: bool,
    pub rules: Rules,
    pub world: World,
    /// Only a stage looks for the start. It is empty until then.
    pub start: Spawn,
    /// Where the start is marked.
    pub markers: Vec<Vec2>,
    pub marking_objects: Vec<u64>,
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
    pub partly_cast_layers: BTreeSet<String>,
    /// Whether a guessed goal was so near the start that it was left out.
    pub has_a_way_in: bool,
    /// The guide is made when a search first needs it.
    pub guide: OnceLock<Guide>,
    /// So is this list of the enemies that may be needed to bounce off, by their indices.
    pub stepping_stones: OnceLock<Vec<usize>>,
}

impl Course {
    /// `usual_view` is for a map that states none. With none of those either, it is guessed.
    pub fn new(level: &Level, roles: &Roles, usual_view: Option<View>) -> Result<Self> {
        let mut course = Self::with_open_edges(level, roles, usual_view)?;
        course.add_walls();
        Ok(course)
    }

    pub fn with_open_edges(level: &Level, roles: &Roles, usual_view: Option<View>) -> Result<Self> {
        let area = level.rect();
        let farthest_edge = area.x.abs().max(area.y.abs()) + area.w.max(area.h);
        if !level.is_orthogonal() || farthest_edge > FARTHEST_EDGE {
            return Err(Error::new(
                "only orthogonal maps of up to 100 million pixels a side can be played; this one can be drawn",
            ));
        }
        let rules = Rules::in_force();
        let may_guess = rules == Rules::FirstRelease || flag(level, "guess") != Some(false);
        let known_view = stated_view(level)?.or(usual_view);
        let mut reasons_for_top = None;
        if known_view.is_none() && may_guess && rules == Rules::Today {
            reasons_for_top = guessing::reasons_for_top(level, roles);
        }
        let view = known_view.unwrap_or(if reasons_for_top.is_some() { View::Top } else { View::Side });
        let is_top_down = view == View::Top;
        let casts = if rules == Rules::FirstRelease {
            guessing::first_release::cast(level, roles, is_top_down)
        } else if may_guess {
            guessing::roles(level, roles, view)
        } else {
            guessing::stated_roles(level, roles)
        };
        let mut course = Self {
            level: level.clone(),
            is_top_down,
            reasons_for_top,
            has_walls: casts
                .iter()
                .any(|cast| !cast.shapes.is_empty() || cast.all().any(|cast| cast.role == Role::Solid)),
            rules,
            world: World::new(),
            start: Spawn::default(),
            markers: casting::markers(level, &casts, |_| true),
            marking_objects: casting::marking_objects(level, &casts),
            things: Vec::new(),
            index: Index::default(),
            bare: Vec::new(),
            omitted: Vec::new(),
            foreground: first_foreground_layer(level, &casts),
            guesses: casting::guesses(&casts),
            partly_cast_layers: casting::partly_cast_layers(level, &casts),
            has_a_way_in: false,
            guide: OnceLock::new(),
            stepping_stones: OnceLock::new(),
        };
        for (layer, cast) in level.layers().iter().zip(&casts) {
            course.add_layer(layer, cast)?;
        }
        Ok(course)
    }

    /// Keeps the player in the map. Seen from the side, it is left open above and below.
    pub fn add_walls(&mut self) {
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
        let cell = self.level.tile_size();
        let mut start = self.start.rect;
        let mut doorway = start;
        if self.rules == Rules::Today {
            self.place_posts();
            // A player who starts in the air is to be as safe where they land.
            if !self.is_top_down
                && let Some(floor) = self.world.floor_under(start, self.level.rect().bottom() - start.bottom())
            {
                start.h = floor - start.y;
            }
            doorway = start.inflated(cell * (TILES_FROM_THE_WAY_IN * 2.0));
        }
        // A guessed door that the player starts at is the way in.
        let is_way_in =
            |thing: &Thing| thing.role == Role::Goal && thing.basis != Basis::Stated && thing.rect.overlaps(doorway);
        self.has_a_way_in = self.things.iter().any(is_way_in);
        self.things.retain(|thing| !is_way_in(thing));
        let mut removable = 0;
        for thing in &mut self.things {
            if thing.is_removable() {
                thing.bit = removable;
                removable += 1;
            }
            if thing.role == Role::Enemy && thing.track.is_none() && !self.is_top_down {
                patrol(thing, &self.world, cell, start);
            }
        }
        self.index_things();
        removable
    }

    pub fn index_things(&mut self) {
        self.index = Index::new(self.things.iter().map(Thing::range).zip(0..).collect());
    }

    /// Finds a place for the lamp or the flag of each checkpoint and goal that is as large as a room.
    fn place_posts(&mut self) {
        let cell = self.level.tile_size();
        let player = self.start.rect.size();
        let height = player.y.max(cell.y);
        let mut cells_left = MOST_CELLS_OF_AREAS;
        for index in 0..self.things.len() {
            let Thing { role, rect, .. } = self.things[index];
            if matches!(role, Role::Checkpoint | Role::Goal) && rect.h > height * HIGHEST_POST {
                cells_left -= rect.w / cell.x * rect.h / cell.y;
                let foot = if cells_left > 0.0 { self.foot_in(rect, player) } else { rect.point(Anchor::BOTTOM) };
                self.things[index].post =
                    Some(Rect::anchored(Anchor::BOTTOM, foot, (cell.x, height * HEIGHT_OF_A_POST)));
            }
        }
    }

    /// The range of each thing that has this role.
    pub fn rects_of(&self, role: Role) -> Vec<Rect> {
        self.things.iter().filter(|thing| thing.role == role).map(Thing::range).collect()
    }
}

fn stated_view(level: &Level) -> Result<Option<View>> {
    let Some(view) = level.properties().text("view") else { return Ok(None) };
    match view.trim().to_ascii_lowercase().as_str() {
        // A class in Tiled gives every map the property, filled in or not.
        "" if Rules::in_force() == Rules::Today => Ok(None),
        "side" => Ok(Some(View::Side)),
        "top" => Ok(Some(View::Top)),
        other => Err(pixhop_formats::unknown_name("view", other, ["side", "top"])),
    }
}

/// The foreground is the last layers of a map that draw anything, for as long as they are scenery with a name that
/// says so.
fn first_foreground_layer(level: &Level, casts: &[LayerCast]) -> usize {
    let mut first = casts.len();
    for (index, (layer, cast)) in level.layers().iter().zip(casts).enumerate().rev() {
        let is_scenery = cast.all().all(|cast| cast.role == Role::Decoration);
        let draws_nothing = !layer.data.visible
            || layer.data.stamps.is_empty()
                && !layer.is_used.contains(&true)
                && layer.objects().iter().all(|object| object.data.stamp.is_none());
        if is_scenery && guessing::is_named_foreground(layer.name()) {
            first = index;
        } else if !draws_nothing {
            break;
        }
    }
    first
}
