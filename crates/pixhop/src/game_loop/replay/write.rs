//! Writes a replay's text.

use std::fmt;

use super::{FIRST_VERSION, Found, Replay, VERSION};
use crate::game_loop::lines::quote;
use crate::game_loop::setup::FIRST_REVISION;
use crate::values::{Event, Rules};

const CHECKSUMS_A_LINE: usize = 30;

impl Replay {
    pub fn text(&self, actions: &[&str]) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            let version = if self.start.rules == Rules::FirstRelease { FIRST_VERSION } else { VERSION };
            writeln!(out, "pixhop-replay {version}")?;
            if let Some(game) = &self.game {
                writeln!(out, "game {game}")?;
            }
            if self.start.revision != FIRST_REVISION {
                writeln!(out, "revision {}", self.start.revision)?;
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
                let mut is_in_a_word = false;
                for &(_, event) in events {
                    let was_in_a_word = std::mem::take(&mut is_in_a_word);
                    let sign = |down| if down { '+' } else { '-' };
                    match event {
                        Event::Action(action, down) => write!(out, " {}{}", sign(down), actions[usize::from(action)])?,
                        Event::Key(key, down) => write!(out, " {}key:{}", sign(down), key.name())?,
                        Event::Stick(stick, [x, y]) => write!(out, " {}{x},{y}", stick.prefix())?,
                        Event::Screen([width, height]) => write!(out, " screen:{width},{height}")?,
                        Event::Device(device) => write!(out, " using:{}", device.word())?,
                        Event::FullScreen(true) => write!(out, " display:full")?,
                        Event::FullScreen(false) => write!(out, " display:window")?,
                        Event::Printed(key, letter) => write!(out, " printed:{}={letter}", key.name())?,
                        Event::Typed(letter) if letter.is_whitespace() || letter.is_control() => {
                            write!(out, " type_code:{}", u32::from(letter))?;
                        }
                        Event::Typed(letter) => {
                            write!(out, "{}{letter}", if was_in_a_word { "" } else { " type:" })?;
                            is_in_a_word = true;
                        }
                        Event::Pointer(x, y) => write!(out, " pointer:{x},{y}")?,
                    }
                }
                writeln!(out)?;
            }
            for Found { tick, name, value } in &self.found {
                writeln!(out, "found {tick} {name} {}", quote(value))?;
            }
            for (line, sums) in self.checksums.chunks(CHECKSUMS_A_LINE).enumerate() {
                write!(out, "check {} ", line * CHECKSUMS_A_LINE + 1)?;
                for sum in sums {
                    write!(out, "{sum:04x}")?;
                }
                writeln!(out)?;
            }
            writeln!(out, "end {}", self.end)
        })
    }
}
