//! The next stretch of a run: one obstacle, then level ground to recover on.

use super::{Endless, PieceKind};
use crate::things::{Solid, World};
use crate::values::Rect;

impl Endless {
    pub(super) fn add_stretch(&mut self, world: &mut World, tile: f64, highest: f64) {
        let (hard, last, bottom) = (self.difficulty(), self.last.0, self.plan.first.bottom());
        let (reach, ask) = (&self.plan.reach, self.margin * (0.6 + 0.4 * hard));
        let ground = |x: f64, y: f64, tiles: f64| Rect::new(x, y, tiles * tile, bottom - y);
        // In tiles: how far up and down the ground may go.
        let (room_up, room_down) =
            (((last.y - highest) / tile).floor().min(3.0), ((bottom - last.y) / tile - 1.0).floor().min(3.0));
        let (mut x, mut y) = (last.right(), last.y);
        match self.rng.float(0.0..1.0) {
            roll if roll < 0.25 => {
                let is_uphill = room_down < 1.0 || room_up >= 1.0 && self.rng.chance(0.5);
                for _ in 0..self.rng.int(1..4).min(if is_uphill { room_up } else { room_down } as i32) {
                    let rect = ground(x, if is_uphill { y - tile } else { y }, 1.0);
                    let (kind, left, right) = if is_uphill {
                        (PieceKind::Uphill, rect.h - tile, rect.h)
                    } else {
                        (PieceKind::Downhill, rect.h, rect.h - tile)
                    };
                    self.add(world, kind, rect, Some(Solid::slope(rect, left, right)));
                    (x, y) = (x + tile, bottom - right);
                }
            }
            roll if roll < 0.5 => {
                // The whole body must pass over them, so that comes off what the jump clears.
                let most = ((reach.gap(tile / 2.0) * ask - reach.size.x * 2.0) / tile).floor();
                let tiles = self.rng.float(1.0..2.0 + 2.0 * hard).floor().min(most);
                if tiles >= 1.0 && reach.height * self.margin > tile {
                    self.add(world, PieceKind::Plain, ground(x, y, tiles), Some(Solid::block(ground(x, y, tiles))));
                    self.add(world, PieceKind::Spikes, Rect::new(x, y - tile / 2.0, tiles * tile, tile / 2.0), None);
                    x += tiles * tile;
                }
            }
            roll if roll < 0.54 + 0.12 * hard => {
                let width = ((reach.gap(0.0) * 1.6 / tile).ceil().max(4.0)) * tile;
                let lift = Rect::new(x, y, 2.0 * tile, tile / 2.0);
                self.add(
                    world,
                    PieceKind::Moving,
                    lift,
                    Some(Solid::one_way(lift).along(self.sway(0.0, width - lift.w))),
                );
                x += width;
            }
            _ => {
                let highest_step = (reach.height * ask / tile).floor().min(room_up);
                let rise = self.rng.float(-room_down.min(2.0)..highest_step + 1.0).floor() * tile;
                let widest = (reach.gap(rise.max(0.0)) * ask / tile).floor();
                (x, y) = (x + (widest - f64::from(self.rng.int(0..2))).max(widest.min(2.0)) * tile, y - rise);
            }
        }
        let rest = ground(x, y, self.rng.float(4.0 - 2.0 * hard..7.0 - 3.0 * hard).ceil());
        self.add(world, PieceKind::Plain, rest, Some(Solid::block(rest)));
    }
}
