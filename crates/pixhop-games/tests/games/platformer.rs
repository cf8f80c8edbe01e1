//! The platformer has the tutorial's numbers and none of its faults.

use pixhop::prelude::*;
use pixhop_games::Look;
use pixhop_games::platformer::Adventure;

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
fn the_ladder_of_level_4_is_climbed_from_well_off_its_middle() {
    let top_reached_from = |x: i32| {
        let build = |setup: &mut Setup| MapGame::new(setup, "built-in/heights.tmx");
        let mut run = pixhop_games::map::app("heights").start(build).unwrap();
        let solids = run.game.world().solids_in((x, 0, 40, 9999));
        let ladder = solids.iter().filter(|(_, solid)| solid.kind() == SolidKind::Ladder);
        let ladder = ladder.map(|(_, solid)| solid.outline().rect()).reduce(Rect::union).unwrap();
        run.game.player_mut().place(Anchor::BOTTOM_LEFT, (x, ladder.bottom()));
        run.hold("up", 200).status().player.bottom() == ladder.y
    };
    assert_eq!([1237, 1254, 1276].map(top_reached_from), [true; 3]);
}
