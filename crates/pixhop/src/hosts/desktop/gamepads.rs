//! Reads the gamepads, which report what has changed.

use gilrs::{Axis, Button, EventType, Gilrs, MappingSource};

use crate::hosts::pads::{BUTTONS_A_PAD, PadChange, Pads, Reading};

/// In the order of [`PAD_KEYS`](crate::values::input::PAD_KEYS). What gilrs calls a trigger is a shoulder button.
#[rustfmt::skip]
const BUTTONS: [Button; BUTTONS_A_PAD] = {
    use Button::*;
    [DPadLeft, DPadRight, DPadUp, DPadDown, South, East, West, North,
        LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2, Start, Select]
};
/// Each has what it must be multiplied by, since gilrs counts upward.
const AXES: [(Axis, f32); 4] =
    [(Axis::LeftStickX, 1.0), (Axis::LeftStickY, -1.0), (Axis::RightStickX, 1.0), (Axis::RightStickY, -1.0)];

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
                let axes = AXES.map(|(axis, sign)| gamepad.axis_data(axis).map(|data| f64::from(data.value() * sign)));
                let is_known = gamepad.mapping_source() == MappingSource::SdlMappings;
                self.pads.report(id.into(), Reading { buttons, axes, is_known });
            }
        }
        self.pads.take_changes()
    }
}
