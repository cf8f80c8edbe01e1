//! A run as text: where it started, each change of input, and a checksum for every tick. See `docs/replays.md`.

mod read;
mod recording;
mod write;

use std::collections::VecDeque;

pub(super) use read::Reader;
pub(crate) use recording::{Place, Recording};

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
    pub events: Vec<(u32, Event)>,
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

impl Replay {
    /// Leaves out all that comes after this tick.
    pub fn end_at(&mut self, tick: u64) {
        self.end = self.end.min(tick);
        self.events.truncate(self.events.partition_point(|&(at, _)| u64::from(at) < tick));
        self.found.truncate(self.found.partition_point(|found| found.tick <= tick));
        self.checksums.truncate(tick as usize);
    }

    /// The first tick for which both have a checksum, and not the same one.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn first_difference(&self, other: &Self) -> Option<u64> {
        let index = self.checksums.iter().zip(&other.checksums).position(|(own, others)| own != others)?;
        Some(index as u64 + 1)
    }
}

/// Folds in every tick so far, so a difference that 16 bits miss on one tick still shows on the next.
#[derive(Clone, Copy, Default)]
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

pub(crate) struct Playback {
    replay: Replay,
    file: String,
    next_event: usize,
    next_found: usize,
    checksum: Checksum,
    /// Whether it stands for the past of a live game, which goes on from its end.
    pub is_resumed: bool,
}

impl Playback {
    pub fn new(replay: Replay, file: String) -> Self {
        Self { replay, file, next_event: 0, next_found: 0, checksum: Checksum::default(), is_resumed: false }
    }

    pub fn end(&self) -> u64 {
        self.replay.end
    }

    pub fn feed(&mut self, ticks_run: u64, events: &mut VecDeque<Event>) {
        while let Some(&(_, event)) =
            self.replay.events.get(self.next_event).filter(|(at, _)| u64::from(*at) <= ticks_run)
        {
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
