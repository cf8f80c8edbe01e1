//! LDtk's projects. The editor saves the outcome of its rules, so auto layers are read like any other.

mod entities;
mod fields;
mod tiles;
mod worlds;

use std::collections::HashMap;

use pixhop_raster::{Color, Pixels};
pub(super) use worlds::Levels;

use super::{
    Cell, Editor, Grid, LARGEST_CELL, Label, Layer, Layout, Map, Properties, Property, Stamp, Tile, claim_cells, color,
};
use crate::document::{self, Node, Value};
use crate::{Error, Reader, Result, image};

/// A level with no layers gets LDtk's usual grid, in pixels.
const USUAL_GRID: u32 = 16;
/// An IntGrid has this value in a cell with nothing in it.
const EMPTY_VALUE: u32 = 0;

struct Ldtk<'a, 'b> {
    reader: &'a mut Reader<'b>,
    path: &'a str,
    definitions: &'a Node,
    levels: &'a Levels<'a>,
    /// By uid; `None` for a tileset that has no image.
    sheets: HashMap<u32, Option<(String, Pixels)>>,
    /// By tileset, area and the tile's number. An entity's picture has no number.
    used: HashMap<(u32, [u32; 4], Option<u32>), usize>,
    /// The tiles that were made for entities, by the names of their pictures.
    made: HashMap<String, usize>,
    entities: u32,
    tiles: Vec<Tile>,
    cells_used: u64,
}

pub(super) fn read(reader: &mut Reader, path: &str, root: &Node, wanted: Option<&str>) -> Result<Map> {
    read_at(reader, path, root, Levels::of(root).find(wanted)?)
}

/// Reads the level with this index among all of the project's.
pub(super) fn read_at(reader: &mut Reader, path: &str, root: &Node, index: usize) -> Result<Map> {
    let levels = Levels::of(root);
    let level = levels.node(index);
    let definitions = root.node("defs").ok_or_else(|| Error::new("\"defs\" must be an object"))?;
    let mut ldtk = Ldtk {
        reader,
        path,
        definitions,
        levels: &levels,
        sheets: HashMap::new(),
        used: HashMap::new(),
        made: HashMap::new(),
        entities: 0,
        tiles: Vec::new(),
        cells_used: 0,
    };
    let map = if level.get("layerInstances").is_none()
        && let Some(file) = level.text("externalRelPath")
    {
        let file = ldtk.reader.locate(path, file)?;
        let external = ldtk.reader.open(&file, |_, bytes, _| document::parse(bytes))?;
        ldtk.level(&external.root).map_err(|error| ldtk.reader.blame(error, &file))?
    } else {
        ldtk.level(level).map_err(|error| error.at(format_args!("level {:?}", name(level))))?
    };
    Ok(Map { editor: Editor::Ldtk, place: levels.place(index)?, siblings: levels.names(), tiles: ldtk.tiles, ..map })
}

fn name(node: &Node) -> &str {
    node.text("identifier").or(node.text("__identifier")).unwrap_or("")
}

/// Before LDtk 0.8 an IntGrid listed only its filled cells, and counted values from 0.
fn legacy_values(layer: &Node, count: usize) -> Result<Vec<u32>> {
    let mut values = vec![EMPTY_VALUE; count];
    for entry in layer.nodes(&["intGrid"]) {
        let index = entry.required_whole("coordId")? as usize;
        if index >= count {
            return Err(Error::new("a cell is outside the grid"));
        }
        values[index] = entry.required_whole("v")?.saturating_add(1);
    }
    Ok(values)
}

