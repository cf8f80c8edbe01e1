//! On-screen controls. They appear at the first touch, and press the first gamepad's buttons.

use std::collections::BTreeMap;

use crate::game_loop::Simulation;
use crate::media::{Canvas, Color, TextStyle};
use crate::values::{Anchor, Circle, Key, Rect, Vec2};

/// The buttons are laid out in units, of which the screen's shorter side has this many.
const UNITS_A_SIDE: f64 = 14.0;
const OPACITY: f64 = 0.25;
const OPACITY_WHILE_HELD: f64 = 0.55;

#[derive(Default)]
pub(super) struct TouchControls {
    pub is_shown: bool,
    /// What each finger holds. One that has slid off a button holds nothing.
    fingers: BTreeMap<u64, Option<Key>>,
}

struct TouchButton {
    key: Key,
    label: &'static str,
    circle: Circle,
}

fn buttons(screen: Rect) -> [TouchButton; 7] {
    let unit = screen.w.min(screen.h) / UNITS_A_SIDE;
    let button = |key, label, corner, offset: (f64, f64), radius: f64| {
        let center = screen.point(corner) + Vec2::from(offset) * unit;
        TouchButton { key, label, circle: Circle::new(center, radius * unit) }
    };
    [
        button(Key::PadLeft, "←", Anchor::BOTTOM_LEFT, (1.3, -2.9), 1.1),
        button(Key::PadRight, "→", Anchor::BOTTOM_LEFT, (4.5, -2.9), 1.1),
        button(Key::PadUp, "↑", Anchor::BOTTOM_LEFT, (2.9, -4.5), 1.1),
        button(Key::PadDown, "↓", Anchor::BOTTOM_LEFT, (2.9, -1.3), 1.1),
        button(Key::PadSouth, "A", Anchor::BOTTOM_RIGHT, (-1.9, -2.1), 1.5),
        button(Key::PadEast, "B", Anchor::BOTTOM_RIGHT, (-4.7, -1.4), 1.1),
        button(Key::PadStart, "II", Anchor::TOP_RIGHT, (-1.0, 2.8), 0.8),
    ]
}

impl TouchControls {
    /// A finger is at `point`, or has lifted. One that comes down off the buttons is the mouse.
    pub fn touch(&mut self, simulation: &mut Simulation, finger: u64, point: Option<Vec2>) {
        self.is_shown = true;
        let has_just_landed = !self.fingers.contains_key(&finger);
        let held_before = self.fingers.remove(&finger).flatten();
        if let Some(point) = point {
            let buttons = buttons(simulation.memory.screen());
            let mut key = buttons.iter().find(|button| button.circle.contains_point(point)).map(|button| button.key);
            if held_before == Some(Key::MouseLeft) || has_just_landed && key.is_none() {
                key = Some(Key::MouseLeft);
                simulation.pointer(point);
            }
            self.fingers.insert(finger, key);
            if let Some(key) = key {
                simulation.key(key, true);
            }
        }
        if let Some(key) = held_before
            && !self.holds(key)
        {
            simulation.key(key, false);
        }
    }

    fn holds(&self, key: Key) -> bool {
        self.fingers.values().any(|&held| held == Some(key))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if !self.is_shown {
            return;
        }
        for TouchButton { key, label, circle } in buttons(canvas.screen()) {
            let opacity = if self.holds(key) { OPACITY_WHILE_HELD } else { OPACITY };
            canvas.circle(circle.center, circle.radius, Color::BLACK.faded(opacity));
            canvas.text(label, circle.center, TextStyle::new(circle.radius).anchored(Anchor::CENTER));
        }
    }
}
