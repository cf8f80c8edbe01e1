//! A TrueType or OpenType font, with its kerning and accents.

use swash::scale::{Render, ScaleContext, Source};
use swash::shape::ShapeContext;
use swash::{CacheKey, FontRef};

use super::Face;
use crate::media::{Color, Pixels};
use crate::values::{Error, Result, Vec2};

/// Larger glyphs are made at this size and stretched.
const LARGEST_RASTER: f64 = 512.0;
/// A font's own numbers could make its size far more than its line height, so that has a limit too.
const LARGEST_EM: f64 = 2.0 * LARGEST_RASTER;

pub(crate) struct OutlineFace {
    bytes: Vec<u8>,
    offset: u32,
    key: CacheKey,
    /// The font size, and the baseline's depth, as shares of the line height.
    em: f64,
    baseline: f64,
    shaper: ShapeContext,
    scaler: ScaleContext,
}

impl OutlineFace {
    pub fn new(bytes: &[u8]) -> Result<Self> {
        let font = FontRef::from_index(bytes, 0).ok_or_else(|| Error::new("not a TrueType or OpenType font"))?;
        let metrics = font.metrics(&[]);
        let height = f64::from(metrics.ascent + metrics.descent + metrics.leading);
        let mut scaler = ScaleContext::new();
        if height <= 0.0 || metrics.units_per_em == 0 || !scaler.builder(font).build().has_outlines() {
            return Err(Error::new("the font is damaged, or has no outlines"));
        }
        let em = f64::from(metrics.units_per_em) / height;
        let baseline = f64::from(metrics.ascent + metrics.leading / 2.0) / height;
        Ok(Self {
            bytes: bytes.to_vec(),
            offset: font.offset,
            key: font.key,
            em,
            baseline,
            shaper: ShapeContext::new(),
            scaler,
        })
    }
}

impl Face for OutlineFace {
    fn line_height(&self, size: f64) -> f64 {
        size
    }

    fn shape(&mut self, line: &str, size: f64, place: &mut dyn FnMut(u32, Vec2)) -> f64 {
        let font = FontRef { data: &self.bytes, offset: self.offset, key: self.key };
        let mut shaper = self.shaper.builder(font).size((size * self.em) as f32).build();
        shaper.add_str(line);
        let baseline = (size * self.baseline).round();
        let mut x = 0.0;
        shaper.shape_with(|cluster| {
            for glyph in cluster.glyphs {
                place(glyph.id.into(), Vec2::new(x + f64::from(glyph.x), baseline - f64::from(glyph.y)));
                x += f64::from(glyph.advance);
            }
        });
        x
    }

    fn raster_size(&self, size: f64, zoom: f64) -> f64 {
        (size * zoom).min(LARGEST_RASTER)
    }

    fn rasterize(&mut self, glyph: u32, raster_size: f64) -> (Pixels, Vec2) {
        let font = FontRef { data: &self.bytes, offset: self.offset, key: self.key };
        let mut scaler = self.scaler.builder(font).size((raster_size * self.em).min(LARGEST_EM) as f32).build();
        let image = Render::new(&[Source::Outline]).render(&mut scaler, glyph as u16).unwrap_or_default();
        let place = image.placement;
        let color = |x, y| Color { a: image.data[(y * place.width + x) as usize], ..Color::WHITE };
        (Pixels::from_fn(place.width, place.height, color), (place.left, -place.top).into())
    }
}
