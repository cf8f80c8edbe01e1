//! Keeps apart the images that one build of a game has made or changed, and those that come from files.
//!
//! A game can read its images, so they are part of its simulation. A restart must start from clean ones, and a copy
//! of the simulation must have its own. Textures are shared and never changed in place, so both are cheap.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pixhop_raster::{SharedTexture, TextureId};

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
        let mut bytes = 0;
        for (id, texture) in self.0.iter() {
            if !earlier.0.get(id).is_some_and(|known| known.is_clone_of(texture)) {
                bytes += texture.bytes();
            }
        }
        bytes
    }
}

/// Only the pixels count, since two builds may give the same image different handles.
impl Hash for OwnImages {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for texture in self.0.values() {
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
    /// How each loaded image that was ever changed looks in its file.
    originals: HashMap<TextureId, SharedTexture>,
    /// What other builds made, the oldest first.
    leftovers: BTreeSet<TextureId>,
    /// The leftovers by their fingerprints. It is filled when a build first makes an image.
    reusable: Option<HashMap<u64, Vec<TextureId>>>,
    first_build_bytes: Option<usize>,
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
                ledger.leftovers.insert(id);
            }
        }
        for (&id, texture) in images.0.iter() {
            self.textures.replace_shared(id, texture.clone());
            ledger.leftovers.remove(&id);
        }
        ledger.shown = images;
        ledger.derived.clear();
        ledger.reusable = None;
    }

    /// Most builds make the same images as the last, and then get the same handles too.
    pub(super) fn make_own(&mut self, texture: SharedTexture) -> Image {
        let id = match self.take_leftover_like(&texture) {
            Some(id) => id,
            None => self.textures.add_shared(texture),
        };
        Arc::make_mut(&mut self.ledger.shown.0).insert(id, self.textures.shared(id).clone());
        Image::of(&self.textures, id)
    }

    fn take_leftover_like(&mut self, texture: &SharedTexture) -> Option<TextureId> {
        let Ledger { leftovers, reusable, .. } = &mut self.ledger;
        if leftovers.is_empty() {
            return None;
        }
        let reusable = reusable.get_or_insert_with(|| {
            let mut by_fingerprint: HashMap<u64, Vec<TextureId>> = HashMap::new();
            for &id in leftovers.iter().rev() {
                by_fingerprint.entry(self.textures.shared(id).fingerprint()).or_default().push(id);
            }
            by_fingerprint
        });
        let id = reusable.get_mut(&texture.fingerprint())?.pop()?;
        leftovers.remove(&id);
        Some(id)
    }

    pub(super) fn change_own(&mut self, image: Image, texture: SharedTexture) {
        let id = image.texture;
        if !self.is_own(image) {
            self.ledger.originals.insert(id, self.textures.shared(id).clone());
            // One that the game has kept from an earlier build is from now on treated as if it were loaded.
            if self.ledger.leftovers.remove(&id) {
                self.ledger.reusable = None;
            }
        }
        Arc::make_mut(&mut self.ledger.shown.0).insert(id, texture.clone());
        self.textures.replace_shared(id, texture);
    }

    /// Gives a loaded image what its file now has, in place of any changes.
    pub(super) fn change_original(&mut self, id: TextureId, texture: SharedTexture) {
        if let Some(original) = self.ledger.originals.get_mut(&id) {
            *original = texture.clone();
            Arc::make_mut(&mut self.ledger.shown.0).remove(&id);
        }
        self.textures.replace_shared(id, texture);
    }

    /// Frees what earlier builds made, past [`SPARE_BYTES`]. No other image ever gets a freed one's handle.
    pub(crate) fn free_leftovers(&mut self) {
        let ledger = &mut self.ledger;
        let first_build_bytes =
            *ledger.first_build_bytes.get_or_insert_with(|| ledger.shown.bytes_beyond(&OwnImages::default()));
        let empty = self.textures.shared(TextureId::EMPTY).clone();
        let mut room = first_build_bytes + SPARE_BYTES;
        ledger.leftovers.retain(|&id| {
            let bytes = self.textures.shared(id).bytes();
            if bytes > room {
                self.textures.replace_shared(id, empty.clone());
                return false;
            }
            room -= bytes;
            true
        });
        ledger.reusable = None;
    }
}
