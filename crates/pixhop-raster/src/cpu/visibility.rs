//! Walks a band's commands front to back, and notes the groups in which each can be seen.
//!
//! A bit for each pixel says whether it is still open: damaged, and not yet hidden by something opaque. Painting a
//! whole group when only part of it is open is harmless, since what hides the rest is painted afterwards.

use fearless_simd::{prelude::*, u8x64, u64x8};

use super::row_index::CHUNK;
use super::{BAND_BLOCKS, BAND_HEIGHT, BLOCK_HEIGHT, BLOCK_WIDTH, Scene};
use crate::list::{Command, Source};
use crate::shape::Crossings;
use crate::texture::Texture;

/// A bit for each pixel of a block, a word for each row.
pub(super) type BlockMask = [u64; BLOCK_HEIGHT];

/// Stands for the transparent frame behind all commands.
pub(super) const BACKDROP: u32 = u32::MAX;

/// The part of one command that shows in one block.
#[derive(Clone, Copy)]
pub(super) struct Fragment {
    pub command: u32,
    pub column: u16,
    pub row: u16,
    /// Groups that the source replaces.
    pub copy: u64,
    /// Groups that need blending. Unless the command is a plain blit, it has a mask in [`Visibility::masks`] too.
    pub blend: u64,
}

#[derive(Default)]
pub(super) struct Visibility {
    /// Front to back.
    pub fragments: Vec<Fragment>,
    pub masks: Vec<BlockMask>,
    /// For each column of blocks.
    open: Vec<[BlockMask; BAND_BLOCKS]>,
    /// The pixels that the current command covers, for each column of blocks.
    area: Vec<[BlockMask; BAND_BLOCKS]>,
    crossings: Crossings,
}

#[inline(always)]
fn groups_with_any<S: Simd>(pixels: u64x8<S>) -> u64 {
    !pixels.bitcast::<u8x64<S>>().simd_eq(0).to_bitmask()
}

#[inline(always)]
fn groups_with_all<S: Simd>(pixels: u64x8<S>) -> u64 {
    pixels.bitcast::<u8x64<S>>().simd_eq(255).to_bitmask()
}

/// The part of a texture's `mask` under a block whose corner lies on texel `x`, `y`.
#[inline(always)]
fn mask_under<S: Simd>(simd: S, texture: &Texture, mask: &[u64], x: i32, y: i32) -> u64x8<S> {
    let (left, shift) = (texture.mask_index(x, y) as u32 as usize, x as u32 % 64);
    let right = (left + texture.mask_stride()) as u32 as usize;
    let (left, right) =
        (u64x8::from_slice(simd, &mask[left..left + 8]), u64x8::from_slice(simd, &mask[right..right + 8]));
    (left >> shift) | ((right + right) << (63 - shift))
}

