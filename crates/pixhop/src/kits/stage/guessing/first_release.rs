//! How the first release guessed. It is kept only so that its recordings play the same, and must never change.

use super::super::casting::{self, LayerCast, forget, is_drawn_shape, is_solid, is_stated};
use super::super::roles::{Basis, Casting, Names, Role, Roles, first};
use super::words::split;
use crate::things::{Layer, Level, Object};

/// A map with this many solid shapes drawn on it, or this many solid objects of any kind, has them for its ground.
const SHAPES_THAT_MAKE_A_GROUND: usize = 3;
const OBJECTS_THAT_MAKE_A_GROUND: usize = 8;

struct Hints {
    role: Role,
    /// The words that suggest the role, with spaces between them.
    hints: &'static str,
}

/// Of two roles that fit a name the earlier wins, so that "enemy spawn" is an enemy and "background walls" is
/// decoration.
const ROLES: [Hints; 12] = [
    Hints {
        role: Role::Decoration,
        hints: "background backdrop bg back foreground fg front above overlay deco decor \
                decoration decal detail parallax shadow shading sky camera",
    },
    Hints {
        role: Role::Hazard,
        hints: "hazard spike lava water acid danger death deadly dead lethal kill killzone trap saw thorn donttouch",
    },
    Hints { role: Role::Enemy, hints: "enemy enemie mob monster slime" },
    Hints { role: Role::Checkpoint, hints: "checkpoint savepoint" },
    Hints { role: Role::Ladder, hints: "ladder climb climbable" },
    Hints { role: Role::OneWay, hints: "oneway jumpthrough jumpthru passthrough semisolid" },
    Hints { role: Role::Spring, hints: "spring springboard trampoline bouncer jumppad" },
    Hints {
        role: Role::Collectible,
        hints: "collectible collectable coin gem diamond pickup item fruit star treasure",
    },
    Hints { role: Role::Goal, hints: "goal exit door end flag finish destination portal" },
    Hints { role: Role::Player, hints: "player hero spawn spawnpoint playerstart start" },
    Hints { role: Role::MovingPlatform, hints: "" },
    Hints {
        role: Role::Solid,
        hints: "solid platform ground floor terrain collision collider collide collidable block blocker wall \
                obstacle border crate",
    },
];

/// Names for the main layer, whose tiles are solid only if nothing says better where the walls are.
const VAGUE: [&str; 4] = ["world", "level", "main", "map"];

/// Words that say nothing about what something is for. "Boxe" is what is left of "boxes" without its s.
const EMPTY_WORDS: [&str; 8] = ["layer", "tile", "tilemap", "object", "box", "boxe", "shape", "rect"];
const FLOOR_WORDS: [&str; 4] = ["ground", "floor", "terrain", "platform"];

/// The roles in each layer.
pub(in crate::kits::stage) fn cast(level: &Level, roles: &Roles, is_top_down: bool) -> Vec<LayerCast> {
    let layers = level.layers();
    let mut casts = casting::cast(level, roles, by_names);
    for cast in &mut casts {
        // Where some tiles say that they collide, the others of the layer do not.
        if cast.tiles.iter().flatten().any(|cast| cast.basis == Basis::OwnName && is_about_collision(&cast.name)) {
            forget(&mut cast.tiles, |cast| cast.role == Role::Solid && cast.basis >= Basis::LayerName);
        }
    }
    forget_wrong_guesses(&mut casts, is_top_down);

    let solid_objects = solid_objects(layers, &casts);
    let shapes = solid_objects.iter().filter(|object| is_drawn_shape(object)).count();
    let has_ground_of_shapes = shapes >= SHAPES_THAT_MAKE_A_GROUND;
    // A name such as "Main" makes a layer solid only if nothing says better where the walls are.
    if has_ground_of_shapes || has_collision_layer(layers, &casts) {
        for cast in &mut casts {
            forget(&mut cast.tiles, |cast| cast.basis == Basis::Vague);
        }
    }

    let has_ground = has_ground_of_shapes
        || solid_objects.len() >= OBJECTS_THAT_MAKE_A_GROUND
        || casts.iter().any(|cast| cast.tiles.iter().any(is_solid))
        || is_stated(&casts, Role::Solid);
    if !has_ground
        && !is_top_down
        && let Some(index) = layer_with_most_floors(layers, &casts)
    {
        make_ground(&layers[index], &mut casts[index]);
    }
    casts
}

fn by_names(names: &Names) -> Option<Casting> {
    let properties = &names.label.properties;
    let says_not_solid =
        properties.iter().any(|(name, _)| properties.flag(name) == Some(false) && is_about_collision(name));
    let is_allowed = |cast: &Casting| cast.role != Role::Solid || !says_not_solid;
    names
        .stated()
        .filter(is_allowed)
        .or_else(|| guess(&names.own, names.image, &names.layer, names.is_tile).filter(is_allowed))
}

fn suggested_by(name: &str) -> Option<Role> {
    let words = words(name);
    // Words are tried joined too, so that "save point" fits "savepoint".
    let mut joined: Vec<String> = words.windows(2).map(|pair| pair.concat()).collect();
    joined.push(words.concat());
    for naming in &ROLES {
        let is_hint = |word: &String| naming.hints.split_whitespace().any(|hint| hint == word);
        // "Platform locations" are not platforms, but "moving platforms" are.
        let has_hint =
            if naming.role == Role::Solid { words.last().is_some_and(is_hint) } else { words.iter().any(is_hint) };
        if has_hint || joined.iter().any(is_hint) {
            return Some(naming.role);
        }
    }
    None
}

fn words(name: &str) -> Vec<String> {
    let mut words = split(name);
    words.retain(|word| !EMPTY_WORDS.contains(&word.as_str()));
    words
}

