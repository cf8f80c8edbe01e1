//! The next platform of a climb. Each has a height of its own, so none overlap.

use std::ops::Range;

use super::{Endless, PieceKind};
use crate::things::{Solid, World};
use crate::values::Rect;

impl Endless {
    pub(super) fn add_ledge(&mut self, world: &mut World, thickness: f64, widths: Range<f64>) {
        let (hard, (last, last_kind), lane) = (self.difficulty(), self.last, self.plan.first);
        let share = self.rng.float(0.3 + 0.35 * hard..0.5 + 0.5 * hard);
        let rise = (self.plan.reach.height * self.margin * share).floor().max(thickness + 1.0);
        let width =
            self.rng.float(widths.start..widths.end - (widths.end - widths.start) * 0.6 * hard).round().min(lane.w);
        let gap = (self.plan.reach.gap(rise) * self.margin * (0.5 + 0.5 * hard)).floor();
        let (leftmost, rightmost) =
            ((last.x - gap - width).max(lane.x), (last.right() + gap).min(lane.right() - width));
        let rect = Rect::new(self.rng.float(leftmost..rightmost).round(), last.y - rise, width, thickness);

        // One may have to wait for a moving platform, so the one before it must stay put.
        let can_wait = matches!(last_kind, PieceKind::Plain | PieceKind::Spring);
        let kind = match self.rng.float(0.0..1.0) {
            _ if self.made < 5 => PieceKind::Plain,
            roll if roll < 0.07 => PieceKind::Spring,
            roll if roll < 0.07 + 0.35 * hard => PieceKind::Crumbling,
            roll if roll < 0.12 + 0.8 * hard && can_wait => PieceKind::Moving,
            _ => PieceKind::Plain,
        };
        let track = self.sway((lane.x - rect.x).max(-width), (lane.right() - rect.right()).min(width));
        let solid = Solid::one_way(rect);
        self.add(world, kind, rect, Some(if kind == PieceKind::Moving { solid.along(track) } else { solid }));
    }
}
