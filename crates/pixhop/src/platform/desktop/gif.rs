//! Writes a run as a GIF of 30 frames a second.
//!
//! A frame holds only the pixels that changed. The palette is kept for as long as it fits, which is quicker than
//! making one for each frame and does not flicker.

use std::collections::BTreeSet;
use std::path::PathBuf;

use color_quant::NeuQuant;
use pixhop_formats::disk::NewFile;
use pixhop_raster::{Frame, Renderer};

use crate::session::Session;
use crate::{Error, Game, Result};

const TICKS_A_FRAME: u64 = 2;
const UNCHANGED: u8 = 255;

pub(super) struct Gif {
    path: PathBuf,
    encoder: gif::Encoder<NewFile>,
    /// Its own, because the window's must see each of its frames to know what to present.
    renderer: Renderer,
    palette: Option<Palette>,
    shown: Vec<Option<[u8; 3]>>,
    size: [u32; 2],
    frames: u64,
}

impl Gif {
    pub fn new(file: NewFile, [width, height]: [u32; 2]) -> Result<Self> {
        let path = file.path.clone();
        let failure = |error| Error::new(error).in_file(path.display());
        let mut encoder = gif::Encoder::new(file, width as u16, height as u16, &[]).map_err(failure)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        let shown = vec![None; width as usize * height as usize];
        Ok(Self { path, encoder, renderer: Renderer::new(1), palette: None, shown, size: [width, height], frames: 0 })
    }

    pub fn after_tick(&mut self, session: &mut Session, game: &dyn Game) -> Result<()> {
        if session.ticks.is_multiple_of(TICKS_A_FRAME) { self.add_frame(session, game) } else { Ok(()) }
    }

    pub fn finish(mut self, session: &mut Session, game: &dyn Game) -> Result<()> {
        if self.frames == 0 || !session.ticks.is_multiple_of(TICKS_A_FRAME) {
            self.add_frame(session, game)?;
        }
        self.encoder.into_inner().map_err(|error| Error::new(error).in_file(self.path.display()))?.commit()
    }

    fn add_frame(&mut self, session: &mut Session, game: &dyn Game) -> Result<()> {
        // A GIF has one size, so a game that changes its own is cropped.
        let size = std::mem::replace(&mut session.size, self.size);
        session.fill_list(None, |canvas| canvas.game(game));
        session.size = size;
        self.renderer.render(&mut session.list, &session.services.assets.textures);
        let frame = self.renderer.frame();
        let kept = self
            .palette
            .take()
            .and_then(|mut palette| (palette.misses(frame) <= palette.tolerated_misses).then_some(palette));
        let palette = self.palette.insert(kept.unwrap_or_else(|| Palette::new(frame)));
        let indices = colors(frame).zip(&mut self.shown).map(|(color, shown)| {
            let index = palette.nearest(color);
            let color = Some(palette.colors[usize::from(index)]);
            if std::mem::replace(shown, color) == color { UNCHANGED } else { index }
        });
        let buffer: Vec<u8> = indices.collect();
        let mut colors = palette.colors.concat();
        colors.resize(256 * 3, 0);
        let frame = gif::Frame {
            width: frame.width() as u16,
            height: frame.height() as u16,
            // Hundredths of a second, which come to a tenth for every three frames.
            delay: [3, 3, 4][(self.frames % 3) as usize],
            transparent: Some(UNCHANGED),
            palette: Some(colors),
            buffer: buffer.into(),
            ..gif::Frame::default()
        };
        self.frames += 1;
        self.encoder.write_frame(&frame).map_err(|error| Error::new(error).in_file(self.path.display()))
    }
}

fn colors(frame: &Frame) -> impl Iterator<Item = [u8; 3]> {
    (0..frame.height() as usize).flat_map(|y| frame.row(y)).map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8))
}

fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}

struct Palette {
    colors: Vec<[u8; 3]>,
    /// The nearest colour for each with 6 bits a channel, found when first needed.
    nearest: Vec<u8>,
    tolerated_misses: usize,
}

impl Palette {
    fn new(frame: &Frame) -> Self {
        // Each colour once, so that a small red scarf counts for as much as a wide blue sky.
        let distinct: BTreeSet<[u8; 3]> = colors(frame).collect();
        let colors = if distinct.len() <= UNCHANGED.into() {
            distinct.into_iter().collect()
        } else {
            let sample = distinct.into_iter().chain(colors(frame).step_by(16));
            let rgba: Vec<u8> = sample.flat_map(|[r, g, b]| [r, g, b, 255]).collect();
            NeuQuant::new(1, UNCHANGED.into(), &rgba).color_map_rgb().as_chunks().0.to_vec()
        };
        let mut palette = Self { colors, nearest: vec![UNCHANGED; 1 << 18], tolerated_misses: 0 };
        palette.tolerated_misses = palette.misses(frame) * 2 + 20;
        palette
    }

    fn nearest(&mut self, color: [u8; 3]) -> u8 {
        let slot = &mut self.nearest[color.iter().fold(0, |key, channel| key << 6 | usize::from(channel >> 2))];
        if *slot == UNCHANGED {
            *slot = (0..self.colors.len()).min_by_key(|&index| distance(color, self.colors[index])).unwrap_or(0) as u8;
        }
        *slot
    }

    /// How many of a sample of the frame's pixels have no close colour.
    fn misses(&mut self, frame: &Frame) -> usize {
        let is_missed = |&color: &[u8; 3]| {
            let index = self.nearest(color);
            distance(color, self.colors[usize::from(index)]) > 300
        };
        colors(frame).step_by(7).filter(is_missed).count()
    }
}
