//! Works out how much light reaches each cell of a coarse grid over the view, and lays that over the frame.
//!
//! Light spreads from each lamp outward. A cell gets the light of the two cells that are between it and the lamp, so a
//! wall's shadow follows behind it, with soft edges, and costs nothing more than open ground does.

use pixhop_raster::Smooth;

use super::Light;
use crate::media::{Canvas, Color};
use crate::things::World;
use crate::values::{Anchor, Rect, Vec2};

/// The screen is from half of this many cells high to this many.
const CELLS_A_SCREEN: f64 = 90.0;
/// A lamp casts shadows into the view from up to this many cells outside it. One that is further shines through walls
/// on its way there.
const MOST_CELLS_OUTSIDE: f64 = 128.0;
/// This share of the light in a wall goes on to the next cell of it.
const SINKING: f32 = 0.72;
/// Further than this many pixels from 0, 0, or with a view that is this large, cells could not be counted.
const FARTHEST: f64 = 1e8;
const FULL: f32 = 255.0;

pub(super) struct LightMap {
    /// How many pixels of the world a cell is wide.
    cell: f64,
    /// The place of the first cell, in cells from the world's 0, 0. The grid keeps to the world, so shadows do not crawl.
    first: Vec2,
    columns: usize,
    rows: usize,
    /// The part that is in view: its first column and row, and how many of each.
    shown: [usize; 4],
    is_wall: Vec<bool>,
    /// Red, green, blue and a spare, from 0 to 255, for each cell that is in view.
    colors: Vec<[f32; 4]>,
}

