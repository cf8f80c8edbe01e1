//! Tiled's maps, in XML and JSON, old and current.

mod cells;
mod endless;
mod labels;
mod layers;
mod objects;
mod project;
mod texts;
mod tilesets;

use std::collections::HashMap;

use labels::Labels;
use project::Classes;
use tilesets::Tilesets;

use super::{LARGEST_CELL, Layer, Layout, Map, Object, Projection, color};
use crate::document::Node;
use crate::{Reader, Result, unknown_name};

/// A map as it is being read.
struct Tiled<'a, 'b> {
    reader: &'a mut Reader<'b>,
    path: &'a str,
    layout: Layout,
    /// Columns and rows.
    size: [u32; 2],
    classes: &'a Classes,
    tilesets: Tilesets,
    templates: HashMap<String, Object>,
    cells_used: u64,
    letters_used: usize,
    text_pixels_used: f64,
    layers: Vec<Layer>,
}

impl<'a> Tiled<'a, '_> {
    /// Reads the labels in the file at `path`.
    fn labels<'c>(&self, path: &'c str) -> Labels<'c>
    where
        'a: 'c,
    {
        Labels { path, classes: self.classes, is_first_release: self.reader.is_first_release }
    }
}

pub(super) fn read(reader: &mut Reader, path: &str, root: &Node) -> Result<Map> {
    let size @ [_, rows] = [root.required_whole("width")?, root.required_whole("height")?];
    let layout = layout(root, rows)?;
    let classes = Classes::near(reader, path);
    let mut tiled = Tiled {
        reader,
        path,
        layout,
        size,
        classes: &classes,
        tilesets: Tilesets::default(),
        templates: HashMap::new(),
        cells_used: 0,
        letters_used: 0,
        text_pixels_used: 0.0,
        layers: Vec::new(),
    };
    for node in root.nodes(&["tileset", "tilesets"]) {
        tiled.add_tileset(node)?;
    }
    tiled.add_layers(root, &Layer::default(), None)?;

    let (bounds, [x, y, width, height]) = if root.flag("infinite", false)? {
        (tiled.endless_bounds(), tiled.endless_frame())
    } else {
        // The map's own size must be within the limit, even if it has no tile layers.
        super::claim_cells(&mut 0, size.map(u64::from))?;
        let bounds = layout.bounds([0, 0], size.map(|side| side as i32));
        (bounds, bounds)
    };
    let [left, top, right, bottom] = margins(&tiled.layers);
    let mut map = Map {
        label: tiled.labels(path).label(root)?,
        tile_size: layout.cell,
        is_orthogonal: layout.projection == Projection::Orthogonal,
        bounds,
        frame: [x - left, y - top, width + left + right, height + top + bottom],
        background: color(root, "backgroundcolor")?,
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        tiles: tiled.tilesets.tiles,
        layers: tiled.layers,
        ..Map::default()
    };
    classes.fill_in(&mut map);
    Ok(map)
}

/// How far the layers' offsets reach past the map's left, top, right and bottom edges.
fn margins(layers: &[Layer]) -> [f64; 4] {
    let mut left: f64 = 0.0;
    let mut top: f64 = 0.0;
    let mut right: f64 = 0.0;
    let mut bottom: f64 = 0.0;
    for layer in layers {
        let [x, y] = layer.offset;
        left = left.max((-x).ceil());
        top = top.max((-y).ceil());
        right = right.max(x.ceil());
        bottom = bottom.max(y.ceil());
    }
    [left, top, right, bottom]
}

fn layout(root: &Node, rows: u32) -> Result<Layout> {
    let cell @ [width, height] = [root.required_whole("tilewidth")?, root.required_whole("tileheight")?];
    if cell.iter().any(|side| !(1..=LARGEST_CELL).contains(side)) {
        return Err(
            root.error(format_args!("tiles of {width}x{height} pixels are outside the limit of 1 to {LARGEST_CELL}"))
        );
    }
    let staggered = |side| Projection::Staggered {
        by_column: root.word("staggeraxis") == "x",
        shifts_even: root.word("staggerindex") == "even",
        side,
    };
    let projection = match root.word("orientation").as_str() {
        "" | "orthogonal" => Projection::Orthogonal,
        "isometric" => Projection::Isometric { apex: f64::from(rows) * f64::from(width) / 2.0 },
        "staggered" => staggered(None),
        "hexagonal" => staggered(Some(root.whole("hexsidelength")?.unwrap_or(0).into())),
        other => {
            return Err(unknown_name(
                "supported orientation",
                other,
                ["orthogonal", "isometric", "staggered", "hexagonal"],
            ));
        }
    };
    let order = root.word("renderorder");
    Ok(Layout { projection, cell: cell.map(f64::from), backward: [order.starts_with("left"), order.ends_with("up")] })
}
