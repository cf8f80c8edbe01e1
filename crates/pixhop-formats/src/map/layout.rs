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
        let ([width, height], x, y) = (self.cell, f64::from(column), f64::from(row));
        match self.projection {
            Projection::Orthogonal => [x * width, y * height],
            Projection::Isometric { apex } => [apex + (x - y - 1.0) * width / 2.0, (x + y) * height / 2.0],
            Projection::Staggered { by_column, shifts_even, side } => {
                let (step, shift) = self.stagger(by_column, side);
                let mut corner = [x * step[0], y * step[1]];
                if (if by_column { column } else { row } % 2 == 0) == shifts_even {
                    corner[usize::from(by_column)] += shift;
                }
                corner
            }
        }
    }

    /// The x, y, width and height around a block of cells.
    pub(super) fn bounds(&self, [left, top]: [i32; 2], [columns, rows]: [i32; 2]) -> [f64; 4] {
        // The two outermost on each side, since staggering can make the second stick out further.
        let edges =
            |first: i32, count: i32| [0, 1, count - 2, count - 1].map(|index| first + index.min(count - 1).max(0));
        let corners =
            edges(left, columns).into_iter().flat_map(|column| edges(top, rows).map(|row| self.corner(column, row)));
        let [mut low, mut high] = [[f64::MAX; 2], [f64::MIN; 2]];
        for (corner, axis) in corners.flat_map(|corner| [(corner, 0), (corner, 1)]) {
            (low[axis], high[axis]) = (low[axis].min(corner[axis]), high[axis].max(corner[axis]));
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
        let last = [first[0] + size[0] - 1, first[1] + size[1] - 1];
        let span =
            |from: f64, to: f64, low: i32, high: i32| (from.floor() as i32).max(low)..=(to.floor() as i32).min(high);
        let [width, height] = self.cell;
        match self.projection {
            Projection::Orthogonal => {
                for row in directed(span(top / height, bottom / height, first[1], last[1]), self.backward[1]) {
                    directed(span(left / width, right / width, first[0], last[0]), self.backward[0])
                        .for_each(|column| visit(column, row));
                }
            }
            Projection::Isometric { apex } => {
                for sum in span(2.0 * top / height - 2.0, 2.0 * bottom / height, first[0] + first[1], last[0] + last[1])
                {
                    let column_at = |x: f64| (x - apex) / width + f64::from(sum) / 2.0;
                    let columns = span(
                        column_at(left) - 1.0,
                        column_at(right) + 1.0,
                        first[0].max(sum - last[1]),
                        last[0].min(sum - first[1]),
                    );
                    columns.for_each(|column| visit(column, sum - column));
                }
            }
            Projection::Staggered { by_column, shifts_even, side } => {
                let ([across, down], _) = self.stagger(by_column, side);
                for row in span(top / down - 2.0, bottom / down, first[1], last[1]) {
                    // Columns that are shifted down are in front.
                    for is_in_front in [false, true] {
                        let columns = span(left / across - 2.0, right / across, first[0], last[0]);
                        columns
                            .filter(|column| (by_column && (column % 2 == 0) == shifts_even) == is_in_front)
                            .for_each(|column| visit(column, row));
                    }
                }
            }
        }
    }
}

fn directed(range: RangeInclusive<i32>, is_backward: bool) -> impl Iterator<Item = i32> {
    let (first, last) = (*range.start(), *range.end());
    range.map(move |index| if is_backward { last - (index - first) } else { index })
}
