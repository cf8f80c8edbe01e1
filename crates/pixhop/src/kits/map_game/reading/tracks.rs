//! Gives enemies and platforms their ways: along a path that was drawn, or through the air.

use std::collections::BTreeSet;

use pixhop_formats::map::Form;

use super::enemies::lies_in_wait;
use super::links::is_given;
use super::notes::Notes;
use super::source::Source;
use crate::kits::stage::Role;
use crate::kits::stage::course::Course;
use crate::kits::stage::placing::TILES_A_SECOND;
use crate::kits::stage::properties::number;
use crate::kits::stage::roles::Basis;
use crate::kits::stage::thing::Thing;
use crate::things::{Level, Object, Properties, Property, Track};
use crate::values::{Error, Result, Vec2};

/// LDtk's own samples call a path `patrol`.
const NAMES_OF_A_PATH: [&str; 2] = ["path", "patrol"];
/// What is more tiles than this from its path is moved onto it. What is nearer keeps its distance, as from a line that
/// was drawn along the floor.
const TILES_FROM_A_PATH: f64 = 2.0;
/// A flyer with no path goes up to this many tiles each way, and dips this many on the way.
const TILES_FLOWN: u32 = 3;
const TILES_DIPPED: f64 = 0.5;

fn path_of(properties: &Properties) -> Option<&Property> {
    NAMES_OF_A_PATH.into_iter().find_map(|name| properties.get(name).filter(|value| is_given(value)))
}

fn is_a_line(object: &Object) -> bool {
    matches!(object.data.form, Form::Polyline(_) | Form::Polygon(_))
}

/// The lines that something follows. They are not things or walls themselves.
pub(super) fn paths_in(level: &Level) -> impl Iterator<Item = &Object> {
    let mut ids = BTreeSet::new();
    let mut names = BTreeSet::new();
    for object in level.objects() {
        let path = path_of(object.properties());
        if let Some(Property::Number(id)) = path {
            ids.insert(*id as u32);
        } else if let Some(Property::Text(name)) = path {
            names.insert(name.trim().to_ascii_lowercase());
        }
    }
    let is_followed =
        move |line: &Object| ids.contains(&line.id()) || names.contains(&line.name().to_ascii_lowercase());
    level.objects().filter(move |object| is_a_line(object) && is_followed(object))
}

/// A thing's `speed`, in pixels a second.
pub(super) fn speed_of(thing: &Thing, level: &Level) -> f64 {
    let speed = number(&thing.properties, "speed").ok().flatten().filter(|&speed| speed > 0.0);
    speed.unwrap_or(level.tile_size().x * TILES_A_SECOND)
}

pub(super) fn is_set(thing: &Thing, flag: &str) -> bool {
    thing.role == Role::Enemy && thing.properties.flag(flag) == Some(true)
}

/// Call this before the course sets the other enemies walking.
pub(super) fn give_to_things(course: &mut Course, source: &Source, notes: &mut Notes) -> Result<()> {
    for index in 0..course.things.len() {
        let thing = &course.things[index];
        if matches!(thing.role, Role::Door | Role::Crate) {
            course.things[index].track = None;
            continue;
        }
        if !matches!(thing.role, Role::Enemy | Role::MovingPlatform) {
            continue;
        }
        if let Some(path) = path_of(&thing.properties) {
            match points_of(path, thing, &course.level) {
                Ok((points, is_a_loop)) => {
                    follow(course, index, &points, is_a_loop).map_err(|error| source.blame(error))?
                }
                Err(error) => {
                    notes.warn_at(source, thing.role.name(), thing.rect, format_args!("has no path: {error}"))
                }
            }
        } else if is_set(thing, "fly") && thing.track.is_none() {
            course.things[index].track = Some(flight(thing, course));
        }
    }
    Ok(())
}

/// Call this once the course has set its enemies walking, all at one speed.
pub(super) fn set_speeds(course: &mut Course) {
    for thing in &mut course.things {
        if thing.role == Role::Enemy && lies_in_wait(thing) {
            thing.track = None;
        } else if thing.role == Role::Enemy
            && thing.basis == Basis::Stated
            && thing.properties.number("speed").is_some()
        {
            thing.track = thing.track.as_ref().map(|track| track.at_speed(speed_of(thing, &course.level)));
        }
    }
    course.index_things();
}

