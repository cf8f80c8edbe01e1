//! One sound as it plays, at its pitch, volume and pan.

use super::Sound;
use super::samples::{Frame, Frames, Samples};

/// The curve between two frames is drawn through this many: those two, and one on each side.
const WINDOW: usize = 4;
const SILENCE: Frame = [0.0; 2];

pub(super) struct Voice {
    /// How loud it is on each side. Panning keeps its power the same.
    volumes: [f32; 2],
    frames_a_second: f64,
    samples: Samples,
    frames: Frames,
    loops: bool,
    window: [Frame; WINDOW],
    /// How far it is from the window's second frame to its third, from 0 to 1.
    fraction: f64,
    /// It counts the frames that were asked for after the last one.
    frames_past_the_end: usize,
}

impl Voice {
    pub fn once(sound: Sound, samples: &Samples) -> Self {
        Self::new(sound, samples, false)
    }

    pub fn looping(sound: Sound, samples: &Samples) -> Self {
        Self::new(sound, samples, true)
    }

    fn new(sound: Sound, samples: &Samples, loops: bool) -> Self {
        let mut voice = Self {
            volumes: [1.0 - sound.pan, 1.0 + sound.pan].map(|power| power.sqrt() * sound.volume),
            frames_a_second: f64::from(samples.sample_rate()) * f64::from(sound.pitch),
            samples: samples.clone(),
            frames: samples.frames(),
            loops,
            window: [SILENCE; WINDOW],
            fraction: 0.0,
            frames_past_the_end: 0,
        };
        // This brings the first frame to the window's second place.
        for _ in 1..WINDOW {
            voice.advance();
        }
        voice
    }

    /// What is heard now. It then moves on by `seconds`.
    pub fn next(&mut self, seconds: f64) -> Frame {
        let [before, from, to, after] = self.window;
        let side = |side: usize| {
            on_curve([before[side], from[side], to[side], after[side]], self.fraction as f32) * self.volumes[side]
        };
        let frame = [side(0), side(1)];
        self.fraction += self.frames_a_second * seconds;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            self.advance();
        }
        frame
    }

    pub fn has_ended(&self) -> bool {
        self.frames_past_the_end == WINDOW
    }

    fn advance(&mut self) {
        let mut frame = None;
        if self.frames_past_the_end == 0 {
            frame = self.frames.next();
            if frame.is_none() && self.loops {
                self.frames = self.samples.frames();
                frame = self.frames.next();
            }
        }
        if frame.is_none() {
            self.frames_past_the_end = (self.frames_past_the_end + 1).min(WINDOW);
        }
        let [_, from, to, after] = self.window;
        self.window = [from, to, after, frame.unwrap_or(SILENCE)];
    }
}

/// The point a `fraction` of the way from the second sample to the third, on a smooth curve through all four.
fn on_curve([before, from, to, after]: [f32; WINDOW], fraction: f32) -> f32 {
    let slope = (to - before) / 2.0;
    let bend = before - 2.5 * from + 2.0 * to - after / 2.0;
    let twist = (after - before) / 2.0 + 1.5 * (from - to);
    from + fraction * (slope + fraction * (bend + fraction * twist))
}
