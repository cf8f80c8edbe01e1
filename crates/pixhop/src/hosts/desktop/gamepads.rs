//! Reads the gamepads, which report what has changed.

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::hosts::pads::{BUTTONS_A_PAD, PadChange, Pads, Reading};
use crate::values::Vec2;

/// In the order of [`PAD_KEYS`](crate::values::input::PAD_KEYS). What gilrs calls a trigger is a shoulder button.
#[rustfmt::skip]
const BUTTONS: [Button; BUTTONS_A_PAD] = {
    use Button::*;
    [DPadLeft, DPadRight, DPadUp, DPadDown, South, East, West, North,
        LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2, Start, Select]
};
const STICKS: [[Axis; 2]; 2] = [[Axis::LeftStickX, Axis::LeftStickY], [Axis::RightStickX, Axis::RightStickY]];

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
        // The pad is read after each event, so that a press and a release within one frame are both seen.
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            if event == EventType::Disconnected {
                self.pads.unplug(|pad| pad == usize::from(id));
            } else {
                let gamepad = gilrs.gamepad(id);
                let buttons = BUTTONS.map(|button| gamepad.is_pressed(button));
                let sticks = STICKS.map(|[across, up]| Vec2::from((gamepad.value(across), -gamepad.value(up))));
                self.pads.report(id.into(), Reading { buttons, sticks });
            }
        }
        self.pads.take_changes()
    }
}
