//! Puts each tile and object of a layer into a course, as terrain or as a thing.

use std::collections::HashMap;

use pixhop_formats::map::{self, Cell};

use super::casting::{LayerCast, has_a_way_to_go};
use super::course::Course;
use super::properties::number;
use super::roles::{Casting, Role};
use super::shapes::{Casts, Patch};
use super::thing::Thing;
use crate::media::Image;
use crate::things::{Grid, Layer, Object, Omitted, Owner, Solid, Sprite, Tile, Track};
use crate::values::{Anchor, Error, Outline, Rect, Result, Rules, Vec2};

/// The speed of a moving object that states none.
pub(crate) const TILES_A_SECOND: f64 = 2.0;
/// A collectible that the map gives as a point is this share of a tile across.
const COLLECTIBLE_SIZE: f64 = 0.5;
/// Each takes some 300 bytes, and a small file can fill millions of cells.
const MOST_THINGS: usize = 1_000_000;
const QUARTER_TURN: f64 = 90.0;

/// What a kind of cell puts in a course.
#[derive(Clone, Copy, Default)]
struct Filling {
    /// Its solids, as the grid knows them.
    shapes: u32,
    has_things: bool,
}

impl Course {
    pub fn add_layer(&mut self, layer: &Layer, casts: &LayerCast) -> Result<()> {
        let tiles = casts.tiles.iter().map(|cast| cast.as_ref().is_some_and(|cast| cast.role.is_loose())).collect();
        let things_before = self.things.len();
        let mut omitted = Omitted { tiles, ..Omitted::default() };
        for cells in layer.data.grids() {
            self.add_tiles(layer, cells, casts).map_err(|error| error.at(format_args!("layer {:?}", layer.name())))?;
        }
        for (object, cast) in layer.objects().iter().zip(&casts.objects) {
            let tile = object.data.stamp.and_then(|stamp| stamp.cell.tile());
            let object_casts = Casts { whole: cast.as_ref(), shapes: shapes_of(tile, casts) };
            let added = self.add_object(layer, object, object_casts);
            added.map_err(|error| error.at(format_args!("object {}", object.id())))?;
            omitted.objects.push(cast.as_ref().is_some_and(|cast| self.is_loose(object, cast.role)));
        }
        for thing in &mut self.things[things_before..] {
            thing.layer = self.omitted.len();
        }
        self.omitted.push(omitted);
        Ok(())
    }

    /// Whether an object moves or vanishes, so that its layer cannot draw it.
    fn is_loose(&self, object: &Object, role: Role) -> bool {
        role.is_loose() || self.rules == Rules::Today && role != Role::Decoration && has_a_way_to_go(object)
    }

    fn add_tiles(&mut self, layer: &Layer, cells: &map::Grid, casts: &LayerCast) -> Result<()> {
        if casts.shapes.is_empty() && casts.tiles.iter().flatten().all(|cast| cast.role == Role::Decoration) {
            return Ok(());
        }
        let [first_column, first_row] = cells.first;
        let [columns, rows] = cells.size;
        let first_rect = layer.cell_rect(first_column, first_row);
        let rect_at_zero = first_rect.moved(-first_rect.top_left());
        let mut grid = Grid::new(first_rect, columns as u16, rows as u16);
        // There may be millions of cells, so the shapes of each kind are worked out once. Neighbours are mostly
        // alike, so the last kind is kept at hand too.
        let mut known = HashMap::new();
        let mut last_cell = None;
        let mut filling = Filling::default();
        for (column, row, cell) in cells.filled() {
            let Some(index) = cell.tile() else { continue };
            let tile = &layer.tiles[index];
            let tile_casts = || Casts { whole: casts.tiles[index].as_ref(), shapes: shapes_of(Some(index), casts) };
            if last_cell != Some(cell) {
                last_cell = Some(cell);
                filling = match known.get(&cell) {
                    Some(&filling) => filling,
                    None => {
                        self.filling_of(&self.patches_of_tile(tile, cell, rect_at_zero, tile_casts()), &mut grid)?
                    }
                };
                known.insert(cell, filling);
            }
            grid.put(column - first_column, row - first_row, filling.shapes);
            if filling.has_things {
                self.add_things_of_tile(layer, tile, cell, layer.cell_rect(column, row), tile_casts());
                if self.things.len() > MOST_THINGS {
                    return Err(Error::new(format!(
                        "the map is past the limit of {MOST_THINGS} collectibles, hazards and other things; \
                         if these tiles are only scenery, give them the role decoration"
                    )));
                }
            }
        }
        grid.owner = Owner::Layer { room: 0, layer: self.omitted.len() };
        self.world.add_grid(grid);
        Ok(())
    }

