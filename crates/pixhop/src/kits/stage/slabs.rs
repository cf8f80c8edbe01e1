//! Turns the shapes that editors allow into the blocks and floor slopes that bodies know.

use pixhop_formats::map::{self, Cell, Form};

use super::Role;
use crate::things::{Object, Solid, Tile};
use crate::values::{Rect, Vec2};

/// Shapes are drawn by hand, so a point within this share of a tile's edge is moved onto the edge. Otherwise the seam
/// between two tiles would stop a runner.
const SNAP_TO_EDGE: f64 = 1.0 / 20.0;
/// A line needs this many points to go round an area: three corners, and the first again.
const FEWEST_POINTS_OF_A_LOOP: usize = 4;
/// How many pixels thick a line is made.
const LINE_THICKNESS: f64 = 1.0;
const MOST_SLABS_A_POLYGON: usize = 4000;

/// A rectangle, with its floor's height at the left and the right.
#[derive(Clone, Copy)]
pub(super) struct Slab {
    pub rect: Rect,
    left_height: f64,
    right_height: f64,
    /// Whether it is a level line, which can be jumped through.
    is_line: bool,
}

impl Slab {
    fn full(rect: Rect) -> Self {
        Self { rect, left_height: rect.h, right_height: rect.h, is_line: false }
    }

    fn under(left: Vec2, right: Vec2, bottom: f64) -> Self {
        let top = left.y.min(right.y);
        Self {
            rect: Rect::new(left.x, top, right.x - left.x, bottom - top),
            left_height: bottom - left.y,
            right_height: bottom - right.y,
            is_line: false,
        }
    }

    pub fn corners(self) -> [Vec2; 4] {
        let [.., low_right, low_left] = self.rect.corners();
        let high_left = low_left - Vec2::new(0.0, self.left_height);
        let high_right = low_right - Vec2::new(0.0, self.right_height);
        [high_left, high_right, low_right, low_left]
    }

    pub fn solid(self, role: Role) -> Solid {
        if role == Role::Ladder {
            Solid::ladder(self.rect)
        } else if self.left_height != self.right_height {
            Solid::slope(self.rect, self.left_height, self.right_height)
        } else if role == Role::OneWay || self.is_line {
            Solid::one_way(self.rect)
        } else {
            Solid::block(self.rect)
        }
    }
}

/// The rectangle around some slabs, if there are any.
pub(super) fn around(slabs: &[Slab]) -> Option<Rect> {
    slabs.iter().map(|slab| slab.rect).reduce(Rect::union)
}

/// The collision shapes of a tile in a cell. A tile that has none fills the cell.
pub(super) fn of_tile(tile: &Tile, cell: Cell, cell_rect: Rect) -> Vec<Slab> {
    let [_, _, is_transposed] = cell.orientation().flips();
    let rect = tile.rect_in(cell_rect, is_transposed);
    let mut slabs = Vec::new();
    for shape in &tile.shapes {
        slabs.extend(of_shape(shape, |point| rect.top_left() + in_tile(tile, cell, point) * rect.size()));
    }
    if slabs.is_empty() {
        slabs.push(Slab::full(cell_rect));
    }
    slabs
}

/// The collision shapes of an object's tile, or else the object's own shape.
pub(super) fn of_object(object: &Object, tile: Option<&Tile>) -> Vec<Slab> {
    if let Some(tile) = tile
        && let Some(stamp) = object.data.stamp
        && !tile.shapes.is_empty()
    {
        let rect = Rect::from_array(stamp.rect);
        let to_world = |point| object.to_world(rect.top_left() + in_tile(tile, stamp.cell, point) * rect.size());
        return tile.shapes.iter().flat_map(|shape| of_shape(shape, to_world)).collect();
    }
    of_shape(&object.data, |point| point)
}

/// A point of a tile's image, as shares of the flipped tile's size.
fn in_tile(tile: &Tile, cell: Cell, point: Vec2) -> Vec2 {
    let [flip_x, flip_y, is_transposed] = cell.orientation().flips();
    let mut share = (point / tile.clip.first.size()).map(snapped_to_edge);
    if is_transposed {
        share = Vec2::new(share.y, share.x);
    }
    if flip_x {
        share.x = 1.0 - share.x;
    }
    if flip_y {
        share.y = 1.0 - share.y;
    }
    share
}

fn snapped_to_edge(share: f64) -> f64 {
    let edge = share.round();
    if (share - edge).abs() < SNAP_TO_EDGE { edge } else { share }
}

fn of_shape(shape: &map::Object, to_world: impl Fn(Vec2) -> Vec2) -> Vec<Slab> {
    let points = match &shape.form {
        Form::Rect => Rect::from_array(shape.rect).corners().to_vec(),
        Form::Polygon(points) | Form::Polyline(points) => points.iter().copied().map(Vec2::from_array).collect(),
    };
    let mut placed = Vec::new();
    for point in &points {
        let turned = Vec2::from_array(shape.position) + point.rotated(shape.rotation);
        placed.push(to_world(turned).map(f64::round));
    }
    let is_loop = points.len() >= FEWEST_POINTS_OF_A_LOOP && points.first() == points.last();
    if matches!(shape.form, Form::Polyline(_)) && !is_loop {
        placed.array_windows().map(|&[from, to]| line(from, to)).collect()
    } else {
        polygon(&placed)
    }
}

fn line(a: Vec2, b: Vec2) -> Slab {
    if a.x == b.x {
        return Slab::full(Rect { w: LINE_THICKNESS, ..Rect::between(a, b) });
    }
    let bottom = a.y.max(b.y) + LINE_THICKNESS;
    let mut slab = if a.x < b.x { Slab::under(a, b, bottom) } else { Slab::under(b, a, bottom) };
    slab.is_line = a.y == b.y;
    slab
}

/// Where a side of a polygon crosses an upright strip: its y at each edge of the strip.
#[derive(Clone, Copy)]
struct Crossing {
    left_y: f64,
    right_y: f64,
}

impl Crossing {
    fn mean_y(self) -> f64 {
        (self.left_y + self.right_y) / 2.0
    }
}

/// Cuts a polygon into strips at the x of every corner. A sloping underside becomes a level one, at its mean height.
fn polygon(corners: &[Vec2]) -> Vec<Slab> {
    let mut cuts: Vec<f64> = corners.iter().map(|corner| corner.x).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    let mut slabs = Vec::new();
    for &[left, right] in cuts.array_windows() {
        let crossings = crossings(corners, left, right);
        // Going down a strip, the sides take turns to lead into the polygon and out of it.
        let (pairs, _) = crossings.as_chunks();
        for &[top, underside] in pairs {
            if slabs.len() == MOST_SLABS_A_POLYGON {
                return slabs;
            }
            let bottom = underside.mean_y().max(top.left_y).max(top.right_y);
            slabs.push(Slab::under(Vec2::new(left, top.left_y), Vec2::new(right, top.right_y), bottom));
        }
    }
    slabs
}

/// The sides of a polygon that cross the strip from `left` to `right`, from the top down.
fn crossings(corners: &[Vec2], left: f64, right: f64) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    for (index, a) in corners.iter().enumerate() {
        let b = corners.get(index + 1).unwrap_or(&corners[0]);
        if a.x.min(b.x) <= left && right <= a.x.max(b.x) {
            let y_at = |x: f64| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
            crossings.push(Crossing { left_y: y_at(left), right_y: y_at(right) });
        }
    }
    crossings.sort_by(|a, b| a.mean_y().total_cmp(&b.mean_y()));
    crossings
}
