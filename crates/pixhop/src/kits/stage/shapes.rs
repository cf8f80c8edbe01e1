//! The shapes that a tile or an object collides with, where they lie in the map, and the solids that they make.

use pixhop_formats::map::Cell;

use super::course::Course;
use super::roles::{Casting, Role};
use super::slabs;
use crate::things::{Object, Solid, SolidKind, Tile};
use crate::values::{Error, Outline, Rect, Result, Rules, Vec2};

/// Shapes are drawn by hand, so a corner within this share of a tile's edge is moved onto the edge.
const SNAP_TO_EDGE: f64 = 1.0 / 20.0;
/// A line needs this many points to go round an area: three corners, and the first again.
const FEWEST_POINTS_OF_A_LOOP: usize = 4;
/// A line that is drawn by hand is level if it rises and falls by no more than this many pixels.
const MOST_TILT_OF_A_LEDGE: f64 = 2.0;
/// Cutting one shape may take this many steps. Only one whose sides cross thousands of times takes more.
const MOST_WORK_A_SHAPE: usize = 5_000_000;

/// One shape of a tile or an object, and what it is for.
pub(super) struct Patch<'a> {
    pub cast: &'a Casting,
    pub outline: Outline,
}

/// The role of a tile or an object, and those that its tile's collision shapes state for themselves.
#[derive(Clone, Copy)]
pub(super) struct Casts<'a> {
    pub whole: Option<&'a Casting>,
    pub shapes: &'a [Option<Casting>],
}

impl<'a> Casts<'a> {
    fn of_shape(self, index: usize) -> Option<&'a Casting> {
        // Scenery is often made of the same tiles as the ground. A coin or an enemy goes as a whole.
        let is_one_whole =
            |cast: &Casting| cast.role == Role::Decoration || cast.role.is_loose() && cast.role != Role::MovingPlatform;
        if self.whole.is_some_and(is_one_whole) {
            return self.whole;
        }
        self.shapes.get(index).and_then(Option::as_ref).or(self.whole)
    }
}

