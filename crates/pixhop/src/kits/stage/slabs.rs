//! How the first release cut shapes into blocks and floor slopes. Only its recordings are still played in this way.

use super::Role;
use crate::things::Solid;
use crate::values::{Outline, Rect, Vec2, sort_by_number};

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

pub(super) fn of(outline: &Outline) -> Vec<Slab> {
    let outline = outline.map(|point| point.map(f64::round));
    if outline.is_line() {
        outline.sides().map(|[from, to]| line(from, to)).collect()
    } else {
        polygon(outline.points())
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
    sort_by_number(&mut cuts, |&x| x);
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
    sort_by_number(&mut crossings, |crossing| crossing.mean_y());
    crossings
}
