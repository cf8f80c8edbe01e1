//! Small Tiled maps for the tests, measured in tiles.

use std::sync::Arc;

use crate::media::Assets;
use crate::things::Level;
use crate::values::system::Embedded;

const TILE: i32 = 16;
/// It has four tiles, and none of them is of one flat colour.
const IMAGE: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/tiles.png"));

#[derive(Clone)]
pub struct Sketch {
    columns: usize,
    rows: usize,
    tiles: String,
    body: String,
}

impl Sketch {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows, tiles: String::new(), body: String::new() }
    }

    /// A layer whose last row is at the bottom of the map. The digits from 1 to 4 are tiles.
    pub fn layer(self, name: &str, rows: &[&str]) -> Self {
        let blank_rows = self.rows - rows.len();
        self.painted(name, |column, row| {
            let letter = row.checked_sub(blank_rows).and_then(|row| rows[row].chars().nth(column));
            letter.and_then(|letter| letter.to_digit(10)).unwrap_or(0)
        })
    }

    /// A layer with a tile in every cell.
    pub fn filled(self, name: &str) -> Self {
        self.painted(name, |_, _| 1)
    }

    /// A layer with a tile in each cell of the bottom row.
    pub fn floor(self, name: &str) -> Self {
        let row = "1".repeat(self.columns);
        self.layer(name, &[&row])
    }

    /// A layer with a tile in each cell at the map's edges.
    pub fn ring(self, name: &str) -> Self {
        let (last_column, last_row) = (self.columns - 1, self.rows - 1);
        self.painted(name, |column, row| u32::from(column % last_column == 0 || row % last_row == 0))
    }

    fn painted(self, name: &str, tile_at: impl Fn(usize, usize) -> u32) -> Self {
        let mut ids = String::new();
        for row in 0..self.rows {
            for column in 0..self.columns {
                ids += &format!("{},", tile_at(column, row));
            }
        }
        self.with(&format!(r#"<layer name="{name}"><data encoding="csv">{ids}</data></layer>"#))
    }

    /// A layer of rectangles, each with a name and its column, row, width and height.
    pub fn objects(self, layer: &str, objects: &[(&str, [i32; 4])]) -> Self {
        let mut xml = String::new();
        for (name, rect) in objects {
            let [x, y, width, height] = rect.map(|tiles| tiles * TILE);
            xml += &format!(r#"<object name="{name}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#);
        }
        self.with(&format!(r#"<objectgroup name="{layer}">{xml}</objectgroup>"#))
    }

    /// An object of one tile.
    pub fn object(self, name: &str, column: i32, row: i32) -> Self {
        self.objects("", &[(name, [column, row, 1, 1])])
    }

    /// Puts XML into the description of the tile that is drawn as this digit.
    pub fn tile(mut self, digit: u32, xml: &str) -> Self {
        self.tiles += &format!(r#"<tile id="{}">{xml}</tile>"#, digit - 1);
        self
    }

    /// Puts XML into the map.
    pub fn with(mut self, xml: &str) -> Self {
        self.body += xml;
        self
    }

    pub fn level(&self) -> Level {
        let Self { columns, rows, tiles, body } = self;
        let size = format!(r#"tilewidth="{TILE}" tileheight="{TILE}""#);
        let tileset = format!(r#"<tileset firstgid="1" {size}><image source="tiles.png"/>{tiles}</tileset>"#);
        load("map.tmx", format!(r#"<map width="{columns}" height="{rows}" {size}>{tileset}{body}</map>"#))
    }
}

pub fn load(path: &str, text: String) -> Level {
    let files = [(path.to_owned(), text.leak().as_bytes()), ("tiles.png".to_owned(), IMAGE)].into();
    Assets::new(Arc::new(Embedded { files, behind: None })).level(path).unwrap()
}

/// The XML of one property that is true or false.
pub fn flag(name: &str, value: bool) -> String {
    format!(r#"<properties><property name="{name}" type="bool" value="{value}"/></properties>"#)
}
