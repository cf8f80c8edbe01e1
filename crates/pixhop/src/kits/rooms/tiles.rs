//! Tiles that are changed in play: their pictures and their collisions together.

use std::collections::BTreeMap;
use std::sync::Arc;

use pixhop_formats::map::Cell;
use pixhop_raster::Orientation;

use super::Rooms;
use crate::media::Clip;
use crate::things::{Grid, Layer, Owner, Solid, Tile};
use crate::values::{Anchor, Rect, Vec2};

/// A room, a layer in it, and a column and a row in that.
pub(super) type Place = (usize, usize, [i32; 2]);
/// What is now in each cell that has been changed.
pub(super) type Changes = BTreeMap<Place, Option<RoomTile>>;

/// All that is in one cell of a layer: what it shows, and what bodies meet there. It can be put in any other.
#[derive(Clone, Debug)]
pub struct RoomTile {
    tile: Tile,
    /// These and the solids are placed from the cell's top left corner.
    pub(super) pictures: Vec<Picture>,
    solids: Vec<Solid>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Picture {
    pub clip: Clip,
    pub rect: Rect,
    pub orientation: Orientation,
    pub opacity: f64,
}

impl RoomTile {
    /// Its kind, which has its id, class and properties.
    pub fn tile(&self) -> &Tile {
        &self.tile
    }
}

impl Rooms {
    /// What the layer of this name has under a point of the world, in any room that is loaded.
    #[track_caller]
    pub fn tile_at(&self, layer: &str, point: impl Into<Vec2>) -> Option<RoomTile> {
        self.tile_in(self.locate(layer, point.into())?)
    }

    /// Puts a tile from [`Rooms::tile_at`] under a point, or empties the cell. What is drawn and what bodies meet both
    /// change. LDtk's rules are not run again, so the tiles round it keep their pictures.
    #[track_caller]
    pub fn set_tile(&mut self, layer: &str, point: impl Into<Vec2>, tile: Option<&RoomTile>) {
        if let Some(place) = self.locate(layer, point.into()) {
            self.put(place, tile);
        }
    }

    /// Empties each cell that overlaps `area` and has a tile of this class, in any layer of the loaded rooms. Returns
    /// those cells.
    pub fn remove_tiles(&mut self, class: &str, area: impl Into<Rect>) -> Vec<Rect> {
        let area = area.into();
        let atlas = Arc::clone(&self.atlas);
        let mut emptied = Vec::new();
        for &room in Arc::clone(&self.loaded).iter() {
            let part = area.intersection(atlas.rooms[room].rect());
            if part.is_empty() {
                continue;
            }
            for (index, layer) in atlas.contents(room).level.layers().iter().enumerate() {
                if layer.data.grid.size.contains(&0) {
                    continue;
                }
                let [left, top] = layer.cell_at(part.top_left());
                let [right, bottom] = layer.cell_at(part.point(Anchor::BOTTOM_RIGHT));
                for row in top..=bottom {
                    for column in left..=right {
                        let place = (room, index, [column, row]);
                        let is_wanted = |found: RoomTile| found.tile.class().eq_ignore_ascii_case(class);
                        let cell = layer.cell_rect(column, row);
                        if cell.overlaps(part) && self.tile_in(place).is_some_and(is_wanted) {
                            self.put(place, None);
                            emptied.push(cell);
                        }
                    }
                }
            }
        }
        emptied
    }

    fn tile_in(&self, place @ (room, index, cell): Place) -> Option<RoomTile> {
        if let Some(changed) = self.changes.get(&place) {
            return changed.clone();
        }
        let layer = &self.atlas.contents(room).level.layers()[index];
        let tile = layer.tiles[layer.data.grid.get(cell[0], cell[1]).tile()?].clone();
        let solids = self.world.tile_of(Owner::Layer { room, layer: index }, from_the_first(layer, cell));
        Some(RoomTile { tile, pictures: pictures_in(layer, cell), solids })
    }

    fn put(&mut self, place @ (room, index, cell): Place, tile: Option<&RoomTile>) {
        let atlas = Arc::clone(&self.atlas);
        let layer = &atlas.contents(room).level.layers()[index];
        let owner = Owner::Layer { room, layer: index };
        let solids = tile.map_or(&[][..], |tile| &tile.solids);
        if !solids.is_empty() && !self.world.has_grid_of(owner) {
            let [first_column, first_row] = layer.data.grid.first;
            let [columns, rows] = layer.data.grid.size;
            let mut grid = Grid::new(layer.cell_rect(first_column, first_row), columns as u16, rows as u16);
            grid.owner = owner;
            self.world.add_grid(grid);
        }
        self.world.set_tile_of(owner, from_the_first(layer, cell), solids);
        Arc::make_mut(&mut self.changes).insert(place, tile.cloned());
    }

    /// A name that no loaded room has is a mistake in the program, and panics.
    #[track_caller]
    fn locate(&self, name: &str, point: Vec2) -> Option<Place> {
        if self.loaded.iter().all(|&room| self.atlas.contents(room).level.layer(name).is_err())
            && let Err(error) = self.level().layer(name)
        {
            panic!("{error}");
        }
        let room = *self.loaded.iter().find(|&&room| self.all()[room].rect().contains_point(point))?;
        let layers = self.atlas.contents(room).level.layers();
        let index = layers.iter().position(|layer| layer.name().eq_ignore_ascii_case(name))?;
        let cell = layers[index].cell_at(point);
        layers[index].data.grid.index(cell[0], cell[1])?;
        Some((room, index, cell))
    }
}

/// A cell's column and row in the layer's grid of solids, which counts from 0.
fn from_the_first(layer: &Layer, [column, row]: [i32; 2]) -> [i32; 2] {
    let [first_column, first_row] = layer.data.grid.first;
    [column - first_column, row - first_row]
}

fn pictures_in(layer: &Layer, [column, row]: [i32; 2]) -> Vec<Picture> {
    let cell_rect = layer.cell_rect(column, row);
    let mut pictures = Vec::new();
    let mut add = |cell: Cell, rect: Option<Rect>, opacity: f64| {
        let Some(index) = cell.tile() else { return };
        let tile = &layer.tiles[index];
        let [.., is_transposed] = cell.orientation().flips();
        let rect = rect.unwrap_or(tile.rect_in(cell_rect, is_transposed)).moved(-cell_rect.top_left());
        pictures.push(Picture { clip: tile.clip, rect, orientation: cell.orientation(), opacity });
    };
    if layer.data.stamps.is_empty() {
        add(layer.data.grid.get(column, row), None, 1.0);
    }
    let mut near = Vec::new();
    layer.stamps.near(cell_rect.moved(-layer.offset()), |_, index| near.push(index));
    near.sort_unstable();
    for stamp in near.into_iter().map(|index| layer.data.stamps[index as usize]) {
        if layer.cell_of_stamp(stamp.rect) == [column, row] {
            add(stamp.cell, Some(Rect::from_array(stamp.rect).moved(layer.offset())), stamp.opacity);
        }
    }
    pictures
}
