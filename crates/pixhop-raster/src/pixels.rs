//! A picture that can be read and edited pixel by pixel.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering};

use crate::{Bounds, Color};

const PIXEL_BYTES: usize = 4;

/// A grid of colours with straight alpha, from the top left corner.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pixels {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
    changes: Changes,
}

/// What has been written during [`changed_area`]. It is no part of the picture's value.
#[derive(Default)]
struct Changes {
    /// It tells the watched picture from one that has been put in its place. Others have 0.
    watch: u32,
    /// The least and the greatest x and y.
    corners: [[u32; 2]; 2],
}

impl Changes {
    #[inline]
    fn add(&mut self, x: u32, y: u32) {
        let [[left, top], [right, bottom]] = self.corners;
        self.corners = [[left.min(x), top.min(y)], [right.max(x), bottom.max(y)]];
    }
}

impl Clone for Changes {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Changes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Changes {}

impl Hash for Changes {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// Lets `change` work on a picture, and returns the area that it wrote to. `None` means that it may be another picture.
pub fn changed_area(pixels: &mut Pixels, change: impl FnOnce(&mut Pixels)) -> Option<Bounds> {
    static WATCHES: AtomicU32 = AtomicU32::new(0);
    let watch = WATCHES.fetch_add(2, Ordering::Relaxed) | 1;
    pixels.changes = Changes { watch, corners: [[u32::MAX; 2], [0; 2]] };
    change(pixels);
    let [[left, top], [right, bottom]] = pixels.changes.corners.map(|corner| corner.map(f64::from));
    let area = Bounds::of_size(pixels.width, pixels.height).within([left, top, right + 1.0, bottom + 1.0]);
    if pixels.changes.watch == watch { Some(area) } else { None }
}

impl Pixels {
    /// A picture of one colour.
    pub fn new(width: u32, height: u32, color: Color) -> Self {
        let rgba = [color.r, color.g, color.b, color.a].repeat(width as usize * height as usize);
        Self { width, height, rgba, changes: Changes::default() }
    }

    /// A picture whose colour at each x and y is given by a function.
    pub fn from_fn(width: u32, height: u32, mut color_at: impl FnMut(u32, u32) -> Color) -> Self {
        let mut rgba = Vec::with_capacity(width as usize * height as usize * PIXEL_BYTES);
        for y in 0..height {
            for x in 0..width {
                let Color { r, g, b, a } = color_at(x, y);
                rgba.extend([r, g, b, a]);
            }
        }
        Self { width, height, rgba, changes: Changes::default() }
    }

    /// A picture that is typed, with a line for each row. A letter that has no colour in `palette` is transparent.
    /// A line break at the very start is skipped.
    pub fn from_text(text: &str, palette: &[(char, Color)]) -> Self {
        let rows: Vec<Vec<char>> =
            text.strip_prefix('\n').unwrap_or(text).lines().map(|line| line.chars().collect()).collect();
        let color_of = |letter| palette.iter().find(|(known, _)| Some(known) == letter).map(|&(_, color)| color);
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self::from_fn(width as u32, rows.len() as u32, |x, y| {
            color_of(rows[y as usize].get(x as usize)).unwrap_or(Color::TRANSPARENT)
        })
    }

    /// A picture from red, green, blue and alpha bytes, row by row. `None` if their number is wrong.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Option<Self> {
        let expected = u128::from(width) * u128::from(height) * PIXEL_BYTES as u128;
        if rgba.len() as u128 == expected {
            Some(Self { width, height, rgba, changes: Changes::default() })
        } else {
            None
        }
    }

    /// Its width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Its height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Red, green, blue and alpha bytes, row by row.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The colour of a pixel; transparent outside the picture.
    #[inline]
    pub fn get(&self, x: u32, y: u32) -> Color {
        self.offset(x, y).map_or(Color::TRANSPARENT, |at| {
            Color::rgba(self.rgba[at], self.rgba[at + 1], self.rgba[at + 2], self.rgba[at + 3])
        })
    }

    /// Replaces a pixel; does nothing outside the picture.
    #[inline]
    pub fn set(&mut self, x: u32, y: u32, color: Color) {
        if let Some(at) = self.offset(x, y) {
            self.rgba[at..at + PIXEL_BYTES].copy_from_slice(&[color.r, color.g, color.b, color.a]);
            self.changes.add(x, y);
        }
    }

    /// A copy of a part; transparent where that reaches outside the picture.
    pub fn cut(&self, x: u32, y: u32, width: u32, height: u32) -> Self {
        Self::from_fn(width, height, |dx, dy| self.get(x.saturating_add(dx), y.saturating_add(dy)))
    }

    /// A copy of another size, each of whose pixels is the mean of those that it covers.
    pub fn resized(&self, width: u32, height: u32) -> Self {
        let covered = |at: u32, new: u32, old: u32| {
            let edge = |at: u32| (u64::from(at) * u64::from(old) / u64::from(new)) as u32;
            edge(at)..edge(at + 1).max(edge(at) + 1)
        };
        Self::from_fn(width, height, |x, y| {
            let columns = covered(x, width, self.width);
            let rows = covered(y, height, self.height);
            // Each colour counts for as much as it is opaque, so that transparent pixels do not darken an edge.
            let mut red = 0;
            let mut green = 0;
            let mut blue = 0;
            let mut alpha = 0;
            let mut count = 0;
            for row in rows {
                for column in columns.clone() {
                    let color = self.get(column, row);
                    let weight = u64::from(color.a);
                    red += u64::from(color.r) * weight;
                    green += u64::from(color.g) * weight;
                    blue += u64::from(color.b) * weight;
                    alpha += weight;
                    count += 1;
                }
            }
            let [r, g, b] = [red, green, blue].map(|sum| (sum / alpha.max(1)) as u8);
            Color::rgba(r, g, b, (alpha / count) as u8)
        })
    }

    /// Replaces the pixels from `x`, `y` on with those of `other`, without blending.
    pub fn paste(&mut self, other: &Self, x: u32, y: u32) {
        let columns = other.width.min(self.width.saturating_sub(x)) as usize;
        self.changes.add(x, y);
        self.changes.add(x.saturating_add(other.width), y.saturating_add(other.height));
        for row in 0..other.height {
            if let (Some(from), Some(to)) = (other.offset(0, row), self.offset(x, y.saturating_add(row))) {
                self.rgba[to..to + columns * PIXEL_BYTES]
                    .copy_from_slice(&other.rgba[from..from + columns * PIXEL_BYTES]);
            }
        }
    }

    /// Makes every pixel with this red, green and blue transparent: a colour key.
    pub fn erase_color(&mut self, key: Color) {
        self.changes = Changes::default();
        for pixel in self.rgba.chunks_exact_mut(PIXEL_BYTES).filter(|pixel| pixel[..3] == [key.r, key.g, key.b]) {
            pixel.fill(0);
        }
    }

    #[inline]
    fn offset(&self, x: u32, y: u32) -> Option<usize> {
        if x < self.width && y < self.height {
            Some((y as usize * self.width as usize + x as usize) * PIXEL_BYTES)
        } else {
            None
        }
    }
}

impl std::fmt::Debug for Pixels {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Pixels({}x{})", self.width, self.height)
    }
}
