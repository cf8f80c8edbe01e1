//! Puts each tile and object of a layer into a course, as terrain or as a thing.

use std::collections::HashMap;

use pixhop_formats::map::Cell;

use super::casting::LayerCast;
use super::course::Course;
use super::properties::number;
use super::roles::{Casting, Role};
use super::slabs::{self, Slab};
use super::thing::Thing;
use crate::things::{Grid, Layer, Object, Omitted, Solid, Sprite, Tile, Track};
use crate::values::{Anchor, Rect, Result, Vec2};

/// The speed of a moving object that states none.
const TILES_A_SECOND: f64 = 2.0;
/// A collectible that the map gives as a point is this share of a tile across.
const COLLECTIBLE_SIZE: f64 = 0.5;

impl Course {
    pub fn add_layer(&mut self, layer: &Layer, casts: &LayerCast) -> Result<()> {
        self.omitted.push(Omitted { tiles: which_are_loose(&casts.tiles), objects: which_are_loose(&casts.objects) });
        self.add_tiles(layer, casts);
        for (object, cast) in layer.objects().iter().zip(&casts.objects) {
            let Some(cast) = cast else { continue };
            match cast.role {
                Role::Decoration => {}
                Role::Solid | Role::OneWay | Role::Ladder => self.add_object_as_terrain(layer, object, cast.role),
                _ => {
                    let added = self.add_object_as_thing(layer, object, cast);
                    added.map_err(|error| error.at(format_args!("object {}", object.id())))?;
                }
            }
        }
        Ok(())
    }

    fn add_tiles(&mut self, layer: &Layer, casts: &LayerCast) {
        if casts.tiles.iter().flatten().all(|cast| cast.role == Role::Decoration) {
            return;
        }
        let cells = &layer.data.grid;
        let [first_column, first_row] = cells.first;
        let [columns, rows] = cells.size;
        let first_rect = layer.cell_rect(first_column, first_row);
        let rect_at_zero = first_rect.moved(-first_rect.top_left());
        let mut grid = Grid::new(first_rect, columns as u16, rows as u16);
        // There may be millions of cells, so the shapes of each kind are worked out once. Neighbours are mostly
        // alike, so the last kind is kept at hand too.
        let mut known_shapes = HashMap::new();
        let mut last_cell = None;
        let mut last_shapes = 0;
        for (column, row, cell) in cells.filled() {
            let Some(index) = cell.tile() else { continue };
            let Some(cast) = &casts.tiles[index] else { continue };
            let tile = &layer.tiles[index];
            match cast.role {
                Role::Decoration => {}
                Role::Solid | Role::OneWay | Role::Ladder => {
                    if last_cell != Some(cell) {
                        last_cell = Some(cell);
                        last_shapes = *known_shapes.entry(cell).or_insert_with(|| {
                            let slabs = slabs::of_tile(tile, cell, rect_at_zero);
                            let solids: Vec<Solid> = slabs.iter().map(|slab| slab.solid(cast.role)).collect();
                            grid.shapes_for(&solids)
                        });
                    }
                    grid.put(column - first_column, row - first_row, last_shapes);
                }
                _ => self.add_tile_as_thing(layer, tile, cell, layer.cell_rect(column, row), cast),
            }
        }
        self.world.add_grid(grid);
    }

    fn add_tile_as_thing(&mut self, layer: &Layer, tile: &Tile, cell: Cell, cell_rect: Rect, cast: &Casting) {
        let rect = slabs::around(&slabs::of_tile(tile, cell, cell_rect)).unwrap_or(cell_rect);
        let mut thing = Thing::new(cast, rect);
        thing.height = tile.properties().number("height");
        if cast.role == Role::Player {
            // A marker on a tile says only where the feet go.
            thing.rect = Rect::from(rect.point(Anchor::BOTTOM));
        } else if layer.data.visible && is_loose(cast.role) {
            let [flip_x, _, is_transposed] = cell.orientation().flips();
            let mut sprite = Sprite::new(tile.clip).at(tile.rect_in(cell_rect, is_transposed).center());
            sprite.scale = tile.size / tile.clip.first.size();
            sprite.flip_x = flip_x;
            thing.sprite = Some(sprite);
        } else {
            thing.is_drawn_by_layer = layer.data.visible;
        }
        self.things.push(thing);
    }

