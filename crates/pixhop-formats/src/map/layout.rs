//! Where the cells of a grid are, and in what order they are drawn.

use std::ops::RangeInclusive;

/// How cells are arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Projection {
    /// In plain rows and columns.
    #[default]
    Orthogonal,
    /// As one large diamond.
    Isometric {
        /// The x of its top corner.
        apex: f64,
    },
    /// With every other row or column shifted by half a cell.
    Staggered {
        /// Whether columns are shifted, rather than rows.
        by_column: bool,
        /// Whether the even ones are.
        shifts_even: bool,
        /// The length of a hexagon's flat side; `None` for diamonds.
        side: Option<f64>,
    },
}

/// The geometry of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    /// How cells are arranged.
    pub projection: Projection,
    /// The size of the box around a cell.
    pub cell: [f64; 2],
    /// Whether orthogonal cells are drawn right to left, and bottom to top.
    pub backward: [bool; 2],
}

impl Layout {
    /// The distance between staggered columns and between rows, and the shift of every other one.
    fn stagger(&self, by_column: bool, side: Option<f64>) -> ([f64; 2], f64) {
        // Tiled rounds the sizes down to even numbers.
        let [width, height] = self.cell.map(|length| (length / 2.0).floor().max(1.0) * 2.0);
        let interlocked = |length: f64| (((length - side.unwrap_or(0.0)) / 2.0).trunc() + side.unwrap_or(0.0)).max(1.0);
        if by_column {
            ([interlocked(width), height], height / 2.0)
        } else {
            ([width, interlocked(height)], width / 2.0)
        }
    }

    /// The top left corner of the box around a cell.
    #[inline]
    pub fn corner(&self, column: i32, row: i32) -> [f64; 2] {
        let [width, height] = self.cell;
        let x = f64::from(column);
        let y = f64::from(row);
        match self.projection {
            Projection::Orthogonal => [x * width, y * height],
            Projection::Isometric { apex } => [apex + (x - y - 1.0) * width / 2.0, (x + y) * height / 2.0],
            Projection::Staggered { by_column, shifts_even, side } => {
                let ([across, down], shift) = self.stagger(by_column, side);
                let line = if by_column { column } else { row };
                let is_shifted = (line % 2 == 0) == shifts_even;
                if !is_shifted {
                    [x * across, y * down]
                } else if by_column {
                    [x * across, y * down + shift]
                } else {
                    [x * across + shift, y * down]
                }
            }
        }
    }

    /// The x, y, width and height around a block of cells.
    pub(super) fn bounds(&self, [left, top]: [i32; 2], [columns, rows]: [i32; 2]) -> [f64; 4] {
        // This takes the two outermost cells on each side, since staggering can make the second stick out further.
        let edges =
            |first: i32, count: i32| [0, 1, count - 2, count - 1].map(|index| first + index.min(count - 1).max(0));
        let mut low = [f64::MAX; 2];
        let mut high = [f64::MIN; 2];
        for column in edges(left, columns) {
            for row in edges(top, rows) {
                let [x, y] = self.corner(column, row);
                low = [low[0].min(x), low[1].min(y)];
                high = [high[0].max(x), high[1].max(y)];
            }
        }
        let is_staggered = matches!(self.projection, Projection::Staggered { .. });
        let [width, height] = self.cell.map(|length| if is_staggered { (length / 2.0).floor() * 2.0 } else { length });
        [low[0], low[1], high[0] - low[0] + width, high[1] - low[1] + height]
    }

    /// Where an object's saved position is drawn. On an isometric map it is measured along the diamond's sides.
    pub(super) fn project(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        match self.projection {
            Projection::Isometric { apex } => [apex + (x - y) * self.cell[0] / self.cell[1] / 2.0, (x + y) / 2.0],
            _ => [x, y],
        }
    }

    /// Visits, in drawing order, every cell of a block whose box may reach between these left, top, right and bottom
    /// edges.
    pub fn visit(
        &self,
        first: [i32; 2],
        size: [i32; 2],
        [left, top, right, bottom]: [f64; 4],
        mut visit: impl FnMut(i32, i32),
    ) {
        let [first_column, first_row] = first;
        let [column_count, row_count] = size;
        let last_column = first_column + column_count - 1;
        let last_row = first_row + row_count - 1;
        let span =
            |from: f64, to: f64, low: i32, high: i32| (from.floor() as i32).max(low)..=(to.floor() as i32).min(high);
        let [width, height] = self.cell;
        match self.projection {
            Projection::Orthogonal => {
                let [is_leftward, is_upward] = self.backward;
                let rows = span(top / height, bottom / height, first_row, last_row);
                let columns = span(left / width, right / width, first_column, last_column);
                for row in directed(rows, is_upward) {
                    for column in directed(columns.clone(), is_leftward) {
                        visit(column, row);
                    }
                }
            }
            Projection::Isometric { apex } => {
                // Cells whose column and row have the same sum lie side by side on the screen.
                let sums = span(
                    2.0 * top / height - 2.0,
                    2.0 * bottom / height,
                    first_column + first_row,
                    last_column + last_row,
                );
                for sum in sums {
                    let column_at = |x: f64| (x - apex) / width + f64::from(sum) / 2.0;
                    let columns = span(
                        column_at(left) - 1.0,
                        column_at(right) + 1.0,
                        first_column.max(sum - last_row),
                        last_column.min(sum - first_row),
                    );
                    for column in columns {
                        visit(column, sum - column);
                    }
                }
            }
            Projection::Staggered { by_column, shifts_even, side } => {
                let ([across, down], _) = self.stagger(by_column, side);
                for row in span(top / down - 2.0, bottom / down, first_row, last_row) {
                    // Columns that are shifted down are in front.
                    for is_in_front in [false, true] {
                        for column in span(left / across - 2.0, right / across, first_column, last_column) {
                            let is_shifted_down = by_column && (column % 2 == 0) == shifts_even;
                            if is_shifted_down == is_in_front {
                                visit(column, row);
                            }
                        }
                    }
                }
            }
        }
    }
}

fn directed(range: RangeInclusive<i32>, is_backward: bool) -> impl Iterator<Item = i32> {
    let first = *range.start();
    let last = *range.end();
    range.map(move |index| if is_backward { last - (index - first) } else { index })
}
