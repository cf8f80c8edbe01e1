//! `walker`, `pong` and `boxes` keep to their rules at any speed. `pixhop play --fps` is tested with the command.

use pixhop::prelude::*;
use pixhop_games::pong::Pong;

use crate::{picture, play, play_after, tap};

#[test]
fn the_walker_has_80_pixels_of_room_and_is_as_fast_diagonally() {
    for way in [
        &["left"][..],
        &["right"],
        &["up"],
        &["down"],
        &["left", "up"],
        &["right", "up"],
        &["left", "down"],
        &["right", "down"],
    ] {
        let mut run = play("walker");
        let start = run.status().player.center();
        way.iter().for_each(|&action| _ = run.press(action));
        assert!((run.wait(40).status().player.center().distance(start) - 80.0).abs() < 1.0, "{way:?}");
    }
}

#[test]
fn the_walker_reaches_the_very_edges_and_slides_along_them() {
    let mut run = play("walker");
    assert_eq!(
        run.hold("up", 200).press("up").press(Key::LeftShift).press(Key::A).wait(300).status().player.top_left(),
        Vec2::ZERO
    );
    run.release(Key::A).release(Key::LeftShift).release("up");
    let corner = run.hold("right", 400).hold("down", 400).status().player;
    assert_eq!((corner.right(), corner.bottom()), (640.0, 480.0));
}

fn pong_with_ball(position: (i32, i32), velocity: (i32, i32)) -> Run<Pong> {
    let mut run = pixhop_games::app("pong").start(Pong::new).unwrap();
    let ball = &mut run.wait(45).game.ball;
    (ball.position, ball.velocity) = (position.into(), velocity.into());
    run
}

#[test]
fn the_ball_keeps_its_speed_and_is_never_trapped_in_a_pad_or_sent_through() {
    assert!((pong_with_ball((300, 240), (100, 0)).wait(60).game.ball.position.x - 400.0).abs() < 1e-9);
    for speed in [100, 360, 2400, 10_000] {
        let ball = pong_with_ball((60, 240), (-speed, 0)).wait(10).game.ball.clone();
        assert!(ball.rect().x >= 40.0 && ball.velocity.x > 0.0, "at {speed}");
    }
    assert!(pong_with_ball((30, 240), (100, 0)).wait(30).game.ball.rect().x > 40.0);
}

#[test]
fn a_rally_speeds_up_and_the_angle_depends_on_where_the_ball_hits() {
    let [high, middle] = [215, 240].map(|y| pong_with_ball((60, y), (-300, 0)).wait(5).game.ball.velocity);
    assert!(high.angle() < -30.0 && middle == Vec2::new(321.0, 0.0));
}

#[test]
fn three_boxes_bounce_at_100_pixels_a_second() {
    let mut run = play("boxes");
    let ys = [60, 240].map(|ticks| run.wait(ticks).status().player);
    assert_eq!(ys.map(|rect| (rect.y.round(), rect.w, rect.h)), [(100.0, 15.0, 15.0), (430.0, 15.0, 15.0)]);
}

#[test]
fn frozen_boxes_repaint_little_and_killed_ones_leave_nothing_behind() {
    let frames = [&[][..], &["--redraw-all"]].map(|flags| {
        let mut run = pixhop_games::app("boxes").args(flags).start(pixhop_games::boxes::Boxes::new).unwrap();
        for key in [Key::Right, Key::Right, Key::Left, Key::Down] {
            tap(&mut run, &[key]);
            run.draw();
        }
        (pixhop::tooling::repainted_pixels(run.wait(1)), run.screenshot())
    });
    assert!(frames[0].0 * 10 < frames[1].0 && frames[0].1 == frames[1].1);
}

#[test]
fn night_ends_the_walkers_game_and_their_ears_stay_in_view() {
    let mut run = play("walker");
    assert_eq!(run.hold("up", 44 * 60).status().state, State::Playing);
    run.check_picture(picture("walker-dusk")).unwrap();
    assert_eq!(run.wait(60).status().state, State::Lost);
}

#[test]
fn a_pad_never_moves_into_the_ball() {
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let side = *rng.pick(&[-1, 1]);
        let place = (rng.int(15..45), 240 + side * rng.int(41..225));
        let mut run = pong_with_ball(place, (rng.int(-30..30), rng.int(-300..300)));
        run.press(if side < 0 { "up" } else { "down" });
        for _ in 0..60 {
            let pad = run.wait(1).status().player;
            assert!(!pad.overlaps(run.game.ball.rect().inflated((-0.01, -0.01))), "seed {seed}");
        }
    }
}

#[test]
fn a_game_of_two_names_its_winner_and_saves_no_best() {
    let mut run = play_after("pong", "set players 2");
    while run.status().state == State::Playing {
        run.hold("right_pad_up", 1);
    }
    run.wait(60).check_picture(picture("pong-two-players")).unwrap();
    assert_eq!((run.status().score > 0, run.saved::<i64>("best.Pong")), (true, None));
}

#[test]
fn boxes_opens_on_a_flower_and_takes_no_keys_after_the_end() {
    let mut run = play_after("boxes", "start title");
    run.wait(30).check_picture(picture("boxes-title")).unwrap();
    tap(&mut run, &[Key::Return]);
    tap(&mut run, &[Key::Right; 9]);
    tap(&mut run, &[Key::Left; 10]);
    tap(&mut run, &[Key::Right]);
    assert_eq!((run.status().state, run.status().score), (State::Won, 10_003));
}
