//! The next platform of a climb. Each has a height of its own, so none overlap.

use std::ops::Range;

use super::{Dial, Endless, PieceKind};
use crate::things::{Solid, World};
use crate::values::Rect;

/// How far above the last platform the next is, as shares of the highest step allowed.
const LEAST_RISE: Dial = Dial { at_first: 0.3, change: 0.35 };
const MOST_RISE: Dial = Dial { at_first: 0.5, change: 0.5 };
/// How far to the side it may be, as a share of the widest gap allowed.
const MOST_GAP: Dial = Dial { at_first: 0.5, change: 0.5 };
/// At its hardest, a level leaves out this share of the widths, from the wide end.
const NARROWING: f64 = 0.6;
/// A climb starts with this many plain pieces.
const PLAIN_PIECES: u32 = 5;
/// A random number from 0 to 1 chooses the kind of platform: the first of these that it is below.
const ROLL_FOR_SPRING: f64 = 0.07;
const ROLL_FOR_CRUMBLING: Dial = Dial { at_first: ROLL_FOR_SPRING, change: 0.35 };
const ROLL_FOR_MOVING: Dial = Dial { at_first: 0.12, change: 0.8 };

impl Endless {
    pub(super) fn add_ledge(&mut self, world: &mut World, thickness: f64, widths: &Range<f64>) {
        let difficulty = self.difficulty();
        let last = self.last.rect;
        let lane = self.plan.first;
        let share = self.rng.float(LEAST_RISE.at(difficulty)..MOST_RISE.at(difficulty));
        let rise = (self.plan.reach.height * self.margin * share).floor().max(thickness + 1.0);
        let widest = widths.end - (widths.end - widths.start) * NARROWING * difficulty;
        let width = self.rng.float(widths.start..widest).round().min(lane.w);
        let gap = (self.plan.reach.gap(rise) * self.margin * MOST_GAP.at(difficulty)).floor();
        let leftmost = (last.x - gap - width).max(lane.x);
        let rightmost = (last.right() + gap).min(lane.right() - width);
        let rect = Rect::new(self.rng.float(leftmost..rightmost).round(), last.y - rise, width, thickness);

        let kind = self.choose_kind();
        let mut solid = Solid::one_way(rect);
        if kind == PieceKind::Moving {
            let left = (lane.x - rect.x).max(-width);
            let right = (lane.right() - rect.right()).min(width);
            solid = solid.along(self.sway(left, right));
        }
        self.add(world, kind, rect, Some(solid));
    }

    fn choose_kind(&mut self) -> PieceKind {
        let difficulty = self.difficulty();
        let roll = self.rng.float(0.0..1.0);
        // One may have to wait for a moving platform, so the one before it must stay put.
        let can_wait = matches!(self.last.kind, PieceKind::Plain | PieceKind::Spring);
        if self.made < PLAIN_PIECES {
            PieceKind::Plain
        } else if roll < ROLL_FOR_SPRING {
            PieceKind::Spring
        } else if roll < ROLL_FOR_CRUMBLING.at(difficulty) {
            PieceKind::Crumbling
        } else if roll < ROLL_FOR_MOVING.at(difficulty) && can_wait {
            PieceKind::Moving
        } else {
            PieceKind::Plain
        }
    }
}
