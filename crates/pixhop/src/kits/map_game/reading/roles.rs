//! Gives every level its roles. What a door or a portal is depends on the rest of the game.

use std::collections::{BTreeMap, BTreeSet};

use pixhop_formats::map::Label;

use super::colors::color_of;
use super::links::{is_given, way_on};
use super::notes::Notes;
use super::source::Source;
use super::{spelling, tracks};
use crate::game_loop::Setup;
use crate::kits::stage::Role;
use crate::kits::stage::casting::LayerCast;
use crate::kits::stage::course::Course;
use crate::kits::stage::guessing::things::MOST_DOORS_TO_A_GOAL;
use crate::kits::stage::guessing::{self, View};
use crate::kits::stage::roles::{Basis, Casting, NAMES, NAMES_IN_A_GAME, Names, Roles, first};
use crate::kits::stage::thing::Thing;
use crate::things::{Layer, Level, Object, Solid};
use crate::values::Result;

/// A layer that fills more than this share of its cells is a background, and no picture of a sign or a goal.
const SHARE_OF_A_BACKGROUND: f64 = 0.3;
/// Each crate is tried against every other on each tick.
const MOST_CRATES: usize = 200;

/// What a whole game has in it, which decides what the doors and portals of each level are.
pub(super) struct Census {
    settings: Vec<(String, Role)>,
    has_a_goal: bool,
    can_open_doors: bool,
    has_portals: bool,
}

impl Census {
    pub fn of(setup: &Setup, sources: &[Source]) -> Result<Self> {
        let levels: Vec<&Level> = sources.iter().map(|source| &source.level).collect();
        let known = [&NAMES[..], &NAMES_IN_A_GAME].concat();
        let roles = Roles::new(setup.settings("role"), &levels, &known).map_err(|error| sources[0].blame(error))?;
        let mut census =
            Self { settings: roles.settings, has_a_goal: false, can_open_doors: false, has_portals: false };
        for level in levels {
            let stated = census.stated_roles(level);
            let has = |role: Role| stated.iter().flat_map(LayerCast::all).any(|cast| cast.role == role);
            let mut portals =
                labels_of(level, &stated, Role::Portal).chain(level.layers().iter().map(|layer| &layer.data.label));
            census.has_a_goal |= has(Role::Goal);
            let mut enemies = labels_of(level, &stated, Role::Enemy);
            census.can_open_doors |= has(Role::Key) || has(Role::Switch);
            census.can_open_doors |= enemies.any(|label| label.properties.get("opens").is_some_and(is_given));
            census.has_portals |= has(Role::Portal) && portals.any(|label| way_on(&label.properties).is_some());
        }
        Ok(census)
    }

    /// The roles in each layer, if every door and portal were taken at its word.
    fn stated_roles(&self, level: &Level) -> Vec<LayerCast> {
        guessing::stated_roles(
            level,
            &Roles { settings: self.settings.clone(), of_a_game: Some(&stated_in_a_game), paths: Vec::new() },
        )
    }

    /// Where nothing could open a door, or no portal leads anywhere, they are left to be guessed as the goal.
    fn course_of(&self, source: &Source, view: Option<View>) -> Result<Course> {
        let paths = tracks::paths_in(&source.level).map(|path| path.serial).collect();
        let of_this_game = |names: &Names| {
            stated_in_a_game(names).filter(|cast| match cast.role {
                Role::Door => self.can_open_doors || self.has_a_goal && color_of(&names.label.properties).is_some(),
                Role::Portal => self.has_portals,
                _ => true,
            })
        };
        let roles = Roles { settings: self.settings.clone(), of_a_game: Some(&of_this_game), paths };
        Course::with_open_edges(&source.level, &roles, view).map_err(|error| source.blame(error))
    }
}

