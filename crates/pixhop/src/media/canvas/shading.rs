//! Multiplies the frame by a small picture that is enlarged smoothly, such as a map of the light.

use pixhop_raster::{Quad, Style, TextureId};

use super::Canvas;
use crate::media::{Blend, Color, Filter};
use crate::values::Rect;

/// The textures that earlier frames have used for this.
#[derive(Default)]
pub(crate) struct Shades {
    textures: Vec<TextureId>,
    /// How many of them this frame has used. A split screen uses two.
    pub used: usize,
}

impl Canvas<'_> {
    /// Stretches rows of opaque `0xAARRGGBB` pixels over a rectangle of the world.
    pub(crate) fn multiply_smoothly(&mut self, width: usize, pixels: &[u32], rect: Rect) {
        let quad = Quad::upright(self.to_edges(rect));
        let textures = &mut self.assets.textures;
        let shades = &mut self.assets.shades;
        if shades.used == shades.textures.len() {
            shades.textures.push(textures.lend(textures.shared(TextureId::EMPTY).clone()));
        }
        let texture = shades.textures[shades.used];
        shades.used += 1;
        textures.replace_opaque(texture, width, pixels);
        self.list.quad(textures, texture, &quad, Filter::Bilinear, Style::new(Color::WHITE, Blend::Multiply));
    }
}
