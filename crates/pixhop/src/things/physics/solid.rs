//! The things that bodies stand on and run into.

use std::sync::Arc;

use super::area::{Area, whole};
use super::part::{Part, Piece};
use super::{Track, cutting};
use crate::things::{Index, Object};
use crate::values::{Anchor, Outline, Rect, Rules, Vec2};

/// Names a solid in its [`World`](super::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SolidId(pub(super) u32);

/// How a [`Solid`] acts on bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SolidKind {
    /// Solid from every side.
    Block,
    /// Solid only from above: bodies jump up through it, and can drop through it.
    OneWay,
    /// Something to climb. Its top can be stood on.
    Ladder,
}

/// A wall, a platform or a ladder, of any shape. Its corners are rounded to whole pixels.
///
/// ```
/// # use pixhop::prelude::*;
/// let mut world = World::new();
/// world.add(Solid::new(SolidKind::Block, Outline::ellipse((0, 0, 100, 100))));
/// assert!(world.is_blocked((45, 0, 10, 10)));
/// assert!(!world.is_blocked((0, 0, 10, 10)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    /// The box around it.
    pub(super) area: Area,
    pub(super) kind: SolidKind,
    /// One that fills its box has none.
    cut: Option<Arc<Cut>>,
    pub(super) motion: Travel,
    /// The serial number of the level's object that it was made of.
    pub(super) object: Option<u64>,
    pub(super) is_map_edge: bool,
}

/// A solid's shape, measured from the top left corner of its box.
#[derive(Debug)]
struct Cut {
    outline: Outline,
    pieces: Vec<Piece>,
    index: Index,
}

