//! LDtk's projects. The editor saves the outcome of its rules, so auto layers are read like any other.

use std::collections::HashMap;

use pixhop_raster::{Color, Pixels};

use super::{Cell, Grid, Label, Layer, Layout, Map, Object, Properties, Property, Stamp, Tile, claim_cells, color};
use crate::document::{self, Node, Value};
use crate::{Error, Reader, Result, image, unknown_name};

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
    let worlds = || [root].into_iter().chain(root.nodes(&["worlds"]));
    let levels: Vec<_> =
        worlds().flat_map(|world| world.nodes(&["levels"]).map(move |level| (name(world), level))).collect();
    let is_repeated = |level| levels.iter().filter(|(_, other)| name(other) == name(level)).count() > 1;
    let full_name = |&(world, level): &(&str, &'_ Node)| format!("{world}/{}", name(level));
    let siblings: Vec<String> = levels
        .iter()
        .take(1000)
        .map(|entry| if is_repeated(entry.1) { full_name(entry) } else { name(entry.1).into() })
        .collect();
    let is_wanted = |entry: &&(&str, &Node)| {
        wanted.is_none_or(|wanted| {
            [name(entry.1), &full_name(entry)].iter().any(|name| name.eq_ignore_ascii_case(wanted))
        })
    };
    let &(_, level) =
        levels.iter().find(is_wanted).ok_or_else(|| unknown_name("level", wanted.unwrap_or(""), &siblings))?;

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
    let map = match level.text("externalRelPath").filter(|_| level.get("layerInstances").is_none()) {
        None => ldtk.level(level).map_err(|error| error.at(format_args!("level {:?}", name(level)))),
        Some(file) => {
            let file = ldtk.reader.locate(path, file)?;
            let (_, level) = ldtk.reader.open(&file, |_, bytes, _| document::parse(bytes))?;
            ldtk.level(&level).map_err(|error| ldtk.reader.blame(error, &file))
        }
    };
    Ok(Map { siblings, tiles: ldtk.tiles, ..map? })
}

fn name(node: &Node) -> &str {
    node.text("identifier").or(node.text("__identifier")).unwrap_or("")
}

fn fields(node: &Node) -> Properties {
    let field = |field: &Node| Some((name(field).to_owned(), Property::from_value(field.get("__value")?)?));
    let tags = node.get("__tags").map_or(&[][..], Value::items).iter();
    let tags = tags
        .filter_map(|tag| if let Value::Text(tag) = tag { Some((tag.clone(), Property::Flag(true))) } else { None });
    Properties::new(node.nodes(&["fieldInstances"]).filter_map(field).chain(tags).collect())
}

