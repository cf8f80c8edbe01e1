//! Mixes what is playing. Whoever holds the [`Output`] pulls the samples: a device, or a test.

use std::convert::Infallible;
use std::sync::mpsc::Sender;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use super::jukebox::{Change, Jukebox};
use super::voice::Voice;
use super::{Sound, Waveform};

pub(crate) const SAMPLE_RATE: u32 = 48_000;

/// A sound that is ten times as strong is this many decibels louder.
const DECIBELS_A_TENFOLD: f32 = 20.0;
const LONGEST_FADE_SECONDS: f64 = 600.0;

/// A back end that only hands its renderer over.
struct Handover {
    renderer: Option<Renderer>,
}

impl Backend for Handover {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self { renderer: None }, sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.renderer = Some(renderer);
        Ok(())
    }
}

pub(crate) struct Output {
    renderer: Renderer,
}

impl Output {
    /// Fills `samples` with what comes next, with the channels interleaved.
    pub fn pull(&mut self, samples: &mut [f32], channels: u16) {
        self.renderer.on_start_processing();
        self.renderer.process(samples, channels);
    }
}

pub(crate) struct Mixer {
    manager: AudioManager<Handover>,
    jukebox: Sender<Change>,
    music: Option<Sound>,
    volume: f32,
    is_muted: bool,
}

fn decibels(volume: f32) -> Decibels {
    Decibels((DECIBELS_A_TENFOLD * libm::log10f(volume)).max(Decibels::SILENCE.0))
}

fn over(seconds: f64) -> Tween {
    Tween { duration: Duration::from_secs_f32(super::limited(seconds, 0.0, LONGEST_FADE_SECONDS)), ..Tween::default() }
}

impl Mixer {
    pub fn new(sample_rate: u32) -> (Self, Output) {
        let Ok(mut manager) =
            AudioManager::<Handover>::new(AudioManagerSettings { backend_settings: sample_rate, ..Default::default() });
        let renderer = manager.backend_mut().renderer.take().expect("the manager starts its back end");
        let (player, jukebox) = Jukebox::new();
        manager.play(player).expect("a new mixer has room");
        (Self { manager, jukebox, music: None, volume: 1.0, is_muted: false }, Output { renderer })
    }

    pub fn play(&mut self, sound: Sound, waveforms: &[Waveform]) {
        // It fails only when over a hundred are playing, and one more would not be heard.
        let _ = self.manager.play(Voice::once(sound, waveforms[sound.index as usize].samples()));
    }

    pub fn set_music(&mut self, music: Option<Sound>, fade: f64, waveforms: &[Waveform]) {
        if self.music == music {
            return;
        }
        self.music = music;
        let music = music.map(|music| Voice::looping(music, waveforms[music.index as usize].samples()));
        // It fails only when the sound device has gone.
        let _ = self.jukebox.send(Change { music, fade: over(fade) });
    }

    pub fn set_volume(&mut self, volume: f64) {
        self.change(super::limited(volume, 0.0, 1.0), self.is_muted);
    }

    /// Silences it while the engine holds the game.
    pub fn set_muted(&mut self, is_muted: bool) {
        self.change(self.volume, is_muted);
    }

    fn change(&mut self, volume: f32, is_muted: bool) {
        if volume != self.volume || is_muted != self.is_muted {
            self.volume = volume;
            self.is_muted = is_muted;
            self.manager.main_track().set_volume(decibels(if is_muted { 0.0 } else { volume }), Tween::default());
        }
    }
}
