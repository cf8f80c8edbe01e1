//! Finds where the player starts in each level that needs a start.

use std::collections::BTreeSet;

use super::notes::Notes;
use super::roles::{self, Census};
use super::source::Source;
use super::{checkpoints, tracks};
use crate::kits::stage::course::Course;
use crate::kits::stage::roles::Basis;
use crate::kits::stage::thing::Thing;
use crate::kits::stage::{Role, hints};
use crate::things::{Layer, SolidKind};
use crate::values::{Anchor, Rect, Result, Vec2};

/// Also sets the enemies walking, since they keep away from the start. `entered` are the levels that are led to, besides
/// the one at `start`, and `size_in_tiles` is the player's size if that one marks no start. Returns whether each level
/// has a start now.
pub(super) fn find(
    sources: &[Source],
    courses: &mut [Course],
    start: usize,
    size_in_tiles: Option<Vec2>,
    entered: &BTreeSet<usize>,
    notes: &mut Notes,
) -> Result<Vec<bool>> {
    shrink_wide_markers(sources, courses);
    let mut has_a_start = vec![false; sources.len()];
    courses[start].start = courses[start].find_start(size_in_tiles).map_err(|error| sources[start].blame(error))?;
    has_a_start[start] = true;
    let size_in_tiles = player_size_in_tiles(&courses[start]);
    for (index, (source, course)) in sources.iter().zip(courses).enumerate() {
        if index != start && entered.contains(&index) {
            match course.find_start(Some(size_in_tiles)) {
                Ok(found) => {
                    course.start = found;
                    has_a_start[index] = true;
                }
                Err(error) => notes.warn(source, format_args!("nothing can lead into it, because {error}")),
            }
        }
        if !has_a_start[index] {
            course.start.rect = out_of_the_way(course, size_in_tiles);
        }
        let is_a_second_start = |thing: &&Thing| thing.role == Role::Player && thing.basis == Basis::Stated;
        if let Some(marker) = course.things.iter().find(is_a_second_start).filter(|_| has_a_start[index]) {
            notes.warn_at(source, "player", marker.rect, "is not used, because the level has another");
        }
        course.things.retain(|thing| thing.role != Role::Player);
        course.finish();
        checkpoints::reach_upward(course);
        tracks::set_speeds(course);
        notes.tell(source, hints::notes_about(course));
    }
    Ok(has_a_start)
}

/// Reads one level only for the player that it starts with. Nothing is said about it.
pub(super) fn only_for_its_player(census: &Census, source: &Source) -> Option<Course> {
    let sources = std::slice::from_ref(source);
    let mut unheard = Notes::default();
    let mut courses = roles::cast(census, sources, &mut unheard).ok()?;
    find(sources, &mut courses, 0, None, &BTreeSet::new(), &mut unheard).ok()?;
    courses.pop()
}

pub(super) fn player_size_in_tiles(course: &Course) -> Vec2 {
    course.start.rect.size() / course.level.tile_size()
}

/// A course learns the player's size from its start. One that has no start gets a box where no enemy will avoid it.
fn out_of_the_way(course: &Course, size_in_tiles: Vec2) -> Rect {
    let area = course.level.rect();
    let size = course.in_pixels(size_in_tiles);
    Rect::anchored(Anchor::TOP, area.moved((0.0, area.h)).point(Anchor::BOTTOM), size)
}

/// In a map that was made for another game, a marker may be only as large as the editor's icon. If it would not fit
/// where a ladder goes between two walls, it is made a point, and the player gets the usual size.
fn shrink_wide_markers(sources: &[Source], courses: &mut [Course]) {
    for (index, source) in sources.iter().enumerate() {
        let cell = source.level.tile_size();
        let is_wide = |thing: &Thing| thing.role == Role::Player && thing.sprite.is_none() && thing.rect.w > cell.x;
        let course = &courses[index];
        if !course.guesses.iter().any(|&(role, _)| role == Role::Solid) || !course.things.iter().any(is_wide) {
            continue;
        }
        let mut rooms = sources.iter().zip(&*courses).filter(|(other, _)| other.region == source.region);
        if rooms.any(|(_, room)| has_a_narrow_shaft(room)) {
            for marker in courses[index].things.iter_mut().filter(|thing| is_wide(thing)) {
                marker.rect = marker.rect.point(Anchor::BOTTOM).into();
            }
        }
    }
}

fn has_a_narrow_shaft(course: &Course) -> bool {
    let cell = course.level.tile_size();
    course.level.layers().iter().flat_map(Layer::tiles).any(|(rect, _)| {
        let middle = rect.inflated(cell * -0.5);
        let is_wall = |way: f64| course.world.is_blocked(middle.moved((way * cell.x, 0.0)));
        let is_a_ladder = || course.world.solids_in(middle).iter().any(|(_, solid)| solid.kind() == SolidKind::Ladder);
        !is_wall(0.0) && is_wall(-1.0) && is_wall(1.0) && is_a_ladder()
    })
}
