//! Cels, the pictures that a frame's layers hold, and how they make the frame.

use pixhop_raster::{Color, Pixels};

use super::{Bytes, File, blend};
use crate::compression::unpack;
use crate::{Error, Reader, Result};

// These are the kinds of cel.
const RAW_IMAGE: u16 = 0;
const LINKED: u16 = 1;
const COMPRESSED_IMAGE: u16 = 2;
const TILEMAP: u16 = 3;

// These are bits of a tileset's flags.
const LINKS_TO_A_FILE: u32 = 1;
const HOLDS_ITS_TILES: u32 = 2;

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

pub(super) struct Tileset {
    tile_size: [u32; 2],
    /// The pixels of all the tiles, one tile under the other.
    bytes: Vec<u8>,
}

impl File {
    pub(super) fn tileset(&mut self, reader: &mut Reader, mut chunk: Bytes) -> Result<()> {
        const BASE_INDEX_AND_RESERVED_BYTES: usize = 16;
        const FILE_LINK_BYTES: usize = 8;
        const DATA_LENGTH_BYTES: usize = 4;
        let id = chunk.dword()?;
        let flags = chunk.dword()?;
        let count = chunk.dword()?;
        let width = u32::from(chunk.word()?);
        let height = u32::from(chunk.word()?);
        chunk.skip(BASE_INDEX_AND_RESERVED_BYTES)?;
        let name = chunk.text()?;
        if flags & HOLDS_ITS_TILES == 0 {
            return Err(Error::new(format!("tileset {name:?} is kept in another file, which is not supported")));
        }
        let pixels = u64::from(width) * u64::from(height) * u64::from(count);
        reader.claim(pixels)?;
        if flags & LINKS_TO_A_FILE != 0 {
            chunk.skip(FILE_LINK_BYTES)?;
        }
        chunk.skip(DATA_LENGTH_BYTES)?;
        let bytes = unpack("zlib", chunk.rest, pixels as usize * self.pixel_bytes)?;
        self.tilesets.insert(id, Tileset { tile_size: [width, height], bytes });
        Ok(())
    }

    pub(super) fn cel(&mut self, reader: &mut Reader, mut chunk: Bytes) -> Result<()> {
        const RESERVED_BYTES: usize = 5;
        let layer = usize::from(chunk.word()?);
        let position = [chunk.short()?, chunk.short()?];
        let opacity = f32::from(chunk.byte()?) / 255.0;
        let kind = chunk.word()?;
        let z = chunk.short()?;
        if layer >= self.layers.len() {
            return Err(Error::new(format!("a cel is on layer {layer}, which does not exist")));
        }
        chunk.skip(RESERVED_BYTES)?;
        let cel = if kind == LINKED {
            let frame = chunk.word()?;
            Cel { z, ..self.linked_cel(frame, layer)? }
        } else {
            let content = self.content(reader, chunk, kind, layer)?;
            self.contents.push(content);
            Cel { layer, position, opacity, z, content: self.contents.len() - 1 }
        };
        if let Some(cels) = self.cels.last_mut() {
            cels.push(cel);
        }
        Ok(())
    }

    fn linked_cel(&self, frame: u16, layer: usize) -> Result<Cel> {
        if let Some(cels) = self.cels.get(usize::from(frame))
            && let Some(cel) = cels.iter().find(|cel| cel.layer == layer)
        {
            return Ok(*cel);
        }
        Err(Error::new(format!("a cel is linked to frame {frame}, which has none")))
    }

    fn content(&self, reader: &mut Reader, mut chunk: Bytes, kind: u16, layer: usize) -> Result<Content> {
        let width = u32::from(chunk.word()?);
        let height = u32::from(chunk.word()?);
        reader.claim_pixels(width, height)?;
        let size = [width, height];
        let length = width as usize * height as usize * self.pixel_bytes;
        match kind {
            RAW_IMAGE => Ok(Content { size, bytes: chunk.part(length)?.rest.to_vec() }),
            COMPRESSED_IMAGE => Ok(Content { size, bytes: unpack("zlib", chunk.rest, length)? }),
            TILEMAP => self.tilemap(reader, chunk, size, self.layers[layer].tileset),
            _ => Err(Error::new(format!("cels of type {kind} are not supported"))),
        }
    }

