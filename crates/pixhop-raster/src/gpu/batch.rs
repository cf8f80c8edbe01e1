//! Turns a draw list into quads, and into as few draw calls as its blend modes allow.

use std::ops::Range;

use super::pipelines::Mode;
use crate::list::{Command, Source};
use crate::mapping::{Coordinate, Mapping};
use crate::shape::Crossings;
use crate::{Blend, Bounds, DrawList, Filter, Orientation, TextureId};

// The parts of `Quad::what`, as in `quads.wgsl`. A fill has none of them.
const BLIT: u32 = 1;
const MAPPED: u32 = 2;
const GLOWS: u32 = 4;
const ORIENTATION_SHIFT: u32 = 3;
const TEXTURE_SHIFT: u32 = 6;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Quad {
    /// Left, top, right and bottom.
    edges: [i16; 4],
    tint: u32,
    what: u32,
    /// A blit's x and y, or the index of a mapping.
    detail: u32,
}

impl Quad {
    #[inline(always)]
    fn new(command: &Command, what: u32) -> Self {
        let Bounds { left, top, right, bottom } = command.bounds;
        Self { edges: [left, top, right, bottom], tint: command.style.tint, what, detail: 0 }
    }

    #[inline(always)]
    fn blit(self, texture: TextureId, orientation: Orientation, x: i16, y: i16) -> Self {
        let what = BLIT | (orientation.index() as u32) << ORIENTATION_SHIFT | (texture.index() as u32) << TEXTURE_SHIFT;
        Self { what: self.what | what, detail: u32::from(x as u16) | u32::from(y as u16) << 16, ..self }
    }
}

fn is_simple(command: &Command) -> bool {
    matches!(command.source, Source::Blit { .. }) && command.style.blend == Blend::Normal
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct QuadMapping {
    /// At the frame's corner, for each x, for each y, and whether it is bilinear.
    coordinates: [[i32; 4]; 2],
    /// A pixel is covered if, for both, `[0] * x + [1] * y` is from `[2]` up to `[3]`, counting from the quad's corner.
    strips: [[f32; 4]; 2],
}

impl QuadMapping {
    fn new(mapping: &Mapping, bounds: Bounds) -> Self {
        let is_bilinear = i32::from(mapping.filter == Filter::Bilinear);
        let coordinate = |it: Coordinate| [it.at(0, 0), it.per_x, it.per_y, is_bilinear];
        // Scaled so that a side which is nearly level still fits the precision of an `f32`.
        let strips = mapping.strips.map(|strip| {
            strip.map_or([0.0, 0.0, -1.0, 1.0], |strip| {
                let low = strip.left + strip.slope * f64::from(bounds.top) - 0.5 - f64::from(bounds.left);
                [1.0, -strip.slope, low, low + strip.width].map(|term| (term / (1.0 + strip.slope.abs())) as f32)
            })
        });
        Self { coordinates: [mapping.u, mapping.v].map(coordinate), strips }
    }
}

#[derive(Default)]
pub(super) struct Batch {
    pub quads: Vec<Quad>,
    pub mappings: Vec<QuadMapping>,
    pub draws: Vec<(Mode, Range<u32>)>,
    crossings: Crossings,
}

impl Batch {
    pub fn fill(&mut self, list: &DrawList, mut require: impl FnMut(TextureId)) {
        self.quads.clear();
        self.mappings.clear();
        self.draws.clear();
        let [width, height] = list.size();
        let frame = Bounds::of_size(width, height);
        let mut is_opaque = false;
        let mut mode = Mode::Over;
        let mut rest = &list.commands[..];
        while let [command, later @ ..] = rest {
            if mode == Mode::Over && is_simple(command) {
                rest = self.add_simple(rest, &mut require);
                continue;
            }
            rest = later;
            // On an opaque frame, adding is covering with no opacity, and multiplying takes one pass.
            let (wanted, what) = match command.style.blend {
                Blend::Normal => (Mode::Over, 0),
                Blend::Add if is_opaque => (Mode::Over, GLOWS),
                Blend::Add => (Mode::Add, 0),
                Blend::Multiply => (Mode::Multiply, 0),
            };
            if wanted != mode {
                self.end_draw(mode);
                mode = wanted;
            }
            self.add(list, command, what, &mut require);
            if mode == Mode::Multiply && !is_opaque {
                let first = self.draws.last().map_or(0, |(_, quads)| quads.end);
                self.end_draw(mode);
                self.draws.push((Mode::Under, first..self.quads.len() as u32));
            }
            is_opaque |= matches!(command.source, Source::Fill) && command.bounds == frame && command.style.can_hide();
        }
        self.end_draw(mode);
    }

    /// Takes the commands at the start that are simple, as nearly all are, in a loop that does nothing else.
    #[inline(never)]
    fn add_simple<'a>(&mut self, commands: &'a [Command], require: &mut impl FnMut(TextureId)) -> &'a [Command] {
        // On the stack, so that its length can stay in a register.
        let mut quads = std::mem::take(&mut self.quads);
        let first = quads.len();
        for command in commands {
            let (Source::Blit { texture, orientation, x, y, .. }, Blend::Normal) =
                (command.source, command.style.blend)
            else {
                break;
            };
            require(texture);
            quads.push(Quad::new(command, 0).blit(texture, orientation, x, y));
        }
        self.quads = quads;
        &commands[self.quads.len() - first..]
    }

    fn end_draw(&mut self, mode: Mode) {
        let quads = self.draws.last().map_or(0, |(_, quads)| quads.end)..self.quads.len() as u32;
        if !quads.is_empty() {
            self.draws.push((mode, quads));
        }
    }

    fn add(&mut self, list: &DrawList, command: &Command, what: u32, require: &mut impl FnMut(TextureId)) {
        let quad = Quad::new(command, what);
        if let Some(texture) = command.texture() {
            require(texture);
        }
        match command.source {
            Source::Blit { texture, orientation, x, y, .. } => self.quads.push(quad.blit(texture, orientation, x, y)),
            Source::Mapped { texture, mapping } => {
                let what = what | MAPPED | (texture.index() as u32) << TEXTURE_SHIFT;
                self.quads.push(Quad { what, detail: self.mappings.len() as u32, ..quad });
                self.mappings.push(QuadMapping::new(&list.mappings[mapping as usize], command.bounds));
            }
            Source::Fill => self.quads.push(quad),
            Source::Ring(_) | Source::Polygon { .. } => self.add_rows(list, command, quad),
        }
    }

    fn add_rows(&mut self, list: &DrawList, command: &Command, quad: Quad) {
        for y in command.bounds.top..command.bounds.bottom {
            list.spans(command, y.into(), &mut self.crossings, |from, to| {
                if from < to {
                    self.quads.push(Quad { edges: [from as i16, y, to as i16, y + 1], ..quad });
                }
            });
        }
    }
}
