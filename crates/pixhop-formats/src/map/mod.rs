//! One model of a level, behind both Tiled and LDtk. Positions are pixels as the editor shows them.

mod layout;
mod ldtk;
mod properties;
mod tiled;
mod world;

pub use layout::{Layout, Projection};
use pixhop_raster::{Blend, Color, Orientation, Pixels};
pub use properties::{Properties, Property};
pub use world::{RoomMap, WorldMap};

use crate::document::{self, Document, Node};
use crate::{Error, Reader, Result, files, limits};

/// The class of the layer that holds an LDtk level's background image.
pub const LDTK_BACKDROP: &str = "ldtk_background_image";

/// A side of a grid's cell is at most this many pixels long.
const LARGEST_CELL: u32 = 4096;

/// What a layer, an object or a tile is called and says about itself.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// Its name; for a tile, that of its image if it has one of its own.
    pub name: String,
    /// Its class or type; for an LDtk entity or IntGrid value, its identifier.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
}

/// The program that a level was made with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Editor {
    /// It gives things classes.
    #[default]
    Tiled,
    /// It gives things identifiers and tags.
    Ldtk,
}

/// Where a level of an LDtk project is among the others.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// Its top left corner in its world.
    pub position: [f64; 2],
    /// Which floor of the world it is on.
    pub depth: i32,
    /// The name of each level that touches it, and which way that lies in x and in y: -1, 0 or 1.
    pub neighbours: Vec<(String, [f64; 2])>,
}

/// A level.
#[derive(Default)]
pub struct Map {
    /// What it was made with.
    pub editor: Editor,
    /// Where it is in its world.
    pub place: Place,
    /// Its name and properties.
    pub label: Label,
    /// The names of all the levels in its file.
    pub siblings: Vec<String>,
    /// The names of its own file and of those that it uses, without folders or endings.
    pub file_names: Vec<String>,
    /// The size of its tiles.
    pub tile_size: [f64; 2],
    /// Whether its cells are plain rectangles.
    pub is_orthogonal: bool,
    /// The x, y, width and height of its cells.
    pub bounds: [f64; 4],
    /// The area that a picture of it shows: its bounds, with room for the layers' offsets.
    pub frame: [f64; 4],
    /// What is behind everything.
    pub background: Option<Color>,
    /// The view's centre at which parallax shifts nothing.
    pub parallax_origin: [f64; 2],
    /// Where the editor's 0, 0 is, once it has been moved to its place in a world.
    pub origin: [f64; 2],
    /// The tiles that it uses.
    pub tiles: Vec<Tile>,
    /// Back to front, with groups undone.
    pub layers: Vec<Layer>,
}

/// A kind of tile.
#[derive(Default)]
pub struct Tile {
    /// Its class and properties.
    pub label: Label,
    /// Its number in its tileset, or its IntGrid value.
    pub id: u32,
    /// Its pixels, and a name for them that stays the same when the file is read again.
    pub art: Option<(String, Pixels)>,
    /// The size that it is drawn at in a cell.
    pub size: [f64; 2],
    /// How far it is drawn from the cell's bottom left corner.
    pub offset: [f64; 2],
    /// Its animation: indices into the map's tiles, with seconds.
    pub frames: Vec<(usize, f64)>,
    /// Its collision shapes, from its top left corner.
    pub shapes: Vec<Object>,
}

/// A tile and how it is laid down, or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(u32);

impl Cell {
    const FLIP_X: u32 = 1 << 31;
    const FLIP_Y: u32 = 1 << 30;
    const FLIP_DIAGONAL: u32 = 1 << 29;
    const THIRD_OF_A_TURN: u32 = 1 << 28;
    const FLAGS: u32 = Self::FLIP_X | Self::FLIP_Y | Self::FLIP_DIAGONAL | Self::THIRD_OF_A_TURN;

    /// `flags` are the top four bits of a Tiled id: flips in x, y and the diagonal, and a third of a turn.
    pub fn new(tile: usize, flags: u32) -> Self {
        Self((tile as u32 + 1) | flags & Self::FLAGS)
    }

    /// A tile that is neither flipped nor turned.
    fn upright(tile: usize) -> Self {
        Self::new(tile, 0)
    }

    #[inline]
    fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    /// Its index in the map's tiles.
    #[inline]
    pub fn tile(self) -> Option<usize> {
        ((self.0 & !Self::FLAGS) as usize).checked_sub(1)
    }

