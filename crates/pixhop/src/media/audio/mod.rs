//! Sound effects and music. A game asks for them on its [`Tick`](crate::Tick), and never hears back.
//!
//! ```
//! # use pixhop::prelude::*;
//! struct Bell {
//!     ring: Sound,
//! }
//!
//! impl Game for Bell {
//!     fn update(&mut self, tick: &mut Tick) {
//!         if tick.input.pressed("jump") {
//!             tick.play(self.ring.volume(0.5));
//!         }
//!     }
//! #   fn draw(&self, _: &mut Canvas) {}
//! }
//!
//! let mut run = App::new("Bell").start(|setup| {
//!     let ring = setup.synth(&[Synth::notes(Wave::Sine, "B5 E6", 0.1)]);
//!     Ok(Bell { ring })
//! })?;
//! assert!(run.press("jump").listen(10).iter().any(|[left, _]| *left > 0.05));
//! # Ok::<(), Error>(())
//! ```

mod decoding;
mod fader;
mod looping;
mod mixer;
mod output;
mod samples;
mod synth;
mod voice;

use std::sync::OnceLock;

pub(crate) use mixer::{Mixer, SAMPLE_RATE};
pub(crate) use output::{Bus, Output};
use samples::Samples;
pub use synth::{Synth, Wave};

use crate::media::{Assets, Camera};
use crate::values::{Result, Vec2};

const LOUDEST: f64 = 4.0;
const HIGHEST_PITCH: f64 = 16.0;
/// A sound at the side of the view is panned this far. One ear by itself is unpleasant in headphones.
const WIDEST_PAN: f64 = 0.8;

/// A sound in the game's [`Assets`], and how to play it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    index: u32,
    volume: f32,
    pitch: f32,
    pan: f32,
    loop_start: f32,
}

impl Sound {
    /// From 0, silent, through 1, as it is, to 4.
    pub fn volume(self, volume: f64) -> Self {
        Self { volume: limited(volume, 0.0, LOUDEST), ..self }
    }

    /// 2 is an octave higher and twice as fast. From a sixteenth to 16.
    pub fn pitch(self, pitch: f64) -> Self {
        Self { pitch: limited(pitch, 1.0 / HIGHEST_PITCH, HIGHEST_PITCH), ..self }
    }

    /// From -1, left, to 1, right.
    pub fn pan(self, pan: f64) -> Self {
        Self { pan: limited(pan, -1.0, 1.0), ..self }
    }

    /// As it is heard from a place in the world: panned to its side of the camera's view, and ever quieter outside that,
    /// until it is silent a view's width away.
    pub fn at(self, position: impl Into<Vec2>, camera: &Camera) -> Self {
        let position = position.into();
        let view = camera.visible();
        let nearness = limited(1.0 - view.nearest_point(position).distance(position) / view.w, 0.0, 1.0);
        let side = ((position.x - view.center().x) / (view.w / 2.0)).clamp(-1.0, 1.0);
        Self { volume: self.volume * nearness * nearness, ..self.pan(side * WIDEST_PAN) }
    }

    /// When it loops, it goes back to this many seconds from its start. What comes before is an intro, heard once.
    pub fn looping_from(self, seconds: f64) -> Self {
        Self { loop_start: limited(seconds, 0.0, f32::MAX.into()), ..self }
    }
}

fn limited(value: f64, low: f64, high: f64) -> f32 {
    value.max(low).min(high) as f32
}

/// Where a sound comes from, and its samples. Voices are synthesised when first played, which a search never does.
pub(crate) struct Waveform {
    path: String,
    voices: Vec<Synth>,
    samples: OnceLock<Samples>,
    /// Whether the build that is under way has asked for it.
    is_wanted: bool,
}

impl Waveform {
    fn samples(&self) -> &Samples {
        self.samples.get_or_init(|| synth::render(&self.voices))
    }
}

impl Assets {
    /// Loads a WAV, Ogg Vorbis, MP3 or FLAC file. One of more than some ten seconds is unpacked as it plays.
    pub fn sound(&mut self, path: &str) -> Result<Sound> {
        let find = |assets: &Self, path: &str| {
            assets.sounds.iter().position(|known| known.voices.is_empty() && known.path == path)
        };
        if find(self, path).is_none() {
            let path = path.to_owned();
            self.watch(move |assets, reader| {
                let (bytes, file) = reader.read(&path)?;
                let (samples, is_damaged) = decoding::read(bytes).map_err(|error| reader.blame(error, &file))?;
                if is_damaged {
                    reader.warn(&file, "a damaged part of the sound is left out");
                }
                let new = Waveform { path: path.clone(), voices: Vec::new(), samples: samples.into(), is_wanted: true };
                match find(assets, &path) {
                    Some(index) => assets.sounds[index] = new,
                    None => assets.sounds.push(new),
                }
                Ok(())
            })?;
        }
        Ok(handle(find(self, path).unwrap_or_default()))
    }

    /// Makes a sound from voices that play at once.
    pub fn synth(&mut self, voices: &[Synth]) -> Sound {
        let known = self.sounds.iter().position(|known| known.path.is_empty() && known.voices == voices);
        let index = known.unwrap_or(self.sounds.len());
        if known.is_none() {
            let samples = OnceLock::new();
            self.sounds.push(Waveform { path: String::new(), voices: voices.to_vec(), samples, is_wanted: true });
        }
        self.sounds[index].is_wanted = true;
        handle(index)
    }

    /// Call this when a build has ended. A made sound that it did not ask for is synthesised again if it is played.
    pub(crate) fn free_old_sounds(&mut self) {
        for sound in &mut self.sounds {
            if sound.path.is_empty() && !sound.is_wanted {
                sound.samples = OnceLock::new();
            }
            sound.is_wanted = false;
        }
    }
}

fn handle(index: usize) -> Sound {
    Sound { index: index as u32, volume: 1.0, pitch: 1.0, pan: 0.0, loop_start: 0.0 }
}