impl Course {
    /// The collision shapes of a tile in a cell. A tile that has none fills the cell.
    pub(super) fn patches_of_tile<'a>(
        &self,
        tile: &Tile,
        cell: Cell,
        cell_rect: Rect,
        casts: Casts<'a>,
    ) -> Vec<Patch<'a>> {
        let [_, _, is_transposed] = cell.orientation().flips();
        let rect = tile.rect_in(cell_rect, is_transposed);
        let placed = self.placed_shapes(tile, cell, casts, |share| rect.top_left() + share * rect.size());
        placed.unwrap_or_else(|| whole_patch(casts, Outline::from(cell_rect)))
    }

    /// The collision shapes of an object's tile, or else the object's own shape.
    pub(super) fn patches_of_object<'a>(
        &self,
        object: &Object,
        tile: Option<&Tile>,
        casts: Casts<'a>,
    ) -> Vec<Patch<'a>> {
        if let Some(tile) = tile
            && let Some(stamp) = object.data.stamp
            && !tile.shapes().is_empty()
        {
            let rect = Rect::from_array(stamp.rect);
            let to_world = |share| object.to_world(rect.top_left() + share * rect.size());
            let placed = self.placed_shapes(tile, stamp.cell, casts, to_world);
            if placed.is_some() || self.rules == Rules::FirstRelease {
                return placed.unwrap_or_default();
            }
        }
        let filled = self.outline_of(object);
        // A loop that is drawn round the start is the wall of a room, and not a rock.
        let is_room = self.rules == Rules::Today && self.markers.iter().any(|&marker| filled.contains_point(marker));
        whole_patch(casts, if is_room { object.outline() } else { filled })
    }

    /// `None` if the tile has no shape with any size. `to_world` takes shares of the flipped tile's size.
    fn placed_shapes<'a>(
        &self,
        tile: &Tile,
        cell: Cell,
        casts: Casts<'a>,
        to_world: impl Fn(Vec2) -> Vec2,
    ) -> Option<Vec<Patch<'a>>> {
        let mut patches = None;
        for (index, shape) in tile.shapes().iter().enumerate() {
            let mut shares = self.outline_of(shape).map(|point| point / tile.clip.first.size());
            if !shares.is_curve() {
                shares = shares.map(|share| share.map(snapped_to_edge));
            }
            let outline = shares.map(|share| to_world(flipped(share, cell)));
            if self.extent_of(&outline).is_none() {
                continue;
            }
            let patches = patches.get_or_insert_with(Vec::new);
            if let Some(cast) = casts.of_shape(index) {
                patches.push(Patch { cast, outline });
            }
        }
        patches
    }

    /// A line that ends where it began is filled in.
    fn outline_of(&self, shape: &Object) -> Outline {
        let outline = shape.outline();
        let points = outline.points();
        let is_loop = outline.is_line() && points.len() >= FEWEST_POINTS_OF_A_LOOP && points.first() == points.last();
        let is_taken_as_its_box = outline.is_curve() && self.rules == Rules::FirstRelease;
        if is_loop || is_taken_as_its_box { Outline::polygon(shape.points()) } else { outline }
    }

    /// The rectangle around a shape, unless it is only a point.
    pub fn extent_of(&self, outline: &Outline) -> Option<Rect> {
        if self.rules == Rules::FirstRelease {
            return slabs::of(outline).iter().map(|slab| slab.rect).reduce(Rect::union);
        }
        let rounded = as_it_is_touched(outline);
        let has_size = if outline.is_line() { rounded.rect().size() != Vec2::ZERO } else { !rounded.rect().is_empty() };
        if has_size { Some(rounded.reach()) } else { None }
    }

    /// The shapes of a thing that does not fill the rectangle around them. It gives none for a thing that does.
    pub fn outlines_to_touch(&self, outlines: &[&Outline]) -> Vec<Outline> {
        let outlines: Vec<Outline> = outlines.iter().map(|outline| as_it_is_touched(outline)).collect();
        let is_one_box = matches!(&outlines[..], [only] if only.is_upright_box());
        if is_one_box || self.rules == Rules::FirstRelease { Vec::new() } else { outlines }
    }

    /// The solids that a shape makes, when it has a role of terrain.
    pub fn solids_of(&self, role: Role, outline: &Outline) -> Result<Vec<Solid>> {
        if self.rules == Rules::FirstRelease {
            return Ok(slabs::of(outline).iter().map(|slab| slab.solid(role)).collect());
        }
        let rect = outline.rect();
        let is_ledge = !self.is_top_down && outline.is_line() && rect.h <= MOST_TILT_OF_A_LEDGE && rect.w > rect.h;
        let kind = match role {
            Role::Ladder => SolidKind::Ladder,
            Role::OneWay => SolidKind::OneWay,
            _ if is_ledge => SolidKind::OneWay,
            _ => SolidKind::Block,
        };
        match Solid::with_at_most(MOST_WORK_A_SHAPE, kind, outline) {
            Some(solid) => Ok(vec![solid]),
            None => Err(Error::new("this shape has too many sides that lie over one another; split it into several")),
        }
    }
}

fn whole_patch(casts: Casts, outline: Outline) -> Vec<Patch> {
    match casts.whole {
        Some(cast) => vec![Patch { cast, outline }],
        None => Vec::new(),
    }
}

/// Corners go to whole pixels, as those of solids do, so that a hazard that was drawn on a floor lies on it.
fn as_it_is_touched(outline: &Outline) -> Outline {
    if outline.is_curve() { outline.clone() } else { outline.map(|point| point.map(f64::round)) }
}

/// A point of a tile, as shares of its size, after the cell's flips.
fn flipped(mut share: Vec2, cell: Cell) -> Vec2 {
    let [flip_x, flip_y, is_transposed] = cell.orientation().flips();
    if is_transposed {
        share = Vec2::new(share.y, share.x);
    }
    if flip_x {
        share.x = 1.0 - share.x;
    }
    if flip_y {
        share.y = 1.0 - share.y;
    }
    share
}

fn snapped_to_edge(share: f64) -> f64 {
    let edge = share.round();
    if (share - edge).abs() < SNAP_TO_EDGE { edge } else { share }
}
