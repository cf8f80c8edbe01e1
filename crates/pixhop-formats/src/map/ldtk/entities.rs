//! Entities, and the ways in which the editor fits a tile to one.

use pixhop_raster::Pixels;

use super::{Ldtk, name};
use crate::Result;
use crate::document::Node;
use crate::map::{Cell, Label, Object, Stamp, Tile};

/// A repeated tile is made into one picture of at most this many pixels. Past that it is stretched.
const MOST_PIXELS_MADE: f64 = 16e6;
const NO_BORDERS: [u32; 4] = [0; 4];

impl Ldtk<'_, '_> {
    pub(super) fn entity(&mut self, node: &Node) -> Result<Object> {
        let definition = self.definition(&["entities"], node.whole("defUid")?).unwrap_or(node);
        let side = |name| node.number_or(name, definition.number_or(name, 0.0)?);
        let pivot = node.numbers("__pivot").unwrap_or([0.0; 2]);
        let size = [side("width")?, side("height")?];
        let mut stamp = None;
        if let Some(tile) = node.node("__tile") {
            stamp = self.stamp(tile, definition, size, pivot)?;
        }
        self.entities += 1;
        Ok(Object {
            label: Label { name: name(node).to_owned(), class: name(node).to_owned(), properties: self.fields(node) },
            id: if self.reader.is_first_release { 0 } else { self.entities },
            iid: node.text("iid").unwrap_or("").to_owned(),
            position: node.numbers("px")?,
            rect: around(pivot, size),
            stamp,
            ..Object::default()
        })
    }

    fn stamp(&mut self, tile: &Node, definition: &Node, size: [f64; 2], pivot: [f64; 2]) -> Result<Option<Stamp>> {
        let area = match tile.get("srcRect") {
            Some(_) => tile.numbers("srcRect")?.map(|value| value as u32),
            None => [
                tile.required_whole("x")?,
                tile.required_whole("y")?,
                tile.required_whole("w")?,
                tile.required_whole("h")?,
            ],
        };
        let uid = tile.required_whole("tilesetUid")?;
        let Some(mut index) = self.tile(uid, area, None)? else { return Ok(None) };
        let [width, height] = size;
        let natural @ [tile_width, tile_height] = self.tiles[index].size.map(|side| side.max(1.0));
        let mut drawn = size;
        // This is the size of the part of the tile that is shown, where that is not all of it.
        let mut part = None;
        match definition.word("tileRenderMode").as_str() {
            "fitinside" => drawn = natural.map(|side| side * (width / tile_width).min(height / tile_height)),
            "fullsizeuncropped" => drawn = natural,
            _ if self.reader.is_first_release => {}
            "cover" => part = Some(size.map(|side| side / (width / tile_width).max(height / tile_height))),
            // It was called "Crop" before LDtk 1.0.
            "fullsizecropped" | "crop" => {
                drawn = [width.min(tile_width), height.min(tile_height)];
                part = Some(drawn);
            }
            "repeat" => index = self.repeated(index, size, NO_BORDERS)?,
            "nineslice" => {
                let borders = definition.numbers("nineSliceBorders").unwrap_or_default();
                index = self.repeated(index, size, borders.map(|border| border as u32))?;
            }
            _ => {}
        }
        if let Some(part) = part {
            let [x, y] = [0, 1].map(|axis| ((natural[axis] - part[axis]) * pivot[axis]) as u32);
            let [width, height] = part.map(|side| (side.round() as u32).max(1));
            let [left, top, ..] = area;
            index =
                self.tile(uid, [left.saturating_add(x), top.saturating_add(y), width, height], None)?.unwrap_or(index);
        }
        let opacity = definition.number_or("tileOpacity", 1.0)?;
        Ok(Some(Stamp { cell: Cell::upright(index), rect: around(pivot, drawn), opacity }))
    }

    /// A tile of `size` whose borders are those of another, and which repeats what lies between them.
    fn repeated(&mut self, tile: usize, size: [f64; 2], [top, right, bottom, left]: [u32; 4]) -> Result<usize> {
        let Some((source_name, source)) = &self.tiles[tile].art else { return Ok(tile) };
        let [width, height] = size.map(|side| side.round().max(1.0) as u32);
        let name = format!("{source_name} as {width}x{height} within {top} {right} {bottom} {left}");
        if let Some(&known) = self.made.get(&name) {
            return Ok(known);
        }
        if size[0] * size[1] > MOST_PIXELS_MADE || width.max(height) > pixhop_raster::MAX_SIDE {
            self.reader.warn(self.path, format_args!("an entity of {width}x{height} is too large to repeat its tile"));
            return Ok(tile);
        }
        self.reader.claim_pixels(width, height)?;
        let pixels = Pixels::from_fn(width, height, |x, y| {
            source
                .get(folded(x, width, source.width(), [left, right]), folded(y, height, source.height(), [top, bottom]))
        });
        let index = self.add(Tile { art: Some((name.clone(), pixels)), size, ..Tile::default() });
        self.made.insert(name, index);
        Ok(index)
    }
}

/// The x, y, width and height of a box that has its pivot at zero.
fn around([pivot_x, pivot_y]: [f64; 2], [width, height]: [f64; 2]) -> [f64; 4] {
    [-pivot_x * width, -pivot_y * height, width, height]
}

/// Where in a tile of `source` pixels to look, for a place along a side of `length` with these borders at its ends.
fn folded(at: u32, length: u32, source: u32, [first, last]: [u32; 2]) -> u32 {
    let left_to_go = length - at;
    if at < first {
        at
    } else if left_to_go <= last {
        source.saturating_sub(left_to_go)
    } else {
        first + (at - first) % source.saturating_sub(first).saturating_sub(last).max(1)
    }
}
