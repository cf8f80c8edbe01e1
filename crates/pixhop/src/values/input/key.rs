//! The buttons that a player can press.

use super::Device;

/// What a key is called.
struct Naming {
    key: Key,
    name: &'static str,
    /// Its code in the W3C's list, which browsers and winit both use. It is empty for what is not on a keyboard.
    code: &'static str,
}

macro_rules! keys {
    ($($key:ident $code:literal),* $(,)?) => {
        /// A key, or a button of the mouse or of gamepad 1 or 2. Keys are named by their place on a US keyboard, so
        /// `W`, `A`, `S` and `D` make the same shape in every layout, and Shift and Caps Lock change nothing.
        /// A gamepad's `South` is the lowest face button, A on an Xbox pad. Touch controls press the first pad's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Key { $(#[doc = concat!("`", stringify!($key), "` in replays and saves.")] $key),* }

        const KEYS: &[Naming] = &[$(Naming { key: Key::$key, name: stringify!($key), code: $code }),*];
    };
}

keys! {
    A "KeyA", B "KeyB", C "KeyC", D "KeyD", E "KeyE", F "KeyF", G "KeyG", H "KeyH", I "KeyI", J "KeyJ", K "KeyK",
    L "KeyL", M "KeyM", N "KeyN", O "KeyO", P "KeyP", Q "KeyQ", R "KeyR", S "KeyS", T "KeyT", U "KeyU", V "KeyV",
    W "KeyW", X "KeyX", Y "KeyY", Z "KeyZ",
    Digit0 "Digit0", Digit1 "Digit1", Digit2 "Digit2", Digit3 "Digit3", Digit4 "Digit4", Digit5 "Digit5",
    Digit6 "Digit6", Digit7 "Digit7", Digit8 "Digit8", Digit9 "Digit9",
    Left "ArrowLeft", Right "ArrowRight", Up "ArrowUp", Down "ArrowDown",
    Space "Space", Return "Enter", Escape "Escape", Tab "Tab", Backspace "Backspace", Delete "Delete",
    Insert "Insert", Home "Home", End "End", PageUp "PageUp", PageDown "PageDown",
    LeftShift "ShiftLeft", RightShift "ShiftRight", LeftControl "ControlLeft", RightControl "ControlRight",
    LeftAlt "AltLeft", RightAlt "AltRight",
    Minus "Minus", Equal "Equal", Comma "Comma", Period "Period", Slash "Slash", Backslash "Backslash",
    Semicolon "Semicolon", Quote "Quote", Backquote "Backquote", LeftBracket "BracketLeft",
    RightBracket "BracketRight",
    Numpad0 "Numpad0", Numpad1 "Numpad1", Numpad2 "Numpad2", Numpad3 "Numpad3", Numpad4 "Numpad4",
    Numpad5 "Numpad5", Numpad6 "Numpad6", Numpad7 "Numpad7", Numpad8 "Numpad8", Numpad9 "Numpad9",
    NumpadPlus "NumpadAdd", NumpadMinus "NumpadSubtract", NumpadReturn "NumpadEnter",
    F1 "F1", F2 "F2", F3 "F3", F4 "F4", F5 "F5", F6 "F6", F7 "F7", F8 "F8", F9 "F9", F10 "F10", F11 "F11", F12 "F12",
    MouseLeft "", MouseRight "", MouseMiddle "", WheelUp "", WheelDown "",
    PadLeft "", PadRight "", PadUp "", PadDown "", PadSouth "", PadEast "",
    PadWest "", PadNorth "", PadLeftShoulder "", PadRightShoulder "", PadStart "", PadSelect "",
    Pad2Left "", Pad2Right "", Pad2Up "", Pad2Down "", Pad2South "", Pad2East "",
    Pad2West "", Pad2North "", Pad2LeftShoulder "", Pad2RightShoulder "", Pad2Start "", Pad2Select "",
    PadLeftTrigger "", PadRightTrigger "", Pad2LeftTrigger "", Pad2RightTrigger "",
}

