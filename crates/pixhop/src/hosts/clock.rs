//! Turns frames of the display into ticks of the game.

use crate::values::TICKS_PER_SECOND;

/// After a stall the game catches up by at most this many ticks, and loses the rest of the time.
const MOST_TICKS_TO_CATCH_UP: u64 = 6;

/// Counts in whole frames, so that no rounding can add or drop a tick.
#[cfg(not(target_arch = "wasm32"))]
pub(super) struct Clock {
    fps: u64,
    /// How far the display is into the next tick, in parts of which a tick has `fps`.
    phase: u64,
}

#[cfg(not(target_arch = "wasm32"))]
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
        let falls_on_ticks = u64::from(TICKS_PER_SECOND).is_multiple_of(self.fps);
        if falls_on_ticks { None } else { Some(self.phase as f64 / self.fps as f64) }
    }
}

/// For a browser, which gives the time of each frame but not the display's rate.
#[cfg(any(target_arch = "wasm32", test))]
#[derive(Default)]
pub(super) struct TimedClock {
    last: Option<f64>,
    /// The latest frames' lengths, in ticks.
    recent: std::collections::VecDeque<f64>,
    /// How far the display is into the next tick; `None` while frames fall on ticks.
    phase: Option<f64>,
}

#[cfg(any(target_arch = "wasm32", test))]
impl TimedClock {
    const FRAMES_REMEMBERED: usize = 15;
    /// The share of a tick by which a frame may miss it and still count as falling on it.
    const BLUR: f64 = 0.05;

    /// How many ticks to run for a frame at this many seconds.
    pub fn advance_to(&mut self, now: f64) -> u64 {
        let length = self.last.replace(now).map_or(1.0, |last| (now - last) * f64::from(TICKS_PER_SECOND));
        self.recent.push_front(length);
        self.recent.truncate(Self::FRAMES_REMEMBERED);
        let mut lengths = Vec::from(self.recent.clone());
        crate::values::sort_by_number(&mut lengths, |&length| length);
        // Browsers blur their clocks by a millisecond, which must not add and drop ticks on a 60 Hz display.
        let usual = lengths[lengths.len() / 2];
        let falls_on_ticks = usual > 0.5 && (usual - usual.round()).abs() < Self::BLUR;
        let due = if falls_on_ticks { length.round() } else { self.phase.unwrap_or(0.0) + length };
        self.phase = if falls_on_ticks { None } else { Some(due.fract()) };
        (due as u64).min(1 + MOST_TICKS_TO_CATCH_UP)
    }

    pub fn between_ticks(&self) -> Option<f64> {
        self.phase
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
    fn times_that_are_rounded_to_milliseconds_give_sixty_ticks_a_second() {
        for fps in [30, 50, 60, 75, 120, 144, 240] {
            let mut clock = TimedClock::default();
            let times = (0..fps * 10).map(|frame| (f64::from(frame) * 1000.0 / f64::from(fps)).floor() / 1000.0);
            let ticks: Vec<u64> = times.map(|now| clock.advance_to(now)).collect();
            assert!(ticks.iter().sum::<u64>().abs_diff(600) <= 1, "at {fps} frames a second");
            assert_eq!(clock.between_ticks().is_none(), 60 % fps == 0);
            assert!(fps != 60 || ticks.iter().all(|&ticks| ticks == 1));
            assert_eq!(clock.advance_to(100.0), 7);
        }
    }

    #[test]
    fn a_long_stall_is_not_caught_up() {
        let mut clock = Clock::new(60);
        assert_eq!([clock.advance(3), clock.advance(600), clock.advance(1)], [3, 7, 1]);
    }
}
