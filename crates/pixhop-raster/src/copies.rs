//! Copies of what is often drawn stretched or tinted, and of small circles. A copy is as quick as a plain image.
//!
//! A copy is made only once it has been wanted often enough to pay, and has exactly the pixels that it stands for.

use rustc_hash::FxHashMap;

use crate::mapping::{FRACTION_BITS, Mapping};
use crate::texture::Texture;
use crate::{Bounds, Filter, Orientation, Quad, SharedTexture, TextureId, Textures, pixel, reference};

/// Stretching is slow enough for a copy to pay over many frames. The rest are not, so their uses must be in one frame.
const USES_THAT_PAY: u32 = 8;
const MOST_PIXELS_A_COPY: usize = 4 << 20;
/// Smoothing and tinting are slower to copy, and would make a frame late for more pixels than these.
const MOST_PIXELS_A_SLOW_COPY: usize = 200_000;
const MOST_BYTES: usize = 48 << 20;
/// No more copies are begun in a frame that has made this many bytes of them, so that no frame is late.
const MOST_BYTES_A_FRAME: usize = 1 << 20;
/// Uses are counted for this many recipes at once.
const MOST_RECIPES: usize = 8192;
/// What has not been wanted for this many frames is dropped. When there is no room, the shorter time counts.
const FRAMES_KEPT: u32 = 300;
const FRAMES_KEPT_WHEN_FULL: u32 = 8;

const LARGEST_DISC: f64 = 32.0;
const TOO_NEAR_TO_TELL: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(crate) enum Recipe {
    Stretched([u16; 2], Orientation, Filter),
    Tinted(u32, Orientation),
    /// A circle of this tint and [`disc_number`]. It is made from no texture.
    Disc(u32, u16),
}

