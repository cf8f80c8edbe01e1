//! Hit-stop and slow motion: how many of the player's sixtieths of a second pass for each tick of the game.

use crate::values::DT;

const LONGEST_SECONDS: f64 = 10.0;

pub(crate) struct Pace {
    /// A freeze comes first, and slow motion goes on after it.
    frozen_beats: u32,
    slow_beats: u32,
    slow_speed: f64,
    /// The speed on the last beat.
    speed: f64,
    /// How far the game should be shown on the way from its tick before last to its last.
    shown: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { frozen_beats: 0, slow_beats: 0, slow_speed: 1.0, speed: 1.0, shown: 1.0 }
    }
}

impl Pace {
    pub fn slow_down(&mut self, speed: f64, seconds: f64) {
        let beats = (seconds.clamp(0.0, LONGEST_SECONDS) / DT).round() as u32;
        if speed > 0.0 {
            self.slow_speed = speed.min(1.0);
            self.slow_beats = beats;
        } else {
            self.frozen_beats = self.frozen_beats.max(beats);
        }
    }

    /// Counts a sixtieth of a second of the player's time, and returns whether a tick is due in it.
    pub fn beat(&mut self) -> bool {
        if self.frozen_beats > 0 {
            self.frozen_beats -= 1;
            self.speed = 0.0;
        } else if self.slow_beats > 0 {
            self.slow_beats -= 1;
            self.speed = self.slow_speed;
        } else {
            self.speed = 1.0;
            self.shown = 1.0;
        }
        self.shown += self.speed;
        let is_due = self.shown > 1.0;
        if is_due {
            self.shown -= 1.0;
        }
        is_due
    }

    /// How far between the last two ticks to show things, given how far the display is between two beats.
    pub fn between_ticks(&self, between_beats: Option<f64>) -> Option<f64> {
        if self.speed == 1.0 {
            return between_beats;
        }
        Some((self.shown - self.speed * (1.0 - between_beats.unwrap_or(1.0))).max(0.0))
    }
}

#[test]
fn a_freeze_skips_beats_and_slow_motion_shows_the_way_between_ticks() {
    let mut pace = Pace::default();
    pace.slow_down(0.25, 6.0 * DT);
    pace.slow_down(0.0, 2.0 * DT);
    let beats: Vec<_> = (0..9).map(|_| (pace.beat(), pace.between_ticks(None))).collect();
    let slow = [(true, 0.25), (false, 0.5), (false, 0.75), (false, 1.0), (true, 0.25), (false, 0.5)];
    assert_eq!(beats[..2], [(false, Some(1.0)); 2]);
    assert_eq!(beats[2..8], slow.map(|(is_due, shown)| (is_due, Some(shown))));
    assert_eq!(beats[8], (true, None));
}
