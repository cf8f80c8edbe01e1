//! How a map that was made for another game starts.

use pixhop::prelude::*;

use crate::support::{Fixtures, drawn_map};

const FIELD: &str = "\n\n\n\n P\n############";

fn object(name: &str, [x, y, width, height]: [i32; 4]) -> String {
    format!(r#"<object name="{name}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
}

/// A map with a tile in every cell of one layer, and the start in its middle.
fn lawn(layer: &str) -> Fixtures {
    let files = drawn_map(&["#########"; 9].join("\n"), r#"<object name="spawn" x="72" y="80"/>"#);
    files.edit("map.tmx", r#""solid""#, &format!("{layer:?}"));
    files
}

#[test]
fn a_start_in_the_middle_of_a_lawn_is_seen_from_above() {
    let mut run = lawn("Ground").play("map.tmx");
    let start = run.status().player;
    assert_eq!((run.wait(120).status().player, run.status().deaths), (start, 0));
    assert!(run.hold("up", 20).wait(60).status().player.y < start.y - 16.0);
}

#[test]
fn a_layer_called_below_player_is_drawn_like_any_other() {
    let screenshot = |layer| lawn(layer).play("map.tmx").screenshot();
    assert!(screenshot("Below Player") == screenshot("Lawn"));
}

#[test]
fn what_only_sounds_like_a_goal_or_an_enemy_is_walked_past() {
    for name in ["Teleporter Destination", "Portal Destination", "entrance door", "enemy blocker"] {
        let status = drawn_map(FIELD, &object(name, [96, 64, 16, 16])).play("map.tmx").hold("right", 120).status();
        assert_eq!((status.state, status.deaths, status.player.right()), (State::Playing, 0, 192.0), "{name}");
    }
}

#[test]
fn a_guessed_door_at_the_start_is_the_way_in() {
    let state_with_door_at =
        |x| drawn_map(FIELD, &object("door", [x, 64, 16, 16])).play("map.tmx").hold("right", 120).status().state;
    assert_eq!([32, 160].map(state_with_door_at), [State::Playing, State::Won]);
}

#[test]
fn a_checkpoint_as_large_as_a_room_has_a_small_lamp_on_its_floor() {
    let empty = drawn_map(FIELD, "").play("map.tmx").screenshot();
    let mut run = drawn_map(FIELD, &object("checkpoint", [64, 0, 128, 96])).play("map.tmx");
    let screen = run.screenshot();
    let mut changed: Option<Rect> = None;
    for x in 0..screen.width() {
        for y in (0..screen.height()).filter(|&y| screen.get(x, y) != empty.get(x, y)) {
            let pixel = Rect::from((x, y, 1, 1));
            changed = Some(changed.unwrap_or(pixel).union(pixel));
        }
    }
    let lamp = changed.unwrap();
    assert!(lamp.w <= 16.0 && lamp.h <= 24.0 && lamp.bottom() == 80.0, "{lamp:?}");
    run.hold("right", 40).game.kill_player();
    assert_eq!(run.wait(1).status().player.bottom(), 80.0);
}

#[test]
fn a_guessed_start_that_would_kill_is_moved_and_a_stated_one_is_not() {
    let deaths_with = |marker: &str| {
        let start = format!(r#"<object name="{marker}" x="120" y="32"/>"#);
        drawn_map("\n\n\n\n\n#####     ", &start).play("map.tmx").wait(300).status().deaths
    };
    assert_eq!(deaths_with("spawn"), 0);
    assert!(deaths_with("player") > 0);
}

#[test]
fn code_can_turn_guessing_off() {
    let files = drawn_map(FIELD, &(object("spikes", [96, 64, 16, 16]) + &object("wall", [128, 0, 16, 80])));
    assert!(files.play("map.tmx").hold("right", 120).status().deaths > 0);
    let start = |setup: &mut Setup| {
        let level = setup.level("map.tmx")?.with_property("guess", false);
        Stage::new(setup, &level)
    };
    let status = files.app().start(start).unwrap().hold("right", 120).status();
    assert_eq!((status.deaths, status.player.right()), (0, 192.0));
    assert!(!files.level("map.tmx").with_property("guess", false).world().unwrap().is_blocked((130, 20, 4, 4)));
}
