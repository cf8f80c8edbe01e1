//! The first two gamepads, which may come and go.

use gilrs::{Axis, Button, GamepadId, Gilrs};

use crate::Vec2;
use crate::input::{Devices, PAD_KEYS};

/// In the order of [`PAD_KEYS`].
const BUTTONS: [Button; 12] = {
    use Button::*;
    [DPadLeft, DPadRight, DPadUp, DPadDown, South, East, West, North, LeftTrigger, RightTrigger, Start, Select]
};

pub(super) struct Gamepads {
    /// `None` where the system has no support for them.
    gilrs: Option<Gilrs>,
    players: [Option<GamepadId>; 2],
}

impl Gamepads {
    pub fn new() -> Self {
        Self { gilrs: Gilrs::new().ok(), players: [None; 2] }
    }

    pub fn poll(&mut self, devices: &mut Devices) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            let known = self.players.iter().position(|&player| player == Some(id));
            let Some(pad) = known.or(self.players.iter().position(Option::is_none)) else { continue };
            self.players[pad] = Some(id);
            match event {
                gilrs::EventType::ButtonPressed(button, _) | gilrs::EventType::ButtonReleased(button, _) => {
                    let down = matches!(event, gilrs::EventType::ButtonPressed(..));
                    BUTTONS
                        .iter()
                        .position(|&known| known == button)
                        .into_iter()
                        .for_each(|index| devices.key(PAD_KEYS[pad][index], down));
                }
                gilrs::EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    let gamepad = gilrs.gamepad(id);
                    devices.stick(pad, Vec2::from((gamepad.value(Axis::LeftStickX), -gamepad.value(Axis::LeftStickY))));
                }
                gilrs::EventType::Disconnected => {
                    self.players[pad] = None;
                    devices.stick(pad, Vec2::ZERO);
                    PAD_KEYS[pad].into_iter().for_each(|key| devices.key(key, false));
                }
                _ => {}
            }
        }
    }
}
