//! Images in the form that is quickest to draw, and the store that owns them.
//!
//! Each frame of a sheet is a texture of its own, so no filter can reach a neighbour's texels.

use std::sync::OnceLock;

use crate::{Color, Frame, MAX_SIDE, Orientation, Pixels};

/// Transparent texels all around, so that a cell of 8 by 8 can be read wherever it overlaps the texture.
const PADDING: usize = 8;

/// Empty rows above and below the masks, so that this many can be read wherever they overlap the texture.
pub(crate) const MASK_ROWS: usize = 32;

pub(crate) struct Texture {
    pub width: usize,
    pub height: usize,
    pub texels: Vec<u32>,
    /// A bit for each texel that is not fully transparent.
    pub ink: Vec<u64>,
    /// A bit for each texel that is fully opaque.
    pub solid: Vec<u64>,
    pub is_opaque: bool,
    pub has_solid: bool,
}

impl Texture {
    fn from_fn([width, height]: [usize; 2], texel_at: impl Fn(usize, usize) -> u32) -> Self {
        let [width, height] = [width, height].map(|side| side.min(MAX_SIDE as usize));
        let mask = vec![0; (width.div_ceil(64) + 2) * (height + MASK_ROWS) + MASK_ROWS];
        let texels = vec![0; PADDING + (width + PADDING) * (height + 2 * PADDING)];
        let mut new = Self { width, height, texels, ink: mask.clone(), solid: mask, is_opaque: true, has_solid: false };
        for y in 0..height {
            for left in (0..width).step_by(64) {
                let (at, word) = (new.texel_index(left as i32, y as i32), new.mask_index(left as i32, y as i32));
                let (count, mut ink, mut solid) = ((width - left).min(64), 0, 0);
                for (bit, texel) in new.texels[at..at + count].iter_mut().enumerate() {
                    *texel = texel_at(left + bit, y);
                    ink |= u64::from(*texel != 0) << bit;
                    solid |= u64::from(*texel >> 24 == 255) << bit;
                }
                (new.ink[word], new.solid[word]) = (ink, solid);
                new.is_opaque &= solid.count_ones() as usize == count;
                new.has_solid |= solid != 0;
            }
        }
        new
    }

    fn from_pixels(pixels: &Pixels) -> Self {
        let size = [pixels.width() as usize, pixels.height() as usize];
        Self::from_fn(size, |x, y| pixels.get(x as u32, y as u32).premultiplied())
    }

    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.width + PADDING
    }

    /// Wraps for places before the first texel, so that adding an offset to it gives the right index.
    #[inline(always)]
    pub fn texel_index(&self, x: i32, y: i32) -> usize {
        (PADDING as isize + (y as isize + PADDING as isize) * self.stride() as isize + x as isize) as usize
    }

    pub fn texel(&self, x: usize, y: usize) -> u32 {
        self.texels[self.texel_index(x as i32, y as i32)]
    }

    /// Masks are stored in columns 64 texels wide, with an empty column on each side. This is one column's length.
    #[inline(always)]
    pub fn mask_stride(&self) -> usize {
        self.height + MASK_ROWS
    }

    #[inline(always)]
    pub fn mask_index(&self, x: i32, y: i32) -> usize {
        ((x >> 6) + 1) as usize * self.mask_stride() + (y + MASK_ROWS as i32) as usize
    }
}

/// Names a texture in its [`Textures`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureId(u32);

impl TextureId {
    /// One white texel, which every store has.
    pub const WHITE: Self = Self(0);
    /// No texels at all, which every store has too.
    pub const EMPTY: Self = Self(1);

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

struct Slot {
    upright: Texture,
    /// Made when first drawn, so that a flipped sprite is as quick as any other.
    flipped: [OnceLock<Box<Texture>>; 7],
    replaced_at: u64,
}

/// Every texture of a game. What lies past [`MAX_SIDE`] is cut off.
pub struct Textures {
    slots: Vec<Slot>,
    revision: u64,
}

impl Default for Textures {
    fn default() -> Self {
        let mut textures = Self { slots: Vec::new(), revision: 0 };
        textures.add(&Pixels::new(1, 1, Color::WHITE));
        textures.add(&Pixels::new(0, 0, Color::WHITE));
        textures
    }
}

impl Textures {
    /// Stores a picture.
    pub fn add(&mut self, pixels: &Pixels) -> TextureId {
        self.slots.push(Slot { upright: Texture::from_pixels(pixels), flipped: Default::default(), replaced_at: 0 });
        TextureId(self.slots.len() as u32 - 1)
    }

    /// Changes a texture. Renderers repaint wherever it shows.
    pub fn replace(&mut self, id: TextureId, pixels: &Pixels) {
        self.put(id, Texture::from_pixels(pixels));
    }

    /// Changes a texture to what was rendered.
    pub fn replace_with_frame(&mut self, id: TextureId, frame: &Frame) {
        let size = [frame.width() as usize, frame.height() as usize];
        self.put(id, Texture::from_fn(size, |x, y| frame.row(y)[x]));
    }

    fn put(&mut self, id: TextureId, upright: Texture) {
        self.revision += 1;
        self.slots[id.index()] = Slot { upright, flipped: Default::default(), replaced_at: self.revision };
    }

    /// A copy of a texture's pixels.
    pub fn pixels(&self, id: TextureId) -> Pixels {
        let [width, height] = self.size(id);
        self.crop(id, [0, 0, width, height])
    }

    /// A copy of the part at this x, y, width and height; transparent where that is outside the texture.
    pub fn crop(&self, id: TextureId, [left, top, width, height]: [u32; 4]) -> Pixels {
        let texture = self.upright(id);
        Pixels::from_fn(width, height, |x, y| {
            let (x, y) = (left as usize + x as usize, top as usize + y as usize);
            Color::from_premultiplied(if x < texture.width && y < texture.height { texture.texel(x, y) } else { 0 })
        })
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// Width and height.
    #[inline]
    pub fn size(&self, id: TextureId) -> [u32; 2] {
        let texture = self.upright(id);
        [texture.width as u32, texture.height as u32]
    }

    #[inline(always)]
    pub(crate) fn upright(&self, id: TextureId) -> &Texture {
        &self.slots[id.index()].upright
    }

    #[inline(always)]
    pub(crate) fn oriented(&self, id: TextureId, orientation: Orientation) -> &Texture {
        let Slot { upright, flipped, .. } = &self.slots[id.index()];
        let Some(index) = orientation.index().checked_sub(1) else { return upright };
        flipped[index].get_or_init(|| {
            let size = [upright.width, upright.height];
            Box::new(Texture::from_fn(orientation.size(size), |x, y| {
                let [x, y] = orientation.source(size, x, y);
                upright.texel(x, y)
            }))
        })
    }

    /// Rises with every replacement.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn replaced_since(&self, id: TextureId, revision: u64) -> bool {
        self.slots[id.index()].replaced_at > revision
    }
}