    /// Its flips.
    #[inline]
    pub fn orientation(self) -> Orientation {
        Orientation::new(self.has(Self::FLIP_X), self.has(Self::FLIP_Y), self.has(Self::FLIP_DIAGONAL))
    }

    /// Degrees clockwise, on a hexagonal map, where the diagonal flip stands for a sixth of a turn.
    pub fn hexagonal_turn(self) -> f64 {
        let sixth = if self.has(Self::FLIP_DIAGONAL) { 60.0 } else { 0.0 };
        let third = if self.has(Self::THIRD_OF_A_TURN) { 120.0 } else { 0.0 };
        sixth + third
    }
}

/// Cells in rows.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// Where each cell is.
    pub layout: Layout,
    /// The column and row of the first cell.
    pub first: [i32; 2],
    /// Columns and rows.
    pub size: [i32; 2],
    /// Row by row.
    pub cells: Vec<Cell>,
}

impl Grid {
    /// Where a cell is in `cells`.
    #[inline]
    pub fn index(&self, column: i32, row: i32) -> Option<usize> {
        let [first_column, first_row] = self.first;
        let [columns, rows] = self.size;
        let x = column.checked_sub(first_column)?;
        let y = row.checked_sub(first_row)?;
        if (0..columns).contains(&x) && (0..rows).contains(&y) {
            Some(y as usize * columns as usize + x as usize)
        } else {
            None
        }
    }

    /// The cell at a column and row. It is empty outside the grid.
    #[inline]
    pub fn get(&self, column: i32, row: i32) -> Cell {
        self.index(column, row).map_or(Cell::default(), |index| self.cells[index])
    }

    /// The column, row and cell of each that holds a tile.
    pub fn filled(&self) -> impl Iterator<Item = (i32, i32, Cell)> {
        let rows = self.cells.chunks(self.size[0].max(1) as usize).zip(self.first[1]..);
        let cells = rows
            .flat_map(|(cells, row)| cells.iter().zip(self.first[0]..).map(move |(&cell, column)| (column, row, cell)));
        cells.filter(|(.., cell)| cell.tile().is_some())
    }
}

/// A layer, with what its groups pass down to it applied.
pub struct Layer {
    /// Its name and properties.
    pub label: Label,
    /// The groups that it is in, innermost first.
    pub groups: Vec<Label>,
    /// Whether it is drawn.
    pub visible: bool,
    /// How far all of it is shifted.
    pub offset: [f64; 2],
    /// Its tint and opacity.
    pub tint: Color,
    /// How it combines with what is behind.
    pub blend: Blend,
    /// Its share of the camera's speed.
    pub parallax: [f64; 2],
    /// Whether its one stamp, an image, repeats in x and in y.
    pub repeat: [bool; 2],
    /// The x, y, width and height that a repeating image keeps within, if it has an end.
    pub limits: Option<[f64; 4]>,
    /// Its cells. They are drawn only if it has no stamps.
    pub grid: Grid,
    /// Whether its cells are the values of an LDtk IntGrid, and not pictures.
    pub is_int_grid: bool,
    /// Whether LDtk's rules have painted it from an IntGrid that is another layer.
    pub is_automatic: bool,
    /// LDtk can stack tiles in a cell. These hold those whose tags differ from all the others there.
    pub stacked: Vec<Grid>,
    /// Tiles that are placed freely, back to front.
    pub stamps: Vec<Stamp>,
    /// Back to front.
    pub objects: Vec<Object>,
}

impl Layer {
    /// Its grid, and those of the tiles that are stacked with that one's.
    pub fn grids(&self) -> impl Iterator<Item = &Grid> {
        std::iter::once(&self.grid).chain(&self.stacked)
    }
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            label: Label::default(),
            groups: Vec::new(),
            visible: true,
            offset: [0.0; 2],
            tint: Color::WHITE,
            blend: Blend::Normal,
            parallax: [1.0; 2],
            repeat: [false; 2],
            limits: None,
            grid: Grid::default(),
            is_int_grid: false,
            is_automatic: false,
            stacked: Vec::new(),
            stamps: Vec::new(),
            objects: Vec::new(),
        }
    }
}

/// A tile stretched over a rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    /// The tile, and its flips.
    pub cell: Cell,
    /// x, y, width and height.
    pub rect: [f64; 4],
    /// From 0 to 1.
    pub opacity: f64,
}

