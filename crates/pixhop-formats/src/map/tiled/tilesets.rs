//! Tilesets. A tile's image is read only when the map uses the tile, so a stale reference to another does no harm.

use std::collections::HashMap;
use std::rc::Rc;

use pixhop_raster::{Color, Pixels};

use super::labels::Labels;
use super::{Tiled, objects};
use crate::document::{self, Node};
use crate::map::{Cell, Label, Object, Tile, color};
use crate::{Error, Reader, Result, files, image};

/// How long a frame of an animation lasts where the tileset does not say.
const USUAL_MILLISECONDS: f64 = 100.0;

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
        let path = files::resolve(from, &self.source);
        match self.key {
            Some(key) => format!("{path} {key:?}"),
            None => path,
        }
    }

    pub fn read(&self, reader: &mut Reader, from: &str) -> Result<Pixels> {
        let path = reader.locate(from, &self.source)?;
        let mut pixels = image::read_any(reader, &path)?;
        if let Some(key) = self.key {
            pixels.erase_color(key);
        }
        Ok(pixels)
    }
}

/// What a tileset says about one of its tiles.
#[derive(Clone, Default)]
struct Details {
    label: Label,
    image: Option<ImageRef>,
    /// The x, y, width and height of the tile's part of its own image.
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

/// A tile's picture with a name for it, or why it has none.
enum Art {
    Found(String, Pixels),
    Lost(Error),
}

/// How a tile is placed when it is used as an object.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    /// The tile's anchor, if its tileset sets one.
    pub anchor: Option<[f64; 2]>,
    pub offset: [f64; 2],
    /// Whether it is fitted into the object, and not stretched over it.
    pub keeps_shape: bool,
}

#[derive(Default)]
pub(super) struct Tilesets {
    /// An error counts only if one of the tileset's tiles is used.
    sets: Vec<Result<Rc<Tileset>>>,
    by_path: HashMap<String, usize>,
    /// Each first id of the map, in order, with its tileset.
    ranges: Vec<(u32, usize)>,
    images: HashMap<String, Rc<Pixels>>,
    /// The index in `tiles` of each tile that is used, by its tileset and id.
    used: HashMap<(usize, u32), usize>,
    /// The tile for each of the map's low ids. It is quicker than `used`, and a layer asks millions of times.
    recent: Vec<Option<usize>>,
    placements: HashMap<usize, Placement>,
    /// The one tile with no picture that stands for all of which nothing is known.
    unknown: Option<usize>,
    pub tiles: Vec<Tile>,
}

/// Before Tiled 1.2, JSON had objects keyed by a tile's id in place of lists.
fn keyed_by_id<'a>(tileset: &'a Node, name: &str) -> Vec<(u32, &'a Node)> {
    let mut entries = Vec::new();
    for (key, value) in tileset.members(name) {
        if let Ok(id) = key.parse()
            && let Some(node) = value.as_node()
        {
            entries.push((id, node));
        }
    }
    entries
}

