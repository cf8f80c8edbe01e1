//! Solids laid out as tiles, for worlds of any size.

use std::collections::HashMap;
use std::ops::Range;

use super::area::{Area, FARTHEST, whole};
use super::part::{Part, Piece};
use super::{Solid, SolidId, SolidKind};
use crate::values::{Anchor, Rect, Vec2};

type Shapes = Vec<(Piece, SolidKind)>;

/// The index of the shapes of an empty tile.
const EMPTY: u32 = 0;

/// How a grid lies across, or down.
#[derive(Clone, Copy, Debug)]
struct Axis {
    /// Where the first tile starts, in pixels.
    origin: i32,
    tile_length: i32,
    tiles: i32,
}

impl Axis {
    fn new(origin: f64, tile_length: f64, tiles: u16) -> Self {
        Self { origin: whole(origin), tile_length: whole(tile_length).max(1), tiles: tiles.into() }
    }

    #[inline]
    fn tile_at(self, pixel: i32) -> i32 {
        (pixel - self.origin).div_euclid(self.tile_length)
    }

    #[inline]
    fn start_of(self, tile: i32) -> i32 {
        self.origin + tile * self.tile_length
    }

    /// The tiles of the grid that start after the pixel `from` and before the pixel `to`.
    #[inline]
    fn tiles_starting_between(self, from: i32, to: i32) -> Range<i32> {
        let first = self.tile_at(from) + 1;
        let last = self.tile_at(to - 1);
        first.max(0)..(last + 1).min(self.tiles)
    }
}

/// Whose tiles a grid holds, so that it can be found again when one of them changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Owner {
    Nobody,
    Layer { room: usize, layer: usize },
    TileMap(SolidId),
}

/// A grid of tiles that bodies collide with. Give it to [`World::add_grid`](super::World::add_grid).
#[derive(Clone, Debug)]
pub struct Grid {
    across: Axis,
    down: Axis,
    /// Each tile's index in `shapes`, row by row.
    cells: Vec<u32>,
    shapes: Vec<Shapes>,
    /// The solids that each of `shapes` was cut from.
    solids: Vec<Vec<Solid>>,
    known: HashMap<Shapes, u32>,
    /// All that any tile's shapes cover, from its corner. They may reach outside the tile.
    reach: Area,
    pub(crate) owner: Owner,
}

impl Grid {
    /// An empty grid whose first tile is `first_tile`.
    pub fn new(first_tile: impl Into<Rect>, columns: u16, rows: u16) -> Self {
        let first = first_tile.into();
        let across = Axis::new(first.x, first.w, columns);
        let down = Axis::new(first.y, first.h, rows);
        Self {
            owner: Owner::Nobody,
            across,
            down,
            cells: vec![EMPTY; usize::from(columns) * usize::from(rows)],
            shapes: vec![Shapes::new()],
            solids: vec![Vec::new()],
            known: HashMap::from([(Shapes::new(), EMPTY)]),
            reach: Area { left: 0, top: 0, right: across.tile_length, bottom: down.tile_length },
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
        let solids = solids.iter().filter(|solid| !solid.is_empty());
        let mut shapes = Shapes::new();
        for solid in solids.clone() {
            shapes.extend(solid.pieces().into_iter().map(|piece| (piece, solid.kind)));
        }
        *self.known.entry(shapes).or_insert_with_key(|shapes| {
            for (piece, _) in shapes {
                self.reach = self.reach.union(piece.area);
            }
            self.solids.push(solids.cloned().collect());
            self.shapes.push(shapes.clone());
            self.shapes.len() as u32 - 1
        })
    }

    pub(crate) fn put(&mut self, column: i32, row: i32, shapes: u32) {
        if (0..self.across.tiles).contains(&column) && (0..self.down.tiles).contains(&row) {
            let index = self.index_of(column, row);
            self.cells[index] = shapes;
        }
    }

    pub(super) fn clear_at(&mut self, point: Vec2) {
        let column = self.across.tile_at(whole(point.x.floor()));
        let row = self.down.tile_at(whole(point.y.floor()));
        self.put(column, row, EMPTY);
    }

    /// The solids of a tile, from its top left corner.
    pub(super) fn get(&self, column: i32, row: i32) -> &[Solid] {
        let is_inside = (0..self.across.tiles).contains(&column) && (0..self.down.tiles).contains(&row);
        if is_inside { &self.solids[self.cells[self.index_of(column, row)] as usize] } else { &[] }
    }

    /// All that its shapes can cover.
    pub(super) fn range(&self) -> Area {
        let first = self.reach.moved(self.across.origin, self.down.origin);
        let to_last = |axis: Axis| (axis.tiles - 1).saturating_mul(axis.tile_length).min(FARTHEST as i32);
        first.union(first.moved(to_last(self.across), to_last(self.down)))
    }

    #[inline]
    fn index_of(&self, column: i32, row: i32) -> usize {
        row as usize * self.across.tiles as usize + column as usize
    }

    /// The columns and the rows of the tiles whose shapes may reach into `area`.
    #[inline]
    fn tiles_near(&self, area: Area) -> (Range<i32>, Range<i32>) {
        let columns = self.across.tiles_starting_between(area.left - self.reach.right, area.right - self.reach.left);
        let rows = self.down.tiles_starting_between(area.top - self.reach.bottom, area.bottom - self.reach.top);
        (columns, rows)
    }

    #[inline]
    pub(super) fn parts_in<'w>(&'w self, area: Area, mut found: impl FnMut(Part<'w>)) {
        let (columns, rows) = self.tiles_near(area);
        for row in rows {
            for column in columns.clone() {
                let shapes = self.cells[self.index_of(column, row)];
                for (piece, kind) in &self.shapes[shapes as usize] {
                    let placed = piece.area.moved(self.across.start_of(column), self.down.start_of(row));
                    if placed.overlaps(area) {
                        found(Part::still(placed, piece.slant.as_ref(), *kind));
                    }
                }
            }
        }
    }

    /// Adds to `found` each solid of a tile whose box overlaps `area`.
    pub(super) fn solids_in(&self, area: Area, found: &mut Vec<Solid>) {
        let (columns, rows) = self.tiles_near(area);
        for row in rows {
            for column in columns.clone() {
                let shapes = self.cells[self.index_of(column, row)];
                for solid in &self.solids[shapes as usize] {
                    let placed = solid.area.moved(self.across.start_of(column), self.down.start_of(row));
                    if placed.overlaps(area) {
                        found.push(solid.standing_at(placed));
                    }
                }
            }
        }
    }
}

fn rows(text: &str) -> std::str::Lines<'_> {
    text.strip_prefix('\n').unwrap_or(text).lines()
}
