//! Gives the first two gamepads that are used to the two players. A player keeps their pad when the other's is unplugged.

use crate::values::input::PAD_KEYS;
use crate::values::{Key, Stick, Vec2};

const PLAYERS: usize = PAD_KEYS.len();
pub(super) const BUTTONS_A_PAD: usize = PAD_KEYS[0].len();
/// Each player's left and right stick.
const STICKS: [[Stick; 2]; PLAYERS] = [[Stick::Pad, Stick::PadRight], [Stick::Pad2, Stick::Pad2Right]];
/// A stick counts as used once it is this far from where it rests. Pedals, and some keyboards and mice, look
/// like a pad whose stick is always tilted.
const TRAVEL_THAT_JOINS: f64 = 0.5;

#[derive(Debug, PartialEq)]
pub(super) enum PadChange {
    Button { key: Key, down: bool },
    Stick { stick: Stick, tilt: Vec2 },
}

/// How a pad stands at one moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    /// In the order of [`PAD_KEYS`].
    pub buttons: [bool; BUTTONS_A_PAD],
    /// Across and down, for the left stick and then the right. One that has not been reported yet is `None`.
    pub axes: Axes,
    /// Whether the system knows it as a gamepad, whose sticks rest in the middle.
    pub is_known: bool,
}

type Axes = [Option<f64>; 4];

impl Reading {
    fn stick(&self, side: usize) -> Vec2 {
        Vec2::new(self.axes[2 * side].unwrap_or(0.0), self.axes[2 * side + 1].unwrap_or(0.0))
    }
}

#[derive(Clone, Copy, Default)]
struct Seat {
    /// The system's number for the pad, if the player has one.
    pad: Option<usize>,
    last: Reading,
}

/// Only changes are passed on, since the stick and the touch controls press the same buttons.
#[derive(Default)]
pub(super) struct Pads {
    seats: [Seat; PLAYERS],
    /// Each pad that is plugged in, with where its sticks rest.
    plugged_in: Vec<(usize, Axes)>,
    changes: Vec<PadChange>,
}

impl Pads {
    pub fn report(&mut self, pad: usize, reading: Reading) {
        let mut player = self.seats.iter().position(|seat| seat.pad == Some(pad));
        if player.is_none() && self.is_being_used(pad, reading) {
            player = self.seats.iter().position(|seat| seat.pad.is_none());
        }
        if let Some(player) = player {
            self.seats[player].pad = Some(pad);
            self.pass_on(player, reading);
        }
    }

    fn is_being_used(&mut self, pad: usize, reading: Reading) -> bool {
        let index = self.plugged_in.iter().position(|(known, _)| *known == pad).unwrap_or_else(|| {
            self.plugged_in.push((pad, Axes::default()));
            self.plugged_in.len() - 1
        });
        let (_, rests) = &mut self.plugged_in[index];
        let mut has_moved = false;
        for (rest, now) in rests.iter_mut().zip(reading.axes) {
            let Some(now) = now else { continue };
            let rest = *rest.get_or_insert(if reading.is_known { 0.0 } else { now });
            has_moved |= (now - rest).abs() > TRAVEL_THAT_JOINS;
        }
        has_moved || reading.buttons.contains(&true)
    }

    fn pass_on(&mut self, player: usize, reading: Reading) {
        let last = std::mem::replace(&mut self.seats[player].last, reading);
        for (button, down) in reading.buttons.into_iter().enumerate() {
            if down != last.buttons[button] {
                self.changes.push(PadChange::Button { key: PAD_KEYS[player][button], down });
            }
        }
        for (side, stick) in STICKS[player].into_iter().enumerate() {
            if reading.stick(side) != last.stick(side) {
                self.changes.push(PadChange::Stick { stick, tilt: reading.stick(side) });
            }
        }
    }

    /// Lets go of whatever these pads held, and frees their players for others.
    pub fn unplug(&mut self, is_gone: impl Fn(usize) -> bool) {
        self.plugged_in.retain(|&(pad, _)| !is_gone(pad));
        for player in 0..PLAYERS {
            if self.seats[player].pad.is_some_and(&is_gone) {
                self.seats[player].pad = None;
                self.pass_on(player, Reading::default());
            }
        }
    }

    pub fn take_changes(&mut self) -> Vec<PadChange> {
        std::mem::take(&mut self.changes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pressing_left() -> Reading {
        let mut reading = Reading::default();
        reading.buttons[0] = true;
        reading
    }

    fn tilting(left: Vec2, right: Vec2) -> Reading {
        Reading { axes: [left.x, left.y, right.x, right.y].map(Some), ..Reading::default() }
    }

    #[test]
    fn a_player_keeps_their_pad_when_the_other_is_unplugged() {
        let mut pads = Pads::default();
        for pad in [7, 7, 3, 9] {
            pads.report(pad, pressing_left());
        }
        pads.unplug(|pad| pad == 7);
        pads.report(3, Reading::default());
        pads.report(9, pressing_left());
        let changes = [
            (Key::PadLeft, true),
            (Key::Pad2Left, true),
            (Key::PadLeft, false),
            (Key::Pad2Left, false),
            (Key::PadLeft, true),
        ];
        assert_eq!(pads.take_changes(), changes.map(|(key, down)| PadChange::Button { key, down }));
    }

    #[test]
    fn a_device_that_lies_idle_takes_no_player_however_its_sticks_stand() {
        let mut pads = Pads::default();
        pads.report(1, Reading::default());
        for wobble in [0.0, 0.1, -0.1] {
            pads.report(0, tilting(Vec2::new(wobble, 0.0), Vec2::ZERO));
            pads.report(1, tilting(Vec2::new(wobble - 0.9, -1.0), Vec2::ONE));
            pads.report(2, tilting(Vec2::ZERO, Vec2::ZERO));
        }
        assert_eq!(pads.take_changes(), []);
        pads.report(2, tilting(Vec2::ZERO, Vec2::ONE));
        assert_eq!(pads.take_changes(), [PadChange::Stick { stick: Stick::PadRight, tilt: Vec2::ONE }]);
    }

    #[test]
    fn the_first_push_of_a_known_gamepads_stick_counts() {
        let mut pads = Pads::default();
        pads.report(0, Reading { is_known: true, ..tilting(Vec2::ONE, Vec2::ZERO) });
        assert_eq!(pads.take_changes(), [PadChange::Stick { stick: Stick::Pad, tilt: Vec2::ONE }]);
    }
}
