//! LDtk's projects. The editor saves the outcome of its rules, so auto layers are read like any other.

use std::collections::HashMap;

use pixhop_raster::{Color, Pixels};

use super::{
    Cell, Grid, LARGEST_CELL, Label, Layer, Layout, Map, Object, Properties, Property, Stamp, Tile, claim_cells, color,
};
use crate::document::{self, Node, Value};
use crate::{Error, Reader, Result, image, unknown_name};

/// No more of a project's levels than this are listed by name.
const MOST_SIBLINGS: usize = 1000;
/// A level with no layers gets LDtk's usual grid, in pixels.
const USUAL_GRID: u32 = 16;
// These are the bits of a tile's "f" field.
const FLIP_X: u32 = 1;
const FLIP_Y: u32 = 2;
/// An IntGrid has this value in a cell with nothing in it.
const EMPTY_VALUE: u32 = 0;

/// A level of the project, with the name of the world that it is in.
struct Entry<'a> {
    world: &'a str,
    level: &'a Node,
}

impl Entry<'_> {
    fn full_name(&self) -> String {
        format!("{}/{}", self.world, name(self.level))
    }

    fn is_called(&self, wanted: &str) -> bool {
        name(self.level).eq_ignore_ascii_case(wanted) || self.full_name().eq_ignore_ascii_case(wanted)
    }
}

struct Ldtk<'a, 'b> {
    reader: &'a mut Reader<'b>,
    path: &'a str,
    definitions: &'a Node,
    /// By uid; `None` for a tileset that has no image.
    sheets: HashMap<u32, Option<(String, Pixels)>>,
    /// By tileset and area.
    used: HashMap<(u32, [u32; 4]), usize>,
    tiles: Vec<Tile>,
    cells_used: u64,
}

pub(super) fn read(reader: &mut Reader, path: &str, root: &Node, wanted: Option<&str>) -> Result<Map> {
    let entries = all_levels(root);
    let siblings = level_names(&entries);
    let entry = match wanted {
        Some(wanted) => entries.iter().find(|entry| entry.is_called(wanted)),
        None => entries.first(),
    };
    let level = entry.ok_or_else(|| unknown_name("level", wanted.unwrap_or(""), &siblings))?.level;

    let definitions = root.node("defs").ok_or_else(|| Error::new("\"defs\" must be an object"))?;
    let mut ldtk = Ldtk {
        reader,
        path,
        definitions,
        sheets: HashMap::new(),
        used: HashMap::new(),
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
    Ok(Map { siblings, tiles: ldtk.tiles, ..map })
}

/// A project keeps its levels either in itself or in worlds.
fn all_levels(root: &Node) -> Vec<Entry<'_>> {
    let mut worlds = vec![root];
    worlds.extend(root.nodes(&["worlds"]));
    let mut entries = Vec::new();
    for world in worlds {
        for level in world.nodes(&["levels"]) {
            entries.push(Entry { world: name(world), level });
        }
    }
    entries
}

/// A level whose name is also in another world is named with its world.
fn level_names(entries: &[Entry]) -> Vec<String> {
    let mut names = Vec::new();
    for entry in entries.iter().take(MOST_SIBLINGS) {
        let uses = entries.iter().filter(|other| name(other.level) == name(entry.level)).count();
        if uses > 1 {
            names.push(entry.full_name());
        } else {
            names.push(name(entry.level).to_owned());
        }
    }
    names
}

fn name(node: &Node) -> &str {
    node.text("identifier").or(node.text("__identifier")).unwrap_or("")
}

fn fields(node: &Node) -> Properties {
    let mut entries = Vec::new();
    for field in node.nodes(&["fieldInstances"]) {
        if let Some(value) = field.get("__value").and_then(Property::from_value) {
            entries.push((name(field).to_owned(), value));
        }
    }
    for tag in node.items("__tags") {
        if let Value::Text(tag) = tag {
            entries.push((tag.clone(), Property::Flag(true)));
        }
    }
    Properties::new(entries)
}

