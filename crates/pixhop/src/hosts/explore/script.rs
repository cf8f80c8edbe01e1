//! A run as a list of presses, any of which can be taken out without leaving a key stuck.

use std::ops::Range;

use crate::game_loop::Simulation;
use crate::values::{Key, Stick, Vec2};

/// A press that lasts to the end of its script is let go of on this tick.
pub(super) const NEVER: u64 = u64::MAX;

/// What a player can do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Deed {
    Hold(Key),
    Tilt(Stick, Vec2),
    Point(Vec2),
    Type(char),
    Resize([u32; 2]),
}

impl Deed {
    /// Begins it, or ends it. It goes through the devices, so only what a player could really do is tried.
    pub fn act(self, simulation: &mut Simulation, is_beginning: bool) {
        match self {
            Self::Hold(key) => simulation.key(key, is_beginning),
            Self::Tilt(stick, tilt) => simulation.stick(stick, if is_beginning { tilt } else { Vec2::ZERO }),
            _ if !is_beginning => {}
            Self::Point(point) => simulation.pointer(point),
            Self::Type(letter) => simulation.type_text(&letter.to_string()),
            Self::Resize(size) => simulation.resize(size),
        }
    }
}

/// `from` and `until` count the ticks that have already run.
#[derive(Clone, Copy)]
pub(super) struct Press {
    pub deed: Deed,
    pub from: u64,
    pub until: u64,
}

#[derive(Clone, Default)]
pub(super) struct Script {
    /// These are in the order in which they begin.
    pub presses: Vec<Press>,
    pub end: u64,
}

impl Script {
    /// Each beginning and end of a press, in order. A key is let go of before it is pressed again on the same tick.
    pub fn changes(&self) -> Vec<(u64, Deed, bool)> {
        let mut changes = Vec::new();
        for press in &self.presses {
            changes.push((press.from, press.deed, true));
            changes.push((press.until, press.deed, false));
        }
        changes.sort_by_key(|&(tick, _, is_beginning)| (tick, is_beginning));
        changes
    }

    /// What is held on this tick stays held.
    pub fn end_at(&mut self, tick: u64) {
        self.end = tick;
        self.presses.retain(|press| press.from < tick);
        for press in &mut self.presses {
            if press.until >= tick {
                press.until = NEVER;
            }
        }
    }

    /// Takes a stretch of time out, so that all after it comes sooner.
    pub fn without_ticks(&self, ticks: Range<u64>) -> Self {
        let moved = |tick: u64| match tick {
            NEVER => NEVER,
            _ => tick - (tick.clamp(ticks.start, ticks.end) - ticks.start),
        };
        let mut presses = Vec::new();
        for press in &self.presses {
            let (from, until) = (moved(press.from), moved(press.until));
            if from < until {
                presses.push(Press { from, until, ..*press });
            }
        }
        Self { presses, end: moved(self.end) }
    }

    pub fn without_presses(&self, indices: Range<usize>) -> Self {
        let mut script = self.clone();
        script.presses.drain(indices);
        script
    }

    /// Moves a deed to an earlier press, and each of those between to the next. Every press in the script becomes a
    /// tap, since a key that is still held cannot be pressed.
    pub fn with_deed_sooner(&self, old_index: usize, new_index: usize) -> Self {
        let mut deeds: Vec<Deed> = self.presses.iter().map(|press| press.deed).collect();
        deeds[new_index..=old_index].rotate_right(1);
        let mut presses = Vec::new();
        for (press, deed) in self.presses.iter().zip(deeds) {
            presses.push(Press { deed, from: press.from, until: press.from + 1 });
        }
        Self { presses, end: self.end }
    }

    /// Makes one long press of all those among `indices` that do the same as the first.
    pub fn with_presses_joined(&self, indices: Range<usize>) -> Self {
        let first = self.presses[indices.start];
        let mut script = self.clone();
        for index in indices.clone().skip(1).rev() {
            if self.presses[index].deed == first.deed {
                let later = script.presses.remove(index);
                script.presses[indices.start].until = script.presses[indices.start].until.max(later.until);
            }
        }
        script
    }
}
