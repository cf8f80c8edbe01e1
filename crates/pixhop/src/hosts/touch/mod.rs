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
    /// In the game's pixels.
    pub on_screen: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It came down on the picture, well away from the buttons. It stays the mouse while it is over the picture.
    Dragging,
    /// It is the mouse until it slides onto a button.
    Clicking,
    /// It presses only buttons.
    Pressing,
    /// It does nothing until it lifts.
    Ignored,
}

struct Finger {
    id: u64,
    role: Role,
    /// The button that it is on, or was on last.
    button: Option<TouchButton>,
    /// One bit for each key that it holds.
    keys: u128,
}

impl Finger {
    fn landing(id: u64, layout: &Layout, point: Vec2) -> Self {
        let is_near_a_button = layout.buttons.iter().any(|button| gap(layout, button, point) <= REACH_TO_HOLD);
        let role = if layout.room.contains_point(point) && !is_near_a_button { Role::Dragging } else { Role::Clicking };
        Self { id, role, button: None, keys: 0 }
    }

    fn move_to(&mut self, layout: &Layout, point: Vec2) {
        let passes_buttons =
            self.role == Role::Ignored || self.role == Role::Dragging && layout.room.contains_point(point);
        if !passes_buttons && let Some(button) = nearest_button(layout, point, self.button) {
            self.role = Role::Pressing;
            self.button = Some(button);
            self.keys = keys_at(layout, point, button);
        } else {
            self.keys = if self.is_the_mouse() { Key::MouseLeft.bit() } else { 0 };
        }
    }

    fn is_the_mouse(&self) -> bool {
        matches!(self.role, Role::Dragging | Role::Clicking)
    }
}

#[derive(Default)]
pub(super) struct TouchControls {
    fingers: Vec<Finger>,
}

impl TouchControls {
    /// A finger has come down on `spot` or moved there, or with `None` has lifted.
    pub fn touch(&mut self, simulation: &mut Simulation, layout: &Layout, id: u64, spot: Option<Spot>) {
        let mut held_before = self.keys();
        let before = self.fingers.iter().position(|finger| finger.id == id).map(|index| self.fingers.remove(index));
        if let Some(spot) = spot {
            let has_landed = before.is_none();
            let mut finger = before.unwrap_or_else(|| Finger::landing(id, layout, spot.among_buttons));
            finger.move_to(layout, spot.among_buttons);
            if has_landed {
                simulation.devices.use_device(Device::Touch);
            }
            if finger.is_the_mouse() {
                // A thumb that rests on the screen must not keep other fingers from clicking.
                if has_landed && let Some(resting) = self.fingers.iter_mut().find(|finger| finger.is_the_mouse()) {
                    resting.role = Role::Pressing;
                    held_before &= !std::mem::take(&mut resting.keys);
                    simulation.touch_key(Key::MouseLeft, false);
                }
                simulation.pointer(spot.on_screen);
            }
            self.fingers.push(finger);
        }
        let changed = held_before ^ self.keys();
        for key in Key::all().filter(|key| changed & key.bit() != 0) {
            simulation.touch_key(key, self.holds(key));
        }
    }

    /// Has a finger that is about to come down do nothing until it lifts.
    pub fn ignore(&mut self, id: u64) {
        self.fingers.push(Finger { id, role: Role::Ignored, button: None, keys: 0 });
    }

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

/// How many units outside a button a point is.
fn gap(layout: &Layout, button: &TouchButton, point: Vec2) -> f64 {
    (button.circle.center.distance(point) - button.circle.radius) / layout.unit
}

/// The button that a finger is on, or near enough to. A thumb drifts, since its owner is watching the game.
fn nearest_button(layout: &Layout, point: Vec2, last: Option<TouchButton>) -> Option<TouchButton> {
    let mut nearest = None;
    let mut least_gap = f64::INFINITY;
    for &button in &layout.buttons {
        let was_on_it = last.is_some_and(|last| last.key == button.key || last.arrow.and(button.arrow).is_some());
        let reach = if was_on_it { REACH_TO_HOLD } else { REACH_TO_PRESS };
        let gap = gap(layout, &button, point);
        if gap <= reach && gap < least_gap {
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