impl Recipe {
    /// One number is much quicker to look up than the parts.
    #[inline(always)]
    fn number(self) -> u64 {
        let (kind, first, second) = match self {
            Self::Stretched([width, height], orientation, filter) => {
                let manner = 2 * orientation.index() as u16 + u16::from(filter == Filter::Bilinear);
                (0, u32::from(width) << u16::BITS | u32::from(height), manner)
            }
            Self::Tinted(tint, orientation) => (1, tint, orientation.index() as u16),
            Self::Disc(tint, number) => (2, tint, number),
        };
        (kind << u16::BITS | u64::from(second)) << u32::BITS | u64::from(first)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ready {
    pub texture: TextureId,
    /// Whether it is right even when its left or its top is cut off. Stretching is rounded from there.
    pub may_be_cut: bool,
}

struct Entry {
    ready: Option<Ready>,
    uses: u32,
    last_frame: u32,
    /// The store's revision when the counting began.
    revision: u64,
}

#[derive(Default)]
pub(crate) struct Copies {
    is_on: bool,
    entries: FxHashMap<(TextureId, u64), Entry>,
    /// Copies of textures that have changed since. The frame's list may still refer to them.
    outdated: Vec<TextureId>,
    frame: u32,
    bytes: usize,
    bytes_this_frame: usize,
}

impl Textures {
    /// Call it before each frame is recorded. Copies only help the CPU renderer.
    pub fn begin_frame(&mut self, makes_copies: bool) {
        let copies = &mut self.copies;
        copies.is_on = makes_copies;
        copies.frame = copies.frame.wrapping_add(1);
        copies.bytes_this_frame = 0;
        let is_full = copies.entries.len() >= MOST_RECIPES || copies.bytes >= MOST_BYTES;
        let frames_kept = if is_full { FRAMES_KEPT_WHEN_FULL } else { FRAMES_KEPT };
        if copies.frame.is_multiple_of(frames_kept) {
            let is_old = |entry: &Entry| copies.frame.wrapping_sub(entry.last_frame) > frames_kept;
            for (_, entry) in copies.entries.extract_if(|_, entry| is_old(entry)) {
                copies.outdated.extend(entry.ready.map(|ready| ready.texture));
            }
        }
        while let Some(texture) = self.copies.outdated.pop() {
            self.copies.bytes -= self.shared(texture).bytes();
            self.give_back(texture);
        }
    }

    /// How much memory the copies take.
    pub fn bytes_of_copies(&self) -> usize {
        self.copies.bytes
    }

    /// Counts a use of a recipe, and returns its copy if there is one.
    #[inline(always)]
    pub(crate) fn copy(&mut self, texture: TextureId, recipe: Recipe) -> Option<Ready> {
        let changed_at = self.changed_at(texture);
        let frame = self.copies.frame;
        if let Some(entry) = self.copies.entries.get_mut(&(texture, recipe.number()))
            && entry.ready.is_some()
            && entry.revision >= changed_at
        {
            entry.last_frame = frame;
            return entry.ready;
        }
        self.count_use(texture, recipe)
    }

    fn count_use(&mut self, texture: TextureId, recipe: Recipe) -> Option<Ready> {
        let changed_at = self.changed_at(texture);
        let fresh = Entry { ready: None, uses: 0, last_frame: self.copies.frame, revision: self.revision() };
        let [width, height] = match recipe {
            Recipe::Stretched(size, ..) => size.map(usize::from),
            Recipe::Disc(_, number) => [2 * disc_reach(number); 2],
            Recipe::Tinted(..) => self.size(texture).map(|side| side as usize),
        };
        let is_quick = matches!(recipe, Recipe::Stretched(.., Filter::Nearest));
        let most_pixels = if is_quick { MOST_PIXELS_A_COPY } else { MOST_PIXELS_A_SLOW_COPY };
        let copies = &mut self.copies;
        let is_full = copies.entries.len() >= MOST_RECIPES || copies.bytes >= MOST_BYTES;
        if !copies.is_on || is_full || width * height > most_pixels {
            return None;
        }
        let entry = copies.entries.entry((texture, recipe.number())).or_insert(Entry { ..fresh });
        let is_another_frame = entry.last_frame != copies.frame;
        if entry.revision < changed_at || is_another_frame && !matches!(recipe, Recipe::Stretched(..)) {
            copies.outdated.extend(entry.ready.map(|ready| ready.texture));
            *entry = fresh;
        }
        entry.last_frame = copies.frame;
        entry.uses = entry.uses.saturating_add(1);
        if entry.uses < USES_THAT_PAY || copies.bytes_this_frame >= MOST_BYTES_A_FRAME {
            return None;
        }

        let (made, may_be_cut) = make(self.upright(texture), recipe)?;
        let made = SharedTexture::new(made);
        self.copies.bytes += made.bytes();
        self.copies.bytes_this_frame += made.bytes();
        let ready = Some(Ready { texture: self.lend(made), may_be_cut });
        self.copies.entries.get_mut(&(texture, recipe.number()))?.ready = ready;
        ready
    }
}

/// Tells apart the small circles that are centred between pixels. The square of a pixel's distance from such a centre
/// is a half more than an even number, so all radii whose squares lie between two of those cover the same pixels.
#[inline]
pub(crate) fn disc_number(radius: f64) -> Option<u16> {
    let steps = (radius * radius + 1.5) / 2.0;
    let number = steps as u16;
    let is_clear = (TOO_NEAR_TO_TELL..1.0 - TOO_NEAR_TO_TELL).contains(&(steps - f64::from(number)));
    if radius > 0.0 && radius <= LARGEST_DISC && is_clear { Some(number) } else { None }
}

/// How many pixels a disc reaches from its centre.
fn disc_reach(number: u16) -> usize {
    ((2.0 * f64::from(number)).sqrt() + 0.5) as usize
}

/// Returns the copy, and whether it may be cut.
fn make(source: &Texture, recipe: Recipe) -> Option<(Texture, bool)> {
    match recipe {
        Recipe::Tinted(tint, orientation) => {
            let size = [source.width, source.height];
            let tinted = Texture::from_fn(orientation.size(size), |x, y| {
                let [x, y] = orientation.source(size, x, y);
                pixel::tint(source.texel(x, y), tint)
            });
            Some((tinted, true))
        }
        Recipe::Disc(tint, number) => {
            let reach = disc_reach(number);
            let square_of = |at: usize| (at as f64 + 0.5 - reach as f64).powi(2);
            let is_inside = |x, y| square_of(x) + square_of(y) < 2.0 * f64::from(number);
            Some((Texture::from_fn([2 * reach; 2], |x, y| if is_inside(x, y) { tint } else { 0 }), true))
        }
        Recipe::Stretched([width, height], orientation, filter) => {
            let quad = Quad::upright([0.0, 0.0, width.into(), height.into()]).oriented(orientation);
            let source_size = [source.width as u32, source.height as u32];
            let mapping = Mapping::new(&quad, source_size, Bounds::of_size(width.into(), height.into()), filter)?;
            let size = [width, height].map(usize::from);
            let stretched = match filter {
                Filter::Nearest => stretch_sharply(source, &mapping, size),
                Filter::Bilinear => {
                    Texture::from_fn(size, |x, y| reference::sample(source, &mapping, x as i32, y as i32))
                }
            };
            Some((stretched, mapping.is_same_from_any_corner(source_size, orientation.size(size))))
        }
    }
}

/// An upright mapping moves along a row in the same way on every row, so each column's texel is found only once.
fn stretch_sharply(source: &Texture, mapping: &Mapping, [width, height]: [usize; 2]) -> Texture {
    let index_at = |x: usize, y: usize| {
        let column = (mapping.u.at(x as i32, y as i32) >> FRACTION_BITS).clamp(0, source.width as i32 - 1);
        let row = (mapping.v.at(x as i32, y as i32) >> FRACTION_BITS).clamp(0, source.height as i32 - 1);
        source.texel_index(column, row)
    };
    let across: Vec<usize> = (0..width).map(|x| index_at(x, 0)).collect();
    let down: Vec<usize> = (0..height).map(|y| index_at(0, y).wrapping_sub(across[0])).collect();
    Texture::from_fn([width, height], |x, y| source.texels[across[x].wrapping_add(down[y])])
}
