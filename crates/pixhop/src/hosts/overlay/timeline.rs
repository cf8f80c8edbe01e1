//! How the run is being played: slowly, or round and round a stretch of it.

use std::ops::Range;

use crate::game_loop::Pace;
use crate::values::DT;

const SLOW_SPEED: f64 = 0.25;

#[derive(Default)]
pub(in crate::hosts) struct Timeline {
    pub loop_start: Option<u64>,
    pub loop_end: Option<u64>,
    pub is_slow: bool,
    pace: Pace,
}

impl Timeline {
    pub fn looped(&self) -> Option<Range<u64>> {
        Some(self.loop_start?..self.loop_end?)
    }

    /// Marks one end of a loop, then the other, and then takes both away.
    pub fn mark(&mut self, tick: u64) {
        (self.loop_start, self.loop_end) = match (self.loop_start, self.loop_end) {
            (None, _) => (Some(tick), None),
            (Some(first), None) if first != tick => (Some(first.min(tick)), Some(first.max(tick))),
            _ => (None, None),
        };
    }

    /// The player has taken over at this tick. A loop that is still to be closed keeps its start.
    pub fn stop_looping(&mut self, tick: u64) {
        if self.loop_end.take().is_some() || self.loop_start > Some(tick) {
            self.loop_start = None;
        }
    }

    /// Counts a sixtieth of a second of the player's time, and returns whether one passes for the game.
    pub fn beat(&mut self) -> bool {
        if self.is_slow {
            self.pace.slow_down(SLOW_SPEED, DT);
        }
        self.pace.beat()
    }

    /// How far the game is between two of its own sixtieths, given how far the display is between two.
    pub fn between_beats(&self, on_the_display: Option<f64>) -> Option<f64> {
        self.pace.between_ticks(on_the_display)
    }
}
