//! Aseprite's own files. The crates for them panic on damaged files, or lack tilemaps, and set no limits.

mod blend;
mod bytes;
mod cels;

use std::collections::HashMap;

use bytes::Bytes;
use cels::{Cel, Content};
use pixhop_raster::{Color, Pixels};

use super::{Clip, Frame, Sheet, Slice};
use crate::{Error, Reader, Result};

pub(crate) fn is_one(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub(crate) fn first_frame(reader: &mut Reader, path: &str, bytes: &[u8]) -> Result<Pixels> {
    decode(reader, path, bytes)?
        .frames
        .into_iter()
        .next()
        .map(|frame| frame.pixels)
        .ok_or_else(|| Error::new("there are no frames"))
}

struct Layer {
    /// Counting the groups that it is in.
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
    /// By id: a tile's size, and all tiles one under the other.
    tilesets: HashMap<u32, ([u32; 2], Vec<u8>)>,
    contents: Vec<Content>,
    /// For each frame.
    cels: Vec<Vec<Cel>>,
    frame_count: usize,
    sheet: Sheet,
}

pub(super) fn decode(reader: &mut Reader, path: &str, bytes: &[u8]) -> Result<Sheet> {
    if !cfg!(feature = "aseprite") {
        return Err(crate::missing_feature("aseprite", "Aseprite files"));
    }
    let mut bytes = Bytes(bytes);
    let mut header = bytes.part(128)?;
    let (frame_count, size) = (header.skip(6)?.word()?.into(), [header.word()?.into(), header.word()?.into()]);
    let pixel_bytes = match header.word()? {
        bits @ (8 | 16 | 32) => usize::from(bits / 8),
        bits => return Err(Error::new(format!("a pixel has 8, 16 or 32 bits, not {bits}"))),
    };
    let (flags, transparent_index) = (header.dword()?, header.skip(10)?.byte()?);
    let mut file = File {
        size,
        pixel_bytes,
        flags,
        transparent_index,
        frame_count,
        palette: vec![Color::TRANSPARENT; 256],
        ..File::default()
    };
    for index in 0..frame_count {
        file.frame(reader, path, &mut bytes, index).map_err(|error| error.at(format_args!("frame {index}")))?;
    }
    Ok(file.sheet)
}

impl File {
    fn frame(&mut self, reader: &mut Reader, path: &str, bytes: &mut Bytes, index: usize) -> Result<()> {
        reader.claim_pixels(self.size[0], self.size[1])?;
        let mut frame = bytes.sized_part()?;
        if frame.word()? != 0xf1fa {
            return Err(Error::new("its header is damaged"));
        }
        let (old_count, milliseconds, count) = (frame.word()?, frame.word()?, frame.skip(2)?.dword()?);
        self.cels.push(Vec::new());
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = frame.sized_part()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => self.old_palette(chunk, 1)?,
                0x0011 if !self.has_new_palette => self.old_palette(chunk, 4)?,
                0x2004 => self.layer(reader, path, chunk)?,
                0x2005 => self.cel(reader, chunk)?,
                0x2018 => self.tags(chunk)?,
                0x2019 => self.new_palette(chunk)?,
                0x2022 => self.slice(chunk)?,
                0x2023 => self.tileset(reader, chunk)?,
                _ => {}
            }
        }
        let pixels = self.compose(reader)?;
        self.sheet.frames.push(Frame { name: index.to_string(), pixels, seconds: f64::from(milliseconds) / 1000.0 });
        Ok(())
    }

    fn layer(&mut self, reader: &mut Reader, path: &str, mut chunk: Bytes) -> Result<()> {
        const MOST_LAYERS: usize = 10_000;
        let (flags, kind, depth, mode, opacity) =
            (chunk.word()?, chunk.word()?, chunk.word()?, chunk.skip(4)?.word()?, chunk.byte()?);
        let (name, tileset) = (chunk.skip(3)?.text()?, if kind == 2 { chunk.dword()? } else { 0 });
        if mode > blend::LAST_MODE || self.layers.len() >= MOST_LAYERS {
            return Err(Error::new(format!(
                "layer {name:?} has the unknown blend mode {mode}, or is past the limit of {MOST_LAYERS} layers"
            )));
        }
        let (is_group, parent) = (kind == 1, self.layers.iter().rfind(|layer| layer.depth < depth));
        let has_opacity = self.flags & if is_group { 2 } else { 1 } != 0;
        if is_group && has_opacity && (mode != 0 || opacity != 255) {
            reader.warn(
                path,
                format_args!(
                    "group {name:?} is not blended as a whole: its opacity goes to each layer, and its mode is left out"
                ),
            );
        }
        let opacity =
            parent.map_or(1.0, |parent| parent.opacity) * if has_opacity { f32::from(opacity) / 255.0 } else { 1.0 };
        let is_reference = flags & 64 != 0;
        let is_shown = flags & 1 != 0 && !is_reference && parent.is_none_or(|parent| parent.is_shown);
        self.layers.push(Layer { is_shown, is_background: flags & 8 != 0, depth, mode, opacity, tileset });
        Ok(())
    }

    /// `scale` is 4 where channels go up to 63.
    fn old_palette(&mut self, mut chunk: Bytes, scale: u8) -> Result<()> {
        let mut index = 0;
        for _ in 0..chunk.word()? {
            index += usize::from(chunk.byte()?);
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [r, g, b] = chunk
                    .array()?
                    .map(|channel| channel.saturating_mul(scale) | if scale > 1 { channel >> 4 } else { 0 });
                self.palette.get_mut(index).into_iter().for_each(|entry| *entry = Color::rgb(r, g, b));
                index += 1;
            }
        }
        Ok(())
    }

    fn new_palette(&mut self, mut chunk: Bytes) -> Result<()> {
        self.has_new_palette = true;
        let (first, last) = (chunk.skip(4)?.dword()?, chunk.dword()?);
        chunk.skip(8)?;
        for index in first..=last {
            let (has_name, [r, g, b, a]) = (chunk.word()? & 1 != 0, chunk.array()?);
            self.palette.get_mut(index as usize).into_iter().for_each(|entry| *entry = Color::rgba(r, g, b, a));
            if has_name {
                chunk.text()?;
            }
        }
        Ok(())
    }

    fn tags(&mut self, mut chunk: Bytes) -> Result<()> {
        let count = chunk.word()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (range, direction, repeats) =
                ([chunk.word()?.into(), chunk.word()?.into()], chunk.byte()?, chunk.word()?);
            self.sheet.add_clip(Clip::from_tag(
                &chunk.skip(10)?.text()?,
                range,
                direction.into(),
                repeats.into(),
                self.frame_count,
            )?)?;
        }
        Ok(())
    }

    fn slice(&mut self, mut chunk: Bytes) -> Result<()> {
        let (keys, name) = (chunk.dword()?, chunk.skip(8)?.text()?);
        if keys > 0 {
            let rect = [chunk.skip(4)?.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?]
                .map(|value| f64::from(value as i32));
            self.sheet.slices.push(Slice { name, rect });
        }
        Ok(())
    }
}
