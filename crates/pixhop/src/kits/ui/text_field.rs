//! A line of text that is typed, or spelt out with a pad.

use std::ops::RangeInclusive;

use super::widget::Kind;
use super::{Command, Form, Task};
use crate::values::{Device, Key};

/// A field is as wide as this share of a line's height for each letter, for up to so many letters.
const WIDTH_A_LETTER: f64 = 0.5;
const MOST_SEEN: usize = 18;
/// A pad goes through these.
const PAD_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-. ";
/// These cannot be seen, and turn the words after them round in other programs.
const TURNING: RangeInclusive<char> = '\u{202a}'..='\u{202e}';
const PAD_HELP: &str = "↑ ↓ letter   → add   ← rub out   A done";

impl Form<'_, '_> {
    /// A line of up to `most` letters. With a keyboard it takes typing whenever it is selected; a tap brings up a
    /// phone's keyboard, and a pad picks letters one by one. Line ends and tabs that are pasted become spaces.
    pub fn text_field(&mut self, label: &str, text: &mut String, most: usize) -> bool {
        self.find_old(label, |kind| matches!(kind, Kind::Field { .. }));
        let device = self.tick.input.device();
        let mut letters: Vec<char> = text.chars().collect();
        let mut caret = letters.len().saturating_sub(self.screen.after_caret);
        let was_open = self.is_selected() && (device == Device::Keyboard || self.screen.task == Task::Typing);
        let mut is_open = was_open || self.is_chosen();
        if is_open && device == Device::Keyboard {
            self.screen.task = Task::None;
        } else if is_open {
            self.screen.task = Task::Typing;
        }
        if was_open {
            // Some phones tell of their Return key only by typing a line end.
            let is_done = self.command == Some(Command::Confirm) || self.tick.input.typed() == "\n";
            self.was_entered |= is_done;
            let is_done = is_done || self.tick.input.pressed(Key::Tab);
            if self.tick.input.typed() != "\n" {
                insert(&mut letters, &mut caret, self.tick.input.typed(), most);
            }
            match self.command {
                Some(command) if device == Device::Gamepad => spell(&mut letters, &mut caret, command, most),
                Some(command) => edit(&mut letters, &mut caret, command),
                None => {}
            }
            caret = self.caret_at_click(&letters, caret);
            if is_done || self.command == Some(Command::Back) && self.screen.task == Task::Typing {
                is_open = false;
                self.command = None;
                self.screen.task = Task::None;
                if is_done && let Some(next) = self.screen.next_in_order(self.screen.selected, true) {
                    self.screen.select(next);
                }
            }
        }
        let typed: String = letters.iter().collect();
        let has_changed = typed != *text;
        text.clone_from(&typed);
        let mut caret_x = None;
        if is_open {
            self.screen.after_caret = letters.len() - caret;
            caret_x = Some(self.width_of(&String::from_iter(&letters[..caret])));
            if device == Device::Gamepad {
                self.screen.note = Some((self.words(PAD_HELP).to_owned(), false));
            } else {
                let place = self.old_widget().map_or(self.place.0, |old| old.control);
                self.tick.accept_typing(place);
            }
        }
        let width = (most.min(MOST_SEEN) as f64 * WIDTH_A_LETTER * self.sizes.line).ceil() + 2.0 * self.sizes.padding;
        self.add(label, Kind::Field { text: typed, caret: caret_x }, width);
        has_changed
    }

    /// A click puts the caret between the nearest two letters. A finger is not exact enough for that.
    fn caret_at_click(&mut self, letters: &[char], caret: usize) -> usize {
        let (Some(point), Some(old)) = (self.clicked, self.old_widget()) else { return caret };
        if self.tick.input.device() == Device::Touch || point.x < old.control.x {
            return letters.len();
        }
        let x = point.x - old.text_start(self.sizes);
        let places: Vec<usize> = (0..letters.len()).collect();
        places.partition_point(|&place| {
            let [before, after] = [place, place + 1].map(|end| self.width_of(&String::from_iter(&letters[..end])));
            (before + after) / 2.0 < x
        })
    }
}

fn insert(letters: &mut Vec<char>, caret: &mut usize, typed: &str, most: usize) {
    // What is copied from a page or a table often has a line end after it.
    for letter in typed.trim_end_matches(['\r', '\n']).replace("\r\n", "\n").chars() {
        let letter = if letter.is_whitespace() { ' ' } else { letter };
        if letters.len() < most && !letter.is_control() && !TURNING.contains(&letter) {
            letters.insert(*caret, letter);
            *caret += 1;
        }
    }
}

fn edit(letters: &mut Vec<char>, caret: &mut usize, command: Command) {
    match command {
        Command::Left => *caret = caret.saturating_sub(1),
        Command::Right => *caret = (*caret + 1).min(letters.len()),
        Command::Home => *caret = 0,
        Command::End => *caret = letters.len(),
        Command::Erase if *caret > 0 => {
            *caret -= 1;
            letters.remove(*caret);
        }
        Command::Delete if *caret < letters.len() => {
            letters.remove(*caret);
        }
        _ => {}
    }
}

/// A pad works on the last letter. A new one starts as a capital only at the start of a word.
fn spell(letters: &mut Vec<char>, caret: &mut usize, command: Command, most: usize) {
    let all = PAD_LETTERS.as_bytes();
    match (command, letters.last_mut()) {
        (Command::Up | Command::Down, Some(last)) => {
            let step = if command == Command::Down { 1 } else { all.len() - 1 };
            *last = all[PAD_LETTERS.find(*last).map_or(0, |index| (index + step) % all.len())].into();
        }
        (Command::Up | Command::Down | Command::Right, last) => {
            let letter = if last.is_none_or(|last| *last == ' ') { 'A' } else { 'a' };
            if letters.len() < most {
                letters.push(letter);
            }
        }
        (Command::Left, _) => {
            letters.pop();
        }
        _ => {}
    }
    *caret = letters.len();
}
