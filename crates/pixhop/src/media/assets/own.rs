//! Keeps apart the images that one build of a game has made or changed, and those that come from files.
//!
//! A game can read its images, so they are part of its simulation. A restart must start from clean ones, and a copy
//! of the simulation must have its own. Textures are shared until one is changed, so both are cheap.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pixhop_raster::{SharedTexture, TextureId, Textures};

use super::{Assets, Image, Recipe};

/// A game may keep the handle of an image that an earlier build made, to save making it again. So such images stay,
/// the oldest first: as many bytes as the first build made, and this many more. The rest show nothing.
const SPARE_BYTES: usize = 16 << 20;

/// The images that one build has made, and the loaded ones that it has changed.
#[derive(Clone, Default)]
pub(crate) struct OwnImages(Arc<BTreeMap<TextureId, SharedTexture>>);

impl OwnImages {
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The memory taken by those that `earlier` does not have in the same version.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        if self.is_clone_of(earlier) {
            return 0;
        }
        let mut bytes = 0;
        for (id, texture) in self.0.iter() {
            if !earlier.0.get(id).is_some_and(|known| known.is_clone_of(texture)) {
                bytes += texture.bytes();
            }
        }
        bytes
    }
}

impl Hash for OwnImages {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for (id, texture) in self.0.iter() {
            id.hash(hasher);
            texture.fingerprint().hash(hasher);
        }
    }
}

#[derive(Default)]
pub(super) struct Ledger {
    /// Those that the textures show now.
    shown: OwnImages,
    /// What this build has made from its own images, by source and recipe.
    pub derived: HashMap<(TextureId, Recipe), Image>,
    /// How an image looks before a game in play changes it: as in its file, or as its builder left it.
    originals: HashMap<TextureId, SharedTexture>,
    /// What builds have made, apart from those that stay for good. It is freed when its build is no longer shown.
    passing: BTreeSet<TextureId>,
    /// How many more bytes of them may stay for good. It is known once the first build has ended.
    room: Option<usize>,
    /// How many bytes later builds have made from loaded images.
    derived_bytes: usize,
}

impl Ledger {
    /// Whether one more image that is made from a loaded one may stay for good.
    pub fn make_room_for_derived(&mut self, bytes: usize) -> bool {
        if self.room.is_some() {
            self.derived_bytes += bytes;
        }
        self.derived_bytes <= SPARE_BYTES
    }
}

impl Assets {
    pub(crate) fn own_images(&self) -> &OwnImages {
        &self.ledger.shown
    }

    pub(super) fn is_own(&self, image: Image) -> bool {
        self.ledger.shown.0.contains_key(&image.texture)
    }

    /// Makes the textures show these images in place of those of another build, or another moment.
    pub(crate) fn show(&mut self, images: OwnImages) {
        let ledger = &mut self.ledger;
        if images.is_clone_of(&ledger.shown) {
            return;
        }
        for &id in ledger.shown.0.keys() {
            if images.0.contains_key(&id) {
                continue;
            }
            if let Some(original) = ledger.originals.get(&id) {
                self.textures.replace_shared(id, original.clone());
            } else {
                // It has been freed before, and then brought back by a copy of the simulation.
                ledger.passing.insert(id);
            }
        }
        for (&id, texture) in images.0.iter() {
            self.textures.replace_shared(id, texture.clone());
        }
        ledger.shown = images;
        ledger.derived.clear();
    }

    pub(super) fn make_own(&mut self, texture: SharedTexture) -> Image {
        let id = self.textures.add_shared(texture.clone());
        Arc::make_mut(&mut self.ledger.shown.0).insert(id, texture);
        self.ledger.passing.insert(id);
        Image::of(&self.textures, id)
    }

    pub(super) fn change_own(&mut self, image: Image, change: impl FnOnce(&mut Textures)) {
        let id = image.texture;
        if !self.is_own(image) {
            self.ledger.originals.insert(id, self.textures.shared(id).clone());
        }
        // The ledger lets go of the texture meanwhile, so that it need not be copied.
        let shown = Arc::make_mut(&mut self.ledger.shown.0);
        shown.remove(&id);
        change(&mut self.textures);
        shown.insert(id, self.textures.shared(id).clone());
    }

    /// Gives a loaded image what its file now has, in place of any changes.
    pub(super) fn change_original(&mut self, id: TextureId, texture: SharedTexture) {
        if let Some(original) = self.ledger.originals.get_mut(&id) {
            *original = texture.clone();
            Arc::make_mut(&mut self.ledger.shown.0).remove(&id);
        }
        self.textures.replace_shared(id, texture);
    }

    /// Call this when a build has ended. It frees what earlier ones made, past [`SPARE_BYTES`]. No other image ever
    /// gets a freed one's handle.
    pub(crate) fn free_old_images(&mut self) {
        let Ledger { shown, originals, passing, room, .. } = &mut self.ledger;
        let room = room.get_or_insert_with(|| shown.bytes_beyond(&OwnImages::default()) + SPARE_BYTES);
        for id in std::mem::take(passing) {
            let texture = self.textures.shared(id).clone();
            if shown.0.contains_key(&id) {
                originals.entry(id).or_insert(texture);
                passing.insert(id);
            } else if texture.bytes() <= *room {
                *room -= texture.bytes();
                originals.insert(id, texture);
            } else {
                originals.remove(&id);
                self.textures.replace_shared(id, self.textures.shared(TextureId::EMPTY).clone());
            }
        }
    }
}
