//! Turns the shapes that editors allow into the blocks and floor slopes that bodies know.

use pixhop_formats::map::{self, Cell, Form};

use super::Role;
use crate::things::{Object, Solid, Tile};
use crate::values::{Rect, Vec2};

/// A rectangle, with its floor's height at the left and the right.
#[derive(Clone, Copy)]
pub(super) struct Slab {
    pub rect: Rect,
    heights: [f64; 2],
    /// A level line, which can be jumped through.
    is_line: bool,
}

impl Slab {
    pub fn full(rect: Rect) -> Self {
        Self { rect, heights: [rect.h; 2], is_line: false }
    }

    fn under(left: Vec2, right: Vec2, bottom: f64) -> Self {
        let top = left.y.min(right.y);
        Self {
            rect: Rect::new(left.x, top, right.x - left.x, bottom - top),
            heights: [bottom - left.y, bottom - right.y],
            is_line: false,
        }
    }

    pub fn corners(self) -> [Vec2; 4] {
        let [.., low_right, low_left] = self.rect.corners();
        [low_left - Vec2::new(0.0, self.heights[0]), low_right - Vec2::new(0.0, self.heights[1]), low_right, low_left]
    }

    pub fn solid(self, role: Role) -> Solid {
        match role {
            Role::Ladder => Solid::ladder(self.rect),
            _ if self.heights[0] != self.heights[1] => Solid::slope(self.rect, self.heights[0], self.heights[1]),
            _ if role == Role::OneWay || self.is_line => Solid::one_way(self.rect),
            _ => Solid::block(self.rect),
        }
    }
}

/// A tile's collision shapes as it lies in `rect`, or else all of `whole`.
pub(super) fn of_tile(tile: &Tile, cell: Cell, rect: Rect, whole: Rect) -> Vec<Slab> {
    let slabs: Vec<Slab> = tile
        .shapes
        .iter()
        .flat_map(|shape| slabs(shape, |point| rect.top_left() + in_tile(tile, cell, point) * rect.size()))
        .collect();
    if slabs.is_empty() { vec![Slab::full(whole)] } else { slabs }
}

pub(super) fn of_object(object: &Object, tile: Option<&Tile>) -> Vec<Slab> {
    let (Some(tile), Some(stamp)) = (tile.filter(|tile| !tile.shapes.is_empty()), object.data.stamp) else {
        return slabs(&object.data, |point| point);
    };
    let rect = Rect::from_array(stamp.rect);
    tile.shapes
        .iter()
        .flat_map(|shape| {
            slabs(shape, |point| object.to_world(rect.top_left() + in_tile(tile, stamp.cell, point) * rect.size()))
        })
        .collect()
}

/// A point of a tile's image as shares of the flipped tile's size. Shapes are drawn by hand, so a point that nearly
/// meets an edge is taken to, or the seam would stop a runner.
fn in_tile(tile: &Tile, cell: Cell, point: Vec2) -> Vec2 {
    let snapped = |share: f64| if (share - share.round()).abs() < 1.0 / 20.0 { share.round() } else { share };
    let (share, [flip_x, flip_y, is_transposed]) =
        ((point / tile.clip.first.size()).map(snapped), cell.orientation().flips());
    let [x, y] = if is_transposed { [share.y, share.x] } else { [share.x, share.y] };
    Vec2::new(if flip_x { 1.0 - x } else { x }, if flip_y { 1.0 - y } else { y })
}

fn slabs(shape: &map::Object, place: impl Fn(Vec2) -> Vec2) -> Vec<Slab> {
    let place = |point: Vec2| place(Vec2::from_array(shape.position) + point.rotated(shape.rotation)).map(f64::round);
    let placed = |points: &[[f64; 2]]| points.iter().map(|&point| place(Vec2::from_array(point))).collect::<Vec<_>>();
    match &shape.form {
        Form::Rect => polygon(&Rect::from_array(shape.rect).corners().map(place)),
        Form::Polygon(points) => polygon(&placed(points)),
        Form::Polyline(points) if points.len() > 3 && points.first() == points.last() => polygon(&placed(points)),
        Form::Polyline(points) => placed(points).windows(2).map(|ends| line(ends[0], ends[1])).collect(),
    }
}

fn line(a: Vec2, b: Vec2) -> Slab {
    let (left, right) = if a.x <= b.x { (a, b) } else { (b, a) };
    match left.x == right.x {
        true => Slab::full(Rect { w: 1.0, ..Rect::between(a, b) }),
        false => Slab { is_line: a.y == b.y, ..Slab::under(left, right, a.y.max(b.y) + 1.0) },
    }
}

/// Cuts a polygon at the x of every corner. A sloping underside becomes a level one, at its mean height.
fn polygon(corners: &[Vec2]) -> Vec<Slab> {
    const MOST_SLABS: usize = 4000;
    let mut cuts: Vec<f64> = corners.iter().map(|corner| corner.x).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    let mut slabs = Vec::new();
    for (left, right) in cuts.windows(2).map(|pair| (pair[0], pair[1])) {
        let sides = corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .filter(|(a, b)| a.x.min(b.x) <= left && right <= a.x.max(b.x));
        let mut heights: Vec<[f64; 2]> =
            sides.map(|(a, b)| [left, right].map(|x| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x))).collect();
        heights.sort_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
        for &[top, bottom] in heights.as_chunks().0.iter().take(MOST_SLABS - slabs.len()) {
            slabs.push(Slab::under(
                Vec2::new(left, top[0]),
                Vec2::new(right, top[1]),
                ((bottom[0] + bottom[1]) / 2.0).max(top[0]).max(top[1]),
            ));
        }
    }
    slabs
}