    fn tilemap(
        &self,
        reader: &mut Reader,
        mut chunk: Bytes,
        [columns, rows]: [u32; 2],
        tileset: u32,
    ) -> Result<Content> {
        const RESERVED_BYTES: usize = 10;
        let entry_bits = u32::from(chunk.word()?);
        let id_mask = chunk.dword()?;
        let flip_x_mask = chunk.dword()?;
        let flip_y_mask = chunk.dword()?;
        let diagonal_mask = chunk.dword()?;
        let tileset = match self.tilesets.get(&tileset) {
            Some(tileset) if entry_bits == u32::BITS => tileset,
            _ => return Err(Error::new("a tilemap has no tileset, or its ids are not 32 bits")),
        };
        chunk.skip(RESERVED_BYTES)?;
        let unpacked = unpack("zlib", chunk.rest, columns as usize * rows as usize * size_of::<u32>())?;
        let (entries, _) = unpacked.as_chunks();

        let [tile_width, tile_height] = tileset.tile_size;
        let width = columns * tile_width;
        let height = rows * tile_height;
        reader.claim_pixels(width, height)?;
        let mut bytes = Vec::new();
        for y in 0..height {
            for x in 0..width {
                let entry = u32::from_le_bytes(entries[(y / tile_height * columns + x / tile_width) as usize]);
                let mut tile_x = x % tile_width;
                let mut tile_y = y % tile_height;
                if entry & flip_x_mask != 0 {
                    tile_x = tile_width - 1 - tile_x;
                }
                if entry & flip_y_mask != 0 {
                    tile_y = tile_height - 1 - tile_y;
                }
                if entry & diagonal_mask != 0 && tile_width == tile_height {
                    std::mem::swap(&mut tile_x, &mut tile_y);
                }
                let tile = entry & id_mask;
                let Some(pixel) = self.tile_pixel(tileset, tile, tile_x, tile_y) else {
                    return Err(Error::new(format!("a tilemap uses tile {tile}, which does not exist")));
                };
                bytes.extend(pixel);
            }
        }
        Ok(Content { size: [width, height], bytes })
    }

    /// The bytes of one pixel of a tile, or `None` if the tileset has no such tile.
    fn tile_pixel<'a>(&self, tileset: &'a Tileset, tile: u32, x: u32, y: u32) -> Option<&'a [u8]> {
        let [width, height] = tileset.tile_size.map(u64::from);
        let row = u64::from(tile) * height + u64::from(y);
        let start = (row * width + u64::from(x)) * self.pixel_bytes as u64;
        let start = usize::try_from(start).ok()?;
        tileset.bytes.get(start..)?.get(..self.pixel_bytes)
    }

    /// Draws the frame that was read last.
    pub(super) fn compose(&self, reader: &mut Reader) -> Result<Pixels> {
        let mut cels: Vec<&Cel> =
            self.cels.last().into_iter().flatten().filter(|cel| self.layers[cel.layer].is_shown).collect();
        cels.sort_by_key(|cel| (cel.layer as i32 + cel.z, cel.z));
        let [frame_width, frame_height] = self.size;
        let mut frame = Pixels::new(frame_width, frame_height, Color::TRANSPARENT);
        for cel in cels {
            let layer = &self.layers[cel.layer];
            let content = &self.contents[cel.content];
            let [width, height] = content.size;
            let [left, top] = cel.position;
            // Linked cels cost no memory, but they do cost time.
            reader.claim(u64::from(width) * u64::from(height) / 2)?;
            for (pixel, index) in content.bytes.chunks_exact(self.pixel_bytes).zip(0..) {
                let color = match *pixel {
                    [r, g, b, a] => Color::rgba(r, g, b, a),
                    [gray, a] => Color::rgba(gray, gray, gray, a),
                    [index] if index != self.transparent_index || layer.is_background => {
                        self.palette[usize::from(index)]
                    }
                    _ => Color::TRANSPARENT,
                };
                let x = (index % width).wrapping_add_signed(left);
                let y = (index / width).wrapping_add_signed(top);
                if color.a > 0 {
                    frame.set(x, y, blend::blend(layer.mode, frame.get(x, y), color, cel.opacity * layer.opacity));
                }
            }
        }
        Ok(frame)
    }
}
