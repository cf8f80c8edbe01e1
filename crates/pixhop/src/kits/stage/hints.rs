//! What to do about a fault in a map, in the words of the editor that made it.

use pixhop_formats::map::Editor;

use super::Role;
use crate::things::Level;

/// How to put something of this role in the level.
pub(super) fn add(level: &Level, role: Role) -> String {
    let role = role.name();
    match level.editor() {
        Editor::Tiled => format!("add an object with the class {role:?}"),
        Editor::Ldtk => format!("add an entity with the name or tag {role:?}"),
    }
}

/// How to state what the role of something is.
pub(super) fn state(level: &Level, role: Role) -> String {
    let role = role.name();
    match level.editor() {
        Editor::Tiled => format!("give it the class {role:?}, or \"decoration\""),
        Editor::Ldtk => format!("give it the name or tag {role:?}, or \"decoration\""),
    }
}

/// How to say that the level is seen from above.
pub(super) fn view_from_above(level: &Level) -> &'static str {
    match level.editor() {
        Editor::Tiled => "if it is seen from above, add --view top, or give the map the property view = top",
        Editor::Ldtk => "if it is seen from above, add --view top, or give the level the field view = top",
    }
}

/// How to say what the ground is.
pub(super) fn ground(level: &Level) -> String {
    let layers = level.layers();
    let last_with_tiles = layers.iter().rfind(|layer| layer.tiles().next().is_some());
    let name = last_with_tiles.or(layers.last()).map_or("Ground", |layer| layer.name());
    let example = format!("{name}=solid");
    format!("say which layer is the ground, as in --role {example:?}")
}
