//! Images in the form that is quickest to draw.
//!
//! Each frame of a sheet is a texture of its own, so no filter can reach a neighbour's texels.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::pixel::{ALPHA_SHIFT, OPAQUE};
use crate::{Bounds, Frame, MAX_SIDE, Orientation, Pixels};

/// Transparent texels all around, so that a cell of 8 by 8 can be read wherever it overlaps the texture.
const PADDING: usize = 8;

/// Empty rows above and below the masks, so that this many can be read wherever they overlap the texture.
pub(crate) const MASK_ROWS: usize = 32;
const MASK_COLUMNS: usize = u64::BITS as usize;

#[derive(Clone)]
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
    solid_count: usize,
}

impl Texture {
    pub fn from_fn(size: [usize; 2], texel_at: impl Fn(usize, usize) -> u32) -> Self {
        let [width, height] = size.map(|side| side.min(MAX_SIDE as usize));
        let mask = vec![0; (width.div_ceil(MASK_COLUMNS) + 2) * (height + MASK_ROWS) + MASK_ROWS];
        let mut new = Self {
            width,
            height,
            texels: vec![0; PADDING + (width + PADDING) * (height + 2 * PADDING)],
            ink: mask.clone(),
            solid: mask,
            is_opaque: true,
            has_solid: false,
            solid_count: 0,
        };
        new.write(Bounds::of_size(width as u32, height as u32), texel_at);
        new
    }

    /// Replaces the texels in an area, which must lie inside it.
    pub fn write(&mut self, area: Bounds, texel_at: impl Fn(usize, usize) -> u32) {
        let (left, right) = (area.left as usize, area.right as usize);
        for y in area.top as usize..area.bottom as usize {
            let row_start = self.texel_index(0, y as i32);
            for (x, texel) in (left..).zip(&mut self.texels[row_start + left..row_start + right]) {
                *texel = texel_at(x, y);
            }
            for first in (left - left % MASK_COLUMNS..right).step_by(MASK_COLUMNS) {
                let mut ink = 0;
                let mut solid = 0;
                let end = self.width.min(first + MASK_COLUMNS);
                for (bit, &texel) in self.texels[row_start + first..row_start + end].iter().enumerate() {
                    ink |= u64::from(texel != 0) << bit;
                    solid |= u64::from(texel >> ALPHA_SHIFT == OPAQUE) << bit;
                }
                let word = self.mask_index(first as i32, y as i32);
                self.solid_count -= self.solid[word].count_ones() as usize;
                self.solid_count += solid.count_ones() as usize;
                self.ink[word] = ink;
                self.solid[word] = solid;
            }
        }
        self.is_opaque = self.solid_count == self.width * self.height;
        self.has_solid = self.solid_count > 0;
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

/// What a texture shows. Clones share it until one is changed, so keeping an earlier version costs no copying.
#[derive(Clone)]
pub struct SharedTexture(Arc<Forms>);

#[derive(Clone)]
struct Forms {
    upright: Texture,
    /// Made when first drawn, so that a flipped sprite is as quick as any other.
    flipped: [OnceLock<Box<Texture>>; 7],
    fingerprint: OnceLock<u64>,
}

impl SharedTexture {
    pub(crate) fn new(upright: Texture) -> Self {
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

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.0.upright.width as u32, self.0.upright.height as u32]
    }

    #[inline(always)]
    pub(crate) fn upright(&self) -> &Texture {
        &self.0.upright
    }

    /// It is copied first, if a clone shares it.
    pub(crate) fn upright_mut(&mut self) -> &mut Texture {
        let forms = Arc::make_mut(&mut self.0);
        forms.flipped = Default::default();
        forms.fingerprint.take();
        &mut forms.upright
    }

    #[inline(always)]
    pub(crate) fn oriented(&self, orientation: Orientation) -> &Texture {
        let Forms { upright, flipped, .. } = &*self.0;
        let Some(index) = orientation.index().checked_sub(1) else { return upright };
        flipped[index].get_or_init(|| {
            let size = [upright.width, upright.height];
            Box::new(Texture::from_fn(orientation.size(size), |x, y| {
                let [x, y] = orientation.source(size, x, y);
                upright.texel(x, y)
            }))
        })
    }
}
