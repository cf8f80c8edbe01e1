//! A small synthesiser, so that a game needs no sound files.

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;

use super::SAMPLE_RATE;
use crate::values::Rng;

const LONGEST_SECONDS: f64 = 120.0;

/// The tone of a [`Synth`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Wave {
    /// Pure.
    Sine,
    /// Soft, like a flute.
    Triangle,
    /// Hollow, like an old console.
    Square,
    /// Buzzing, like a bowed string.
    Saw,
    /// A hiss, or lower down a rumble.
    Noise,
}

/// One voice for [`Assets::synth`](crate::Assets::synth). Each note starts at once and dies away.
#[derive(Clone, Debug, PartialEq)]
pub struct Synth {
    wave: Wave,
    /// Hertz at the start and at the end, and seconds.
    notes: Vec<[f64; 3]>,
    volume: f64,
}

impl Synth {
    /// One note that slides between two frequencies, in hertz.
    pub fn slide(wave: Wave, from: f64, to: f64, seconds: f64) -> Self {
        Self { wave, notes: vec![[from, to, seconds]], volume: 0.25 }
    }

    /// A tune such as `"C4 F#4 - . Bb3"`, with `seconds` for each word. `-` holds a note, and `.` is a rest. Any
    /// other word is a mistake in the program, and panics.
    #[track_caller]
    pub fn notes(wave: Wave, tune: &str, seconds: f64) -> Self {
        let mut notes: Vec<[f64; 3]> = Vec::new();
        for word in tune.split_whitespace() {
            match (word, notes.last_mut(), frequency(word)) {
                ("-", Some(held), _) => held[2] += seconds,
                ("." | "-", ..) => notes.push([0.0, 0.0, seconds]),
                (.., Some(hertz)) => notes.push([hertz, hertz, seconds]),
                _ => panic!("{word:?} is not a note such as C4, F#4 or Bb3"),
            }
        }
        Self { wave, notes, volume: 0.25 }
    }

    /// Its peak, from 0 to 1; 0.25 at first, which leaves room for others.
    pub fn volume(self, volume: f64) -> Self {
        Self { volume, ..self }
    }
}

fn frequency(note: &str) -> Option<f64> {
    let (letter, rest) = note.split_at_checked(1)?;
    let step = "C D EF G A B".find(letter.to_uppercase().as_str())? as i32;
    let (shift, octave) =
        [("#", 1), ("b", -1), ("", 0)].into_iter().find_map(|(sign, shift)| Some((shift, rest.strip_prefix(sign)?)))?;
    Some(440.0 * libm::exp2(f64::from(step + shift + 12 * i32::from(octave.parse::<u8>().ok()?) - 57) / 12.0))
}

pub(super) fn render(voices: &[Synth]) -> StaticSoundData {
    let (rate, mut mix, mut rng) = (f64::from(SAMPLE_RATE), vec![0.0f32], Rng::new(0));
    for voice in voices {
        let mut time = 0.0f64;
        for &[from, to, seconds] in &voice.notes {
            let first = (time * rate).round() as usize;
            time = (time + seconds.max(0.0)).min(LONGEST_SECONDS);
            let (count, mut phase, mut noise) = ((time * rate).round() as usize - first, 0.0f64, 0.0);
            mix.resize(mix.len().max(first + count), 0.0);
            for (sample, index) in mix[first..first + count].iter_mut().zip(0u32..).filter(|_| from > 0.0) {
                let share = f64::from(index) / count as f64;
                phase += (from + (to - from) * share) / rate;
                if phase >= 1.0 {
                    (phase, noise) = (phase % 1.0, rng.float(-1.0..1.0));
                }
                let level = match voice.wave {
                    Wave::Sine => libm::sin(phase * std::f64::consts::TAU),
                    Wave::Triangle => 1.0 - 4.0 * (phase - 0.5).abs(),
                    Wave::Square => (0.5 - phase).signum(),
                    Wave::Saw => 2.0 * phase - 1.0,
                    Wave::Noise => noise,
                };
                // Three milliseconds to rise, or it would click.
                *sample += (level * voice.volume * (f64::from(index) / (0.003 * rate)).min(1.0) * (1.0 - share)) as f32;
            }
        }
    }
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: mix.into_iter().map(Frame::from_mono).collect(),
        settings: Default::default(),
        slice: None,
    }
}
