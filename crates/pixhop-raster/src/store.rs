//! Owns a game's textures, and remembers what has changed in them.

use std::collections::VecDeque;

use crate::copies::Copies;
use crate::texture::Texture;
use crate::{Bounds, Color, Frame, Orientation, Pixels, SharedTexture};

/// This many changes to parts of textures are remembered. An older one counts as a change to the whole.
const MOST_PATCHES: usize = 64;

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

struct Slot {
    texture: SharedTexture,
    /// It is asked for with every sprite, so it is kept where it takes one step less to reach.
    size: [u32; 2],
    /// The revisions of its last change, and of the last one whose area is not known.
    changed_at: u64,
    replaced_at: u64,
}

/// A change to a part of a texture.
struct Patch {
    texture: TextureId,
    revision: u64,
    area: Bounds,
}

/// Every texture of a game. What lies past [`MAX_SIDE`](crate::MAX_SIDE) is cut off.
pub struct Textures {
    slots: Vec<Slot>,
    revision: u64,
    patches: VecDeque<Patch>,
    /// Slots that have been lent and given back.
    spare: Vec<TextureId>,
    pub(crate) copies: Copies,
}

impl Default for Textures {
    fn default() -> Self {
        let mut textures = Self {
            slots: Vec::new(),
            revision: 0,
            patches: VecDeque::new(),
            spare: Vec::new(),
            copies: Copies::default(),
        };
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
        self.slots.push(Slot { size: texture.size(), texture, changed_at: 0, replaced_at: 0 });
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
            self.slots[id.index()] =
                Slot { size: texture.size(), texture, changed_at: self.revision, replaced_at: self.revision };
        }
    }

    /// Changes a texture to opaque `0xAARRGGBB` texels, row by row. It is quick enough for every frame, since the
    /// masks of one that was opaque stay as they are. The same texels again repaint nothing.
    pub fn replace_opaque(&mut self, id: TextureId, width: usize, texels: &[u32]) {
        let size = [width, texels.len() / width];
        let old = self.upright(id);
        if [old.width, old.height] != size || !old.is_opaque {
            return self.replace_shared(id, SharedTexture::new(Texture::from_fn(size, |x, y| texels[y * width + x])));
        }
        let rows = (0..).zip(texels.chunks_exact(width));
        if rows.clone().all(|(y, row)| old.texels[old.texel_index(0, y)..].starts_with(row)) {
            return;
        }
        self.revision += 1;
        let slot = &mut self.slots[id.index()];
        slot.changed_at = self.revision;
        slot.replaced_at = self.revision;
        let texture = slot.texture.upright_mut();
        for (y, row) in rows {
            let start = texture.texel_index(0, y);
            texture.texels[start..start + width].copy_from_slice(row);
        }
    }

    /// Stores a texture until it is given back, for a cache.
    pub fn lend(&mut self, texture: SharedTexture) -> TextureId {
        let Some(id) = self.spare.pop() else { return self.add_shared(texture) };
        self.replace_shared(id, texture);
        id
    }

    /// Frees what [`Textures::lend`] stored. No list that is still to be drawn may refer to it.
    pub fn give_back(&mut self, id: TextureId) {
        self.replace_shared(id, self.shared(TextureId::EMPTY).clone());
        self.spare.push(id);
    }

    /// Copies an area from a picture of the texture's size. The picture is then rounded as the texture has rounded it.
    pub fn patch_from_pixels(&mut self, id: TextureId, pixels: &mut Pixels, area: Bounds) {
        self.patch(id, [area], |x, y| pixels.get(x as u32, y as u32).premultiplied());
        self.read_into(id, area, pixels);
    }

    /// Copies areas from a frame of the texture's size.
    pub fn patch_from_frame(&mut self, id: TextureId, frame: &Frame, areas: impl IntoIterator<Item = Bounds>) {
        self.patch(id, areas, |x, y| frame.row(y)[x]);
    }

    fn patch(
        &mut self,
        id: TextureId,
        areas: impl IntoIterator<Item = Bounds>,
        texel_at: impl Fn(usize, usize) -> u32,
    ) {
        let slot = &mut self.slots[id.index()];
        let mut whole = Bounds::default();
        for area in areas.into_iter().filter(|area| !area.is_empty()) {
            slot.texture.upright_mut().write(area, &texel_at);
            whole = whole.union(area);
        }
        if whole.is_empty() {
            return;
        }
        self.revision += 1;
        slot.changed_at = self.revision;
        if self.patches.len() == MOST_PATCHES
            && let Some(oldest) = self.patches.pop_front()
        {
            let slot = &mut self.slots[oldest.texture.index()];
            slot.replaced_at = slot.replaced_at.max(oldest.revision);
        }
        self.patches.push_back(Patch { texture: id, revision: self.revision, area: whole });
    }

    /// Copies an area of a texture into a picture of its size.
    pub fn read_into(&self, id: TextureId, area: Bounds, pixels: &mut Pixels) {
        let texture = self.upright(id);
        for y in area.top as usize..area.bottom as usize {
            for x in area.left as usize..area.right as usize {
                pixels.set(x as u32, y as u32, Color::from_premultiplied(texture.texel(x, y)));
            }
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
        self.shared(id).upright()
    }

    #[inline(always)]
    pub(crate) fn oriented(&self, id: TextureId, orientation: Orientation) -> &Texture {
        self.shared(id).oriented(orientation)
    }

    /// A number that rises with every change to any texture.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether a texture has changed since the store had this [revision](Textures::revision).
    #[inline]
    pub fn changed_since(&self, id: TextureId, revision: u64) -> bool {
        self.changed_at(id) > revision
    }

    #[inline]
    pub(crate) fn changed_at(&self, id: TextureId) -> u64 {
        self.slots[id.index()].changed_at
    }

    /// Areas that hold all that has changed in a texture since a revision, if those are known.
    pub fn patches_since(&self, id: TextureId, revision: u64) -> Option<impl Iterator<Item = Bounds>> {
        if self.slots[id.index()].replaced_at > revision {
            return None;
        }
        let recent = self.patches.iter().rev().take_while(move |patch| patch.revision > revision);
        Some(recent.filter(move |patch| patch.texture == id).map(|patch| patch.area))
    }
}
