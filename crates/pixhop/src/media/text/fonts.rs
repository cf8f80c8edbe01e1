//! The loaded fonts, the lines that a text breaks into, and the glyphs that have been drawn.

use pixhop_raster::{SharedTexture, TextureId, Textures};
use rustc_hash::FxHashMap;

use super::breaking::first_line;
use super::pixel_face::PixelFace;
use super::spacing;
use super::{Face, Font, TextStyle};
use crate::values::{Anchor, Rect, Vec2};

/// Text that keeps changing size would otherwise fill the memory with glyphs.
const MOST_CACHED_PIXELS: f64 = 4e6;
const PIXELS_OF_OVERHEAD_A_GLYPH: f64 = 500.0;

/// These are in letters.
const STRIDES: [usize; 2] = [25, 5];

pub(crate) struct Fonts {
    faces: Vec<Box<dyn Face>>,
    /// The glyphs that have been drawn, by their font, their number and the bits of their size.
    glyphs: FxHashMap<(Font, u32, u64), (TextureId, Rect)>,
    cached_pixels: f64,
}

impl Default for Fonts {
    fn default() -> Self {
        let faces: Vec<Box<dyn Face>> = vec![Box::new(PixelFace)];
        Self { faces, glyphs: FxHashMap::default(), cached_pixels: 0.0 }
    }
}

impl Fonts {
    pub fn add(&mut self, face: Box<dyn Face>) -> Font {
        self.faces.push(face);
        Font(self.faces.len() as u32 - 1)
    }

    pub(super) fn face(&self, font: Font) -> &dyn Face {
        &*self.faces[font.0 as usize]
    }

    /// The width of a text that has no line ends.
    pub(super) fn width(&mut self, line: &str, style: TextStyle) -> f64 {
        let face = &mut *self.faces[style.font.0 as usize];
        let line_size = style.line_size(face);
        spacing::shape(face, line, line_size, &mut |_, _| ())
    }

    /// Passes on each glyph with its position, from the anchor's x and the top, and returns the text's size.
    pub fn lay_out(&mut self, text: &str, style: TextStyle, place: &mut dyn FnMut(u32, Vec2)) -> Vec2 {
        let mut size = Vec2::ZERO;
        if style.size <= 0.0 || !style.size.is_finite() {
            return size;
        }
        let face = &mut *self.faces[style.font.0 as usize];
        let line_size = style.line_size(face);
        for mut paragraph in spacing::paragraphs(text) {
            loop {
                // In other fonts a ligature can make a line shorter, so every beginning must be measured.
                let strides = if style.font == Font::default() { &STRIDES[..] } else { &[] };
                let mut width_of = |line: &str| spacing::shape(face, line, line_size, &mut |_, _| ());
                let (line, rest) = first_line(paragraph, style.wrap, strides, &mut width_of);
                let width = width_of(line);
                let corner = Vec2::new(-(width * style.anchor.0.x).round(), size.y);
                spacing::shape(face, line, line_size, &mut |glyph, at| place(glyph, corner + at));
                size = Vec2::new(size.x.max(width), size.y + face.line_height(line_size));
                paragraph = rest;
                if paragraph.is_empty() {
                    break;
                }
            }
        }
        size
    }

    /// A glyph's texture, and its rectangle from the glyph's position.
    pub(super) fn glyph(&mut self, textures: &mut Textures, font: Font, glyph: u32, size: f64) -> (TextureId, Rect) {
        *self.glyphs.entry((font, glyph, size.to_bits())).or_insert_with(|| {
            let (pixels, corner) = self.faces[font.0 as usize].rasterize(glyph, size);
            let rect = Rect::anchored(Anchor::TOP_LEFT, corner, (pixels.width(), pixels.height()));
            self.cached_pixels += rect.w * rect.h + PIXELS_OF_OVERHEAD_A_GLYPH;
            (textures.lend(SharedTexture::from_pixels(&pixels)), rect)
        })
    }

    /// Empties an overfull cache. Call it between frames, when no list refers to the glyphs.
    pub fn trim(&mut self, textures: &mut Textures) {
        if self.cached_pixels > MOST_CACHED_PIXELS {
            for (_, (texture, _)) in self.glyphs.drain() {
                textures.give_back(texture);
            }
            self.cached_pixels = 0.0;
        }
    }
}