pub(super) fn cast(census: &Census, sources: &[Source], notes: &mut Notes) -> Result<Vec<Course>> {
    let stated: Vec<Vec<LayerCast>> = sources.iter().map(|source| census.stated_roles(&source.level)).collect();
    let mut courses = Vec::new();
    // Where no room of a region states its view, the guess for the first holds for all.
    let mut views = BTreeMap::new();
    for (source, stated) in sources.iter().zip(&stated) {
        let mut course = census.course_of(source, views.get(&source.region).copied())?;
        views.entry(source.region).or_insert(if course.is_top_down { View::Top } else { View::Side });
        if source.neighbours.is_empty() {
            course.add_walls();
        }
        fix_extra_crates(source, &mut course, notes);
        show_what_has_no_art(&mut course);
        spelling::check(source, &course, stated, notes);
        // What is said of a layer holds for each thing in it.
        for thing in &mut course.things {
            thing.properties =
                std::mem::take(&mut thing.properties).over(source.level.layers()[thing.layer].properties());
        }
        courses.push(course);
    }
    drop_false_goals(sources, &mut courses);
    warn_of_idle(sources, &courses, &stated, Role::Door, "the game has no key or switch", notes);
    warn_of_idle(sources, &courses, &stated, Role::Portal, "no portal has a property \"to\"", notes);
    Ok(courses)
}

/// One of the roles that a whole game adds, if that is what is stated.
fn stated_in_a_game(names: &Names) -> Option<Casting> {
    let in_a_game = |name: &str| Role::among(&NAMES_IN_A_GAME, name);
    let any = |name: &str| Role::named(name).or(in_a_game(name));
    let by_class = first(&[&names.label.class], Basis::Stated, any);
    // An object that is named "player" and has the flag `double_jump` is the player, and no pick-up.
    let as_in_a_stage = || first(&names.own, Basis::Stated, Role::named);
    let by_any_name = || first(&[&names.own[..], &[names.tile_class], &names.layer].concat(), Basis::Stated, any);
    let mut cast = by_class.or_else(as_in_a_stage).or_else(by_any_name)?;
    // A false wall is painted with the same tiles as a true one, so only its layer can tell them apart.
    if cast.role == Role::Solid
        && let Some(of_layer) = first(&names.layer, Basis::Stated, in_a_game).filter(|cast| cast.role == Role::Secret)
    {
        cast = of_layer;
    }
    if in_a_game(cast.role.name()).is_some() { Some(cast) } else { None }
}

/// Makes the crates that are past the limit into blocks that only look like crates.
fn fix_extra_crates(source: &Source, course: &mut Course, notes: &mut Notes) {
    for thing in course.things.iter_mut().filter(|thing| thing.role == Role::Crate).skip(MOST_CRATES) {
        thing.role = if thing.sprite.is_some() { Role::Decoration } else { Role::Solid };
        course.world.add(Solid::block(thing.rect));
        notes.warn_once(source, format!("only the first {MOST_CRATES} crates of a level can be pushed"));
    }
}

/// The objects that have a role.
pub(super) fn objects_of<'a>(level: &'a Level, casts: &'a [LayerCast], role: Role) -> impl Iterator<Item = &'a Object> {
    let all = level.layers().iter().zip(casts).flat_map(|(layer, casts)| layer.objects().iter().zip(&casts.objects));
    all.filter(move |(_, cast)| cast.as_ref().is_some_and(|cast| cast.role == role)).map(|(object, _)| object)
}

/// The labels of the objects and of the kinds of tile that have a role.
fn labels_of<'a>(level: &'a Level, casts: &'a [LayerCast], role: Role) -> impl Iterator<Item = &'a Label> {
    let tiles = level.layers().iter().zip(casts).flat_map(|(layer, casts)| layer.tiles.iter().zip(&casts.tiles));
    let tiles = tiles.filter(move |(_, cast)| cast.as_ref().is_some_and(|cast| cast.role == role));
    tiles.map(|(tile, _)| &tile.label).chain(objects_of(level, casts, role).map(|object| &object.data.label))
}

