//! Keeps a crowd apart, at the same cost for each member however thick the crowd is.
//!
//! Members are counted into a grid whose cells are as wide as the room that each wants. A member is then pushed away
//! from the middle of those in each cell round it. While a cell holds one member, that is exact.

use super::{Group, Member};
use crate::values::Vec2;

/// A row of the cells round a member is read as this many, which a processor works on at once. The last is too far to push.
const LANES: usize = 4;
/// A grid has at most this many cells a side, or more for a large crowd, and wraps round past that. Members that are a
/// whole grid apart may then nudge each other.
const USUAL_SIDE: usize = 256;
const CELLS_A_MEMBER: usize = 16;
/// Each member counts as up to this share of a cell from where it is, so that two in one place still part.
const NUDGE: f32 = 1.0 / 512.0;
const KINDS_OF_NUDGE: usize = 61;
/// This stands in for a distance of nothing, which cannot be divided by.
const TINY: f32 = 1e-12;

/// A member's cell, and where it is in that, from 0 to 1.
struct Spot {
    cell: usize,
    x: f32,
    y: f32,
}

/// Each cell's number of members, and the sums of their places in it.
struct Tally {
    columns: usize,
    counts: Vec<f32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
}

impl<T: Member> Group<T> {
    /// For each member in order, which way it should go to be `distance` pixels from the others. The push is zero for one
    /// that has room, and grows to a length of 1 in a crush. Add it to the direction that the member wants to go in.
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// let sheep = Sprite::block((8, 8), Color::WHITE);
    /// let flock: Group = [0, 4, 100].into_iter().map(|x| sheep.clone().at((x, 0))).collect();
    /// let pushes = flock.pushes_apart(10.0);
    /// assert!(pushes[0].x < 0.0 && pushes[1].x > 0.0 && pushes[2] == Vec2::ZERO);
    /// ```
    pub fn pushes_apart(&self, distance: f64) -> Vec<Vec2> {
        let mut points = Vec::with_capacity(self.len());
        for member in self {
            points.push(member.sprite().position);
        }
        if distance > 0.0 {
            turn_into_pushes(&mut points, distance);
        } else {
            points.fill(Vec2::ZERO);
        }
        points
    }
}

fn turn_into_pushes(points: &mut [Vec2], distance: f64) {
    let mut low = Vec2::ONE * f64::INFINITY;
    let mut high = -low;
    for point in &*points {
        low = Vec2::new(if point.x < low.x { point.x } else { low.x }, if point.y < low.y { point.y } else { low.y });
        high =
            Vec2::new(if point.x > high.x { point.x } else { high.x }, if point.y > high.y { point.y } else { high.y });
    }
    // The cells keep their places in the world while the crowd moves, or the pushes would flicker.
    let cells_a_pixel = 1.0 / distance;
    let first = (low * cells_a_pixel).map(f64::floor) - Vec2::ONE;
    let most = USUAL_SIDE.max((points.len() * CELLS_A_MEMBER).isqrt());
    let [columns, rows] =
        (high * cells_a_pixel - first).to_array().map(|cells| (cells as usize).saturating_add(2).min(most));
    // A border of empty cells lets every member read those round it.
    let mut tally = Tally::new(columns + LANES - 1, rows + 2);
    let mut spots = Vec::with_capacity(points.len());
    for (index, &point) in points.iter().enumerate() {
        let place = point * cells_a_pixel - first;
        let x = place.x as f32 + (index % KINDS_OF_NUDGE) as f32 * (NUDGE / KINDS_OF_NUDGE as f32);
        let y = place.y as f32 + (index % LANES) as f32 * (NUDGE / LANES as f32);
        let [column, row] = [x as u32, y as u32];
        let wrapped =
            |cell: u32, cells: usize| if (cell as usize) < cells { cell as usize } else { cell as usize % cells };
        let cell = (wrapped(row, rows) + 1) * tally.columns + wrapped(column, columns) + 1;
        // A place that is not a number, or is very far away, must not spoil the sums.
        let share = |place: f32, cell: u32| if place - (cell as f32) < 1.0 { place - cell as f32 } else { 0.0 };
        let spot = Spot { cell, x: share(x, column), y: share(y, row) };
        tally.add(&spot);
        spots.push(spot);
    }
    for (point, spot) in points.iter_mut().zip(&spots) {
        *point = tally.push_on(spot);
    }
}

impl Tally {
    fn new(columns: usize, rows: usize) -> Self {
        let empty = || vec![0.0; columns * rows];
        Self { columns, counts: empty(), xs: empty(), ys: empty() }
    }

    #[inline]
    fn add(&mut self, spot: &Spot) {
        self.counts[spot.cell] += 1.0;
        self.xs[spot.cell] += spot.x;
        self.ys[spot.cell] += spot.y;
    }

    #[inline]
    fn push_on(&self, spot: &Spot) -> Vec2 {
        const COLUMN_OFFSETS: [f32; LANES] = [-1.0, 0.0, 1.0, 2.0];
        let mut push_x = [0.0; LANES];
        let mut push_y = [0.0; LANES];
        for row in 0..3 {
            let start = spot.cell + row * self.columns - self.columns - 1;
            let counts = &self.counts[start..start + LANES];
            let xs = &self.xs[start..start + LANES];
            let ys = &self.ys[start..start + LANES];
            let is_own_row = f32::from(u8::from(row == 1));
            let own = [0.0, is_own_row, 0.0, 0.0];
            for lane in 0..LANES {
                // These are the sums of the ways from each of the others to this member. Its own adds nothing.
                let x = counts[lane] * (spot.x - COLUMN_OFFSETS[lane]) - xs[lane];
                let y = counts[lane] * (spot.y - (row as f32 - 1.0)) - ys[lane];
                let others = counts[lane] - own[lane];
                // Each pushes by the share of the room that is lacking.
                let strength = others / (x * x + y * y + TINY).sqrt() - 1.0;
                let strength = if strength > 0.0 { strength } else { 0.0 };
                push_x[lane] += x * strength;
                push_y[lane] += y * strength;
            }
        }
        let [x, y] = [push_x, push_y].map(|[a, b, c, d]| (a + c) + (b + d));
        let shrink = 1.0 / (x * x + y * y).max(1.0).sqrt();
        Vec2::from((x * shrink, y * shrink))
    }
}
