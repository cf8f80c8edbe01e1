//! The built-in font, drawn in `pixel_font.txt`, and for the smallest sizes in `small_font.txt`.
//!
//! Those files are blocks with a blank line between them. A block is a line of characters, then the rows of their glyphs
//! side by side, with `#` for ink.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Face;
use crate::media::{Color, Pixels};
use crate::values::{Rules, Vec2};

const HEIGHT: f64 = 12.0;
/// The small letters have this many rows. In the closest lines, their accents reach into the line above.
const SMALL_HEIGHT: f64 = 8.0;
const CLOSEST_LINES: f64 = 6.0;
/// How many rows are below the baseline.
const DESCENT: f64 = 2.0;
const SMALL_DESCENT: f64 = 1.0;
/// This bit is set in the number of a small glyph.
const SMALL: u32 = 1 << 31;
/// The pixels between two letters.
const GAP: usize = 1;

static GLYPHS: LazyLock<FxHashMap<u32, Vec<&str>>> = LazyLock::new(|| {
    let mut glyphs = FxHashMap::default();
    for (bit, file) in [(0, include_str!("pixel_font.txt")), (SMALL, include_str!("small_font.txt"))] {
        let lines: Vec<&str> = file.lines().collect();
        for block in lines.split(|line| line.is_empty()) {
            for (column, letter) in block[0].chars().enumerate() {
                let mut rows = Vec::new();
                for row in &block[1..] {
                    rows.push(row.split(' ').nth(column).unwrap_or(""));
                }
                glyphs.insert(u32::from(letter) | bit, rows);
            }
        }
    }
    glyphs
});

pub(super) struct PixelFace;

/// How many dots high a line of this height is.
fn dots(line_height: f64) -> f64 {
    if line_height == 2.0 * SMALL_HEIGHT { SMALL_HEIGHT } else { line_height.min(HEIGHT) }
}

impl Face for PixelFace {
    fn line_height(&self, size: f64) -> f64 {
        let mut nearest = (size / HEIGHT).round().max(1.0) * HEIGHT;
        // A game may have laid itself out by the size of a text, and its old recordings rest on that.
        if Rules::in_force() == Rules::Today {
            for small in [2.0 * SMALL_HEIGHT, SMALL_HEIGHT, CLOSEST_LINES] {
                if (small - size).abs() < (nearest - size).abs() {
                    nearest = small;
                }
            }
        }
        nearest
    }

    fn baseline(&self, size: f64) -> f64 {
        let height = self.line_height(size);
        height - height / dots(height) * if dots(height) < HEIGHT { SMALL_DESCENT } else { DESCENT }
    }

    fn em(&self) -> f64 {
        1.0
    }

    fn has(&self, letter: char) -> bool {
        GLYPHS.contains_key(&letter.into())
    }

    fn is_sharp(&self) -> bool {
        true
    }

    fn shape(&mut self, line: &str, size: f64, place: &mut dyn FnMut(u32, Vec2)) -> f64 {
        let height = self.line_height(size);
        let scale = height / dots(height);
        let bit = if dots(height) < HEIGHT { SMALL } else { 0 };
        let top = (height - SMALL_HEIGHT).min(0.0);
        let mut x: usize = 0;
        for letter in line.chars() {
            let mut glyph = u32::from(if letter.is_whitespace() { ' ' } else { letter }) | bit;
            if !GLYPHS.contains_key(&glyph) {
                glyph = u32::from(char::REPLACEMENT_CHARACTER) | bit;
            }
            place(glyph, Vec2::new(x as f64 * scale, top));
            let width = GLYPHS[&glyph][0].len();
            x += width + GAP;
        }
        x.saturating_sub(GAP) as f64 * scale
    }

    fn raster_size(&self, line_height: f64, _: f64) -> f64 {
        dots(line_height)
    }

    fn rasterize(&mut self, glyph: u32, _: f64) -> (Pixels, Vec2) {
        let rows = &GLYPHS[&glyph];
        let color = |x: u32, y: u32| {
            if rows[y as usize].as_bytes()[x as usize] == b'#' { Color::WHITE } else { Color::TRANSPARENT }
        };
        (Pixels::from_fn(rows[0].len() as u32, rows.len() as u32, color), Vec2::ZERO)
    }

    fn duplicate(&self) -> Box<dyn Face> {
        Box::new(Self)
    }
}
