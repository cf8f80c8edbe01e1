//! The handle of an image.

use pixhop_raster::{TextureId, Textures};

use crate::Vec2;

/// An image in the game's [`Assets`](crate::Assets). Copying the handle copies no pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub(crate) texture: TextureId,
    width: u16,
    height: u16,
}

impl Image {
    /// One white pixel, for tinting and scaling.
    pub(crate) const WHITE: Self = Self { texture: TextureId::WHITE, width: 1, height: 1 };
    pub(crate) const EMPTY: Self = Self { texture: TextureId::EMPTY, width: 0, height: 0 };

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
