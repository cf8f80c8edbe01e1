//! A small synthesiser, so that a game needs no sound files.

use super::SAMPLE_RATE;
use super::samples::Samples;
use crate::values::Rng;

const LONGEST_SECONDS: f64 = 120.0;
const USUAL_VOLUME: f64 = 0.25;
/// A note takes this long to reach its full volume, or it would click.
const RISE_SECONDS: f64 = 0.003;
/// Each letter stands at its number of semitones above C.
const SCALE: &str = "C D EF G A B";
const SEMITONES_AN_OCTAVE: i32 = 12;
/// Every note is tuned from A4, which is this many semitones above C0.
const A4_SEMITONES: i32 = 57;
const A4_HERTZ: f64 = 440.0;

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
    notes: Vec<Note>,
    volume: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Note {
    /// A note that starts at 0 hertz is a rest.
    start_hertz: f64,
    end_hertz: f64,
    seconds: f64,
}

impl Note {
    fn steady(hertz: f64, seconds: f64) -> Self {
        Self { start_hertz: hertz, end_hertz: hertz, seconds }
    }
}

impl Synth {
    /// One note that slides between two frequencies, in hertz.
    pub fn slide(wave: Wave, from: f64, to: f64, seconds: f64) -> Self {
        Self { wave, notes: vec![Note { start_hertz: from, end_hertz: to, seconds }], volume: USUAL_VOLUME }
    }

    /// A tune such as `"C4 F#4 - . Bb3"`, with `seconds` for each word. `-` holds a note, and `.` is a rest. Any
    /// other word is a mistake in the program, and panics.
    #[track_caller]
    pub fn notes(wave: Wave, tune: &str, seconds: f64) -> Self {
        let mut notes: Vec<Note> = Vec::new();
        for word in tune.split_whitespace() {
            if word == "-"
                && let Some(held) = notes.last_mut()
            {
                held.seconds += seconds;
            } else if word == "." || word == "-" {
                notes.push(Note::steady(0.0, seconds));
            } else if let Some(hertz) = frequency(word) {
                notes.push(Note::steady(hertz, seconds));
            } else {
                panic!("{word:?} is not a note such as C4, F#4 or Bb3");
            }
        }
        Self { wave, notes, volume: USUAL_VOLUME }
    }

    /// Its peak, from 0 to 1; 0.25 by default, which leaves room for others.
    pub fn volume(self, volume: f64) -> Self {
        Self { volume, ..self }
    }
}

fn frequency(note: &str) -> Option<f64> {
    let (letter, mut rest) = note.split_at_checked(1)?;
    let mut semitones = SCALE.find(letter.to_ascii_uppercase().as_str())? as i32;
    if let Some(after_sharp) = rest.strip_prefix('#') {
        semitones += 1;
        rest = after_sharp;
    } else if let Some(after_flat) = rest.strip_prefix('b') {
        semitones -= 1;
        rest = after_flat;
    }
    let octave: u8 = rest.parse().ok()?;
    semitones += SEMITONES_AN_OCTAVE * i32::from(octave);
    let octaves_above_a4 = f64::from(semitones - A4_SEMITONES) / f64::from(SEMITONES_AN_OCTAVE);
    Some(A4_HERTZ * libm::exp2(octaves_above_a4))
}

/// Adds the sound of one note to the samples that it lasts for.
fn add_note(samples: &mut [f32], voice: &Synth, note: &Note, rng: &mut Rng) {
    let rate = f64::from(SAMPLE_RATE);
    let count = samples.len() as f64;
    // The phase goes from 0 to 1 in each cycle of the wave.
    let mut phase: f64 = 0.0;
    let mut noise = 0.0;
    for (index, sample) in samples.iter_mut().enumerate() {
        let share = index as f64 / count;
        phase += (note.start_hertz + (note.end_hertz - note.start_hertz) * share) / rate;
        if phase >= 1.0 {
            phase %= 1.0;
            noise = rng.float(-1.0..1.0);
        }
        let level = match voice.wave {
            Wave::Sine => libm::sin(phase * std::f64::consts::TAU),
            Wave::Triangle => 1.0 - 4.0 * (phase - 0.5).abs(),
            Wave::Square => (0.5 - phase).signum(),
            Wave::Saw => 2.0 * phase - 1.0,
            Wave::Noise => noise,
        };
        let rise = (index as f64 / (RISE_SECONDS * rate)).min(1.0);
        let dying_away = 1.0 - share;
        *sample += (level * voice.volume * rise * dying_away) as f32;
    }
}

pub(super) fn render(voices: &[Synth]) -> Samples {
    let rate = f64::from(SAMPLE_RATE);
    let mut mix = vec![0.0];
    let mut rng = Rng::new(0);
    for voice in voices {
        let mut time: f64 = 0.0;
        for note in &voice.notes {
            let start = (time * rate).round() as usize;
            time = (time + note.seconds.max(0.0)).min(LONGEST_SECONDS);
            let end = (time * rate).round() as usize;
            if mix.len() < end {
                mix.resize(end, 0.0);
            }
            if note.start_hertz > 0.0 {
                add_note(&mut mix[start..end], voice, note, &mut rng);
            }
        }
    }
    Samples::Whole { sample_rate: SAMPLE_RATE, frames: mix.into_iter().map(|sample| [sample; 2]).collect() }
}
