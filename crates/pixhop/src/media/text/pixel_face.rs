//! The built-in font, drawn in `pixel_font.txt`.
//!
//! That file is blocks with a blank line between them. A block is a line of characters, then the twelve rows of
//! their glyphs side by side, with `#` for ink.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Face;
use crate::media::{Color, Pixels};
use crate::values::Vec2;

const HEIGHT: usize = 12;
/// The pixels between two letters.
const GAP: usize = 1;

static GLYPHS: LazyLock<FxHashMap<u32, [&str; HEIGHT]>> = LazyLock::new(|| {
    let lines: Vec<&str> = include_str!("pixel_font.txt").lines().collect();
    let mut glyphs = FxHashMap::default();
    for block in lines.split(|line| line.is_empty()) {
        for (column, letter) in block[0].chars().enumerate() {
            let rows = std::array::from_fn(|row| block[row + 1].split(' ').nth(column).unwrap_or(""));
            glyphs.insert(letter.into(), rows);
        }
    }
    glyphs
});

pub(super) struct PixelFace;

impl Face for PixelFace {
    fn line_height(&self, size: f64) -> f64 {
        (size / HEIGHT as f64).round().max(1.0) * HEIGHT as f64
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
        let scale = self.line_height(size) / HEIGHT as f64;
        let mut x: usize = 0;
        for letter in line.chars() {
            let mut glyph = u32::from(if letter.is_whitespace() { ' ' } else { letter });
            if !GLYPHS.contains_key(&glyph) {
                glyph = u32::from(char::REPLACEMENT_CHARACTER);
            }
            place(glyph, Vec2::new(x as f64 * scale, 0.0));
            let width = GLYPHS[&glyph][0].len();
            x += width + GAP;
        }
        x.saturating_sub(GAP) as f64 * scale
    }

    fn raster_size(&self, _: f64, _: f64) -> f64 {
        HEIGHT as f64
    }

    fn rasterize(&mut self, glyph: u32, _: f64) -> (Pixels, Vec2) {
        let rows = GLYPHS[&glyph];
        let color = |x: u32, y: u32| {
            if rows[y as usize].as_bytes()[x as usize] == b'#' { Color::WHITE } else { Color::TRANSPARENT }
        };
        (Pixels::from_fn(rows[0].len() as u32, HEIGHT as u32, color), Vec2::ZERO)
    }
}
