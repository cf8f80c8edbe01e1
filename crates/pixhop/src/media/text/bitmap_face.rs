//! A font whose letters are pictures. It is enlarged by whole numbers, so it stays as sharp as it was drawn.

use std::sync::Arc;

use pixhop_formats::font::BitmapFont;

use super::Face;
use crate::media::{Color, Pixels};
use crate::values::Vec2;

/// These stand for a letter that the font lacks.
const STAND_INS: [char; 2] = [char::REPLACEMENT_CHARACTER, '?'];
/// A font with no space gets one of this share of its line height.
const SPACE: f64 = 0.5;

#[derive(Clone)]
pub(super) struct BitmapFace {
    font: Arc<BitmapFont>,
    is_sharp: bool,
}

impl BitmapFace {
    pub fn new(mut font: BitmapFont) -> Self {
        font.line_height = font.line_height.max(1.0);
        let (mut is_sharp, opacities) = (true, [0, u8::MAX]);
        for glyph in font.glyphs.values() {
            is_sharp &= glyph.pixels.rgba().as_chunks().0.iter().all(|[_, _, _, a]| opacities.contains(a));
        }
        Self { font: Arc::new(font), is_sharp }
    }

    /// The letter itself, or else the same in the other case.
    fn own(&self, letter: char) -> Option<char> {
        let mut forms = [letter].into_iter().chain(letter.to_uppercase()).chain(letter.to_lowercase());
        forms.find(|form| self.font.glyphs.contains_key(form))
    }

    fn scale(&self, size: f64) -> f64 {
        (size / self.font.line_height).round().max(1.0)
    }
}

impl Face for BitmapFace {
    fn line_height(&self, size: f64) -> f64 {
        self.font.line_height * self.scale(size)
    }

    fn baseline(&self, size: f64) -> f64 {
        self.font.baseline * self.scale(size)
    }

    fn em(&self) -> f64 {
        self.font.em.map_or(1.0, |em| em / self.font.line_height)
    }

    fn has(&self, letter: char) -> bool {
        letter == ' ' || self.own(letter).is_some()
    }

    fn is_sharp(&self) -> bool {
        self.is_sharp
    }

    fn shape(&mut self, line: &str, size: f64, place: &mut dyn FnMut(u32, Vec2)) -> f64 {
        let scale = self.scale(size);
        let mut x = 0.0;
        let mut before = ' ';
        for letter in line.chars() {
            let stand_in = || STAND_INS.into_iter().find_map(|other| self.own(other)).filter(|_| letter != ' ');
            let Some(letter) = self.own(letter).or_else(stand_in) else {
                x += (self.font.line_height * SPACE).round();
                before = ' ';
                continue;
            };
            x += self.font.kerning.get(&[before, letter]).unwrap_or(&0.0);
            place(letter.into(), Vec2::new(x * scale, 0.0));
            x += self.font.glyphs[&letter].advance;
            before = letter;
        }
        x * scale
    }

    fn raster_size(&self, _: f64, _: f64) -> f64 {
        self.font.line_height
    }

    fn rasterize(&mut self, glyph: u32, _: f64) -> (Pixels, Vec2) {
        match char::from_u32(glyph).and_then(|letter| self.font.glyphs.get(&letter)) {
            Some(glyph) => (glyph.pixels.clone(), Vec2::from_array(glyph.offset)),
            None => (Pixels::new(0, 0, Color::TRANSPARENT), Vec2::ZERO),
        }
    }

    fn duplicate(&self) -> Box<dyn Face> {
        Box::new(self.clone())
    }
}