impl PartialEq for Cut {
    fn eq(&self, other: &Self) -> bool {
        self.outline == other.outline
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Travel {
    Still,
    Track(Track),
    /// The game moves it by hand. It is at `area` from the tick `at` on.
    Shifted {
        two_ticks_before: Area,
        one_tick_before: Area,
        at: u64,
    },
}

impl Solid {
    /// One of any shape.
    pub fn new(kind: SolidKind, outline: impl Into<Outline>) -> Self {
        Self::with_at_most(usize::MAX, kind, &outline.into()).expect("there is no limit to reach")
    }

    /// The same, unless cutting the outline into pieces would take more than `most_work` steps.
    pub(crate) fn with_at_most(most_work: usize, kind: SolidKind, outline: &Outline) -> Option<Self> {
        let outline = cutting::rounded(outline);
        let mut solid = Self::filling(outline.rect(), kind);
        let has_no_inside = !outline.is_line() && outline.rect().is_empty();
        if outline.is_upright_box() || has_no_inside {
            return Some(solid);
        }
        let mut pieces = cutting::cut(&outline, most_work)?;
        solid.area = pieces.iter().map(|piece| piece.area).reduce(Area::union).unwrap_or_default();
        let mut boxes = Vec::new();
        for (number, piece) in (0..).zip(&mut pieces) {
            piece.area = piece.area.moved(-solid.area.left, -solid.area.top);
            boxes.push((piece.area.rect(), number));
        }
        let outline = outline.moved(-solid.area.rect().top_left());
        solid.cut = Some(Arc::new(Cut { outline, pieces, index: Index::new(boxes) }));
        Some(solid)
    }

    fn filling(rect: Rect, kind: SolidKind) -> Self {
        Self { area: Area::of(rect), kind, cut: None, motion: Travel::Still, object: None, is_map_edge: false }
    }

    /// A box that is solid from every side.
    pub fn block(rect: impl Into<Rect>) -> Self {
        Self::filling(rect.into(), SolidKind::Block)
    }

    /// A box that is solid only from above: bodies jump up through it, and can drop through it.
    pub fn one_way(rect: impl Into<Rect>) -> Self {
        Self::filling(rect.into(), SolidKind::OneWay)
    }

    /// A box to climb. Its top can be stood on.
    pub fn ladder(rect: impl Into<Rect>) -> Self {
        Self::filling(rect.into(), SolidKind::Ladder)
    }

    /// A floor that is `left` pixels above the rectangle's bottom at its left edge, and `right` at its right. Bodies
    /// walk up slopes as steep as 2 pixels for each 1, and slide down steeper ones.
    pub fn slope(rect: impl Into<Rect>, left: f64, right: f64) -> Self {
        let rect = Area::of(rect.into()).rect();
        if rect.w <= 0.0 {
            return Self::block(rect);
        }
        let low_left = rect.point(Anchor::BOTTOM_LEFT);
        let low_right = rect.point(Anchor::BOTTOM_RIGHT);
        let high_left = low_left - Vec2::from((0, whole(left).max(0)));
        let high_right = low_right - Vec2::from((0, whole(right).max(0)));
        Self::new(SolidKind::Block, Outline::polygon([high_left, high_right, low_right, low_left]))
    }

    /// Moving along a track, carrying and pushing bodies.
    pub fn along(mut self, track: Track) -> Self {
        self.set_motion(Travel::Track(track), Rules::in_force());
        self
    }

    /// How it acts on bodies.
    pub fn kind(&self) -> SolidKind {
        self.kind
    }

    /// Its shape, as bodies meet it.
    pub fn outline(&self) -> Outline {
        match &self.cut {
            Some(cut) => cut.outline.moved(self.area.rect().top_left()),
            None => Outline::from(self.area.rect()),
        }
    }

    pub(crate) fn made_of(self, object: &Object) -> Self {
        Self { object: Some(object.serial), ..self }
    }

    /// An unseen wall that keeps bodies in a map.
    pub(crate) fn map_edge(rect: impl Into<Rect>) -> Self {
        Self { is_map_edge: Rules::in_force() == Rules::Today, ..Self::block(rect) }
    }

    /// A copy that stands still with its box at `area`.
    pub(super) fn standing_at(&self, area: Area) -> Self {
        Self { area, motion: Travel::Still, ..self.clone() }
    }

    fn set_motion(&mut self, motion: Travel, rules: Rules) {
        self.motion = motion;
        // In the first release, a slope that moved became a block.
        if rules == Rules::FirstRelease {
            self.cut = None;
        }
    }

    pub(super) fn fills_its_box(&self) -> bool {
        self.cut.is_none()
    }

    pub(super) fn is_empty(&self) -> bool {
        match &self.cut {
            Some(cut) => cut.pieces.is_empty(),
            None => self.area.rect().is_empty(),
        }
    }

    /// Its pieces, where it starts.
    pub(super) fn pieces(&self) -> Vec<Piece> {
        let Some(cut) = &self.cut else { return vec![Piece { area: self.area, slant: None }] };
        cut.pieces
            .iter()
            .map(|&piece| Piece { area: piece.area.moved(self.area.left, self.area.top), ..piece })
            .collect()
    }

    pub(super) fn area_at(&self, time: u64) -> Area {
        match &self.motion {
            Travel::Track(track) => {
                let [dx, dy] = track.offset(time);
                self.area.moved(dx, dy)
            }
            Travel::Shifted { one_tick_before, at, .. } if time + 1 == *at => *one_tick_before,
            Travel::Shifted { two_ticks_before, at, .. } if time < *at => *two_ticks_before,
            _ => self.area,
        }
    }

    /// The box around it, as a part.
    #[inline]
    pub(super) fn box_at(&self, id: SolidId, time: u64) -> Part<'_> {
        let mut part = Part::still(self.area, None, self.kind);
        part.id = Some(id);
        part.is_map_edge = self.is_map_edge;
        if !matches!(self.motion, Travel::Still) {
            let before = self.area_at(time.saturating_sub(1));
            part.area = self.area_at(time);
            part.dx = part.area.left - before.left;
            part.dy = part.area.top - before.top;
        }
        part
    }

    /// Passes on each of its parts that is in `area` at this time, or passed through it in the last update.
    #[inline]
    pub(super) fn parts_in<'w>(&'w self, area: Area, id: SolidId, time: u64, mut found: impl FnMut(Part<'w>)) {
        let whole = self.box_at(id, time);
        if !whole.area.union(whole.area_before()).overlaps(area) {
            return;
        }
        let Some(cut) = &self.cut else { return found(whole) };
        let swept = area.union(area.moved(whole.dx, whole.dy)).moved(-whole.area.left, -whole.area.top);
        cut.index.near(swept.rect(), |_, number| {
            let piece = &cut.pieces[number as usize];
            if piece.area.overlaps(swept) {
                let area = piece.area.moved(whole.area.left, whole.area.top);
                found(Part { area, slant: piece.slant.as_ref(), ..whole });
            }
        });
    }

    /// Everywhere that it goes.
    pub(super) fn range(&self) -> Area {
        match &self.motion {
            Travel::Still => self.area,
            Travel::Track(track) => track.sweep(self.area),
            Travel::Shifted { two_ticks_before, one_tick_before, .. } => {
                self.area.union(*two_ticks_before).union(*one_tick_before)
            }
        }
    }

    /// Makes it arrive at `corner` with the update after `time`.
    pub(super) fn shift(&mut self, corner: Vec2, time: u64, rules: Rules) {
        let two_ticks_before = self.area_at(time.saturating_sub(1));
        let one_tick_before = self.area_at(time);
        self.area = self.area.placed(corner);
        self.set_motion(Travel::Shifted { two_ticks_before, one_tick_before, at: time + 1 }, rules);
    }
}
