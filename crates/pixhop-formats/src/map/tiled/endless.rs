//! Where an infinite map ends.

use super::Tiled;
use super::cells::FARTHEST;
use crate::map::Projection;

/// Tiled keeps such a map in square chunks with this many cells to a side.
const CHUNK_SIDE: i32 = 16;

/// The first column and row of some whole chunks, and the last.
#[derive(Clone, Copy, Default)]
struct Chunks([i32; 4]);

impl Chunks {
    fn around(cells: impl Iterator<Item = [i32; 2]>) -> Option<Self> {
        let mut edges = None;
        for cell in cells {
            let [x, y] = cell.map(|at| at - at.rem_euclid(CHUNK_SIDE));
            let [left, top, right, bottom] = edges.unwrap_or([x, y, x, y]);
            edges = Some([left.min(x), top.min(y), right.max(x + CHUNK_SIDE - 1), bottom.max(y + CHUNK_SIDE - 1)]);
        }
        edges.map(Self)
    }

    fn first(self) -> [i32; 2] {
        let Self([left, top, ..]) = self;
        [left, top]
    }

    fn size(self) -> [i32; 2] {
        let Self([left, top, right, bottom]) = self;
        [right - left + 1, bottom - top + 1]
    }
}

impl Tiled<'_, '_> {
    /// The x, y, width and height of the chunks that hold any tile or object.
    pub(super) fn endless_bounds(&self) -> [f64; 4] {
        let chunks = Chunks::around(self.filled_cells().chain(self.cells_of_objects())).unwrap_or_default();
        self.layout.bounds(chunks.first(), chunks.size())
    }

    /// What a picture of it shows. As in Tiled, objects do not count, unless there is nothing else.
    pub(super) fn endless_frame(&self) -> [f64; 4] {
        let Some(chunks) = Chunks::around(self.filled_cells()) else { return self.endless_bounds() };
        let frame @ [_, _, width, height] = self.layout.bounds(chunks.first(), chunks.size());
        if !matches!(self.layout.projection, Projection::Isometric { .. }) {
            return frame;
        }
        // tmxrasterizer 1.8 starts where an orthogonal map would. That is followed, unless it would cut tiles off.
        let [cell_width, cell_height] = self.layout.cell;
        let [first_column, first_row] = chunks.first();
        let left = f64::from(first_column) * cell_width;
        let top = f64::from(first_row) * cell_height;
        let is_inside = |[column, row]: [i32; 2]| {
            let [x, y] = self.layout.corner(column, row);
            x >= left && y >= top && x + cell_width <= left + width && y + cell_height <= top + height
        };
        if self.filled_cells().all(is_inside) { [left, top, width, height] } else { frame }
    }

    fn filled_cells(&self) -> impl Iterator<Item = [i32; 2]> {
        self.layers.iter().flat_map(|layer| layer.grid.filled()).map(|(column, row, _)| [column, row])
    }

    /// The cells at the top left and the bottom right of each object.
    fn cells_of_objects(&self) -> Vec<[i32; 2]> {
        let mut cells = Vec::new();
        if self.layout.projection != Projection::Orthogonal || self.reader.is_first_release {
            return cells;
        }
        let [cell_width, cell_height] = self.layout.cell;
        for layer in &self.layers {
            for object in &layer.objects {
                let [x, y, width, height] = object.rect;
                let left = layer.offset[0] + object.position[0] + x;
                let top = layer.offset[1] + object.position[1] + y;
                let first = [left / cell_width, top / cell_height].map(f64::floor);
                let last = [(left + width) / cell_width, (top + height) / cell_height].map(|end| end.ceil() - 1.0);
                for cell in [first, [last[0].max(first[0]), last[1].max(first[1])]] {
                    if cell.iter().all(|at| at.abs() <= FARTHEST) {
                        cells.push(cell.map(|at| at as i32));
                    }
                }
            }
        }
        cells
    }
}
