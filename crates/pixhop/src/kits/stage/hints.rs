//! What a map's author is told: each guess, and what to do about a fault, in the words of their editor.

use pixhop_formats::map::Editor;

use super::Role;
use super::course::Course;
use super::guessing;
use crate::things::Level;
use crate::values::{Anchor, Rect};

/// Each guess as the flag that would state it, and anything wrong with the start.
pub(crate) fn notes_about(course: &Course) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(reasons) = &course.reasons_for_top {
        notes.push("guessed: --view top".to_owned());
        notes.push(format!("it seems to be seen from above, as {}; if not, add --view side", reasons.join(", and ")));
        if !course.has_walls {
            notes.push("no walls were found; say which layer has them with --view top --role NAME=solid".to_owned());
        }
    }
    for (role, name) in &course.guesses {
        let is_partly_solid = course.guesses.contains(&(Role::Solid, name.clone()));
        if *role == Role::Decoration && is_partly_solid {
            continue;
        }
        if *role == Role::Solid && guessing::means_open(name) {
            notes.push(format!("guessed: what is not {name:?} is solid"));
        } else if *role == Role::Solid && course.partly_cast_layers.contains(name) {
            notes.push(format!("guessed: some of the tiles in {name:?} are solid"));
        } else {
            let setting = format!("{name}={}", role.name());
            notes.push(format!("guessed: --role {setting:?}"));
        }
    }
    if course.has_a_way_in {
        notes.push("a goal beside the start is taken to be the way in; if it is not, add --role NAME=goal".to_owned());
    }
    notes.extend_from_slice(&course.start.notes);
    notes
}

pub(crate) fn deadly_start(course: &Course) -> [String; 2] {
    let remedy = format!("to mend that, move the start from {}", feet_of(&course.level, course.start.rect));
    ["the player dies right after the start".to_owned(), remedy]
}

pub(crate) fn no_goal(level: &Level) -> String {
    format!("there is no goal; {}, or add --role NAME=goal", add(level, Role::Goal))
}

/// Where a box stands, as the editor counts.
pub(crate) fn feet_of(level: &Level, rect: Rect) -> String {
    let feet = rect.point(Anchor::BOTTOM) - level.origin();
    format!("{}, {}", feet.x, feet.y)
}

/// How to put something of this role in the level.
pub(crate) fn add(level: &Level, role: Role) -> String {
    let role = role.name();
    match level.editor() {
        Editor::Tiled => format!("add an object with the class {role:?}"),
        Editor::Ldtk => format!("add an entity with the name or tag {role:?}"),
    }
}

/// How to state what the role of something is.
pub(crate) fn state(level: &Level, role: Role) -> String {
    let role = role.name();
    match level.editor() {
        Editor::Tiled => format!("give it the class {role:?}, or \"decoration\""),
        Editor::Ldtk => format!("give it the name or tag {role:?}, or \"decoration\""),
    }
}

/// How to say that the level is seen from above.
pub(crate) fn view_from_above(level: &Level) -> &'static str {
    match level.editor() {
        Editor::Tiled => "if it is seen from above, add --view top, or give the map the property view = top",
        Editor::Ldtk => "if it is seen from above, add --view top, or give the level the field view = top",
    }
}

/// How to say what the ground is.
pub(crate) fn ground(level: &Level) -> String {
    let layers = level.layers();
    let last_with_tiles = layers.iter().rfind(|layer| layer.tiles().next().is_some());
    let name = last_with_tiles.or(layers.last()).map_or("Ground", |layer| layer.name());
    let example = format!("{name}=solid");
    format!("say which layer is the ground, as in --role {example:?}")
}
