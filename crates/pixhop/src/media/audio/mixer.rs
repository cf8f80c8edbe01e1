//! Passes what a game asks to hear to the [`Output`], which may be on another thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use super::output::{BUSES, Bus, Order, Output, SECONDS_TO_CHANGE_VOLUME};
use super::voice::Voice;
use super::{Sound, Waveform, limited};

pub(crate) const SAMPLE_RATE: u32 = 48_000;

const LONGEST_FADE_SECONDS: f64 = 600.0;
/// One more effect than this would not be heard. Music does not count, so that no crowd can shut it out.
const MOST_EFFECTS: usize = 128;
const MOST_LOOPING_EFFECTS: usize = 32;
const SECONDS_TO_STOP_A_LOOP: f64 = 0.1;

/// A sound that loops, as it was last asked for.
struct Playing {
    number: u64,
    sound: Sound,
    /// Whether this tick has asked for it.
    is_wanted: bool,
}

pub(crate) struct Mixer {
    orders: Sender<Order>,
    /// Each effect holds a clone of it until it has ended, so its count is theirs.
    alive: Arc<()>,
    music: Option<Playing>,
    looping_effects: Vec<Playing>,
    loops_started: u64,
    volumes: [f32; BUSES],
    players_volumes: [f32; BUSES],
}

impl Mixer {
    pub fn new(sample_rate: u32) -> (Self, Output) {
        let (orders, received) = mpsc::channel();
        let mixer = Self {
            orders,
            alive: Arc::default(),
            music: None,
            looping_effects: Vec::new(),
            loops_started: 0,
            volumes: [1.0; BUSES],
            players_volumes: [1.0; BUSES],
        };
        (mixer, Output::new(received, sample_rate))
    }

    pub fn play(&mut self, sound: Sound, waveforms: &[Waveform]) {
        if Arc::strong_count(&self.alive) <= MOST_EFFECTS {
            let voice = Voice::once(sound, waveforms[sound.index as usize].samples());
            self.send(Order::Play(voice, Arc::clone(&self.alive)));
        }
    }

    pub fn keep_playing(&mut self, sound: Sound, waveforms: &[Waveform]) {
        let is_free = |playing: &Playing| !playing.is_wanted && playing.sound.index == sound.index;
        // One that is too far away to be heard must not take the place of one that is near.
        if sound.volume == 0.0 {
            return;
        }
        let playing = match self.looping_effects.iter().position(is_free) {
            Some(index) => {
                let old = self.looping_effects.remove(index);
                self.change(old, sound, 0.0)
            }
            None if self.looping_effects.len() >= MOST_LOOPING_EFFECTS => return,
            None => self.start(sound, Bus::Effects, SECONDS_TO_CHANGE_VOLUME, waveforms),
        };
        self.looping_effects.push(Playing { is_wanted: true, ..playing });
    }

    /// Stops the looping effects that the tick has not asked for.
    pub fn end_tick(&mut self) {
        self.looping_effects.retain_mut(|playing| {
            if !playing.is_wanted {
                let _ = self.orders.send(Order::Stop(playing.number, SECONDS_TO_STOP_A_LOOP));
            }
            std::mem::take(&mut playing.is_wanted)
        });
    }

    pub fn set_music(&mut self, music: Option<Sound>, fade: f64, waveforms: &[Waveform]) {
        let fade = limited(fade, 0.0, LONGEST_FADE_SECONDS).into();
        if let Some(old) = self.music.take() {
            if let Some(sound) = music.filter(|sound| sound.index == old.sound.index) {
                self.music = Some(self.change(old, sound, fade));
                return;
            }
            self.send(Order::Stop(old.number, fade));
        }
        self.music = music.map(|sound| self.start(sound, Bus::Music, fade, waveforms));
    }

    fn start(&mut self, sound: Sound, bus: Bus, fade: f64, waveforms: &[Waveform]) -> Playing {
        self.loops_started += 1;
        let voice = Voice::looping(sound, waveforms[sound.index as usize].samples());
        self.send(Order::Start(self.loops_started, voice, bus, fade));
        Playing { number: self.loops_started, sound, is_wanted: true }
    }

    fn change(&self, playing: Playing, sound: Sound, seconds: f64) -> Playing {
        if sound != playing.sound {
            self.send(Order::Change(playing.number, sound, seconds));
        }
        Playing { sound, ..playing }
    }

    pub fn set_volume(&mut self, bus: Bus, volume: f64) {
        let volume = limited(volume, 0.0, 1.0);
        if std::mem::replace(&mut self.volumes[bus as usize], volume) != volume {
            self.send_volume(bus);
        }
    }

    pub fn set_players_volume(&mut self, bus: Bus, volume: f64) {
        let volume = limited(volume, 0.0, 1.0);
        if std::mem::replace(&mut self.players_volumes[bus as usize], volume) != volume {
            self.send_volume(bus);
        }
    }

    /// Silences it while the engine holds the game.
    pub fn set_muted(&mut self, is_muted: bool) {
        self.set_players_volume(Bus::All, if is_muted { 0.0 } else { 1.0 });
    }

    fn send_volume(&self, bus: Bus) {
        self.send(Order::Volume(bus, self.volumes[bus as usize] * self.players_volumes[bus as usize]));
    }

    fn send(&self, order: Order) {
        // It fails only when the sound device has gone.
        let _ = self.orders.send(order);
    }
}
