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

mod bitmap_face;
mod breaking;
mod drawing;
mod fallback_face;
mod fonts;
mod loading;
mod markup;
#[cfg(feature = "ttf")]
mod outline_face;
mod pixel_face;
#[cfg(feature = "ttf")]
mod pixel_grid;
mod rich;
mod spacing;
mod texts;

pub(crate) use drawing::draw;
pub(crate) use fonts::Fonts;
pub use markup::escaped;
pub(crate) use rich::{Line, RichText};
pub(crate) use texts::Texts;

use crate::media::{Color, Pixels};
use crate::values::{Anchor, Number, Result, Vec2};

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
    /// nearest size at which its dots are whole pixels. For the built-in one that is 6, 8, 16 or a multiple of 12.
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

    /// With a border around each letter, to be read against any background. It fades with the text's colour.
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

    pub(crate) fn resized(self, size: f64) -> Self {
        Self { size, ..self }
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

    /// How far below the top of a line its letters stand.
    fn baseline(&self, size: f64) -> f64;

    /// Its em, as a share of the distance between lines.
    fn em(&self) -> f64;

    fn has(&self, letter: char) -> bool;

    /// Whether every pixel of its glyphs is either opaque or transparent.
    fn is_sharp(&self) -> bool;

    /// Passes each glyph of a line to `place`, with its position from the line's top left corner. Returns the width.
    fn shape(&mut self, line: &str, size: f64, place: &mut dyn FnMut(u32, Vec2)) -> f64;

    /// The size to make glyphs at, so that text of `size` is sharp at `zoom`.
    fn raster_size(&self, size: f64, zoom: f64) -> f64;

    /// A glyph, which is white unless the font has colours, and where its top left corner is from its position.
    fn rasterize(&mut self, glyph: u32, raster_size: f64) -> (Pixels, Vec2);

    fn duplicate(&self) -> Box<dyn Face>;
}

/// Reads a TrueType or OpenType file.
#[cfg_attr(not(feature = "ttf"), expect(unused_variables))]
pub(crate) fn read_face(bytes: &[u8]) -> Result<Box<dyn Face>> {
    #[cfg(feature = "ttf")]
    return Ok(Box::new(outline_face::OutlineFace::new(bytes)?));
    #[cfg(not(feature = "ttf"))]
    Err(pixhop_formats::missing_feature("ttf", "fonts"))
}
