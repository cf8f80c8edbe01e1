//! Makes pictures of Tiled's text objects, so that they turn, fade and scale as tiles do.

use pixhop_formats::map::Text;

use crate::media::{Assets, Image, TextStyle};
use crate::values::{Anchor, Rect, Vec2};

/// The built-in font's line is this many pixels high, and its letters look as large as those of this em.
const LINE_HEIGHT: f64 = 12.0;
const EM: f64 = 10.0;
/// A size that is within this much of the next whole scale gets that one.
const ROUNDING: f64 = 0.25;
/// Text that does not fit its box is made smaller by this share at a time, down to the least scale.
const SHRINKING: f64 = 0.75;
const LEAST_SCALE: f64 = 0.5;
const LARGEST_SCALE: f64 = 32.0;

/// The picture of a text, and where it lies from its object's position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Writing {
    pub image: Image,
    pub rect: Rect,
}

impl Assets {
    /// `name` must differ for each text, and stay the same when its file is read again.
    pub(super) fn write(&mut self, name: String, text: &Text, area: Rect) -> Option<Writing> {
        let anchor = Anchor(Vec2::from_array(text.anchor));
        let style_at = |scale: f64| {
            let style = TextStyle::new(LINE_HEIGHT).color(text.color).anchored(anchor);
            if text.wraps { style.wrapped(area.w / scale) } else { style }
        };
        // A whole scale keeps the letters' pixels even.
        let mut scale = (text.size / EM).clamp(LEAST_SCALE, LARGEST_SCALE);
        if scale + ROUNDING >= 1.0 {
            scale = (scale + ROUNDING).floor();
        }
        let mut size = self.measure(&text.words, style_at(scale));
        while scale > LEAST_SCALE && (size.x * scale > area.w || size.y * scale > area.h) {
            scale = if scale > 1.0 { scale - 1.0 } else { (scale * SHRINKING).max(LEAST_SCALE) };
            size = self.measure(&text.words, style_at(scale));
        }
        // As in Tiled, what still does not fit is cut off.
        let seen = Vec2::new(size.x.min(area.w / scale), size.y.min(area.h / scale)).map(f64::floor);
        let frame = Rect::anchored(Anchor::TOP_LEFT, Vec2::ZERO, seen);
        if frame.is_empty() {
            return None;
        }
        let position = frame.point(anchor).map(f64::round);
        let pixels = self.picture_of(frame, 1.0, |canvas| canvas.text(&text.words, position, style_at(scale))).ok()?;
        Some(Writing {
            image: self.store(name, &pixels),
            rect: Rect::anchored(anchor, area.point(anchor), seen * scale),
        })
    }
}
