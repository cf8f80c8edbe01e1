//! The places at which a body fits, as a mesh of upright and level lines.
//!
//! A place is that of the body's top left corner. There is a line wherever the body would just touch the side of a
//! block. So among boxes nothing changes between two lines, and the mesh has a way exactly where the body has one, even
//! through a gap with no pixel to spare.

use crate::things::{Wall, World};
use crate::values::{Rect, Vec2, nearest_pixel};

const LONGEST_SIDE: f64 = 32_000.0;
const FARTHEST_CORNER: f64 = 4e8;
/// In the open, lines are at most this many pixels apart. By a slanted or round wall they are closer.
const WIDEST_GAP: i32 = 32;
const GAP_BY_A_SLANT: usize = 4;
/// Past this many places, lines that are close together are merged, and the narrowest gaps may be missed.
const MOST_NODES: usize = 4_000_000;

/// The steps from a node, as columns and rows. The straight ones come first, and each is beside its opposite.
pub(super) const STEPS: [[i32; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]];

/// What is in the way at a node: on it, on the line to its right, on the line below it, or in the cell between those.
const ON_NODE: u8 = 1;
const ON_RIGHT: u8 = 2;
const ON_BELOW: u8 = 4;
const IN_CELL: u8 = 8;

/// The lines across, or those down.
pub(super) struct Lines {
    pub places: Vec<i32>,
    /// For each pixel from the first line on, the index of the nearest line.
    nearest: Vec<u16>,
}

impl Lines {
    /// `wanted` says for each pixel from `first` on whether a line should be there.
    fn new(first: i32, wanted: &[bool], least_gap: i32) -> Self {
        let last = first + wanted.len() as i32 - 1;
        let mut places = vec![first];
        let mut before = first;
        for (place, &is_wanted) in (first..).zip(wanted) {
            let gap = place - before;
            if gap > 0 && (place == last || gap >= least_gap && (is_wanted || gap >= WIDEST_GAP)) {
                places.push(place);
                before = place;
            }
        }
        let mut nearest = Vec::new();
        let mut index = 0;
        for place in first..=last {
            if places.get(index + 1).is_some_and(|next| next - place < place - places[index]) {
                index += 1;
            }
            nearest.push(index as u16);
        }
        Self { places, nearest }
    }

    /// A place outside gets the line at that end.
    #[inline]
    pub fn nearest(&self, place: i32) -> usize {
        self.nearest[(place.saturating_sub(self.places[0]).max(0) as usize).min(self.nearest.len() - 1)].into()
    }

    /// The line at a place or before it, and whether the place is past that line. `None` outside.
    fn at_or_before(&self, place: i32) -> Option<(usize, bool)> {
        self.nearest.get(usize::try_from(place.checked_sub(self.places[0])?).ok()?)?;
        let index = self.nearest(place);
        let index = if self.places[index] > place { index - 1 } else { index };
        Some((index, self.places[index] < place))
    }

    /// The lines from the last one that is not after `from` to the last one that is before `to`.
    fn between(&self, from: i32, to: i32) -> std::ops::Range<usize> {
        self.places.partition_point(|&place| place <= from).saturating_sub(1)
            ..self.places.partition_point(|&place| place < to)
    }
}

pub(super) struct Mesh {
    size: [i32; 2],
    pub across: Lines,
    pub down: Lines,
    /// For each node, row by row, what is in the way there.
    blocked: Vec<u8>,
    /// For each node, a bit for each of [`STEPS`] that the body can take from it.
    pub steps: Vec<u8>,
}

impl Mesh {
    pub fn new(world: &World, area: Rect, size: Vec2) -> Self {
        let whole = |length: f64| length.round() as i32;
        let size @ [width, height] = size.to_array().map(|side| whole(side.min(LONGEST_SIDE)).max(1));
        let [left, top] = area.top_left().to_array().map(|at| whole(at.clamp(-FARTHEST_CORNER, FARTHEST_CORNER)));
        let [room_across, room_down] = area.size().to_array().map(|side| whole(side.min(LONGEST_SIDE)).max(0));
        let mut walls = Vec::new();
        world.walls_in((left, top, room_across, room_down).into(), |wall| walls.push(wall));

        let mut across = vec![false; (room_across - width).max(0) as usize + 1];
        let mut down = vec![false; (room_down - height).max(0) as usize + 1];
        for wall in &walls {
            let [wall_left, wall_top, wall_right, wall_bottom] = wall.edges();
            want_lines(&mut across, wall_left - width - left, wall_right - left, wall.is_box());
            want_lines(&mut down, wall_top - height - top, wall_bottom - top, wall.is_box());
        }
        let mut least_gap = 1;
        let mut mesh = loop {
            let across = Lines::new(left, &across, least_gap);
            let down = Lines::new(top, &down, least_gap);
            let nodes = across.places.len() * down.places.len();
            if nodes <= MOST_NODES {
                let body_fits = width <= room_across && height <= room_down;
                let blocked = vec![if body_fits { 0 } else { u8::MAX }; nodes];
                break Self { size, across, down, blocked, steps: Vec::new() };
            }
            least_gap *= 2;
        };
        for wall in &walls {
            mesh.add(wall);
        }
        mesh.steps = (0..mesh.blocked.len()).map(|node| mesh.steps_from(node)).collect();
        mesh
    }

