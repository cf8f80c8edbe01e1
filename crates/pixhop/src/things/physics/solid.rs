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
    /// Moved by hand: it is at `area` from tick `at` on, and was at these places on the two ticks before.
    Shifted {
        before: [Area; 2],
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
        let (mut solid, left, right) = (Self::block(rect), whole(left).max(0), whole(right).max(0));
        solid.area.top = solid.area.bottom - left.max(right);
        solid.kind = if left == right { Kind::Block } else { Kind::Slope { left, right } };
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
            Travel::Shifted { before, at } if time < *at => before[usize::from(time + 1 == *at)],
            _ => self.area,
        }
    }

    #[inline]
    pub(super) fn part(&self, id: SolidId, time: u64) -> Part {
        let (now, before) = match self.motion {
            Travel::Still => (self.area, self.area),
            _ => (self.area_at(time), self.area_at(time.saturating_sub(1))),
        };
        Part { step: [now.left - before.left, now.top - before.top], id: Some(id), ..Part::still(now, self.kind) }
    }

    /// Everywhere that it goes.
    pub(super) fn range(&self) -> Area {
        match &self.motion {
            Travel::Still => self.area,
            Travel::Track(track) => track.sweep(self.area),
            Travel::Shifted { before, .. } => self.area.union(before[0]).union(before[1]),
        }
    }

    /// Makes it arrive at `corner` with the update after `time`.
    pub(super) fn shift(&mut self, corner: Vec2, time: u64) {
        let before = [self.area_at(time.saturating_sub(1)), self.area_at(time)];
        self.area = self.area.placed(corner);
        self.set_motion(Travel::Shifted { before, at: time + 1 });
    }
}
