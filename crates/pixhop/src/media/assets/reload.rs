//! Reads files again when they change, so that saving in an editor shows in the running game.

use std::sync::Arc;

use pixhop_formats::Reader;
use pixhop_raster::SharedTexture;

use super::{Assets, Image};
use crate::media::{Clip, Pixels, Timeline};
use crate::values::{Error, Result, Rules, system};

type Load = Arc<dyn Fn(&mut Assets, &mut Reader) -> Result<()> + Send + Sync>;

/// Something that was loaded, and the version of each file that went into it.
pub(super) struct Watch {
    files: Vec<(String, Option<u128>)>,
    load: Load,
    error: Option<Error>,
}

impl Assets {
    /// Runs `load` now, and again whenever a file that it read changes. It must change nothing if it fails.
    pub(crate) fn watch(
        &mut self,
        load: impl Fn(&mut Self, &mut Reader) -> Result<()> + Send + Sync + 'static,
    ) -> Result<()> {
        let mut watch = Watch { files: Vec::new(), load: Arc::new(load), error: None };
        self.run(&mut watch);
        if let Some(error) = watch.error {
            return Err(error);
        }
        self.watches.push(watch);
        Ok(())
    }

    fn run(&mut self, watch: &mut Watch) {
        let files = Arc::clone(&self.files);
        // Versions are taken before reading, so that a save which ends during the reading is still noticed.
        for (path, version) in &mut watch.files {
            *version = files.version(path);
        }
        let mut reader = Reader::new(&*files);
        reader.is_first_release = Rules::in_force() == Rules::FirstRelease;
        watch.error = (watch.load)(self, &mut reader).err();
        // Each level of a project may meet the same fault.
        for warning in reader.warnings {
            if !self.warnings.contains(&warning) {
                system::notice(format_args!("warning: {warning}"));
                self.warnings.push(warning);
            }
        }
        self.missing.append(&mut reader.missing);
        for path in reader.paths {
            if watch.files.iter().all(|(known, _)| *known != path) {
                let version = files.version(&path);
                watch.files.push((path, version));
            }
        }
    }

    /// Loads again whatever has changed, and returns whether any of it could be read.
    pub(crate) fn reload_changed(&mut self) -> bool {
        let mut watches = std::mem::take(&mut self.watches);
        let mut any = false;
        for watch in &mut watches {
            if watch.files.iter().any(|(path, version)| self.files.version(path) != *version) {
                self.run(watch);
                any |= watch.error.is_none();
            }
        }
        self.watches = watches;
        any
    }

    /// Every path that was read or tried for what has been loaded.
    #[cfg(feature = "map-game")]
    pub(crate) fn watched_paths(&self) -> impl Iterator<Item = &str> {
        self.watches.iter().flat_map(|watch| &watch.files).map(|(path, _)| path.as_str())
    }

    /// Why something is still shown in its last good version.
    pub(crate) fn reload_error(&self) -> Option<&Error> {
        self.watches.iter().find_map(|watch| watch.error.as_ref())
    }

    /// An image that keeps its handle when `name` is stored again.
    pub(crate) fn store(&mut self, name: String, pixels: &Pixels) -> Image {
        let Some(&texture) = self.stored_images.get(&name) else {
            let texture = self.textures.add(pixels);
            self.stored_images.insert(name, texture);
            return Image::of(&self.textures, texture);
        };
        self.change_original(texture, SharedTexture::from_pixels(pixels));
        let image = Image::of(&self.textures, texture);
        self.derive_again(image);
        image
    }

    /// The image of this name, which is made if it is not there yet.
    #[cfg(feature = "map-game")]
    pub(crate) fn stored_or(&mut self, name: &str, make: impl FnOnce() -> Result<Pixels>) -> Result<Image> {
        match self.stored_images.get(name) {
            Some(&texture) => Ok(Image::of(&self.textures, texture)),
            None => Ok(self.store(name.to_owned(), &make()?)),
        }
    }

    /// A clip that keeps its handle when `name` is stored again.
    pub(crate) fn store_clip(&mut self, name: String, frames: &[(Image, f64)]) -> Clip {
        let index = *self.stored_clips.entry(name).or_insert(self.timelines.len());
        if index < self.timelines.len() {
            self.timelines[index] = Timeline::new(frames);
        } else {
            self.timelines.push(Timeline::new(frames));
        }
        self.timelines[index].clip(index)
    }
}
