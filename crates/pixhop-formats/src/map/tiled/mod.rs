//! Tiled's maps, in XML and JSON, old and current.

mod cells;
mod labels;
mod layers;
mod objects;
mod tilesets;

use std::collections::HashMap;

use tilesets::Tilesets;

use super::{LARGEST_CELL, Layer, Layout, Map, Projection, color};
use crate::document::Node;
use crate::{Reader, Result, unknown_name};

/// Tiled keeps an endless map in square chunks with this many cells to a side.
const CHUNK_SIDE: i32 = 16;

/// A map as it is being read.
struct Tiled<'a, 'b> {
    reader: &'a mut Reader<'b>,
    path: &'a str,
    layout: Layout,
    /// Columns and rows.
    size: [u32; 2],
    tilesets: Tilesets,
    templates: HashMap<String, super::Object>,
    cells_used: u64,
    layers: Vec<Layer>,
}

pub(super) fn read(reader: &mut Reader, path: &str, root: &Node) -> Result<Map> {
    let size @ [_, rows] = [root.required_whole("width")?, root.required_whole("height")?];
    let layout = layout(root, rows)?;
    let tilesets = Tilesets::default();
    let mut tiled =
        Tiled { reader, path, layout, size, tilesets, templates: HashMap::new(), cells_used: 0, layers: Vec::new() };
    for node in root.nodes(&["tileset", "tilesets"]) {
        tiled.add_tileset(node)?;
    }
    tiled.add_layers(root, &Layer::default(), None)?;

    let (first, size) = if root.flag("infinite", false)? {
        used_chunks(&tiled.layers)
    } else {
        // The map's own size must be within the limit, even if it has no tile layers.
        super::claim_cells(&mut 0, size.map(u64::from))?;
        ([0, 0], size.map(|side| side as i32))
    };
    let bounds @ [x, y, width, height] = layout.bounds(first, size);
    let [left, top, right, bottom] = margins(&tiled.layers);
    Ok(Map {
        label: labels::label(root)?,
        siblings: Vec::new(),
        tile_size: layout.cell,
        is_orthogonal: layout.projection == Projection::Orthogonal,
        bounds,
        frame: [x - left, y - top, width + left + right, height + top + bottom],
        background: color(root, "backgroundcolor")?,
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        tiles: tiled.tilesets.tiles,
        layers: tiled.layers,
    })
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

/// The first cell and the size of an endless map: as in Tiled, the chunks that hold any tile.
fn used_chunks(layers: &[Layer]) -> ([i32; 2], [i32; 2]) {
    let mut edges: Option<[i32; 4]> = None;
    for layer in layers {
        for (column, row, _) in layer.grid.filled() {
            let x = column - column.rem_euclid(CHUNK_SIDE);
            let y = row - row.rem_euclid(CHUNK_SIDE);
            let last_x = x + CHUNK_SIDE - 1;
            let last_y = y + CHUNK_SIDE - 1;
            let [left, top, right, bottom] = edges.unwrap_or([x, y, last_x, last_y]);
            edges = Some([left.min(x), top.min(y), right.max(last_x), bottom.max(last_y)]);
        }
    }
    let [left, top, right, bottom] = edges.unwrap_or_default();
    ([left, top], [right - left + 1, bottom - top + 1])
}
