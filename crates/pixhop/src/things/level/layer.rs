//! One layer of a level, and the kinds of tile in it.

use std::sync::Arc;

use pixhop_formats::map::{self, Cell, Label};

use super::Object;
use crate::media::Clip;
use crate::things::{Index, Properties};
use crate::values::{Anchor, Rect, Vec2};

/// A layer of tiles, of objects or of one image. It can be drawn by itself, to put sprites between layers.
pub struct Layer {
    pub(crate) data: map::Layer,
    pub(crate) objects: Vec<Object>,
    /// Every kind of tile in the whole level.
    pub(crate) tiles: Arc<[Tile]>,
    /// For each kind of tile, whether it is in one of this layer's cells.
    pub(crate) is_used: Vec<bool>,
    /// How far a tile may stick out of its cell.
    pub(super) overhang: f64,
    pub(crate) stamps: Index,
    pub(super) parallax_origin: Vec2,
    /// LDtk leaves entities out of its own pictures of a level, and so does drawing a layer.
    pub(super) holds_entities: bool,
}

/// A kind of tile.
#[derive(Clone, Debug)]
pub struct Tile {
    pub(crate) label: Label,
    pub(super) id: u32,
    pub(crate) clip: Clip,
    pub(crate) size: Vec2,
    pub(super) offset: Vec2,
    pub(super) shapes: Vec<Object>,
    /// Whether its image is one colour all over, or clear, as sky often is.
    pub(crate) is_flat: bool,
}

impl Tile {
    /// Its number in its tileset, from 0, or its IntGrid value.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its class in Tiled, or its IntGrid identifier.
    pub fn class(&self) -> &str {
        &self.label.class
    }

    /// Its custom properties. LDtk's enum tags are true flags, and its custom data is the text `data`.
    pub fn properties(&self) -> &Properties {
        &self.label.properties
    }

    /// Its image or animation.
    pub fn clip(&self) -> Clip {
        self.clip
    }

    /// Its collision shapes from Tiled, in pixels from its image's top left corner. Each has a class and an
    /// [outline](Object::outline).
    pub fn shapes(&self) -> &[Object] {
        &self.shapes
    }
}

impl Layer {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.data.label.name
    }

    /// Its class.
    pub fn class(&self) -> &str {
        &self.data.label.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.data.label.properties
    }

    /// Its objects or entities, from back to front.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The box around each filled cell, in pixels, with its tile. Where LDtk stacks tiles whose tags differ, each is given.
    pub fn tiles(&self) -> impl Iterator<Item = (Rect, &Tile)> {
        self.data
            .grids()
            .flat_map(map::Grid::filled)
            .filter_map(|(column, row, cell)| Some((self.cell_rect(column, row), &self.tiles[cell.tile()?])))
    }

    /// The tile in the cell whose box holds a point. Where boxes overlap, as isometric ones do, the nearest.
    /// Of stacked tiles it is the highest that has tags.
    pub fn tile_at(&self, point: impl Into<Vec2>) -> Option<&Tile> {
        let point = point.into();
        let grid = &self.data.grid;
        let mut nearest = Cell::default();
        let mut least_distance = f64::INFINITY;
        let local = point - self.offset();
        grid.layout.visit(grid.first, grid.size, [local.x, local.y, local.x, local.y], |column, row| {
            let rect = self.cell_rect(column, row);
            let distance = ((rect.center() - point) / rect.size()).length();
            if rect.contains_point(point) && distance < least_distance {
                least_distance = distance;
                nearest = grid.get(column, row);
            }
        });
        Some(&self.tiles[nearest.tile()?])
    }

    /// The tile that one of its objects shows, if it shows one.
    pub(crate) fn tile_of(&self, object: &Object) -> Option<&Tile> {
        let index = object.data.stamp?.cell.tile()?;
        Some(&self.tiles[index])
    }

    /// The column and row under a point, in an orthogonal map.
    pub(crate) fn cell_at(&self, point: Vec2) -> [i32; 2] {
        ((point - self.offset()) / Vec2::from_array(self.data.grid.layout.cell)).to_array().map(|at| at.floor() as i32)
    }

    /// The cell that a freely placed tile counts as being in.
    pub(crate) fn cell_of_stamp(&self, rect: [f64; 4]) -> [i32; 2] {
        self.cell_at(Rect::from_array(rect).center() + self.offset())
    }

    pub(crate) fn offset(&self) -> Vec2 {
        Vec2::from_array(self.data.offset)
    }

    #[inline]
    pub(crate) fn cell_rect(&self, column: i32, row: i32) -> Rect {
        let layout = &self.data.grid.layout;
        Rect::anchored(
            Anchor::TOP_LEFT,
            Vec2::from_array(layout.corner(column, row)) + self.offset(),
            Vec2::from_array(layout.cell),
        )
    }
}

impl Tile {
    /// Where it is drawn when it is in a cell with this box.
    #[inline]
    pub(crate) fn rect_in(&self, cell_rect: Rect, is_transposed: bool) -> Rect {
        let size = if is_transposed { Vec2::new(self.size.y, self.size.x) } else { self.size };
        Rect::anchored(Anchor::BOTTOM_LEFT, cell_rect.point(Anchor::BOTTOM_LEFT) + self.offset, size)
    }
}

impl std::fmt::Debug for Layer {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_tuple("Layer").field(&self.name()).finish()
    }
}
