//! Gamepads and touch screens, and what their buttons are called.

use pixhop::prelude::*;

use crate::support::{Fixtures, Toy, logic};

// These are the middles of the touch buttons, on a screen of 640 by 360.
const LEFT: (i32, i32) = (33, 285);
const RIGHT: (i32, i32) = (116, 285);
const A: (i32, i32) = (591, 306);
const B: (i32, i32) = (519, 324);
const PAUSE: (i32, i32) = (614, 72);

/// A game whose state is the keys that are held.
fn watching(app: App) -> Run<Toy<Vec<Key>>> {
    // Asking about a gamepad's key would give it a button, so it asks only about Up and about those that it has seen.
    let update = |held: &mut Vec<Key>, tick: &mut Tick| {
        held.extend(tick.input.pressed_key());
        held.push(Key::PadUp);
        held.retain(|&key| tick.input.held(key));
        held.sort();
        held.dedup();
    };
    app.start(move |_| Ok(Toy { state: Vec::new(), update, draw: |_, _| () })).unwrap()
}

/// What is held once a finger has come down on the first point and passed through the others. It then lifts.
fn stroke(run: &mut Run<Toy<Vec<Key>>>, points: &[(i32, i32)]) -> Vec<Key> {
    for &point in points {
        run.touch(1, Some(point.into())).wait(2);
    }
    let held = run.game.state.clone();
    assert_eq!(run.touch(1, None).wait(1).game.state, []);
    held
}

#[test]
fn a_stick_has_a_dead_zone_and_presses_the_actions_of_its_own_pad() {
    let mut run = logic(vec![], |seen, tick| {
        seen.push((tick.input.stick(Stick::Pad).x, tick.input.held("right"), tick.input.held(Key::Pad2Up)))
    });
    for (pad, tilt) in [
        (Stick::Pad, (0.15, 0.0)),
        (Stick::Pad, (0.6, 0.0)),
        (Stick::Pad, (0.44, 0.0)),
        (Stick::Pad2, (0.0, -1.0)),
        (Stick::Pad, (0.0, 0.0)),
    ] {
        run.tilt(pad, tilt).wait(1);
    }
    assert_eq!(
        run.game.state,
        [(0.0, false, false), (0.5, true, false), (0.3, true, false), (0.3, true, true), (0.0, false, true)]
    );
}

#[test]
fn fingers_press_the_on_screen_buttons_and_elsewhere_are_the_mouse() {
    let mut run = logic(vec![], |seen, tick| {
        seen.push((tick.input.axis("left", "right"), tick.input.held("jump"), tick.input.held(Key::MouseLeft)))
    });
    for (finger, point) in
        [(1, Some((33, 285))), (2, Some((591, 306))), (1, Some((116, 285))), (2, None), (3, Some((320, 100)))]
    {
        run.touch(finger, point.map(Vec2::from)).wait(1);
    }
    assert_eq!(
        run.game.state,
        [(-1.0, false, false), (-1.0, true, false), (1.0, true, false), (1.0, false, false), (1.0, false, true)]
    );
}

#[test]
fn a_right_stick_aims_and_presses_nothing() {
    let mut run = logic((Vec2::ZERO, Vec2::ZERO, None), |seen, tick| {
        *seen = (tick.input.stick(Stick::PadRight), tick.input.stick(Stick::Pad), tick.input.pressed_key());
    });
    assert_eq!(run.tilt(Stick::PadRight, (0.0, -1.0)).wait(1).game.state, (Vec2::new(0.0, -1.0), Vec2::ZERO, None));
}

#[test]
fn a_thumb_may_drift_off_a_button_slide_onto_one_or_press_a_diagonal() {
    let mut run = watching(App::new("Test"));
    assert_eq!(stroke(&mut run, &[RIGHT, (190, 290)]), [Key::PadRight]);
    assert_eq!(stroke(&mut run, &[RIGHT, (300, 290)]), []);
    assert_eq!(stroke(&mut run, &[RIGHT, (300, 290), LEFT]), [Key::PadLeft]);
    assert_eq!(stroke(&mut run, &[(190, 290)]), [Key::MouseLeft]);
    assert_eq!(stroke(&mut run, &[(190, 290), RIGHT]), [Key::PadRight]);
    assert_eq!(stroke(&mut run, &[(320, 100), RIGHT]), [Key::MouseLeft]);
    assert_eq!(stroke(&mut run, &[(105, 255)]), [Key::PadRight, Key::PadUp]);
    assert_eq!(stroke(&mut run, &[(75, 285)]), []);
}

#[test]
fn only_what_is_bound_has_a_button_and_a_key_of_the_keyboard_gets_one_too() {
    assert_eq!(stroke(&mut watching(App::new("Test")), &[B]), [Key::MouseLeft]);
    assert_eq!(stroke(&mut watching(App::new("Test").action("pause", &[])), &[PAUSE]), [Key::MouseLeft]);
    assert_eq!(stroke(&mut watching(App::new("Test").action("fire", &[Key::X, Key::PadEast])), &[B]), [Key::PadEast]);
    assert_eq!(stroke(&mut watching(App::new("Test").action("fire", &[Key::X])), &[B]), [Key::X]);
    assert_eq!(stroke(&mut watching(App::new("Test").action("left", &[Key::J])), &[LEFT]), [Key::J]);
}

