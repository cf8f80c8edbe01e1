//! A run as text: where it started, each change of input, and a checksum for every tick. See `docs/replays.md`.

mod read;
mod write;

use std::collections::VecDeque;

pub(super) use read::Reader;

use crate::game_loop::{Saves, Start};
use crate::values::{Error, Event, Result, Status};

/// A recording of version 1 is played by the first release's rules. Version 2 adds the `revision` line. Version 3 adds
/// the `found` line, the device in use, the screen's size, right sticks and triggers. Version 4 adds typed text, what is
/// printed on keys, and the full screen.
const FIRST_VERSION: u32 = 1;
const VERSION: u32 = 4;

/// About 19 days. A larger number is a slip of the finger, and would seem to hang.
pub(crate) const MOST_TICKS: u64 = 100_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Replay {
    pub game: Option<String>,
    pub start: Start,
    /// Each with the number of ticks that ran before it.
    pub events: Vec<(u64, Event)>,
    /// These are in the order of their ticks.
    pub found: Vec<Found>,
    /// From tick 1. A replay written by hand has none.
    pub checksums: Vec<u16>,
    pub end: u64,
}

/// A value that another window had saved, and that the game found when it restarted at the end of a tick.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Found {
    pub tick: u64,
    pub name: String,
    pub value: String,
}

/// Folds in every tick so far, so a difference that 16 bits miss on one tick still shows on the next.
#[derive(Default)]
struct Checksum(u64);

impl Checksum {
    fn add(&mut self, status: &Status) -> u16 {
        status.for_each_number(|number| {
            let mixed = (self.0 ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            self.0 = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29);
        });
        self.0 as u16
    }
}

pub(crate) struct Recording {
    pub replay: Replay,
    /// Once this is set, nothing more is added.
    pub has_ended: bool,
    checksum: Checksum,
}

impl Recording {
    pub fn new(game: Option<String>, start: Start) -> Self {
        Self { replay: Replay { game, start, ..Replay::default() }, has_ended: false, checksum: Checksum::default() }
    }

    pub fn add_event(&mut self, event: Event) {
        if !self.has_ended {
            self.replay.events.push((self.replay.end, event));
        }
    }

    pub fn add_found(&mut self, name: &str, value: &str) {
        if !self.has_ended {
            self.replay.found.push(Found { tick: self.replay.end, name: name.to_owned(), value: value.to_owned() });
        }
    }

    /// A tick counts from its beginning, so that a replay of a game that panicked goes on to the panic.
    pub fn begin_tick(&mut self) {
        if !self.has_ended {
            self.replay.end += 1;
        }
    }

    pub fn end_tick(&mut self, status: &Status) {
        if !self.has_ended {
            self.replay.checksums.push(self.checksum.add(status));
        }
    }
}

pub(crate) struct Playback {
    replay: Replay,
    file: String,
    next_event: usize,
    next_found: usize,
    checksum: Checksum,
}

impl Playback {
    pub fn new(replay: Replay, file: String) -> Self {
        Self { replay, file, next_event: 0, next_found: 0, checksum: Checksum::default() }
    }

    pub fn end(&self) -> u64 {
        self.replay.end
    }

    pub fn feed(&mut self, ticks_run: u64, events: &mut VecDeque<Event>) {
        while let Some(&(_, event)) = self.replay.events.get(self.next_event).filter(|(at, _)| *at <= ticks_run) {
            events.push_back(event);
            self.next_event += 1;
        }
    }

    /// What the recorded game had found saved by the end of this tick, since this was last asked.
    pub fn found_by(&mut self, tick: u64) -> Saves {
        let mut saves = Saves::default();
        while let Some(found) = self.replay.found.get(self.next_found).filter(|found| found.tick <= tick) {
            saves.0.insert(found.name.clone(), found.value.clone());
            self.next_found += 1;
        }
        saves
    }

    pub fn check(&mut self, tick: u64, status: impl FnOnce() -> Status) -> Result<()> {
        let Some(&recorded) = self.replay.checksums.get(tick as usize - 1) else { return Ok(()) };
        let status = status();
        if self.checksum.add(&status) == recorded {
            return Ok(());
        }
        let cause = format!("the game no longer plays as it was recorded; it now gives {}", status.trace_row(tick));
        Err(Error::new(cause).at(format_args!("tick {tick}")).in_file(&self.file))
    }
}
