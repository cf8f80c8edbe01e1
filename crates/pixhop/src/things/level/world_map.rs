//! Loads the list of a world's rooms, and each of those as a level that lies in its place.

use std::sync::Arc;

use pixhop_formats::map::WorldMap;

use super::{Level, Source};
use crate::media::Assets;
use crate::values::{Error, Result};

/// These are kept among the levels, under names that no level in a file can have.
fn source_of_list(path: &str) -> Source {
    (path.to_owned(), Some("\0".to_owned()))
}

fn source_of_room(path: &str, index: usize) -> Source {
    (path.to_owned(), Some(format!("\0{index}")))
}

impl Assets {
    pub(crate) fn world_map(&mut self, path: &str) -> Result<Arc<WorldMap>> {
        let source = source_of_list(path);
        if !self.levels.contains_key(&source) {
            let source = source.clone();
            self.watch(move |assets, reader| {
                let world = WorldMap::read(reader, &source.0)?;
                assets.levels.insert(source.clone(), Arc::new(world));
                Ok(())
            })?;
        }
        Ok(Arc::clone(&self.levels[&source]).downcast().expect("only a list is stored under this name"))
    }

    /// The room with this index in the world's list as it is now.
    pub(crate) fn room(&mut self, path: &str, index: usize) -> Result<Level> {
        let source = source_of_room(path, index);
        if !self.levels.contains_key(&source) {
            let source = source.clone();
            self.watch(move |assets, reader| {
                let (path, _) = &source;
                let world = assets.world_map(path)?;
                // A room that has been taken out of the list is never asked for again.
                if index < world.rooms.len() {
                    assets.store_level(&source, world.read_room(reader, index)?, (index as u64 + 1) << u32::BITS);
                }
                Ok(())
            })?;
        }
        self.loaded_level(&source).ok_or_else(|| Error::new("the world has no such room").in_file(path))
    }
}
