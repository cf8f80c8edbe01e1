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

mod mixer;
mod synth;

use std::io::Cursor;
use std::sync::OnceLock;

use kira::sound::static_sound::StaticSoundData;
pub(crate) use mixer::{Mixer, Output, SAMPLE_RATE};
pub use synth::{Synth, Wave};

use crate::media::Assets;
use crate::values::{Error, Result};

const LOUDEST: f64 = 4.0;
const HIGHEST_PITCH: f64 = 16.0;
/// An Ogg file is unpacked whole, to some 30 times its size, so it may have only this many bytes.
const LARGEST_OGG: usize = 16 * 1024 * 1024;

/// A sound in the game's [`Assets`], and how to play it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    index: u32,
    volume: f32,
    pitch: f32,
    pan: f32,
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
}

fn limited(value: f64, low: f64, high: f64) -> f32 {
    (if value.is_nan() { low } else { value.clamp(low, high) }) as f32
}

/// Where a sound comes from, and its samples. Voices are synthesised when first played, which a search never does.
pub(crate) struct Waveform {
    path: String,
    voices: Vec<Synth>,
    samples: OnceLock<StaticSoundData>,
    /// Whether the build that is under way has asked for it.
    is_wanted: bool,
}

impl Waveform {
    fn samples(&self) -> &StaticSoundData {
        self.samples.get_or_init(|| synth::render(&self.voices))
    }
}

impl Assets {
    /// Loads a WAV file, or an Ogg Vorbis file of up to 16 MB.
    pub fn sound(&mut self, path: &str) -> Result<Sound> {
        let find = |assets: &Self, path: &str| {
            assets.sounds.iter().position(|known| known.voices.is_empty() && known.path == path)
        };
        if find(self, path).is_none() {
            let path = path.to_owned();
            self.watch(move |assets, reader| {
                let new = Waveform {
                    path: path.clone(),
                    voices: Vec::new(),
                    samples: reader.open(&path, |_, bytes, _| decode(bytes))?.into(),
                    is_wanted: true,
                };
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
    Sound { index: index as u32, volume: 1.0, pitch: 1.0, pan: 0.0 }
}

fn decode(bytes: &[u8]) -> Result<StaticSoundData> {
    let is_ogg = bytes.starts_with(b"OggS");
    if is_ogg && !cfg!(feature = "ogg") {
        return Err(pixhop_formats::missing_feature("ogg", "Ogg Vorbis"));
    }
    if is_ogg && bytes.len() > LARGEST_OGG {
        return Err(Error::new("the file is past the limit of 16 MB for Ogg"));
    }
    StaticSoundData::from_cursor(Cursor::new(bytes.to_vec()))
        .map_err(|error| Error::new(format!("not a readable WAV or Ogg Vorbis file: {error}")))
}
