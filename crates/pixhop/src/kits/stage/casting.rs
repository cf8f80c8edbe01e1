//! Gives every tile and object of a level its role.

use std::collections::{BTreeSet, HashMap};

use pixhop_formats::map::{Form, Grid};

use super::roles::{Basis, Casting, Names, Role, Roles};
use crate::things::{Layer, Level, Object};
use crate::values::{Rules, Vec2};

/// The roles in one layer.
#[derive(Clone)]
pub(crate) struct LayerCast {
    /// The role of each kind of tile. A kind that the layer does not use has none.
    pub tiles: Vec<Option<Casting>>,
    pub objects: Vec<Option<Casting>>,
    /// For each kind of tile, the role that each of its collision shapes has by itself, if any of them has one.
    pub shapes: HashMap<usize, Vec<Option<Casting>>>,
}

impl LayerCast {
    /// `by_names` gives the role of what no setting gives one to.
    fn new(layer: &Layer, roles: &Roles, by_names: &impl Fn(&Names) -> Option<Casting>) -> Self {
        let role_of = |names: Names| roles.chosen(&names).or_else(|| by_names(&names));
        let shapes = if Rules::in_force() == Rules::FirstRelease { HashMap::new() } else { cast_shapes(layer, roles) };
        let mut tiles = Vec::new();
        for (tile, &is_used) in layer.tiles.iter().zip(&layer.is_used) {
            let mut cast = if is_used { role_of(Names::of_tile(&tile.label, layer)) } else { None };
            // Only an object can move.
            if let Some(cast) = &mut cast
                && cast.role == Role::MovingPlatform
            {
                cast.role = Role::Solid;
            }
            tiles.push(cast);
        }
        let mut objects = Vec::new();
        for object in layer.objects() {
            let tile_label = layer.tile_of(object).map(|tile| &tile.label);
            let mut cast = role_of(Names::of_object(&object.data.label, tile_label, layer));
            if roles.paths.binary_search(&object.serial).is_ok() {
                cast = Some(Casting::new(Role::Decoration, Basis::Stated, ""));
            }
            if has_a_way_to_go(object) {
                let tile = object.data.stamp.and_then(|stamp| stamp.cell.tile());
                if let Some(cast) = &mut cast {
                    if cast.role == Role::Solid {
                        cast.role = Role::MovingPlatform;
                    }
                } else if tile.is_some_and(|tile| shapes.contains_key(&tile)) {
                    // An object that has roles only in its tile's shapes can still move.
                    cast = Some(Casting::new(Role::MovingPlatform, Basis::Stated, ""));
                }
            }
            objects.push(cast);
        }
        Self { tiles, objects, shapes }
    }

    /// The roles of its tiles and of its objects.
    pub fn all(&self) -> impl Iterator<Item = &Casting> {
        self.tiles.iter().chain(&self.objects).flatten()
    }

    /// Takes away each role that `is_wrong`.
    pub fn forget(&mut self, is_wrong: impl Fn(&Casting) -> bool) {
        forget(&mut self.tiles, &is_wrong);
        forget(&mut self.objects, &is_wrong);
    }
}

/// The roles in each layer, from the settings and from names alone.
pub(crate) fn cast(level: &Level, roles: &Roles, by_names: impl Fn(&Names) -> Option<Casting>) -> Vec<LayerCast> {
    level.layers().iter().map(|layer| LayerCast::new(layer, roles, &by_names)).collect()
}

/// Each role that was guessed, with the name that it rests on.
pub(crate) fn guesses(casts: &[LayerCast]) -> BTreeSet<(Role, String)> {
    let mut guesses = BTreeSet::new();
    for cast in casts.iter().flat_map(LayerCast::all) {
        if cast.is_guess() {
            guesses.insert((cast.role, cast.name.clone()));
        }
    }
    guesses
}

