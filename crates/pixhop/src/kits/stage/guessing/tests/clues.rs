//! The clues to the view, and their vote.

use super::super::evidence::Evidence;
use super::super::view::{self, Clue};
use super::super::{Guess, View, reasons_for_top};
use super::sketch::{Sketch, flag};
use crate::kits::stage::roles::Roles;

fn map() -> Sketch {
    Sketch::new(10, 10)
}

fn field() -> Sketch {
    map().floor("Ground")
}

/// Three things in one row.
fn with_barrels(sketch: Sketch, row: i32) -> Sketch {
    sketch.object("barrel", 2, row).object("barrel", 4, row).object("barrel", 6, row)
}

#[track_caller]
fn tells_apart(clue: Clue, with: Sketch, without: Sketch) {
    let holds = |sketch: Sketch| clue(&Evidence::new(&Guess::new(&sketch.level(), &Roles::default(), View::Side)));
    assert_eq!([holds(with), holds(without)], [true, false]);
}

fn is_seen_from_above(sketch: Sketch) -> bool {
    reasons_for_top(&sketch.level(), &Roles::default()).is_some()
}

#[test]
fn a_floor_lies_under_the_player() {
    tells_apart(view::a_floor_lies_under_the_player, map().filled("Grass"), field());
}

#[test]
fn the_open_space_is_painted() {
    tells_apart(view::the_open_space_is_painted, field().filled("Sky"), field());
}

#[test]
fn the_paint_is_no_backdrop() {
    tells_apart(view::the_paint_is_no_backdrop, field().filled("Tiles"), field().filled("Sky"));
}

#[test]
fn most_props_float_or_stand() {
    tells_apart(view::most_props_float, with_barrels(field(), 4), with_barrels(field(), 8));
    tells_apart(view::most_props_stand, with_barrels(field(), 8), with_barrels(field(), 4));
    let coins = field().object("coin", 2, 4).object("coin", 4, 4).object("coin", 6, 4);
    tells_apart(view::most_props_float, with_barrels(field(), 4), coins);
}

#[test]
fn the_start_is_on_a_floor_or_far_above_one() {
    let start_in = |row| field().object("hero", 4, row);
    tells_apart(view::the_start_is_far_above_a_floor, start_in(2), start_in(6));
    tells_apart(view::the_start_is_on_a_floor, start_in(8), start_in(6));
}

#[test]
fn walls_face_every_way_alike_or_floors_are_long() {
    tells_apart(view::walls_face_every_way_alike, map().ring("Walls"), field());
    tells_apart(view::floors_are_long, field(), map().ring("Walls"));
}

#[test]
fn names_belong_to_one_kind_of_game() {
    let roof = || field().object("roof", 1, 1);
    tells_apart(view::a_name_belongs_to_games_from_above, roof(), field());
    tells_apart(view::several_names_belong_to_games_from_above, roof().object("NPC", 3, 1), roof());
    tells_apart(view::a_name_belongs_to_games_from_the_side, field().object("Clouds", 1, 1), roof());
}

#[test]
fn the_map_says_how_to_jump() {
    tells_apart(view::the_map_says_how_to_jump, field().with(&flag("wall_jump", true)), field());
}

#[test]
fn the_map_was_made_for_pixhop() {
    let with_goal = |name| map().floor("solid").object("player", 1, 1).object(name, 5, 1);
    tells_apart(view::the_map_was_made_for_pixhop, with_goal("goal"), with_goal("exit"));
}

#[test]
fn the_terrain_is_stated() {
    tells_apart(view::the_terrain_is_stated, map().floor("solid"), field());
}

#[test]
fn the_map_is_a_long_strip() {
    tells_apart(view::the_map_is_a_long_strip, Sketch::new(40, 10).floor("Ground"), field());
}

#[test]
fn there_is_sky_above_and_ground_below() {
    tells_apart(view::there_is_sky_above_and_ground_below, field(), map().ring("Walls"));
}

#[test]
fn something_needs_gravity() {
    tells_apart(view::something_needs_gravity, field().object("trampoline", 1, 8), field().object("coin", 1, 8));
}

#[test]
fn a_layer_has_parallax() {
    tells_apart(view::a_layer_has_parallax, field().with(r#"<objectgroup parallaxx="0.5"/>"#), field());
}

#[test]
fn the_clues_decide_together() {
    let room = || map().filled("Tiles").ring("Walls");
    assert!(is_seen_from_above(with_barrels(room(), 4).object("hero", 5, 2)));
    assert!(!is_seen_from_above(with_barrels(room(), 8).object("hero", 5, 8).object("ladder", 1, 8)));
    assert!(!is_seen_from_above(with_barrels(room(), 4).with(&flag("double_jump", true))));
    assert!(!is_seen_from_above(map().filled("Tiles").floor("Ground").object("hero", 1, 1)));
}
