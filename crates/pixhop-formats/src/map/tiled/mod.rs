//! Tiled's maps, in XML and JSON, old and current.

mod cells;
mod labels;
mod layers;
mod objects;
mod tilesets;

use std::collections::HashMap;

use tilesets::Tilesets;

use super::{Layer, Layout, Map, Projection, color};
use crate::document::Node;
use crate::{Reader, Result, unknown_name};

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
    let size = [root.required_whole("width")?, root.required_whole("height")?];
    let layout = layout(root, size[1])?;
    let tilesets = Tilesets::default();
    let mut tiled =
        Tiled { reader, path, layout, size, tilesets, templates: HashMap::new(), cells_used: 0, layers: Vec::new() };
    for node in root.nodes(&["tileset", "tilesets"]) {
        tiled.add_tileset(node)?;
    }
    tiled.add_layers(root, &Layer::default(), None)?;

    let (first, size) = match root.flag("infinite", false)? {
        true => used_chunks(&tiled.layers),
        false => super::claim_cells(&mut 0, size.map(u64::from)).map(|_| ([0, 0], size.map(|side| side as i32)))?,
    };
    let bounds @ [x, y, width, height] = layout.bounds(first, size);
    let margin = |axis: usize, sign: f64| {
        tiled.layers.iter().map(|layer| (layer.offset[axis] * sign).ceil()).fold(0.0, f64::max)
    };
    let (left, top) = (margin(0, -1.0), margin(1, -1.0));
    Ok(Map {
        label: labels::label(root)?,
        siblings: Vec::new(),
        tile_size: layout.cell,
        is_orthogonal: layout.projection == Projection::Orthogonal,
        bounds,
        frame: [x - left, y - top, width + left + margin(0, 1.0), height + top + margin(1, 1.0)],
        background: color(root, "backgroundcolor")?,
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        tiles: tiled.tilesets.tiles,
        layers: tiled.layers,
    })
}

fn layout(root: &Node, rows: u32) -> Result<Layout> {
    let cell = [root.required_whole("tilewidth")?, root.required_whole("tileheight")?];
    if cell.iter().any(|side| !(1..=4096).contains(side)) {
        return Err(
            root.error(format_args!("tiles of {}x{} pixels are outside the limit of 1 to 4096", cell[0], cell[1]))
        );
    }
    let staggered = |side| Projection::Staggered {
        by_column: root.word("staggeraxis") == "x",
        shifts_even: root.word("staggerindex") == "even",
        side,
    };
    let projection = match root.word("orientation").as_str() {
        "" | "orthogonal" => Projection::Orthogonal,
        "isometric" => Projection::Isometric { apex: f64::from(rows) * f64::from(cell[0]) / 2.0 },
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

/// The first cell and the size of an endless map: as in Tiled, the blocks of 16 by 16 cells that hold any tile.
fn used_chunks(layers: &[Layer]) -> ([i32; 2], [i32; 2]) {
    let chunks = layers
        .iter()
        .flat_map(|layer| layer.grid.filled())
        .map(|(column, row, _)| [column & !15, row & !15, column | 15, row | 15]);
    let all = chunks.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
    let [left, top, right, bottom] = all.unwrap_or_default();
    ([left, top], [right - left + 1, bottom - top + 1])
}
