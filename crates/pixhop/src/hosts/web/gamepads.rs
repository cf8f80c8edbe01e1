//! Reads the gamepads, which a browser reports only when asked.

use wasm_bindgen::prelude::*;
use web_sys::{Gamepad, GamepadButton, GamepadMappingType};

use crate::hosts::pads::{BUTTONS_A_PAD, PadChange, Pads, Reading};

/// The W3C's standard numbers for [`PAD_KEYS`](crate::values::input::PAD_KEYS), and for the axes of each stick.
const BUTTONS: [u32; BUTTONS_A_PAD] = [14, 15, 12, 13, 0, 1, 2, 3, 4, 5, 6, 7, 9, 8];
const AXES: [u32; 4] = [0, 1, 2, 3];

pub(super) fn poll(pads: &mut Pads) -> Vec<PadChange> {
    // A page that embeds the game may forbid them.
    let list = super::window().navigator().get_gamepads().unwrap_or_default();
    let gamepad_at =
        |place: usize| Some(list.get(place as u32)).filter(JsValue::is_object).map(Gamepad::unchecked_from_js);
    pads.unplug(|place| gamepad_at(place).is_none());
    for place in 0..list.length() as usize {
        let Some(gamepad) = gamepad_at(place) else { continue };
        let buttons = gamepad.buttons();
        let is_pressed = |number| {
            let button = buttons.get(number);
            button.is_object() && button.unchecked_into::<GamepadButton>().pressed()
        };
        let axes = gamepad.axes();
        let is_known = gamepad.mapping() == GamepadMappingType::Standard;
        pads.report(
            place,
            Reading { buttons: BUTTONS.map(is_pressed), axes: AXES.map(|axis| axes.get(axis).as_f64()), is_known },
        );
    }
    pads.take_changes()
}
