//! A volume that glides to where it is set. It moves in decibels, which the ear hears as an even fade.

/// A sound that is ten times as strong is this many decibels louder.
const DECIBELS_A_TENFOLD: f64 = 20.0;
/// Anything as quiet as this is silence.
const SILENCE: f64 = -60.0;

#[derive(Clone, Copy)]
pub(super) struct Fader {
    decibels: f64,
    goal: f64,
    seconds_left: f64,
    volume: f32,
}

fn decibels(volume: f32) -> f64 {
    (DECIBELS_A_TENFOLD * libm::log10(volume.into())).max(SILENCE)
}

impl Fader {
    pub fn new(volume: f32) -> Self {
        Self { decibels: decibels(volume), goal: decibels(volume), seconds_left: 0.0, volume }
    }

    pub fn fade_to(&mut self, volume: f32, seconds: f64) {
        self.goal = decibels(volume);
        self.seconds_left = seconds;
    }

    pub fn is_silent_for_good(&self) -> bool {
        self.decibels == SILENCE && self.goal == SILENCE
    }

    /// Moves on by `seconds`, and returns the volume.
    #[inline]
    pub fn next(&mut self, seconds: f64) -> f32 {
        if self.decibels != self.goal {
            if seconds < self.seconds_left {
                self.decibels += (self.goal - self.decibels) * seconds / self.seconds_left;
            } else {
                self.decibels = self.goal;
            }
            self.seconds_left -= seconds;
            self.volume =
                if self.decibels > SILENCE { libm::exp10(self.decibels / DECIBELS_A_TENFOLD) as f32 } else { 0.0 };
        }
        self.volume
    }
}
