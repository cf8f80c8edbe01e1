//! Adds up what is playing. Whoever holds it pulls the samples: a device, or a test.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::fader::Fader;
use super::samples::Frame;
use super::voice::Voice;

/// Of more tunes than this that are fading at once, the oldest are cut off.
const MOST_TUNES: usize = 8;
/// A sudden change of volume would click.
const SECONDS_TO_CHANGE_VOLUME: f64 = 0.01;

pub(super) enum Order {
    Play(Voice, Arc<()>),
    /// Fades out what is playing, and fades this in, over so many seconds.
    Music(Option<Voice>, f64),
    Volume(f32),
}

struct Tune {
    voice: Voice,
    fader: Fader,
    is_ending: bool,
}

pub(crate) struct Output {
    orders: Receiver<Order>,
    seconds_a_frame: f64,
    effects: Vec<(Voice, Arc<()>)>,
    tunes: Vec<Tune>,
    master: Fader,
}

impl Output {
    pub(super) fn new(orders: Receiver<Order>, sample_rate: u32) -> Self {
        let seconds_a_frame = 1.0 / f64::from(sample_rate);
        Self { orders, seconds_a_frame, effects: Vec::new(), tunes: Vec::new(), master: Fader::new(1.0) }
    }

    /// For when the device changes.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_sample_rate(&mut self, sample_rate: u32) {
        self.seconds_a_frame = 1.0 / f64::from(sample_rate);
    }

    /// Fills `samples` with what comes next, with the channels interleaved.
    pub fn pull(&mut self, samples: &mut [f32], channels: u16) {
        while let Ok(order) = self.orders.try_recv() {
            self.follow(order);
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
        self.tunes.retain(|tune| !tune.fader.is_silent_for_good());
    }

    fn follow(&mut self, order: Order) {
        match order {
            Order::Play(voice, alive) => self.effects.push((voice, alive)),
            Order::Music(music, seconds) => {
                for tune in self.tunes.iter_mut().filter(|tune| !tune.is_ending) {
                    tune.fader.fade_to(0.0, seconds);
                    tune.is_ending = true;
                }
                if let Some(voice) = music {
                    let mut fader = Fader::new(0.0);
                    fader.fade_to(1.0, seconds);
                    self.tunes.push(Tune { voice, fader, is_ending: false });
                }
                if self.tunes.len() > MOST_TUNES {
                    self.tunes.remove(0);
                }
            }
            Order::Volume(volume) => self.master.fade_to(volume, SECONDS_TO_CHANGE_VOLUME),
        }
    }

    fn next_frame(&mut self) -> Frame {
        let seconds = self.seconds_a_frame;
        let mut sum = [0.0; 2];
        let mut add = |[left, right]: Frame, volume: f32| sum = [sum[0] + left * volume, sum[1] + right * volume];
        for (voice, _) in &mut self.effects {
            add(voice.next(seconds), 1.0);
        }
        for tune in &mut self.tunes {
            add(tune.voice.next(seconds), tune.fader.next(seconds));
        }
        let volume = self.master.next(seconds);
        sum.map(|sample| (sample * volume).clamp(-1.0, 1.0))
    }
}
