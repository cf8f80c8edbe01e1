//! Reads the gamepads, which report what has changed.

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::hosts::pads::{BUTTONS_A_PAD, PadChange, Pads};
use crate::values::Vec2;

/// In the order of [`PAD_KEYS`](crate::values::input::PAD_KEYS).
const BUTTONS: [Button; BUTTONS_A_PAD] = {
    use Button::*;
    [DPadLeft, DPadRight, DPadUp, DPadDown, South, East, West, North, LeftTrigger, RightTrigger, Start, Select]
};

pub(super) struct Gamepads {
    /// `None` where the system has no support for them.
    gilrs: Option<Gilrs>,
    pads: Pads,
}

impl Gamepads {
    pub fn new() -> Self {
        Self { gilrs: Gilrs::new().ok(), pads: Pads::default() }
    }

    pub fn poll(&mut self) -> Vec<PadChange> {
        let Some(gilrs) = &mut self.gilrs else { return Vec::new() };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            let Some(player) = self.pads.player_of(id.into()) else { continue };
            match event {
                EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                    if let Some(button) = BUTTONS.iter().position(|&known| known == button) {
                        self.pads.set_button(player, button, matches!(event, EventType::ButtonPressed(..)));
                    }
                }
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    let gamepad = gilrs.gamepad(id);
                    let tilt = Vec2::from((gamepad.value(Axis::LeftStickX), -gamepad.value(Axis::LeftStickY)));
                    self.pads.set_stick(player, tilt);
                }
                EventType::Disconnected => self.pads.unplug(|pad| pad == usize::from(id)),
                _ => {}
            }
        }
        self.pads.take_changes()
    }
}
