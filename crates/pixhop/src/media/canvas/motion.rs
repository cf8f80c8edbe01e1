//! Shows sprites and cameras between two ticks, on displays whose frames do not fall on ticks.
//!
//! The game keeps only where things are now. This remembers where each was drawn on the tick before, knowing it by
//! the line of code that drew it, its id in its group, and how many that line had drawn already.

use std::collections::HashMap;

use crate::values::Vec2;

/// A step that differs from the last one by more than this many pixels is a wrap or a respawn, and is not blended.
const JUMP: f64 = 32.0;

#[derive(Clone, Copy)]
struct Track {
    position: Vec2,
    /// Pixels a tick.
    step: Vec2,
}

#[derive(Default)]
pub(crate) struct Motion {
    before: HashMap<(u64, u32), Track>,
    now: HashMap<(u64, u32), Track>,
    drawn: HashMap<u64, u32>,
    tick: u64,
    ticks_since_before: f64,
    /// The share of a tick by which the frame is behind the game.
    delay: f64,
}

impl Motion {
    /// Starts a frame that is `share` of the way from the tick before `tick` to `tick`.
    pub fn begin_frame(&mut self, tick: u64, share: f64) {
        if tick != self.tick {
            std::mem::swap(&mut self.before, &mut self.now);
            self.now.clear();
            self.ticks_since_before = tick.abs_diff(self.tick) as f64;
            self.tick = tick;
        }
        self.drawn.clear();
        self.delay = 1.0 - share;
    }

    /// The same frame is about to be drawn once more.
    pub fn begin_again(&mut self) {
        self.drawn.clear();
    }

    pub fn forget(&mut self) {
        self.now.clear();
    }

    pub fn blend(&mut self, identity: u64, position: Vec2) -> Vec2 {
        let count = self.drawn.entry(identity).or_default();
        *count += 1;
        let key = (identity, *count);
        let before = self.before.get(&key).copied().unwrap_or(Track { position, step: Vec2::ZERO });
        let step = (position - before.position) / self.ticks_since_before.max(1.0);
        self.now.insert(key, Track { position, step });
        if step.length() <= JUMP || step.distance(before.step) <= JUMP {
            position - step * self.delay
        } else {
            position
        }
    }
}
