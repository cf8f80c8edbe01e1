//! Turns what devices report into events for actions and keys.

use std::collections::VecDeque;

use super::{Bindings, Device, Event, Input, Key, PAD_KEYS, STICKS, Stick, has_bit};
use crate::values::Vec2;

/// The share of a stick's travel that counts as none, since no stick rests exactly in the middle.
const DEAD_ZONE: f64 = 0.2;

/// A stick lets go of a direction later than it presses it, so that one on the edge does not chatter.
const TILT_THAT_PRESSES: f64 = 0.35;
const TILT_THAT_HOLDS: f64 = 0.25;

/// What is held on the keyboard, the mouse and the gamepads.
#[derive(Clone, Default)]
pub(crate) struct Devices {
    /// What no tick has seen yet.
    pub events: VecDeque<Event>,
    /// What the player used last.
    pub in_use: Device,
    keys_down: u128,
    actions_down: u128,
    /// For each pad, whether its left stick holds left, right, up and down.
    tilted: [[bool; 4]; PAD_KEYS.len()],
    /// Each stick's last tilt, in hundredths.
    tilts: [[i8; 2]; STICKS.len()],
    part_of_notch: f64,
}

impl Devices {
    pub fn use_device(&mut self, device: Device) {
        if self.in_use != device {
            self.in_use = device;
            self.events.push_back(Event::Device(device));
        }
    }

    /// A key of a real keyboard, mouse or gamepad.
    pub fn key(&mut self, bindings: &Bindings, key: Key, down: bool) {
        if down {
            self.use_device(key.device());
        }
        self.set_key(bindings, key, down);
    }

    /// This leaves the device in use as it is. It ignores a key that repeats.
    pub fn set_key(&mut self, bindings: &Bindings, key: Key, down: bool) {
        let was_down = self.keys_down & key.bit() != 0;
        if down == was_down {
            return;
        }
        self.keys_down ^= key.bit();
        self.events.push_back(Event::Key(key, down));
        for (action, binding) in bindings.all().iter().enumerate() {
            let action_bit = 1 << action;
            if down && binding.bits & key.bit() != 0 {
                self.actions_down |= action_bit;
                self.events.push_back(Event::Action(action as u8, true));
            } else if self.actions_down & action_bit != 0 && binding.bits & self.keys_down == 0 {
                self.actions_down &= !action_bit;
                self.events.push_back(Event::Action(action as u8, false));
            }
        }
    }

    /// A trackpad reports parts of a notch, faster than ticks can take them. Whatever waits would hold up every key.
    pub fn wheel(&mut self, bindings: &Bindings, notches_up: f64) {
        self.part_of_notch += notches_up;
        if self.part_of_notch.abs() >= 1.0 {
            let key = if self.part_of_notch > 0.0 { Key::WheelUp } else { Key::WheelDown };
            self.part_of_notch = 0.0;
            if !self.events.contains(&Event::Key(key, true)) {
                self.key(bindings, key, true);
                self.key(bindings, key, false);
            }
        }
    }

    pub fn pointer(&mut self, point: Vec2) {
        // A tick sees only where a movement ends.
        self.events.pop_back_if(|event| matches!(event, Event::Pointer(..)));
        self.events.push_back(Event::Pointer(point.x as i32, point.y as i32));
    }

    pub fn stick(&mut self, bindings: &Bindings, stick: Stick, raw: Vec2) {
        let tilt = raw.normalized() * ((raw.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        let hundredths = tilt.to_array().map(|share| (share * 100.0).round() as i8);
        if std::mem::replace(&mut self.tilts[stick as usize], hundredths) == hundredths {
            return;
        }
        if tilt.length() > TILT_THAT_PRESSES {
            self.use_device(Device::Gamepad);
        }
        self.events.pop_back_if(|event| matches!(*event, Event::Stick(other, _) if other == stick));
        self.events.push_back(Event::Stick(stick, hundredths));
        let pad = match stick {
            Stick::Pad => 0,
            Stick::Pad2 => 1,
            Stick::PadRight | Stick::Pad2Right => return,
        };
        for (way, share) in [-tilt.x, tilt.x, -tilt.y, tilt.y].into_iter().enumerate() {
            let was_tilted = self.tilted[pad][way];
            let is_tilted = share > if was_tilted { TILT_THAT_HOLDS } else { TILT_THAT_PRESSES };
            if is_tilted != was_tilted {
                self.tilted[pad][way] = is_tilted;
                self.key(bindings, PAD_KEYS[pad][way], is_tilted);
            }
        }
    }

    /// Starts with nothing held, and releases whatever a recording has left held in `input`.
    pub fn take_over_from(&mut self, input: &Input) {
        let in_use = self.in_use;
        *self = Self { in_use: input.device, ..Self::default() };
        self.use_device(in_use);
        for key in Key::all().filter(|&key| has_bit(input.keys.down, key as usize)) {
            self.events.push_back(Event::Key(key, false));
        }
        for action in (0..input.names.len()).filter(|&action| has_bit(input.actions.down, action)) {
            self.events.push_back(Event::Action(action as u8, false));
        }
        for stick in STICKS.into_iter().filter(|&stick| input.stick(stick) != Vec2::ZERO) {
            self.events.push_back(Event::Stick(stick, [0, 0]));
        }
    }

    pub fn release_all(&mut self, bindings: &Bindings) {
        for stick in STICKS {
            self.stick(bindings, stick, Vec2::ZERO);
        }
        for key in Key::all() {
            self.key(bindings, key, false);
        }
    }
}

#[test]
fn a_fling_on_a_trackpad_leaves_one_notch_waiting() {
    let bindings = Bindings::default();
    let mut devices = Devices::default();
    devices.wheel(&bindings, 0.6);
    assert!(devices.events.is_empty());
    for _ in 0..100 {
        devices.wheel(&bindings, 0.6);
    }
    assert_eq!(devices.events, [Event::Key(Key::WheelUp, true), Event::Key(Key::WheelUp, false)]);
}
