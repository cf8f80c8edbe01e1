//! Which pixels a ring or a polygon covers: those whose centres are inside it.

use crate::Bounds;
use crate::bounds::first_pixel_from;

/// A circle, with a round hole if `inner` is above zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ring {
    pub center: [f64; 2],
    pub outer: f64,
    pub inner: f64,
}

impl Ring {
    #[inline(always)]
    pub fn spans(&self, bounds: Bounds, y: i32, mut emit: impl FnMut(i32, i32)) {
        let rise = f64::from(y) + 0.5 - self.center[1];
        let half_chord = |radius: f64| (radius * radius - rise * rise).max(0.0).sqrt();
        let outer = half_chord(self.outer);
        let inner = half_chord(self.inner);
        let pixel = |offset| first_pixel_from(self.center[0] + offset, bounds.left.into(), bounds.right.into());
        if inner == 0.0 {
            emit(pixel(-outer), pixel(outer));
        } else {
            emit(pixel(-outer), pixel(-inner));
            emit(pixel(inner), pixel(outer));
        }
    }
}

/// One side of a polygon, from its upper end down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    x: f64,
    top: f64,
    bottom: f64,
    slope: f64,
    winding: i32,
}

impl Edge {
    /// `None` for a level side, which no row crosses.
    pub fn new(from: [f64; 2], to: [f64; 2]) -> Option<Self> {
        let ([x, top], [end_x, bottom], winding) = if from[1] < to[1] { (from, to, 1) } else { (to, from, -1) };
        if top < bottom { Some(Self { x, top, bottom, slope: (end_x - x) / (bottom - top), winding }) } else { None }
    }
}

/// Where edges cross a row, and in which direction. Kept between rows so that it is allocated once.
pub(crate) type Crossings = Vec<(i32, i32)>;

/// Fills by the non-zero rule, so that the overlapping parts of an outline are blended once.
pub(crate) fn polygon_spans(
    edges: &[Edge],
    bounds: Bounds,
    y: i32,
    crossings: &mut Crossings,
    mut emit: impl FnMut(i32, i32),
) {
    let center = f64::from(y) + 0.5;
    crossings.clear();
    for edge in edges.iter().filter(|edge| edge.top <= center && center < edge.bottom) {
        let x = edge.x + (center - edge.top) * edge.slope;
        let crossing = (first_pixel_from(x, bounds.left.into(), bounds.right.into()), edge.winding);
        // A row has few crossings, and a general sort would add kilobytes to every game's download.
        crossings.insert(crossings.partition_point(|&other| other < crossing), crossing);
    }
    let mut winding = 0;
    let mut from = 0;
    for &(x, turn) in crossings.iter() {
        if winding == 0 {
            from = x;
        }
        winding += turn;
        if winding == 0 {
            emit(from, x);
        }
    }
}
