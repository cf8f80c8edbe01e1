//! Tilesets. A tile's image is read only when the map uses the tile, so a stale reference to another does no harm.

use std::collections::HashMap;
use std::rc::Rc;

use pixhop_raster::{Color, Pixels};

use super::{Tiled, labels, objects};
use crate::document::{self, Node};
use crate::map::{Cell, Label, Object, Tile, color};
use crate::{Error, Reader, Result, files, image};

#[derive(Clone)]
pub(super) struct ImageRef {
    source: String,
    key: Option<Color>,
}

impl ImageRef {
    /// The image of a tileset, a tile or an image layer.
    pub fn of(owner: &Node) -> Result<Option<Self>> {
        let (source, key) = match owner.node("image") {
            Some(image) if image.get("data").is_some() => {
                return Err(image.error("images embedded in a map are not supported"));
            }
            Some(image) => (image.text("source"), color(image, "trans")?),
            None => (owner.text("image"), color(owner, "transparentcolor")?),
        };
        Ok(source.map(|source| Self { source: source.to_owned(), key }))
    }

    /// With no colour key it is just the path, so that a game which loads the same image has it only once.
    pub fn name(&self, from: &str) -> String {
        files::resolve(from, &self.source) + &self.key.map_or(String::new(), |key| format!(" {key:?}"))
    }

    pub fn read(&self, reader: &mut Reader, from: &str) -> Result<Pixels> {
        let path = reader.locate(from, &self.source)?;
        let mut pixels = image::read_any(reader, &path)?;
        self.key.into_iter().for_each(|key| pixels.erase_color(key));
        Ok(pixels)
    }
}

/// What a tileset says about one of its tiles.
#[derive(Clone, Default)]
struct Details {
    label: Label,
    image: Option<ImageRef>,
    /// The part of that image.
    area: [Option<u32>; 4],
    frames: Vec<(u32, f64)>,
    shapes: Vec<Object>,
}

struct Tileset {
    name: String,
    /// The file that its images are found from.
    path: String,
    tile_size: [u32; 2],
    margin: u32,
    spacing: u32,
    image: Option<ImageRef>,
    offset: [f64; 2],
    anchor: Option<[f64; 2]>,
    /// Whether its tiles are scaled to the map's grid, and whether they then keep their shape.
    fits_grid: bool,
    keeps_shape: bool,
    details: HashMap<u32, Details>,
}

#[derive(Default)]
pub(super) struct Tilesets {
    /// An error counts only if one of the tileset's tiles is used.
    sets: Vec<Result<Rc<Tileset>>>,
    by_path: HashMap<String, usize>,
    /// Each first id of the map, in order, with its tileset.
    ranges: Vec<(u32, usize)>,
    images: HashMap<String, Rc<Pixels>>,
    /// By tileset and id.
    used: HashMap<(usize, u32), usize>,
    /// The same for the map's low ids, since a layer asks millions of times.
    recent: Vec<Option<usize>>,
    anchors: HashMap<usize, (Option<[f64; 2]>, [f64; 2])>,
    pub tiles: Vec<Tile>,
}

