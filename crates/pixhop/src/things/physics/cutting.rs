//! Cuts any outline into pieces that bodies can meet quickly.
//!
//! It sweeps from left to right, in strips that have no corner and no crossing inside them. Going down a strip, the
//! outline's sides take turns to lead in and out, so each pair of them bounds a piece. A piece goes on through the
//! next strips for as long as it has the same pair.

use super::area::{Area, FARTHEST, whole};
use super::part::Piece;
use super::slant::{Edge, HAIR, Slant};
use crate::values::{Outline, Vec2, sort_by_number};

/// The corners of a curve are kept to one of this many parts of a pixel. No strip is cut narrower than one of those.
const PARTS_OF_A_PIXEL: f64 = 256.0;

/// The outline as it collides. Corners go to whole pixels, as those of a box do, so that shapes which touch still do.
pub(super) fn rounded(outline: &Outline) -> Outline {
    if !outline.is_curve() {
        return outline.map(|point| point.map(|length| f64::from(whole(length))));
    }
    let finely = |length: f64| (length.clamp(-FARTHEST, FARTHEST) * PARTS_OF_A_PIXEL).round() / PARTS_OF_A_PIXEL;
    outline.map(|point| point.map(|length| if length.is_nan() { 0.0 } else { finely(length) }))
}

/// The pieces of an outline that has been [`rounded`]. It gives `None` if that would take more than `most_work`
/// steps, each of which is one side in one strip.
pub(super) fn cut(outline: &Outline, most_work: usize) -> Option<Vec<Piece>> {
    let mut sides: Vec<Side> = outline.sides().map(Side::new).collect();
    if outline.is_line() {
        sides.retain(|side| side.left != side.right);
        return Some(sides.iter().map(|side| piece(side, side, side.left.x, side.right.x, false)).collect());
    }
    sides.retain(|side| side.left.x < side.right.x);
    sort_by_number(&mut sides, |side| side.left.x);
    let mut pieces = Vec::new();
    for Span { top, bottom, left, right } in spans(&sides, most_work)? {
        pieces.push(piece(&sides[top], &sides[bottom], left, right, outline.is_curve()));
    }
    Some(pieces)
}

struct Side {
    left: Vec2,
    right: Vec2,
}

impl Side {
    fn new([a, b]: [Vec2; 2]) -> Self {
        if a.x <= b.x { Self { left: a, right: b } } else { Self { left: b, right: a } }
    }

    fn y_at(&self, x: f64) -> f64 {
        let Self { left, right } = self;
        left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x)
    }
}

/// The area between two sides, which it gives by their indices.
struct Span {
    top: usize,
    bottom: usize,
    left: f64,
    right: f64,
}

/// `sides` must be in the order of their left ends.
fn spans(sides: &[Side], most_work: usize) -> Option<Vec<Span>> {
    let mut spans: Vec<Span> = Vec::new();
    let mut last_span_under: Vec<Option<usize>> = vec![None; sides.len()];
    let mut in_strip: Vec<usize> = Vec::new();
    let mut next_side = 0;
    let mut work = 0;
    let mut left = f64::NEG_INFINITY;
    loop {
        in_strip.retain(|&side| sides[side].right.x > left);
        while sides.get(next_side).is_some_and(|side| side.left.x <= left) {
            in_strip.push(next_side);
            next_side += 1;
        }
        let next_start = sides.get(next_side).map(|side| side.left.x);
        let ends = in_strip.iter().map(|&side| sides[side].right.x);
        let Some(next_corner) = ends.chain(next_start).reduce(f64::min) else { return Some(spans) };
        work += in_strip.len();
        if work > most_work {
            return None;
        }

        let right = end_of_strip(sides, &mut in_strip, left, next_corner);
        let (pairs, _) = in_strip.as_chunks();
        for &[top, bottom] in pairs {
            if let Some(last) = last_span_under[top]
                && spans[last].bottom == bottom
                && spans[last].right == left
            {
                spans[last].right = right;
            } else {
                last_span_under[top] = Some(spans.len());
                spans.push(Span { top, bottom, left, right });
            }
        }
        left = right;
    }
}

/// Sorts the sides of a strip from the top down. The strip ends at `next_corner`, or sooner where two of them cross.
fn end_of_strip(sides: &[Side], in_strip: &mut [usize], left: f64, next_corner: f64) -> f64 {
    let soonest = next_corner.min(left + 1.0 / PARTS_OF_A_PIXEL);
    let just_inside = (left + soonest) / 2.0;
    sort_by_number(in_strip, |&side| sides[side].y_at(just_inside));
    let mut end = next_corner;
    for &[upper, lower] in in_strip.array_windows() {
        let gap_at = |x: f64| sides[lower].y_at(x) - sides[upper].y_at(x);
        if gap_at(next_corner) < -HAIR {
            let share = gap_at(just_inside) / (gap_at(just_inside) - gap_at(next_corner));
            end = end.min(just_inside + (next_corner - just_inside) * share);
        }
    }
    end.max(soonest)
}

fn piece(top: &Side, bottom: &Side, left: f64, right: f64, is_curved: bool) -> Piece {
    let down_to_pixel = |length: f64| (length + HAIR).floor() as i32;
    let up_to_pixel = |length: f64| (length - HAIR).ceil() as i32;
    let is_upright_line = left == right;
    let ends =
        |side: &Side| if is_upright_line { [side.left.y, side.right.y] } else { [side.y_at(left), side.y_at(right)] };
    let [top_left, top_right] = ends(top);
    let [bottom_left, bottom_right] = ends(bottom);
    let area = Area {
        left: down_to_pixel(left),
        top: down_to_pixel(top_left.min(top_right)),
        right: up_to_pixel(right),
        bottom: up_to_pixel(bottom_left.max(bottom_right)),
    };
    let fills_its_box = top_left == top_right && bottom_left == bottom_right && !is_curved;
    if fills_its_box || is_upright_line {
        return Piece { area, slant: None };
    }
    let corner = area.rect().top_left();
    let slant = Slant {
        left: left - corner.x,
        right: right - corner.x,
        top: Edge::new(top_left - corner.y, top_right - corner.y, right - left),
        bottom: Edge::new(bottom_left - corner.y, bottom_right - corner.y, right - left),
        is_curved,
    };
    Piece { area, slant: Some(slant) }
}
