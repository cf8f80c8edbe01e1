//! Worlds and bodies as outlines: for the debug overlay, or for a game that has no art yet.

use super::{Body, SolidKind, World};
use crate::media::{Canvas, Color, Draw};
use crate::values::Anchor;

/// A side that is in contact is drawn this many times as thick as an outline.
const CONTACT_THICKNESS: f64 = 4.0;

/// Blocks are cyan, one-way platforms green and ladders orange.
impl Draw for World {
    fn draw(&self, canvas: &mut Canvas) {
        let width = 1.0 / canvas.zoom();
        for (_, solid) in self.solids_in(canvas.visible()) {
            let color = match solid.kind() {
                SolidKind::Block => Color::CYAN,
                SolidKind::OneWay => Color::GREEN,
                SolidKind::Ladder => Color::ORANGE,
            };
            let outline = solid.outline();
            if outline.is_upright_box() {
                canvas.rect_outline(outline.rect(), width, color);
            } else {
                canvas.outline(&outline, width, color);
            }
        }
    }
}

/// Its box, with a thick red line on each side that is in contact.
impl Draw for Body {
    fn draw(&self, canvas: &mut Canvas) {
        let rect = self.rect();
        let moved = self.moved();
        let width = 1.0 / canvas.zoom();
        canvas.rect_outline(rect, width, Color::MAGENTA);
        let sides = [
            (moved.hit_left, Anchor::TOP_LEFT, Anchor::BOTTOM_LEFT),
            (moved.hit_right, Anchor::TOP_RIGHT, Anchor::BOTTOM_RIGHT),
            (moved.hit_ceiling, Anchor::TOP_LEFT, Anchor::TOP_RIGHT),
            (moved.on_ground, Anchor::BOTTOM_LEFT, Anchor::BOTTOM_RIGHT),
        ];
        for (is_touching, from, to) in sides {
            if is_touching {
                canvas.line(rect.point(from), rect.point(to), CONTACT_THICKNESS * width, Color::RED);
            }
        }
    }
}
