//! One sound as it plays. Kira's own streaming needs a thread, and a page has none.

use std::convert::Infallible;

use kira::info::Info;
use kira::sound::SoundData;
use kira::{Frame, Panning};

use super::Sound;
use super::samples::{Frames, Samples};

/// The curve between two frames is drawn through this many: those two, and one on each side.
const WINDOW: usize = 4;

pub(super) struct Voice {
    sound: Sound,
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
            sound,
            samples: samples.clone(),
            frames: samples.frames(),
            loops,
            window: [Frame::ZERO; WINDOW],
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
        let frame = kira::interpolate_frame(before, from, to, after, self.fraction as f32);
        self.fraction += f64::from(self.samples.sample_rate()) * f64::from(self.sound.pitch) * seconds;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            self.advance();
        }
        (frame * self.sound.volume).panned(Panning(self.sound.pan))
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
        self.window = [from, to, after, frame.unwrap_or(Frame::ZERO)];
    }
}

impl kira::sound::Sound for Voice {
    fn process(&mut self, out: &mut [Frame], seconds_a_frame: f64, _: &Info) {
        for frame in out {
            *frame = self.next(seconds_a_frame);
        }
    }

    fn finished(&self) -> bool {
        self.frames_past_the_end == WINDOW
    }
}

impl SoundData for Voice {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
