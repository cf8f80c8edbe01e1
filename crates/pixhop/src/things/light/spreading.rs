//! Spreads light through a grid of cells, from each lamp outward.
//!
//! A cell gets the light of the two cells that are between it and the lamp, so a wall's shadow follows behind it, with
//! soft edges, and costs nothing more than open ground does. The four quarters round a lamp are mirror images, so the
//! processor works on all four at once.

use fearless_simd::{Level, dispatch, f32x4, i32x4, prelude::*, u16x8, u32x4};

use crate::media::Color;

/// This share of the light in a wall goes on to the next cell of it.
const SINKING: f32 = 0.72;
/// An amount of light is mixed in as this many whole parts.
const PARTS: u16 = 256;

/// The columns or the rows of a grid: how many there are, the first that is in view, and how many are.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub count: usize,
    pub first: usize,
    pub shown: usize,
}

pub(super) struct Cells {
    pub columns: Side,
    pub rows: Side,
    pub is_wall: Vec<bool>,
    /// The `0xAARRGGBB` of each cell that is in view. A spare column and a spare row take the light that falls anywhere
    /// else.
    colors: Vec<u32>,
}

/// A light, measured in cells, whose middles are whole numbers.
pub(super) struct Lamp {
    pub place: [f64; 2],
    pub radius: f32,
    /// It is `0x00RRGGBB`.
    pub color: u32,
}

/// A column or a row, and its mirror image on the other side of the lamp.
struct Step {
    distances: [f32; 2],
    /// The square of the lesser distance.
    least_squared: f32,
    /// Their numbers among all the cells, and among those that have a colour.
    in_walls: [usize; 2],
    in_colors: [usize; 2],
}

/// The light of one lamp in a cell of each quarter, from 0 to 1.
#[derive(Clone, Copy)]
struct Rays<S: Simd> {
    /// What goes on to open ground, and what goes on into a wall.
    open: f32x4<S>,
    seen: f32x4<S>,
}

impl Cells {
    pub fn new(columns: Side, rows: Side, darkness: Color) -> Self {
        let color = u32::from_be_bytes([u8::MAX, darkness.r, darkness.g, darkness.b]);
        let colors = vec![color; (columns.shown + 1) * (rows.shown + 1)];
        Self { columns, rows, is_wall: vec![false; columns.count * rows.count], colors }
    }

    pub fn shine(&mut self, lamp: &Lamp) {
        let columns = self.columns.steps_from(lamp.place[0], lamp.radius);
        let rows = self.rows.steps_from(lamp.place[1], lamp.radius);
        dispatch!(Level::new(), simd => self.spread(simd, lamp, &columns, &rows));
    }

