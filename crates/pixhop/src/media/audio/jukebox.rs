//! Plays the music. It keeps a place in the mixer for good, so that no crowd of effects can shut music out.

use std::convert::Infallible;
use std::sync::mpsc::{self, Receiver, Sender};

use kira::info::Info;
use kira::sound::SoundData;
use kira::{Decibels, Frame, Parameter, Tween};

use super::voice::Voice;

/// Of more tunes than this that are fading at once, the oldest are cut off.
const MOST_TUNES: usize = 8;

/// Fades out what is playing, and fades in what takes its place.
pub(super) struct Change {
    pub music: Option<Voice>,
    pub fade: Tween,
}

struct Tune {
    voice: Voice,
    loudness: Parameter<Decibels>,
    is_ending: bool,
}

pub(super) struct Jukebox {
    changes: Receiver<Change>,
    tunes: Vec<Tune>,
}

impl Jukebox {
    pub fn new() -> (Self, Sender<Change>) {
        let (sender, changes) = mpsc::channel();
        (Self { changes, tunes: Vec::new() }, sender)
    }
}

impl kira::sound::Sound for Jukebox {
    fn on_start_processing(&mut self) {
        for Change { music, fade } in self.changes.try_iter() {
            if let Some(playing) = self.tunes.last_mut()
                && !playing.is_ending
            {
                playing.loudness.set(Decibels::SILENCE.into(), fade);
                playing.is_ending = true;
            }
            if let Some(voice) = music {
                let mut loudness = Parameter::new(Decibels::SILENCE.into(), Decibels::SILENCE);
                loudness.set(Decibels::IDENTITY.into(), fade);
                self.tunes.push(Tune { voice, loudness, is_ending: false });
            }
            if self.tunes.len() > MOST_TUNES {
                self.tunes.remove(0);
            }
        }
    }

    fn process(&mut self, out: &mut [Frame], seconds_a_frame: f64, info: &Info) {
        out.fill(Frame::ZERO);
        let count = out.len() as f64;
        for tune in &mut self.tunes {
            tune.loudness.update(seconds_a_frame * count, info);
            for (index, frame) in out.iter_mut().enumerate() {
                let loudness = tune.loudness.interpolated_value((index + 1) as f64 / count);
                *frame += tune.voice.next(seconds_a_frame) * loudness.as_amplitude();
            }
        }
        self.tunes.retain(|tune| !tune.is_ending || tune.loudness.value() > Decibels::SILENCE);
    }

    fn finished(&self) -> bool {
        false
    }
}

impl SoundData for Jukebox {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
