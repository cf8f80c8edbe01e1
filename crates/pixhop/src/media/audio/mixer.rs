//! Passes what a game asks to hear to the [`Output`], which may be on another thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use super::output::{Order, Output};
use super::voice::Voice;
use super::{Sound, Waveform, limited};

pub(crate) const SAMPLE_RATE: u32 = 48_000;

const LONGEST_FADE_SECONDS: f64 = 600.0;
/// One more effect than this would not be heard. Music does not count, so that no crowd can shut it out.
const MOST_EFFECTS: usize = 128;

pub(crate) struct Mixer {
    orders: Sender<Order>,
    /// Each effect holds a clone of it until it has ended, so its count is theirs.
    alive: Arc<()>,
    music: Option<Sound>,
    volume: f32,
    is_muted: bool,
}

impl Mixer {
    pub fn new(sample_rate: u32) -> (Self, Output) {
        let (orders, received) = mpsc::channel();
        let mixer = Self { orders, alive: Arc::default(), music: None, volume: 1.0, is_muted: false };
        (mixer, Output::new(received, sample_rate))
    }

    pub fn play(&mut self, sound: Sound, waveforms: &[Waveform]) {
        if Arc::strong_count(&self.alive) <= MOST_EFFECTS {
            let voice = Voice::once(sound, waveforms[sound.index as usize].samples());
            self.send(Order::Play(voice, Arc::clone(&self.alive)));
        }
    }

    pub fn set_music(&mut self, music: Option<Sound>, fade: f64, waveforms: &[Waveform]) {
        if self.music == music {
            return;
        }
        self.music = music;
        let music = music.map(|music| Voice::looping(music, waveforms[music.index as usize].samples()));
        self.send(Order::Music(music, limited(fade, 0.0, LONGEST_FADE_SECONDS).into()));
    }

    pub fn set_volume(&mut self, volume: f64) {
        self.change(limited(volume, 0.0, 1.0), self.is_muted);
    }

    /// Silences it while the engine holds the game.
    pub fn set_muted(&mut self, is_muted: bool) {
        self.change(self.volume, is_muted);
    }

    fn change(&mut self, volume: f32, is_muted: bool) {
        if volume != self.volume || is_muted != self.is_muted {
            self.volume = volume;
            self.is_muted = is_muted;
            self.send(Order::Volume(if is_muted { 0.0 } else { volume }));
        }
    }

    fn send(&self, order: Order) {
        // It fails only when the sound device has gone.
        let _ = self.orders.send(order);
    }
}
