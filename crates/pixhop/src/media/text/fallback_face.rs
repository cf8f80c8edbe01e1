//! Two fonts as one: the second gives the letters that the first lacks, on the first one's baseline.

use rustc_hash::FxHashMap;

use super::Face;
use crate::media::Pixels;
use crate::values::Vec2;

/// Larger glyphs are made at this size and stretched.
const LARGEST_RASTER: f64 = 512.0;

/// A glyph of one of the two, with the bits of that font's line height and of the first one's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Borrowed {
    face: usize,
    glyph: u32,
    heights: [u64; 2],
}

pub(super) struct FallbackFace {
    faces: [Box<dyn Face>; 2],
    /// Its own glyphs are numbered in the order in which they were first used.
    glyphs: Vec<Borrowed>,
    numbers: FxHashMap<Borrowed, u32>,
}

impl FallbackFace {
    pub fn new(faces: [Box<dyn Face>; 2]) -> Self {
        Self { faces, glyphs: Vec::new(), numbers: FxHashMap::default() }
    }

    fn face_of(&self, letter: char) -> usize {
        usize::from(!self.faces[0].has(letter) && self.faces[1].has(letter))
    }
}

impl Face for FallbackFace {
    fn line_height(&self, size: f64) -> f64 {
        self.faces[0].line_height(size)
    }

    fn baseline(&self, size: f64) -> f64 {
        self.faces[0].baseline(size)
    }

    fn em(&self) -> f64 {
        self.faces[0].em()
    }

    fn has(&self, letter: char) -> bool {
        self.faces.iter().any(|face| face.has(letter))
    }

    fn is_sharp(&self) -> bool {
        self.faces.iter().all(|face| face.is_sharp())
    }

    fn shape(&mut self, line: &str, size: f64, place: &mut dyn FnMut(u32, Vec2)) -> f64 {
        let line_height = self.line_height(size);
        let mut x = 0.0;
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            let face = self.face_of(first);
            let (run, after) = rest.split_at(rest.find(|letter| self.face_of(letter) != face).unwrap_or(rest.len()));
            let heights = [self.faces[face].line_height(line_height), line_height].map(f64::to_bits);
            let start = Vec2::new(x, self.baseline(size) - self.faces[face].baseline(line_height));
            let Self { faces, glyphs, numbers } = self;
            let width = faces[face].shape(run, line_height, &mut |glyph, at| {
                let borrowed = Borrowed { face, glyph, heights };
                let number = *numbers.entry(borrowed).or_insert_with(|| {
                    glyphs.push(borrowed);
                    glyphs.len() as u32 - 1
                });
                place(number, start + at);
            });
            x += if after.is_empty() { width } else { width + gap_after(&mut *faces[face], line_height) };
            rest = after;
        }
        x
    }

    fn raster_size(&self, size: f64, zoom: f64) -> f64 {
        (size * if self.is_sharp() { 1.0 } else { zoom }).min(LARGEST_RASTER)
    }

    fn rasterize(&mut self, glyph: u32, raster_size: f64) -> (Pixels, Vec2) {
        let Borrowed { face, glyph, heights } = self.glyphs[glyph as usize];
        let [own_height, line_height] = heights.map(f64::from_bits);
        let zoom = raster_size / line_height;
        let own_size = self.faces[face].raster_size(own_height, zoom);
        let (pixels, corner) = self.faces[face].rasterize(glyph, own_size);
        let scale = own_height * zoom / own_size;
        let [width, height] = [pixels.width(), pixels.height()].map(|side| (f64::from(side) * scale).round() as u32);
        let enlarged =
            Pixels::from_fn(width, height, |x, y| pixels.get(x * pixels.width() / width, y * pixels.height() / height));
        (enlarged, (corner * scale).map(f64::round))
    }

    fn duplicate(&self) -> Box<dyn Face> {
        Box::new(Self::new(self.faces.each_ref().map(|face| face.duplicate())))
    }
}

/// The built-in font leaves the gap after its last letter out of a text's width.
fn gap_after(face: &mut dyn Face, size: f64) -> f64 {
    face.shape("  ", size, &mut |_, _| ()) - 2.0 * face.shape(" ", size, &mut |_, _| ())
}
