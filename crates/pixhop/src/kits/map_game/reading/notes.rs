//! What a designer is told about their game.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::source::Source;
use crate::things::Level;
use crate::values::Rect;

const MOST_WARNINGS: usize = 100;

#[derive(Default)]
pub(super) struct Notes {
    /// Rooms are mostly guessed alike, so each guess is told for only one.
    told: BTreeSet<String>,
    guesses: Vec<String>,
    warnings: Vec<String>,
}

impl Notes {
    /// Adds what a stage would say of a level: its guesses, and what is wrong with its start.
    pub fn tell(&mut self, source: &Source, notes: Vec<String>) {
        for note in notes {
            if !note.starts_with("guessed") && !note.starts_with("it seems") {
                self.add_warning(format!("{}: {note}", source.label));
            } else if self.told.insert(note.clone()) {
                self.guesses.push(format!("{}: {note}", source.label));
            }
        }
    }

    pub fn warn(&mut self, source: &Source, message: impl Display) {
        self.warn_of_game(format_args!("{}: {message}", source.label));
    }

    /// The same, unless another level has had this very warning.
    pub fn warn_once(&mut self, source: &Source, message: String) {
        if self.told.insert(message.clone()) {
            self.warn(source, message);
        }
    }

    /// Warns of something in a level, which is called `what` and is in this place.
    pub fn warn_at(&mut self, source: &Source, what: &str, rect: Rect, message: impl Display) {
        let point = rect.center() - source.level.origin();
        self.warn(source, format_args!("the {what} at {:.0}, {:.0} {message}", point.x, point.y));
    }

    pub fn warn_of_game(&mut self, message: impl Display) {
        self.add_warning(format!("warning: {message}"));
    }

    fn add_warning(&mut self, line: String) {
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&line) {
            self.warnings.push(line);
        }
    }

    /// Prints all that has not been printed since this level was loaded. Returns what is not a guess.
    pub fn print(self, level: &Level) -> Vec<String> {
        for line in self.guesses.iter().chain(&self.warnings) {
            level.print_once(line.clone());
        }
        self.warnings
    }
}
