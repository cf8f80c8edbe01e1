//! How each image was made from a file, so that it is made only once.

use pixhop_formats::Reader;

use super::{Assets, Image};
use crate::{Color, Pixels, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Recipe {
    File(String),
    Keyed(Image, Color),
    /// x, y, width and height.
    Cut(Image, [u32; 4]),
}

impl Recipe {
    fn cook(&self, assets: &Assets, reader: &mut Reader) -> Result<Pixels> {
        Ok(match *self {
            Self::File(ref path) => pixhop_formats::image::read(reader, path)?,
            Self::Keyed(image, key) => {
                let mut pixels = assets.pixels(image);
                pixels.erase_color(key);
                pixels
            }
            Self::Cut(image, area) => assets.textures.crop(image.texture, area),
        })
    }
}

impl Assets {
    pub(super) fn image_from(&mut self, recipe: Recipe) -> Result<Image> {
        if let Some(&image) = self.cooked.get(&recipe) {
            return Ok(image);
        }
        let pixels = self.read(|assets, reader| recipe.cook(assets, reader))?;
        let image = self.add(&pixels);
        self.cooked.insert(recipe, image);
        Ok(image)
    }

    /// The file that an image came from, for messages.
    pub(super) fn origin(&self, image: Image) -> String {
        match self.cooked.iter().find(|&(_, &cooked)| cooked == image) {
            Some((Recipe::File(path), _)) => self.files.display(path),
            Some((&(Recipe::Keyed(source, _) | Recipe::Cut(source, _)), _)) => self.origin(source),
            None => "an image made by the game".to_owned(),
        }
    }
}
