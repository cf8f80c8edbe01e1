//! Aseprite's own files. The crates for them panic on damaged files, or lack tilemaps, and set no limits.

mod blend;
mod bytes;
mod cels;

use std::collections::HashMap;

use bytes::Bytes;
use cels::{Cel, Content, Tileset};
use pixhop_raster::{Color, Pixels};

use super::{Clip, Direction, Frame, Sheet, Slice, SliceKey};
use crate::{Error, Reader, Result};

const HEADER_BYTES: usize = 128;
/// A file starts with its length, in this many bytes, and then its magic number.
const LENGTH_BYTES: usize = 4;
const FILE_MAGIC: [u8; 2] = [0xe0, 0xa5];
const FRAME_MAGIC: u16 = 0xf1fa;
const PALETTE_SIZE: usize = 256;

// These are bits of the header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;

// These are the kinds of chunk that matter to a picture.
const OLD_PALETTE_CHUNK: u16 = 0x0004;
const OLD_SIX_BIT_PALETTE_CHUNK: u16 = 0x0011;
const LAYER_CHUNK: u16 = 0x2004;
const CEL_CHUNK: u16 = 0x2005;
const TAGS_CHUNK: u16 = 0x2018;
const PALETTE_CHUNK: u16 = 0x2019;
const SLICE_CHUNK: u16 = 0x2022;
const TILESET_CHUNK: u16 = 0x2023;

// These are bits of a layer's flags.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

// Any other kind of layer holds plain images.
const GROUP_LAYER: u16 = 1;
const TILEMAP_LAYER: u16 = 2;

/// This is a bit of a palette entry's flags.
const HAS_NAME: u16 = 1;
// These are bits of a slice's flags.
const HAS_MIDDLE: u32 = 1;
const HAS_PIVOT: u32 = 2;
/// A tag's directions are forward, backward, ping-pong and ping-pong backward, counting from 0.
const FIRST_PING_PONG: u8 = 2;

pub(crate) fn is_one(bytes: &[u8]) -> bool {
    bytes.get(LENGTH_BYTES..).is_some_and(|rest| rest.starts_with(&FILE_MAGIC))
}

pub(crate) fn first_frame(reader: &mut Reader, path: &str, bytes: &[u8]) -> Result<Pixels> {
    let sheet = decode(reader, path, bytes)?;
    match sheet.frames.into_iter().next() {
        Some(frame) => Ok(frame.pixels),
        None => Err(Error::new("there are no frames")),
    }
}

/// How many bits an old palette has for each of red, green and blue.
#[derive(Clone, Copy, PartialEq)]
enum Channels {
    SixBit,
    EightBit,
}

/// Stretches a channel of six bits to eight. Its top two bits fill the gap, so that 63 becomes 255.
fn to_eight_bits(channel: u8) -> u8 {
    channel.saturating_mul(4) | (channel >> 4)
}

struct Layer {
    /// Whether the layer, and every group that it is in, is visible.
    is_shown: bool,
    is_background: bool,
    depth: u16,
    mode: u16,
    opacity: f32,
    tileset: u32,
}

/// A file as it is being read.
#[derive(Default)]
struct File {
    size: [u32; 2],
    /// Bytes a pixel: 4 for colour, 2 for grey, 1 for a palette.
    pixel_bytes: usize,
    flags: u32,
    transparent_index: u8,
    palette: Vec<Color>,
    has_new_palette: bool,
    layers: Vec<Layer>,
    /// The tilesets, by their ids.
    tilesets: HashMap<u32, Tileset>,
    contents: Vec<Content>,
    /// The cels of each frame.
    cels: Vec<Vec<Cel>>,
    frame_count: usize,
    sheet: Sheet,
}