impl<'a> Ldtk<'a, '_> {
    fn definition(&self, kind: &'static [&str], uid: Option<u32>) -> Option<&'a Node> {
        self.definitions.nodes(kind).find(|definition| uid.is_some() && definition.whole("uid") == Ok(uid))
    }

    fn level(&mut self, level: &Node) -> Result<Map> {
        let bounds = [0.0, 0.0, level.required_whole("pxWid")?.into(), level.required_whole("pxHei")?.into()];
        let mut layers = Vec::from_iter(self.backdrop(level)?);
        for node in level.nodes(&["layerInstances"]).rev() {
            layers.push(self.layer(node).map_err(|error| error.at(format_args!("layer {:?}", name(node))))?);
        }
        let first_grid = level.nodes(&["layerInstances"]).min_by_key(|layer| layer.word("__type") != "intgrid");
        Ok(Map {
            label: Label { name: name(level).to_owned(), class: String::new(), properties: fields(level) },
            tile_size: [first_grid.map_or(Ok(16), |layer| layer.required_whole("__gridSize"))?.into(); 2],
            is_orthogonal: true,
            bounds,
            frame: bounds,
            background: color(level, "__bgColor")?,
            parallax_origin: [bounds[2] / 2.0, bounds[3] / 2.0],
            layers,
            ..Map::default()
        })
    }

    fn backdrop(&mut self, level: &Node) -> Result<Option<Layer>> {
        let (Some(file), Some(place)) = (level.text("bgRelPath"), level.node("__bgPos")) else { return Ok(None) };
        let whole = match self.reader.locate(self.path, file).and_then(|path| image::read_any(self.reader, &path)) {
            Ok(whole) => whole,
            Err(error) => {
                self.reader.warn(self.path, format_args!("the background image is left out: {error}"));
                return Ok(None);
            }
        };
        let ([x, y], scale, crop) =
            (place.numbers("topLeftPx")?, place.numbers::<2>("scale")?, place.numbers::<4>("cropRect")?);
        let area @ [left, top, width, height] = crop.map(|value| value.round() as u32);
        self.reader.claim_pixels(width, height)?;
        let cell = self.add(Tile {
            art: Some((format!("{} {file} {area:?}", self.path), whole.cut(left, top, width, height))),
            ..Tile::default()
        });
        let stamp =
            Stamp { cell: Cell::new(cell, 0), rect: [x, y, crop[2] * scale[0], crop[3] * scale[1]], opacity: 1.0 };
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
        let (definition, side) =
            (self.definition(&["layers"], node.whole("layerDefUid")?), node.required_whole("__gridSize")?);
        if !(1..=4096).contains(&side) {
            return Err(Error::new(format!("a grid of {side} pixels is outside the limit of 1 to 4096")));
        }
        let size = [node.required_whole("__cWid")?, node.required_whole("__cHei")?];
        let count = claim_cells(&mut self.cells_used, size.map(u64::from))?;
        let layout = Layout { cell: [side.into(); 2], ..Layout::default() };
        let parallax = definition
            .map_or(Ok([0.0; 2]), |definition| definition.pair(["parallaxFactorX", "parallaxFactorY"], 0.0))?;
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
        let tileset = self.definition(&["tilesets"], Some(uid));
        let side = tileset.map_or(Ok(0), |tileset| tileset.required_whole("tileGridSize"))?;
        for tile in node.nodes(&["autoLayerTiles", "gridTiles"]) {
            let ([x, y], [left, top]) = (tile.numbers("px")?, tile.numbers("src")?.map(|at| at as u32));
            let Some(index) = self.tile(uid, [left, top, side, side], tile.whole("t")?)? else { break };
            let flips = tile.whole("f")?.unwrap_or(0);
            let cell = Cell::new(index, flips << 31 | (flips & 2) << 29);
            layer.stamps.push(Stamp {
                cell,
                rect: [x, y, side.into(), side.into()],
                opacity: tile.number_or("a", 1.0)?,
            });
            let [column, row] = [x, y].map(|at| (at / layer.grid.layout.cell[0]).round() as i32);
            layer.grid.index(column, row).into_iter().for_each(|at| layer.grid.cells[at] = cell);
        }
        Ok(())
    }

    /// An IntGrid's values, each as a tile of its colour whose class is its identifier.
    fn values(&mut self, node: &Node, definition: Option<&Node>, count: usize, side: u32) -> Result<Vec<Cell>> {
        let values = match node.get("intGridCsv") {
            Some(Value::Wholes(values)) if values.len() == count => values.clone(),
            Some(_) => return Err(Error::new(format!("\"intGridCsv\" must be {count} whole numbers"))),
            // Before LDtk 0.8 it listed only the filled cells, and counted values from 0.
            None => node.nodes(&["intGrid"]).try_fold(vec![0; count], |mut values, entry| {
                let slot = values
                    .get_mut(entry.required_whole("coordId")? as usize)
                    .ok_or_else(|| Error::new("a cell is outside the grid"))?;
                *slot = entry.required_whole("v")?.saturating_add(1);
                Ok::<_, Error>(values)
            })?,
        };
        let mut cells = HashMap::from([(0, Cell::default())]);
        for (described, place) in
            definition.into_iter().flat_map(|definition| definition.nodes(&["intGridValues"])).zip(1..)
        {
            let (id, color) =
                (described.whole("value")?.unwrap_or(place), color(described, "color")?.unwrap_or(Color::GRAY));
            let (label, art) = (
                Label { class: name(described).to_owned(), ..Label::default() },
                (format!("{color:?}"), Pixels::new(1, 1, color)),
            );
            cells.insert(
                id,
                Cell::new(self.add(Tile { label, id, art: Some(art), size: [side.into(); 2], ..Tile::default() }), 0),
            );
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
        let (pivot, [width, height]) = (node.numbers("__pivot").unwrap_or([0.0; 2]), [side("width")?, side("height")?]);
        let rect = [-pivot[0] * width, -pivot[1] * height, width, height];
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
            let natural = [area[2].max(1), area[3].max(1)].map(f64::from);
            let [width, height] = match definition.word("tileRenderMode").as_str() {
                "fitinside" => natural.map(|side| side * (width / natural[0]).min(height / natural[1])),
                "fullsizeuncropped" => natural,
                _ => [width, height],
            };
            let rect = [-pivot[0] * width, -pivot[1] * height, width, height];
            stamp = self.tile(tile.required_whole("tilesetUid")?, area, None)?.map(|tile| Stamp {
                cell: Cell::new(tile, 0),
                rect,
                opacity: 1.0,
            });
        }
        let label = Label { name: name(node).to_owned(), class: name(node).to_owned(), properties: fields(node) };
        // LDtk leaves entities out of its own pictures of a level.
        Ok(Object { label, position: node.numbers("px")?, rect, stamp, is_hidden: true, ..Object::default() })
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
            let path = tileset.text("relPath").map(|file| self.reader.locate(self.path, file)).transpose()?;
            if path.is_none() {
                self.reader.warn(
                    self.path,
                    format_args!("tileset {:?} has no image outside the editor, and is not drawn", name(tileset)),
                );
            }
            self.sheets.insert(
                uid,
                path.map(|path| Ok::<_, Error>((path.clone(), image::read_any(self.reader, &path)?))).transpose()?,
            );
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
        let has_tile =
            |tag: &&Node| matches!((tag.get("tileIds"), id), (Some(Value::Wholes(ids)), Some(id)) if ids.contains(&id));
        let tags = tileset
            .nodes(&["enumTags"])
            .filter(has_tile)
            .filter_map(|tag| Some((tag.text("enumValueId")?.to_owned(), Property::Flag(true))));
        let label = Label { properties: Properties::new(tags.collect()), ..Label::default() };
        let art = Some((format!("{path} {area:?}"), sheet.cut(x, y, width, height)));
        let index =
            self.add(Tile { label, id: id.unwrap_or(0), art, size: [width, height].map(f64::from), ..Tile::default() });
        self.used.insert((uid, area), index);
        Ok(Some(index))
    }
}
