//! A rough plan of a level, a cell for each tile, on which to measure what its layers cover.

use crate::kits::stage::casting::LayerCast;
use crate::kits::stage::roles::Casting;
use crate::things::{Layer, Level, Object};
use crate::values::{Anchor, Rect, Vec2};

/// Of a level with more cells than this, only those round the start are looked at.
const MOST_CELLS: f64 = 100_000.0;
/// The plan is gone over for each layer and each IntGrid value, so it is smaller where there are very many of those.
const MOST_CELLS_IN_ALL: f64 = 5e6;
/// A level that is mostly blank is cut down to what is drawn, if that is at least this many cells each way.
const FEWEST_CELLS_KEPT: f64 = 8.0;
/// A shape marks a cell if it touches this share of it, about its middle.
const TOUCHED_SHARE: f64 = 0.75;
/// Objects mark no more than this many cells in all, so that a heap of huge ones takes no long time.
const MOST_CELLS_OF_OBJECTS: usize = 1_000_000;

/// A column and a row of the plan.
pub(in crate::kits::stage) type Spot = [i32; 2];

#[derive(Clone, Copy)]
pub(in crate::kits::stage) struct Plan {
    corner: Vec2,
    pub cell: Vec2,
    pub columns: i32,
    pub rows: i32,
}

/// Some of the cells of a plan.
#[derive(Clone)]
pub(in crate::kits::stage) struct Cells {
    plan: Plan,
    marks: Vec<bool>,
}

impl Plan {
    pub fn new(level: &Level, start: Option<Vec2>) -> Self {
        let whole = level.rect();
        let cell = level.tile_size();
        let mut area = whole;
        if let Some(drawn) = drawn_area(level)
            && drawn.w * drawn.h < whole.w * whole.h / 2.0
            && (drawn.w / cell.x).min(drawn.h / cell.y) >= FEWEST_CELLS_KEPT
            && start.is_none_or(|start| drawn.contains_point(start))
        {
            area = drawn;
        }
        let size = (area.size() / cell).map(f64::ceil);
        let most_cells = MOST_CELLS.min(MOST_CELLS_IN_ALL / passes(level) as f64);
        let rows = size.y.min((most_cells / size.x).max(most_cells.sqrt())).floor().max(1.0);
        let columns = size.x.min(most_cells / rows).floor().max(1.0);
        let middle = (start.unwrap_or(area.point(Anchor::BOTTOM_LEFT)) - area.top_left()) / cell;
        let left = (middle.x - columns / 2.0).min(size.x - columns).max(0.0).floor();
        let top = (middle.y - rows / 2.0).min(size.y - rows).max(0.0).floor();
        Self { corner: area.top_left() + Vec2::new(left, top) * cell, cell, columns: columns as i32, rows: rows as i32 }
    }

    pub fn area(self) -> usize {
        (self.columns * self.rows) as usize
    }

    /// Every cell, row by row.
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| [column, row]))
    }

    pub fn holds(self, [column, row]: Spot) -> bool {
        (0..self.columns).contains(&column) && (0..self.rows).contains(&row)
    }

    /// A point outside the plan gives a spot just outside it.
    pub fn spot_at(self, point: Vec2) -> Spot {
        let [column, row] = ((point - self.corner) / self.cell).to_array().map(|at| at.floor() as i32);
        [column.clamp(-1, self.columns), row.clamp(-1, self.rows)]
    }

    pub fn rect_of(self, [column, row]: Spot) -> Rect {
        Rect::anchored(Anchor::TOP_LEFT, self.corner + Vec2::from((column, row)) * self.cell, self.cell)
    }

    pub fn cells(self, is_marked: impl Fn(Spot) -> bool) -> Cells {
        Cells { plan: self, marks: self.spots().map(is_marked).collect() }
    }

    /// The kind of each tile that a layer has at a cell. There is more than one only where they are stacked.
    pub fn kinds_at(self, layer: &Layer, spot: Spot) -> impl Iterator<Item = usize> {
        let point = self.rect_of(spot).center() - layer.offset();
        layer.data.grids().filter_map(move |grid| {
            let [column, row] = (point / Vec2::from_array(grid.layout.cell)).to_array().map(|at| at.floor() as i32);
            grid.get(column, row).tile()
        })
    }

    /// Where a layer has tiles of the kinds that are wanted.
    pub fn tiles(self, layer: &Layer, is_wanted: impl Fn(usize) -> bool) -> Cells {
        let has_any = (0..layer.tiles.len()).any(|kind| layer.is_used[kind] && is_wanted(kind));
        self.cells(|spot| has_any && self.kinds_at(layer, spot).any(&is_wanted))
    }

    /// Where the visible layers that are wanted have tiles.
    pub fn painted(self, level: &Level, is_wanted: impl Fn(&Layer) -> bool) -> Cells {
        let mut cells = self.cells(|_| false);
        for layer in level.layers().iter().filter(|layer| layer.data.visible && is_wanted(layer)) {
            cells.add(&self.tiles(layer, |_| true));
        }
        cells
    }

    pub fn objects<'a>(self, objects: impl Iterator<Item = &'a Object>) -> Cells {
        let mut cells = self.cells(|_| false);
        let mut tried = 0;
        for object in objects {
            let outline = object.outline();
            let [left, top] = self.spot_at(outline.rect().top_left());
            let [right, bottom] = self.spot_at(outline.rect().point(Anchor::BOTTOM_RIGHT));
            tried += ((right - left + 1) * (bottom - top + 1)) as usize;
            if tried > MOST_CELLS_OF_OBJECTS {
                break;
            }
            for row in top..=bottom {
                for column in left..=right {
                    let middle = self.rect_of([column, row]).center();
                    if outline.overlaps(Rect::anchored(Anchor::CENTER, middle, self.cell * TOUCHED_SHARE)) {
                        cells.mark([column, row]);
                    }
                }
            }
        }
        cells
    }

    /// Where there are tiles or objects whose roles are wanted.
    pub fn cast(self, level: &Level, casts: &[LayerCast], is_wanted: impl Fn(&Casting) -> bool) -> Cells {
        let is_wanted = |cast: &Option<Casting>| cast.as_ref().is_some_and(&is_wanted);
        let mut objects = Vec::new();
        let mut cells = self.cells(|_| false);
        for (layer, cast) in level.layers().iter().zip(casts) {
            if cast.tiles.iter().any(is_wanted) {
                cells.add(&self.tiles(layer, |kind| is_wanted(&cast.tiles[kind])));
            }
            let pairs = layer.objects().iter().zip(&cast.objects);
            objects.extend(pairs.filter(|(_, cast)| is_wanted(cast)).map(|(object, _)| object));
        }
        cells.add(&self.objects(objects.into_iter()));
        cells
    }
}

