//! Writes a replay's text.

use std::fmt;

use super::{Replay, VERSION};
use crate::input::Event;

const CHECKSUMS_A_LINE: usize = 30;

impl Replay {
    pub fn text(&self, actions: &[&str]) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            writeln!(out, "pixhop-replay {VERSION}")?;
            if let Some(game) = &self.game {
                writeln!(out, "game {game}")?;
            }
            writeln!(out, "seed {}", self.start.seed)?;
            if self.start.on_title {
                writeln!(out, "start title")?;
            }
            for (name, value) in &self.start.settings {
                writeln!(out, "set {name} {}", quote(value))?;
            }
            for (name, value) in &self.start.saves.0 {
                writeln!(out, "saved {name} {}", quote(value))?;
            }
            for events in self.events.chunk_by(|a, b| a.0 == b.0) {
                write!(out, "{}", events[0].0)?;
                for &(_, event) in events {
                    let sign = |down| if down { '+' } else { '-' };
                    match event {
                        Event::Action(action, down) => write!(out, " {}{}", sign(down), actions[usize::from(action)])?,
                        Event::Key(key, down) => write!(out, " {}key:{}", sign(down), key.name())?,
                        Event::Stick(pad, [x, y]) => write!(out, " stick{}:{x},{y}", pad + 1)?,
                        Event::Pointer(x, y) => write!(out, " pointer:{x},{y}")?,
                    }
                }
                writeln!(out)?;
            }
            for (line, sums) in self.checksums.chunks(CHECKSUMS_A_LINE).enumerate() {
                write!(out, "check {} ", line * CHECKSUMS_A_LINE + 1)?;
                sums.iter().try_for_each(|sum| write!(out, "{sum:04x}"))?;
                writeln!(out)?;
            }
            writeln!(out, "end {}", self.end)
        })
    }
}

/// Keeps any value on one line, and apart from comments.
pub(crate) fn quote(value: &str) -> String {
    if !value.is_empty() && value.chars().all(|letter| letter.is_alphanumeric() || "_-=./".contains(letter)) {
        return value.to_owned();
    }
    format!("\"{}\"", value.replace('\\', r"\\").replace('\n', r"\n").replace('\r', r"\r"))
}
