//! On-screen controls. They appear at the first touch, and press the first gamepad's buttons.

use std::collections::BTreeMap;

use super::{Devices, Key};
use crate::{Anchor, Canvas, Circle, Color, Rect, TextStyle, Vec2};

#[derive(Default)]
pub(crate) struct TouchControls {
    pub is_shown: bool,
    /// What each finger holds.
    fingers: BTreeMap<u64, Option<Key>>,
}

fn buttons(screen: Rect) -> [(Key, &'static str, Circle); 7] {
    let unit = screen.w.min(screen.h) / 14.0;
    let at =
        |anchor, x: f64, y: f64, radius: f64| Circle::new(screen.point(anchor) + Vec2::new(x, y) * unit, radius * unit);
    [
        (Key::PadLeft, "←", at(Anchor::BOTTOM_LEFT, 1.3, -2.9, 1.1)),
        (Key::PadRight, "→", at(Anchor::BOTTOM_LEFT, 4.5, -2.9, 1.1)),
        (Key::PadUp, "↑", at(Anchor::BOTTOM_LEFT, 2.9, -4.5, 1.1)),
        (Key::PadDown, "↓", at(Anchor::BOTTOM_LEFT, 2.9, -1.3, 1.1)),
        (Key::PadSouth, "A", at(Anchor::BOTTOM_RIGHT, -1.9, -2.1, 1.5)),
        (Key::PadEast, "B", at(Anchor::BOTTOM_RIGHT, -4.7, -1.4, 1.1)),
        (Key::PadStart, "II", at(Anchor::TOP_RIGHT, -1.0, 2.8, 0.8)),
    ]
}

impl TouchControls {
    /// A finger is at `point`, or has lifted. One that comes down off the buttons is the mouse.
    pub fn touch(&mut self, devices: &mut Devices, screen: Rect, finger: u64, point: Option<Vec2>) {
        self.is_shown = true;
        let before = self.fingers.remove(&finger);
        if let Some(point) = point {
            let button =
                buttons(screen).into_iter().find(|(.., circle)| circle.contains_point(point)).map(|(key, ..)| key);
            let key = match before {
                None => button.or(Some(Key::MouseLeft)),
                Some(Some(Key::MouseLeft)) => Some(Key::MouseLeft),
                Some(_) => button,
            };
            if key == Some(Key::MouseLeft) {
                devices.pointer(point.x as i32, point.y as i32);
            }
            self.fingers.insert(finger, key);
            key.into_iter().for_each(|key| devices.key(key, true));
        }
        before.flatten().filter(|&key| !self.holds(key)).into_iter().for_each(|key| devices.key(key, false));
    }

    fn holds(&self, key: Key) -> bool {
        self.fingers.values().any(|&held| held == Some(key))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for (key, label, circle) in buttons(canvas.screen()).into_iter().filter(|_| self.is_shown) {
            canvas.circle(circle.center, circle.radius, Color::BLACK.faded(if self.holds(key) { 0.55 } else { 0.25 }));
            canvas.text(label, circle.center, TextStyle::new(circle.radius).anchored(Anchor::CENTER));
        }
    }
}
