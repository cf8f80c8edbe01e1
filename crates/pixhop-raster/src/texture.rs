//! Images in the form that is quickest to draw, and the store that owns them.
//!
//! Each frame of a sheet is a texture of its own, so no filter can reach a neighbour's texels.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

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
                let at = new.texel_index(left as i32, y as i32);
                let word = new.mask_index(left as i32, y as i32);
                let count = (width - left).min(64);
                let mut ink = 0;
                let mut solid = 0;
                for (bit, texel) in new.texels[at..at + count].iter_mut().enumerate() {
                    *texel = texel_at(left + bit, y);
                    ink |= u64::from(*texel != 0) << bit;
                    solid |= u64::from(*texel >> 24 == 255) << bit;
                }
                new.ink[word] = ink;
                new.solid[word] = solid;
                new.is_opaque &= solid.count_ones() as usize == count;
                new.has_solid |= solid != 0;
            }
        }
        new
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

/// What a texture shows. It never changes and clones share it, so keeping an earlier version costs no copying.
#[derive(Clone)]
pub struct SharedTexture(Arc<Forms>);

struct Forms {
    upright: Texture,
    /// Made when first drawn, so that a flipped sprite is as quick as any other.
    flipped: [OnceLock<Box<Texture>>; 7],
    fingerprint: OnceLock<u64>,
}

impl SharedTexture {
    fn new(upright: Texture) -> Self {
        Self(Arc::new(Forms { upright, flipped: Default::default(), fingerprint: OnceLock::new() }))
    }

    /// One that shows a picture.
    pub fn from_pixels(pixels: &Pixels) -> Self {
        let size = [pixels.width() as usize, pixels.height() as usize];
        Self::new(Texture::from_fn(size, |x, y| pixels.get(x as u32, y as u32).premultiplied()))
    }

    /// One that shows what was rendered.
    pub fn from_frame(frame: &Frame) -> Self {
        let size = [frame.width() as usize, frame.height() as usize];
        Self::new(Texture::from_fn(size, |x, y| frame.row(y)[x]))
    }

    /// Whether one is a clone of the other.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// A number that is the same for two textures that look the same, and almost surely not for any others.
    pub fn fingerprint(&self) -> u64 {
        *self.0.fingerprint.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            self.size().hash(&mut hasher);
            self.0.upright.texels.hash(&mut hasher);
            hasher.finish()
        })
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let Texture { texels, ink, solid, .. } = &self.0.upright;
        size_of_val(&texels[..]) + size_of_val(&ink[..]) + size_of_val(&solid[..])
    }

    fn size(&self) -> [u32; 2] {
        [self.0.upright.width as u32, self.0.upright.height as u32]
    }
}

struct Slot {
    texture: SharedTexture,
    /// It is asked for with every sprite, so it is kept where it takes one step less to reach.
    size: [u32; 2],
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
        self.add_shared(SharedTexture::from_pixels(pixels))
    }

    /// Stores a texture that has been made already.
    pub fn add_shared(&mut self, texture: SharedTexture) -> TextureId {
        self.slots.push(Slot { size: texture.size(), texture, replaced_at: 0 });
        TextureId(self.slots.len() as u32 - 1)
    }

    /// Changes a texture. Renderers repaint wherever it shows.
    pub fn replace(&mut self, id: TextureId, pixels: &Pixels) {
        self.replace_shared(id, SharedTexture::from_pixels(pixels));
    }

    /// Changes a texture to one that has been made already. Putting back the same one repaints nothing.
    pub fn replace_shared(&mut self, id: TextureId, texture: SharedTexture) {
        if !self.shared(id).is_clone_of(&texture) {
            self.revision += 1;
            self.slots[id.index()] = Slot { size: texture.size(), texture, replaced_at: self.revision };
        }
    }

    /// What a texture shows now.
    pub fn shared(&self, id: TextureId) -> &SharedTexture {
        &self.slots[id.index()].texture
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
            let x = left as usize + x as usize;
            let y = top as usize + y as usize;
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
        self.slots[id.index()].size
    }

    #[inline(always)]
    pub(crate) fn upright(&self, id: TextureId) -> &Texture {
        &self.slots[id.index()].texture.0.upright
    }

    #[inline(always)]
    pub(crate) fn oriented(&self, id: TextureId, orientation: Orientation) -> &Texture {
        let Forms { upright, flipped, .. } = &*self.slots[id.index()].texture.0;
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
