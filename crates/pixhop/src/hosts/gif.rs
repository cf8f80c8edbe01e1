//! Writes a run as a GIF of 30 frames a second.
//!
//! A frame holds only the pixels that changed. The palette is kept for as long as it fits, which is quicker than
//! making one for each frame and does not flicker.

use std::collections::BTreeSet;
use std::io::Write;

use color_quant::NeuQuant;
use pixhop_raster::{Frame, Renderer};

use super::Run;
use crate::game_loop::Game;
use crate::values::{Error, Result};

const TICKS_A_FRAME: u64 = 2;
/// Hundredths of a second, which come to a tenth for every three frames.
const DELAYS: [u16; 3] = [3, 3, 4];
const COLORS_A_PALETTE: usize = 256;
/// The palette's last place is transparent, and lets the frame before show through.
const UNCHANGED: u8 = 255;
/// Colours that share this many upper bits in each channel are taken for the same.
const BITS_A_CHANNEL: u32 = 6;
/// One pixel in this many is looked at to make a palette, and to see whether it still fits.
const PIXELS_A_SAMPLE: usize = 16;
const PIXELS_A_CHECK: usize = 7;
/// A colour further than this from the palette's nearest is missed. It is a sum of squares.
const FARTHEST_MATCH: u32 = 300;
/// A palette is kept until it misses twice what it did at first, and this many more.
const SPARE_MISSES: usize = 20;

pub(super) struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    /// Its own, because the window's must see each of its frames to know what to present.
    renderer: Renderer,
    palette: Option<Palette>,
    shown: Vec<Option<[u8; 3]>>,
    size: [u32; 2],
    frames: usize,
}

impl<W: Write> Gif<W> {
    pub fn new(writer: W, [width, height]: [u32; 2]) -> Result<Self> {
        let mut encoder = gif::Encoder::new(writer, width as u16, height as u16, &[]).map_err(Error::new)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::new)?;
        let shown = vec![None; width as usize * height as usize];
        Ok(Self { encoder, renderer: Renderer::new(1), palette: None, shown, size: [width, height], frames: 0 })
    }

    pub fn after_tick(&mut self, run: &mut Run<impl Game>) -> Result<()> {
        if run.ticks().is_multiple_of(TICKS_A_FRAME) { self.add_frame(run) } else { Ok(()) }
    }

    /// Makes sure that it ends on the last tick.
    pub fn add_last_frame(&mut self, run: &mut Run<impl Game>) -> Result<()> {
        if self.frames == 0 || !run.ticks().is_multiple_of(TICKS_A_FRAME) { self.add_frame(run) } else { Ok(()) }
    }

    /// There is none if the game panicked before its first frame, since a GIF must have one.
    pub fn finish(self) -> Result<Option<W>> {
        if self.frames == 0 {
            return Ok(None);
        }
        self.encoder.into_inner().map(Some).map_err(Error::new)
    }

    fn add_frame(&mut self, run: &mut Run<impl Game>) -> Result<()> {
        // A GIF has one size, so a game that changes its own is cropped.
        run.fill_list(self.size, None);
        self.renderer.render(&mut run.painter.list, &run.playthrough.assets.textures);
        let frame = self.renderer.frame();
        if self.palette.as_mut().is_some_and(|palette| palette.misses(frame) > palette.tolerated_misses) {
            self.palette = None;
        }
        let palette = self.palette.get_or_insert_with(|| Palette::new(frame));
        let mut buffer = Vec::with_capacity(self.shown.len());
        for (color, shown) in colors(frame).zip(&mut self.shown) {
            let index = palette.nearest(color);
            let color = Some(palette.colors[usize::from(index)]);
            buffer.push(if *shown == color { UNCHANGED } else { index });
            *shown = color;
        }
        let mut colors = palette.colors.clone();
        colors.resize(COLORS_A_PALETTE, [0; 3]);
        let frame = gif::Frame {
            width: frame.width() as u16,
            height: frame.height() as u16,
            delay: DELAYS[self.frames % DELAYS.len()],
            transparent: Some(UNCHANGED),
            palette: Some(colors.concat()),
            buffer: buffer.into(),
            ..gif::Frame::default()
        };
        self.frames += 1;
        self.encoder.write_frame(&frame).map_err(Error::new)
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
    /// The nearest colour for each that [`BITS_A_CHANNEL`] tells apart, found when first needed.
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
            let sample = distinct.into_iter().chain(colors(frame).step_by(PIXELS_A_SAMPLE));
            let rgba: Vec<u8> = sample.flat_map(|[r, g, b]| [r, g, b, 255]).collect();
            NeuQuant::new(1, UNCHANGED.into(), &rgba).color_map_rgb().as_chunks().0.to_vec()
        };
        let mut palette = Self { colors, nearest: vec![UNCHANGED; 1 << (3 * BITS_A_CHANNEL)], tolerated_misses: 0 };
        palette.tolerated_misses = palette.misses(frame) * 2 + SPARE_MISSES;
        palette
    }

    fn nearest(&mut self, color: [u8; 3]) -> u8 {
        let mut key = 0;
        for channel in color {
            key = key << BITS_A_CHANNEL | usize::from(channel >> (u8::BITS - BITS_A_CHANNEL));
        }
        let slot = &mut self.nearest[key];
        if *slot == UNCHANGED {
            *slot = (0..self.colors.len()).min_by_key(|&index| distance(color, self.colors[index])).unwrap_or(0) as u8;
        }
        *slot
    }

    /// How many of a sample of the frame's pixels have no close colour.
    fn misses(&mut self, frame: &Frame) -> usize {
        let is_missed = |&color: &[u8; 3]| {
            let index = self.nearest(color);
            distance(color, self.colors[usize::from(index)]) > FARTHEST_MATCH
        };
        colors(frame).step_by(PIXELS_A_CHECK).filter(is_missed).count()
    }
}
