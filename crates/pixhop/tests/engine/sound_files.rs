//! Sound files as people save them. Each holds 400 Hz at half of full scale.

use pixhop::prelude::*;

use crate::sound::{assert_near, hertz, peak, play_once};
use crate::support::{Fixtures, Toy};

const SAMPLES_A_SECOND: usize = 48_000;

type Update = fn(&mut Sound, &mut Tick);

const ONCE: Update = |sound, tick| play_once(tick, *sound);
const AS_MUSIC: Update = |sound, tick| tick.set_music(Some(*sound), 0.0);

fn hear(files: &Fixtures, path: &'static str, seconds: u64, update: Update) -> Vec<[f32; 2]> {
    let start = move |setup: &mut Setup| Ok(Toy { state: setup.sound(path)?, update, draw: |_, _| () });
    files.app().start(start).unwrap().listen(seconds * 60)
}

#[track_caller]
fn is_the_tone(heard: &[[f32; 2]]) {
    assert_near(hertz(heard), 400.0, 10.0);
    assert_near(peak(heard, 0), 0.5, 0.06);
}

#[track_caller]
fn is_a_short_tone(files: &Fixtures, path: &'static str) {
    let heard = hear(files, path, 1, ONCE);
    is_the_tone(&heard[2400..9600]);
    assert_eq!(peak(&heard[SAMPLES_A_SECOND / 2..], 0), 0.0, "{path}");
}

/// A WAV file of this many samples, whose header gives these lengths for the file and for the samples.
fn wav(samples: u32, lengths: [u32; 2]) -> Vec<u8> {
    const RATE: u32 = 8000;
    let format = [16, 0x0001_0001, RATE, 2 * RATE, 0x0010_0002].map(u32::to_le_bytes).concat();
    let [whole, data] = lengths.map(u32::to_le_bytes);
    let mut bytes = [b"RIFF", &whole[..], b"WAVEfmt ", &format, b"data", &data].concat();
    for at in 0..samples {
        let turns = f64::from(at * 400) / f64::from(RATE);
        bytes.extend((((turns * std::f64::consts::TAU).sin() * 16384.0) as i16).to_le_bytes());
    }
    bytes
}

#[test]
fn every_format_plays_once_at_its_pitch_and_level() {
    let files = Fixtures::new();
    for path in ["tone.wav", "tone-ima.wav", "tone-ms.wav", "tone.ogg", "tone.mp3", "tone.flac"] {
        is_a_short_tone(&files, path);
    }
}

#[test]
fn a_wav_whose_lengths_are_wrong_or_unset_plays_whole() {
    let files = Fixtures::new();
    for lengths in [[4036, 4000], [4028, 4000], [4038, 4002], [u32::MAX, u32::MAX], [0, 0], [36, 0]] {
        files.write("made.wav", wav(2000, lengths));
        is_a_short_tone(&files, "made.wav");
    }
}

#[test]
fn the_format_is_told_from_the_bytes_and_named_if_it_cannot_be_played() {
    let files = Fixtures::new();
    std::fs::rename(files.path("tone.mp3"), files.path("renamed.ogg")).unwrap();
    is_a_short_tone(&files, "renamed.ogg");
    let cases = Fixtures::cases();
    for (path, format) in [("opus.ogg", "Ogg Opus"), ("tiles.png", "Portable Network Graphics")] {
        let message = cases.app().assets().sound(path).unwrap_err().to_string();
        assert!(message.contains(&format!("{path}: its format is {format}")), "{message}");
    }
}

#[test]
fn an_empty_sound_as_music_is_silence() {
    let files = Fixtures::new();
    files.write("empty.wav", wav(0, [36, 0]));
    let heard = hear(&files, "empty.wav", 1, AS_MUSIC);
    assert_eq!((heard.len(), peak(&heard, 0)), (SAMPLES_A_SECOND, 0.0));
}

#[test]
fn a_long_sound_plays_to_its_end_and_as_music_goes_round_with_no_gap() {
    let files = Fixtures::cases();
    let end = 12 * SAMPLES_A_SECOND;
    let once = hear(&files, "twelve-seconds.ogg", 13, ONCE);
    is_the_tone(&once[end - 9600..end]);
    assert_eq!(peak(&once[end + 4800..], 0), 0.0);
    let looped = hear(&files, "twelve-seconds.ogg", 13, AS_MUSIC);
    for wave in looped[end - 4800..].chunks(SAMPLES_A_SECOND / 400) {
        assert_near(peak(wave, 0), 0.5, 0.1);
    }
}