impl Tileset {
    fn parse(node: &Node, path: &str) -> Result<Self> {
        let mut details = HashMap::new();
        // Before Tiled 1.2, JSON had objects keyed by id.
        let keyed = |name| {
            node.node(name)
                .into_iter()
                .flat_map(|tiles| &tiles.fields)
                .filter_map(|(id, tile)| Some((id.parse().ok()?, tile.as_node()?)))
        };
        let listed =
            node.nodes(&["tile", "tiles"]).filter_map(|tile| tile.whole("id").map(|id| Some((id?, tile))).transpose());
        for entry in listed.chain(keyed("tiles").map(Ok)) {
            let (id, tile) = entry?;
            details.insert(id, Details::parse(tile).map_err(|error| error.at(format_args!("tile {id}")))?);
        }
        for (id, properties) in keyed("tileproperties") {
            details.entry(id).or_default().label.properties = labels::legacy_properties(properties);
        }
        let alignment = node.word("objectalignment");
        let share = |low, high| {
            if alignment.contains(low) {
                0.0
            } else if alignment.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        Ok(Self {
            name: node.text("name").unwrap_or("").to_owned(),
            path: path.to_owned(),
            tile_size: [node.required_whole("tilewidth")?, node.required_whole("tileheight")?],
            margin: node.whole("margin")?.unwrap_or(0),
            spacing: node.whole("spacing")?.unwrap_or(0),
            image: ImageRef::of(node)?,
            offset: node.node("tileoffset").map_or(Ok([0.0; 2]), |offset| offset.pair(["x", "y"], 0.0))?,
            anchor: (!matches!(alignment.as_str(), "" | "unspecified"))
                .then(|| [share("left", "right"), share("top", "bottom")]),
            fits_grid: node.word("tilerendersize") == "grid",
            keeps_shape: node.word("fillmode") == "preserve-aspect-fit",
            details,
        })
    }

    /// Where a tile is in the tileset's one image.
    fn area(&self, id: u32, sheet: &Pixels) -> Result<[u32; 4]> {
        let ([width, height], margin, spacing) =
            (self.tile_size.map(u64::from), u64::from(self.margin), u64::from(self.spacing));
        let count = |length: u32, tile: u64| {
            (u64::from(length) + spacing).saturating_sub(margin).checked_div(tile + spacing).unwrap_or(0)
        };
        let (columns, rows, id) = (count(sheet.width(), width), count(sheet.height(), height), u64::from(id));
        if id >= columns * rows || width * height == 0 {
            return Err(Error::new(format!(
                "tileset {:?} has {} tiles in its image, so there is no tile {id}",
                self.name,
                columns * rows
            )));
        }
        Ok([margin + id % columns * (width + spacing), margin + id / columns * (height + spacing), width, height]
            .map(|value| value as u32))
    }
}

impl Details {
    fn parse(tile: &Node) -> Result<Self> {
        let frames =
            tile.nodes(&["animation"]).flat_map(|node| node.nodes(&["frame"]).chain(node.get("tileid").map(|_| node)));
        let shapes = tile.nodes(&["objectgroup"]).flat_map(|group| group.nodes(&["object", "objects"]));
        Ok(Self {
            label: labels::typed_label(tile)?,
            image: ImageRef::of(tile)?,
            area: [tile.whole("x")?, tile.whole("y")?, tile.whole("width")?, tile.whole("height")?],
            frames: frames
                .map(|frame| Ok((frame.required_whole("tileid")?, frame.number_or("duration", 100.0)? / 1000.0)))
                .collect::<Result<_>>()?,
            shapes: shapes.map(|shape| objects::shape(shape, Object::default())).collect::<Result<_>>()?,
        })
    }
}

impl Tilesets {
    /// An image that the file at `from` refers to, read once for all its tiles, with a name for it.
    fn image(&mut self, reader: &mut Reader, from: &str, image: &ImageRef) -> Result<(String, Rc<Pixels>)> {
        let name = image.name(from);
        if !self.images.contains_key(&name) {
            self.images.insert(name.clone(), Rc::new(image.read(reader, from)?));
        }
        Ok((name.clone(), Rc::clone(&self.images[&name])))
    }

    /// For a tile used as an object: its anchor if its tileset sets one, its own size, and its offset.
    pub fn placement(&self, tile: usize) -> (Option<[f64; 2]>, [f64; 2], [f64; 2]) {
        let (anchor, offset) = self.anchors.get(&tile).copied().unwrap_or_default();
        (
            anchor,
            self.tiles[tile].art.as_ref().map_or([0.0; 2], |(_, art)| [art.width(), art.height()].map(f64::from)),
            offset,
        )
    }
}

impl Tiled<'_, '_> {
    pub(super) fn add_tileset(&mut self, node: &Node) -> Result<()> {
        let (first, set) = (node.required_whole("firstgid")?, self.tileset(self.path, node));
        let ranges = &mut self.tilesets.ranges;
        ranges.insert(ranges.partition_point(|&(known, _)| known <= first), (first, set));
        if let Err(error) = &self.tilesets.sets[set] {
            self.reader.warn(self.path, format_args!("a tileset cannot be read: {error}"));
        }
        Ok(())
    }

    /// The index of the tileset that an element of the file at `from` holds or names.
    fn tileset(&mut self, from: &str, node: &Node) -> usize {
        let sets = &mut self.tilesets.sets;
        let Some(source) = node.text("source") else {
            sets.push(Tileset::parse(node, from).map(Rc::new));
            return sets.len() - 1;
        };
        *self.tilesets.by_path.entry(files::resolve(from, source)).or_insert_with(|| {
            let parse = |_: &mut Reader, bytes: &[u8], path: &str| {
                Tileset::parse(&document::parse(bytes)?.1, path).map(Rc::new)
            };
            sets.push(self.reader.locate(from, source).and_then(|path| self.reader.open(&path, parse)));
            sets.len() - 1
        })
    }

