//! Adds up what is playing. Whoever holds it pulls the samples: a device, or a test.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::Sound;
use super::fader::Fader;
use super::samples::Frame;
use super::voice::Voice;

/// Once this many loops are fading out, they are cut off to make room for the next.
const MOST_ENDING: usize = 32;
/// A sudden change of volume would click.
pub(super) const SECONDS_TO_CHANGE_VOLUME: f64 = 0.01;

/// The sounds that one volume applies to.
#[derive(Clone, Copy)]
pub(crate) enum Bus {
    Effects,
    Music,
    All,
}

impl Bus {
    pub const EVERY: [Self; 3] = [Self::All, Self::Music, Self::Effects];
}

pub(super) const BUSES: usize = Bus::EVERY.len();

/// A loop is known by a number. It fades in and out over so many seconds.
pub(super) enum Order {
    Play(Voice, Arc<()>),
    Start(u64, Voice, Bus, f64),
    Change(u64, Sound, f64),
    Stop(u64, f64),
    Volume(Bus, f32),
}

struct Loop {
    /// One that is ending has none.
    number: Option<u64>,
    voice: Voice,
    bus: Bus,
    fader: Fader,
}

pub(crate) struct Output {
    orders: Receiver<Order>,
    seconds_a_frame: f64,
    effects: Vec<(Voice, Arc<()>)>,
    loops: Vec<Loop>,
    volumes: [Fader; BUSES],
}

impl Output {
    pub(super) fn new(orders: Receiver<Order>, sample_rate: u32) -> Self {
        let seconds_a_frame = 1.0 / f64::from(sample_rate);
        Self { orders, seconds_a_frame, effects: Vec::new(), loops: Vec::new(), volumes: [Fader::new(1.0); BUSES] }
    }

    /// For when the device changes.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_sample_rate(&mut self, sample_rate: u32) {
        self.seconds_a_frame = 1.0 / f64::from(sample_rate);
    }

    /// Fills `samples` with what comes next, with the channels interleaved.
    pub fn pull(&mut self, samples: &mut [f32], channels: u16) {
        // After a silence a new volume applies at once, or the start of music that is turned off would be heard.
        let is_silent = self.effects.is_empty() && self.loops.is_empty();
        while let Ok(order) = self.orders.try_recv() {
            self.follow(order, if is_silent { 0.0 } else { SECONDS_TO_CHANGE_VOLUME });
        }
        for frame in samples.chunks_exact_mut(channels.max(1).into()) {
            let [left, right] = self.next_frame();
            if let [only] = frame {
                *only = (left + right) / 2.0;
            } else {
                frame.fill(0.0);
                frame[..2].copy_from_slice(&[left, right]);
            }
        }
        self.effects.retain(|(voice, _)| !voice.has_ended());
        self.loops.retain(|sound| !sound.fader.is_silent_for_good());
    }

    fn follow(&mut self, order: Order, seconds_for_volumes: f64) {
        match order {
            Order::Play(voice, alive) => self.effects.push((voice, alive)),
            Order::Start(number, voice, bus, seconds) => {
                let mut fader = Fader::new(0.0);
                fader.fade_to(1.0, seconds);
                self.loops.push(Loop { number: Some(number), voice, bus, fader });
            }
            Order::Change(number, sound, seconds) => {
                if let Some(found) = self.find(number) {
                    found.voice.change(sound, seconds);
                }
            }
            Order::Stop(number, seconds) => {
                if self.loops.iter().filter(|sound| sound.number.is_none()).count() >= MOST_ENDING {
                    self.loops.retain(|sound| sound.number.is_some());
                }
                if let Some(found) = self.find(number) {
                    found.number = None;
                    found.fader.fade_to(0.0, seconds);
                }
            }
            Order::Volume(bus, volume) => self.volumes[bus as usize].fade_to(volume, seconds_for_volumes),
        }
    }

    fn find(&mut self, number: u64) -> Option<&mut Loop> {
        self.loops.iter_mut().find(|sound| sound.number == Some(number))
    }

    fn next_frame(&mut self) -> Frame {
        let seconds = self.seconds_a_frame;
        let volumes = self.volumes.each_mut().map(|fader| fader.next(seconds));
        let mut sum = [0.0; 2];
        let mut add = |[left, right]: Frame, volume: f32| sum = [sum[0] + left * volume, sum[1] + right * volume];
        for (voice, _) in &mut self.effects {
            add(voice.next(seconds), volumes[Bus::Effects as usize]);
        }
        for sound in &mut self.loops {
            add(sound.voice.next(seconds), sound.fader.next(seconds) * volumes[sound.bus as usize]);
        }
        sum.map(|sample| (sample * volumes[Bus::All as usize]).clamp(-1.0, 1.0))
    }
}
