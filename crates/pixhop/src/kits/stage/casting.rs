//! Gives every tile and object of a level its role, and settles which of several guesses is the ground.

use std::collections::{BTreeSet, HashMap};

use pixhop_formats::map::Form;

use super::roles::{Basis, Casting, Role, Roles, is_about_collision, is_about_floors};
use crate::things::{Layer, Level, Object};
use crate::values::{Rules, Vec2};

/// A map with this many solid shapes drawn on it, or this many solid objects of any kind, has them for its ground.
const SHAPES_THAT_MAKE_A_GROUND: usize = 3;
const OBJECTS_THAT_MAKE_A_GROUND: usize = 8;

/// The roles in one layer.
pub(super) struct LayerCast {
    /// The role of each kind of tile. A kind that the layer does not use has none.
    pub tiles: Vec<Option<Casting>>,
    pub objects: Vec<Option<Casting>>,
    /// For each kind of tile, the role that each of its collision shapes has by itself, if any of them has one.
    pub shapes: HashMap<usize, Vec<Option<Casting>>>,
}

impl LayerCast {
    fn new(layer: &Layer, roles: &Roles, rules: Rules) -> Self {
        let shapes = if rules == Rules::FirstRelease { HashMap::new() } else { cast_shapes(layer, roles) };
        let mut objects = Vec::new();
        for object in layer.objects() {
            let mut cast = cast_object(object, layer, roles);
            let tile = object.data.stamp.and_then(|stamp| stamp.cell.tile());
            // An object that has roles only in its tile's shapes can still move.
            if cast.is_none() && has_a_way_to_go(object) && tile.is_some_and(|tile| shapes.contains_key(&tile)) {
                cast = Some(Casting { role: Role::MovingPlatform, basis: Basis::Stated, name: String::new() });
            }
            objects.push(cast);
        }
        Self { tiles: cast_tiles(layer, roles), objects, shapes }
    }

    /// The roles of its tiles and of its objects.
    pub fn all(&self) -> impl Iterator<Item = &Casting> {
        self.tiles.iter().chain(&self.objects).flatten()
    }

    /// How many cells could be stood on, if the tiles with no role were solid.
    fn floors(&self, layer: &Layer) -> usize {
        let grid = &layer.data.grid;
        let [_, top_row] = grid.first;
        let mut floors = 0;
        for (column, row, cell) in grid.filled() {
            let has_no_role = cell.tile().is_some_and(|tile| self.tiles[tile].is_none());
            if row > top_row && has_no_role && grid.get(column, row - 1).tile().is_none() {
                floors += 1;
            }
        }
        floors
    }
}