    fn add_object_as_terrain(&mut self, layer: &Layer, object: &Object, role: Role) {
        let tile = layer.tile_of(object);
        let slabs = slabs::of_object(object, tile);
        let has_own_art = tile.is_some() && layer.data.visible;
        let is_bare = !has_own_art && !slabs.iter().any(|slab| self.has_art_over(slab));
        for slab in slabs {
            self.world.add(slab.solid(role).made_of(object));
            if is_bare {
                self.bare.push((role, slab));
            }
        }
    }

    fn add_object_as_thing(&mut self, layer: &Layer, object: &Object, cast: &Casting) -> Result<()> {
        let tile = layer.tile_of(object);
        let cell = self.level.tile_size();
        let outline = slabs::around(&slabs::of_object(object, tile)).unwrap_or(object.rect());
        let rect = with_some_size(outline, cast.role, cell);
        let mut thing = Thing::new(cast, rect);
        let track = track_of(object, cell)?;
        thing.height = number(object.properties(), "height")?;
        if cast.role == Role::MovingPlatform {
            let is_one_way = object.properties().flag("one_way") == Some(true);
            let mut solid = if is_one_way { Solid::one_way(rect) } else { Solid::block(rect) };
            if let Some(track) = &track {
                solid = solid.along(track.clone());
            }
            self.world.add(solid.made_of(object));
        }
        let has_own_art = tile.is_some() && layer.data.visible;
        thing.is_drawn_by_layer = if is_loose(cast.role) {
            false
        } else if tile.is_some() {
            has_own_art && !object.data.is_hidden
        } else {
            self.has_art_at(rect.center())
        };
        // A layer's art cannot move, so a thing that its layer draws stands still.
        if !thing.is_drawn_by_layer {
            thing.track = track;
            if has_own_art {
                thing.sprite = object.sprite();
            }
        }
        self.things.push(thing);
        Ok(())
    }

    fn has_art_over(&self, slab: &Slab) -> bool {
        self.has_art_at(slab.rect.center()) || self.has_art_at(slab.rect.point(Anchor::BOTTOM))
    }

    /// Whether a visible layer draws a tile at this point.
    fn has_art_at(&self, point: Vec2) -> bool {
        self.level.layers().iter().any(|layer| layer.data.visible && layer.tile_at(point).is_some())
    }
}

/// Whether a thing of this role moves or vanishes, so that its layer cannot draw it.
fn is_loose(role: Role) -> bool {
    matches!(role, Role::Collectible | Role::Enemy | Role::Player | Role::MovingPlatform)
}

fn which_are_loose(casts: &[Option<Casting>]) -> Vec<bool> {
    casts.iter().map(|cast| cast.as_ref().is_some_and(|cast| is_loose(cast.role))).collect()
}

/// Nothing can touch a point or a line, so those are given a size. The player gets one when the start is found.
fn with_some_size(rect: Rect, role: Role, cell: Vec2) -> Rect {
    if !rect.is_empty() || role == Role::Player {
        rect
    } else if role == Role::Collectible {
        Rect::anchored(Anchor::CENTER, rect.center(), cell * COLLECTIBLE_SIZE)
    } else {
        Rect::anchored(Anchor::BOTTOM, rect.point(Anchor::BOTTOM), Vec2::new(rect.w.max(cell.x), cell.y))
    }
}

/// The way that an object goes by its properties `dx`, `dy` and `speed`, if it moves.
fn track_of(object: &Object, cell: Vec2) -> Result<Option<Track>> {
    let dx = number(object.properties(), "dx")?.unwrap_or(0.0);
    let dy = number(object.properties(), "dy")?.unwrap_or(0.0);
    let speed = number(object.properties(), "speed")?.unwrap_or(cell.x * TILES_A_SECOND);
    if dx == 0.0 && dy == 0.0 {
        return Ok(None);
    }
    Ok(Some(Track::back_and_forth([(dx, dy)], speed)))
}
