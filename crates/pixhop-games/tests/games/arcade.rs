//! What every game has.

use pixhop::prelude::*;
use pixhop_games::{Look, NAMES};

use crate::{picture, play, play_after, tap};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn a_recorded_run_of_each_game_reaches_its_ending_and_looks_right() {
    for (name, ending) in
        NAMES.into_iter().zip([State::Won, State::Won, State::Lost, State::Lost, State::Won, State::Lost, State::Won])
    {
        let build = move |setup: &mut Setup| pixhop_games::start(setup, name, Look::Own);
        play(name).wait(20).check_picture(picture(&format!("{name}-start"))).unwrap();
        let mut run = pixhop_games::app(name).replay(format!("{ROOT}/replays/{name}.replay"), build).unwrap();
        assert_eq!(run.status().state, ending, "{name}");
        run.wait(90).check_picture(picture(&format!("{name}-end"))).unwrap();
        tap(&mut run, &[Key::Return]);
        assert_eq!(run.wait(30).status().state, State::Playing, "{name} did not start again");
    }
}

#[test]
fn the_menu_leads_to_a_title_then_to_play_and_back() {
    let mut run = play("menu");
    tap(&mut run, &[Key::Right, Key::Right, Key::Space]);
    let title = run.wait(30).status();
    assert_eq!((run.screenshot().width(), run.hold("left", 20).status()), (400, title.clone()));
    tap(&mut run, &[Key::Space]);
    assert!(run.hold("left", 20).status().player.x < title.player.x);
    tap(&mut run, &[Key::Escape, Key::Up, Key::Return]);
    assert_eq!(run.wait(30).screenshot().width(), 1008);
    // The menu remembers the last game.
    tap(&mut run, &[Key::Return]);
    assert_eq!(run.wait(30).screenshot().width(), 400);
}

#[test]
fn the_menu_has_a_card_for_the_volumes() {
    let mut run = play("menu");
    run.wait(1).check_picture(picture("menu")).unwrap();
    tap(&mut run, &[Key::Left, Key::Return, Key::Left, Key::Left, Key::Escape]);
    assert_eq!(run.saved("options.music"), Some(90));
}

#[test]
fn a_new_best_is_praised_as_it_is_passed() {
    let mut run = play_after("runner", "saved best.Runner 2");
    run.hold("right", 30).check_picture(picture("runner-new-best")).unwrap();
    assert_eq!(run.saved::<i64>("best.Runner"), Some(run.status().score));
}

#[test]
fn a_pause_stops_every_game_and_the_jump_key_can_be_changed() {
    for name in NAMES {
        let mut run = play(name);
        tap(run.press("right").wait(50), &[Key::Escape]);
        let paused = (run.status(), run.screenshot());
        assert!((run.wait(30).status(), run.screenshot()) == paused, "{name}");
    }
    let mut run = play("platformer");
    tap(&mut run, &[Key::Escape, Key::Down, Key::Return, Key::Up, Key::Up, Key::Return]);
    tap(&mut run, &[Key::Down, Key::Down, Key::Down, Key::Down, Key::Return, Key::Z]);
    tap(&mut run, &[Key::Escape, Key::Escape, Key::Escape, Key::Space]);
    assert_eq!([run.status().player.y < 510.0, run.press(Key::Z).wait(5).status().player.y < 510.0], [false, true]);
}

#[test]
fn every_game_makes_sound_that_does_not_clip() {
    for name in NAMES {
        let peak = play(name)
            .press("right")
            .press("jump")
            .listen(120)
            .concat()
            .into_iter()
            .fold(0.0, |peak, sample| sample.abs().max(peak));
        assert!((0.1..1.0).contains(&peak), "{name}: {peak}");
    }
}

#[test]
fn random_input_never_panics_in_10_000_ticks_or_100_000_in_a_long_run() {
    const KEYS: [Key; 8] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space, Key::Left, Key::Return, Key::Escape];
    let ticks = if std::env::var_os("PIXHOP_LONG_RUN").is_some() { 100_000 } else { 10_000 };
    for name in NAMES {
        let (mut rng, mut run) = (Rng::new(1), play(name));
        while run.ticks() < ticks {
            let keys = if rng.chance(0.05) { &KEYS[..] } else { &KEYS[..6] };
            let key = *rng.pick(keys);
            if rng.chance(0.5) { run.press(key) } else { run.release(key) }.wait(rng.int(1..20) as u64);
            if rng.chance(0.05) {
                run.draw();
            }
            // Start over whenever it has wandered into the menu, so that it is this game that is tried.
            if run.status().player.is_empty() {
                tap(&mut run, &[Key::Escape, Key::Escape]);
                run.wait(40).point_at(
                    Menu::new((4, 92, 250, 224), 8, 4)
                        .rect(NAMES.iter().position(|&other| other == name).unwrap())
                        .center(),
                );
                tap(&mut run, &[Key::MouseLeft]);
                assert!(!run.wait(60).status().player.is_empty(), "{name}");
            }
        }
    }
}

fn tap_on(run: &mut Run<Box<dyn Game>>, share_of_screen: (f64, f64)) {
    let screen = run.screenshot();
    let point = Vec2::from((screen.width(), screen.height())) * Vec2::from(share_of_screen);
    run.touch(1, Some(point)).touch(1, None).wait(40);
}

#[test]
fn a_finger_alone_leads_from_the_menu_into_a_game_and_its_pause() {
    let mut run = play("menu");
    // A window has its arrows in this corner, except on a screen that is tapped.
    tap_on(run.wait(1), (0.1, 0.78));
    assert_eq!(run.screenshot().width(), 640);
    run.check_picture(picture("walker-title-touched")).unwrap();
    tap_on(&mut run, (0.4, 0.45));
    let start = run.status().player;
    assert!(run.touch(1, Some((154, 380).into())).wait(10).status().player.x > start.x);
    tap_on(run.touch(1, None), (0.95, 0.2));
    run.check_picture(picture("walker-paused-touched")).unwrap();
}

#[test]
fn the_volume_that_the_first_release_saved_still_counts() {
    for name in ["menu", "burrow"] {
        let peak = |saved| play_after(name, saved).listen(120).concat().into_iter().fold(0.0, f32::max);
        assert!((peak("saved volume 30") / peak("") - 0.3).abs() < 0.02, "{name}");
        assert!((peak("saved volume 30\nsaved options.music 100") / peak("") - 1.0).abs() < 0.02, "{name}");
        assert_eq!(peak("saved volume 0"), 0.0, "{name}");
    }
}

#[test]
fn a_lost_game_offers_to_start_again_once_its_heading_has_landed() {
    let mut run = play("pong");
    while run.status().state == State::Playing {
        run.hold("up", 1);
    }
    tap(&mut run, &[Key::Return]);
    run.wait(60).check_picture(picture("pong-lost")).unwrap();
    tap(&mut run, &[Key::Space]);
    assert_eq!(run.wait(30).status().state, State::Playing);
}
