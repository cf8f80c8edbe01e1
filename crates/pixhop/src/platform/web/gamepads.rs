//! The first two gamepads, which a browser reports only when asked.

use wasm_bindgen::prelude::*;
use web_sys::{Gamepad, GamepadButton};

use crate::Vec2;
use crate::input::{Devices, PAD_KEYS};

/// The W3C's standard numbers for [`PAD_KEYS`].
const BUTTONS: [u32; 12] = [14, 15, 12, 13, 0, 1, 2, 3, 4, 5, 9, 8];

#[derive(Clone, Copy, Default)]
struct Pad {
    /// Its place in the browser's list, if it is there.
    index: Option<u32>,
    buttons: [bool; 12],
    stick: Vec2,
}

/// What was seen last. Only changes are passed on, since the stick and the touch controls press the same buttons.
#[derive(Default)]
pub(super) struct Gamepads([Pad; 2]);

impl Gamepads {
    pub fn poll(&mut self, devices: &mut Devices) {
        // A page that embeds the game may forbid them.
        let list = super::window().navigator().get_gamepads().unwrap_or_default();
        let pads: Vec<Pad> = (0..list.length()).filter_map(|index| read(list.get(index), index)).collect();
        for (player, keys) in PAD_KEYS.iter().enumerate() {
            // A player keeps their pad when the other's is unplugged.
            let before = self.0[player];
            let own = pads.iter().find(|pad| pad.index == before.index);
            let spare = pads.iter().find(|pad| self.0.iter().all(|taken| taken.index != pad.index));
            let now = own.or(spare).copied().unwrap_or_default();
            for button in (0..BUTTONS.len()).filter(|&button| now.buttons[button] != before.buttons[button]) {
                devices.key(keys[button], now.buttons[button]);
            }
            if now.stick != before.stick {
                devices.stick(player, now.stick);
            }
            self.0[player] = now;
        }
    }
}

fn read(pad: JsValue, index: u32) -> Option<Pad> {
    let pad: Gamepad = pad.is_object().then(|| pad.unchecked_into())?;
    let (buttons, axes) = (pad.buttons(), pad.axes());
    let is_pressed = |button: JsValue| button.is_object() && button.unchecked_into::<GamepadButton>().pressed();
    Some(Pad {
        index: Some(index),
        buttons: BUTTONS.map(|number| is_pressed(buttons.get(number))),
        stick: Vec2::from_array([0, 1].map(|axis| axes.get(axis).as_f64().unwrap_or(0.0))),
    })
}
