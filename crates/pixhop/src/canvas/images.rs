//! Records images and sprites, each in the cheapest form that gives the right pixels.

use pixhop_raster::{Orientation, Quad, Style, TextureId};

use super::{Canvas, Draw};
use crate::geometry::{low_bits, nearest_pixel};
use crate::{Anchor, Blend, Color, Filter, Image, Rect, Sprite, Vec2};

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
    /// Draws an image as it is, with its top left corner at `position`. A [`Sprite`] can do more.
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
        let edges @ [left, top, right, bottom] = self.to_edges(rect);
        let (textures, style) = (&self.assets.textures, self.style(look.tint, look.blend));
        let size = [right - left, bottom - top];
        if texture == TextureId::WHITE {
            self.list.fill(edges, style);
        } else if size == look.orientation.size(textures.size(texture)).map(f64::from) {
            self.list.blit(textures, texture, [left as i32, top as i32], look.orientation, style);
        } else {
            let quad = Quad { corner: [left, top], across: [size[0], 0.0], down: [0.0, size[1]] };
            self.list.quad(textures, texture, &quad.oriented(look.orientation), look.filter, style);
        }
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

    /// Small enough to inline in a group's loop, and does by itself only what most sprites need.
    #[inline(always)]
    pub(crate) fn sprite(&mut self, sprite: &Sprite) {
        let is_unscaled = (sprite.scale == Vec2::ONE) & (sprite.rotation == 0.0);
        let is_untinted = (sprite.tint == Color::WHITE) & (sprite.opacity >= 1.0) & (sprite.blend == Blend::Normal);
        let is_unflipped = !(sprite.flip_x | sprite.flip_y);
        let is_image = sprite.clip.first.texture != TextureId::WHITE;
        if !(is_unscaled & is_untinted & is_unflipped & is_image & sprite.visible & self.lens.is_plain) {
            return self.any_sprite(sprite);
        }
        let image = self.assets.frame_in_parts(sprite.clip, sprite.progress);
        let corner = (sprite.position - sprite.anchor.0 * self.size_of(image)).map(nearest_pixel) + self.lens.origin;
        if corner.x.abs() + corner.y.abs() < 1e9 {
            self.list.blit(
                &self.assets.textures,
                image.texture,
                corner.to_array().map(low_bits),
                Orientation::default(),
                Style::PLAIN,
            );
        }
    }

    fn any_sprite(&mut self, sprite: &Sprite) {
        let position = self.between_ticks(sprite.position);
        if !sprite.visible {
            return;
        }
        let image = self.assets.frame_in_parts(sprite.clip, sprite.progress);
        let size =
            if image.texture == TextureId::WHITE { image.size() } else { self.size_of(image) } * sprite.stretch();
        let rect = Rect::anchored(sprite.anchor, Vec2::ZERO, size);
        let rect = Rect::new(rect.x + size.x.min(0.0), rect.y + size.y.min(0.0), size.x.abs(), size.y.abs());
        let look = Look {
            orientation: Orientation::new(size.x < 0.0, size.y < 0.0, false),
            tint: if sprite.opacity >= 1.0 { sprite.tint } else { sprite.tint.faded(sprite.opacity) },
            blend: sprite.blend,
            filter: sprite.filter,
        };
        if sprite.rotation == 0.0 {
            self.upright(image.texture, rect.moved(position), look);
        } else {
            self.turned(image.texture, position, rect, sprite.rotation, look);
        }
        if self.inspecting {
            self.draw(&crate::Shape::from(sprite));
        }
    }
}

impl Draw for Sprite {
    #[inline]
    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(self);
    }
}
