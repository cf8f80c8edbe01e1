//! How far each part of a level is from a goal, for something that could fly. It steers a search round walls.

use std::collections::VecDeque;

use super::course::Course;
use crate::values::{Rect, Vec2};

/// A level with more tiles than this is measured in cells that are larger than a tile.
const MOST_CELLS: f64 = 1e6;
/// The distance of a cell from which there is no way to a goal.
const NOT_REACHED: u32 = u32::MAX;
/// The straight distance is measured to this many goals at most, to keep it quick.
const MOST_GOALS: usize = 16;
/// The straight distance counts a little, to tell apart the places in one cell.
const WEIGHT_OF_STRAIGHT_DISTANCE: f64 = 0.1;

pub(crate) struct Guide {
    area: Rect,
    cell: Vec2,
    columns: usize,
    /// How many cells each cell is from a goal, row by row.
    distances: Vec<u32>,
    goals: Vec<Rect>,
}

impl Guide {
    pub fn new(course: &Course, goals: Vec<Rect>) -> Self {
        let is_open = |point: Vec2| !course.world.is_blocked((point.x, point.y, 1, 1));
        Self::through(course.level.rect(), course.level.tile_size(), goals, is_open)
    }

    /// Spreads out from the goals, a cell at a time.
    pub fn through(area: Rect, tile: Vec2, goals: Vec<Rect>, mut is_open: impl FnMut(Vec2) -> bool) -> Self {
        let tiles = area.w * area.h / (tile.x * tile.y);
        let cell = tile * (tiles / MOST_CELLS).sqrt().max(1.0);
        let columns = (area.w / cell.x) as usize + 1;
        let rows = (area.h / cell.y) as usize + 1;
        let distances = vec![NOT_REACHED; columns * rows];
        let mut guide = Self { area, cell, columns, distances, goals };
        let mut queue = VecDeque::new();
        for goal in &guide.goals {
            queue.push_back((guide.cell_at(goal.center()), 0));
        }
        while let Some(([column, row], distance)) = queue.pop_front() {
            if column >= columns || row >= rows || guide.distances[row * columns + column] != NOT_REACHED {
                continue;
            }
            guide.distances[row * columns + column] = distance;
            let center = guide.center_of([column, row]);
            if distance == 0 || area.contains_point(center) && is_open(center) {
                // A step back from zero wraps round to a huge number, which is outside the level like any other.
                queue.push_back(([column + 1, row], distance + 1));
                queue.push_back(([column.wrapping_sub(1), row], distance + 1));
                queue.push_back(([column, row + 1], distance + 1));
                queue.push_back(([column, row.wrapping_sub(1)], distance + 1));
            }
        }
        guide
    }

    fn cell_at(&self, point: Vec2) -> [usize; 2] {
        let cells = (self.area.nearest_point(point) - self.area.top_left()) / self.cell;
        [cells.x as usize, cells.y as usize]
    }

    fn center_of(&self, [column, row]: [usize; 2]) -> Vec2 {
        self.area.top_left() + Vec2::new(column as f64 + 0.5, row as f64 + 0.5) * self.cell
    }

    /// Whether there is any way between a goal and this point.
    #[cfg(feature = "map-game")]
    pub fn leads_to(&self, point: Vec2) -> bool {
        let [column, row] = self.cell_at(point);
        self.distances[row * self.columns + column] != NOT_REACHED
    }

    /// About how many pixels a point is from a goal. A point that is walled off is farther than any that is not.
    pub fn distance(&self, point: Vec2) -> f64 {
        let [column, row] = self.cell_at(point);
        let longest_way = self.distances.len() as u32;
        let cells = self.distances[row * self.columns + column].min(longest_way);
        let straight_distances = self.goals.iter().take(MOST_GOALS).map(|goal| goal.center().distance(point));
        let straight = straight_distances.reduce(f64::min).unwrap_or(0.0);
        f64::from(cells) * self.cell.x + straight * WEIGHT_OF_STRAIGHT_DISTANCE
    }
}
