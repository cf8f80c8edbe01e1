//! The replay that a run writes as it goes. A run that has gone back in time reads its input from it again.

use std::collections::VecDeque;

#[cfg(not(target_arch = "wasm32"))]
use super::Playback;
use super::{Checksum, Found, MOST_TICKS, Replay};
use crate::game_loop::{Saves, Start};
use crate::values::{Event, Status};

/// A recording that nobody has asked for stops after about two days, or this many changes of input. That is 85 MB.
const MOST_KEPT_TICKS: u64 = 10_000_000;
const MOST_KEPT_EVENTS: usize = 4_000_000;

pub(crate) struct Recording {
    replay: Replay,
    actions: Vec<&'static str>,
    pub place: Place,
    /// Whether it may grow for as long as a replay can be.
    pub is_asked_for: bool,
    /// Where it had got to when a file was first read again. Up to there, it is a true replay for the old files.
    pub reloaded_at: Option<u64>,
    /// The first tick that came out another way when it was played again. The host takes this.
    pub difference: Option<u64>,
}

/// How far along its recording a run is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    tick: u64,
    checksum: Checksum,
}

impl Recording {
    pub fn new(game: Option<String>, start: Start, actions: &[&'static str]) -> Self {
        Self {
            replay: Replay { game, start, ..Replay::default() },
            actions: actions.to_vec(),
            place: Place::default(),
            is_asked_for: true,
            reloaded_at: None,
            difference: None,
        }
    }

    pub fn end(&self) -> u64 {
        self.replay.end
    }

    pub fn is_in_the_past(&self) -> bool {
        self.place.tick < self.replay.end
    }

    /// Whether there was no room for the last tick.
    pub fn is_full(&self) -> bool {
        self.place.tick > self.replay.end
    }

    pub fn until(&self, tick: u64) -> Replay {
        let mut replay = self.replay.clone();
        replay.end_at(tick);
        replay
    }

    /// The run up to where it is now. It has no checksums if a file has changed, since those would no longer match.
    pub fn so_far(&self) -> Replay {
        let mut replay = self.until(self.place.tick);
        if self.reloaded_at.is_some() {
            replay.checksums.clear();
        }
        replay
    }

    /// All that has been played, and what `playback` still has to come.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn with_the_rest_of(&self, playback: Option<&Playback>) -> Replay {
        let Some(Playback { replay: whole, .. }) = playback else { return self.replay.clone() };
        let end = whole.end.max(self.replay.end);
        Replay { events: whole.events.clone(), found: whole.found.clone(), end, ..self.replay.clone() }
    }

    pub fn text_of(&self, replay: &Replay) -> String {
        replay.text(&self.actions).to_string()
    }

    /// A tick counts from its beginning, so that a replay of a game that panicked goes on to the panic.
    pub fn begin_tick(&mut self) {
        let has_room = self.replay.end < MOST_KEPT_TICKS && self.replay.events.len() < MOST_KEPT_EVENTS;
        if self.place.tick == self.replay.end && (has_room || self.is_asked_for && self.replay.end < MOST_TICKS) {
            self.replay.end += 1;
        }
        self.place.tick += 1;
    }

    /// What the tick that has begun was given the first time.
    pub fn events(&self) -> VecDeque<Event> {
        let ticks_before = (self.place.tick - 1) as u32;
        let first = self.replay.events.partition_point(|&(at, _)| at < ticks_before);
        self.replay.events[first..].iter().take_while(|&&(at, _)| at == ticks_before).map(|&(_, event)| event).collect()
    }

    /// What it found saved the first time.
    pub fn found(&self) -> Saves {
        let mut saves = Saves::default();
        for found in self.replay.found.iter().filter(|found| found.tick == self.place.tick) {
            saves.0.insert(found.name.clone(), found.value.clone());
        }
        saves
    }

    pub fn add_event(&mut self, event: Event) {
        if !self.is_full() {
            self.replay.events.push(((self.place.tick - 1) as u32, event));
        }
    }

    pub fn add_found(&mut self, name: &str, value: &str) {
        if !self.is_full() {
            self.replay.found.push(Found { tick: self.place.tick, name: name.to_owned(), value: value.to_owned() });
        }
    }

    pub fn end_tick(&mut self, status: &Status) {
        if self.is_full() {
            return;
        }
        let checksum = self.place.checksum.add(status);
        let index = self.place.tick as usize - 1;
        if self.replay.checksums.get(index).is_some_and(|&recorded| recorded != checksum) {
            self.difference = Some(self.place.tick);
            if self.reloaded_at.is_none_or(|reloaded_at| self.place.tick > reloaded_at) {
                self.replay.checksums.truncate(index);
            }
        }
        if self.replay.checksums.len() == index {
            self.replay.checksums.push(checksum);
        }
    }

    pub fn forget_the_future(&mut self) {
        self.replay.end_at(self.place.tick);
        // A game that has just been built has only the new files.
        self.reloaded_at = self.reloaded_at.map(|tick| tick.min(self.place.tick)).filter(|_| self.place.tick > 0);
    }
}

#[test]
fn a_recording_that_nobody_asked_for_has_a_limit() {
    for (is_asked_for, end) in [(false, 4), (true, 6)] {
        let mut recording = Recording { is_asked_for, ..Recording::new(None, Start::default(), &[]) };
        for _ in 0..6 {
            recording.begin_tick();
            for _ in 0..MOST_KEPT_EVENTS / 4 {
                recording.add_event(Event::Pointer(1, 2));
            }
            recording.end_tick(&Status::default());
        }
        assert_eq!((recording.end(), recording.is_full()), (end, !is_asked_for));
        assert_eq!(recording.replay.events.len(), end as usize * MOST_KEPT_EVENTS / 4);
    }
}
