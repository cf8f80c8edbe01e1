//! Draws a sprite in the cheapest way that gives the right pixels.

use pixhop_raster::{Orientation, TextureId};

use super::Sprite;
use crate::media::{Blend, Canvas, Color, Draw, Look, Variant};
use crate::things::Shape;
use crate::values::{Rect, Vec2};

impl Draw for Sprite {
    #[inline]
    fn draw(&self, canvas: &mut Canvas) {
        if canvas.steadying(self.position) == Vec2::ZERO {
            self.record(canvas);
        } else {
            self.record_in_full(canvas);
        }
    }
}

impl Sprite {
    /// This is small enough to inline in a group's loop, and does by itself only what most sprites need.
    #[inline(always)]
    pub(crate) fn record(&self, canvas: &mut Canvas) {
        // `&` rather than `&&` makes one branch of all these.
        let is_unscaled = (self.scale == Vec2::ONE) & (self.rotation == 0.0);
        let Color { r, g, b, a } = self.tint;
        let is_untinted = ([r, g, b, a] == [u8::MAX; 4]) & (self.opacity >= 1.0) & (self.blend == Blend::Normal);
        let is_unflipped = !(self.flip_x | self.flip_y);
        let is_image = self.clip.first.texture != TextureId::WHITE;
        let is_as_drawn = (self.flash.a | self.outline.a == 0) & self.palette.is_none();
        if is_unscaled & is_untinted & is_unflipped & is_as_drawn & is_image & self.visible & canvas.is_plain() {
            let image = canvas.assets.frame_in_parts(&self.clip, self.progress);
            canvas.plain_image(image, self.anchor, self.position);
        } else {
            self.record_in_full(canvas);
        }
    }

    fn record_in_full(&self, canvas: &mut Canvas) {
        let position = canvas.between_ticks(self.position) + canvas.steadying(self.position);
        if !self.visible {
            return;
        }
        let image = canvas.assets.frame_in_parts(&self.clip, self.progress);
        let own_size = if image.texture == TextureId::WHITE { image.size() } else { canvas.size_of(image) };
        let size = own_size * self.stretch();
        let rect = Rect::anchored(self.anchor, Vec2::ZERO, size);
        let rect = Rect::new(rect.x + size.x.min(0.0), rect.y + size.y.min(0.0), size.x.abs(), size.y.abs());
        let look = Look {
            orientation: Orientation::new(size.x < 0.0, size.y < 0.0, false),
            tint: if self.opacity >= 1.0 { self.tint } else { self.tint.faded(self.opacity) },
            blend: self.blend,
            filter: self.filter,
        };
        if self.flash.a | self.outline.a == 0 && self.palette.is_none() {
            self.lay(canvas, image.texture, position, rect, look);
        } else {
            self.lay_with_effects(canvas, image.texture, position, rect, look);
        }
        if canvas.inspecting {
            canvas.inspected_sprites += 1;
            if canvas.shows_boxes_of_sprites {
                canvas.draw(&Shape::from(self));
            }
        }
    }

    #[inline(never)]
    fn lay_with_effects(&self, canvas: &mut Canvas, texture: TextureId, position: Vec2, rect: Rect, look: Look) {
        // A block has no pixels of its own, so its outline is a larger block behind it.
        let pixel = if texture == TextureId::WHITE { Vec2::ONE } else { self.scale.map(f64::abs) };
        let layers = [
            (Some(Variant::Outline), rect.inflated(pixel * 2.0), self.outline),
            (self.palette.map(Variant::Swapped), rect, self.tint),
            (Some(Variant::Flat), rect, self.flash),
        ];
        for (variant, rect, color) in layers {
            if color.a > 0 {
                let texture = variant.map_or(texture, |variant| canvas.assets.variant(texture, variant));
                self.lay(canvas, texture, position, rect, Look { tint: color.faded(self.opacity.min(1.0)), ..look });
            }
        }
    }

    /// Draws a texture over `rect`, which is given from `position`.
    #[inline(always)]
    fn lay(&self, canvas: &mut Canvas, texture: TextureId, position: Vec2, rect: Rect, look: Look) {
        if self.rotation == 0.0 {
            canvas.upright(texture, rect.moved(position), look);
        } else {
            canvas.turned(texture, position, rect, self.rotation, look);
        }
    }
}
