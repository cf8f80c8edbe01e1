//! The platformer moves by its stated numbers, and keeps a player's progress.

use pixhop::prelude::*;
use pixhop_games::Look;
use pixhop_games::platformer::Adventure;

use crate::{picture, play_after, tap};

fn start(level: u32) -> Run<Adventure> {
    pixhop_games::app("platformer").setting("level", level).start(|setup| Adventure::new(setup, Look::Own)).unwrap()
}

#[test]
fn the_hero_starts_on_the_floor_and_runs_6_pixels_a_tick() {
    let mut run = start(1);
    assert_eq!([run.status().player, start(2).status().player], [(340, 510, 66, 90).into(), (120, 510, 66, 90).into()]);
    let before = run.press("left").wait(10).status().player.x;
    assert_eq!(run.wait(60).status().player.x, before - 360.0);
}

#[test]
fn a_held_jump_rises_152_pixels_and_lasts_about_59_ticks() {
    let mut run = start(1);
    let heights: Vec<f64> = (0..80).map(|_| 510.0 - run.press(Key::Up).wait(1).status().player.y).collect();
    assert_eq!(heights.iter().copied().fold(0.0, f64::max), 152.0);
    assert_eq!(heights.iter().position(|&height| height == 0.0), Some(57));
}

#[test]
fn holding_left_and_tapping_right_goes_on_to_the_left() {
    let mut run = start(1);
    let after_tap = run.press("left").wait(10).hold("right", 3).status().player.x;
    assert!(run.wait(20).status().player.x < after_tap - 80.0);
}

#[test]
fn no_lift_ever_teleports_the_hero() {
    let mut reached_lift = false;
    for seed in 0..32 {
        let (mut rng, mut run) = (Rng::new(seed), start(seed as u32 % 2 + 1));
        for _ in 0..8000 {
            let before = run.status();
            if rng.chance(0.025) {
                let way = if before.player.x < 1480.0 { "right" } else { "left" };
                run.release("left").release("right").press(way).release("jump");
            } else if rng.chance(0.05) {
                run.press("jump");
            }
            let after = run.wait(1).status();
            if after.level > 2 {
                break;
            }
            let step = after.player.top_left() - before.player.top_left();
            let is_new_start = (after.deaths, after.level) != (before.deaths, before.level);
            assert!(is_new_start || step.x.abs() <= 14.0 && step.y.abs() <= 16.0, "seed {seed}: {step:?}");
            reached_lift |= after.deaths > 0;
        }
    }
    assert!(reached_lift, "nobody was ever crushed, so the lifts were not tried");
}

#[test]
fn every_level_can_be_finished_with_all_its_coins_in_reach() {
    for level in 1..=5 {
        let report = Solver::new()
            .solve(&pixhop_games::app("platformer").setting("level", level), |setup| Adventure::new(setup, Look::Own))
            .unwrap();
        assert_eq!((report.verdict, report.notes), (Verdict::Solved, vec![]), "level {level}");
    }
}

#[test]
fn a_ladder_is_climbed_from_well_off_its_middle() {
    let top_reached_from = |x: i32| {
        let build = |setup: &mut Setup| MapGame::new(setup, "built-in/first-heights.tmx");
        let mut run = pixhop_games::map::app("heights").start(build).unwrap();
        let solids = run.game.world().solids_in((x, 0, 40, 9999));
        let ladder = solids.iter().filter(|(_, solid)| solid.kind() == SolidKind::Ladder);
        let ladder = ladder.map(|(_, solid)| solid.outline().rect()).reduce(Rect::union).unwrap();
        run.game.player_mut().place(Anchor::BOTTOM_LEFT, (x, ladder.bottom()));
        run.hold("up", 200).status().player.bottom() == ladder.y
    };
    assert_eq!([1237, 1254, 1276].map(top_reached_from), [true; 3]);
}

#[test]
fn the_hero_is_the_same_size_in_every_level() {
    for level in 1..=5 {
        assert_eq!(start(level).status().player.size(), Vec2::new(66.0, 90.0));
    }
}

#[test]
fn a_death_is_seen_and_gives_a_second_to_let_go() {
    let mut run = start(3);
    while run.status().deaths == 0 {
        run.press("right").wait(1);
    }
    let back = run.status().player;
    run.wait(30).check_picture(picture("platformer-death")).unwrap();
    assert_eq!(run.wait(30).status().player, back);
    assert!(run.wait(5).status().player.x > back.x);
}

#[test]
fn a_run_is_saved_at_each_level_and_can_be_continued() {
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/replays/demo.replay");
    let build = |setup: &mut Setup| pixhop_games::start(setup, "platformer", Look::Own);
    let mut run = pixhop_games::app("platformer").replay(demo, build).unwrap();
    tap(run.release("right"), &[Key::Escape, Key::Up, Key::Up, Key::Return]);
    assert_eq!(run.wait(5).status().level, 1);
    run.check_picture(picture("platformer-continue")).unwrap();
    tap(&mut run, &[Key::Return]);
    let status = run.status();
    assert!(status.level == 2 && status.score > 0 && run.saved("platformer.coins") == Some(status.score));
}

#[test]
fn any_level_that_was_reached_can_be_chosen_and_retried() {
    let mut run = play_after("platformer", "start title\nsaved platformer.farthest_level 3");
    tap(&mut run, &[Key::Right, Key::Right, Key::Down, Key::Return]);
    let start = run.wait(5).status();
    assert!(start.level == 3 && run.hold("right", 60).status().score > 0);
    tap(&mut run, &[Key::Escape, Key::Down, Key::Down, Key::Return]);
    assert_eq!(run.wait(5).status(), start);
}
