//! A tile layer's data, in every encoding, whole or in chunks.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::Tiled;
use crate::document::{MOST_QUOTED, Node, TEXT, Value};
use crate::map::{Cell, Grid, claim_cells};
use crate::{Error, Result, compression, unknown_name};

/// The furthest that a chunk may start from zero, in cells.
pub(super) const FARTHEST: f64 = 100_000.0;
/// A cell with this id has no tile.
const NO_TILE: u32 = 0;

/// A rectangle of a layer's cells: one chunk, or the whole layer.
struct Part<'a> {
    node: &'a Node,
    /// The column and row of its first cell.
    first: [i64; 2],
    /// Its columns and rows.
    size: [u32; 2],
}

impl Tiled<'_, '_> {
    pub(super) fn grid(&mut self, layer: &Node) -> Result<Grid> {
        // XML has an element for what JSON keeps in the layer itself.
        let data = layer.node("data").unwrap_or(layer);
        let mut parts = Vec::new();
        for chunk in data.nodes(&["chunk", "chunks"]) {
            let place = chunk.pair(["x", "y"], 0.0)?;
            if place.iter().any(|cell| cell.abs() > FARTHEST) {
                return Err(chunk.error(format_args!("a chunk is past the limit of {FARTHEST} cells from the origin")));
            }
            let size = [chunk.required_whole("width")?, chunk.required_whole("height")?];
            parts.push(Part { node: chunk, first: place.map(|cell| cell as i64), size });
        }
        if parts.is_empty() && ["data", TEXT, "tile"].iter().any(|name| data.get(name).is_some()) {
            let [map_columns, map_rows] = self.size;
            let size = [layer.whole("width")?.unwrap_or(map_columns), layer.whole("height")?.unwrap_or(map_rows)];
            parts.push(Part { node: data, first: [0, 0], size });
        }
        let (first_column, width) = extent(&parts, 0);
        let (first_row, height) = extent(&parts, 1);
        let count =
            claim_cells(&mut self.cells_used, [width as u64, height as u64]).map_err(|error| layer.error(error))?;
        let first = [first_column as i32, first_row as i32];
        let size = [width as i32, height as i32];
        let mut grid = Grid { layout: self.layout, first, size, cells: Vec::new() };
        // Chunks could overlap, and so hold more than the grid does.
        let mut unpacked = 0;
        for Part { node, first: [left, top], size: [columns, rows] } in parts {
            let part_count = claim_cells(&mut unpacked, [columns.into(), rows.into()])?;
            let ids = ids(data, node, part_count).map_err(|error| node.error(error))?;
            grid.cells.resize(count, Cell::default());
            for (ids, row) in ids.chunks(columns.max(1) as usize).zip(top as i32..) {
                let start = grid.index(left as i32, row).unwrap_or(0);
                for (offset, &id) in ids.iter().enumerate() {
                    if id != NO_TILE {
                        let column = left + offset as i64;
                        grid.cells[start + offset] =
                            self.cell(id).map_err(|error| error.at(format_args!("column {column}, row {row}")))?;
                    }
                }
            }
        }
        Ok(grid)
    }
}

/// The first cell and the number of cells that the parts cover along an axis, which is 0 for x and 1 for y.
fn extent(parts: &[Part], axis: usize) -> (i64, i64) {
    let first = parts.iter().map(|part| part.first[axis]).min().unwrap_or(0);
    let end = parts.iter().map(|part| part.first[axis] + i64::from(part.size[axis])).max().unwrap_or(0);
    (first, end - first)
}

/// The ids in `part`, which is encoded as `data` says.
fn ids(data: &Node, part: &Node, count: usize) -> Result<Vec<u32>> {
    let ids = match (part.get("data").or(part.get(TEXT)), data.word("encoding").as_str()) {
        (Some(Value::Wholes(ids)), _) => ids.clone(),
        (Some(Value::Text(text)), "csv") => from_csv(text)?,
        (Some(Value::Text(text)), "base64") => from_base64(text, &data.word("compression"), count)?,
        (Some(Value::Text(_)), other) => return Err(unknown_name("encoding", other, ["csv", "base64"])),
        (Some(_), _) => return Err(Error::new("tile ids must be whole numbers from 0 up")),
        (None, _) => {
            part.nodes(&["tile"]).map(|tile| Ok(tile.whole("gid")?.unwrap_or(NO_TILE))).collect::<Result<_>>()?
        }
    };
    if ids.len() == count {
        Ok(ids)
    } else {
        Err(Error::new(format!("there are {} tiles, and the size needs {count}", ids.len())))
    }
}

/// A line's end parts two ids as a comma does.
fn from_csv(text: &str) -> Result<Vec<u32>> {
    let words =
        text.as_bytes().split(|byte| *byte == b',' || byte.is_ascii_whitespace()).filter(|word| !word.is_empty());
    let mut ids = Vec::new();
    for word in words {
        let Some(id) = parse_id(word) else {
            let quoted = String::from_utf8_lossy(&word[..word.len().min(MOST_QUOTED)]);
            return Err(Error::new(format!("{quoted:?} is not a tile id")));
        };
        ids.push(id);
    }
    Ok(ids)
}

fn parse_id(digits: &[u8]) -> Option<u32> {
    let mut id: u32 = 0;
    for &digit in digits {
        id = id.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?)?;
    }
    Some(id)
}

fn from_base64(text: &str, method: &str, count: usize) -> Result<Vec<u32>> {
    let config = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let decoder = GeneralPurpose::new(&base64::alphabet::STANDARD, config);
    let letters: String = text.split_whitespace().collect();
    let packed = decoder.decode(letters).map_err(|error| Error::new(format!("bad base64: {error}")))?;
    let bytes = compression::unpack(method, &packed, count * size_of::<u32>())?;
    let (ids, _) = bytes.as_chunks();
    Ok(ids.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
