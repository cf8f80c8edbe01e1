//! Turns what devices report into events for actions and keys.

use std::collections::VecDeque;

use super::{Event, Key, PAD_KEYS};
use crate::Vec2;

/// The share of a stick's travel that counts as none, since no stick rests exactly in the middle.
const DEAD_ZONE: f64 = 0.2;

/// Each action's name and keys.
#[derive(Clone, Debug)]
pub(crate) struct Bindings(Vec<(&'static str, u128)>);

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self(Vec::new());
        bindings.bind("left", &[Key::Left, Key::A, Key::PadLeft]);
        bindings.bind("right", &[Key::Right, Key::D, Key::PadRight]);
        bindings.bind("up", &[Key::Up, Key::W, Key::PadUp]);
        bindings.bind("down", &[Key::Down, Key::S, Key::PadDown]);
        bindings.bind("jump", &[Key::Space, Key::PadSouth]);
        bindings.bind("confirm", &[Key::Return, Key::NumpadReturn, Key::PadSouth]);
        bindings.bind("pause", &[Key::Escape, Key::P, Key::PadStart]);
        bindings
    }
}

impl Bindings {
    /// Gives an action these keys instead of its own, adding it if it is new.
    pub fn bind(&mut self, action: &'static str, keys: &[Key]) {
        let keys = keys.iter().fold(0, |bits, key| bits | key.bit());
        match self.0.iter_mut().find(|(name, _)| *name == action) {
            Some(binding) => binding.1 = keys,
            None => {
                let is_word = !action.is_empty() && action.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
                assert!(is_word, "the action {action:?} needs a name of letters, digits, _ and -, to go in replays");
                assert!(self.0.len() < 128, "a game can have at most 128 actions");
                self.0.push((action, keys));
            }
        }
    }

    #[cfg(target_arch = "wasm32")]
    pub fn uses(&self, key: Key) -> bool {
        self.0.iter().any(|(_, keys)| keys & key.bit() != 0)
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|&(name, _)| name).collect()
    }
}

pub(crate) struct Devices {
    pub bindings: Bindings,
    /// What no tick has seen yet.
    pub events: VecDeque<Event>,
    keys_down: u128,
    actions_down: u128,
    /// For each pad, whether its stick holds left, right, up and down.
    tilted: [[bool; 4]; 2],
    part_of_notch: f64,
}

impl Devices {
    pub fn new(bindings: Bindings) -> Self {
        Self {
            bindings,
            events: VecDeque::new(),
            keys_down: 0,
            actions_down: 0,
            tilted: Default::default(),
            part_of_notch: 0.0,
        }
    }

    /// Ignores a key that repeats.
    pub fn key(&mut self, key: Key, down: bool) {
        if down == (self.keys_down & key.bit() != 0) {
            return;
        }
        self.keys_down ^= key.bit();
        self.events.push_back(Event::Key(key, down));
        for (action, &(_, keys)) in self.bindings.0.iter().enumerate() {
            if down && keys & key.bit() != 0 {
                self.actions_down |= 1 << action;
                self.events.push_back(Event::Action(action as u8, true));
            } else if self.actions_down >> action & 1 == 1 && keys & self.keys_down == 0 {
                self.actions_down ^= 1 << action;
                self.events.push_back(Event::Action(action as u8, false));
            }
        }
    }

    /// A trackpad reports parts of a notch, faster than ticks can take them. Whatever waits would hold up every key.
    pub fn wheel(&mut self, notches_up: f64) {
        self.part_of_notch += notches_up;
        if self.part_of_notch.abs() >= 1.0 {
            let key = if std::mem::take(&mut self.part_of_notch) > 0.0 { Key::WheelUp } else { Key::WheelDown };
            if !self.events.contains(&Event::Key(key, true)) {
                self.key(key, true);
                self.key(key, false);
            }
        }
    }

    pub fn pointer(&mut self, x: i32, y: i32) {
        // A tick sees only where a movement ends.
        self.events.pop_back_if(|event| matches!(event, Event::Pointer(..)));
        self.events.push_back(Event::Pointer(x, y));
    }

    /// `pad` is 0 or 1.
    pub fn stick(&mut self, pad: usize, raw: Vec2) {
        let tilt = raw.normalized() * ((raw.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        self.events.pop_back_if(|event| matches!(*event, Event::Stick(other, _) if usize::from(other) == pad));
        self.events.push_back(Event::Stick(pad as u8, tilt.to_array().map(|share| (share * 100.0).round() as i8)));
        for (way, share) in [-tilt.x, tilt.x, -tilt.y, tilt.y].into_iter().enumerate() {
            // It lets go later than it presses, so that a stick on the edge does not chatter.
            let is_tilted = share > if self.tilted[pad][way] { 0.25 } else { 0.35 };
            if std::mem::replace(&mut self.tilted[pad][way], is_tilted) != is_tilted {
                self.key(PAD_KEYS[pad][way], is_tilted);
            }
        }
    }

    pub fn release_all(&mut self) {
        (0..2).for_each(|pad| self.stick(pad, Vec2::ZERO));
        Key::all().for_each(|key| self.key(key, false));
    }
}

#[test]
fn a_fling_on_a_trackpad_leaves_one_notch_waiting() {
    let mut devices = Devices::new(Bindings::default());
    devices.wheel(0.6);
    assert!(devices.events.is_empty());
    (0..100).for_each(|_| devices.wheel(0.6));
    assert_eq!(devices.events, [Event::Key(Key::WheelUp, true), Event::Key(Key::WheelUp, false)]);
}