impl Visibility {
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, scene: &Scene, band: usize) {
        self.fragments.clear();
        self.masks.clear();
        self.open_damaged(scene, band);
        let top = (band * BAND_HEIGHT) as i32;
        let mut closed_columns = 0;
        for chunk in (0..scene.rows.chunk_count()).rev() {
            let mut reaching = scene.rows.reaching(simd, chunk, top as i16, (top + BAND_HEIGHT as i32) as i16);
            if reaching == 0 {
                continue;
            }
            let is_closed =
                |column: &&[BlockMask; BAND_BLOCKS]| column.as_flattened().iter().fold(0, |any, row| any | row) == 0;
            closed_columns += self.open[closed_columns..].iter().take_while(is_closed).count();
            if closed_columns == self.open.len() {
                return;
            }
            while let Some(lane) = reaching.checked_ilog2() {
                reaching ^= 1 << lane;
                self.add(simd, scene, chunk * CHUNK + lane as usize, top);
            }
        }
        for (column, blocks) in self.open.iter().enumerate() {
            for (row, open) in blocks.iter().enumerate() {
                let copy = groups_with_any(u64x8::from_slice(simd, open));
                if copy != 0 {
                    self.fragments.push(Fragment {
                        command: BACKDROP,
                        column: column as u16,
                        row: row as u16,
                        copy,
                        blend: 0,
                    });
                }
            }
        }
    }

    #[inline(always)]
    fn open_damaged(&mut self, scene: &Scene, band: usize) {
        let [width, height] = scene.list.size().map(|side| side as usize);
        let columns = width.div_ceil(BLOCK_WIDTH);
        self.area.resize(columns, Default::default());
        self.open.resize(columns, Default::default());
        for (column, blocks) in self.open.iter_mut().enumerate() {
            let in_frame = u64::MAX >> ((column + 1) * BLOCK_WIDTH).saturating_sub(width);
            for (row, block) in blocks.iter_mut().enumerate() {
                let cells = scene.damage.cells(column, band * BAND_BLOCKS + row);
                *block = [u64::from_le_bytes(std::array::from_fn(|cell| (cells >> cell & 1) * 255)) & in_frame;
                    BLOCK_HEIGHT];
            }
            blocks.as_flattened_mut()[(height - band * BAND_HEIGHT).min(BAND_HEIGHT)..].fill(0);
        }
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, scene: &Scene, index: usize, band_top: i32) {
        let command = &scene.list.commands[index];
        let bounds = command.bounds;
        let columns = bounds.left as usize / BLOCK_WIDTH..(bounds.right as usize).div_ceil(BLOCK_WIDTH);
        let in_band = |y: i16| (i32::from(y) - band_top).clamp(0, BAND_HEIGHT as i32) as usize;
        let lines = in_band(bounds.top)..in_band(bounds.bottom);
        let rows = lines.start / BLOCK_HEIGHT..lines.end.div_ceil(BLOCK_HEIGHT).min(BAND_BLOCKS);
        let Source::Blit { texture, orientation, is_plain: true, x, y } = command.source else {
            return self.add_masked(simd, scene, index, band_top, [columns, rows, lines]);
        };
        let texture = scene.textures.oriented(texture, orientation);
        for column in columns {
            let (blocks, x) = (&mut self.open[column], (column * BLOCK_WIDTH) as i32 - i32::from(x));
            for row in rows.clone() {
                let y = band_top + (row * BLOCK_HEIGHT) as i32 - i32::from(y);
                let open = u64x8::from_slice(simd, &blocks[row]);
                let shown = groups_with_any(mask_under(simd, texture, &texture.ink, x, y) & open);
                if shown != 0 {
                    let solid = mask_under(simd, texture, &texture.solid, x, y);
                    (open & !solid).store_slice(&mut blocks[row]);
                    let copy = shown & groups_with_all(solid);
                    let (command, column, row) = (index as u32, column as u16, row as u16);
                    self.fragments.push(Fragment { command, column, row, copy, blend: shown & !copy });
                }
            }
        }
    }

    /// Adds a command that is clipped, tinted, transformed or a shape.
    #[inline(always)]
    fn add_masked<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        index: usize,
        band_top: i32,
        [columns, rows, lines]: [std::ops::Range<usize>; 3],
    ) {
        let command = &scene.list.commands[index];
        let mut any_open = u64x8::splat(simd, 0);
        for blocks in &self.open[columns.clone()] {
            for block in &blocks[rows.clone()] {
                any_open |= u64x8::from_slice(simd, block);
            }
        }
        if groups_with_any(any_open) == 0 {
            return;
        }
        self.trace_area(scene, command, band_top, columns.clone(), lines);
        let can_hide = command.style.can_hide();
        for column in columns {
            for row in rows.clone() {
                let open = u64x8::from_slice(simd, &self.open[column][row]);
                let mut ink = u64x8::from_slice(simd, &self.area[column][row]);
                let solid = match command.source {
                    Source::Blit { texture, orientation, x, y, .. } => {
                        let texture = scene.textures.oriented(texture, orientation);
                        let x = (column * BLOCK_WIDTH) as i32 - i32::from(x);
                        let y = band_top + (row * BLOCK_HEIGHT) as i32 - i32::from(y);
                        ink &= mask_under(simd, texture, &texture.ink, x, y);
                        ink & mask_under(simd, texture, &texture.solid, x, y)
                    }
                    Source::Mapped { texture, .. } if !scene.textures.upright(texture).is_opaque => {
                        u64x8::splat(simd, 0)
                    }
                    _ => ink,
                };
                let shown = groups_with_any(ink & open);
                if shown != 0 {
                    let mut copy = 0;
                    if can_hide {
                        (open & !solid).store_slice(&mut self.open[column][row]);
                        copy = shown & groups_with_all(solid);
                    }
                    let (command, column, row) = (index as u32, column as u16, row as u16);
                    self.fragments.push(Fragment { command, column, row, copy, blend: shown & !copy });
                    self.masks.push(ink.to_array());
                }
            }
        }
    }

    #[inline(always)]
    fn trace_area(
        &mut self,
        scene: &Scene,
        command: &Command,
        band_top: i32,
        columns: std::ops::Range<usize>,
        lines: std::ops::Range<usize>,
    ) {
        self.area[columns].fill(Default::default());
        for line in lines {
            scene.list.spans(command, band_top + line as i32, &mut self.crossings, |from, to| {
                let (mut from, to) = (from as usize, to as usize);
                while from < to {
                    let (column, bit) = (from / BLOCK_WIDTH, from % BLOCK_WIDTH);
                    let count = (to - from).min(BLOCK_WIDTH - bit);
                    self.area[column].as_flattened_mut()[line] |= u64::MAX >> (BLOCK_WIDTH - count) << bit;
                    from += count;
                }
            });
        }
    }

    /// Grows its lists to at least these capacities, and returns the capacities that they then have.
    pub fn reserve(&mut self, [fragments, masks, crossings]: [usize; 3]) -> [usize; 3] {
        fn grow<T>(list: &mut Vec<T>, capacity: usize) -> usize {
            list.clear();
            list.reserve_exact(capacity);
            list.capacity()
        }
        [grow(&mut self.fragments, fragments), grow(&mut self.masks, masks), grow(&mut self.crossings, crossings)]
    }
}
