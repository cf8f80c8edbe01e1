//! Images, clips, sounds, fonts and levels. They live here, outside the game, which keeps small handles to them.
//! The [`Setup`](crate::Setup) that a game is built from has every method of [`Assets`].
//!
//! ```
//! # use pixhop::prelude::*;
//! # let mut assets = App::new("").folder("tests/fixtures").assets();
//! let tiles = assets.image("tiles.png")?;
//! let corner = assets.cut(tiles, (0, 0, 8, 8))?;
//! let dot = assets.add_image(&Pixels::new(8, 8, Color::RED));
//! assert_eq!(corner.size(), dot.size());
//! # Ok::<(), Error>(())
//! ```

mod easel;
mod image;
mod own;
mod picture;
mod recipe;
mod reload;
mod sheet;
mod variants;

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use easel::Easel;
pub use image::Image;
use own::Ledger;
pub(crate) use own::OwnImages;
use pixhop_formats::Files;
pub use pixhop_raster::Pixels;
use pixhop_raster::{SharedTexture, TextureId, Textures};
use recipe::Recipe;
pub use sheet::{Sheet, Slice, SliceId};
pub use variants::Palette;
pub(crate) use variants::Variant;
use variants::Variants;

use crate::media::{Clip, Color, DrawOrder, Font, Fonts, Shades, Texts, Timeline, Waveform, to_parts};
use crate::values::{Error, Rect, Result, Vec2};

const LONGEST_SCALED_SIDE: u32 = 4096;

/// Everything that a game has loaded. Asking for the same thing twice gives the same handle, and reads nothing.
///
/// What was loaded from a file stays for good. The images that a game makes or changes belong to that build of it: a
/// [restart](crate::Tick::restart) starts without them.
pub struct Assets {
    pub(crate) files: Arc<dyn Files>,
    watches: Vec<reload::Watch>,
    /// What the readers have warned of, and the files that they have missed.
    pub(crate) warnings: Vec<String>,
    pub(crate) missing: Vec<String>,
    /// By path, or by a name made from one.
    stored_images: HashMap<String, TextureId>,
    stored_clips: HashMap<String, usize>,
    made_clips: HashMap<Timeline, usize>,
    /// What was made from loaded images, by source and recipe.
    derived: HashMap<(TextureId, Recipe), Image>,
    ledger: Ledger,
    sheets: HashMap<String, Sheet>,
    /// By [`SliceId`]: a name that is the same after a reload, and the slice on each frame that has it.
    slices: Vec<(String, Vec<(TextureId, Slice)>)>,
    variants: Variants,
    /// By path and name. Their type belongs to a higher layer.
    pub(crate) levels: HashMap<(String, Option<String>), Arc<dyn Any + Send + Sync>>,
    pub(crate) font_files: HashMap<String, Font>,
    pub(crate) textures: Textures,
    pub(crate) timelines: Vec<Timeline>,
    pub(crate) fonts: Fonts,
    pub(crate) sounds: Vec<Waveform>,
    pub(crate) texts: Texts,
    pub(crate) draw_order: DrawOrder,
    pub(crate) shades: Shades,
    easel: Easel,
}

impl Assets {
    pub(crate) fn new(files: Arc<dyn Files>) -> Self {
        Self {
            files,
            watches: Vec::new(),
            warnings: Vec::new(),
            missing: Vec::new(),
            stored_images: HashMap::new(),
            stored_clips: HashMap::new(),
            made_clips: HashMap::new(),
            derived: HashMap::new(),
            ledger: Ledger::default(),
            sheets: HashMap::new(),
            slices: Vec::new(),
            variants: Variants::default(),
            levels: HashMap::new(),
            font_files: HashMap::new(),
            textures: Textures::default(),
            timelines: Vec::new(),
            fonts: Fonts::default(),
            sounds: Vec::new(),
            texts: Texts::default(),
            draw_order: DrawOrder::default(),
            shades: Shades::default(),
            easel: Easel::default(),
        }
    }

    /// Loads a PNG, JPEG, BMP or GIF.
    pub fn image(&mut self, path: &str) -> Result<Image> {
        if !self.stored_images.contains_key(path) {
            let path = path.to_owned();
            self.watch(move |assets, reader| {
                assets.store(path.clone(), &pixhop_formats::image::read(reader, &path)?);
                Ok(())
            })?;
        }
        Ok(Image::of(&self.textures, self.stored_images[path]))
    }