    /// The quarters are below and right of the lamp, below and left, above and right, and above and left.
    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S, lamp: &Lamp, columns: &[Step], rows: &[Step]) {
        let zero = f32x4::splat(simd, 0.0);
        let one = f32x4::splat(simd, 1.0);
        let dark = Rays { open: zero, seen: zero };
        let color = u32x4::splat(simd, lamp.color);
        let per_squared_radius = 1.0 / (lamp.radius * lamp.radius);
        let [width, colors_a_row] = [self.columns.count, self.columns.shown + 1];
        let (is_wall, colors) = (&self.is_wall[..], &mut self.colors[..]);
        // This holds the last row, and is changed into the next one in place.
        let mut line = vec![dark; columns.len()];
        let mut amounts = vec![zero; columns.len()];
        let mut count = columns.len();
        for (step_y, row) in rows.iter().enumerate() {
            let [down, up] = row.distances;
            let dy = f32x4::from_slice(simd, &[down, down, up, up]);
            while count > 0 && columns[count - 1].least_squared + row.least_squared > lamp.radius * lamp.radius {
                count -= 1;
            }
            let walls_start = row.in_walls.map(|row| row * width);
            let colors_start = row.in_colors.map(|row| row * colors_a_row);
            let mut beside = dark;
            let mut diagonal = dark;
            for (step_x, ((rays, amount), column)) in
                line.iter_mut().zip(&mut amounts).zip(&columns[..count]).enumerate()
            {
                let [right, left] = column.distances;
                let dx = f32x4::from_slice(simd, &[right, left, right, left]);
                let above = *rays;
                let arriving = match (step_x, step_y) {
                    (0, 0) => Rays { open: one, seen: one },
                    (0, _) => above,
                    (_, 0) => beside,
                    _ => {
                        let is_wide = dx.simd_gt(dy);
                        let share = is_wide.select(dy, dx) / is_wide.select(dx, dy);
                        Rays {
                            open: is_wide.select(beside.open, above.open) * (one - share) + diagonal.open * share,
                            seen: is_wide.select(beside.seen, above.seen) * (one - share) + diagonal.seen * share,
                        }
                    }
                };
                let mut walls = [0; 4];
                for (quarter, wall) in walls.iter_mut().enumerate() {
                    *wall = i32::from(is_wall[walls_start[quarter / 2] + column.in_walls[quarter % 2]]);
                }
                // A lamp shines out of the wall that it hangs on.
                let is_open =
                    i32x4::from_slice(simd, if (step_x, step_y) == (0, 0) { &[0; 4] } else { &walls }).simd_eq(0);
                let lit = is_open.select(arriving.open, arriving.seen);
                *rays = Rays { open: is_open.select(lit, zero), seen: is_open.select(lit, lit * SINKING) };
                beside = *rays;
                diagonal = above;
                let fade = (one - (dx * dx + dy * dy) * per_squared_radius).max(zero);
                *amount = lit * (fade * fade * (one + one - fade));
            }
            // Two short loops are quicker than a long one, since the processor can overlap more of their turns.
            for (&amounts, column) in amounts.iter().zip(&columns[..count]) {
                let cells = [0, 1, 2, 3].map(|quarter| colors_start[quarter / 2] + column.in_colors[quarter % 2]);
                let before = u32x4::from_slice(simd, &cells.map(|cell| colors[cell]));
                for (cell, after) in cells.into_iter().zip(brightened(before, color, amounts).to_array()) {
                    colors[cell] = after;
                }
            }
        }
    }

    /// The colours of the cells that are in view, row by row.
    pub fn pixels(&self) -> Vec<u32> {
        let mut pixels = Vec::with_capacity(self.colors.len());
        for row in self.colors.chunks_exact(self.columns.shown + 1).take(self.rows.shown) {
            pixels.extend_from_slice(&row[..self.columns.shown]);
        }
        pixels
    }
}

/// Each lamp takes a share of the darkness that is left, so that lamps never add up to a flat patch.
#[inline(always)]
fn brightened<S: Simd>(cells: u32x4<S>, color: u32x4<S>, amounts: f32x4<S>) -> u32x4<S> {
    // Every other channel is worked on at once, with room for its products.
    let parts: i32x4<S> = (amounts * f32::from(PARTS) + 0.5).to_int();
    let parts: u16x8<S> = (parts | (parts << u16::BITS)).bitcast();
    let all = u16x8::splat(cells.token(), PARTS);
    let darkness: u16x8<S> = (!cells).bitcast();
    let color: u16x8<S> = color.bitcast();
    let even = (darkness & 0xff) * (all - (((color & 0xff) * parts) >> u8::BITS));
    let odd = (darkness >> u8::BITS) * (all - (((color >> u8::BITS) * parts) >> u8::BITS));
    (!((even >> u8::BITS) | (odd & 0xff00))).bitcast()
}

impl Side {
    /// From the lamp's own cell, as far as it reaches or the view goes.
    fn steps_from(self, lamp: f64, radius: f32) -> Vec<Step> {
        let last = self.count - 1;
        let own = (lamp.round() as usize).min(last);
        let off_middle = (own as f64 - lamp) as f32;
        let to_the_edge = (self.first + self.shown).saturating_sub(own).max((own + 1).saturating_sub(self.first));
        let count = to_the_edge.min((radius as usize).saturating_add(2));
        let mut steps = Vec::with_capacity(count);
        for step in 0..count {
            let [after, before] = [own + step, own.wrapping_sub(step)];
            let in_colors = |cell: usize| cell.wrapping_sub(self.first).min(self.shown);
            steps.push(Step {
                distances: [step as f32 + off_middle, step as f32 - off_middle],
                least_squared: (step as f32 - off_middle.abs()).max(0.0).powi(2),
                in_walls: [after.min(last), before.min(last)],
                // The lamp's own cell is on both sides, and is lit once.
                in_colors: [in_colors(after), if step == 0 { self.shown } else { in_colors(before) }],
            });
        }
        steps
    }
}