/// The shares of a tile's width and height that an alignment such as `bottomleft` stands for.
fn anchor(alignment: &str) -> Option<[f64; 2]> {
    if matches!(alignment, "" | "unspecified") {
        return None;
    }
    let share = |low, high| {
        if alignment.contains(low) {
            0.0
        } else if alignment.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    Some([share("left", "right"), share("top", "bottom")])
}

impl Tileset {
    /// Reads the tileset that the file of `labels` means by `source`.
    fn read(reader: &mut Reader, labels: Labels, source: &str) -> Result<Self> {
        let path = reader.locate(labels.path, source)?;
        reader.open(&path, |_, bytes, path| Self::parse(Labels { path, ..labels }, &document::parse(bytes)?.root))
    }

    fn parse(labels: Labels, node: &Node) -> Result<Self> {
        let mut details = HashMap::new();
        for tile in node.nodes(&["tile", "tiles"]) {
            if let Some(id) = tile.whole("id")? {
                details.insert(id, Details::parse_numbered(labels, id, tile)?);
            }
        }
        for (id, tile) in keyed_by_id(node, "tiles") {
            details.insert(id, Details::parse_numbered(labels, id, tile)?);
        }
        for (id, properties) in keyed_by_id(node, "tileproperties") {
            details.entry(id).or_default().label.properties = labels.members(properties, "")?;
        }
        Ok(Self {
            name: node.text("name").unwrap_or("").to_owned(),
            path: labels.path.to_owned(),
            tile_size: [node.required_whole("tilewidth")?, node.required_whole("tileheight")?],
            margin: node.whole("margin")?.unwrap_or(0),
            spacing: node.whole("spacing")?.unwrap_or(0),
            image: ImageRef::of(node)?,
            offset: match node.node("tileoffset") {
                Some(offset) => offset.pair(["x", "y"], 0.0)?,
                None => [0.0; 2],
            },
            anchor: anchor(&node.word("objectalignment")),
            fits_grid: node.word("tilerendersize") == "grid",
            keeps_shape: node.word("fillmode") == "preserve-aspect-fit",
            details,
        })
    }

    /// Where a tile is in the tileset's one image.
    fn area(&self, id: u32, sheet: &Pixels) -> Result<[u32; 4]> {
        let [width, height] = self.tile_size.map(u64::from);
        let margin = u64::from(self.margin);
        let spacing = u64::from(self.spacing);
        let count = |length: u32, tile: u64| {
            (u64::from(length) + spacing).saturating_sub(margin).checked_div(tile + spacing).unwrap_or(0)
        };
        let columns = count(sheet.width(), width);
        let rows = count(sheet.height(), height);
        let id = u64::from(id);
        if id >= columns * rows || width * height == 0 {
            return Err(Error::new(format!(
                "tileset {:?} has {} tiles in its image, so there is no tile {id}",
                self.name,
                columns * rows
            )));
        }
        let x = margin + id % columns * (width + spacing);
        let y = margin + id / columns * (height + spacing);
        Ok([x, y, width, height].map(|value| value as u32))
    }
}

impl Details {
    /// Parses a tile's details, and names the tile in any error.
    fn parse_numbered(labels: Labels, id: u32, tile: &Node) -> Result<Self> {
        Self::parse(labels, tile).map_err(|error| error.at(format_args!("tile {id}")))
    }

    fn parse(labels: Labels, tile: &Node) -> Result<Self> {
        let label = labels.typed_label(tile)?;
        let image = ImageRef::of(tile)?;
        let area = [tile.whole("x")?, tile.whole("y")?, tile.whole("width")?, tile.whole("height")?];
        let mut frames = Vec::new();
        for animation in tile.nodes(&["animation"]) {
            // In XML an animation holds its frames. In JSON it is a list, and so each of these nodes is a frame.
            for frame in animation.nodes(&["frame"]) {
                frames.push(Self::parse_frame(frame)?);
            }
            if animation.get("tileid").is_some() {
                frames.push(Self::parse_frame(animation)?);
            }
        }
        let mut shapes = Vec::new();
        for group in tile.nodes(&["objectgroup"]) {
            for shape in group.nodes(&["object", "objects"]) {
                shapes.push(objects::shape(labels, shape, Object::default())?);
            }
        }
        Ok(Self { label, image, area, frames, shapes })
    }

    /// The id of the tile that a frame shows, and its seconds.
    fn parse_frame(frame: &Node) -> Result<(u32, f64)> {
        let id = frame.required_whole("tileid")?;
        let milliseconds = frame.number_or("duration", USUAL_MILLISECONDS)?;
        Ok((id, milliseconds / 1000.0))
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

    pub fn placement(&self, tile: usize) -> Placement {
        self.placements.get(&tile).copied().unwrap_or_default()
    }

    pub fn image_size(&self, tile: usize) -> [f64; 2] {
        match &self.tiles[tile].art {
            Some((_, pixels)) => [pixels.width().into(), pixels.height().into()],
            None => self.tiles[tile].size,
        }
    }
}

impl Tiled<'_, '_> {
    pub(super) fn add_tileset(&mut self, node: &Node) -> Result<()> {
        let first = node.required_whole("firstgid")?;
        let set = self.tileset(self.path, node);
        let ranges = &mut self.tilesets.ranges;
        ranges.insert(ranges.partition_point(|&(known, _)| known <= first), (first, set));
        if let Err(error) = &self.tilesets.sets[set] {
            self.reader.warn(self.path, format_args!("a tileset cannot be read: {error}"));
        }
        Ok(())
    }

    /// The index of the tileset that an element of the file at `from` holds or names.
    fn tileset(&mut self, from: &str, node: &Node) -> usize {
        let labels = self.labels(from);
        let sets = &mut self.tilesets.sets;
        let Some(source) = node.text("source") else {
            sets.push(Tileset::parse(labels, node).map(Rc::new));
            return sets.len() - 1;
        };
        let key = files::resolve(from, source);
        if let Some(&known) = self.tilesets.by_path.get(&key) {
            return known;
        }
        let set = sets.len();
        sets.push(Tileset::read(self.reader, labels, source).map(Rc::new));
        self.tilesets.by_path.insert(key, set);
        set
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
        let tile = match range {
            Some((first, set)) => {
                self.tile(set, id - first, true).map_err(|error| error.at(format_args!("id {id}")))?
            }
            None => self.unknown_tile(format_args!("the id {id} is in no tileset")),
        };
        if (id as usize) < MOST_RECENT {
            let recent = &mut self.tilesets.recent;
            recent.resize(recent.len().max(id as usize + 1), None);
            recent[id as usize] = Some(tile);
        }
        Ok(Cell::new(tile, id_and_flags))
    }

    pub(super) fn template_tile(&mut self, path: &str, tileset: &Node, id: u32) -> Result<usize> {
        let set = self.tileset(path, tileset);
        let first = tileset.required_whole("firstgid")?;
        if id < first {
            return Ok(self.unknown_tile(format_args!("the id {id} is in no tileset")));
        }
        self.tile(set, id - first, true)
    }

    /// Tiled keeps a tile that has gone from its tileset. So do we: it is not drawn, but it has its layer's role.
    fn unknown_tile(&mut self, cause: impl std::fmt::Display) -> usize {
        self.reader.warn(self.path, format_args!("a tile is not drawn: {cause}"));
        let tiles = &mut self.tilesets.tiles;
        *self.tilesets.unknown.get_or_insert_with(|| {
            tiles.push(Tile { size: self.layout.cell, ..Tile::default() });
            tiles.len() - 1
        })
    }

    /// A tile's index among those used. A frame of an animation is not animated itself.
    fn tile(&mut self, set: usize, id: u32, animate: bool) -> Result<usize> {
        let tileset = self.tilesets.sets[set].clone()?;
        let details = tileset.details.get(&id);
        let index = match self.tilesets.used.get(&(set, id)) {
            Some(&index) => index,
            None => {
                let tile = match (self.art(&tileset, id, details)?, details) {
                    (Art::Found(name, pixels), _) => self.make_tile(&tileset, id, details, Some((name, pixels))),
                    (Art::Lost(cause), None) => return Ok(self.unknown_tile(cause)),
                    (Art::Lost(cause), Some(_)) => {
                        self.reader.warn(self.path, format_args!("a tile is not drawn: {cause}"));
                        self.make_tile(&tileset, id, details, None)
                    }
                };
                let Tileset { anchor, offset, keeps_shape, .. } = *tileset;
                let index = self.tilesets.tiles.len();
                self.tilesets.tiles.push(tile);
                self.tilesets.used.insert((set, id), index);
                self.tilesets.placements.insert(index, Placement { anchor, offset, keeps_shape });
                index
            }
        };
        if animate
            && self.tilesets.tiles[index].frames.is_empty()
            && let Some(details) = details
        {
            let mut frames = Vec::new();
            for &(frame, seconds) in &details.frames {
                let tile = self.tile(set, frame, false).map_err(|error| error.at("its animation"))?;
                frames.push((tile, seconds));
            }
            self.tilesets.tiles[index].frames = frames;
        }
        Ok(index)
    }

    /// It is an error if a tileset's one image cannot be read, since then most of the map would be missing.
    fn art(&mut self, tileset: &Tileset, id: u32, details: Option<&Details>) -> Result<Art> {
        let (name, sheet, area) = if let Some(Details { image: Some(own), area: [x, y, width, height], .. }) = details {
            let (name, sheet) = match self.tilesets.image(self.reader, &tileset.path, own) {
                Ok(found) => found,
                Err(error) => return Ok(Art::Lost(error)),
            };
            let area =
                [x.unwrap_or(0), y.unwrap_or(0), width.unwrap_or(sheet.width()), height.unwrap_or(sheet.height())];
            (name, sheet, area)
        } else if let Some(shared) = &tileset.image {
            let (name, sheet) = self.tilesets.image(self.reader, &tileset.path, shared)?;
            match tileset.area(id, &sheet) {
                Ok(area) => (name, sheet, area),
                Err(error) => return Ok(Art::Lost(error)),
            }
        } else {
            return Ok(Art::Lost(Error::new(format!("tileset {:?} has no tile {id}", tileset.name))));
        };
        let [x, y, width, height] = area;
        self.reader.claim_pixels(width, height)?;
        Ok(Art::Found(format!("{name} {area:?}"), sheet.cut(x, y, width, height)))
    }

    fn make_tile(&self, tileset: &Tileset, id: u32, details: Option<&Details>, art: Option<(String, Pixels)>) -> Tile {
        let mut details = details.cloned().unwrap_or_default();
        if let Some(own) = &details.image {
            details.label.name = files::stem(&own.source).to_owned();
        }
        let natural = match &art {
            Some((_, pixels)) => [pixels.width().max(1), pixels.height().max(1)].map(f64::from),
            None => self.layout.cell,
        };
        let cell = self.layout.cell;
        let mut scale = if tileset.fits_grid { [cell[0] / natural[0], cell[1] / natural[1]] } else { [1.0; 2] };
        if tileset.keeps_shape {
            scale = [scale[0].min(scale[1]); 2];
        }
        let size = [0, 1].map(|axis| natural[axis] * scale[axis]);
        let centring = |axis: usize| if tileset.fits_grid { (cell[axis] - size[axis]) / 2.0 } else { 0.0 };
        Tile {
            label: details.label,
            id,
            art,
            size,
            offset: [tileset.offset[0] * scale[0] + centring(0), tileset.offset[1] * scale[1] - centring(1)],
            frames: Vec::new(),
            shapes: details.shapes,
        }
    }
}
