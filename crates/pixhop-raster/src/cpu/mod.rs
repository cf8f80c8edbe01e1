//! The fast CPU renderer.
//!
//! 1. [`damage`] compares the list with the last one, to find the cells that may have changed.
//! 2. The frame is cut into bands that fit the cache, and [`workers`] share them out.
//! 3. In a band, [`survey`] looks whether much is unchanged or hidden. If not, [`direct`] paints all of it.
//! 4. Otherwise [`visibility`] walks the commands front to back and notes which groups of pixels each one shows.
//! 5. [`paint`] draws only those, back to front. Both painters use the arithmetic of [`group`].
//!
//! A *group* is 8 pixels in a row, a *cell* is 8 groups one above the other, a *block* is 8 cells in a row (so its
//! groups are the bits of a `u64`), and a *band* is a few rows of blocks across the frame.

mod cell;
mod damage;
mod direct;
mod enlarging;
mod group;
mod masks;
mod paint;
mod row_index;
mod sample;
mod survey;
mod visibility;
mod workers;

use std::sync::{Mutex, PoisonError};

use fearless_simd::{Level, dispatch};

use crate::frame::{BLOCK_HEIGHT, BLOCK_WIDTH};
use crate::{Bounds, DrawList, Frame, Textures};
use damage::Damage;
use survey::Way;
use visibility::Visibility;
use workers::Workers;

const GROUP_WIDTH: usize = 8;
/// A block is this many groups, or cells, wide.
const BLOCK_CELLS: usize = BLOCK_WIDTH / GROUP_WIDTH;
const BAND_HEIGHT: usize = crate::texture::MASK_ROWS;
const BAND_BLOCKS: usize = BAND_HEIGHT / BLOCK_HEIGHT;

/// Below this many cells, waking another thread takes longer than painting them.
const CELLS_WORTH_SHARING: usize = 1500;

/// A set of vector instructions.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(Level);

impl SimdLevel {
    /// Every set that this processor has, best first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let levels = [
            best.as_avx512().map(Level::Avx512),
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let levels = [Some(best)];
        levels.into_iter().flatten().map(Self).collect()
    }
}

/// What every band of a frame reads.
struct Scene<'a> {
    list: &'a DrawList,
    textures: &'a Textures,
    damage: &'a Damage,
}

/// Draws lists, each time repainting only what differs from the list before.
pub struct Renderer {
    level: Level,
    frame: Frame,
    previous: DrawList,
    /// The revision of the textures that the frame shows; `None` if the frame cannot be reused.
    revision: Option<u64>,
    damage: Damage,
    workers: Workers,
    scratch: Vec<Mutex<Visibility>>,
}

impl Renderer {
    /// A renderer that uses up to `threads` threads, the caller's included.
    pub fn new(threads: usize) -> Self {
        Self::with_level(threads, SimdLevel(Level::new()))
    }

    /// A renderer that uses these instructions rather than the best.
    pub fn with_level(threads: usize, level: SimdLevel) -> Self {
        let SimdLevel(level) = level;
        let workers = Workers::new(threads);
        Self {
            level,
            frame: Frame::default(),
            previous: DrawList::default(),
            revision: None,
            damage: Damage::default(),
            scratch: (0..workers.count()).map(|_| Mutex::default()).collect(),
            workers,
        }
    }

    /// How many frames have been large enough to offer to the other threads.
    pub fn shared_frames(&self) -> u64 {
        self.workers.rounds()
    }

    /// Makes the next frame a full repaint.
    pub fn forget_frame(&mut self) {
        self.revision = None;
    }

    /// Draws `list`, which it keeps; `list` gets an older one's memory, and must be reset before it is used again.
    /// `textures` must be the same store every time.
    pub fn render(&mut self, list: &mut DrawList, textures: &Textures) {
        let whole = self.begin(list);
        match self.revision.replace(textures.revision()) {
            Some(revision) => self.damage.add_changes(&self.previous, list, textures, revision),
            None => self.damage.add(whole),
        }
        self.paint_damage(list, textures);
        std::mem::swap(&mut self.previous, list);
    }

    /// Draws `list` only round the commands made since `mark`. The frame is right in the [repainted](Self::repainted)
    /// areas alone.
    pub fn render_additions(&mut self, list: &DrawList, mark: usize, textures: &Textures) {
        self.begin(list);
        self.forget_frame();
        for command in &list.commands[mark..] {
            self.damage.add(command.bounds);
        }
        self.paint_damage(list, textures);
    }

    /// Returns the whole of the frame.
    fn begin(&mut self, list: &DrawList) -> Bounds {
        let [width, height] = list.size();
        if [width, height] != [self.frame.width(), self.frame.height()] {
            self.frame = Frame::new(width, height);
            self.forget_frame();
        }
        self.damage.reset(width, height);
        Bounds::of_size(width, height)
    }

    fn paint_damage(&mut self, list: &DrawList, textures: &Textures) {
        let cells = self.damage.cell_count();
        if cells == 0 {
            return;
        }
        for visibility in self.scratch.iter_mut().flat_map(Mutex::get_mut) {
            visibility.rows.begin_frame(list);
        }
        let scene = Scene { list, textures, damage: &self.damage };
        let stride = self.frame.stride();
        let bands = Mutex::new(self.frame.rows_mut().chunks_mut(stride * BAND_HEIGHT).enumerate());
        let level = self.level;
        let scratch = &self.scratch;
        let work = |thread: usize| {
            let visibility = &mut *scratch[thread].lock().unwrap_or_else(PoisonError::into_inner);
            // Working from opposite ends tends to give a core the bands that are still in its cache.
            let next = || {
                bands.lock().map(|mut bands| if thread.is_multiple_of(2) { bands.next() } else { bands.next_back() })
            };
            while let Ok(Some((band, pixels))) = next() {
                if scene.damage.cells_in_band(band) == 0 {
                    continue;
                }
                match dispatch!(level, simd => survey::survey(simd, &scene, band, visibility)) {
                    Way::Everything { is_covered } => {
                        if !is_covered {
                            pixels.fill(0);
                        }
                        let top = (band * BAND_HEIGHT) as i16;
                        let rows = (pixels.len() / stride) as i16;
                        let Visibility { listed, shapes, .. } = visibility;
                        dispatch!(level, simd => direct::Band { simd, pixels, stride, top, rows }.paint(&scene, listed, shapes));
                    }
                    Way::WhatShows => {
                        dispatch!(level, simd => visibility.find(simd, &scene, band));
                        dispatch!(level, simd => paint::paint(simd, &scene, visibility, band, pixels, stride));
                    }
                }
            }
        };
        if cells >= CELLS_WORTH_SHARING {
            self.workers.run(&work);
        } else {
            work(0);
        }

        // Any thread may get the busiest band next time, and should not have to allocate for it.
        let mut most = [0; 6];
        for visibility in self.scratch.iter_mut().flat_map(Mutex::get_mut) {
            most = visibility.reserve(most);
        }
        for visibility in self.scratch.iter_mut().flat_map(Mutex::get_mut) {
            visibility.reserve(most);
        }
    }

    /// What was drawn last.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// How many pixels the last call to [`Renderer::render`] repainted, counting whole cells.
    pub fn repainted_pixels(&self) -> usize {
        (self.damage.cell_count() * BLOCK_HEIGHT * BLOCK_HEIGHT)
            .min(self.frame.width() as usize * self.frame.height() as usize)
    }

    /// The areas that the last call to [`Renderer::render`] repainted, from the top down. They do not overlap.
    pub fn repainted(&self) -> impl Iterator<Item = Bounds> + '_ {
        self.damage.areas()
    }
}
