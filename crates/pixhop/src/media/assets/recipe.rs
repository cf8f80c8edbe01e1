//! Images that are made from other images: once, and again when their source is reloaded.

use pixhop_raster::SharedTexture;

use super::{Assets, Image};
use crate::media::{Color, Pixels};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Recipe {
    Keyed(Color),
    /// x, y, width and height.
    Cut([u32; 4]),
    Resized([u32; 2]),
}

impl Assets {
    pub(super) fn derive(&mut self, source: Image, recipe: Recipe) -> Image {
        let key = (source.texture, recipe);
        // What is made from an image of the game's own goes with it at a restart.
        let is_own = self.is_own(source);
        if let Some(&image) = self.ledger.derived.get(&key) {
            return image;
        }
        if !is_own && let Some(&image) = self.derived.get(&key) {
            return image;
        }
        let texture = SharedTexture::from_pixels(&self.cook(source, recipe));
        if is_own || !self.ledger.make_room_for_derived(texture.bytes()) {
            let image = self.make_own(texture);
            self.ledger.derived.insert(key, image);
            return image;
        }
        let texture = self.textures.add_shared(texture);
        let image = Image::of(&self.textures, texture);
        self.derived.insert(key, image);
        image
    }

    fn cook(&self, source: Image, recipe: Recipe) -> Pixels {
        match recipe {
            Recipe::Cut(area) => self.textures.crop(source.texture, area),
            Recipe::Resized([width, height]) => self.pixels(source).resized(width, height),
            Recipe::Keyed(key) => {
                let mut pixels = self.pixels(source);
                pixels.erase_color(key);
                pixels
            }
        }
    }

    pub(super) fn derive_again(&mut self, source: Image) {
        let mut made = Vec::new();
        for (&(from, recipe), &image) in self.derived.iter().chain(&self.ledger.derived) {
            if from == source.texture {
                made.push((recipe, image));
            }
        }
        for (recipe, image) in made {
            let texture = SharedTexture::from_pixels(&self.cook(source, recipe));
            self.change_original(image.texture, texture);
            self.derive_again(image);
        }
    }

    /// The file that an image came from, for messages.
    pub(super) fn origin(&self, image: Image) -> String {
        for (&(source, _), made) in self.derived.iter().chain(&self.ledger.derived) {
            if made.texture == image.texture {
                return self.origin(Image::of(&self.textures, source));
            }
        }
        let stored = self.stored_images.iter().find(|(_, texture)| **texture == image.texture);
        stored.map_or_else(|| "an image made by the game".to_owned(), |(path, _)| self.files.display(path))
    }
}
