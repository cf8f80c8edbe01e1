//! A tile layer's data, in every encoding, whole or in chunks.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::Tiled;
use crate::document::{Node, TEXT, Value};
use crate::map::{Cell, Grid, claim_cells};
use crate::{Error, Result, compression, unknown_name};

/// The furthest that a chunk may start from zero, in cells.
const FARTHEST: f64 = 100_000.0;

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
            parts.push((
                chunk,
                place.map(|cell| cell as i64),
                [chunk.required_whole("width")?, chunk.required_whole("height")?],
            ));
        }
        if parts.is_empty() && ["data", TEXT, "tile"].iter().any(|name| data.get(name).is_some()) {
            parts.push((
                data,
                [0, 0],
                [layer.whole("width")?.unwrap_or(self.size[0]), layer.whole("height")?.unwrap_or(self.size[1])],
            ));
        }
        let first = [0, 1].map(|axis| parts.iter().map(|(_, at, _)| at[axis]).min().unwrap_or(0));
        let size = [0, 1].map(|axis| {
            parts.iter().map(|(_, at, size)| at[axis] + i64::from(size[axis]) - first[axis]).max().unwrap_or(0)
        });
        let count =
            claim_cells(&mut self.cells_used, size.map(|side| side as u64)).map_err(|error| layer.error(error))?;
        let (first, size) = (first.map(|cell| cell as i32), size.map(|cells| cells as i32));
        let mut grid = Grid { layout: self.layout, first, size, cells: Vec::new() };
        // Chunks could overlap, and so hold more than the grid does.
        let mut unpacked = 0;
        for (part, [left, top], [columns, rows]) in parts {
            let ids = ids(data, part, claim_cells(&mut unpacked, [columns.into(), rows.into()])?)
                .map_err(|error| part.error(error))?;
            grid.cells.resize(count, Cell::default());
            for (ids, row) in ids.chunks(columns.max(1) as usize).zip(top as i32..) {
                let start = grid.index(left as i32, row).unwrap_or(0);
                for ((cell, &id), column) in
                    grid.cells[start..].iter_mut().zip(ids).zip(left..).filter(|((_, id), _)| **id != 0)
                {
                    *cell = self.cell(id).map_err(|error| error.at(format_args!("column {column}, row {row}")))?;
                }
            }
        }
        Ok(grid)
    }
}

/// The ids in `part`, which is encoded as `data` says.
fn ids(data: &Node, part: &Node, count: usize) -> Result<Vec<u32>> {
    let ids = match (part.get("data").or(part.get(TEXT)), data.word("encoding").as_str()) {
        (Some(Value::Wholes(ids)), _) => ids.clone(),
        (Some(Value::Text(text)), "csv") => from_csv(text)?,
        (Some(Value::Text(text)), "base64") => {
            let config = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
            let packed = GeneralPurpose::new(&base64::alphabet::STANDARD, config)
                .decode(text.split_whitespace().collect::<String>());
            let packed = packed.map_err(|error| Error::new(format!("bad base64: {error}")))?;
            compression::unpack(&data.word("compression"), &packed, count * 4)?
                .as_chunks()
                .0
                .iter()
                .map(|&id| u32::from_le_bytes(id))
                .collect()
        }
        (Some(Value::Text(_)), other) => return Err(unknown_name("encoding", other, ["csv", "base64"])),
        (Some(_), _) => return Err(Error::new("tile ids must be whole numbers from 0 up")),
        (None, _) => part.nodes(&["tile"]).map(|tile| Ok(tile.whole("gid")?.unwrap_or(0))).collect::<Result<_>>()?,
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
    let id = |word: &[u8]| {
        let id =
            word.iter().try_fold(0u32, |id, digit| id.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)?));
        id.ok_or_else(|| {
            Error::new(format!("{:?} is not a tile id", String::from_utf8_lossy(&word[..word.len().min(40)])))
        })
    };
    words.map(id).collect()
}