/// A stage leaves a box undrawn if any tile is under it. That would hide every goal and sign in front of a sky.
fn show_what_has_no_art(course: &mut Course) {
    let is_no_background = |layer: &&Layer| {
        let cells = &layer.data.grid.cells;
        let filled = cells.iter().filter(|cell| cell.tile().is_some()).count();
        layer.data.visible && (filled as f64) < cells.len() as f64 * SHARE_OF_A_BACKGROUND
    };
    let is_hidden = |thing: &Thing| {
        let is_to_be_found =
            matches!(thing.role, Role::Goal | Role::Checkpoint | Role::Spring | Role::Sign | Role::Portal);
        let is_a_box = thing.object.as_ref().is_some_and(|object| object.data.stamp.is_none());
        is_to_be_found && is_a_box && thing.is_drawn_by_layer && thing.basis == Basis::Stated
    };
    if !course.things.iter().any(is_hidden) {
        return;
    }
    let layers: Vec<&Layer> = course.level.layers().iter().filter(is_no_background).collect();
    for thing in course.things.iter_mut().filter(|thing| is_hidden(thing)) {
        thing.is_drawn_by_layer = layers.iter().any(|layer| layer.tile_at(thing.rect.center()).is_some());
    }
}

/// Each level has been guessed at by itself, but the rules about goals hold for joined rooms as a whole.
fn drop_false_goals(sources: &[Source], courses: &mut [Course]) {
    #[derive(Default)]
    struct Count {
        stated_goals: usize,
        exits: usize,
        doors: usize,
    }
    let mut counts: BTreeMap<usize, Count> = BTreeMap::new();
    for (source, course) in sources.iter().zip(&*courses).filter(|(source, _)| !source.neighbours.is_empty()) {
        let count = counts.entry(source.region).or_default();
        count.stated_goals +=
            course.things.iter().filter(|it| it.role == Role::Goal && it.basis == Basis::Stated).count();
        count.exits +=
            course.guesses.iter().filter(|(role, name)| *role == Role::Goal && !guessing::means_a_door(name)).count();
        count.doors += source.level.objects().filter(|object| is_called_a_door(object)).count();
    }
    for (source, course) in sources.iter().zip(courses) {
        let Some(count) = counts.get(&source.region) else { continue };
        let has_no_other_kind =
            course.guesses.iter().all(|(role, name)| *role != Role::Goal || guessing::means_a_door(name));
        if count.stated_goals > 0 || has_no_other_kind && (count.exits > 0 || count.doors > MOST_DOORS_TO_A_GOAL) {
            course.guesses.retain(|(role, _)| *role != Role::Goal);
            for thing in course.things.iter_mut().filter(|it| it.role == Role::Goal && it.basis != Basis::Stated) {
                thing.role = Role::Decoration;
            }
        }
    }
}

fn is_called_a_door(object: &Object) -> bool {
    guessing::means_a_door(object.class()) || guessing::means_a_door(object.name())
}

/// Warns of the first door or portal that has ended up with no part in the game.
fn warn_of_idle(
    sources: &[Source],
    courses: &[Course],
    stated: &[Vec<LayerCast>],
    role: Role,
    reason: &str,
    notes: &mut Notes,
) {
    let mut idle = Vec::new();
    for ((source, course), stated) in sources.iter().zip(courses).zip(stated) {
        let in_play = course.things.iter().filter(|thing| thing.role != Role::Decoration);
        let in_play: BTreeSet<u64> = in_play.filter_map(|thing| Some(thing.object.as_ref()?.serial)).collect();
        let objects = objects_of(&source.level, stated, role).filter(|object| !in_play.contains(&object.serial));
        idle.extend(objects.map(|object| (source, object.rect())));
    }
    if let [(source, rect), others @ ..] = &idle[..] {
        let more = if others.is_empty() { String::new() } else { format!(", like {} more", others.len()) };
        notes.warn_at(source, role.name(), *rect, format_args!("is only scenery{more}, because {reason}"));
    }
}