/// Each gamepad's buttons, starting with left, right, up and down.
#[rustfmt::skip]
pub(crate) const PAD_KEYS: [[Key; PAD_LABELS.len()]; 2] = {
    use Key::*;
    [
        [PadLeft, PadRight, PadUp, PadDown, PadSouth, PadEast, PadWest, PadNorth,
            PadLeftShoulder, PadRightShoulder, PadLeftTrigger, PadRightTrigger, PadStart, PadSelect],
        [Pad2Left, Pad2Right, Pad2Up, Pad2Down, Pad2South, Pad2East, Pad2West, Pad2North,
            Pad2LeftShoulder, Pad2RightShoulder, Pad2LeftTrigger, Pad2RightTrigger, Pad2Start, Pad2Select],
    ]
};

/// What players call those buttons, as on an Xbox pad.
const PAD_LABELS: [&str; 14] = ["←", "→", "↑", "↓", "A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Start", "Select"];

/// What is on the keys from `Minus` to `RightBracket`.
const SIGNS: &str = "-=,./\\;'`[]";

const _: () = assert!(KEYS.len() <= u128::BITS as usize, "sets of keys are the bits of a u128");

impl Key {
    /// These back out of choosing a key.
    pub(crate) const CANCELLING: [Self; 3] = [Self::Escape, Self::PadStart, Self::Pad2Start];

    /// Its name in replays and on screen, such as `Space`.
    pub fn name(self) -> &'static str {
        KEYS[self as usize].name
    }

    /// What a player who is using this device would call it.
    pub(crate) fn label(self, device: Device) -> &'static str {
        for pad in PAD_KEYS {
            if let Some(button) = pad.iter().position(|&key| key == self) {
                let is_pause_sign = self == Self::PadStart && device == Device::Touch;
                return if is_pause_sign { "II" } else { PAD_LABELS[button] };
            }
        }
        match self {
            Self::Left => "←",
            Self::Right => "→",
            Self::Up => "↑",
            Self::Down => "↓",
            Self::Escape => "Esc",
            Self::LeftShift | Self::RightShift => "Shift",
            Self::LeftControl | Self::RightControl => "Ctrl",
            Self::LeftAlt | Self::RightAlt => "Alt",
            Self::MouseLeft if device == Device::Touch => "Tap",
            Self::MouseLeft => "Click",
            Self::MouseRight => "Right-click",
            Self::MouseMiddle => "Middle-click",
            _ if (Self::Minus..=Self::RightBracket).contains(&self) => {
                &SIGNS[self as usize - Self::Minus as usize..][..1]
            }
            _ => self.name().trim_start_matches("Digit"),
        }
    }

    /// Whether both are on the keyboard and mouse, or on the same gamepad.
    pub(crate) fn is_beside(self, other: Self) -> bool {
        PAD_KEYS.iter().all(|pad| pad.contains(&self) == pad.contains(&other))
    }

    /// Whether it has a letter or a sign on it, which differs from one layout to another.
    pub(crate) fn has_a_letter(self) -> bool {
        self <= Self::Z || (Self::Minus..=Self::RightBracket).contains(&self)
    }

    /// Whether it writes something in a text.
    pub(crate) fn types(self) -> bool {
        let is_on_the_numpad = (Self::Numpad0..=Self::NumpadMinus).contains(&self);
        self.has_a_letter() || self <= Self::Digit9 || self == Self::Space || is_on_the_numpad
    }

    /// Reads a key and what is printed on it, as in `W=Z`.
    pub(crate) fn with_print(text: &str) -> Option<(Self, char)> {
        let (name, printed) = text.split_once('=')?;
        Some((Self::named(name)?, printed.parse().ok()?))
    }

    /// The mouse counts as part of the keyboard.
    pub(crate) fn device(self) -> Device {
        if PAD_KEYS.as_flattened().contains(&self) { Device::Gamepad } else { Device::Keyboard }
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        KEYS.iter().map(|naming| naming.key)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn from_code(code: &str) -> Option<Self> {
        if code.is_empty() {
            return None;
        }
        KEYS.iter().find(|naming| naming.code == code).map(|naming| naming.key)
    }

    pub(crate) fn bit(self) -> u128 {
        1 << self as u32
    }
}
