//! Works out how much light reaches each cell of a coarse grid over the view, and lays that over the frame.

use super::Light;
use super::spreading::{Cells, Lamp, Side};
use crate::media::{Canvas, Color};
use crate::things::World;
use crate::values::{Anchor, Rect, Vec2};

/// The screen is from half of this many cells high to this many.
const CELLS_A_SCREEN: f64 = 90.0;
/// A lamp casts shadows into the view from up to this many cells outside it. One that is further shines through walls
/// on its way there.
const MOST_CELLS_OUTSIDE: f64 = 128.0;
/// Further than this many pixels from 0, 0, or with a view that is this large, cells could not be counted.
const FARTHEST: f64 = 1e8;

pub(super) struct LightMap {
    /// How many pixels of the world a cell is wide.
    cell: f64,
    /// The place of the first cell, in cells from the world's 0, 0. The grid keeps to the world, so shadows do not crawl.
    first: Vec2,
    cells: Cells,
}

impl LightMap {
    /// `screen_height` is in pixels of the world. There is none if nothing is in view.
    pub fn new(view: Rect, screen_height: f64, darkness: Color, lights: &[Light], world: &World) -> Option<Self> {
        let cell = f64::from(((screen_height.min(FARTHEST) / CELLS_A_SCREEN) as u32).max(1).next_power_of_two());
        // A cell more on each side leaves something to blend with at the edges.
        let in_view = cells_over(view, cell).inflated((2, 2));
        let is_countable = Rect::between(Vec2::ONE * -FARTHEST, Vec2::ONE * FARTHEST).contains(view);
        if view.is_empty() || !is_countable || !(0.0..f64::from(u32::MAX)).contains(&(in_view.w * in_view.h)) {
            return None;
        }
        let reaches_the_view =
            |light: &&Light| view.nearest_point(light.position).distance(light.position) < light.radius;
        let lights: Vec<&Light> = lights.iter().filter(reaches_the_view).collect();
        let mut all = in_view;
        for light in &lights {
            all = all.union(cells_over(light.position.into(), cell).inflated((2, 2)));
        }
        let all = all.intersection(in_view.inflated(Vec2::ONE * (2.0 * MOST_CELLS_OUTSIDE)));
        let dark = Color::WHITE.lerp(darkness, f64::from(darkness.a) / f64::from(u8::MAX));
        let side = |count: f64, first: f64, shown: f64| Side {
            count: count as usize,
            first: first as usize,
            shown: shown as usize,
        };
        let columns = side(all.w, in_view.x - all.x, in_view.w);
        let rows = side(all.h, in_view.y - all.y, in_view.h);
        let mut map = Self { cell, first: all.top_left(), cells: Cells::new(columns, rows, dark) };
        if !lights.is_empty() {
            map.mark_walls(world);
        }
        for light in lights {
            let lamp = map.lamp(light);
            map.cells.shine(&lamp);
        }
        Some(map)
    }

    fn mark_walls(&mut self, world: &World) {
        let cell = self.cell as i32;
        let [width, height] = [self.cells.columns.count, self.cells.rows.count];
        let corner = self.first * self.cell;
        let [first_x, first_y] = corner.to_array().map(|at| at as i32);
        let area = Rect::anchored(Anchor::TOP_LEFT, corner, Vec2::from((width, height)) * self.cell);
        world.walls_in(area, |wall| {
            if wall.is_map_edge() {
                return;
            }
            // A wall has the cells whose middles it covers, and at least one.
            let cells = |from: i32, to: i32, first: i32, count: usize| {
                let start = (from - first + cell / 2).div_euclid(cell);
                let end = (to - first + cell / 2).div_euclid(cell).max(start + 1);
                start.clamp(0, count as i32) as usize..end.clamp(0, count as i32) as usize
            };
            let [left, top, right, bottom] = wall.edges();
            let columns = cells(left, right, first_x, width);
            for row in cells(top, bottom, first_y, height) {
                let marks = &mut self.cells.is_wall[row * width..][columns.clone()];
                if wall.is_box() {
                    marks.fill(true);
                    continue;
                }
                for (column, mark) in columns.clone().zip(marks) {
                    let x = first_x + column as i32 * cell;
                    let y = first_y + row as i32 * cell;
                    *mark |= wall.covers([x, y, x + cell, y + cell]);
                }
            }
        });
    }

    fn lamp(&self, light: &Light) -> Lamp {
        let Color { r, g, b, .. } = Color::BLACK.lerp(light.color, f64::from(light.color.a) / f64::from(u8::MAX));
        Lamp {
            place: (light.position / self.cell - self.first - Vec2::ONE / 2.0).to_array(),
            radius: (light.radius / self.cell) as f32,
            color: u32::from_be_bytes([0, r, g, b]),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let Cells { columns, rows, .. } = self.cells;
        let corner = (self.first + Vec2::from((columns.first, rows.first))) * self.cell;
        let rect = Rect::anchored(Anchor::TOP_LEFT, corner, Vec2::from((columns.shown, rows.shown)) * self.cell);
        canvas.multiply_smoothly(columns.shown, &self.cells.pixels(), rect);
    }
}

/// The whole cells that cover a rectangle.
fn cells_over(rect: Rect, cell: f64) -> Rect {
    let from = (rect.top_left() / cell).map(f64::floor);
    Rect::between(from, (rect.point(Anchor::BOTTOM_RIGHT) / cell).map(f64::floor) + Vec2::ONE)
}
