//! Worlds and bodies as outlines: for the debug overlay, or for a game that has no art yet.

use super::part::{Area, Kind};
use super::{Body, World};
use crate::media::{Canvas, Color, Draw};
use crate::values::{Anchor, Vec2};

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
                    let (low_left, low_right) = (rect.point(Anchor::BOTTOM_LEFT), rect.point(Anchor::BOTTOM_RIGHT));
                    let corners =
                        [low_left, low_left - Vec2::from((0, left)), low_right - Vec2::from((0, right)), low_right];
                    canvas.polygon_outline(&corners, width, Color::CYAN);
                }
            }
        });
    }
}

/// Its box, with a thick red line on each side that is in contact.
impl Draw for Body {
    fn draw(&self, canvas: &mut Canvas) {
        let (rect, moved, width) = (self.rect(), self.moved(), 1.0 / canvas.zoom());
        canvas.rect_outline(rect, width, Color::MAGENTA);
        let sides = [
            (moved.hit_left, Anchor::TOP_LEFT, Anchor::BOTTOM_LEFT),
            (moved.hit_right, Anchor::TOP_RIGHT, Anchor::BOTTOM_RIGHT),
            (moved.hit_ceiling, Anchor::TOP_LEFT, Anchor::TOP_RIGHT),
            (moved.on_ground, Anchor::BOTTOM_LEFT, Anchor::BOTTOM_RIGHT),
        ];
        for (_, from, to) in sides.into_iter().filter(|&(is_touching, ..)| is_touching) {
            canvas.line(rect.point(from), rect.point(to), 4.0 * width, Color::RED);
        }
    }
}
