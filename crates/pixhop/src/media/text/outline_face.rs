//! A TrueType or OpenType font, with its kerning and accents.
//!
//! A pixel font is drawn once with a pixel for each dot, and then enlarged by a whole number, like the built-in one.

use std::sync::Arc;

use swash::scale::{Render, ScaleContext, Source};
use swash::shape::ShapeContext;
use swash::zeno::Vector;
use swash::{CacheKey, FontRef};

use super::{Face, pixel_grid};
use crate::media::{Color, Pixels};
use crate::values::{Error, Result, Rules, Vec2};

/// A font gives this glyph for a letter that it lacks.
pub(super) const MISSING: u16 = 0;
/// Larger glyphs are made at this size and stretched.
const LARGEST_RASTER: f64 = 512.0;
/// A font's own numbers could make its size far more than its line height, so that has a limit too.
const LARGEST_EM: f64 = 2.0 * LARGEST_RASTER;
/// They could make a glyph far larger than its size, too. One of more pixels than this a side is left out.
const LARGEST_GLYPH: f32 = 4096.0;
const HALF_COVERED: u8 = 128;

pub(crate) struct OutlineFace {
    bytes: Arc<[u8]>,
    offset: u32,
    key: CacheKey,
    /// The font size, and the baseline's depth, as shares of the line height.
    em: f64,
    baseline: f64,
    /// How many dots high a line is, if it is a pixel font.
    dots_a_line: Option<f64>,
    shaper: ShapeContext,
    scaler: ScaleContext,
}

impl OutlineFace {
    pub fn new(bytes: &[u8]) -> Result<Self> {
        let Some(font) = FontRef::from_index(bytes, 0) else {
            let format = file_format::FileFormat::from_bytes(bytes);
            let cause = format!("not a TrueType or OpenType font; its format is {}", format.name());
            return Err(Error::new(cause + ". A BMFont is loaded with bitmap_font"));
        };
        let metrics = font.metrics(&[]);
        let mut height = f64::from(metrics.ascent + metrics.descent + metrics.leading);
        let mut baseline = f64::from(metrics.ascent + metrics.leading / 2.0);
        let mut scaler = ScaleContext::new();
        if height <= 0.0 || metrics.units_per_em == 0 || !scaler.builder(font).build().has_outlines() {
            return Err(Error::new("the font is damaged, or has no outlines"));
        }
        let mut dots_a_line = None;
        // A game may have laid itself out by the size of a text, and its old recordings rest on that.
        if Rules::in_force() == Rules::Today
            && let Some(dot) = pixel_grid::dot_size(font, &mut scaler)
            && (1.0..LARGEST_RASTER).contains(&(height / dot))
        {
            let dots = (height / dot).round();
            dots_a_line = Some(dots);
            height = dots * dot;
            baseline = (baseline / dot).round() * dot;
        }
        Ok(Self {
            bytes: bytes.into(),
            offset: font.offset,
            key: font.key,
            em: f64::from(metrics.units_per_em) / height,
            baseline: baseline / height,
            dots_a_line,
            shaper: ShapeContext::new(),
            scaler,
        })
    }
}

impl Face for OutlineFace {
    fn line_height(&self, size: f64) -> f64 {
        match self.dots_a_line {
            Some(dots) => (size / dots).round().max(1.0) * dots,
            None => size,
        }
    }

    fn baseline(&self, size: f64) -> f64 {
        (self.line_height(size) * self.baseline).round()
    }

    fn em(&self) -> f64 {
        self.em
    }

    fn has(&self, letter: char) -> bool {
        FontRef { data: &self.bytes, offset: self.offset, key: self.key }.charmap().map(letter) != MISSING
    }

    fn is_sharp(&self) -> bool {
        self.dots_a_line.is_some()
    }

    fn shape(&mut self, line: &str, size: f64, place: &mut dyn FnMut(u32, Vec2)) -> f64 {
        let line_height = self.line_height(size);
        let is_pixel_font = self.dots_a_line.is_some();
        let pixels = |length: f32| f64::from(if is_pixel_font { length.round() } else { length });
        let baseline = self.baseline(size);
        let font = FontRef { data: &self.bytes, offset: self.offset, key: self.key };
        let mut shaper = self.shaper.builder(font).size((line_height * self.em) as f32).build();
        shaper.add_str(line);
        let mut x = 0.0;
        shaper.shape_with(|cluster| {
            for glyph in cluster.glyphs {
                place(glyph.id.into(), Vec2::new(x + pixels(glyph.x), baseline - pixels(glyph.y)));
                x += pixels(glyph.advance);
            }
        });
        x
    }

    fn raster_size(&self, size: f64, zoom: f64) -> f64 {
        self.dots_a_line.unwrap_or((size * zoom).min(LARGEST_RASTER))
    }

    fn rasterize(&mut self, glyph: u32, raster_size: f64) -> (Pixels, Vec2) {
        let font = FontRef { data: &self.bytes, offset: self.offset, key: self.key };
        let mut scaler = self.scaler.builder(font).size((raster_size * self.em).min(LARGEST_EM) as f32).build();
        let bounds = scaler.scale_outline(glyph as u16).unwrap_or_default().bounds();
        if bounds.width().max(bounds.height()) > LARGEST_GLYPH {
            return (Pixels::new(0, 0, Color::TRANSPARENT), Vec2::ZERO);
        }
        let is_pixel_font = self.dots_a_line.is_some();
        let mut render = Render::new(&[Source::Outline]);
        if is_pixel_font {
            // Some fonts have all their dots a little off the grid.
            let corner = bounds.min;
            render.offset(Vector::new(corner.x.round() - corner.x, corner.y.round() - corner.y));
        }
        let image = render.render(&mut scaler, glyph as u16).unwrap_or_default();
        let place = image.placement;
        let color = |x, y| {
            let mut a = image.data[(y * place.width + x) as usize];
            if is_pixel_font {
                a = if a < HALF_COVERED { 0 } else { u8::MAX };
            }
            Color { a, ..Color::WHITE }
        };
        (Pixels::from_fn(place.width, place.height, color), (place.left, -place.top).into())
    }

    fn duplicate(&self) -> Box<dyn Face> {
        let bytes = Arc::clone(&self.bytes);
        Box::new(Self { bytes, shaper: ShapeContext::new(), scaler: ScaleContext::new(), ..*self })
    }
}
