//! Records images, each in the cheapest form that gives the right pixels.

use pixhop_raster::{Orientation, Quad, Style, TextureId};

use super::Canvas;
use crate::media::{Blend, Color, Filter, Image};
use crate::values::{Anchor, Rect, Vec2, low_bits, nearest_pixel};

/// An image that is this many pixels from the screen is not seen, and its place would not fit in 32 bits.
const FARTHEST_CORNER: f64 = 1e9;

/// How an image is drawn, apart from where.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub orientation: Orientation,
    pub tint: Color,
    pub blend: Blend,
    pub filter: Filter,
}

impl Look {
    pub const PLAIN: Self = Self {
        orientation: Orientation::new(false, false, false),
        tint: Color::WHITE,
        blend: Blend::Normal,
        filter: Filter::Nearest,
    };
}

impl Canvas<'_> {
    /// Draws an image as it is, with its top left corner at `position`. A [`Sprite`](crate::Sprite) can do more.
    pub fn image(&mut self, image: Image, position: impl Into<Vec2>) {
        self.upright(image.texture, Rect::anchored(Anchor::TOP_LEFT, position, self.size_of(image)), Look::PLAIN);
    }

    /// Its size now, which differs from the handle's if its file has changed.
    #[inline]
    pub(crate) fn size_of(&self, image: Image) -> Vec2 {
        let [width, height] = self.assets.textures.size(image.texture);
        (width, height).into()
    }

    /// Stretches a texture over a rectangle of the world.
    #[inline(always)]
    pub(crate) fn upright(&mut self, texture: TextureId, rect: Rect, look: Look) {
        let edges = self.to_edges(rect);
        let style = self.style(look.tint, look.blend);
        self.list.upright(&mut self.assets.textures, texture, edges, look.orientation, look.filter, style);
    }

    /// Draws a texture over `rect`, which is given from `pivot` and is then turned clockwise about it.
    pub(crate) fn turned(&mut self, texture: TextureId, pivot: Vec2, rect: Rect, degrees: f64, look: Look) {
        let across = Vec2::from_angle(degrees) * self.lens.zoom;
        let down = Vec2::new(-across.y, across.x);
        let corner = self.to_pixel(pivot) + across * rect.x + down * rect.y;
        let quad =
            Quad { corner: corner.to_array(), across: (across * rect.w).to_array(), down: (down * rect.h).to_array() };
        let style = self.style(look.tint, look.blend);
        self.list.quad(&self.assets.textures, texture, &quad.oriented(look.orientation), look.filter, style);
    }

    /// Whether images now come through with nothing but a shift, so that [`Canvas::plain_image`] will do.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.lens.is_plain
    }

    /// Whether what is drawn in an opaque colour now hides what is behind it.
    pub(crate) fn is_opaque(&self) -> bool {
        self.lens.tint.a == u8::MAX && self.lens.blend == Blend::Normal
    }

    pub(crate) fn is_faded(&self) -> bool {
        self.lens.tint.a < u8::MAX
    }

    /// Draws a sprite's image as it is, with its `anchor` on `position`, while [`Canvas::is_plain`].
    #[inline(always)]
    pub(crate) fn plain_image(&mut self, image: Image, anchor: Anchor, mut position: Vec2) {
        if self.motion.is_some() {
            position = self.between_ticks(position) + self.steadying(position);
        }
        let corner = (position - anchor.0 * self.size_of(image)).map(nearest_pixel) + self.lens.origin;
        if corner.x.abs() + corner.y.abs() < FARTHEST_CORNER {
            let corner = corner.to_array().map(low_bits);
            self.list.blit(&self.assets.textures, image.texture, corner, Orientation::default(), Style::PLAIN);
        }
    }
}
