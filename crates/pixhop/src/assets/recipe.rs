//! Images that are made from other images: once, and again when their source is reloaded.

use super::{Assets, Image};
use crate::{Color, Pixels};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Recipe {
    Keyed(Color),
    /// x, y, width and height.
    Cut([u32; 4]),
    Resized([u32; 2]),
}

impl Assets {
    pub(super) fn derive(&mut self, source: Image, recipe: Recipe) -> Image {
        if let Some(&image) = self.derived.get(&(source.texture, recipe)) {
            return image;
        }
        let image = self.add_image(&self.cook(source, recipe));
        self.derived.insert((source.texture, recipe), image);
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
        let made = self
            .derived
            .iter()
            .filter(|((from, _), _)| *from == source.texture)
            .map(|(&(_, recipe), &image)| (recipe, image));
        for (recipe, image) in made.collect::<Vec<_>>() {
            self.textures.replace(image.texture, &self.cook(source, recipe));
            self.derive_again(image);
        }
    }

    /// The file that an image came from, for messages.
    pub(super) fn origin(&self, image: Image) -> String {
        if let Some((&(source, _), _)) = self.derived.iter().find(|(_, made)| made.texture == image.texture) {
            return self.origin(Image::of(&self.textures, source));
        }
        let stored = self.stored_images.iter().find(|(_, texture)| **texture == image.texture);
        stored.map_or_else(|| "an image made by the game".to_owned(), |(path, _)| self.files.display(path))
    }
}
