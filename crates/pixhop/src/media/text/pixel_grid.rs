//! Tells whether a font's letters are built of square dots, and how large those are. The file does not say.

use swash::FontRef;
use swash::scale::ScaleContext;
use swash::zeno::{Command, PathData, Point};

/// The font is judged by these.
const TRIED_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
/// The tallest of them is at most this many dots high.
const MOST_DOTS: u32 = 32;
/// A font's numbers are whole, so a corner may miss the grid by this share of a dot.
const MOST_MISS: f64 = 0.1;
/// This share of the sides must be level or upright, and this share of the corners on the grid.
const LEAST_SHARE: f64 = 0.97;

/// The side of a dot in the font's own units, if it is a pixel font.
pub(super) fn dot_size(font: FontRef, context: &mut ScaleContext) -> Option<f64> {
    let mut scaler = context.builder(font).build();
    let mut sides = 0;
    let mut square_sides = 0;
    // These are how far each corner is from its letter's left and from its bottom.
    let mut distances = Vec::new();
    let mut tallest: f64 = 0.0;
    for letter in TRIED_LETTERS.chars() {
        let glyph = font.charmap().map(letter);
        let Some(outline) = scaler.scale_outline(glyph).filter(|_| glyph != super::outline_face::MISSING) else {
            continue;
        };
        let bounds = outline.bounds();
        tallest = tallest.max(bounds.height().into());
        let mut pen = Point::ZERO;
        for command in outline.path().commands() {
            match command {
                Command::MoveTo(point) => pen = point,
                Command::LineTo(point) | Command::QuadTo(_, point) | Command::CurveTo(_, _, point) => {
                    sides += 1;
                    // Rounding can tilt a side by one unit.
                    if (point.x - pen.x).abs() <= 1.0 || (point.y - pen.y).abs() <= 1.0 {
                        square_sides += 1;
                    }
                    distances.push(f64::from(point.x - bounds.min.x));
                    distances.push(f64::from(point.y - bounds.min.y));
                    pen = point;
                }
                Command::Close => {}
            }
        }
    }
    if tallest <= 0.0 || f64::from(square_sides) < f64::from(sides) * LEAST_SHARE {
        return None;
    }
    for dots in 2..=MOST_DOTS {
        let dot = tallest / f64::from(dots);
        let is_on_the_grid = |distance: &&f64| (*distance / dot - (*distance / dot).round()).abs() <= MOST_MISS;
        if distances.iter().filter(is_on_the_grid).count() as f64 >= distances.len() as f64 * LEAST_SHARE {
            return Some(dot);
        }
    }
    None
}
