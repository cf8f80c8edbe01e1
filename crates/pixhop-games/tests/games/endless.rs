//! `tower` and `runner` move by their stated numbers, and are always fair.

use pixhop::prelude::*;
use pixhop_games::runner::Runner;
use pixhop_games::tower::Tower;

fn tower(seed: u64) -> Run<Tower> {
    pixhop_games::app("tower").seed(seed).start(Tower::new).unwrap()
}

#[test]
fn the_climber_jumps_210_pixels_for_58_ticks_and_not_again_in_the_air() {
    // A seed with nothing overhead to land on.
    let is_clear =
        |run: &Run<Tower>| run.game.ledges().pieces().skip(1).all(|ledge| !ledge.rect.overlaps((185, 200, 30, 230)));
    let mut run = (0..).map(tower).find(is_clear).unwrap();
    let heights: Vec<f64> = (0..58)
        .map(|tick| 400.0 - if tick % 35 == 0 { run.press("jump") } else { &mut run }.wait(1).status().player.y)
        .collect();
    assert_eq!((heights[28], heights[56] > 0.0, heights[57]), (210.0, true, 0.0));
}

#[test]
fn the_climber_speeds_up_to_250_pixels_a_second_and_wraps_round() {
    let mut run = tower(0);
    let xs: Vec<f64> = (0..109).map(|_| run.press("right").wait(1).status().player.x).collect();
    assert_eq!((xs[3], xs[108] - xs[72], xs[108] < xs[40]), (189.0, 150.0, true));
}

#[test]
fn nothing_teleports_the_climber_and_falling_out_is_game_over() {
    for seed in 0..10 {
        let (mut rng, mut run) = (Rng::new(seed), tower(seed));
        while run.status().state == State::Playing {
            let before = run.status().player.y;
            if rng.chance(0.03) {
                run.release("left")
                    .release("right")
                    .press(if rng.chance(0.5) { "left" } else { "right" })
                    .press("jump");
            }
            assert!((run.wait(1).status().player.y - before).abs() <= 22.0 && run.ticks() < 100_000, "seed {seed}");
        }
        assert_eq!(run.status().state, State::Lost);
    }
}

#[test]
fn every_seed_tried_can_be_finished() {
    let towers = Solver::new().winning_score(100).solve_seeds(&pixhop_games::app("tower"), 0..30, Tower::new).unwrap();
    let runs = Solver::new().winning_score(300).solve_seeds(&pixhop_games::app("runner"), 0..30, Runner::new).unwrap();
    assert_eq!([towers, runs].concat(), [Verdict::Solved; 60]);
}

#[test]
fn a_climber_is_not_left_stranded_under_a_ledge_that_has_crumbled() {
    let dead_ends = |revision| {
        let app = pixhop_games::app("tower").revision(revision).seed(4);
        Solver::new().winning_score(28).dead_ends().solve_in_parallel(&app, Tower::new).unwrap().verdict
    };
    assert_eq!([dead_ends(1), dead_ends(2)], [Verdict::DeadEnds, Verdict::Solved]);
}

#[test]
fn a_runner_who_stands_still_is_caught_and_a_coin_buys_time() {
    let ticks_to_live = |seed: u64, ticks_of_running: u64| {
        let mut run = pixhop_games::app("runner").seed(seed).start(Runner::new).unwrap();
        run.hold("right", ticks_of_running);
        while run.status().state == State::Playing {
            assert!(run.wait(1).ticks() < 600);
        }
        run.ticks() - ticks_of_running
    };
    assert!((4 * 60..6 * 60).contains(&ticks_to_live(0, 0)));
    // With this seed, the first coin lies on the way, and is reached in between these two runs.
    assert!(ticks_to_live(0, 110) > ticks_to_live(0, 100) + 30);
}
