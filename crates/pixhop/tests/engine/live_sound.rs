//! Sounds that change as they play: volumes, loops that stop, places in the world, and intros.

use pixhop::prelude::*;

use crate::support::Toy;

/// A low note and then a high one, of half a second each.
fn playing(update: fn(&mut Sound, &mut Tick)) -> Run<Toy<Sound>> {
    let tune = |setup: &mut Setup| setup.synth(&[Synth::notes(Wave::Sine, "A3 A6", 0.5)]);
    App::new("Test").start(move |setup| Ok(Toy { state: tune(setup), update, draw: |_, _| () })).unwrap()
}

fn peaks(samples: &[[f32; 2]]) -> [f32; 2] {
    [0, 1].map(|side| samples.iter().map(|frame| frame[side].abs()).fold(0.0, f32::max))
}

/// For each half second, whether it is the high note.
fn notes(samples: &[[f32; 2]]) -> Vec<bool> {
    let waves = |half: &[[f32; 2]]| half.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
    samples.chunks(24_000).map(|half| waves(half) > 400).collect()
}

#[test]
fn music_at_another_volume_goes_on_and_an_intro_is_heard_once() {
    let mut fading = playing(|tune, tick| tick.set_music(Some(tune.volume(1.0 - tick.time() / 4.0)), 0.0));
    assert_eq!(notes(&fading.listen(120)), [false, true, false, true]);
    let mut with_intro = playing(|tune, tick| tick.set_music(Some(tune.looping_from(0.5)), 0.0));
    assert_eq!(notes(&with_intro.listen(120)), [false, true, true, true]);
    let mut all_intro = playing(|tune, tick| tick.set_music(Some(tune.looping_from(1e9)), 0.0));
    assert_eq!(notes(&all_intro.listen(120)), [false, true, false, true]);
}

#[test]
fn a_looping_effect_lasts_as_long_as_it_is_asked_for() {
    let mut run = playing(|tune, tick| {
        if tick.input.held("jump") {
            tick.keep_playing(*tune);
        }
    });
    assert_eq!(notes(&run.press("jump").listen(120)), [false, true, false, true]);
    assert_eq!(peaks(&run.release("jump").listen(30)[6_000..]), [0.0; 2]);
}

#[test]
fn music_and_effects_each_follow_their_own_volume_at_once() {
    let mut run = playing(|tune, tick| {
        tick.set_music(Some(tune.pan(-1.0)), 0.0);
        if tick.number() == 1 {
            tick.play(tune.pan(1.0));
        }
        tick.set_music_volume(if tick.input.held("left") { 0.0 } else { 1.0 });
        tick.set_effects_volume(if tick.input.held("right") { 0.0 } else { 1.0 });
    });
    let is_heard = |samples: Vec<[f32; 2]>| peaks(&samples[1_000..]).map(|peak| peak > 0.0);
    assert_eq!(is_heard(run.listen(5)), [true, true]);
    assert_eq!(is_heard(run.press("left").listen(5)), [false, true]);
    assert_eq!(is_heard(run.release("left").press("right").listen(5)), [true, false]);
}

#[test]
fn a_sound_in_the_world_is_on_its_side_and_fades_with_distance() {
    let mut run = playing(|tune, tick| tick.keep_playing(tune.at(tick.input.pointer(), &Camera::new(tick.screen()))));
    let mut peaks_at = |x: i32| peaks(&run.point_at((x, 180)).listen(75)[12_000..]);
    let [middle, right, outside, far] = [320, 640, 960, 1300].map(&mut peaks_at);
    assert!((middle[0] - middle[1]).abs() < 1e-3 && right[1] > 2.0 * right[0]);
    assert!((outside[1] / right[1] - 0.25).abs() < 0.02 && far == [0.0; 2], "{outside:?} {right:?}");
}

#[test]
fn music_takes_its_time_to_reach_a_new_volume_but_is_never_heard_if_it_starts_turned_off() {
    let mut run =
        playing(|tune, tick| tick.set_music(Some(tune.volume(if tick.number() > 60 { 0.0 } else { 1.0 })), 1.0));
    let whole = peaks(&playing(|tune, tick| tick.set_music(Some(*tune), 0.0)).listen(95)[72_000..])[0];
    let samples = run.listen(130);
    assert!((0.4..0.7).contains(&(peaks(&samples[72_000..76_000])[0] / whole)) && peaks(&samples[97_000..])[0] < 1e-4);
    let mut off = playing(|tune, tick| {
        tick.set_music(Some(*tune), 0.0);
        tick.set_music_volume(0.0);
    });
    assert_eq!(peaks(&off.listen(10)), [0.0; 2]);
}