    /// The cell for one of the map's ids, with its flags.
    #[inline]
    pub(super) fn cell(&mut self, id_and_flags: u32) -> Result<Cell> {
        const MOST_RECENT: usize = 1 << 20;
        let id = id_and_flags & !Cell::FLAGS;
        if let Some(&Some(tile)) = self.tilesets.recent.get(id as usize) {
            return Ok(Cell::new(tile, id_and_flags));
        } else if id == 0 {
            return Ok(Cell::default());
        }
        let ranges = &self.tilesets.ranges;
        let range = ranges.partition_point(|&(first, _)| first <= id).checked_sub(1).map(|index| ranges[index]);
        let (first, set) = range.ok_or_else(|| Error::new(format!("the id {id} is in no tileset")))?;
        let tile = self.tile(set, id - first, true).map_err(|error| error.at(format_args!("id {id}")))?;
        if (id as usize) < MOST_RECENT {
            let recent = &mut self.tilesets.recent;
            recent.resize(recent.len().max(id as usize + 1), None);
            recent[id as usize] = Some(tile);
        }
        Ok(Cell::new(tile, id_and_flags))
    }

    pub(super) fn template_tile(&mut self, path: &str, tileset: &Node, id: u32) -> Result<usize> {
        let (set, first) = (self.tileset(path, tileset), tileset.required_whole("firstgid")?);
        self.tile(set, id.checked_sub(first).ok_or_else(|| Error::new(format!("the id {id} is in no tileset")))?, true)
    }

    /// A tile's index among those used. A frame of an animation is not animated itself.
    fn tile(&mut self, set: usize, id: u32, animate: bool) -> Result<usize> {
        let tileset = self.tilesets.sets[set].clone()?;
        let details = tileset.details.get(&id);
        let index = match self.tilesets.used.get(&(set, id)) {
            Some(&index) => index,
            None => {
                let tile = self.make_tile(&tileset, id, details.cloned().unwrap_or_default())?;
                let index = self.tilesets.tiles.len();
                self.tilesets.tiles.push(tile);
                self.tilesets.used.insert((set, id), index);
                self.tilesets.anchors.insert(index, (tileset.anchor, tileset.offset));
                index
            }
        };
        if let Some(details) = details.filter(|_| animate && self.tilesets.tiles[index].frames.is_empty()) {
            let frames = details.frames.iter().map(|&(frame, seconds)| Ok((self.tile(set, frame, false)?, seconds)));
            self.tilesets.tiles[index].frames =
                frames.collect::<Result<_>>().map_err(|error| error.at("its animation"))?;
        }
        Ok(index)
    }

    fn make_tile(&mut self, tileset: &Tileset, id: u32, mut details: Details) -> Result<Tile> {
        let missing = || Error::new(format!("tileset {:?} has no tile {id}", tileset.name));
        let source = details.image.as_ref().or(tileset.image.as_ref()).ok_or_else(missing)?;
        let (name, sheet) = self.tilesets.image(self.reader, &tileset.path, source)?;
        let area @ [x, y, width, height] = if details.image.is_some() {
            details.label.name = files::stem(&source.source).to_owned();
            let [x, y, width, height] = details.area;
            [x.unwrap_or(0), y.unwrap_or(0), width.unwrap_or(sheet.width()), height.unwrap_or(sheet.height())]
        } else {
            tileset.area(id, &sheet)?
        };
        self.reader.claim_pixels(width, height)?;
        let (natural, cell) = ([width.max(1), height.max(1)].map(f64::from), self.layout.cell);
        let mut scale = if tileset.fits_grid { [cell[0] / natural[0], cell[1] / natural[1]] } else { [1.0; 2] };
        if tileset.keeps_shape {
            scale = [scale[0].min(scale[1]); 2];
        }
        let size = [0, 1].map(|axis| natural[axis] * scale[axis]);
        let centring = |axis: usize| if tileset.fits_grid { (cell[axis] - size[axis]) / 2.0 } else { 0.0 };
        Ok(Tile {
            label: details.label,
            id,
            art: Some((format!("{name} {area:?}"), sheet.cut(x, y, width, height))),
            size,
            offset: [tileset.offset[0] * scale[0] + centring(0), tileset.offset[1] * scale[1] - centring(1)],
            frames: Vec::new(),
            shapes: details.shapes,
        })
    }
}
