//! What the keys and the pad tell a menu to do. One that is held repeats.

use crate::values::{Input, Key};

/// A held key waits this many ticks, and then repeats after every so many.
const FIRST_WAIT: u32 = 22;
const LATER_WAIT: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::kits) enum Command {
    Left,
    Right,
    Up,
    Down,
    Confirm,
    Back,
    Erase,
    Delete,
    Home,
    End,
}

/// Each command's own keys always work, so that no choice of keys can shut a player out of the menu.
const SOURCES: [(Command, &[Key], Option<&str>); 10] = [
    (Command::Left, &[Key::Left, Key::PadLeft], Some("left")),
    (Command::Right, &[Key::Right, Key::PadRight], Some("right")),
    (Command::Up, &[Key::Up, Key::PadUp], Some("up")),
    (Command::Down, &[Key::Down, Key::PadDown], Some("down")),
    (Command::Confirm, &[Key::Return, Key::NumpadReturn, Key::Space, Key::PadSouth], Some("confirm")),
    (Command::Back, &[Key::Escape, Key::PadEast], Some("pause")),
    (Command::Erase, &[Key::Backspace], None),
    (Command::Delete, &[Key::Delete], None),
    (Command::Home, &[Key::Home], None),
    (Command::End, &[Key::End], None),
];

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::kits) struct Commands {
    /// The index of the command that was pressed last, and for how many ticks it has been held.
    held: Option<(usize, u32)>,
    /// A bit for each that was pressed on the same tick as another, and waits for its turn.
    waiting: u16,
}

impl Commands {
    pub fn update(&mut self, input: &Input) -> Option<Command> {
        let [mut by_keys, mut by_actions] = [0, 0];
        for (index, (_, keys, action)) in SOURCES.iter().enumerate() {
            by_keys |= u16::from(keys.iter().any(|&key| input.peek(key).0)) << index;
            by_actions |= u16::from(action.is_some_and(|action| input.pressed(action))) << index;
        }
        // A game may have a click press `confirm`, and here that must work only what is under the pointer.
        self.waiting |= if by_keys != 0 || input.peek(Key::MouseLeft).0 { by_keys } else { by_actions };
        if self.waiting != 0 {
            let index = self.waiting.trailing_zeros() as usize;
            self.waiting &= !(1 << index);
            self.held = Some((index, 0));
            return Some(SOURCES[index].0);
        }
        let (index, ticks) = self.held.take()?;
        let (command, keys, action) = SOURCES[index];
        let is_held = keys.iter().any(|&key| input.peek(key).1) || action.is_some_and(|action| input.held(action));
        if !is_held || matches!(command, Command::Confirm | Command::Back) {
            return None;
        }
        self.held = Some((index, ticks + 1));
        if ticks >= FIRST_WAIT && (ticks - FIRST_WAIT).is_multiple_of(LATER_WAIT) { Some(command) } else { None }
    }

    /// Whether the last command came from a key that is being held. Those stop at the end of a list.
    pub fn is_repeating(&self) -> bool {
        self.held.is_some_and(|(_, ticks)| ticks > 0)
    }
}
