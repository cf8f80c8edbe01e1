//! Multiplies the frame by a small picture that is enlarged smoothly, such as a map of the light.

use pixhop_raster::{Orientation, Smooth, Style, TextureId};

use super::Canvas;
use crate::media::{Blend, Color};
use crate::values::Rect;

/// The textures that were made for the last frame. Each is made again only if it would differ.
#[derive(Default)]
pub(crate) struct Shades {
    made: Vec<Shade>,
    /// How many of them this frame has used. A split screen uses two.
    pub used: usize,
}

struct Shade {
    texture: TextureId,
    source: (Smooth, [u32; 2], [f64; 4]),
}

impl Canvas<'_> {
    /// Stretches the picture over a rectangle of the world, which must cover all that is visible.
    pub(crate) fn multiply_smoothly(&mut self, small: Smooth, rect: Rect) {
        let clip = self.list.clip();
        let [x, y] = [clip.left, clip.top].map(f64::from);
        let [left, top, right, bottom] = self.to_edges(rect);
        let edges = [left - x, top - y, right - x, bottom - y];
        let size = [clip.width() as u32, clip.height() as u32];
        let textures = &mut self.assets.textures;
        let shades = &mut self.assets.shades;
        if shades.used == shades.made.len() {
            let texture = textures.lend(textures.shared(TextureId::EMPTY).clone());
            shades.made.push(Shade { texture, source: Default::default() });
        }
        let shade = &mut shades.made[shades.used];
        shades.used += 1;
        let source = (small, size, edges);
        if shade.source != source {
            textures.fill_smoothly(shade.texture, size, &source.0, edges);
            shade.source = source;
        }
        let style = Style::new(Color::WHITE, Blend::Multiply);
        self.list.blit(textures, shade.texture, [clip.left.into(), clip.top.into()], Orientation::default(), style);
    }
}