/// The names of the layers in which some tiles have no role. No flag can state a guess about the others.
pub(crate) fn partly_cast_layers(level: &Level, casts: &[LayerCast]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (layer, cast) in level.layers().iter().zip(casts) {
        if layer.is_used.iter().zip(&cast.tiles).any(|(&is_used, cast)| is_used && cast.is_none()) {
            names.insert(layer.name().to_owned());
        }
    }
    names
}

fn cast_shapes(layer: &Layer, roles: &Roles) -> HashMap<usize, Vec<Option<Casting>>> {
    let mut by_tile = HashMap::new();
    let in_cells = (0..layer.tiles.len()).filter(|&tile| layer.is_used[tile]);
    let in_objects = layer.objects().iter().filter_map(|object| object.data.stamp?.cell.tile());
    for tile in in_cells.chain(in_objects) {
        let casts: Vec<_> = layer.tiles[tile].shapes().iter().map(|shape| roles.stated_by(&shape.data.label)).collect();
        if casts.iter().any(Option::is_some) {
            by_tile.insert(tile, casts);
        }
    }
    by_tile
}

/// A point within each object or tile that marks the start, and that is wanted.
pub(crate) fn markers(level: &Level, casts: &[LayerCast], is_wanted: impl Fn(&Casting) -> bool) -> Vec<Vec2> {
    // A point marks the feet, which are on a floor and not inside anything.
    const OFF_THE_FLOOR: Vec2 = Vec2::new(0.0, -0.5);
    let is_marker =
        |cast: &Option<Casting>| cast.as_ref().is_some_and(|cast| cast.role == Role::Player && is_wanted(cast));
    let mut markers = Vec::new();
    for (layer, layer_cast) in level.layers().iter().zip(casts) {
        for (object, cast) in layer.objects().iter().zip(&layer_cast.objects) {
            if is_marker(cast) {
                markers.push(object.position() + OFF_THE_FLOOR);
            }
        }
        if layer_cast.tiles.iter().any(is_marker) {
            let mut cells = layer.data.grids().flat_map(Grid::filled);
            let first = cells.find(|(_, _, cell)| cell.tile().is_some_and(|tile| is_marker(&layer_cast.tiles[tile])));
            markers.extend(first.map(|(column, row, _)| layer.cell_rect(column, row).center()));
        }
    }
    markers
}

/// The serial numbers of the objects that mark the player's start.
pub(crate) fn marking_objects(level: &Level, casts: &[LayerCast]) -> Vec<u64> {
    let mut serials = Vec::new();
    for (layer, layer_cast) in level.layers().iter().zip(casts) {
        for (object, cast) in layer.objects().iter().zip(&layer_cast.objects) {
            if cast.as_ref().is_some_and(|cast| cast.role == Role::Player) {
                serials.push(object.serial);
            }
        }
    }
    serials
}

pub(crate) fn has_a_way_to_go(object: &Object) -> bool {
    object.properties().number("dx").is_some() || object.properties().number("dy").is_some()
}

/// Takes away each role that `is_wrong`.
pub(crate) fn forget(casts: &mut [Option<Casting>], is_wrong: impl Fn(&Casting) -> bool) {
    for cast in casts {
        if cast.as_ref().is_some_and(&is_wrong) {
            *cast = None;
        }
    }
}

/// Whether the map or a setting gives this role to anything.
pub(crate) fn is_stated(casts: &[LayerCast], role: Role) -> bool {
    casts.iter().flat_map(LayerCast::all).any(|cast| cast.role == role && cast.basis == Basis::Stated)
}

pub(crate) fn is_solid(cast: &Option<Casting>) -> bool {
    cast.as_ref().is_some_and(|cast| cast.role == Role::Solid)
}

/// Whether an object is a rectangle, an ellipse, a polygon or a line, and not a tile or a point.
pub(crate) fn is_drawn_shape(object: &Object) -> bool {
    let is_point = !matches!(object.data.form, Form::Polygon(_) | Form::Polyline(_)) && object.rect().is_empty();
    object.data.stamp.is_none() && !is_point
}
