//! Sprite sheets that come with names: from a packer, from Aseprite, or from an animated GIF.

use std::collections::HashMap;
use std::sync::Arc;

use pixhop_formats::{sheet, unknown_name};

use super::{Assets, Image};
use crate::media::Clip;
use crate::values::{Rect, Result, Vec2};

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
    slices: Vec<(String, Vec<sheet::SliceKey>)>,
    slice_ids: Vec<(String, SliceId)>,
    whole: Clip,
}

/// An Aseprite slice as it is on one frame, from [`Sheet::slice_on`] in the frame's pixels, or from
/// [`Sprite::slice`](crate::Sprite::slice) in those of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// What it covers.
    pub rect: Rect,
    /// The part that stretches, if it is a nine-slice.
    pub middle: Option<Rect>,
    /// The point to turn or hold it by, if it has one.
    pub pivot: Option<Vec2>,
}

/// Names an Aseprite slice on all of its frames, from [`Sheet::slice_id`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SliceId(u32);

/// A slice as it is on the frame with this index, if that has it.
fn slice_at(keys: &[sheet::SliceKey], frame: usize) -> Option<Slice> {
    let key = keys.iter().rfind(|key| key.frame <= frame)?;
    let rect = Rect::from_array(key.rect);
    if rect.is_empty() {
        return None;
    }
    Some(Slice { rect, middle: key.middle.map(Rect::from_array), pivot: key.pivot.map(Vec2::from_array) })
}

impl Sheet {
    /// A frame by name. The name may leave out its `.png`.
    pub fn frame(&self, name: &str) -> Result<Image> {
        self.find("frame", name, &self.0.frames).copied()
    }

    /// Every frame, in the file's order.
    pub fn frames(&self) -> impl Iterator<Item = Image> {
        self.0.frames.iter().map(|&(_, image)| image)
    }

    /// An Aseprite tag. In a sheet with none, `walk` is the frames `walk1`, `walk2` and so on.
    pub fn clip(&self, name: &str) -> Result<Clip> {
        self.find("clip", name, &self.0.clips).copied()
    }

    #[cfg(feature = "map-game")]
    pub(crate) fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.0.clips.iter().map(|(name, _)| name.as_str())
    }

    /// Every frame as one looping clip, as an animated GIF plays.
    pub fn whole(&self) -> Clip {
        self.0.whole
    }

    /// An Aseprite slice as it is on the first frame that has it, in that frame's pixels.
    pub fn slice(&self, name: &str) -> Result<Rect> {
        Ok(Rect::from_array(self.find("slice", name, &self.0.slices)?[0].rect))
    }

    /// An Aseprite slice as it is on one of this sheet's frames, or `None` if that frame lacks it.
    pub fn slice_on(&self, name: &str, frame: Image) -> Result<Option<Slice>> {
        let keys = self.find("slice", name, &self.0.slices)?;
        let Some(index) = self.frames().position(|own| own.texture == frame.texture) else { return Ok(None) };
        Ok(slice_at(keys, index))
    }

    /// A handle with which a sprite tells where a slice is on [each frame](crate::Sprite::slice).
    pub fn slice_id(&self, name: &str) -> Result<SliceId> {
        self.find("slice", name, &self.0.slice_ids).copied()
    }

    fn find<'a, T>(&self, kind: &str, name: &str, entries: &'a [(String, T)]) -> Result<&'a T> {
        for (known, value) in entries {
            if known == name {
                return Ok(value);
            }
        }
        // With no exact match, the name may be in another letter case, or leave out its ending.
        for (known, value) in entries {
            let stem = known.rsplit_once('.').map_or(known.as_str(), |(stem, _)| stem);
            if known.eq_ignore_ascii_case(name) || stem.eq_ignore_ascii_case(name) {
                return Ok(value);
            }
        }
        let names = entries.iter().map(|(known, _)| known);
        Err(unknown_name(kind, name, names).in_file(&self.0.file))
    }
}

impl Assets {
    pub(crate) fn slice_on(&self, SliceId(index): SliceId, frame: Image) -> Option<Slice> {
        let (_, on_frames) = self.slices.get(index as usize)?;
        on_frames.iter().find(|(texture, _)| *texture == frame.texture).map(|&(_, slice)| slice)
    }

    fn store_slice(&mut self, name: String, keys: &[sheet::SliceKey], frames: &[(String, Image)]) -> SliceId {
        let mut on_frames = Vec::new();
        for (index, (_, frame)) in frames.iter().enumerate() {
            on_frames.extend(slice_at(keys, index).map(|slice| (frame.texture, slice)));
        }
        let index = self.slices.iter().position(|(known, _)| *known == name).unwrap_or(self.slices.len());
        if index == self.slices.len() {
            self.slices.push((name, on_frames));
        } else {
            self.slices[index] = (name, on_frames);
        }
        SliceId(index as u32)
    }

    /// Loads Starling or Kenney XML, TexturePacker or Aseprite JSON, an Aseprite file, or an animated GIF.
    pub fn sheet(&mut self, path: &str) -> Result<Sheet> {
        if !self.sheets.contains_key(path) {
            let path = path.to_owned();
            self.watch(move |assets, reader| {
                let sheet = sheet::read(reader, &path)?;
                assets.store_sheet(&path, sheet);
                Ok(())
            })?;
        }
        Ok(self.sheets[path].clone())
    }

    fn store_sheet(&mut self, path: &str, sheet: sheet::Sheet) {
        // A name that is repeated within the file must not stand for the same image, so each is numbered.
        let mut counts = HashMap::new();
        let mut unique = |kind: &str, name: &str| {
            let count = counts.entry(format!("{kind} {name}")).or_insert(0);
            *count += 1;
            format!("{path}, {kind} {name} {count}")
        };
        let mut frames = Vec::new();
        let mut timed_frames = Vec::new();
        for frame in &sheet.frames {
            let image = self.store(unique("frame", &frame.name), &frame.pixels);
            frames.push((frame.name.clone(), image));
            timed_frames.push((image, frame.seconds));
        }
        let whole = self.store_clip(unique("whole", ""), &timed_frames);
        let mut clips = Vec::new();
        for tag in &sheet.clips {
            let own_frames: Vec<_> = tag.frames.iter().map(|&index| timed_frames[index]).collect();
            let mut clip = self.store_clip(unique("clip", &tag.name), &own_frames);
            if tag.plays_once {
                clip = clip.once();
            } else if tag.is_ping_pong {
                clip = clip.ping_pong();
            }
            clips.push((tag.name.clone(), clip));
        }
        let mut slice_ids = Vec::new();
        for slice in &sheet.slices {
            slice_ids.push((slice.name.clone(), self.store_slice(unique("slice", &slice.name), &slice.keys, &frames)));
        }
        let slices = sheet.slices.into_iter().map(|slice| (slice.name, slice.keys)).collect();
        let contents = Contents { file: self.files.display(path), frames, clips, slices, slice_ids, whole };
        self.sheets.insert(path.to_owned(), Sheet(Arc::new(contents)));
    }
}
