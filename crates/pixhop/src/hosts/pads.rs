//! Gives the first two gamepads to the two players. A player keeps their pad when the other's is unplugged.

use crate::values::input::PAD_KEYS;
use crate::values::{Key, Vec2};

const PLAYERS: usize = PAD_KEYS.len();
pub(super) const BUTTONS_A_PAD: usize = PAD_KEYS[0].len();

#[derive(Debug, PartialEq)]
pub(super) enum PadChange {
    Button { key: Key, down: bool },
    Stick { player: usize, tilt: Vec2 },
}

#[derive(Clone, Copy, Default)]
struct Seat {
    /// The system's number for the pad, if the player has one.
    pad: Option<usize>,
    buttons: [bool; BUTTONS_A_PAD],
    tilt: Vec2,
}

/// Only changes are passed on, since the stick and the touch controls press the same buttons.
#[derive(Default)]
pub(super) struct Pads {
    seats: [Seat; PLAYERS],
    changes: Vec<PadChange>,
}

impl Pads {
    /// The player who has this pad. One with no pad yet takes it.
    pub fn player_of(&mut self, pad: usize) -> Option<usize> {
        let known = self.seats.iter().position(|seat| seat.pad == Some(pad));
        let player = known.or(self.seats.iter().position(|seat| seat.pad.is_none()))?;
        self.seats[player].pad = Some(pad);
        Some(player)
    }

    /// `button` counts in the order of [`PAD_KEYS`].
    pub fn set_button(&mut self, player: usize, button: usize, down: bool) {
        if self.seats[player].buttons[button] != down {
            self.seats[player].buttons[button] = down;
            self.changes.push(PadChange::Button { key: PAD_KEYS[player][button], down });
        }
    }

    pub fn set_stick(&mut self, player: usize, tilt: Vec2) {
        if self.seats[player].tilt != tilt {
            self.seats[player].tilt = tilt;
            self.changes.push(PadChange::Stick { player, tilt });
        }
    }

    /// Lets go of whatever these pads held, and frees their players for others.
    pub fn unplug(&mut self, is_gone: impl Fn(usize) -> bool) {
        for player in 0..PLAYERS {
            if self.seats[player].pad.is_some_and(&is_gone) {
                self.seats[player].pad = None;
                self.set_stick(player, Vec2::ZERO);
                for button in 0..BUTTONS_A_PAD {
                    self.set_button(player, button, false);
                }
            }
        }
    }

    pub fn take_changes(&mut self) -> Vec<PadChange> {
        std::mem::take(&mut self.changes)
    }
}

#[test]
fn a_player_keeps_their_pad_when_the_other_is_unplugged() {
    let mut pads = Pads::default();
    assert_eq!([7, 3, 9].map(|pad| pads.player_of(pad)), [Some(0), Some(1), None]);
    pads.set_button(0, 1, true);
    pads.set_button(0, 1, true);
    pads.set_stick(1, Vec2::ONE);
    pads.unplug(|pad| pad == 7);
    let changes = [
        PadChange::Button { key: Key::PadRight, down: true },
        PadChange::Stick { player: 1, tilt: Vec2::ONE },
        PadChange::Button { key: Key::PadRight, down: false },
    ];
    assert_eq!(pads.take_changes(), changes);
    assert_eq!([3, 9].map(|pad| pads.player_of(pad)), [Some(1), Some(0)]);
}
