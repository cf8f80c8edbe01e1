//! On-screen buttons, which press a gamepad's. A finger anywhere else is the mouse.

#[cfg(any(target_arch = "wasm32", test))]
mod in_a_page;
mod layout;

use layout::TouchButton;
pub(super) use layout::{Layout, keys_to_show};

use crate::game_loop::Simulation;
use crate::values::{Device, Key, Vec2};

/// A finger presses a button from this many units outside its edge, and then holds it from further still.
const REACH_TO_PRESS: f64 = 0.5;
const REACH_TO_HOLD: f64 = 2.5;
/// A thumb within this many units of the middle of the arrows presses none of them.
const DEAD_ZONE: f64 = 0.3;
/// A thumb presses each arrow that points within 60 degrees of it, so a diagonal presses two. This is the cosine.
const LEAST_AGREEMENT: f64 = 0.5;

/// Where a finger is.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// In the layout's own pixels.
    pub among_buttons: Vec2,
    /// In the game's pixels. `None` if the finger must not click.
    pub on_screen: Option<Vec2>,
}

struct Finger {
    id: u64,
    /// The button that it is on, or was on last.
    button: Option<TouchButton>,
    /// One bit for each key that it holds.
    keys: u128,
}

#[derive(Default)]
pub(super) struct TouchControls {
    fingers: Vec<Finger>,
}

impl TouchControls {
    /// A finger has come down on `spot` or moved there, or with `None` has lifted.
    pub fn touch(&mut self, simulation: &mut Simulation, layout: &Layout, id: u64, spot: Option<Spot>) {
        let held_before = self.keys();
        let before = self.fingers.iter().position(|finger| finger.id == id).map(|index| self.fingers.remove(index));
        if let Some(spot) = spot {
            if before.is_none() {
                simulation.devices.use_device(Device::Touch);
            }
            let may_click = before.as_ref().is_none_or(|finger| finger.keys == Key::MouseLeft.bit());
            let mut finger = Finger { id, button: before.and_then(|finger| finger.button), keys: 0 };
            if let Some(button) = nearest_button(layout, spot.among_buttons, finger.button) {
                finger.button = Some(button);
                finger.keys = keys_at(layout, spot.among_buttons, button);
            } else if may_click && let Some(point) = spot.on_screen {
                finger.keys = Key::MouseLeft.bit();
                simulation.pointer(point);
            }
            self.fingers.push(finger);
        }
        let changed = held_before ^ self.keys();
        for key in Key::all().filter(|key| changed & key.bit() != 0) {
            simulation.touch_key(key, self.holds(key));
        }
    }

    #[cfg(target_arch = "wasm32")]
    pub fn is_down(&self, id: u64) -> bool {
        self.fingers.iter().any(|finger| finger.id == id)
    }

    pub fn holds(&self, key: Key) -> bool {
        self.keys() & key.bit() != 0
    }

    /// One bit for each key that a finger holds.
    pub fn keys(&self) -> u128 {
        self.fingers.iter().fold(0, |keys, finger| keys | finger.keys)
    }
}

/// The button that a finger is on, or near enough to. A thumb drifts, since its owner is watching the game.
fn nearest_button(layout: &Layout, point: Vec2, last: Option<TouchButton>) -> Option<TouchButton> {
    let mut nearest = None;
    let mut least_gap = f64::INFINITY;
    for &button in &layout.buttons {
        let was_on_it = last.is_some_and(|last| last.key == button.key || last.arrow.and(button.arrow).is_some());
        let reach = if was_on_it { REACH_TO_HOLD } else { REACH_TO_PRESS };
        let gap = button.circle.center.distance(point) - button.circle.radius;
        if gap <= reach * layout.unit && gap < least_gap {
            nearest = Some(button);
            least_gap = gap;
        }
    }
    nearest
}

/// The keys that a finger presses when `nearest` is the button nearest to it.
fn keys_at(layout: &Layout, point: Vec2, nearest: TouchButton) -> u128 {
    let mut keys = nearest.key.bit();
    if nearest.arrow.is_none() {
        return keys;
    }
    let offset = point - layout.cross;
    if offset.length() < DEAD_ZONE * layout.unit {
        return 0;
    }
    for button in &layout.buttons {
        if button.arrow.is_some_and(|arrow| arrow.dot(offset.normalized()) > LEAST_AGREEMENT) {
            keys |= button.key.bit();
        }
    }
    keys
}