/// Something placed by hand: a shape, a tile or an entity.
#[derive(Clone, Debug, Default)]
pub struct Object {
    /// Its name, class and properties.
    pub label: Label,
    /// The number that properties refer to it by.
    pub id: u32,
    /// The id that LDtk's references know it by.
    pub iid: String,
    /// The point that it turns about.
    pub position: [f64; 2],
    /// Its x, y, width and height, from that point and before turning.
    pub rect: [f64; 4],
    /// Degrees clockwise.
    pub rotation: f64,
    /// What it is within that rectangle.
    pub form: Form,
    /// Its tile, from that point; `None` if it has none.
    pub stamp: Option<Stamp>,
    /// What it says, if it is a text object.
    pub text: Option<Box<Text>>,
    /// Whether the editor hides it.
    pub is_hidden: bool,
    /// A shape on an isometric map lies along the diamond's sides. This is a tile's width divided by its height.
    pub slant: Option<f64>,
}

/// The words of a text object, and how they lie in its rectangle.
#[derive(Clone, Debug)]
pub struct Text {
    /// What it says.
    pub words: String,
    /// The font's em, in pixels.
    pub size: f64,
    /// Its colour and opacity.
    pub color: Color,
    /// Whether lines are broken to fit.
    pub wraps: bool,
    /// The side that it keeps to in x and in y, from 0 to 1.
    pub anchor: [f64; 2],
}

/// An object's shape. Points are from its position.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Form {
    /// All of its rectangle. One with no size is a point.
    #[default]
    Rect,
    /// The ellipse that just fits in its rectangle.
    Ellipse,
    /// Its rectangle, with half circles for the two shorter sides.
    Capsule,
    /// A closed outline.
    Polygon(Vec<[f64; 2]>),
    /// An open outline.
    Polyline(Vec<[f64; 2]>),
}

/// Reads a Tiled map, or one level of an LDtk project: the one named, or else the first.
pub fn read(reader: &mut Reader, path: &str, level: Option<&str>) -> Result<Map> {
    let mut map = reader.open(path, |reader, bytes, path| {
        let Document { tag, root } = document::parse(bytes)?;
        let is_json = tag.is_none();
        if is_json && root.get("defs").is_some() {
            if !cfg!(feature = "ldtk") {
                return Err(crate::missing_feature("ldtk", "LDtk projects"));
            }
            return ldtk::read(reader, path, &root, level);
        }
        if is_json && root.get("layerInstances").is_some() {
            return Err(Error::new("this is one level of an LDtk project; open the .ldtk file"));
        }
        if is_json && root.word("type") == "world" {
            return Err(Error::new("this is a world of several maps; open one of them, or load it with `Rooms::new`"));
        }
        if tag.as_deref() != Some("map") && root.get("layers").is_none() {
            return Err(Error::new("not a Tiled map or an LDtk project"));
        }
        if let Some(level) = level {
            return Err(Error::new(format!("a Tiled map is one level, so there is no {level:?} to choose")));
        }
        tiled::read(reader, path, &root)
    })?;
    map.file_names = reader.paths.iter().map(|path| files::stem(path).to_owned()).collect();
    map.file_names.dedup();
    Ok(map)
}

/// `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
fn parse_color(text: &str) -> Option<Color> {
    const RGB_DIGITS: usize = 6;
    const ARGB_DIGITS: usize = 8;
    let digits = text.trim().trim_start_matches('#');
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        RGB_DIGITS => Some(Color::rgb(r, g, b)),
        ARGB_DIGITS => Some(Color::rgba(r, g, b, a)),
        _ => None,
    }
}

fn color(node: &Node, name: &str) -> Result<Option<Color>> {
    let Some(text) = node.text(name) else { return Ok(None) };
    match parse_color(text) {
        Some(color) => Ok(Some(color)),
        None => Err(node.error(format_args!("{name:?} must be a colour such as #ff8800"))),
    }
}

/// Counts a grid against the limit for a whole map, and returns its number of cells.
fn claim_cells(used: &mut u64, [columns, rows]: [u64; 2]) -> Result<usize> {
    *used = used.saturating_add(columns.saturating_mul(rows));
    if columns.max(rows) > u16::MAX.into() || *used > limits::CELLS {
        let limit = format!("{} a side and {} million in all layers", u16::MAX, limits::CELLS / 1_000_000);
        return Err(Error::new(format!("{columns}x{rows} cells are past the limit of {limit}")));
    }
    Ok((columns * rows) as usize)
}
