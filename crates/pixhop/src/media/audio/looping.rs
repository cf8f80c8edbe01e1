//! A sound's frames over and over, with an intro that is heard once.

use super::samples::{Frame, Frames, Samples};

pub(super) struct Looping {
    samples: Samples,
    frames: Frames,
    intro_frames: usize,
    /// The frames of the next round. Unpacking a whole intro at once would leave a gap, so they pass it meanwhile.
    next_round: Frames,
    left_to_pass: usize,
}

impl Looping {
    pub fn new(samples: &Samples, intro_seconds: f32) -> Self {
        let intro_frames = (f64::from(intro_seconds) * f64::from(samples.sample_rate())).round() as usize;
        let (frames, next_round) = (samples.frames(), samples.frames());
        Self { samples: samples.clone(), frames, intro_frames, next_round, left_to_pass: intro_frames }
    }
}

impl Iterator for Looping {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.left_to_pass > 0 {
            self.left_to_pass -= 1;
            self.next_round.next();
        }
        if let Some(frame) = self.frames.next() {
            return Some(frame);
        }
        // There is some intro left only if it is longer than the loop.
        if self.left_to_pass > 0 {
            self.next_round.nth(self.left_to_pass - 1);
        }
        self.frames = std::mem::replace(&mut self.next_round, self.samples.frames());
        self.left_to_pass = self.intro_frames;
        self.frames.next().or_else(|| {
            // It is all intro, and so loops as a whole.
            *self = Self::new(&self.samples, 0.0);
            self.frames.next()
        })
    }
}
