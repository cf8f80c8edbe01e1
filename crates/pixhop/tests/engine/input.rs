use pixhop::prelude::*;

use crate::support::logic;

#[test]
fn each_short_press_is_seen_by_exactly_one_tick() {
    let mut run = logic(vec![], |seen, tick| seen.push((tick.input.pressed("jump"), tick.input.held(Key::Space))));
    for _ in 0..3 {
        run.press(Key::Space).release(Key::Space);
    }
    assert_eq!(run.wait(5).game.state, [(true, true), (true, true), (true, true), (false, false), (false, false)]);
}

#[test]
fn the_later_of_two_opposite_keys_wins_until_it_is_released() {
    let mut run = logic(vec![], |seen, tick| seen.push(tick.input.axis("left", "right")));
    run.press(Key::Left).wait(1).press(Key::D).wait(1).release(Key::D).wait(1);
    run.press(Key::Right).release(Key::Right).wait(2).release(Key::Left).wait(1);
    assert_eq!(run.game.state, [-1.0, 1.0, -1.0, 1.0, -1.0, 0.0]);
}

#[test]
fn an_action_is_held_until_its_last_key_is_released() {
    let mut run = logic(vec![], |seen, tick| seen.push((tick.input.held("left"), tick.input.released("left"))));
    run.press(Key::Left).press(Key::A).wait(2).release(Key::A).wait(1).release(Key::Left).wait(2);
    assert_eq!(run.game.state, [(true, false), (true, false), (true, false), (false, true), (false, false)]);
}

#[test]
fn diagonals_are_no_faster() {
    let mut run = logic(Vec2::ZERO, |seen, tick| *seen = tick.input.direction());
    let direction = run.press("right").press("up").wait(1).game.state;
    assert!((direction.length() - 1.0).abs() < 1e-12 && direction.x == -direction.y && direction.x > 0.0);
}

#[test]
fn a_player_can_rebind_an_action() {
    let mut run = logic(0, |jumps, tick| match tick.input.pressed_key() {
        Some(key) if tick.number() == 1 => tick.bind("jump", &[key]),
        _ => *jumps += u32::from(tick.input.pressed("jump")),
    });
    for key in [Key::J, Key::Space, Key::J, Key::Space] {
        run.press(key).release(key).wait(1);
    }
    assert_eq!(run.game.state, 1);
}

#[test]
fn the_pointer_and_its_buttons_reach_the_game() {
    let mut run = logic(None, |click, tick| *click = tick.input.pressed(Key::MouseLeft).then(|| tick.input.pointer()));
    assert_eq!(run.point_at((12, 34)).press(Key::MouseLeft).wait(1).game.state, Some(Vec2::new(12.0, 34.0)));
}

#[test]
#[should_panic(expected = "did you mean \"jump\"")]
fn a_misspelt_action_is_named() {
    logic(false, |held, tick| *held = tick.input.held("jmup")).wait(1);
}