impl<'a> Ldtk<'a, '_> {
    fn definition(&self, kind: &'static [&str], uid: Option<u32>) -> Option<&'a Node> {
        self.definitions.nodes(kind).find(|definition| uid.is_some() && definition.whole("uid") == Ok(uid))
    }

    fn level(&mut self, level: &Node) -> Result<Map> {
        let width = f64::from(level.required_whole("pxWid")?);
        let height = f64::from(level.required_whole("pxHei")?);
        let bounds = [0.0, 0.0, width, height];
        let mut layers = Vec::new();
        if let Some(backdrop) = self.backdrop(level, bounds)? {
            layers.push(backdrop);
        }
        for node in level.nodes(&["layerInstances"]).rev() {
            layers.push(self.layer(node).map_err(|error| error.at(format_args!("layer {:?}", name(node))))?);
        }
        // The first IntGrid gives the size of a tile, or else the first layer does.
        let first_grid = level.nodes(&["layerInstances"]).find(|layer| layer.word("__type") == "intgrid");
        let tile_side = match first_grid.or(level.nodes(&["layerInstances"]).next()) {
            Some(layer) => layer.required_whole("__gridSize")?,
            None => USUAL_GRID,
        };
        Ok(Map {
            label: Label { name: name(level).to_owned(), class: String::new(), properties: self.fields(level) },
            tile_size: [tile_side.into(); 2],
            is_orthogonal: true,
            bounds,
            frame: bounds,
            background: color(level, "__bgColor")?,
            parallax_origin: [width / 2.0, height / 2.0],
            layers,
            ..Map::default()
        })
    }

    fn backdrop(&mut self, level: &Node, bounds: [f64; 4]) -> Result<Option<Layer>> {
        let Some(file) = level.text("bgRelPath") else { return Ok(None) };
        let Some(place) = level.node("__bgPos") else { return Ok(None) };
        let whole = match self.reader.locate(self.path, file).and_then(|path| image::read_any(self.reader, &path)) {
            Ok(whole) => whole,
            Err(error) => {
                self.reader.warn(self.path, format_args!("the background image is left out: {error}"));
                return Ok(None);
            }
        };
        let [x, y] = place.numbers("topLeftPx")?;
        let [scale_x, scale_y] = place.numbers("scale")?;
        let crop @ [_, _, crop_width, crop_height] = place.numbers("cropRect")?;
        let area @ [left, top, width, height] = crop.map(|value| value.round() as u32);
        self.reader.claim_pixels(width, height)?;
        let cell = self.add(Tile {
            art: Some((format!("{} {file} {area:?}", self.path), whole.cut(left, top, width, height))),
            ..Tile::default()
        });
        let stamp = Stamp {
            cell: Cell::upright(cell),
            rect: [x, y, crop_width * scale_x, crop_height * scale_y],
            opacity: 1.0,
        };
        let repeats = level.word("bgPos") == "repeat";
        Ok(Some(Layer {
            repeat: [repeats; 2],
            limits: Some(bounds),
            label: Label { name: "Background image".into(), class: super::LDTK_BACKDROP.into(), ..Label::default() },
            stamps: vec![stamp],
            ..Layer::default()
        }))
    }

    fn add(&mut self, tile: Tile) -> usize {
        self.tiles.push(tile);
        self.tiles.len() - 1
    }

    fn layer(&mut self, node: &Node) -> Result<Layer> {
        let definition = self.definition(&["layers"], node.whole("layerDefUid")?);
        let side = node.required_whole("__gridSize")?;
        if !(1..=LARGEST_CELL).contains(&side) {
            return Err(Error::new(format!("a grid of {side} pixels is outside the limit of 1 to {LARGEST_CELL}")));
        }
        let size = [node.required_whole("__cWid")?, node.required_whole("__cHei")?];
        let count = claim_cells(&mut self.cells_used, size.map(u64::from))?;
        let layout = Layout { cell: [side.into(); 2], ..Layout::default() };
        let parallax = match definition {
            Some(definition) => definition.pair(["parallaxFactorX", "parallaxFactorY"], 0.0)?,
            None => [0.0; 2],
        };
        if parallax != [0.0; 2] && definition.is_some_and(|layer| layer.flag("parallaxScaling", false) == Ok(true)) {
            self.reader.warn(self.path, format_args!("layer {:?} moves with parallax, but is not scaled", name(node)));
        }
        let mut layer = Layer {
            label: Label { name: name(node).to_owned(), ..Label::default() },
            visible: node.flag("visible", true)?,
            is_automatic: node.word("__type") == "autolayer",
            offset: node.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?,
            tint: Color::WHITE.faded(node.number_or("__opacity", 1.0)?.min(1.0)),
            parallax: parallax.map(|factor| 1.0 - factor),
            grid: Grid {
                layout,
                first: [0, 0],
                size: size.map(|side| side as i32),
                cells: vec![Cell::default(); count],
            },
            objects: node.nodes(&["entityInstances"]).map(|entity| self.entity(entity)).collect::<Result<_>>()?,
            ..Layer::default()
        };
        if let Some(uid) = node.whole("__tilesetDefUid")? {
            self.place_tiles(node, uid, &mut layer)?;
        }
        if node.word("__type") == "intgrid" {
            layer.grid.cells = self.values(node, definition, count, side)?;
            layer.stacked.clear();
            layer.is_int_grid = true;
        }
        Ok(layer)
    }

    /// An IntGrid's values, each as a tile of its colour whose class is its identifier. Its group is a true flag.
    fn values(&mut self, node: &Node, definition: Option<&Node>, count: usize, side: u32) -> Result<Vec<Cell>> {
        let values = match node.get("intGridCsv") {
            Some(Value::Wholes(values)) if values.len() == count => values.clone(),
            Some(_) => return Err(Error::new(format!("\"intGridCsv\" must be {count} whole numbers"))),
            None => legacy_values(node, count)?,
        };
        let mut cells = HashMap::from([(EMPTY_VALUE, Cell::default())]);
        if let Some(definition) = definition {
            for (index, described) in definition.nodes(&["intGridValues"]).enumerate() {
                let id = described.whole("value")?.unwrap_or(index as u32 + 1);
                let color = color(described, "color")?.unwrap_or(Color::GRAY);
                let mut label = Label { class: name(described).to_owned(), ..Label::default() };
                let is_its_group = |group: &&Node| group.whole("uid") == described.whole("groupUid");
                if let Some(group) = definition.nodes(&["intGridValuesGroups"]).find(is_its_group)
                    && !name(group).is_empty()
                    && !self.reader.is_first_release
                {
                    label.properties = Properties::new(vec![(name(group).to_owned(), Property::Flag(true))]);
                }
                let art = Some((format!("{color:?}"), Pixels::new(1, 1, color)));
                let tile = self.add(Tile { label, id, art, size: [side.into(); 2], ..Tile::default() });
                cells.insert(id, Cell::upright(tile));
            }
        }
        let mut grid = Vec::new();
        for value in values {
            // The editor draws nothing for a value that has since been deleted.
            let cell = cells.get(&value).copied().unwrap_or_else(|| {
                self.reader.warn(self.path, format_args!("layer {:?} has values that are not defined", name(node)));
                Cell::default()
            });
            grid.push(cell);
        }
        Ok(grid)
    }
}
