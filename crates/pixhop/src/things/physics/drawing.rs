//! Worlds and bodies as outlines: for the debug overlay, or for a game that has no art yet.

use super::part::{Area, Kind};
use super::{Body, World};
use crate::media::{Canvas, Color, Draw};
use crate::values::{Anchor, Vec2};

/// A side that is in contact is drawn this many times as thick as an outline.
const CONTACT_THICKNESS: f64 = 4.0;

/// Blocks and slopes are cyan, one-way platforms green and ladders orange.
impl Draw for World {
    fn draw(&self, canvas: &mut Canvas) {
        let width = 1.0 / canvas.zoom();
        self.parts_in(Area::of(canvas.visible()), |part| {
            let rect = part.area.rect();
            match part.kind {
                Kind::Block => canvas.rect_outline(rect, width, Color::CYAN),
                Kind::OneWay => canvas.rect_outline(rect, width, Color::GREEN),
                Kind::Ladder => canvas.rect_outline(rect, width, Color::ORANGE),
                Kind::Slope { left, right } => {
                    let low_left = rect.point(Anchor::BOTTOM_LEFT);
                    let low_right = rect.point(Anchor::BOTTOM_RIGHT);
                    let high_left = low_left - Vec2::from((0, left));
                    let high_right = low_right - Vec2::from((0, right));
                    canvas.polygon_outline(&[low_left, high_left, high_right, low_right], width, Color::CYAN);
                }
            }
        });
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