fn ends_with_one_of(name: &str, endings: &[&str]) -> bool {
    words(name).last().is_some_and(|word| endings.contains(&word.as_str()))
}

/// Whether a name is for something that is walked on when it is seen from above.
fn is_about_floors(name: &str) -> bool {
    ends_with_one_of(name, &FLOOR_WORDS)
}

fn is_about_collision(name: &str) -> bool {
    words(name).iter().any(|word| word.starts_with("colli") || word == "solid")
}

/// Guesses a role from a thing's own names, or else from its image's, or else from its layer's.
fn guess(own_names: &[&str], image: &str, layer_names: &[&str], is_tile: bool) -> Option<Casting> {
    let by_layer = guess_by_layer(layer_names);
    let layer_role = by_layer.as_ref().map(|cast| cast.role);
    if let Some(by_own) = guess_by_own_names(own_names, is_tile) {
        let is_believed = if by_own.role == Role::Solid {
            matches!(layer_role, None | Some(Role::Solid))
        } else {
            // Scenery is often made of the same tiles as the ground, properties and all.
            !(is_tile && layer_role == Some(Role::Decoration))
        };
        if is_believed {
            return Some(by_own);
        }
    }
    if let Some(by_image) = first(&[image], Basis::OwnName, suggested_by) {
        let is_believed = match layer_role {
            None | Some(Role::Player) => by_image.role != Role::Solid,
            Some(Role::Solid) => matches!(by_image.role, Role::Hazard | Role::Ladder),
            Some(_) => false,
        };
        if is_believed {
            return Some(by_image);
        }
    }
    by_layer
}

fn guess_by_layer(layer_names: &[&str]) -> Option<Casting> {
    if let Some(cast) = first(layer_names, Basis::LayerName, suggested_by) {
        return Some(cast);
    }
    let &name = layer_names.iter().find(|name| ends_with_one_of(name, &VAGUE))?;
    Some(Casting { role: Role::Solid, basis: Basis::Vague, name: name.to_owned() })
}

/// Where the names suggest several roles, the one that is earliest in [`ROLES`] wins.
fn guess_by_own_names(own_names: &[&str], is_tile: bool) -> Option<Casting> {
    for naming in &ROLES {
        for &name in own_names {
            let is_platform_tile = is_tile && name.eq_ignore_ascii_case("platform");
            let role = if is_platform_tile { Some(Role::OneWay) } else { suggested_by(name) };
            if role == Some(naming.role) {
                return Some(Casting { role: naming.role, basis: Basis::OwnName, name: name.to_owned() });
            }
        }
    }
    None
}

/// A guessed goal is wrong if the map states another. A floor that is seen from above is no wall.
fn forget_wrong_guesses(casts: &mut [LayerCast], is_top_down: bool) {
    let has_stated_goal = is_stated(casts, Role::Goal);
    let is_wrong_guess = |cast: &Casting| {
        let is_spare_goal = cast.role == Role::Goal && has_stated_goal;
        let is_floor = cast.role == Role::Solid && is_top_down && is_about_floors(&cast.name);
        cast.basis != Basis::Stated && (is_spare_goal || is_floor)
    };
    for cast in casts {
        cast.forget(is_wrong_guess);
    }
}

fn solid_objects<'a>(layers: &'a [Layer], casts: &[LayerCast]) -> Vec<&'a Object> {
    let mut objects = Vec::new();
    for (layer, layer_cast) in layers.iter().zip(casts) {
        for (object, cast) in layer.objects().iter().zip(&layer_cast.objects) {
            if is_solid(cast) {
                objects.push(object);
            }
        }
    }
    objects
}

/// Whether a layer of solid tiles has a name such as "Collisions".
fn has_collision_layer(layers: &[Layer], casts: &[LayerCast]) -> bool {
    layers.iter().zip(casts).any(|(layer, cast)| is_about_collision(layer.name()) && cast.tiles.iter().any(is_solid))
}

/// The index of the layer that is likeliest to be the ground. Of two with as many floors, it is the earlier.
fn layer_with_most_floors(layers: &[Layer], casts: &[LayerCast]) -> Option<usize> {
    let mut likeliest = None;
    let mut most_floors = 0;
    for (index, layer) in layers.iter().enumerate() {
        let floors = floors(layer, &casts[index]);
        if floors > most_floors {
            most_floors = floors;
            likeliest = Some(index);
        }
    }
    likeliest
}

/// Makes a layer's tiles solid, where they have no role. If some have collision shapes, only those are meant.
fn make_ground(layer: &Layer, cast: &mut LayerCast) {
    let has_shapes =
        layer.tiles.iter().zip(&layer.is_used).any(|(tile, &is_used)| is_used && !tile.shapes().is_empty());
    for (index, tile) in layer.tiles.iter().enumerate() {
        let is_meant = !has_shapes || !tile.shapes().is_empty();
        if layer.is_used[index] && is_meant && cast.tiles[index].is_none() {
            let name = layer.name().to_owned();
            cast.tiles[index] = Some(Casting { role: Role::Solid, basis: Basis::Vague, name });
        }
    }
}

/// How many cells could be stood on, if the tiles with no role were solid.
fn floors(layer: &Layer, cast: &LayerCast) -> usize {
    let grid = &layer.data.grid;
    let [_, top_row] = grid.first;
    let mut floors = 0;
    for (column, row, cell) in grid.filled() {
        let has_no_role = cell.tile().is_some_and(|tile| cast.tiles[tile].is_none());
        if row > top_row && has_no_role && grid.get(column, row - 1).tile().is_none() {
            floors += 1;
        }
    }
    floors
}
