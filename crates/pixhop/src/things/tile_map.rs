//! A grid of tiles, which costs only as much to draw as the part that is in view.
//!
//! ```
//! # use pixhop::prelude::*;
//! # let mut assets = App::new("").folder("tests/fixtures").assets();
//! let mut ground = TileMap::new(&assets.frames("tiles.png", (9, 9))?, 100, 20);
//! for column in 0..100 {
//!     ground.set(column, 19, Some(3));
//! }
//! let (column, row) = ground.cell_at((40, 175));
//! assert_eq!(ground.get(column, row), Some(3));
//! # Ok::<(), Error>(())
//! ```

use std::sync::Arc;

use crate::media::{Canvas, Clip, Draw, Look, to_parts};
use crate::things::{Grid, Owner, Solid, World};
use crate::values::{Rect, Vec2};

/// A layer of tiles. It is cheap to clone: clones share their cells until one is changed.
#[derive(Clone, Debug)]
pub struct TileMap {
    /// The top left corner of the first cell, in pixels.
    pub position: Vec2,
    cell_size: Vec2,
    columns: i32,
    rows: i32,
    tileset: Arc<[Clip]>,
    /// One more than the index in the tileset; 0 is empty.
    cells: Arc<Vec<u32>>,
    /// Once it is in a world: its grid there, and the solid of each kind of tile.
    terrain: Option<(Owner, Arc<[Option<Solid>]>)>,
}

impl TileMap {
    /// An empty grid whose cells have the size of the first of `tileset`, which holds images or clips.
    pub fn new(tileset: &[impl Into<Clip> + Copy], columns: u16, rows: u16) -> Self {
        let tileset: Arc<[Clip]> = tileset.iter().map(|&tile| tile.into()).collect();
        let cell_size = tileset.first().map_or(Vec2::ZERO, |tile| tile.first.size());
        let cells = Arc::new(vec![0; usize::from(columns) * usize::from(rows)]);
        Self {
            position: Vec2::ZERO,
            cell_size,
            columns: columns.into(),
            rows: rows.into(),
            tileset,
            cells,
            terrain: None,
        }
    }

    /// The index in the tileset of a cell's tile; `None` if it is empty or outside the grid.
    pub fn get(&self, column: i32, row: i32) -> Option<usize> {
        (self.cells[self.index(column, row)?] as usize).checked_sub(1)
    }

    /// Puts a tile of the tileset in a cell, or empties it. Does nothing outside the grid.
    #[track_caller]
    pub fn set(&mut self, column: i32, row: i32, tile: Option<usize>) {
        let count = self.tileset.len();
        assert!(tile.is_none_or(|tile| tile < count), "the tileset has {count} tiles, so {tile:?} is not one");
        if let Some(index) = self.index(column, row) {
            Arc::make_mut(&mut self.cells)[index] = tile.map_or(0, |tile| tile as u32 + 1);
        }
    }

    /// Makes its tiles solid in a world, where it is now. `solid_of` gives the shape of each kind of tile, from the
    /// top left corner of a cell. From then on, change them with [`TileMap::set_in`].
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// # let mut assets = App::new("").folder("tests/fixtures").assets();
    /// let mut world = World::new();
    /// let mut ground = TileMap::new(&assets.frames("tiles.png", (9, 9))?, 100, 20);
    /// ground.add_to(&mut world, |tile| (tile == 3).then(|| Solid::block((0, 0, 9, 9))));
    /// ground.set_in(&mut world, 1, 0, Some(3));
    /// assert!(world.is_blocked((10, 0, 1, 1)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_to(&mut self, world: &mut World, solid_of: impl Fn(usize) -> Option<Solid>) {
        let solids: Arc<[_]> = (0..self.tileset.len()).map(solid_of).collect();
        let first_tile = Rect::between(self.position, self.position + self.cell_size);
        let mut grid = Grid::new(first_tile, self.columns as u16, self.rows as u16);
        let shapes: Vec<u32> = solids.iter().map(|solid| grid.shapes_for(solid.as_slice())).collect();
        for row in 0..self.rows {
            for column in 0..self.columns {
                if let Some(tile) = self.get(column, row) {
                    grid.put(column, row, shapes[tile]);
                }
            }
        }
        grid.owner = world.new_owner();
        self.terrain = Some((grid.owner, solids));
        world.add_grid(grid);
    }

    /// As [`TileMap::set`], and changes what bodies meet in the world that it was [added to](TileMap::add_to).
    #[track_caller]
    pub fn set_in(&mut self, world: &mut World, column: i32, row: i32, tile: Option<usize>) {
        self.set(column, row, tile);
        let (owner, solids) = self.terrain.as_ref().expect("call `add_to` first, to say which tiles are solid");
        world.set_tile_of(*owner, [column, row], tile.map_or(&[], |tile| solids[tile].as_slice()));
    }

    /// The column and row under a point of the world.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> (i32, i32) {
        let cell = ((point.into() - self.position) / self.cell_size).map(f64::floor);
        (cell.x as i32, cell.y as i32)
    }

    fn index(&self, column: i32, row: i32) -> Option<usize> {
        let is_inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        if is_inside { Some(row as usize * self.columns as usize + column as usize) } else { None }
    }
}

impl Draw for TileMap {
    fn draw(&self, canvas: &mut Canvas) {
        // One more pixel of the screen on each side allows for rounding.
        let view = canvas.visible().inflated(Vec2::ONE * 2.0 / canvas.zoom());
        let (left, top) = self.cell_at(view.top_left());
        let (right, bottom) = self.cell_at((view.right(), view.bottom()));
        let progress = to_parts(canvas.time());
        for row in top.max(0)..=bottom.min(self.rows - 1) {
            for column in left.max(0)..=right.min(self.columns - 1) {
                if let Some(tile) = self.get(column, row) {
                    let corner = self.position + Vec2::from((column, row)) * self.cell_size;
                    let image = canvas.assets.frame_in_parts(&self.tileset[tile], progress);
                    let rect = Rect::new(corner.x, corner.y, self.cell_size.x, self.cell_size.y);
                    canvas.upright(image.texture, rect, Look::PLAIN);
                }
            }
        }
    }
}