/// The roles in each layer.
pub(super) fn cast(level: &Level, roles: &Roles, is_top_down: bool, rules: Rules) -> Vec<LayerCast> {
    let layers = level.layers();
    let mut casts: Vec<LayerCast> = layers.iter().map(|layer| LayerCast::new(layer, roles, rules)).collect();
    forget_wrong_guesses(&mut casts, is_top_down);

    let solid_objects = solid_objects(layers, &casts);
    let shapes = solid_objects.iter().filter(|object| is_drawn_shape(object)).count();
    let has_ground_of_shapes = shapes >= SHAPES_THAT_MAKE_A_GROUND;
    // A name such as "Main" makes a layer solid only if nothing says better where the walls are.
    if has_ground_of_shapes || has_collision_layer(layers, &casts) {
        for cast in &mut casts {
            forget(&mut cast.tiles, |cast| cast.basis == Basis::VagueLayerName);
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

/// Each role that was guessed, with the name that it rests on.
pub(super) fn guesses(casts: &[LayerCast]) -> BTreeSet<(Role, String)> {
    let mut guesses = BTreeSet::new();
    for cast in casts.iter().flat_map(LayerCast::all) {
        if cast.basis != Basis::Stated {
            guesses.insert((cast.role, cast.name.clone()));
        }
    }
    guesses
}

fn cast_tiles(layer: &Layer, roles: &Roles) -> Vec<Option<Casting>> {
    let mut casts = Vec::new();
    for (tile, &is_used) in layer.tiles.iter().zip(&layer.is_used) {
        let mut cast = if is_used { roles.cast(&tile.label, true, Some(&tile.label), layer) } else { None };
        // Only an object can move.
        if let Some(cast) = &mut cast
            && cast.role == Role::MovingPlatform
        {
            cast.role = Role::Solid;
        }
        casts.push(cast);
    }
    // Where some tiles say that they collide, the others of the layer do not.
    if casts.iter().flatten().any(|cast| cast.basis == Basis::OwnName && is_about_collision(&cast.name)) {
        forget(&mut casts, |cast| cast.role == Role::Solid && cast.basis >= Basis::LayerName);
    }
    casts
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

/// A point within each object or tile that marks the start.
pub(super) fn markers(level: &Level, casts: &[LayerCast]) -> Vec<Vec2> {
    // A point marks the feet, which are on a floor and not inside anything.
    const OFF_THE_FLOOR: Vec2 = Vec2::new(0.0, -0.5);
    let is_marker = |cast: &Option<Casting>| cast.as_ref().is_some_and(|cast| cast.role == Role::Player);
    let mut markers = Vec::new();
    for (layer, layer_cast) in level.layers().iter().zip(casts) {
        for (object, cast) in layer.objects().iter().zip(&layer_cast.objects) {
            if is_marker(cast) {
                markers.push(object.position() + OFF_THE_FLOOR);
            }
        }
        if layer_cast.tiles.iter().any(is_marker) {
            let mut cells = layer.data.grid.filled();
            let first = cells.find(|(_, _, cell)| cell.tile().is_some_and(|tile| is_marker(&layer_cast.tiles[tile])));
            markers.extend(first.map(|(column, row, _)| layer.cell_rect(column, row).center()));
        }
    }
    markers
}

fn cast_object(object: &Object, layer: &Layer, roles: &Roles) -> Option<Casting> {
    let tile_label = layer.tile_of(object).map(|tile| &tile.label);
    let mut cast = roles.cast(&object.data.label, false, tile_label, layer)?;
    if cast.role == Role::Solid && has_a_way_to_go(object) {
        cast.role = Role::MovingPlatform;
    }
    Some(cast)
}

pub(super) fn has_a_way_to_go(object: &Object) -> bool {
    object.properties().number("dx").is_some() || object.properties().number("dy").is_some()
}

/// Takes away each role that `is_wrong`.
fn forget(casts: &mut [Option<Casting>], is_wrong: impl Fn(&Casting) -> bool) {
    for cast in casts {
        if cast.as_ref().is_some_and(&is_wrong) {
            *cast = None;
        }
    }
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
        forget(&mut cast.tiles, is_wrong_guess);
        forget(&mut cast.objects, is_wrong_guess);
    }
}

/// Whether the map or a setting gives this role to anything.
fn is_stated(casts: &[LayerCast], role: Role) -> bool {
    casts.iter().flat_map(LayerCast::all).any(|cast| cast.role == role && cast.basis == Basis::Stated)
}

fn is_solid(cast: &Option<Casting>) -> bool {
    cast.as_ref().is_some_and(|cast| cast.role == Role::Solid)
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

/// Whether an object is a rectangle, an ellipse, a polygon or a line, and not a tile or a point.
fn is_drawn_shape(object: &Object) -> bool {
    let is_point = !matches!(object.data.form, Form::Polygon(_) | Form::Polyline(_)) && object.rect().is_empty();
    object.data.stamp.is_none() && !is_point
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
        let floors = casts[index].floors(layer);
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
            cast.tiles[index] = Some(Casting { role: Role::Solid, basis: Basis::VagueLayerName, name });
        }
    }
}
