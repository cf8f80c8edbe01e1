//! One sound as it plays, at its pitch, volume and pan.

use super::Sound;
use super::looping::Looping;
use super::samples::{Frame, Frames, Samples};

/// The curve between two frames is drawn through this many: those two, and one on each side.
const WINDOW: usize = 4;
const SILENCE: Frame = [0.0; 2];
/// A change of volume or pan takes at least this many seconds, since a sudden one would click.
const SHORTEST_GLIDE: f64 = 0.02;

pub(super) struct Voice {
    /// How loud it is on each side, and is to be.
    volumes: [f32; 2],
    goals: [f32; 2],
    seconds_to_glide: f64,
    sample_rate: f64,
    pitch: f64,
    frames: Frames,
    window: [Frame; WINDOW],
    /// How far it is from the window's second frame to its third, from 0 to 1.
    fraction: f64,
    /// It counts the frames that were asked for after the last one.
    frames_past_the_end: usize,
}

impl Voice {
    pub fn once(sound: Sound, samples: &Samples) -> Self {
        Self::new(sound, samples.sample_rate(), samples.frames())
    }

    pub fn looping(sound: Sound, samples: &Samples) -> Self {
        Self::new(sound, samples.sample_rate(), Box::new(Looping::new(samples, sound.loop_start)))
    }

    fn new(sound: Sound, sample_rate: u32, frames: Frames) -> Self {
        let mut voice = Self {
            volumes: volumes(sound),
            goals: volumes(sound),
            seconds_to_glide: 0.0,
            sample_rate: sample_rate.into(),
            pitch: sound.pitch.into(),
            frames,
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

    pub fn change(&mut self, sound: Sound, seconds: f64) {
        self.seconds_to_glide = seconds.max(SHORTEST_GLIDE);
        self.goals = volumes(sound);
        self.pitch = sound.pitch.into();
    }

    /// What is heard now. It then moves on by `seconds`.
    pub fn next(&mut self, seconds: f64) -> Frame {
        let [before, from, to, after] = self.window;
        let side = |side: usize| {
            on_curve([before[side], from[side], to[side], after[side]], self.fraction as f32) * self.volumes[side]
        };
        let frame = [side(0), side(1)];
        if self.seconds_to_glide > 0.0 {
            let share = (seconds / self.seconds_to_glide).min(1.0) as f32;
            self.volumes = [0, 1].map(|side| self.volumes[side] + (self.goals[side] - self.volumes[side]) * share);
            self.seconds_to_glide -= seconds;
        }
        self.fraction += self.sample_rate * self.pitch * seconds;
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
        let frame = if self.frames_past_the_end == 0 { self.frames.next() } else { None };
        if frame.is_none() {
            self.frames_past_the_end = (self.frames_past_the_end + 1).min(WINDOW);
        }
        let [_, from, to, after] = self.window;
        self.window = [from, to, after, frame.unwrap_or(SILENCE)];
    }
}

/// Panning keeps a sound's power the same.
fn volumes(sound: Sound) -> [f32; 2] {
    [1.0 - sound.pan, 1.0 + sound.pan].map(|power| power.sqrt() * sound.volume)
}

/// The point a `fraction` of the way from the second sample to the third, on a smooth curve through all four.
fn on_curve([before, from, to, after]: [f32; WINDOW], fraction: f32) -> f32 {
    let slope = (to - before) / 2.0;
    let bend = before - 2.5 * from + 2.0 * to - after / 2.0;
    let twist = (after - before) / 2.0 + 1.5 * (from - to);
    from + fraction * (slope + fraction * (bend + fraction * twist))
}
