//! The handle of an image.

use pixhop_raster::{TextureId, Textures};

use crate::values::Vec2;

/// An image in the game's [`Assets`](crate::Assets). Copying the handle copies no pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub(crate) texture: TextureId,
    width: u16,
    height: u16,
}

impl Image {
    pub(crate) const EMPTY: Self = Self { texture: TextureId::EMPTY, width: 0, height: 0 };

    /// The one white texel, standing for a block of about this size.
    pub(crate) fn white(size: Vec2) -> Self {
        let [width, height] = size.to_array().map(|side| (side.abs().round() as u16).max(1));
        Self { texture: TextureId::WHITE, width, height }
    }

    pub(crate) fn of(textures: &Textures, texture: TextureId) -> Self {
        let [width, height] = textures.size(texture).map(|side| side as u16);
        Self { texture, width, height }
    }

    /// Width and height in pixels, as loaded.
    #[inline]
    pub fn size(self) -> Vec2 {
        (self.width, self.height).into()
    }
}
