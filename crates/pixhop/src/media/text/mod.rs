//! Text: its style, and how it is broken into lines and drawn.
//!
//! ```
//! # use pixhop::prelude::*;
//! # let mut assets = App::new("").folder("tests/fixtures").assets();
//! let style = TextStyle::new(24).color(Color::YELLOW).anchored(Anchor::CENTER).wrapped(200.0);
//! let sign = assets.add_image(&Pixels::new(200, 100, Color::BLACK));
//! assets.paint(sign, |canvas| canvas.text("Déjà vu: you have been here", (100, 50), style));
//! assert_eq!(assets.measure("Déjà vu: you have been here", style).y, 48.0);
//! ```

mod fonts;
#[cfg(feature = "ttf")]
mod outline_face;
mod pixel_face;
#[cfg(feature = "ttf")]
mod pixel_grid;
mod spacing;

use std::fmt::{Display, Write};

pub(crate) use fonts::Fonts;

use crate::media::{Canvas, Color, Look, Pixels};
use crate::values::{Anchor, Number, Rect, Result, Vec2};

/// An outline is made of a copy of the text in each of these directions.
const AROUND: [(i32, i32); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
/// An outline is a pixel thick for each this many pixels of a line's height.
const LINE_HEIGHT_A_BORDER: f64 = 24.0;
/// With a thicker outline than this, the copies of a thin stroke would not touch.
const THICKEST_BORDER: f64 = 2.0;
/// A glyph that starts up to this many line heights outside the view may still reach into it.
const LINES_BEYOND_THE_VIEW: f64 = 2.0;

/// A font in the game's [`Assets`](crate::Assets). The default is the built-in pixel font.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Font(u32);

/// How text looks and where it lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    font: Font,
    size: f64,
    is_em: bool,
    color: Color,
    outline: Option<Color>,
    anchor: Anchor,
    wrap: f64,
}

impl TextStyle {
    /// White text in the built-in font, whose lines are `size` pixels apart. A pixel font stays sharp by using the
    /// nearest size at which its dots are whole pixels. For the built-in one that is a multiple of 12.
    pub fn new(size: impl Number) -> Self {
        Self {
            font: Font::default(),
            size: size.into_f64(),
            is_em: false,
            color: Color::WHITE,
            outline: None,
            anchor: Anchor::TOP_LEFT,
            wrap: f64::INFINITY,
        }
    }

    /// Like [`TextStyle::new`], but `size` is the font's em in pixels, as in a browser, pygame or a paint program. A
    /// font whose maker says "use at 16" is right at `TextStyle::em(16)`.
    pub fn em(size: impl Number) -> Self {
        Self { is_em: true, ..Self::new(size) }
    }

    /// In this font.
    pub fn font(self, font: Font) -> Self {
        Self { font, ..self }
    }

    /// In this colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// With a border around each letter, to be read against any background.
    pub fn outlined(self, color: Color) -> Self {
        Self { outline: Some(color), ..self }
    }

    /// With this point of the text on its position. Lines are aligned to the same side.
    pub fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Broken into lines of at most `width` pixels, between words where it can be.
    pub fn wrapped(self, width: impl Number) -> Self {
        Self { wrap: width.into_f64(), ..self }
    }

    /// The distance between lines that it asks of a font.
    fn line_size(self, face: &dyn Face) -> f64 {
        if self.is_em { self.size / face.em() } else { self.size }
    }
}

/// A font's shapes. They are behind a trait, so that a game which loads no font file carries no code for one.
pub(crate) trait Face: Send {
    /// The distance between lines that it gives when asked for `size`.
    fn line_height(&self, size: f64) -> f64;

    /// Its em, as a share of the distance between lines.
    fn em(&self) -> f64;

    fn has(&self, letter: char) -> bool;

    /// Passes each glyph of a line to `place`, with its position from the line's top left corner. Returns the width.
    fn shape(&mut self, line: &str, size: f64, place: &mut dyn FnMut(u32, Vec2)) -> f64;

    /// The size to make glyphs at, so that text of `size` is sharp at `zoom`.
    fn raster_size(&self, size: f64, zoom: f64) -> f64;

    /// A white glyph, and where its top left corner is from its position.
    fn rasterize(&mut self, glyph: u32, raster_size: f64) -> (Pixels, Vec2);
}

/// Reads a TrueType or OpenType file.
#[cfg_attr(not(feature = "ttf"), expect(unused_variables))]
pub(crate) fn read_face(bytes: &[u8]) -> Result<Box<dyn Face>> {
    #[cfg(feature = "ttf")]
    return Ok(Box::new(outline_face::OutlineFace::new(bytes)?));
    #[cfg(not(feature = "ttf"))]
    Err(pixhop_formats::missing_feature("ttf", "fonts"))
}

pub(crate) fn draw(canvas: &mut Canvas, text: &dyn Display, position: Vec2, style: TextStyle) {
    let mut written = std::mem::take(&mut canvas.assets.fonts.spare_text);
    let mut glyphs = std::mem::take(&mut canvas.assets.fonts.spare_glyphs);
    written.clear();
    glyphs.clear();
    let _ = write!(written, "{text}");
    let size = canvas.assets.fonts.lay_out(&written, style, &mut |glyph, at| glyphs.push((glyph, at)));
    let corner = position - Vec2::new(0.0, (size.y * style.anchor.0.y).round());
    let face = canvas.assets.fonts.face(style.font);
    let line_height = face.line_height(style.line_size(face));
    let raster_size = face.raster_size(line_height, canvas.zoom());
    let scale = line_height / raster_size;
    let visible = canvas.visible().inflated(Vec2::ONE * line_height * (LINES_BEYOND_THE_VIEW * 2.0));
    let mut draw_copy = |shift: Vec2, tint: Color| {
        for &(glyph, at) in &glyphs {
            if !visible.contains_point(corner + at) {
                continue;
            }
            let assets = &mut *canvas.assets;
            let (texture, rect) = assets.fonts.glyph(&mut assets.textures, style.font, glyph, raster_size);
            let glyph_corner = corner + at + shift + rect.top_left() * scale;
            let rect = Rect::anchored(Anchor::TOP_LEFT, glyph_corner, rect.size() * scale);
            canvas.upright(texture, rect, Look { tint, ..Look::PLAIN });
        }
    };
    if let Some(color) = style.outline {
        // The outline of a pixel font is at least one of the font's own pixels thick.
        let border = scale.max((line_height / LINE_HEIGHT_A_BORDER).round().clamp(1.0, THICKEST_BORDER));
        for direction in AROUND {
            draw_copy(Vec2::from(direction) * border, color);
        }
    }
    draw_copy(Vec2::ZERO, style.color);
    canvas.assets.fonts.spare_text = written;
    canvas.assets.fonts.spare_glyphs = glyphs;
}
