//! Tilesets, and the tiles that a layer lays down from them.

use pixhop_raster::Pixels;

use super::{Ldtk, name};
use crate::document::{self, Node, Value};
use crate::map::{Cell, Grid, Label, Layer, Properties, Property, Stamp, Tile, claim_cells};
use crate::{Error, Result, image};

// These are the bits of a tile's "f" field.
const FLIP_X: u32 = 1;
const FLIP_Y: u32 = 2;

impl Ldtk<'_, '_> {
    pub(super) fn place_tiles(&mut self, node: &Node, uid: u32, layer: &mut Layer) -> Result<()> {
        let side = match self.definition(&["tilesets"], Some(uid)) {
            Some(tileset) => tileset.required_whole("tileGridSize")?,
            None => 0,
        };
        for tile in node.nodes(&["autoLayerTiles", "gridTiles"]) {
            let [x, y] = tile.numbers("px")?;
            let [left, top] = tile.numbers("src")?.map(|at| at as u32);
            let Some(index) = self.tile(uid, [left, top, side, side], tile.whole("t")?)? else { break };
            let flips = tile.whole("f")?.unwrap_or(0);
            let cell = Cell::new(index, cell_flags(flips));
            layer.stamps.push(Stamp {
                cell,
                rect: [x, y, side.into(), side.into()],
                opacity: tile.number_or("a", 1.0)?,
            });
            let [column, row] = [x, y].map(|at| (at / layer.grid.layout.cell[0]).round() as i32);
            if let Some(at) = layer.grid.index(column, row) {
                self.stack(layer, at, cell)?;
            }
        }
        Ok(())
    }

    /// Lays a tile on those in a cell. The layer's own grid has the highest that has tags, or else the highest.
    fn stack(&mut self, layer: &mut Layer, at: usize, new: Cell) -> Result<()> {
        let tags = |cell: Cell| cell.tile().map(|tile| &self.tiles[tile].label.properties);
        let old = layer.grid.cells[at];
        if tags(old).is_none() || tags(old) == tags(new) || self.reader.is_first_release {
            layer.grid.cells[at] = new;
            return Ok(());
        }
        let mut other = new;
        if tags(new).is_some_and(|tags| !tags.is_empty()) {
            layer.grid.cells[at] = new;
            other = old;
        }
        let has_room = |grid: &&mut Grid| tags(grid.cells[at]).is_none() || tags(grid.cells[at]) == tags(other);
        if let Some(grid) = layer.stacked.iter_mut().find(has_room) {
            grid.cells[at] = other;
            return Ok(());
        }
        let count = claim_cells(&mut self.cells_used, layer.grid.size.map(|side| side as u64))?;
        let mut grid = Grid { cells: vec![Cell::default(); count], ..layer.grid };
        grid.cells[at] = other;
        layer.stacked.push(grid);
        Ok(())
    }

    /// The path and the pixels of a tileset's image, if it has one.
    fn read_sheet(&mut self, tileset: &Node) -> Result<Option<(String, Pixels)>> {
        let Some(file) = tileset.text("relPath") else {
            let warning = format!("tileset {:?} has no image outside the editor, and is not drawn", name(tileset));
            self.reader.warn(self.path, warning);
            return Ok(None);
        };
        let path = self.reader.locate(self.path, file)?;
        let pixels = image::read_any(self.reader, &path)?;
        Ok(Some((path, pixels)))
    }

    /// A part of a tileset as a tile, with the tags and the custom data of `id`.
    pub(super) fn tile(&mut self, uid: u32, area: [u32; 4], id: Option<u32>) -> Result<Option<usize>> {
        // The first release let an entity's picture stand for the tile, which then had no tags.
        let key = (uid, area, id.filter(|_| !self.reader.is_first_release));
        if let Some(&known) = self.used.get(&key) {
            return Ok(Some(known));
        }
        let tileset = self
            .definition(&["tilesets"], Some(uid))
            .ok_or_else(|| Error::new(format!("there is no tileset with the uid {uid}")))?;
        if !self.sheets.contains_key(&uid) {
            let sheet = self.read_sheet(tileset)?;
            self.sheets.insert(uid, sheet);
        }
        let Some((path, sheet)) = &self.sheets[&uid] else { return Ok(None) };
        let [x, y, width, height] = area;
        if x >= sheet.width() || y >= sheet.height() {
            let size = format!("{}x{}", sheet.width(), sheet.height());
            self.reader
                .warn(self.path, format_args!("a tile is not drawn: {x}, {y} is outside {path}, which is {size}"));
        }
        self.reader.claim_pixels(width, height)?;
        let mut entries = Vec::new();
        if let Some(id) = id {
            entries = enum_tags(tileset, id);
            if !self.reader.is_first_release {
                entries.extend(custom_data(tileset, id));
            }
        }
        let label = Label { properties: Properties::new(entries), ..Label::default() };
        let art = Some((format!("{path} {area:?}"), sheet.cut(x, y, width, height)));
        let index =
            self.add(Tile { label, id: id.unwrap_or(0), art, size: [width, height].map(f64::from), ..Tile::default() });
        self.used.insert(key, index);
        Ok(Some(index))
    }
}

/// The enum values that a tile is tagged with, each as a property that is true.
fn enum_tags(tileset: &Node, id: u32) -> Vec<(String, Property)> {
    let mut entries = Vec::new();
    for tag in tileset.nodes(&["enumTags"]) {
        if let Some(Value::Wholes(ids)) = tag.get("tileIds")
            && ids.contains(&id)
            && let Some(value) = tag.text("enumValueId")
        {
            entries.push((value.to_owned(), Property::Flag(true)));
        }
    }
    entries
}

/// A tile's custom data, as the text `data`. One word is also a true flag, and a JSON object also gives its members.
fn custom_data(tileset: &Node, id: u32) -> Vec<(String, Property)> {
    let entry = tileset.nodes(&["customData"]).find(|entry| entry.whole("tileId") == Ok(Some(id)));
    let Some(data) = entry.and_then(|entry| entry.text("data")) else { return Vec::new() };
    let mut entries = Vec::new();
    if data.trim().chars().all(|letter| letter.is_alphabetic() || letter == '_') {
        entries.push((data.trim().to_owned(), Property::Flag(true)));
    } else if data.trim_start().starts_with('{')
        && let Ok(document) = document::parse(data.as_bytes())
    {
        for (name, value) in &document.root.fields {
            entries.extend(Property::from_value(value, true).map(|value| (name.to_string(), value)));
        }
    }
    entries.insert(0, ("data".to_owned(), Property::Text(data.to_owned())));
    entries
}

/// Turns LDtk's flips into the flags of a [`Cell`].
fn cell_flags(flips: u32) -> u32 {
    let mut flags = 0;
    if flips & FLIP_X != 0 {
        flags |= Cell::FLIP_X;
    }
    if flips & FLIP_Y != 0 {
        flags |= Cell::FLIP_Y;
    }
    flags
}
