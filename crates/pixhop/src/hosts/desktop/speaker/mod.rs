//! Keeps the game's sound playing on whichever device there is. One can be unplugged, or plugged in, at any time.

// `alsa` and `cpal` offer the same function.
#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use crate::media::{Mixer, Output, SAMPLE_RATE};
use crate::values::system::notice;

/// With no device, sound is thrown away in pieces of this length. A device is looked for after so many of them.
const SILENT_PIECE: Duration = Duration::from_millis(50);
const PIECES_BETWEEN_TRIES: u32 = 20;

/// Plays until it is dropped.
pub(super) struct Speaker(Arc<Mutex<Output>>);

impl Speaker {
    pub fn start() -> (Mixer, Self) {
        let (mixer, output) = Mixer::new(SAMPLE_RATE);
        let speaker = Self(Arc::new(Mutex::new(output)));
        let source = Source(Arc::downgrade(&speaker.0));
        std::thread::spawn(move || keep_playing(&source));
        (mixer, speaker)
    }
}

/// Where a device gets the sound. It outlasts each device, so that music goes on from where it was.
#[derive(Clone)]
struct Source(Weak<Mutex<Output>>);

impl Source {
    fn is_wanted(&self) -> bool {
        self.0.strong_count() > 0
    }

    fn pull(&self, samples: &mut [f32], channels: u16, sample_rate: u32) {
        let Some(output) = self.0.upgrade() else { return samples.fill(0.0) };
        let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
        output.set_sample_rate(sample_rate);
        output.pull(samples, channels);
    }
}

fn keep_playing(source: &Source) {
    let mut has_said_so = false;
    while source.is_wanted() {
        match device::play_until_gone(source) {
            Ok(()) => {
                has_said_so = false;
                // The next device is usually there at once, but one that keeps failing must not take a whole core.
                stay_silent(source, 1);
            }
            Err(cause) => {
                if !has_said_so {
                    notice(format_args!("{cause}, so the game is silent"));
                    has_said_so = true;
                }
                stay_silent(source, PIECES_BETWEEN_TRIES);
            }
        }
    }
}

/// Unheard sounds must pass, or they would all play at once when a device comes.
fn stay_silent(source: &Source, pieces: u32) {
    let mut unheard = vec![0.0; (SILENT_PIECE.as_secs_f64() * f64::from(SAMPLE_RATE)) as usize];
    for _ in 0..pieces {
        std::thread::sleep(SILENT_PIECE);
        source.pull(&mut unheard, 1, SAMPLE_RATE);
    }
}