/// The points that a thing's middle is to go through, and whether it goes round them.
fn points_of(path: &Property, thing: &Thing, level: &Level) -> Result<(Vec<Vec2>, bool)> {
    let line = match path {
        Property::List(cells) => return Ok((points_of_cells(cells, thing, level)?, false)),
        Property::Group(_) => return Ok((points_of_cells(std::slice::from_ref(path), thing, level)?, false)),
        Property::Text(name) => level.objects().find(|object| object.name().eq_ignore_ascii_case(name.trim())),
        _ => level.referred_to(path),
    };
    match line {
        Some(line) if is_a_line(line) => Ok((line.points(), matches!(line.data.form, Form::Polygon(_)))),
        // It goes to any other object and back.
        Some(place) => Ok((vec![thing.rect.center(), place.position()], false)),
        None => Err(Error::new("what its property \"path\" refers to is not in the map")),
    }
}

/// LDtk's points are cells of the entity's layer. The entity goes from its own cell to each.
fn points_of_cells(cells: &[Property], thing: &Thing, level: &Level) -> Result<Vec<Vec2>> {
    let not_points = || Error::new("its property \"path\" must be a list of points");
    let object = thing.object.as_ref().ok_or_else(not_points)?;
    let holds_it = |objects: &[Object]| objects.binary_search_by_key(&object.serial, |other| other.serial).is_ok();
    let layer = level.layers().iter().find(|layer| holds_it(layer.objects())).ok_or_else(not_points)?;
    let pivot = Vec2::from_array(object.data.position).toward(object.position(), 0.5);
    let [own_column, own_row] = layer.cell_at(pivot);
    let own_cell = layer.cell_rect(own_column, own_row);
    let mut points = vec![thing.rect.center()];
    for cell in cells.iter().filter(|cell| is_given(cell)) {
        let Property::Group(parts) = cell else { return Err(not_points()) };
        let (Some(column), Some(row)) = (parts.number("cx"), parts.number("cy")) else { return Err(not_points()) };
        let steps = Vec2::new(column - f64::from(own_column), row - f64::from(own_row));
        points.push(thing.rect.center() + steps * own_cell.size());
    }
    Ok(points)
}

/// Sets a thing going from the nearest place on a path.
fn follow(course: &mut Course, index: usize, points: &[Vec2], is_a_loop: bool) -> Result<()> {
    // A lap of a line goes there and back.
    let mut lap = points.to_vec();
    if !is_a_loop && points.len() > 2 {
        lap.extend(points[1..points.len() - 1].iter().rev());
    }
    let thing = &mut course.things[index];
    let middle = thing.rect.center();
    let on_side = |side: usize| nearest_on(lap[side], lap[(side + 1) % lap.len()], middle);
    let Some(side) = (0..lap.len()).min_by_key(|&side| on_side(side).distance(middle).round() as i64) else {
        return Ok(());
    };
    let entry = on_side(side);
    if entry.distance(middle) > course.level.tile_size().x * TILES_FROM_A_PATH {
        thing.move_by((entry - middle).map(f64::round));
    }
    lap.rotate_left(side + 1);
    let track = Track::around(lap.iter().map(|&point| point - entry), speed_of(thing, &course.level));
    thing.track = Some(track.clone());
    if thing.role == Role::MovingPlatform
        && let Some(object) = thing.object.clone()
    {
        course.world.remove_object(&object);
        for solid in course.solids_of_platform(&object, &course.things[index])? {
            course.world.add(solid.along(track.clone()).made_of(&object));
        }
    }
    Ok(())
}

fn nearest_on(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    let way = to - from;
    if way == Vec2::ZERO { from } else { from.lerp(to, ((point - from).dot(way) / way.dot(way)).clamp(0.0, 1.0)) }
}

/// To and fro through the air, as far as there is room.
fn flight(thing: &Thing, course: &Course) -> Track {
    let cell = course.level.tile_size();
    let is_free = |offset: Vec2| {
        let rect = thing.rect.moved(offset);
        course.level.rect().contains(rect) && !course.world.is_blocked(rect)
    };
    let farthest = |way: f64| {
        let free_tiles =
            (1..=TILES_FLOWN).take_while(|&tiles| is_free(Vec2::new(way * f64::from(tiles) * cell.x, 0.0)));
        way * free_tiles.count() as f64 * cell.x
    };
    let dip = Vec2::new(0.0, cell.y * TILES_DIPPED);
    let lowest = if is_free(dip) { dip } else { Vec2::ZERO };
    Track::around(
        [Vec2::new(farthest(1.0), 0.0), lowest, Vec2::new(farthest(-1.0), 0.0)],
        speed_of(thing, &course.level),
    )
}
