//! `burrow` is a whole game. `.ci/slow solver` shows that it has no dead end, which takes minutes.

use pixhop::prelude::*;
use pixhop_games::burrow;

use crate::{picture, play, tap};

#[test]
fn its_maps_have_no_warning_and_the_solver_finishes_it() {
    let app = pixhop_games::app("burrow");
    assert_eq!(pixhop::tooling::review(&app, "built-in/burrow/burrow.world").warnings, [""; 0]);
    Solver::new().budget(2_000_000).solve_in_parallel(&app, burrow::world).unwrap().assert_solved();
}

#[test]
fn gran_talks_and_the_pause_leads_back_to_the_menu() {
    let mut run = play("burrow");
    tap(run.wait(5), &[Key::Up]);
    run.wait(120).check_picture(picture("burrow-gran")).unwrap();
    tap(&mut run, &[Key::Escape, Key::Up, Key::Return]);
    assert_eq!(run.wait(5).screenshot().width(), 1008);
}
