//! Draws a text glyph by glyph or, once it has been drawn often and that gives the same pixels, as one picture.

use std::fmt::{Display, Write};

use pixhop_raster::TextureId;

use super::TextStyle;
use super::texts::{Manner, Text};
use crate::media::{Assets, Canvas, Color, Look};
use crate::values::{Anchor, Rect, Vec2};

/// An outline is made of a copy of the text in each of these directions.
const AROUND: [(i32, i32); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
/// An outline is a pixel thick for each this many pixels of a line's height.
const LINE_HEIGHT_A_BORDER: f64 = 24.0;
/// With a thicker outline than this, the copies of a thin stroke would not touch.
const THICKEST_BORDER: f64 = 2.0;
/// A glyph that starts up to this many line heights outside the view may still reach into it.
const LINES_BEYOND_THE_VIEW: f64 = 2.0;

/// A text gets its picture when it has been drawn this many times, if that takes no more than these bytes.
const USES_THAT_PAY: u32 = 12;
const MOST_BYTES_A_PICTURE: f64 = 8e6;
const BYTES_A_PIXEL: f64 = 4.0;

/// A style, with what follows from it at one zoom.
#[derive(Clone, Copy)]
struct Pen {
    style: TextStyle,
    line_height: f64,
    raster_size: f64,
    /// How many pixels of the world a glyph's pixel takes, and how thick the outline is.
    scale: f64,
    border: f64,
}

pub(crate) fn draw(canvas: &mut Canvas, words: &dyn Display, position: Vec2, mut style: TextStyle) {
    let zoom = canvas.zoom();
    let face = canvas.assets.fonts.face(style.font);
    let line_height = face.line_height(style.line_size(face));
    let raster_size = face.raster_size(line_height, zoom);
    let scale = line_height / raster_size;
    // The outline of a pixel font is at least one of the font's own pixels thick.
    let border = scale.max((line_height / LINE_HEIGHT_A_BORDER).round().clamp(1.0, THICKEST_BORDER));

    // The copies that make an outline would show through each other, so such a text is faded as one picture.
    let opacity = Color { a: style.color.a, ..Color::WHITE };
    let is_fading = style.outline.is_some() && (opacity.a < u8::MAX || canvas.is_faded());
    if is_fading {
        style.color.a = u8::MAX;
    }
    let pen = Pen { style, line_height, raster_size, scale, border };

    // Glyphs that let something through would be rounded differently in a picture.
    let is_opaque = [Some(style.color), style.outline].iter().flatten().all(|color| color.a == u8::MAX);
    let can_be_a_picture = face.is_sharp() && is_opaque && canvas.is_opaque() && is_whole(scale * zoom);
    let finish = (can_be_a_picture || is_fading).then_some((style.color, style.outline, zoom.to_bits(), is_fading));

    let mut written = std::mem::take(&mut canvas.assets.texts.spare_words);
    written.clear();
    let _ = write!(written, "{words}");
    let (hash, mut text) = canvas.assets.take_text(&written, style, Manner::new(style, finish));
    canvas.assets.texts.spare_words = written;
    if finish.is_some() && text.uses == if is_fading { 0 } else { USES_THAT_PAY } {
        text.picture = pen.picture(canvas.assets, &mut text, zoom, is_fading);
    }
    let corner = position - Vec2::new(0.0, (text.size.y * style.anchor.0.y).round());
    let tint = if is_fading { opacity } else { Color::WHITE };
    match text.picture {
        Some((texture, rect)) => canvas.upright(texture, rect.moved(corner), Look { tint, ..Look::PLAIN }),
        None => pen.draw_glyphs(canvas, &text, corner, tint),
    }
    canvas.assets.keep_text(hash, text);
}

fn is_whole(number: f64) -> bool {
    number == number as i32 as f64
}

impl Pen {
    /// A glyph's texture, and its rectangle from its position.
    fn glyph(self, assets: &mut Assets, glyph: u32) -> (TextureId, Rect) {
        let (texture, rect) = assets.fonts.glyph(&mut assets.textures, self.style.font, glyph, self.raster_size);
        (texture, Rect::anchored(Anchor::TOP_LEFT, rect.top_left() * self.scale, rect.size() * self.scale))
    }

    fn draw_glyphs(self, canvas: &mut Canvas, text: &Text, corner: Vec2, fade: Color) {
        let visible = canvas.visible().inflated(Vec2::ONE * self.line_height * (LINES_BEYOND_THE_VIEW * 2.0));
        let mut seen = std::mem::take(&mut canvas.assets.texts.spare_glyphs);
        seen.clear();
        for &(glyph, at) in &text.glyphs {
            if visible.contains_point(corner + at) {
                seen.push((corner + at, self.glyph(canvas.assets, glyph)));
            }
        }
        let mut draw_copy = |shift: Vec2, color: Color| {
            let tint = color.tinted(fade);
            for &(position, (texture, rect)) in &seen {
                canvas.upright(texture, rect.moved(position + shift), Look { tint, ..Look::PLAIN });
            }
        };
        if let Some(color) = self.style.outline {
            for direction in AROUND {
                draw_copy(Vec2::from(direction) * self.border, color);
            }
        }
        draw_copy(Vec2::ZERO, self.style.color);
        canvas.assets.texts.spare_glyphs = seen;
    }

    /// Unless it is needed, there is none if a glyph lies between pixels of the screen, since they would round apart.
    fn picture(self, assets: &mut Assets, text: &mut Text, zoom: f64, is_needed: bool) -> Option<(TextureId, Rect)> {
        let border = if self.style.outline.is_some() { self.border } else { 0.0 };
        let mut whole: Option<Rect> = None;
        for &(glyph, at) in &text.glyphs {
            let rect = self.glyph(assets, glyph).1.moved(at);
            if !is_needed && ![rect.x, rect.y, border].iter().all(|length| is_whole(length * zoom)) {
                return None;
            }
            whole = Some(whole.unwrap_or(rect).union(rect));
        }
        let rect = whole?.inflated(Vec2::ONE * (2.0 * border));
        let corner = (rect.top_left() * zoom).map(f64::floor);
        let size = (rect.point(Anchor::BOTTOM_RIGHT) * zoom).map(f64::ceil) - corner;
        let bytes = size.x * size.y * BYTES_A_PIXEL;
        let fits = bytes <= MOST_BYTES_A_PICTURE && size.x.max(size.y) <= pixhop_raster::MAX_SIDE.into();
        if !fits || !assets.texts.make_room(text, bytes as usize) {
            return None;
        }
        let texture = assets.render([size.x as u32, size.y as u32], |canvas| {
            canvas.magnified(zoom, corner, |canvas| self.draw_glyphs(canvas, text, Vec2::ZERO, Color::WHITE));
        });
        Some((assets.textures.lend(texture), Rect::anchored(Anchor::TOP_LEFT, corner / zoom, size / zoom)))
    }
}