    fn add(&mut self, wall: &Wall) {
        let [width, height] = self.size;
        let [left, top, right, bottom] = wall.edges();
        for row in self.down.between(top - height, bottom) {
            for column in self.across.between(left - width, right) {
                let x = self.across.places[column];
                let y = self.down.places[row];
                let next_x = *self.across.places.get(column + 1).unwrap_or(&x);
                let next_y = *self.down.places.get(row + 1).unwrap_or(&y);
                let node = row * self.columns() + column;
                for (kind, to_x, to_y) in
                    [(ON_NODE, x, y), (ON_RIGHT, next_x, y), (ON_BELOW, x, next_y), (IN_CELL, next_x, next_y)]
                {
                    if wall.covers([x, y, to_x + width, to_y + height]) {
                        self.blocked[node] |= kind;
                    }
                }
            }
        }
    }

    fn steps_from(&self, node: usize) -> u8 {
        let [column, row] = [node % self.columns(), node / self.columns()].map(|index| index as i32);
        let mut steps = 0;
        for (bit, [right, down]) in STEPS.into_iter().enumerate() {
            let is_inside = (0..self.columns() as i32).contains(&(column + right))
                && (0..self.down.places.len() as i32).contains(&(row + down));
            let kind = if down == 0 {
                ON_RIGHT
            } else if right == 0 {
                ON_BELOW
            } else {
                IN_CELL
            };
            if is_inside
                && self.blocked[(row + down.min(0)) as usize * self.columns() + (column + right.min(0)) as usize] & kind
                    == 0
            {
                steps |= 1 << bit;
            }
        }
        steps
    }

    #[inline]
    pub fn columns(&self) -> usize {
        self.across.places.len()
    }

    #[inline]
    pub fn neighbour(&self, node: usize, step: u8) -> usize {
        let [right, down] = STEPS[usize::from(step)];
        node.wrapping_add_signed(down as isize * self.columns() as isize + right as isize)
    }

    pub fn corner_of(&self, node: usize) -> [i32; 2] {
        [self.across.places[node % self.columns()], self.down.places[node / self.columns()]]
    }

    /// The corner of a body whose middle is at a point.
    #[inline]
    pub fn corner_at(&self, middle: Vec2) -> [i32; 2] {
        let [width, height] = self.size;
        (middle - Vec2::from((width, height)) / 2.0).to_array().map(|at| nearest_pixel(at) as i32)
    }

    #[inline]
    pub fn middle_at(&self, [x, y]: [i32; 2]) -> Vec2 {
        let [width, height] = self.size;
        Vec2::from((x, y)) + Vec2::from((width, height)) / 2.0
    }

    /// Whether the body is sure to fit with its corner here.
    pub fn fits(&self, [x, y]: [i32; 2]) -> bool {
        let Some((column, is_past_column)) = self.across.at_or_before(x) else { return false };
        let Some((row, is_past_row)) = self.down.at_or_before(y) else { return false };
        let kind = match (is_past_column, is_past_row) {
            (false, false) => ON_NODE,
            (true, false) => ON_RIGHT,
            (false, true) => ON_BELOW,
            (true, true) => IN_CELL,
        };
        self.blocked[row * self.columns() + column] & kind == 0
    }

    /// Whether it fits all along a straight line, on the pixels to both sides of that.
    pub fn is_clear(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        let [start, end] = [from, to].map(|[x, y]| Vec2::from((x, y)));
        let pixels = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])).max(1);
        // What is in the way is most often near the end, which has only just been added.
        (0..=pixels).rev().all(|pixel| {
            let point = start + (end - start) * f64::from(pixel) / f64::from(pixels);
            [f64::floor, f64::ceil].into_iter().all(|round| self.fits(point.to_array().map(|at| round(at) as i32)))
        })
    }

    /// The node that stands for a place: the nearest, or if the body does not fit there, the nearest within half of its
    /// size at which it does.
    pub fn node_for(&self, [x, y]: [i32; 2]) -> Option<usize> {
        if self.fits([x, y]) {
            return Some(self.down.nearest(y) * self.columns() + self.across.nearest(x));
        }
        let [reach_x, reach_y] = self.size.map(|side| side / 2 + GAP_BY_A_SLANT as i32);
        let mut best = None;
        for row in self.down.nearest(y.saturating_sub(reach_y))..=self.down.nearest(y.saturating_add(reach_y)) {
            for column in
                self.across.nearest(x.saturating_sub(reach_x))..=self.across.nearest(x.saturating_add(reach_x))
            {
                let node = row * self.columns() + column;
                let dx = self.across.places[column].abs_diff(x);
                let dy = self.down.places[row].abs_diff(y);
                if self.blocked[node] & ON_NODE == 0 && dx <= reach_x as u32 && dy <= reach_y as u32 {
                    best = Some(best.unwrap_or((u32::MAX, node)).min((dx * dx + dy * dy, node)));
                }
            }
        }
        best.map(|(_, node)| node)
    }
}

/// The body is against one side of a wall at `before`, and against the other at `after`.
fn want_lines(wanted: &mut [bool], before: i32, after: i32, is_box: bool) {
    let inside = before.max(0) as usize..(after.max(0) as usize).min(wanted.len());
    for place in [before, after] {
        if let Some(is_wanted) = usize::try_from(place).ok().and_then(|place| wanted.get_mut(place)) {
            *is_wanted = true;
        }
    }
    if !is_box {
        for place in inside.filter(|place| place.is_multiple_of(GAP_BY_A_SLANT)) {
            wanted[place] = true;
        }
    }
}
