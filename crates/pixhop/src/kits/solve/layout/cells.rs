//! Cuts all the positions that the player could have into small squares.

use crate::values::{Rect, Vec2};

/// The player's shorter side is this many cells long, or at least so many in a large region.
const CELLS_A_PLAYER: f64 = 3.0;
const FEWEST_CELLS_A_PLAYER: f64 = 2.0;
/// With a single position to a cell, a diagonal step could slip between two of them.
const SMALLEST_SIDE: f64 = 2.0;
const MOST_CELLS: f64 = 4e6;

pub(super) struct Cells {
    /// The first position of the player's top left corner.
    corner: Vec2,
    /// In whole pixels.
    pub side: f64,
    pub player: Vec2,
    columns: usize,
    rows: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Across,
    Up,
    Down,
}

impl Cells {
    /// There are none if they would be too many.
    pub fn over(area: Rect, player: Vec2) -> Option<Self> {
        let shorter_side = player.x.min(player.y);
        let least_side = (area.w * area.h / MOST_CELLS).sqrt().ceil().max(SMALLEST_SIDE);
        let side = (shorter_side / CELLS_A_PLAYER).floor().max(least_side);
        if side * FEWEST_CELLS_A_PLAYER > shorter_side || area.is_empty() {
            return None;
        }
        let [columns, rows] = (area.size() / side).to_array().map(|cells| cells as usize + 1);
        Some(Self { corner: area.top_left().map(f64::floor), side, player, columns, rows })
    }

    pub fn count(&self) -> usize {
        self.columns * self.rows
    }

    /// The cell that the player is in, or else the nearest.
    pub fn of(&self, player: Rect) -> usize {
        let [column, row] = self.column_and_row(player.top_left());
        row * self.columns + column
    }

    fn column_and_row(&self, corner: Vec2) -> [usize; 2] {
        let cells = (corner - self.corner) / self.side;
        [(cells.x as usize).min(self.columns - 1), (cells.y as usize).min(self.rows - 1)]
    }

    /// The player's box at the first position of a cell.
    pub fn first(&self, cell: usize) -> Rect {
        let corner = self.corner + Vec2::new((cell % self.columns) as f64, (cell / self.columns) as f64) * self.side;
        Rect::new(corner.x, corner.y, self.player.x, self.player.y)
    }

    /// How many pixels the last position of a cell is from the first, each way.
    pub fn spread(&self) -> f64 {
        self.side - 1.0
    }

    /// What the player covers at any position of a cell.
    pub fn hull(&self, cell: usize) -> Rect {
        let first = self.first(cell);
        Rect { w: first.w + self.spread(), h: first.h + self.spread(), ..first }
    }

    /// What the player covers at every position of it.
    pub fn core(&self, cell: usize) -> Rect {
        self.hull(cell).inflated(Vec2::ONE * self.spread() * -2.0)
    }

    /// Every cell in which the player could touch `rect`.
    pub fn touching(&self, rect: Rect) -> impl Iterator<Item = usize> {
        let [left, top] = self.column_and_row(rect.top_left() - self.player);
        let [right, bottom] = self.column_and_row(rect.top_left() + rect.size());
        (top..=bottom).flat_map(move |row| (left..=right).map(move |column| row * self.columns + column))
    }

    pub fn beside(&self, cell: usize) -> impl Iterator<Item = (usize, Way)> + use<> {
        let column = cell % self.columns;
        let left = if column > 0 { Some((cell - 1, Way::Across)) } else { None };
        let right = if column + 1 < self.columns { Some((cell + 1, Way::Across)) } else { None };
        let up = cell.checked_sub(self.columns).map(|cell| (cell, Way::Up));
        let down = Some((cell + self.columns, Way::Down)).filter(|&(cell, _)| cell < self.count());
        [left, right, up, down].into_iter().flatten()
    }

    /// The altitude of the lowest feet in a cell.
    pub fn lowest_altitude(&self, cell: usize) -> f64 {
        (self.rows - cell / self.columns) as f64 * self.side - self.spread()
    }

    /// How far something is above the bottom of the cells. Unlike y, it grows upward.
    pub fn altitude(&self, y: f64) -> f64 {
        self.corner.y + self.rows as f64 * self.side + self.player.y - y
    }
}