    /// Loads an image in which one colour stands for transparent.
    pub fn keyed_image(&mut self, path: &str, key: Color) -> Result<Image> {
        let image = self.image(path)?;
        Ok(self.derive(image, Recipe::Keyed(key)))
    }

    /// Loads an image and cuts it as [`Assets::cut_grid`] does.
    pub fn frames(&mut self, path: &str, cell: (u32, u32)) -> Result<Vec<Image>> {
        let image = self.image(path)?;
        self.cut_grid(image, cell)
    }

    /// A part of an image, in whole pixels, as an image of its own.
    pub fn cut(&mut self, image: Image, part: impl Into<Rect>) -> Result<Image> {
        let part = part.into();
        let Vec2 { x: width, y: height } = image.size();
        if part.is_empty() || !Rect::new(0.0, 0.0, width, height).contains(part) {
            let Rect { x, y, w, h } = part;
            let cause = format!("cannot cut {w}x{h} pixels at {x}, {y} from an image of {width}x{height}");
            return Err(Error::new(cause).in_file(self.origin(image)));
        }
        Ok(self.derive(image, Recipe::Cut([part.x, part.y, part.w, part.h].map(|value| value as u32))))
    }

    /// Cuts an image into cells of this width and height, row by row. Partial cells at the edges are left out.
    pub fn cut_grid(&mut self, image: Image, cell: (u32, u32)) -> Result<Vec<Image>> {
        self.cut_spaced_grid(image, cell, 0, 0)
    }

    /// Like [`Assets::cut_grid`], for a sheet with `margin` pixels at its top and left and `spacing` between its cells.
    pub fn cut_spaced_grid(&mut self, image: Image, cell: (u32, u32), margin: u32, spacing: u32) -> Result<Vec<Image>> {
        let size = Vec2::from(cell);
        let margin = Vec2::from((margin, margin));
        let spacing = Vec2::from((spacing, spacing));
        let step = size + spacing;
        // Even where not one cell fits the first is tried, for its error.
        let [columns, rows] = ((image.size() - margin + spacing) / step).to_array().map(|count| (count as u32).max(1));
        let mut cells = Vec::new();
        for row in 0..rows {
            for column in 0..columns {
                let corner = margin + Vec2::from((column, row)) * step;
                cells.push(self.cut(image, (corner.x, corner.y, size.x, size.y))?);
            }
        }
        Ok(cells)
    }

    /// A copy that is `scale` times the size, up to 4,096 pixels a side. Shrunk, it is smoother than a scaled sprite.
    pub fn scaled(&mut self, image: Image, scale: f64) -> Image {
        let size = (image.size() * scale).to_array().map(|side| (side.round() as u32).clamp(1, LONGEST_SCALED_SIDE));
        self.derive(image, Recipe::Resized(size))
    }

    /// Makes an image. With [`Assets::pixels`], it copies one.
    pub fn add_image(&mut self, pixels: &Pixels) -> Image {
        self.make_own(SharedTexture::from_pixels(pixels))
    }

    /// A copy of an image's pixels.
    pub fn pixels(&self, image: Image) -> Pixels {
        self.textures.pixels(image.texture)
    }

    /// A clip that shows each frame for `duration` seconds.
    pub fn clip(&mut self, frames: &[Image], duration: f64) -> Clip {
        self.timed_clip(&frames.iter().map(|&frame| (frame, duration)).collect::<Vec<_>>())
    }

    /// A clip whose frames each have their own duration, in seconds.
    pub fn timed_clip(&mut self, frames: &[(Image, f64)]) -> Clip {
        let timeline = Timeline::new(frames);
        let index = *self.made_clips.entry(timeline).or_insert_with_key(|timeline| {
            self.timelines.push(timeline.clone());
            self.timelines.len() - 1
        });
        self.timelines[index].clip(index)
    }

    /// The image that a clip shows after `progress` seconds or pixels.
    pub fn image_of(&self, clip: Clip, progress: f64) -> Image {
        self.frame_in_parts(&clip, to_parts(progress))
    }

    #[inline]
    pub(crate) fn frame_in_parts(&self, clip: &Clip, progress: i64) -> Image {
        if clip.timeline == Clip::STILL {
            return clip.first;
        }
        self.timelines.get(clip.timeline as usize).map_or(clip.first, |timeline| timeline.frame(clip, progress))
    }

    pub(crate) fn timeline_of(&self, clip: &Clip) -> Option<&Timeline> {
        self.timelines.get(clip.timeline as usize)
    }
}
