//! Gives every tile and object of a level its role, and settles which of several guesses is the ground.

use std::collections::BTreeSet;

use pixhop_formats::map::Form;

use super::roles::{Basis, Casting, Role, Roles, is_about_collision, is_about_floors};
use crate::things::{Layer, Level, Object, Tile};

/// The roles in one layer.
pub(super) struct LayerCast {
    /// By kind of tile; `None` too for those that the layer does not use.
    pub tiles: Vec<Option<Casting>>,
    pub objects: Vec<Option<Casting>>,
}

fn is_solid(cast: &Option<Casting>) -> bool {
    cast.as_ref().is_some_and(|cast| cast.role == Role::Solid)
}

impl LayerCast {
    fn new(layer: &Layer, roles: &Roles) -> Self {
        let tile = |(tile, &is_used): (&Tile, &bool)| {
            is_used.then(|| roles.cast(&tile.label, true, Some(&tile.label), layer))?
        };
        let mut tiles: Vec<_> = layer.tiles.iter().zip(&layer.is_used).map(tile).collect();
        // Only an object can move.
        tiles
            .iter_mut()
            .flatten()
            .filter(|cast| cast.role == Role::MovingPlatform)
            .for_each(|cast| cast.role = Role::Solid);
        // Where some tiles say that they collide, the others of the layer do not.
        if tiles.iter().flatten().any(|cast| cast.basis == Basis::OwnName && is_about_collision(&cast.name)) {
            tiles
                .iter_mut()
                .filter(|cast| is_solid(cast))
                .for_each(|cast| drop(cast.take_if(|cast| cast.basis >= Basis::LayerName)));
        }
        let object = |object: &Object| {
            let tile = object.data.stamp.and_then(|stamp| stamp.cell.tile()).map(|tile| &layer.tiles[tile].label);
            let mut cast = roles.cast(&object.data.label, false, tile, layer)?;
            let moves = ["dx", "dy"].iter().any(|name| object.properties().number(name).is_some());
            cast.role = if cast.role == Role::Solid && moves { Role::MovingPlatform } else { cast.role };
            Some(cast)
        };
        Self { tiles, objects: layer.objects().iter().map(object).collect() }
    }

    /// How many cells could be stood on, if the tiles with no role were solid.
    fn floors(&self, layer: &Layer) -> usize {
        let grid = &layer.data.grid;
        let is_free = |cell: pixhop_formats::map::Cell| cell.tile().is_some_and(|tile| self.tiles[tile].is_none());
        grid.filled()
            .filter(|&(column, row, cell)| {
                row > grid.first[1] && is_free(cell) && grid.get(column, row - 1).tile().is_none()
            })
            .count()
    }
}

/// The roles in each layer, and each guess with the name that it rests on.
pub(super) fn cast(level: &Level, roles: &Roles, is_top_down: bool) -> (Vec<LayerCast>, BTreeSet<(Role, String)>) {
    let layers = level.layers();
    let mut casts: Vec<LayerCast> = layers.iter().map(|layer| LayerCast::new(layer, roles)).collect();
    let has_stated_goal = all(&casts).any(|cast| cast.role == Role::Goal && cast.basis == Basis::Stated);
    let is_wrong_guess = |cast: &mut Casting| match cast.role {
        _ if cast.basis == Basis::Stated => false,
        Role::Goal => has_stated_goal,
        role => role == Role::Solid && is_top_down && is_about_floors(&cast.name),
    };
    casts
        .iter_mut()
        .flat_map(|cast| cast.tiles.iter_mut().chain(&mut cast.objects))
        .for_each(|cast| drop(cast.take_if(is_wrong_guess)));
    let solid_objects = || {
        layers
            .iter()
            .zip(&casts)
            .flat_map(|(layer, cast)| layer.objects().iter().zip(&cast.objects))
            .filter(|(_, cast)| is_solid(cast))
    };
    let shapes = solid_objects()
        .filter(|(object, _)| {
            object.data.stamp.is_none() && (object.data.form != Form::Rect || !object.rect().is_empty())
        })
        .count();
    let has_solid_objects = shapes >= 3 || solid_objects().count() >= 8;
    let is_only_for_collision =
        |(layer, cast): (&Layer, &LayerCast)| is_about_collision(layer.name()) && cast.tiles.iter().any(is_solid);
    if shapes >= 3 || layers.iter().zip(&casts).any(is_only_for_collision) {
        casts
            .iter_mut()
            .flat_map(|cast| &mut cast.tiles)
            .for_each(|cast| drop(cast.take_if(|cast| cast.basis == Basis::VagueLayerName)));
    }
    let is_stated_ground = |cast: &Casting| cast.basis == Basis::Stated && cast.role == Role::Solid;
    let has_ground = has_solid_objects
        || casts
            .iter()
            .any(|cast| cast.tiles.iter().any(is_solid) || cast.objects.iter().flatten().any(is_stated_ground));
    let likeliest = layers
        .iter()
        .zip(&mut casts)
        .filter(|_| !has_ground && !is_top_down)
        .map(|(layer, cast)| (cast.floors(layer), layer, cast));
    if let Some((_, layer, cast)) =
        likeliest.filter(|&(floors, ..)| floors > 0).rev().max_by_key(|&(floors, ..)| floors)
    {
        // If some of its tiles have collision shapes, those are the ones meant.
        let has_shapes =
            layer.tiles.iter().zip(&layer.is_used).any(|(tile, &is_used)| is_used && !tile.shapes.is_empty());
        for ((slot, tile), _) in
            cast.tiles.iter_mut().zip(layer.tiles.iter()).zip(&layer.is_used).filter(|(_, is_used)| **is_used)
        {
            let guess = Casting { role: Role::Solid, basis: Basis::VagueLayerName, name: layer.name().to_owned() };
            *slot = slot.take().or(Some(guess).filter(|_| !has_shapes || !tile.shapes.is_empty()));
        }
    }
    let guesses =
        all(&casts).filter(|cast| cast.basis != Basis::Stated).map(|cast| (cast.role, cast.name.clone())).collect();
    (casts, guesses)
}

fn all(casts: &[LayerCast]) -> impl Iterator<Item = &Casting> {
    casts.iter().flat_map(|cast| cast.tiles.iter().chain(&cast.objects)).flatten()
}
