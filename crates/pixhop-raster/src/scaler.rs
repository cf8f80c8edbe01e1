//! Fits a frame to a window.
//!
//! Each frame pixel becomes a sharp block. At a scale that is not whole, the one window pixel that straddles two
//! blocks mixes them, so all blocks look the same size and nothing shimmers as it scrolls.

use std::ops::Range;

use crate::pixel::lerp;
use crate::{Bounds, Frame};

/// Where one window row or column comes from: a frame pixel, and how many 256ths of the next one.
#[derive(Clone, Copy)]
struct Tap {
    source: u16,
    weight: u16,
}

fn taps(source: usize, target: usize) -> Vec<Tap> {
    let step = source as f64 / target as f64;
    let tap = |index: usize| {
        // The stretch of the frame behind this window pixel. When shrinking, its middle pixel's worth.
        let width = step.min(1.0);
        let start = (index as f64 + 0.5) * step - width / 2.0 + 1e-6;
        let first = (start as usize).min(source - 1);
        let spill = if first + 1 < source { (start + width - (first + 1) as f64).max(0.0) / width } else { 0.0 };
        Tap { source: first as u16, weight: (spill * 256.0 + 0.5) as u16 }
    };
    (0..target).map(tap).collect()
}

/// The window pixels that depend on the frame pixels `from..to`.
fn affected(taps: &[Tap], from: i16, to: i16) -> Range<usize> {
    let start = taps.partition_point(|tap| tap.source + u16::from(tap.weight > 0) < from as u16);
    start..taps.partition_point(|tap| tap.source < to as u16).max(start)
}

/// Where in a window a frame goes: in the middle, as large as fits. `whole_steps` scales it by a whole number.
pub fn letterbox(frame: [u32; 2], window: [u32; 2], whole_steps: bool) -> Bounds {
    let [frame, window] = [frame, window].map(|size| size.map(|side| f64::from(side.clamp(1, crate::MAX_SIDE))));
    let fit = (window[0] / frame[0]).min(window[1] / frame[1]);
    let scale = if whole_steps && fit >= 1.0 { fit.floor() } else { fit };
    let [width, height] = frame.map(|side| (side * scale).round().max(1.0) as i16);
    let left = (window[0] as i16 - width) / 2;
    let top = (window[1] as i16 - height) / 2;
    Bounds { left, top, right: left + width, bottom: top + height }
}

/// Scales frames of one size to the middle of a window of another.
pub struct Scaler {
    window_width: usize,
    area: Bounds,
    columns: Vec<Tap>,
    rows: Vec<Tap>,
    /// The last two frame rows that were scaled, by whether their number is odd.
    lines: [Vec<u32>; 2],
}

impl Scaler {
    /// `area` is from [`letterbox`].
    pub fn new(frame: [u32; 2], window_width: u32, area: Bounds) -> Self {
        let [width, height] = frame.map(|side| side.max(1) as usize);
        let columns = taps(width, area.width());
        let rows = taps(height, area.height());
        Self { window_width: window_width as usize, area, columns, rows, lines: Default::default() }
    }

    /// Writes `part` of the frame to `window`, as `0x00RRGGBB` pixels, and returns the window pixels written.
    pub fn scale(&mut self, frame: &Frame, part: Bounds, window: &mut [u32]) -> Bounds {
        let xs = affected(&self.columns, part.left, part.right);
        let ys = affected(&self.rows, part.top, part.bottom);
        let left = self.area.left as usize + xs.start;
        let top = self.area.top as usize + ys.start;
        let mut held = [None; 2];
        for (y, tap) in (top..).zip(&self.rows[ys.clone()]) {
            let upper = usize::from(tap.source);
            let lower = upper + usize::from(tap.weight > 0);
            for row in [upper, lower] {
                if held[row % 2].replace(row) != Some(row) {
                    scale_row(frame.row(row), &self.columns, xs.clone(), &mut self.lines[row % 2]);
                }
            }
            let target = &mut window[y * self.window_width + left..][..xs.len()];
            if upper == lower {
                target.copy_from_slice(&self.lines[upper % 2]);
            } else {
                for ((pixel, &a), &b) in target.iter_mut().zip(&self.lines[upper % 2]).zip(&self.lines[lower % 2]) {
                    *pixel = lerp(a, b, tap.weight.into());
                }
            }
        }
        Bounds { left: left as i16, top: top as i16, right: (left + xs.len()) as i16, bottom: (top + ys.len()) as i16 }
    }
}

fn scale_row(row: &[u32], taps: &[Tap], part: Range<usize>, line: &mut Vec<u32>) {
    const RGB: u32 = 0x00ff_ffff;
    line.clear();
    if taps.len() == row.len() {
        line.extend(row[part].iter().map(|pixel| pixel & RGB));
    } else {
        line.extend(taps[part].iter().map(|tap| match (usize::from(tap.source), tap.weight) {
            (x, 0) => row[x] & RGB,
            (x, weight) => lerp(row[x], row[x + 1], weight.into()) & RGB,
        }));
    }
}
