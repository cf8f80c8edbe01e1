//! Cels, the pictures that a frame's layers hold, and how they make the frame.

use pixhop_raster::{Color, Pixels};

use super::{Bytes, File, blend};
use crate::compression::unpack;
use crate::{Error, Reader, Result};

#[derive(Clone, Copy)]
pub(super) struct Cel {
    layer: usize,
    position: [i32; 2],
    opacity: f32,
    /// How many layers it is moved toward the front.
    z: i32,
    /// Its index in [`File::contents`], which linked cels share.
    content: usize,
}

/// Pixels in the file's own format.
pub(super) struct Content {
    size: [u32; 2],
    bytes: Vec<u8>,
}

impl File {
    pub(super) fn tileset(&mut self, reader: &mut Reader, mut chunk: Bytes) -> Result<()> {
        let (id, flags, count, size) =
            (chunk.dword()?, chunk.dword()?, chunk.dword()?, [chunk.word()?, chunk.word()?].map(u32::from));
        let name = chunk.skip(16)?.text()?;
        if flags & 2 == 0 {
            return Err(Error::new(format!("tileset {name:?} is kept in another file, which is not supported")));
        }
        let pixels = u64::from(size[0]) * u64::from(size[1]) * u64::from(count);
        reader.claim(pixels)?;
        let packed = chunk.skip(if flags & 1 != 0 { 12 } else { 4 })?.0;
        self.tilesets.insert(id, (size, unpack("zlib", packed, pixels as usize * self.pixel_bytes)?));
        Ok(())
    }

    pub(super) fn cel(&mut self, reader: &mut Reader, mut chunk: Bytes) -> Result<()> {
        let (layer, position, opacity) = (usize::from(chunk.word()?), [chunk.short()?, chunk.short()?], chunk.byte()?);
        let (kind, z) = (chunk.word()?, chunk.short()?);
        let tileset = self
            .layers
            .get(layer)
            .ok_or_else(|| Error::new(format!("a cel is on layer {layer}, which does not exist")))?
            .tileset;
        let mut cel = Cel { layer, position, opacity: f32::from(opacity) / 255.0, z, content: self.contents.len() };
        chunk.skip(5)?;
        if kind == 1 {
            let frame = chunk.word()?;
            let linked =
                self.cels.get(usize::from(frame)).and_then(|cels| cels.iter().find(|other| other.layer == layer));
            cel = Cel {
                z,
                ..*linked.ok_or_else(|| Error::new(format!("a cel is linked to frame {frame}, which has none")))?
            };
        } else {
            let size = [chunk.word()?, chunk.word()?].map(u32::from);
            reader.claim_pixels(size[0], size[1])?;
            let length = size[0] as usize * size[1] as usize * self.pixel_bytes;
            self.contents.push(match kind {
                0 => Content { size, bytes: chunk.part(length)?.0.to_vec() },
                2 => Content { size, bytes: unpack("zlib", chunk.0, length)? },
                3 => self.tilemap(reader, chunk, size, tileset)?,
                _ => return Err(Error::new(format!("cels of type {kind} are not supported"))),
            });
        }
        self.cels.last_mut().into_iter().for_each(|cels| cels.push(cel));
        Ok(())
    }

    fn tilemap(
        &self,
        reader: &mut Reader,
        mut chunk: Bytes,
        [columns, rows]: [u32; 2],
        tileset: u32,
    ) -> Result<Content> {
        let (bits, id_mask, flip_masks) =
            (chunk.word()?, chunk.dword()?, [chunk.dword()?, chunk.dword()?, chunk.dword()?]);
        let found = self.tilesets.get(&tileset).filter(|_| bits == 32);
        let &([width, height], ref tiles) =
            found.ok_or_else(|| Error::new("a tilemap has no tileset, or its ids are not 32 bits"))?;
        let ids = unpack("zlib", chunk.skip(10)?.0, columns as usize * rows as usize * 4)?;
        let size = [columns * width, rows * height];
        reader.claim_pixels(size[0], size[1])?;
        let mut bytes = Vec::new();
        for (x, y) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
            let entry = u32::from_le_bytes(ids.as_chunks().0[(y / height * columns + x / width) as usize]);
            let [flip_x, flip_y, diagonal] = flip_masks.map(|mask| entry & mask != 0);
            let (x, y) = (
                if flip_x { width - 1 - x % width } else { x % width },
                if flip_y { height - 1 - y % height } else { y % height },
            );
            let (x, y) = if diagonal && width == height { (y, x) } else { (x, y) };
            let at = ((u64::from(entry & id_mask) * u64::from(height) + u64::from(y)) * u64::from(width)
                + u64::from(x))
                * self.pixel_bytes as u64;
            let pixel = usize::try_from(at).ok().and_then(|at| tiles.get(at..)?.get(..self.pixel_bytes));
            bytes.extend(
                pixel.ok_or_else(|| {
                    Error::new(format!("a tilemap uses tile {}, which does not exist", entry & id_mask))
                })?,
            );
        }
        Ok(Content { size, bytes })
    }

    /// The frame that was read last.
    pub(super) fn compose(&self, reader: &mut Reader) -> Result<Pixels> {
        let mut cels: Vec<&Cel> =
            self.cels.last().into_iter().flatten().filter(|cel| self.layers[cel.layer].is_shown).collect();
        cels.sort_by_key(|cel| (cel.layer as i32 + cel.z, cel.z));
        let mut frame = Pixels::new(self.size[0], self.size[1], Color::TRANSPARENT);
        for cel in cels {
            let (layer, Content { size, bytes }) = (&self.layers[cel.layer], &self.contents[cel.content]);
            // Linked cels cost no memory, but they do cost time.
            reader.claim(u64::from(size[0]) * u64::from(size[1]) / 2)?;
            for (pixel, index) in bytes.chunks_exact(self.pixel_bytes).zip(0..) {
                let color = match *pixel {
                    [r, g, b, a] => Color::rgba(r, g, b, a),
                    [gray, a] => Color::rgba(gray, gray, gray, a),
                    [index] if index != self.transparent_index || layer.is_background => {
                        self.palette[usize::from(index)]
                    }
                    _ => Color::TRANSPARENT,
                };
                let (x, y) = (
                    (index % size[0]).wrapping_add_signed(cel.position[0]),
                    (index / size[0]).wrapping_add_signed(cel.position[1]),
                );
                if color.a > 0 {
                    frame.set(x, y, blend::blend(layer.mode, frame.get(x, y), color, cel.opacity * layer.opacity));
                }
            }
        }
        Ok(frame)
    }
}
