//! The draw list: what to draw, back to front, in frame pixels.
//!
//! Recording does the clipping, and drops whatever cannot be seen or is not a finite number. Renderers can
//! therefore trust every command.

use crate::bounds::edges_around;
use crate::copies::{Recipe, disc_number};
use crate::mapping::Mapping;
use crate::pixel::{ALPHA_SHIFT, INVISIBLE, OPAQUE, WHITE};
use crate::shape::{self, Crossings, Edge, Ring};
use crate::{Blend, Bounds, Color, Filter, MAX_SIDE, Orientation, Quad, TextureId, Textures};

/// The colour of a shape or the tint of an image, and how it is blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub(crate) tint: u32,
    pub(crate) blend: Blend,
}

impl Style {
    /// Draws an image as it is.
    pub const PLAIN: Self = Self { tint: WHITE, blend: Blend::Normal };

    /// Multiplies by `tint`, opacity included.
    #[inline]
    pub fn new(tint: Color, blend: Blend) -> Self {
        Self { tint: if tint == Color::WHITE { WHITE } else { tint.premultiplied() }, blend }
    }

    /// Whether opaque texels hide what is behind them.
    #[inline(always)]
    pub(crate) fn can_hide(self) -> bool {
        self.tint >> ALPHA_SHIFT == OPAQUE && self.blend == Blend::Normal
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Fill,
    /// Texel for pixel. `is_whole`: cut by nothing but the frame's edges.
    Blit {
        texture: TextureId,
        orientation: Orientation,
        is_whole: bool,
        x: i16,
        y: i16,
    },
    Mapped {
        texture: TextureId,
        mapping: u32,
    },
    Ring(u32),
    Polygon {
        first_edge: u32,
        end_edge: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Command {
    /// Never empty, and always inside the frame.
    pub bounds: Bounds,
    pub source: Source,
    pub style: Style,
}

impl Command {
    pub fn texture(&self) -> Option<TextureId> {
        match self.source {
            Source::Blit { texture, .. } | Source::Mapped { texture, .. } => Some(texture),
            _ => None,
        }
    }
}

/// One frame's drawing. Its memory is used again after [`DrawList::reset`].
#[derive(Default)]
pub struct DrawList {
    frame: Bounds,
    clip: Bounds,
    /// Whether the clip is the whole frame. It is asked for with every sprite.
    is_unclipped: bool,
    pub(crate) commands: Vec<Command>,
    // What is too large for a command lies beside it, so that a plain sprite stays small.
    pub(crate) mappings: Vec<Mapping>,
    rings: Vec<Ring>,
    edges: Vec<Edge>,
}

impl DrawList {
    /// Starts an empty frame of this size.
    pub fn reset(&mut self, width: u32, height: u32) {
        self.frame = Bounds::of_size(width, height);
        self.clip = self.frame;
        self.is_unclipped = true;
        self.commands.clear();
        self.mappings.clear();
        self.rings.clear();
        self.edges.clear();
    }

    /// How many commands it holds.
    pub fn mark(&self) -> usize {
        self.commands.len()
    }

    /// Takes back the commands made since [`DrawList::mark`].
    pub fn rewind(&mut self, mark: usize) {
        self.commands.truncate(mark);
    }

    /// The frame's width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.frame.width() as u32, self.frame.height() as u32]
    }

    /// The part of the frame that commands now reach.
    pub fn clip(&self) -> Bounds {
        self.clip
    }

    /// Keeps later commands inside `clip`.
    pub fn set_clip(&mut self, clip: Bounds) {
        self.clip = self.frame.within(clip.edges());
        self.is_unclipped = self.clip == self.frame;
    }

    /// An image at its own size, with its top left corner on pixel `x`, `y`.
    #[inline(always)]
    pub fn blit(
        &mut self,
        textures: &Textures,
        texture: TextureId,
        [x, y]: [i32; 2],
        orientation: Orientation,
        style: Style,
    ) {
        // In 64 bits no sum can overflow.
        let [width, height] = orientation.size(textures.size(texture)).map(i64::from);
        let [x, y] = [x, y].map(i64::from);
        let left = x.max(self.clip.left.into());
        let top = y.max(self.clip.top.into());
        let right = (x + width).min(self.clip.right.into());
        let bottom = (y + height).min(self.clip.bottom.into());
        if left < right && top < bottom && style.tint != INVISIBLE {
            let bounds = Bounds { left: left as i16, top: top as i16, right: right as i16, bottom: bottom as i16 };
            let is_whole = self.is_unclipped || (right - left == width && bottom - top == height);
            let source = Source::Blit { texture, orientation, is_whole, x: x as i16, y: y as i16 };
            self.commands.push(Command { bounds, source, style });
        }
    }

    /// An image between these left, top, right and bottom edges, which are whole numbers. It takes the cheapest form
    /// that gives the right pixels.
    #[inline(always)]
    pub fn upright(
        &mut self,
        textures: &mut Textures,
        mut texture: TextureId,
        edges @ [left, top, right, bottom]: [f64; 4],
        mut orientation: Orientation,
        filter: Filter,
        mut style: Style,
    ) {
        if texture == TextureId::WHITE {
            return self.fill(edges, style);
        }
        let size @ [width, height] = [right - left, bottom - top];
        let [clip_left, clip_top, clip_right, clip_bottom] = self.clip.edges();
        let reaches_the_clip = (left < clip_right) & (top < clip_bottom) & (right > clip_left) & (bottom > clip_top);
        if style.tint == INVISIBLE || !reaches_the_clip && width >= 0.0 && height >= 0.0 {
            return;
        }
        if size != orientation.size(textures.size(texture)).map(f64::from) {
            let sides = 1.0..=f64::from(MAX_SIDE);
            let is_cut = left < clip_left || top < clip_top;
            if sides.contains(&width)
                && sides.contains(&height)
                && (filter == Filter::Nearest || !is_cut)
                && let Some(copy) =
                    textures.copy(texture, Recipe::Stretched([width as u16, height as u16], orientation, filter))
                && (copy.may_be_cut || !is_cut)
            {
                texture = copy.texture;
                orientation = Orientation::default();
            } else {
                return self.quad(textures, texture, &Quad::upright(edges).oriented(orientation), filter, style);
            }
        }
        if style.tint != WHITE
            && let Some(copy) = textures.copy(texture, Recipe::Tinted(style.tint, orientation))
        {
            orientation = Orientation::default();
            texture = copy.texture;
            style.tint = WHITE;
        }
        self.blit(textures, texture, [left as i32, top as i32], orientation, style);
    }

    /// An image stretched and turned to fill `quad`.
    pub fn quad(&mut self, textures: &Textures, texture: TextureId, quad: &Quad, filter: Filter, style: Style) {
        if let Some(bounds) = self.visible(quad.edges(), style)
            && let Some(mapping) = Mapping::new(quad, textures.size(texture), bounds, filter)
        {
            let source = Source::Mapped { texture, mapping: self.mappings.len() as u32 };
            self.mappings.push(mapping);
            self.commands.push(Command { bounds, source, style });
        }
    }

    /// The rectangle between these left, top, right and bottom edges.
    pub fn fill(&mut self, edges: [f64; 4], style: Style) {
        if let Some(bounds) = self.visible(Some(edges), style) {
            self.commands.push(Command { bounds, source: Source::Fill, style });
        }
    }

    /// A circle of radius `outer`, with a hole of radius `inner`.
    pub fn ring(&mut self, center: [f64; 2], outer: f64, inner: f64, style: Style) {
        let corners = [center.map(|at| at - outer), center.map(|at| at + outer)];
        if let Some(bounds) = self.visible(edges_around(&corners), style)
            && outer > inner.max(0.0)
        {
            self.commands.push(Command { bounds, source: Source::Ring(self.rings.len() as u32), style });
            self.rings.push(Ring { center, outer, inner: inner.max(0.0) });
        }
    }

    /// A [ring](DrawList::ring) with no hole, whose centre is whole numbers, in the cheapest form.
    #[inline]
    pub fn disc(&mut self, textures: &mut Textures, center: [f64; 2], radius: f64, style: Style) {
        if center[0].abs() + center[1].abs() < f64::from(MAX_SIDE)
            && style.tint != INVISIBLE
            && let Some(number) = disc_number(radius)
            && let Some(copy) = textures.copy(TextureId::EMPTY, Recipe::Disc(style.tint, number))
        {
            let [side, _] = textures.size(copy.texture);
            let corner = center.map(|at| at as i32 - side as i32 / 2);
            self.blit(textures, copy.texture, corner, Orientation::default(), Style { tint: WHITE, ..style });
        } else {
            self.ring(center, radius, 0.0, style);
        }
    }

    /// Closed outlines filled as one shape. `points` holds them one after another, each `corners` long.
    pub fn polygons(&mut self, points: &[[f64; 2]], corners: usize, style: Style) {
        let Some(bounds) = self.visible(edges_around(points), style) else { return };
        let first_edge = self.edges.len() as u32;
        for outline in points.chunks(corners.max(1)) {
            let ends = outline.iter().cycle().skip(1);
            self.edges.extend(outline.iter().zip(ends).filter_map(|(&from, &to)| Edge::new(from, to)));
        }
        self.commands.push(Command {
            bounds,
            source: Source::Polygon { first_edge, end_edge: self.edges.len() as u32 },
            style,
        });
    }

    fn visible(&self, edges: Option<[f64; 4]>, style: Style) -> Option<Bounds> {
        let bounds = self.clip.within(edges?);
        if !bounds.is_empty() && style.tint != INVISIBLE { Some(bounds) } else { None }
    }

    /// Calls `emit` with the start and end of each run of pixels that `command` covers on row `y`.
    #[inline(always)]
    pub(crate) fn spans(&self, command: &Command, y: i32, crossings: &mut Crossings, mut emit: impl FnMut(i32, i32)) {
        let bounds = command.bounds;
        match command.source {
            Source::Fill | Source::Blit { .. } => emit(bounds.left.into(), bounds.right.into()),
            Source::Mapped { mapping, .. } => {
                let (from, to) = self.mappings[mapping as usize].span(bounds, y);
                emit(from, to);
            }
            Source::Ring(ring) => self.rings[ring as usize].spans(bounds, y, emit),
            Source::Polygon { first_edge, end_edge } => {
                shape::polygon_spans(&self.edges[first_edge as usize..end_edge as usize], bounds, y, crossings, emit);
            }
        }
    }

    /// Whether a command of this list draws the same as a command of `other`.
    #[inline(always)]
    pub(crate) fn draws_same(&self, index: usize, other: &Self, other_index: usize) -> bool {
        let ours = &self.commands[index];
        let theirs = &other.commands[other_index];
        ours.bounds == theirs.bounds
            && ours.style == theirs.style
            && match (ours.source, theirs.source) {
                (
                    Source::Blit { texture, orientation, x, y, .. },
                    Source::Blit {
                        texture: other_texture, orientation: other_orientation, x: other_x, y: other_y, ..
                    },
                ) => (texture, orientation, x, y) == (other_texture, other_orientation, other_x, other_y),
                (Source::Mapped { texture: a, mapping: i }, Source::Mapped { texture: b, mapping: j }) => {
                    a == b && self.mappings[i as usize] == other.mappings[j as usize]
                }
                (Source::Ring(i), Source::Ring(j)) => self.rings[i as usize] == other.rings[j as usize],
                (Source::Polygon { first_edge: a, end_edge: b }, Source::Polygon { first_edge: c, end_edge: d }) => {
                    self.edges[a as usize..b as usize] == other.edges[c as usize..d as usize]
                }
                (Source::Fill, Source::Fill) => true,
                _ => false,
            }
    }
}
