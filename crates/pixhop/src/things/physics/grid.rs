//! Solids laid out as tiles, for worlds of any size.

use std::collections::HashMap;

use super::Solid;
use super::part::{Area, Kind, Part, whole};
use crate::values::{Anchor, Rect, Vec2};

type Shapes = Vec<(Area, Kind)>;

/// A grid of tiles that bodies collide with. Give it to [`World::add_grid`](super::World::add_grid).
#[derive(Clone, Debug)]
pub struct Grid {
    origin: [i32; 2],
    tile: [i32; 2],
    size: [i32; 2],
    /// Indices into `shapes`, whose first entry is empty.
    cells: Vec<u32>,
    shapes: Vec<Shapes>,
    known: HashMap<Shapes, u32>,
    /// All that any tile's shapes cover, from its corner. They may reach outside the tile.
    reach: Area,
}

impl Grid {
    /// An empty grid whose first tile is `first_tile`.
    pub fn new(first_tile: impl Into<Rect>, columns: u16, rows: u16) -> Self {
        let first = first_tile.into();
        let tile = [first.w, first.h].map(|side| whole(side).max(1));
        Self {
            origin: [first.x, first.y].map(whole),
            tile,
            size: [columns.into(), rows.into()],
            cells: vec![0; usize::from(columns) * usize::from(rows)],
            shapes: vec![Shapes::new()],
            known: HashMap::from([(Shapes::new(), 0)]),
            reach: Area { left: 0, top: 0, right: tile[0], bottom: tile[1] },
        }
    }

    /// A grid from 0, 0 with tiles of `tile_size` pixels, drawn with a line for each row.
    /// `#` is a block, `-` a one-way platform, `H` a ladder, `/`
    /// and `\` are slopes, and any other character is empty.
    /// A line break at the very start is skipped.
    pub fn from_text(tile_size: impl Into<Vec2>, text: &str) -> Self {
        let tile = Rect::between((0, 0), tile_size);
        let count = |count: usize| count.min(u16::MAX.into()) as u16;
        let columns = rows(text).map(|line| line.chars().count()).max().unwrap_or(0);
        let mut grid = Self::new(tile, count(columns), count(rows(text).count()));
        for (row, line) in (0..).zip(rows(text)) {
            for (column, letter) in (0..).zip(line.chars()) {
                let solid = match letter {
                    '#' => Solid::block(tile),
                    '-' => Solid::one_way(tile),
                    'H' => Solid::ladder(tile),
                    '/' => Solid::slope(tile, 0.0, tile.h),
                    '\\' => Solid::slope(tile, tile.h, 0.0),
                    _ => continue,
                };
                grid.set(column, row, &[solid]);
            }
        }
        grid
    }

    /// The tiles of such a text that hold `letter`, row by row, as rectangles in pixels: where the coins go, say.
    pub fn find_in_text(tile_size: impl Into<Vec2>, text: &str, letter: char) -> impl Iterator<Item = Rect> {
        let size = tile_size.into();
        (0..).zip(rows(text)).flat_map(move |(row, line)| {
            let columns = (0..).zip(line.chars()).filter(move |&(_, found)| found == letter);
            columns.map(move |(column, _)| Rect::anchored(Anchor::TOP_LEFT, size * Vec2::from((column, row)), size))
        })
    }

    /// Gives a tile these solids, placed from its top left corner. They stand still. Does nothing outside the grid.
    pub fn set(&mut self, column: i32, row: i32, solids: &[Solid]) {
        let shapes = self.shapes_for(solids);
        self.put(column, row, shapes);
    }

    /// A number that stands for these solids in [`Grid::put`].
    pub(crate) fn shapes_for(&mut self, solids: &[Solid]) -> u32 {
        let shapes: Shapes =
            solids.iter().filter(|solid| !solid.is_empty()).map(|solid| (solid.area, solid.kind)).collect();
        *self.known.entry(shapes).or_insert_with_key(|shapes| {
            self.reach = shapes.iter().fold(self.reach, |reach, &(area, _)| reach.union(area));
            self.shapes.push(shapes.clone());
            self.shapes.len() as u32 - 1
        })
    }

    pub(crate) fn put(&mut self, column: i32, row: i32, shapes: u32) {
        if (0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row) {
            self.cells[row as usize * self.size[0] as usize + column as usize] = shapes;
        }
    }

    pub(super) fn clear_at(&mut self, point: Vec2) {
        let cell = |axis: usize, at: f64| (whole(at.floor()) - self.origin[axis]).div_euclid(self.tile[axis]);
        self.put(cell(0, point.x), cell(1, point.y), 0);
    }

    #[inline]
    pub(super) fn parts_in(&self, area: Area, mut found: impl FnMut(Part)) {
        let range = |axis: usize, from: i32, to: i32| {
            let cell = |at: i32| (at - self.origin[axis]).div_euclid(self.tile[axis]);
            (cell(from) + 1).max(0)..(cell(to - 1) + 1).min(self.size[axis])
        };
        let columns = range(0, area.left - self.reach.right, area.right - self.reach.left);
        for row in range(1, area.top - self.reach.bottom, area.bottom - self.reach.top) {
            for column in columns.clone() {
                let shapes = self.cells[row as usize * self.size[0] as usize + column as usize];
                for &(shape, kind) in &self.shapes[shapes as usize] {
                    let shape =
                        shape.moved(self.origin[0] + column * self.tile[0], self.origin[1] + row * self.tile[1]);
                    if shape.overlaps(area) {
                        found(Part::still(shape, kind));
                    }
                }
            }
        }
    }
}

fn rows(text: &str) -> std::str::Lines<'_> {
    text.strip_prefix('\n').unwrap_or(text).lines()
}
