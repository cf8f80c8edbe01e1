//! Turns frames of the display into ticks of the game.

use crate::TICKS_PER_SECOND;

/// After a stall the game catches up by at most this many ticks, and loses the rest of the time.
const MOST_TICKS_TO_CATCH_UP: u64 = 6;

/// Counts in whole frames, so that no rounding can add or drop a tick.
pub(crate) struct Clock {
    fps: u64,
    /// How far the display is into the next tick, in parts of which a tick has `fps`.
    phase: u64,
}

impl Clock {
    pub fn new(fps: u32) -> Self {
        Self { fps: fps.max(1).into(), phase: 0 }
    }

    /// How many ticks to run now that `frames` more frames are due. More than one means that some were missed.
    pub fn advance(&mut self, frames: u64) -> u64 {
        let rate = u64::from(TICKS_PER_SECOND);
        self.phase += frames * rate;
        let ticks = self.phase / self.fps;
        self.phase %= self.fps;
        ticks.min(rate.div_ceil(self.fps) + MOST_TICKS_TO_CATCH_UP)
    }

    /// How far to show things between the last two ticks, or `None` if every frame falls on a tick.
    pub fn between_ticks(&self) -> Option<f64> {
        (!u64::from(TICKS_PER_SECOND).is_multiple_of(self.fps)).then(|| self.phase as f64 / self.fps as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_of_frames_is_sixty_ticks_at_any_rate() {
        for fps in [1, 7, 30, 59, 60, 75, 144, 240, 1000] {
            let mut clock = Clock::new(fps);
            assert_eq!((0..fps).map(|_| clock.advance(1)).sum::<u64>(), 60, "at {fps} frames a second");
        }
    }

    #[test]
    fn a_long_stall_is_not_caught_up() {
        let mut clock = Clock::new(60);
        assert_eq!([clock.advance(3), clock.advance(600), clock.advance(1)], [3, 7, 1]);
    }
}