#[test]
fn a_game_chooses_which_buttons_are_there() {
    let mut run = watching(App::new("Test"));
    let watch = run.game.update;
    for (choose, at_a, at_pause) in [
        ((|_, tick| tick.show_touch_buttons(&[])) as fn(&mut Vec<Key>, &mut Tick), Key::MouseLeft, Key::MouseLeft),
        (|_, tick| tick.show_touch_buttons(&["pause"]), Key::MouseLeft, Key::PadStart),
        (|_, tick| tick.show_touch_buttons(&["jump"]), Key::PadSouth, Key::MouseLeft),
    ] {
        run.game.update = choose;
        run.wait(1).game.update = watch;
        assert_eq!([stroke(&mut run, &[A]), stroke(&mut run, &[PAUSE])], [[at_a], [at_pause]]);
    }
}

#[test]
fn a_restart_brings_hidden_buttons_back_and_a_pad_key_that_is_asked_about_has_one() {
    let mut run = logic(false, |is_held, tick| {
        *is_held = tick.input.held(Key::PadEast);
        if tick.number() == 1 {
            tick.show_touch_buttons(&[]);
        } else if tick.input.pressed(Key::MouseLeft) {
            tick.restart();
        }
    });
    assert!(!run.wait(1).touch(1, Some(B.into())).wait(2).game.state);
    assert!(run.touch(1, None).touch(1, Some(B.into())).wait(1).game.state);
}

#[test]
fn a_thumb_that_rests_on_the_screen_does_not_keep_a_finger_from_clicking() {
    let mut run = logic(vec![], |clicks, tick| {
        clicks.extend(tick.input.pressed(Key::MouseLeft).then(|| tick.input.pointer().x));
    });
    for (finger, x) in [(1, Some(200.0)), (2, Some(300.0)), (1, Some(201.0)), (2, None), (2, Some(400.0))] {
        run.touch(finger, x.map(|x| Vec2::new(x, 50.0))).wait(1);
    }
    assert_eq!(run.game.state, [200.0, 300.0, 400.0]);
}

#[test]
fn a_hint_names_the_buttons_of_the_device_that_was_used_last() {
    let app = App::new("Test").action("fire", &[Key::MouseLeft, Key::PadRightTrigger]).action("map", &[Key::Digit1]);
    let update = |hint: &mut String, tick: &mut Tick| {
        if tick.input.pressed(Key::Z) {
            tick.bind("jump", &[Key::Z]);
        }
        *hint = tick.input.hint("{left} {jump} {pause} {fire} {map} {{else}} {");
    };
    let mut run = app.start(move |_| Ok(Toy { state: String::new(), update, draw: |_, _| () })).unwrap();
    assert_eq!(run.wait(1).game.state, "← Space Esc Click 1 {{else}} {");
    assert_eq!(run.tilt(Stick::Pad, (0.25, 0.0)).wait(1).game.state, "← Space Esc Click 1 {{else}} {");
    assert_eq!(run.tilt(Stick::Pad, (1.0, 0.0)).wait(1).game.state, "← A Start RT 1 {{else}} {");
    assert_eq!(run.touch(1, Some(A.into())).wait(1).game.state, "← A II RT 1 {{else}} {");
    assert_eq!(run.hold(Key::Z, 2).game.state, "← Z Esc Click 1 {{else}} {");
}

#[test]
fn drawing_sees_the_input_of_the_last_tick() {
    let draw = |(): &(), canvas: &mut Canvas| {
        canvas.clear(if canvas.input().hint("{jump}") == "A" { Color::RED } else { Color::BLUE });
    };
    let mut run = App::new("Test").start(move |_| Ok(Toy { state: (), update: |_, _| (), draw })).unwrap();
    assert_eq!(run.press(Key::PadEast).screenshot().get(0, 0), Color::BLUE);
    assert_eq!(run.wait(1).screenshot().get(0, 0), Color::RED);
}

#[test]
fn a_saved_key_with_an_unknown_name_leaves_each_device_a_key() {
    let files = Fixtures::new();
    let jumps_with = |saved: &str| {
        files.write("run", format!("pixhop-replay 1\nsaved keys.jump \"{saved}\"\nend 0"));
        let update = |has_jumped: &mut bool, tick: &mut Tick| *has_jumped = tick.input.pressed("jump");
        let build = move |_: &mut Setup| Ok(Toy { state: false, update, draw: |_, _| () });
        let mut run = files.app().replay(files.path("run"), build).unwrap();
        let keys = [Key::Space, Key::Z, Key::PadSouth, Key::PadEast];
        keys.into_iter().filter(|&key| run.hold(key, 1).game.state).collect::<Vec<_>>()
    };
    assert_eq!(jumps_with("Hyper"), [Key::Space, Key::PadSouth]);
    assert_eq!(jumps_with("Hyper PadEast"), [Key::Space, Key::PadEast]);
    assert_eq!(jumps_with("z Paddle4"), [Key::Z, Key::PadSouth]);
    assert_eq!(jumps_with("Z"), [Key::Z]);
    assert_eq!(jumps_with(""), []);
}
