//! The things that bodies stand on and run into.

use super::Track;
use super::part::{Area, Kind, Part, whole};
use crate::things::Object;
use crate::values::{Rect, Vec2};

/// Names a solid in its [`World`](super::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SolidId(pub(super) u32);

/// A wall, a platform, a slope or a ladder. Its edges are rounded to whole pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub(super) area: Area,
    pub(super) kind: Kind,
    pub(super) motion: Travel,
    /// The serial number of the level's object that it was made of.
    pub(super) object: Option<u32>,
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
    fn new(rect: Rect, kind: Kind) -> Self {
        Self { area: Area::of(rect), kind, motion: Travel::Still, object: None }
    }

    /// Solid from every side.
    pub fn block(rect: impl Into<Rect>) -> Self {
        Self::new(rect.into(), Kind::Block)
    }

    /// Solid only from above: bodies jump up through it, and can drop through it.
    pub fn one_way(rect: impl Into<Rect>) -> Self {
        Self::new(rect.into(), Kind::OneWay)
    }

    /// Something to climb. Its top can be stood on.
    pub fn ladder(rect: impl Into<Rect>) -> Self {
        Self::new(rect.into(), Kind::Ladder)
    }

    /// A floor that is `left` pixels above the rectangle's bottom at its left edge, and `right` at its right. Bodies
    /// walk up slopes as steep as 2 pixels for each 1.
    pub fn slope(rect: impl Into<Rect>, left: f64, right: f64) -> Self {
        let left = whole(left).max(0);
        let right = whole(right).max(0);
        let mut solid = Self::block(rect);
        solid.area.top = solid.area.bottom - left.max(right);
        if left != right {
            solid.kind = Kind::Slope { left, right };
        }
        solid
    }

    /// Moving along a track, carrying and pushing bodies. A slope that moves becomes a block.
    pub fn along(mut self, track: Track) -> Self {
        self.set_motion(Travel::Track(track));
        self
    }

    pub(crate) fn made_of(self, object: &Object) -> Self {
        Self { object: Some(object.serial), ..self }
    }

    pub(super) fn set_motion(&mut self, motion: Travel) {
        self.motion = motion;
        if let Kind::Slope { .. } = self.kind {
            self.kind = Kind::Block;
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.area.rect().is_empty()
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

    #[inline]
    pub(super) fn part(&self, id: SolidId, time: u64) -> Part {
        let mut part = Part::still(self.area, self.kind);
        part.id = Some(id);
        if !matches!(self.motion, Travel::Still) {
            let before = self.area_at(time.saturating_sub(1));
            part.area = self.area_at(time);
            part.dx = part.area.left - before.left;
            part.dy = part.area.top - before.top;
        }
        part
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
    pub(super) fn shift(&mut self, corner: Vec2, time: u64) {
        let two_ticks_before = self.area_at(time.saturating_sub(1));
        let one_tick_before = self.area_at(time);
        self.area = self.area.placed(corner);
        self.set_motion(Travel::Shifted { two_ticks_before, one_tick_before, at: time + 1 });
    }
}
