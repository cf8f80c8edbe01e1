//! Menus, timers, tweens, scenes, particles and saves.

use pixhop::prelude::*;

use crate::support::{Fixtures, Toy, logic, scene};

#[test]
fn a_menu_works_with_keys_pad_and_pointer() {
    let mut run = logic((Menu::new((100, 100, 50, 50), 6, 3), vec![]), |(menu, chosen), tick| {
        chosen.extend(menu.update(tick.input))
    });
    for key in [Key::Left, Key::Return, Key::PadUp, Key::PadSouth] {
        run.press(key).release(key).wait(1);
    }
    assert_eq!(run.point_at((160, 160)).wait(1).game.state.0.selected(), 4);
    run.press(Key::MouseLeft).wait(1).release(Key::MouseLeft).point_at((0, 0)).press(Key::MouseLeft).wait(1);
    assert_eq!(run.game.state.1, [5, 2, 4]);
}

#[test]
fn timers_ring_on_the_tick_and_tweens_end_exactly() {
    let mut timer = Timer::every(0.25);
    assert_eq!((1..=45).filter(|_| timer.update()).collect::<Vec<_>>(), [15, 30, 45]);
    for (ease, halfway) in
        [(Ease::Linear, 5.0), (Ease::In, 3.5), (Ease::Out, 6.5), (Ease::InOut, 5.0), (Ease::Overshoot, 8.75)]
    {
        let mut tween = Tween::new(2.0, 8.0, 1.0, ease);
        let values = [0, 30, 99].map(|ticks| {
            (0..ticks).for_each(|_| tween.update());
            tween.value()
        });
        assert_eq!(values, [2.0, halfway, 8.0]);
    }
}

#[test]
fn a_scene_changes_in_the_dark() {
    let mut run = scene(
        (1, 1),
        |_| Scenes::new(Color::RED),
        |scenes, canvas| {
            canvas.clear(*scenes.current());
            canvas.draw(scenes);
        },
    );
    run.game.update = |scenes, _| scenes.update();
    run.game.state.fade_to(Color::BLUE, 1.0);
    assert_eq!(
        [0, 30, 30].map(|ticks| run.wait(ticks).screenshot().get(0, 0)),
        [Color::RED, Color::BLACK, Color::BLUE]
    );
}

#[test]
fn particles_are_the_same_every_time_and_die_away() {
    let after = |ticks| {
        let mut run = scene((99, 99), |_| (), |(), canvas| canvas.particles());
        run.game.update =
            |(), tick| tick.burst(Burst::new(Color::RED, u32::from(tick.number() == 1) * 30, 90.0), (50, 50));
        run.wait(ticks).screenshot()
    };
    assert!(after(10) == after(10) && after(10) != after(11) && after(31) == Pixels::new(99, 99, Color::BLACK));
}

#[test]
fn a_replay_carries_the_saves_and_sticks_that_it_was_played_with() {
    let build = |setup: &mut Setup| {
        let update = |best: &mut i32, tick: &mut Tick| {
            if tick.input.stick(Stick::Pad2).y == -0.5 && tick.number() == 3 {
                tick.save("Best", *best + 1);
                tick.restart();
            }
        };
        Ok(Toy { state: setup.saved("best").unwrap_or(0), update, draw: |_, _| () })
    };
    let files = Fixtures::new();
    files.write("first", "pixhop-replay 1\nsaved best 41\n2 stick2:0,-50\nend 5");
    let [first, second] = ["first", "second"].map(|name| files.path(name).into_os_string());
    files
        .app()
        .args(["--headless".into(), "--replay".into(), first, "--record".into(), second.clone()])
        .try_run(build)
        .unwrap();
    assert_eq!(files.app().replay(second, build).unwrap().game.state, 42);
}

#[test]
fn the_highest_or_the_lowest_number_is_kept() {
    let mut run = logic((), |(), tick| {
        for number in [f64::NAN, 9.0, 10.0, -2.5, f64::NAN, 3.0] {
            tick.save_highest("high", number);
            tick.save_lowest("low", number);
        }
        tick.save("word", "none yet");
        tick.save_highest("word", -1);
    });
    run.wait(1);
    assert_eq!((run.saved("high"), run.saved("low"), run.saved("word")), (Some(10), Some(-2.5), Some(-1)));
}

#[test]
fn a_cooldown_is_ready_at_once_and_then_after_its_time() {
    let mut gun = Timer::new(0.25).finished();
    let shots = (0..40).filter(|_| {
        gun.update();
        gun.is_finished().then(|| gun.restart()).is_some()
    });
    assert_eq!(shots.collect::<Vec<_>>(), [0, 15, 30]);
}

#[test]
fn a_restart_carries_changed_settings_and_saves_and_says_where_to_begin() {
    let build = |setup: &mut Setup| {
        let update = |(level, on_title): &mut (u32, bool), tick: &mut Tick| {
            tick.change_setting("Level", *level + 1);
            tick.save("time", tick.time());
            if *on_title { tick.restart() } else { tick.restart_on_title() }
        };
        Ok(Toy { state: (setup.setting("level").unwrap_or(0), setup.on_title()), update, draw: |_, _| () })
    };
    let mut run = App::new("Test").setting("level", 5).on_title().start(build).unwrap();
    assert_eq!([0, 1, 1].map(|ticks| run.wait(ticks).game.state), [(5, true), (6, false), (7, true)]);
    assert_eq!(run.wait(28).saved("time"), Some(0.5));
}

#[test]
fn a_game_with_no_camera_shakes_as_a_whole_and_comes_to_rest() {
    let mut run = crate::support::scene(
        (40, 40),
        |_| (),
        |(), canvas| {
            canvas.clear(Color::BLUE);
            canvas.rect((20, 20, 1, 1), Color::RED);
        },
    );
    let still = run.screenshot();
    run.game.update = |(), tick| tick.shake(if tick.number() == 1 { 6.0 } else { 0.0 }, 0.1);
    let shaken = run.wait(1).screenshot();
    let dots = |pixels: &Pixels| pixels.rgba().chunks(4).filter(|pixel| pixel[2] == 0).count();
    assert_eq!((shaken.get(20, 20), dots(&shaken)), (Color::BLUE, 1));
    assert_eq!(run.wait(10).screenshot(), still);
}

#[test]
fn a_flag_in_a_status_is_one_or_zero() {
    assert_eq!(Status::default().flag("key", true), Status::default().number("key", 1));
}
