//! An image's flat shape, its outline, and the same in other colours. Each is made when it is first drawn.

use pixhop_raster::{SharedTexture, TextureId};

use super::Assets;
use crate::media::{Color, Pixels};

/// Past this many bytes they are all dropped, and those that are still drawn are made again.
const MOST_BYTES: usize = 64 << 20;
/// An outline goes round the pixels that are at least this opaque, so that it leaves out a glow or a shadow.
const LEAST_OPACITY_OF_A_SHAPE: u8 = 128;

/// Colours to replace in a [`Sprite`](crate::Sprite), from [`Assets::palette`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette(u32);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Variant {
    /// These two are white, to be tinted. An outline is a pixel larger on every side.
    Flat,
    Outline,
    Swapped(Palette),
}

struct Made {
    variant: Variant,
    texture: TextureId,
    /// That of the textures when it was made.
    revision: u64,
}

#[derive(Default)]
pub(super) struct Variants {
    palettes: Vec<Vec<(Color, Color)>>,
    /// Each source has an entry, in the order of the sources.
    made: Vec<(TextureId, Vec<Made>)>,
    bytes: usize,
}

impl Assets {
    /// A palette that replaces the first colour of each pair with the second. Only exact colours are replaced, and
    /// each pixel keeps its opacity.
    pub fn palette(&mut self, swaps: &[(Color, Color)]) -> Palette {
        let palettes = &mut self.variants.palettes;
        let index = palettes.iter().position(|known| known == swaps).unwrap_or(palettes.len());
        if index == palettes.len() {
            palettes.push(swaps.to_vec());
        }
        Palette(index as u32)
    }

    pub(crate) fn variant(&mut self, source: TextureId, variant: Variant) -> TextureId {
        if source == TextureId::WHITE {
            return source;
        }
        let Variants { palettes, made, bytes } = &mut self.variants;
        let place = made.partition_point(|(known, _)| *known < source);
        if made.get(place).is_none_or(|(known, _)| *known != source) {
            made.insert(place, (source, Vec::new()));
        }
        let (_, of_source) = &mut made[place];
        if let Some(index) = of_source.iter().position(|made| made.variant == variant) {
            if !self.textures.changed_since(source, of_source[index].revision) {
                return of_source[index].texture;
            }
            self.textures.give_back(of_source.remove(index).texture);
        }
        let texture = SharedTexture::from_pixels(&cook(&self.textures.pixels(source), variant, palettes));
        *bytes += texture.bytes();
        let texture = self.textures.lend(texture);
        of_source.push(Made { variant, texture, revision: self.textures.revision() });
        texture
    }

    /// Call this between frames.
    pub(crate) fn trim_variants(&mut self) {
        if self.variants.bytes > MOST_BYTES {
            self.variants.bytes = 0;
            for (_, of_source) in self.variants.made.drain(..) {
                for made in of_source {
                    self.textures.give_back(made.texture);
                }
            }
        }
    }
}

fn cook(source: &Pixels, variant: Variant, palettes: &[Vec<(Color, Color)>]) -> Pixels {
    let margin = u32::from(variant == Variant::Outline);
    let mut made = Pixels::new(source.width() + 2 * margin, source.height() + 2 * margin, Color::TRANSPARENT);
    for y in 0..made.height() {
        for x in 0..made.width() {
            // Past the left or the top this wraps round, to a place that is outside the picture too.
            let color = source.get(x.wrapping_sub(margin), y.wrapping_sub(margin));
            let new = match variant {
                Variant::Flat => Color { a: color.a, ..Color::WHITE },
                Variant::Outline if color.a < u8::MAX && is_by_the_shape(source, x, y) => Color::WHITE,
                Variant::Outline => Color::TRANSPARENT,
                Variant::Swapped(Palette(index)) => {
                    swapped(color, palettes.get(index as usize).map_or(&[], Vec::as_slice))
                }
            };
            made.set(x, y, new);
        }
    }
    made
}

/// `x` and `y` are in the outline's picture, which starts a pixel up and to the left of the source.
fn is_by_the_shape(source: &Pixels, x: u32, y: u32) -> bool {
    let steps_back = [(1, 1), (0, 1), (2, 1), (1, 0), (1, 2)];
    steps_back.iter().any(|&(dx, dy)| source.get(x.wrapping_sub(dx), y.wrapping_sub(dy)).a >= LEAST_OPACITY_OF_A_SHAPE)
}

fn swapped(color: Color, swaps: &[(Color, Color)]) -> Color {
    for &(old, new) in swaps {
        if (Color { a: color.a, ..old }) == color {
            return Color { a: color.a, ..new };
        }
    }
    color
}