/// The enum values that a tile is tagged with, each as a property that is true.
fn enum_tags(tileset: &Node, id: u32) -> Properties {
    let mut entries = Vec::new();
    for tag in tileset.nodes(&["enumTags"]) {
        if let Some(Value::Wholes(ids)) = tag.get("tileIds")
            && ids.contains(&id)
            && let Some(value) = tag.text("enumValueId")
        {
            entries.push((value.to_owned(), Property::Flag(true)));
        }
    }
    Properties::new(entries)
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
        if let Some(backdrop) = self.backdrop(level)? {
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
            label: Label { name: name(level).to_owned(), class: String::new(), properties: fields(level) },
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

    fn backdrop(&mut self, level: &Node) -> Result<Option<Layer>> {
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
        Ok(Some(Layer {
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
        let mut layer = Layer {
            label: Label { name: name(node).to_owned(), ..Label::default() },
            visible: node.flag("visible", true)?,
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
        }
        Ok(layer)
    }

    fn place_tiles(&mut self, node: &Node, uid: u32, layer: &mut Layer) -> Result<()> {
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
                layer.grid.cells[at] = cell;
            }
        }
        Ok(())
    }

    /// An IntGrid's values, each as a tile of its colour whose class is its identifier.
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
                let label = Label { class: name(described).to_owned(), ..Label::default() };
                let art = Some((format!("{color:?}"), Pixels::new(1, 1, color)));
                let tile = self.add(Tile { label, id, art, size: [side.into(); 2], ..Tile::default() });
                cells.insert(id, Cell::upright(tile));
            }
        }
        values
            .iter()
            .map(|value| {
                cells.get(value).copied().ok_or_else(|| Error::new(format!("the value {value} is not defined")))
            })
            .collect()
    }

    fn entity(&mut self, node: &Node) -> Result<Object> {
        let definition = self.definition(&["entities"], node.whole("defUid")?).unwrap_or(node);
        let side = |name| node.number_or(name, definition.number_or(name, 0.0)?);
        let [pivot_x, pivot_y] = node.numbers("__pivot").unwrap_or([0.0; 2]);
        let width = side("width")?;
        let height = side("height")?;
        let rect = [-pivot_x * width, -pivot_y * height, width, height];
        let mut stamp = None;
        if let Some(tile) = node.node("__tile") {
            let area = match tile.get("srcRect") {
                Some(_) => tile.numbers("srcRect")?.map(|value| value as u32),
                None => [
                    tile.required_whole("x")?,
                    tile.required_whole("y")?,
                    tile.required_whole("w")?,
                    tile.required_whole("h")?,
                ],
            };
            let [_, _, tile_width, tile_height] = area;
            let natural = [tile_width.max(1), tile_height.max(1)].map(f64::from);
            let [width, height] = match definition.word("tileRenderMode").as_str() {
                "fitinside" => natural.map(|side| side * (width / natural[0]).min(height / natural[1])),
                "fullsizeuncropped" => natural,
                _ => [width, height],
            };
            let rect = [-pivot_x * width, -pivot_y * height, width, height];
            if let Some(index) = self.tile(tile.required_whole("tilesetUid")?, area, None)? {
                stamp = Some(Stamp { cell: Cell::upright(index), rect, opacity: 1.0 });
            }
        }
        let label = Label { name: name(node).to_owned(), class: name(node).to_owned(), properties: fields(node) };
        // LDtk leaves entities out of its own pictures of a level.
        Ok(Object { label, position: node.numbers("px")?, rect, stamp, is_hidden: true, ..Object::default() })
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

    /// A part of a tileset as a tile, with the enum values that `id` is tagged with as true properties.
    fn tile(&mut self, uid: u32, area @ [x, y, width, height]: [u32; 4], id: Option<u32>) -> Result<Option<usize>> {
        if let Some(&known) = self.used.get(&(uid, area)) {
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
        if x >= sheet.width() || y >= sheet.height() {
            return Err(Error::new(format!(
                "the tile at {x}, {y} is outside {path}, which is {}x{}",
                sheet.width(),
                sheet.height()
            )));
        }
        self.reader.claim_pixels(width, height)?;
        let mut label = Label::default();
        if let Some(id) = id {
            label.properties = enum_tags(tileset, id);
        }
        let art = Some((format!("{path} {area:?}"), sheet.cut(x, y, width, height)));
        let index =
            self.add(Tile { label, id: id.unwrap_or(0), art, size: [width, height].map(f64::from), ..Tile::default() });
        self.used.insert((uid, area), index);
        Ok(Some(index))
    }
}
