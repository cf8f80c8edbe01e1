//! Sprite sheets that come with names: from a packer, from Aseprite, or from an animated GIF.

use std::sync::Arc;

use pixhop_formats::{sheet, unknown_name};

use super::{Assets, Image};
use crate::media::Clip;
use crate::values::{Rect, Result};

/// Named frames, clips and slices, from [`Assets::sheet`]. An unknown name is an error that gives the nearest.
///
/// ```
/// # use pixhop::prelude::*;
/// # let mut assets = App::new("").folder("tests/fixtures").assets();
/// let sheet = assets.sheet("hero.aseprite")?;
/// let hero = Sprite::new(sheet.clip("sway")?).with_hitbox(Hitbox::Rect(sheet.slice("body")?));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    file: String,
    frames: Vec<(String, Image)>,
    clips: Vec<(String, Clip)>,
    slices: Vec<(String, Rect)>,
    whole: Clip,
}

impl Sheet {
    /// A frame by name. The name may leave out its `.png`.
    pub fn frame(&self, name: &str) -> Result<Image> {
        self.find("frame", name, &self.0.frames)
    }

    /// Every frame, in the file's order.
    pub fn frames(&self) -> impl Iterator<Item = Image> {
        self.0.frames.iter().map(|&(_, image)| image)
    }

    /// An Aseprite tag. In a sheet with none, `walk` is the frames `walk1`, `walk2` and so on.
    pub fn clip(&self, name: &str) -> Result<Clip> {
        self.find("clip", name, &self.0.clips)
    }

    /// Every frame as one looping clip, as an animated GIF plays.
    pub fn whole(&self) -> Clip {
        self.0.whole
    }

    /// An Aseprite slice, in a frame's pixels.
    pub fn slice(&self, name: &str) -> Result<Rect> {
        self.find("slice", name, &self.0.slices)
    }

    fn find<T: Copy>(&self, kind: &str, name: &str, entries: &[(String, T)]) -> Result<T> {
        let is_close = |known: &str| {
            [known, known.rsplit_once('.').map_or(known, |(stem, _)| stem)]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name))
        };
        let found = entries
            .iter()
            .find(|(known, _)| known == name)
            .or_else(|| entries.iter().find(|(known, _)| is_close(known)));
        found
            .map(|&(_, value)| value)
            .ok_or_else(|| unknown_name(kind, name, entries.iter().map(|(known, _)| known)).in_file(&self.0.file))
    }
}

impl Assets {
    /// Loads Starling or Kenney XML, TexturePacker or Aseprite JSON, an Aseprite file, or an animated GIF.
    pub fn sheet(&mut self, path: &str) -> Result<Sheet> {
        if !self.sheets.contains_key(path) {
            let path = path.to_owned();
            self.watch(move |assets, reader| sheet::read(reader, &path).map(|sheet| assets.store_sheet(&path, sheet)))?;
        }
        Ok(self.sheets[path].clone())
    }

    fn store_sheet(&mut self, path: &str, sheet: sheet::Sheet) {
        let mut seen = std::collections::HashMap::new();
        // A name that is repeated within the file must not stand for the same image.
        let mut unique = |kind: &str, name: &str| {
            format!(
                "{path}, {kind} {name} {}",
                seen.entry(format!("{kind} {name}")).and_modify(|count| *count += 1).or_insert(1)
            )
        };
        let images: Vec<Image> =
            sheet.frames.iter().map(|frame| self.store(unique("frame", &frame.name), &frame.pixels)).collect();
        let timed = |index: usize| (images[index], sheet.frames[index].seconds);
        let whole = self.store_clip(unique("whole", ""), &(0..images.len()).map(timed).collect::<Vec<_>>());
        let clips = sheet.clips.iter().map(|tag| {
            let clip =
                self.store_clip(unique("clip", &tag.name), &tag.frames.iter().copied().map(timed).collect::<Vec<_>>());
            (
                tag.name.clone(),
                if tag.plays_once {
                    clip.once()
                } else if tag.is_ping_pong {
                    clip.ping_pong()
                } else {
                    clip
                },
            )
        });
        let contents = Contents {
            clips: clips.collect(),
            file: self.files.display(path),
            frames: sheet.frames.iter().map(|frame| frame.name.clone()).zip(images.iter().copied()).collect(),
            slices: sheet.slices.into_iter().map(|slice| (slice.name, Rect::from_array(slice.rect))).collect(),
            whole,
        };
        self.sheets.insert(path.to_owned(), Sheet(Arc::new(contents)));
    }
}