/// The light of one lamp in one cell, from 0 to 1.
#[derive(Clone, Copy, Default)]
struct Ray {
    /// What goes on to open ground, and what goes on into a wall.
    open: f32,
    seen: f32,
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
        let mut map = Self {
            cell,
            first: all.top_left(),
            columns: all.w as usize,
            rows: all.h as usize,
            shown: [in_view.x - all.x, in_view.y - all.y, in_view.w, in_view.h].map(|cells| cells as usize),
            is_wall: vec![false; (all.w * all.h) as usize],
            colors: vec![[dark.r, dark.g, dark.b, 0].map(f32::from); (in_view.w * in_view.h) as usize],
        };
        if !lights.is_empty() {
            map.mark_walls(world);
        }
        let mut rays = Vec::new();
        for light in lights {
            map.shine(light, &mut rays);
        }
        Some(map)
    }

    fn mark_walls(&mut self, world: &World) {
        let cell = self.cell as i32;
        let corner = self.first * self.cell;
        let [first_x, first_y] = corner.to_array().map(|at| at as i32);
        let area = Rect::anchored(Anchor::TOP_LEFT, corner, Vec2::from((self.columns, self.rows)) * self.cell);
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
            let columns = cells(left, right, first_x, self.columns);
            for row in cells(top, bottom, first_y, self.rows) {
                let marks = &mut self.is_wall[row * self.columns..][columns.clone()];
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

    /// Adds one lamp, a quarter at a time.
    fn shine(&mut self, light: &Light, rays: &mut Vec<Ray>) {
        // Here the middle of each cell is a whole number.
        let lamp = light.position / self.cell - self.first - Vec2::ONE / 2.0;
        let own_cell = [(lamp.x, self.columns), (lamp.y, self.rows)]
            .map(|(at, count)| at.round().clamp(0.0, count as f64 - 1.0) as usize);
        let opacity = f32::from(light.color.a) / FULL;
        let color = [light.color.r, light.color.g, light.color.b, 0].map(|channel| f32::from(channel) * opacity / FULL);
        let lamp = Lamp {
            place: lamp.to_array().map(|at| at as f32),
            own_cell,
            radius: (light.radius / self.cell) as f32,
            color,
        };
        for way in [[1, 1], [-1, 1], [1, -1], [-1, -1]] {
            self.shine_one_way(&lamp, way, rays);
        }
    }

    /// Goes outward from the lamp's own cell. `rays` holds the last row, and is changed into the next one in place.
    fn shine_one_way(&mut self, lamp: &Lamp, [way_x, way_y]: [isize; 2], rays: &mut Vec<Ray>) {
        let [own_column, own_row] = lamp.own_cell;
        let [left, top, width, height] = self.shown;
        let cells_to_edge = |own: usize, way: isize, first: usize, count: usize| {
            if way > 0 { (first + count).saturating_sub(own) } else { (own + 1).saturating_sub(first) }
        };
        let most_columns = cells_to_edge(own_column, way_x, left, width);
        let first_dx = (own_column as f32 - lamp.place[0]) * way_x as f32;
        let first_dy = (own_row as f32 - lamp.place[1]) * way_y as f32;
        let per_squared_radius = 1.0 / (lamp.radius * lamp.radius);
        rays.clear();
        rays.resize(most_columns, Ray::default());
        for step_y in 0..cells_to_edge(own_row, way_y, top, height) {
            let row = own_row.wrapping_add_signed(step_y as isize * way_y);
            let dy = first_dy + step_y as f32;
            let half_chord = (lamp.radius * lamp.radius - dy * dy).sqrt();
            let count = ((half_chord - first_dx + 1.0) as usize).min(most_columns);
            // The lamp's own row and column are in two quarters each, and are lit by only one of those.
            let is_row_lit = (top..top + height).contains(&row) && (way_y > 0 || step_y > 0);
            let mut beside = Ray::default();
            let mut diagonal = Ray::default();
            for (step_x, ray) in rays[..count].iter_mut().enumerate() {
                let column = own_column.wrapping_add_signed(step_x as isize * way_x);
                let dx = first_dx + step_x as f32;
                let above = *ray;
                let arriving = match (step_x, step_y) {
                    (0, 0) => Ray { open: 1.0, seen: 1.0 },
                    (0, _) => above,
                    (_, 0) => beside,
                    _ if dx > dy => beside.mixed(diagonal, dy / dx),
                    _ => above.mixed(diagonal, dx / dy),
                };
                let is_wall = self.is_wall[row * self.columns + column] && (step_x, step_y) != (0, 0);
                let lit = if is_wall { arriving.seen } else { arriving.open };
                *ray = if is_wall { Ray { open: 0.0, seen: lit * SINKING } } else { Ray { open: lit, seen: lit } };
                beside = *ray;
                diagonal = above;
                if is_row_lit && (left..left + width).contains(&column) && (way_x > 0 || step_x > 0) {
                    let fade = (1.0 - (dx * dx + dy * dy) * per_squared_radius).max(0.0);
                    let amount = lit * fade * fade * (2.0 - fade);
                    let color = &mut self.colors[(row - top) * width + column - left];
                    // Each lamp takes a share of the darkness that is left, so that lamps never add up to a flat patch.
                    for (channel, own) in color.iter_mut().zip(lamp.color) {
                        *channel += (FULL - *channel) * (own * amount);
                    }
                }
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let [left, top, width, height] = self.shown;
        let corner = (self.first + Vec2::from((left, top))) * self.cell;
        let pixel = |&[r, g, b, _]: &[f32; 4]| u32::from_be_bytes([u8::MAX, r as u8, g as u8, b as u8]);
        let cells = Smooth { width, pixels: self.colors.iter().map(pixel).collect() };
        canvas.multiply_smoothly(
            cells,
            Rect::anchored(Anchor::TOP_LEFT, corner, Vec2::from((width, height)) * self.cell),
        );
    }
}

/// A light, measured in cells.
struct Lamp {
    place: [f32; 2],
    own_cell: [usize; 2],
    radius: f32,
    color: [f32; 4],
}

impl Ray {
    #[inline]
    fn mixed(self, other: Self, share: f32) -> Self {
        let kept = 1.0 - share;
        Self { open: self.open * kept + other.open * share, seen: self.seen * kept + other.seen * share }
    }
}

/// The whole cells that cover a rectangle.
fn cells_over(rect: Rect, cell: f64) -> Rect {
    let from = (rect.top_left() / cell).map(f64::floor);
    Rect::between(from, (rect.point(Anchor::BOTTOM_RIGHT) / cell).map(f64::floor) + Vec2::ONE)
}