    fn filling_of(&self, patches: &[Patch], grid: &mut Grid) -> Result<Filling> {
        let mut solids = Vec::new();
        let mut has_things = false;
        for Patch { cast, outline } in patches {
            // Only an object can move.
            if cast.role.is_terrain() || cast.role == Role::MovingPlatform {
                solids.extend(self.solids_of(cast.role, outline)?);
            } else if cast.role != Role::Decoration {
                has_things = true;
            }
        }
        Ok(Filling { shapes: grid.shapes_for(&solids), has_things })
    }

    fn add_things_of_tile(&mut self, layer: &Layer, tile: &Tile, cell: Cell, cell_rect: Rect, casts: Casts) {
        let patches = self.patches_of_tile(tile, cell, cell_rect, casts);
        self.add_things_of_shapes(&patches, casts, None, layer.data.visible);
        let Some(cast) = casts.whole.filter(|cast| !cast.role.is_terrain()) else { return };
        let Some(mut thing) = self.thing_of(cast, &patches) else { return };
        if tile.shapes().is_empty() {
            thing.rect = cell_rect;
        }
        thing.height = tile.properties().number("height");
        thing.properties = tile.properties().clone();
        if cast.role == Role::Player {
            // A marker on a tile says only where the feet go.
            thing.rect = Rect::from(thing.rect.point(Anchor::BOTTOM));
        } else if layer.data.visible && cast.role.is_loose() {
            thing.sprite = sprite_of_tile(layer, tile, cell, cell_rect);
        } else {
            thing.is_drawn_by_layer = layer.data.visible;
        }
        self.things.push(thing);
    }

    /// A thing made of those of the patches that have this role, if there are any.
    fn thing_of(&self, cast: &Casting, patches: &[Patch]) -> Option<Thing> {
        let own = patches.iter().filter(|patch| patch.cast.role == cast.role);
        let outlines: Vec<&Outline> = own.map(|patch| &patch.outline).collect();
        let rect = outlines.iter().filter_map(|outline| self.extent_of(outline)).reduce(Rect::union)?;
        let mut thing = Thing::new(cast, rect);
        thing.outlines = self.outlines_to_touch(&outlines);
        Some(thing)
    }

    /// Adds each collision shape that has a role of its own and is no terrain, such as the spikes on a block.
    fn add_things_of_shapes(&mut self, patches: &[Patch], casts: Casts, track: Option<&Track>, has_art: bool) {
        for patch in patches {
            let role = patch.cast.role;
            let is_apart = casts.whole.is_none_or(|whole| whole.role != role);
            let is_a_thing = !role.is_terrain() && !matches!(role, Role::Decoration | Role::MovingPlatform);
            if is_apart
                && is_a_thing
                && let Some(mut thing) = self.thing_of(patch.cast, std::slice::from_ref(patch))
            {
                thing.track = track.cloned();
                thing.is_drawn_by_layer = has_art;
                self.things.push(thing);
            }
        }
    }

    fn add_object(&mut self, layer: &Layer, object: &Object, casts: Casts) -> Result<()> {
        let role = casts.whole.map(|cast| cast.role);
        if role == Some(Role::Decoration) || role.is_none() && casts.shapes.is_empty() {
            return Ok(());
        }
        let tile = layer.tile_of(object);
        let has_own_art = tile.is_some() && layer.data.visible;
        let patches = self.patches_of_object(object, tile, casts);
        let is_a_thing = role.is_some_and(|role| !role.is_terrain() || self.is_loose(object, role));
        let track = if is_a_thing { track_of(object, self.level.tile_size())? } else { None };

        let mut solids = Vec::new();
        for Patch { cast, outline } in &patches {
            if cast.role.is_terrain() {
                solids.extend(self.solids_of(cast.role, outline)?);
                if !is_a_thing && !has_own_art && !self.has_art_over(outline) {
                    self.bare.push((cast.role, outline.clone()));
                }
            }
        }
        self.add_things_of_shapes(&patches, casts, track.as_ref(), has_own_art);
        if is_a_thing && let Some(cast) = casts.whole {
            let thing = self.thing_of_object(layer, object, cast, &patches, track.as_ref())?;
            if cast.role == Role::MovingPlatform && thing.role == Role::MovingPlatform {
                solids.extend(self.solids_of_platform(object, &thing)?);
            }
            self.things.push(thing);
        }
        for solid in solids {
            let solid = if let Some(track) = &track { solid.along(track.clone()) } else { solid };
            self.world.add(solid.made_of(object));
        }
        Ok(())
    }