pub(super) fn decode(reader: &mut Reader, path: &str, bytes: &[u8]) -> Result<Sheet> {
    const SPEED_AND_RESERVED_BYTES: usize = 10;
    if !cfg!(feature = "aseprite") {
        return Err(crate::missing_feature("aseprite", "Aseprite files"));
    }
    let mut bytes = Bytes { rest: bytes };
    let mut header = bytes.part(HEADER_BYTES)?;
    header.skip(LENGTH_BYTES + FILE_MAGIC.len())?;
    let frame_count = header.word()?.into();
    let size = [header.word()?.into(), header.word()?.into()];
    let pixel_bytes = match header.word()? {
        bits @ (8 | 16 | 32) => usize::from(bits / 8),
        bits => return Err(Error::new(format!("a pixel has 8, 16 or 32 bits, not {bits}"))),
    };
    let flags = header.dword()?;
    header.skip(SPEED_AND_RESERVED_BYTES)?;
    let transparent_index = header.byte()?;
    let mut file = File {
        size,
        pixel_bytes,
        flags,
        transparent_index,
        frame_count,
        palette: vec![Color::TRANSPARENT; PALETTE_SIZE],
        ..File::default()
    };
    for index in 0..frame_count {
        file.frame(reader, path, &mut bytes, index).map_err(|error| error.at(format_args!("frame {index}")))?;
    }
    Ok(file.sheet)
}

impl File {
    fn frame(&mut self, reader: &mut Reader, path: &str, bytes: &mut Bytes, index: usize) -> Result<()> {
        const RESERVED_BYTES: usize = 2;
        let [width, height] = self.size;
        reader.claim_pixels(width, height)?;
        let mut frame = bytes.sized_part()?;
        if frame.word()? != FRAME_MAGIC {
            return Err(Error::new("its header is damaged"));
        }
        let old_count = frame.word()?;
        let milliseconds = frame.word()?;
        frame.skip(RESERVED_BYTES)?;
        let new_count = frame.dword()?;
        let chunk_count = if new_count == 0 { old_count.into() } else { new_count };
        self.cels.push(Vec::new());
        for _ in 0..chunk_count {
            let mut chunk = frame.sized_part()?;
            match chunk.word()? {
                OLD_PALETTE_CHUNK if !self.has_new_palette => self.old_palette(chunk, Channels::EightBit)?,
                OLD_SIX_BIT_PALETTE_CHUNK if !self.has_new_palette => self.old_palette(chunk, Channels::SixBit)?,
                LAYER_CHUNK => self.layer(reader, path, chunk)?,
                CEL_CHUNK => self.cel(reader, chunk)?,
                TAGS_CHUNK => self.tags(reader, path, chunk)?,
                PALETTE_CHUNK => self.new_palette(chunk)?,
                SLICE_CHUNK => self.slice(chunk)?,
                TILESET_CHUNK => self.tileset(reader, chunk)?,
                _ => {}
            }
        }
        let pixels = self.compose(reader)?;
        self.sheet.frames.push(Frame { name: index.to_string(), pixels, seconds: f64::from(milliseconds) / 1000.0 });
        Ok(())
    }

    fn layer(&mut self, reader: &mut Reader, path: &str, mut chunk: Bytes) -> Result<()> {
        const MOST_LAYERS: usize = 10_000;
        const UNUSED_SIZE_BYTES: usize = 4;
        const RESERVED_BYTES: usize = 3;
        let flags = chunk.word()?;
        let kind = chunk.word()?;
        let depth = chunk.word()?;
        chunk.skip(UNUSED_SIZE_BYTES)?;
        let mode = chunk.word()?;
        let opacity = chunk.byte()?;
        chunk.skip(RESERVED_BYTES)?;
        let name = chunk.text()?;
        let tileset = if kind == TILEMAP_LAYER { chunk.dword()? } else { 0 };
        if mode > blend::LAST_MODE || self.layers.len() >= MOST_LAYERS {
            return Err(Error::new(format!(
                "layer {name:?} has the unknown blend mode {mode}, or is past the limit of {MOST_LAYERS} layers"
            )));
        }
        let is_group = kind == GROUP_LAYER;
        let parent = self.layers.iter().rfind(|layer| layer.depth < depth);
        let opacity_flag = if is_group { GROUPS_HAVE_OPACITY } else { LAYERS_HAVE_OPACITY };
        let has_opacity = self.flags & opacity_flag != 0;
        if is_group && has_opacity && (mode != blend::NORMAL || opacity != u8::MAX) {
            reader.warn(
                path,
                format_args!(
                    "group {name:?} is not blended as a whole: its opacity goes to each layer, and its mode is left out"
                ),
            );
        }
        let own_opacity = if has_opacity { f32::from(opacity) / 255.0 } else { 1.0 };
        let opacity = parent.map_or(1.0, |parent| parent.opacity) * own_opacity;
        let is_reference = flags & REFERENCE != 0;
        let is_shown = flags & VISIBLE != 0 && !is_reference && parent.is_none_or(|parent| parent.is_shown);
        self.layers.push(Layer { is_shown, is_background: flags & BACKGROUND != 0, depth, mode, opacity, tileset });
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Bytes, channels: Channels) -> Result<()> {
        let runs = chunk.word()?;
        let mut index = 0;
        for _ in 0..runs {
            let skipped = chunk.byte()?;
            index += usize::from(skipped);
            // A byte cannot hold the size of a whole palette, so 0 stands for that.
            let count = match chunk.byte()? {
                0 => PALETTE_SIZE,
                count => count.into(),
            };
            for _ in 0..count {
                let mut rgb = chunk.array()?;
                if channels == Channels::SixBit {
                    rgb = rgb.map(to_eight_bits);
                }
                let [r, g, b] = rgb;
                if let Some(entry) = self.palette.get_mut(index) {
                    *entry = Color::rgb(r, g, b);
                }
                index += 1;
            }
        }
        Ok(())
    }

