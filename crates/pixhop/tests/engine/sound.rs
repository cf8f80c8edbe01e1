use pixhop::prelude::*;

use crate::support::{Fixtures, Toy};

pub fn peak(samples: &[[f32; 2]], side: usize) -> f32 {
    samples.iter().map(|sample| sample[side].abs()).fold(0.0, f32::max)
}

/// From the number of times that it rises through zero.
pub fn hertz(samples: &[[f32; 2]]) -> f32 {
    samples.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count() as f32 * 48_000.0
        / samples.len() as f32
}

#[track_caller]
pub fn assert_near(got: f32, expected: f32, within: f32) {
    assert!((got - expected).abs() <= within, "{got} is not {expected}");
}

pub fn play_once(tick: &mut Tick, sound: Sound) {
    if tick.number() == 1 {
        tick.play(sound);
    }
}

/// `tone.wav` is a quarter of a second of 400 Hz at half of full scale.
fn hear(path: &'static str, ticks: u64, update: fn(&mut Sound, &mut Tick)) -> Vec<[f32; 2]> {
    let files = Fixtures::new();
    files
        .app()
        .start(move |assets| Ok(Toy { state: assets.sound(path)?, update, draw: |_, _| () }))
        .unwrap()
        .listen(ticks)
}

#[test]
fn volume_pitch_and_pan_change_what_is_heard() {
    let heard = hear("tone.wav", 6, |sound, tick| play_once(tick, sound.volume(0.5).pitch(2.0).pan(-1.0)));
    assert_near(hertz(&heard), 800.0, 20.0);
    // Panning keeps the power, so one side alone is louder by the root of 2.
    assert_near(peak(&heard, 0), 0.354, 0.02);
    assert_eq!(peak(&heard, 1), 0.0);
}

#[test]
fn music_fades_in_loops_follows_the_master_volume_and_fades_out() {
    let heard = hear("tone.wav", 180, |sound, tick| {
        tick.set_music(Some(*sound).filter(|_| tick.number() < 120), 0.5);
        tick.set_volume(if tick.number() < 90 { 1.0 } else { 0.2 });
    });
    for (tick, expected) in [(0, 0.0), (40, 0.5), (80, 0.5), (100, 0.1), (160, 0.0)] {
        assert_near(peak(&heard[tick * 800..][..4000], 0), expected, 0.01);
    }
}

#[test]
fn the_synthesiser_plays_notes_holds_and_rests() {
    let build = |assets: &mut Setup| {
        let state = assets.synth(&[Synth::notes(Wave::Triangle, "A4 - . C#5", 0.2)]);
        Ok(Toy { state, update: |sound, tick| tick.set_music(Some(*sound), 0.0), draw: |_, _| () })
    };
    let heard = App::new("Test").start(build).unwrap().listen(48);
    assert_near(hertz(&heard[..19_000]), 440.0, 5.0);
    assert_eq!(peak(&heard[20_000..28_000], 0), 0.0);
    assert_near(hertz(&heard[29_000..38_000]), 554.0, 8.0);
}

#[test]
fn music_that_is_asked_for_among_many_effects_is_heard() {
    let heard = hear("tone.wav", 60, |sound, tick| {
        if tick.number() == 1 {
            for _ in 0..300 {
                tick.play(sound.volume(0.001));
            }
            tick.set_music(Some(*sound), 0.0);
        }
    });
    assert_near(peak(&heard[40_000..], 0), 0.5, 0.05);
}