fn passes(level: &Level) -> usize {
    let int_grids = level.layers().iter().filter(|layer| layer.data.is_int_grid);
    let values = int_grids.flat_map(|layer| &layer.is_used).filter(|&&is_used| is_used).count();
    level.layers().len() + values
}

/// The rectangle round all of a level's tiles.
fn drawn_area(level: &Level) -> Option<Rect> {
    let mut area: Option<Rect> = None;
    for layer in level.layers() {
        let mut edges = None;
        for (column, row, _) in layer.data.grid.filled() {
            let [left, top, right, _] = edges.unwrap_or([column, row, column, row]);
            edges = Some([left.min(column), top, right.max(column), row]);
        }
        if let Some([left, top, right, bottom]) = edges {
            let rect = layer.cell_rect(left, top).union(layer.cell_rect(right, bottom));
            area = Some(area.unwrap_or(rect).union(rect));
        }
    }
    area
}

impl Cells {
    /// It is false outside the plan.
    pub fn has(&self, spot @ [column, row]: Spot) -> bool {
        self.plan.holds(spot) && self.marks[(row * self.plan.columns + column) as usize]
    }

    pub fn mark(&mut self, spot @ [column, row]: Spot) {
        if self.plan.holds(spot) {
            self.marks[(row * self.plan.columns + column) as usize] = true;
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (mark, other) in self.marks.iter_mut().zip(&other.marks) {
            *mark |= other;
        }
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.plan.spots().filter(|&spot| self.has(spot))
    }

    pub fn count(&self) -> usize {
        self.marks.iter().filter(|&&mark| mark).count()
    }

    /// How much of the plan they cover, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.count() as f64 / self.plan.area() as f64
    }

    /// The share of them for which something is true. It is 0 if there are none.
    pub fn share_that(&self, is_true: impl Fn(Spot) -> bool) -> f64 {
        self.spots().filter(|&spot| is_true(spot)).count() as f64 / self.count().max(1) as f64
    }

    /// How many of them have none of the others at this step away, within the plan.
    pub fn edges(&self, [across, down]: Spot) -> usize {
        let is_bare = |spot| self.plan.holds(spot) && !self.has(spot);
        self.spots().filter(|&[column, row]| is_bare([column + across, row + down])).count()
    }

    /// The rooms between them: each is the cells that are not among them, and that join at their sides.
    pub fn rooms(&self) -> Vec<Vec<Spot>> {
        let mut seen = self.clone();
        let mut rooms = Vec::new();
        for first in self.plan.spots() {
            let mut room = Vec::new();
            let mut waiting = vec![first];
            while let Some(spot @ [column, row]) = waiting.pop() {
                if self.plan.holds(spot) && !seen.has(spot) {
                    seen.mark(spot);
                    room.push(spot);
                    waiting.extend([[column + 1, row], [column - 1, row], [column, row + 1], [column, row - 1]]);
                }
            }
            if !room.is_empty() {
                rooms.push(room);
            }
        }
        rooms
    }
}