    fn thing_of_object(
        &self,
        layer: &Layer,
        object: &Object,
        cast: &Casting,
        patches: &[Patch],
        track: Option<&Track>,
    ) -> Result<Thing> {
        let mut thing = self.thing_of(cast, patches).unwrap_or_else(|| Thing::new(cast, object.rect()));
        thing.rect = with_some_size(thing.rect, cast.role, self.level.tile_size());
        thing.height = number(object.properties(), "height")?;
        thing.object = Some(object.clone());
        thing.properties = object.properties().clone();
        let has_tile = layer.tile_of(object).is_some();
        let has_own_art = has_tile && layer.data.visible;
        thing.is_drawn_by_layer = if self.is_loose(object, cast.role) {
            false
        } else if has_tile {
            has_own_art && !object.data.is_hidden
        } else {
            self.has_art_at(thing.rect.center())
        };
        if !thing.is_drawn_by_layer {
            thing.track = track.cloned();
            if has_own_art {
                thing.sprite = object.sprite();
                if let Some(sprite) = &mut thing.sprite {
                    sprite.tint = layer.data.tint;
                }
            }
        }
        // Where each of its shapes has another role, it is there only to be drawn.
        if !patches.is_empty() && patches.iter().all(|patch| patch.cast.role != cast.role) {
            thing.role = Role::Decoration;
        }
        // A one-way platform that moves looks like any other that does.
        if thing.role == Role::OneWay {
            thing.role = Role::MovingPlatform;
        }
        Ok(thing)
    }

    pub fn solids_of_platform(&self, object: &Object, platform: &Thing) -> Result<Vec<Solid>> {
        let is_one_way = object.properties().flag("one_way") == Some(true);
        if platform.outlines.is_empty() {
            return Ok(vec![if is_one_way { Solid::one_way(platform.rect) } else { Solid::block(platform.rect) }]);
        }
        let mut solids = Vec::new();
        for outline in &platform.outlines {
            solids.extend(self.solids_of(if is_one_way { Role::OneWay } else { Role::Solid }, outline)?);
        }
        Ok(solids)
    }

    /// Whether tiles are drawn in the middle of a shape or under it, or along a side that is not that of a box.
    fn has_art_over(&self, outline: &Outline) -> bool {
        let rect = outline.rect();
        let has_art_on_a_side = || outline.sides().any(|[from, to]| self.has_art_at(from.lerp(to, 0.5)));
        self.has_art_at(rect.center())
            || self.has_art_at(rect.point(Anchor::BOTTOM))
            || !outline.is_upright_box() && has_art_on_a_side()
    }

    /// Whether a visible layer draws a tile at this point.
    fn has_art_at(&self, point: Vec2) -> bool {
        self.level.layers().iter().any(|layer| layer.data.visible && layer.tile_at(point).is_some())
    }
}

/// A sprite that looks as the tile does in its cell, unless its picture is lost.
fn sprite_of_tile(layer: &Layer, tile: &Tile, cell: Cell, cell_rect: Rect) -> Option<Sprite> {
    if tile.clip.first == Image::EMPTY {
        return None;
    }
    let [flip_x, flip_y, is_transposed] = cell.orientation().flips();
    let mut sprite = Sprite::new(tile.clip).at(tile.rect_in(cell_rect, is_transposed).center());
    sprite.scale = tile.size / tile.clip.first.size();
    sprite.tint = layer.data.tint;
    if is_transposed {
        // Swapping x and y is a flip from top to bottom and then a turn, which also swaps the other flips.
        sprite.rotation = QUARTER_TURN;
        sprite.flip_x = flip_y;
        sprite.flip_y = !flip_x;
    } else {
        sprite.flip_x = flip_x;
        sprite.flip_y = flip_y;
    }
    Some(sprite)
}

/// The roles that the collision shapes of a kind of tile state for themselves.
fn shapes_of(tile: Option<usize>, casts: &LayerCast) -> &[Option<Casting>] {
    tile.and_then(|tile| casts.shapes.get(&tile)).map_or(&[], Vec::as_slice)
}

/// Nothing can touch a point, so it is given a size. The player gets one when the start is found.
fn with_some_size(rect: Rect, role: Role, cell: Vec2) -> Rect {
    if !rect.is_empty() || role == Role::Player {
        rect
    } else if role.is_picked_up() {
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