    fn new_palette(&mut self, mut chunk: Bytes) -> Result<()> {
        const ENTRY_COUNT_BYTES: usize = 4;
        const RESERVED_BYTES: usize = 8;
        self.has_new_palette = true;
        chunk.skip(ENTRY_COUNT_BYTES)?;
        let first = chunk.dword()?;
        let last = chunk.dword()?;
        chunk.skip(RESERVED_BYTES)?;
        for index in first..=last {
            let flags = chunk.word()?;
            let [r, g, b, a] = chunk.array()?;
            if let Some(entry) = self.palette.get_mut(index as usize) {
                *entry = Color::rgba(r, g, b, a);
            }
            if flags & HAS_NAME != 0 {
                chunk.text()?;
            }
        }
        Ok(())
    }

    fn tags(&mut self, reader: &mut Reader, path: &str, mut chunk: Bytes) -> Result<()> {
        const RESERVED_BYTES: usize = 8;
        const RESERVED_AND_COLOR_BYTES: usize = 10;
        let count = chunk.word()?;
        chunk.skip(RESERVED_BYTES)?;
        for _ in 0..count {
            let from = usize::from(chunk.word()?);
            let to = usize::from(chunk.word()?);
            let code = chunk.byte()?;
            let direction = Direction { is_backward: code % 2 == 1, is_ping_pong: code >= FIRST_PING_PONG };
            let repeats = chunk.word()?.into();
            chunk.skip(RESERVED_AND_COLOR_BYTES)?;
            let name = chunk.text()?;
            // Aseprite can leave a tag that reaches past the last frame, and then plays what there is of it.
            let frames: Vec<usize> = (from..self.frame_count.min(to + 1)).collect();
            if frames.is_empty() {
                reader.warn(path, format_args!("tag {name:?} is left out: it has none of the frames"));
            } else {
                self.sheet.add_clip(Clip::from_tag(&name, frames, direction, repeats))?;
            }
        }
        Ok(())
    }

    fn slice(&mut self, mut chunk: Bytes) -> Result<()> {
        const RESERVED_BYTES: usize = 4;
        let count = chunk.dword()?;
        let flags = chunk.dword()?;
        chunk.skip(RESERVED_BYTES)?;
        let name = chunk.text()?;
        let mut keys = Vec::new();
        for _ in 0..count {
            let frame = chunk.dword()? as usize;
            let rect = signed_numbers(&mut chunk)?;
            let middle = if flags & HAS_MIDDLE != 0 { Some(signed_numbers(&mut chunk)?) } else { None };
            let pivot = if flags & HAS_PIVOT != 0 { Some(signed_numbers(&mut chunk)?) } else { None };
            keys.push(SliceKey::new(frame, rect, middle, pivot));
        }
        if !keys.is_empty() {
            self.sheet.slices.push(Slice { name, keys });
        }
        Ok(())
    }
}

fn signed_numbers<const N: usize>(chunk: &mut Bytes) -> Result<[f64; N]> {
    let mut numbers = [0.0; N];
    for number in &mut numbers {
        *number = f64::from(chunk.dword()? as i32);
    }
    Ok(numbers)
}
