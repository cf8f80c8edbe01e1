//! Mixes what is playing. Whoever holds the [`Output`] pulls the samples: a device, or a test.

use std::convert::Infallible;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Panning, PlaybackRate, Tween};

use super::{Sound, Waveform};

pub(crate) const SAMPLE_RATE: u32 = 48_000;

/// A back end that only hands its renderer over.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub(crate) struct Output(Renderer);

impl Output {
    /// Fills `samples` with what comes next, with the channels interleaved.
    pub fn pull(&mut self, samples: &mut [f32], channels: u16) {
        self.0.on_start_processing();
        self.0.process(samples, channels);
    }
}

pub(crate) struct Mixer {
    manager: AudioManager<Handover>,
    music: Option<(Sound, StaticSoundHandle)>,
    volume: f32,
    is_muted: bool,
}

fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * libm::log10f(volume)).max(Decibels::SILENCE.0))
}

fn over(seconds: f64) -> Tween {
    Tween { duration: Duration::from_secs_f32(super::limited(seconds, 0.0, 600.0)), ..Tween::default() }
}

fn prepared(sound: Sound, waveforms: &[Waveform]) -> StaticSoundData {
    let samples = waveforms[sound.index as usize].samples();
    samples.volume(decibels(sound.volume)).playback_rate(PlaybackRate(sound.pitch.into())).panning(Panning(sound.pan))
}

impl Mixer {
    pub fn new(sample_rate: u32) -> (Self, Output) {
        let Ok(mut manager) =
            AudioManager::<Handover>::new(AudioManagerSettings { backend_settings: sample_rate, ..Default::default() });
        let output = Output(manager.backend_mut().0.take().expect("the manager starts its back end"));
        (Self { manager, music: None, volume: 1.0, is_muted: false }, output)
    }

    pub fn play(&mut self, sound: Sound, waveforms: &[Waveform]) {
        // It fails only when over a hundred are playing, and one more would not be heard.
        let _ = self.manager.play(prepared(sound, waveforms));
    }

    pub fn set_music(&mut self, music: Option<Sound>, fade: f64, waveforms: &[Waveform]) {
        if self.music.as_ref().map(|&(playing, _)| playing) != music {
            self.music.take().into_iter().for_each(|(_, mut old)| old.stop(over(fade)));
            let looping = |music| prepared(music, waveforms).loop_region(..).fade_in_tween(over(fade));
            self.music = music.and_then(|music| Some((music, self.manager.play(looping(music)).ok()?)));
        }
    }

    pub fn set_volume(&mut self, volume: f64) {
        self.change(super::limited(volume, 0.0, 1.0), self.is_muted);
    }

    /// Silences it while the engine holds the game.
    pub fn set_muted(&mut self, is_muted: bool) {
        self.change(self.volume, is_muted);
    }

    fn change(&mut self, volume: f32, is_muted: bool) {
        if (volume, is_muted) != (self.volume, self.is_muted) {
            (self.volume, self.is_muted) = (volume, is_muted);
            self.manager.main_track().set_volume(decibels(if is_muted { 0.0 } else { volume }), Tween::default());
        }
    }
}
