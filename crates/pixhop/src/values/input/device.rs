//! The things that a player plays with.

/// What the player is playing with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    /// Any gamepad.
    Gamepad,
    /// A touch screen.
    Touch,
}

impl Device {
    pub(crate) const ALL: [Self; 3] = [Self::Keyboard, Self::Gamepad, Self::Touch];

    /// Its name in replays.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Keyboard => "keyboard",
            Self::Gamepad => "gamepad",
            Self::Touch => "touch",
        }
    }
}

/// A gamepad's stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stick {
    /// The left stick of the first gamepad.
    Pad,
    /// The left stick of the second gamepad.
    Pad2,
    /// The right stick of the first gamepad.
    PadRight,
    /// The right stick of the second gamepad.
    Pad2Right,
}

pub(crate) const STICKS: [Stick; 4] = [Stick::Pad, Stick::Pad2, Stick::PadRight, Stick::Pad2Right];

impl Stick {
    /// What comes before its tilt in replays.
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::Pad => "stick1:",
            Self::Pad2 => "stick2:",
            Self::PadRight => "right_stick1:",
            Self::Pad2Right => "right_stick2:",
        }
    }
}
