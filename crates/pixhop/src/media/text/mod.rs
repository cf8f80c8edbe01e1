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

use std::fmt::{Display, Write};

pub(crate) use fonts::Fonts;

use crate::media::{Canvas, Color, Look, Pixels};
use crate::values::{Anchor, Number, Rect, Result, Vec2};

/// A font in the game's [`Assets`](crate::Assets). The default is the built-in pixel font.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Font(u32);

/// How text looks and where it lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    font: Font,
    size: f64,
    color: Color,
    outline: Option<Color>,
    anchor: Anchor,
    wrap: f64,
}

impl TextStyle {
    /// White text in the built-in font, whose lines are `size` pixels apart. That font keeps its pixels square by
    /// using the nearest multiple of 12.
    pub fn new(size: impl Number) -> Self {
        let (font, anchor) = (Font::default(), Anchor::TOP_LEFT);
        Self { font, size: size.into_f64(), color: Color::WHITE, outline: None, anchor, wrap: f64::INFINITY }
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
}

/// A font's shapes. Behind a trait, so that a game which loads no font file carries no code for one.
pub(crate) trait Face: Send {
    /// The distance between lines that it gives when asked for `size`.
    fn line_height(&self, size: f64) -> f64;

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
    let (mut written, mut glyphs) = std::mem::take(&mut canvas.assets.fonts.scratch);
    written.clear();
    glyphs.clear();
    let _ = write!(written, "{text}");
    let size = canvas.assets.fonts.lay_out(&written, style, &mut |glyph, at| glyphs.push((glyph, at)));
    let corner = position - Vec2::new(0.0, (size.y * style.anchor.0.y).round());
    let face = canvas.assets.fonts.face(style.font);
    let line_height = face.line_height(style.size);
    let raster_size = canvas.assets.fonts.face(style.font).raster_size(style.size, canvas.zoom());
    let scale = line_height / raster_size;
    // One pixel of a pixel font, or little enough that eight copies of a thin stroke still touch.
    let border = scale.max((line_height / 24.0).round().clamp(1.0, 2.0));
    let around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
    let outline = style.outline.into_iter().flat_map(|color| around.map(|step| (Vec2::from(step) * border, color)));
    let visible = canvas.visible().inflated(Vec2::ONE * line_height * 4.0);
    for (shift, tint) in outline.chain([(Vec2::ZERO, style.color)]) {
        for &(glyph, at) in glyphs.iter().filter(|(_, at)| visible.contains_point(corner + *at)) {
            let assets = &mut *canvas.assets;
            let (texture, rect) = assets.fonts.glyph(&mut assets.textures, style.font, glyph, raster_size);
            let rect =
                Rect::anchored(Anchor::TOP_LEFT, corner + at + shift + rect.top_left() * scale, rect.size() * scale);
            canvas.upright(texture, rect, Look { tint, ..Look::PLAIN });
        }
    }
    canvas.assets.fonts.scratch = (written, glyphs);
}
