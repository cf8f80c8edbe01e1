//! The rules that correct what names suggest.

use super::super::{Guess, View, ground, things};
use super::sketch::{Sketch, flag};
use crate::kits::stage::casting;
use crate::kits::stage::roles::{Role, Roles};
use crate::things::Level;

type Rule = fn(&mut Guess);

const SHAPE: &str = r#"<objectgroup><object x="0" y="0" width="16" height="8"/></objectgroup>"#;
const THREE_BOXES: [(&str, [i32; 4]); 3] = [("", [0, 7, 3, 1]), ("", [3, 7, 3, 1]), ("", [6, 7, 2, 1])];

fn map() -> Sketch {
    Sketch::new(8, 8)
}

fn guessed<'a>(rule: Rule, view: View, level: &'a Level) -> Guess<'a> {
    let mut guess = Guess::by_names(level, &Roles::default(), view);
    rule(&mut guess);
    guess
}

/// What a rule takes away from the guesses, and then what it adds. Scenery is left out.
fn change(rule: Rule, view: View, sketch: &Sketch) -> String {
    let level = sketch.level();
    let before = casting::guesses(&guessed(|_| (), view, &level).casts);
    let after = casting::guesses(&guessed(rule, view, &level).casts);
    let mut changes = Vec::new();
    for (sign, first, second) in [('-', &before, &after), ('+', &after, &before)] {
        for (role, name) in first.difference(second).filter(|(role, _)| *role != Role::Decoration) {
            changes.push(format!("{sign}{name}={}", role.name()));
        }
    }
    changes.join(" ")
}

/// The tiles that are solid after a rule, by their ids from 1.
fn solid_tiles(rule: Rule, view: View, level: &Level) -> Vec<u32> {
    let mut ids = Vec::new();
    for (layer, cast) in level.layers().iter().zip(guessed(rule, view, level).casts) {
        for (tile, cast) in layer.tiles.iter().zip(&cast.tiles) {
            if casting::is_solid(cast) {
                ids.push(tile.id() + 1);
            }
        }
    }
    ids.sort_unstable();
    ids
}

#[test]
fn a_layer_of_many_tiles_is_no_start() {
    let rule = things::a_layer_of_many_tiles_is_no_start;
    assert_eq!(change(rule, View::Side, &map().floor("Hero")), "-Hero=player");
    assert_eq!(change(rule, View::Side, &map().layer("Hero", &["1", "2"])), "");
}

#[test]
fn a_vague_start_counts_only_if_it_is_the_only_one() {
    let rule = things::a_vague_start_counts_only_if_it_is_the_only_one;
    let one = map().object("fox start", 1, 1);
    assert_eq!(change(rule, View::Side, &one), "");
    assert_eq!(change(rule, View::Side, &one.object("hero", 3, 1)), "-fox start=player");
}

#[test]
fn an_area_is_no_coin_or_enemy() {
    let rule = things::an_area_is_no_coin_or_enemy;
    let sketch = map().objects("", &[("monsters", [0, 0, 6, 6]), ("slime", [1, 1, 2, 2]), ("lava", [0, 7, 8, 1])]);
    assert_eq!(change(rule, View::Side, &sketch), "-monsters=enemy");
}

#[test]
fn a_door_is_the_goal_only_if_nothing_else_is() {
    let rule = things::a_door_is_the_goal_only_if_nothing_else_is;
    let door = || map().object("door", 1, 1);
    assert_eq!(change(rule, View::Side, &door()), "");
    assert_eq!(change(rule, View::Side, &door().object("exit", 3, 1)), "-door=goal");
    assert_eq!(change(rule, View::Side, &map().object("exit", 1, 1).object("goal", 3, 1)), "-exit=goal");
    let street = door().object("door", 3, 1).object("door", 5, 1).object("door", 7, 1);
    assert_eq!(change(rule, View::Top, &street), "-door=goal");
}

#[test]
fn tiles_that_say_whether_they_collide_speak_for_their_layer() {
    let rule = ground::tiles_that_say_whether_they_collide_speak_for_their_layer;
    let layer = |name| map().layer(name, &["123"]);
    assert_eq!(solid_tiles(rule, View::Side, &layer("Ground").level()), [1, 2, 3]);
    assert_eq!(solid_tiles(rule, View::Side, &layer("Ground").tile(2, &flag("collides", true)).level()), [2]);
    assert_eq!(solid_tiles(rule, View::Top, &layer("Tiles").tile(2, &flag("walkable", true)).level()), [1, 3]);
}

#[test]
fn what_covers_the_map_is_no_wall() {
    let rule = ground::what_covers_the_map_is_no_wall;
    assert_eq!(change(rule, View::Side, &map().filled("Ground").filled("Water")), "-Ground=solid -Water=hazard");
    assert_eq!(change(rule, View::Side, &map().floor("Ground")), "");
    let unfinished = map().layer("Ground", &["11111", "11111", "11111", "11111", "11111", "", "", ""]);
    assert_eq!(change(rule, View::Side, &unfinished), "-Ground=solid");
    let half = map().layer("World", &["11111111"; 5]);
    assert_eq!([View::Side, View::Top].map(|view| change(rule, view, &half)), ["", "-World=solid"]);
}

#[test]
fn a_shape_round_the_map_is_no_wall() {
    let rule = ground::a_shape_round_the_map_is_no_wall;
    let sketch = map().objects("", &[("border", [0, 0, 8, 8]), ("wall", [0, 7, 8, 1])]);
    assert_eq!(change(rule, View::Side, &sketch), "-border=solid");
}

#[test]
fn what_the_start_is_deep_in_is_no_wall() {
    let rule = ground::what_the_start_is_deep_in_is_no_wall;
    let lawn = || map().layer("Ground", &["1111"; 4]);
    assert_eq!(change(rule, View::Side, &lawn().object("hero", 1, 6)), "-Ground=solid");
    assert_eq!(change(rule, View::Side, &map().layer("Lava", &["1111"; 4]).object("hero", 1, 6)), "");
    // A start that has only sunk into the top row is a start that was put down carelessly.
    assert_eq!(change(rule, View::Side, &lawn().object("hero", 1, 4)), "");
}

#[test]
fn a_collision_layer_overrules_other_names() {
    let rule = ground::a_collision_layer_overrules_other_names;
    let covered = map().floor("Ground").floor("Collisions");
    assert_eq!(change(rule, View::Side, &covered), "-Ground=solid");
    let elsewhere = map().floor("Ground").layer("Collisions", &["111", "", ""]);
    assert_eq!(change(rule, View::Side, &elsewhere), "");
    let town = map().ring("Collisions").layer("Trees", &["  1 1", "", ""]);
    assert_eq!(change(rule, View::Top, &town), "-Trees=solid");
}

#[test]
fn tufts_of_grass_are_no_wall() {
    let rule = ground::tufts_of_grass_are_no_wall;
    assert_eq!(change(rule, View::Side, &map().floor("Dirt").layer("Grass", &["1  1  1", ""])), "-Grass=solid");
    assert_eq!(change(rule, View::Side, &map().floor("Dirt").layer("Grass", &["11111111", ""])), "");
    assert_eq!(change(rule, View::Side, &map().floor("Dirt").layer("Grass", &["111", "", ""])), "");
}

#[test]
fn tiles_with_collision_shapes_are_solid() {
    let rule = ground::tiles_with_collision_shapes_are_solid;
    let shaped = || map().layer("Tiles", &["12"]).tile(2, SHAPE);
    assert_eq!(solid_tiles(rule, View::Side, &shaped().level()), [2]);
    assert_eq!(change(rule, View::Side, &shaped().floor("Ground")), "");
}

#[test]
fn a_layer_of_plain_boxes_is_the_walls() {
    let rule = ground::a_layer_of_plain_boxes_is_the_walls;
    assert_eq!(change(rule, View::Side, &map().objects("Physics", &THREE_BOXES)), "+Physics=solid");
    assert_eq!(change(rule, View::Side, &map().objects("Physics", &THREE_BOXES[1..])), "");
    assert_eq!(change(rule, View::Side, &map().objects("Physics", &THREE_BOXES).floor("Ground")), "");
}

#[cfg(feature = "ldtk")]
#[test]
fn an_int_grid_is_the_walls() {
    let level_with = |cells: &str| {
        let values = r#"[{"value": 1}, {"value": 2}]"#;
        let layer = format!(
            r#"{{"__identifier": "Grid", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 16,
            "layerDefUid": 1, "intGridCsv": {cells}}}"#
        );
        let project = format!(
            r#"{{"defs": {{"layers": [{{"uid": 1, "identifier": "Grid", "intGridValues": {values}}}]}},
            "levels": [{{"identifier": "One", "pxWid": 32, "pxHei": 32, "layerInstances": [{layer}]}}]}}"#
        );
        super::sketch::load("map.ldtk", project)
    };
    let rule = ground::an_int_grid_is_the_walls;
    assert_eq!(solid_tiles(rule, View::Side, &level_with("[0, 0, 1, 2]")).len(), 2);
    assert_eq!(solid_tiles(rule, View::Side, &level_with("[1, 1, 1, 1]")).len(), 0);
}

#[test]
fn the_layer_with_most_floors_is_the_ground() {
    let rule = ground::the_layer_with_most_floors_is_the_ground;
    let layers = || map().filled("One").layer("Two", &["11111", ""]).layer("Three", &["     111"]);
    assert_eq!(change(rule, View::Side, &layers()), "+Two=solid");
    assert_eq!(change(rule, View::Side, &layers().object("hero", 6, 2)), "+Three=solid");
    assert_eq!(change(rule, View::Top, &layers()), "");
}

#[test]
fn the_commonest_tile_of_a_full_layer_is_air() {
    let rule = ground::the_commonest_tile_of_a_full_layer_is_air;
    let painted = || Sketch::new(4, 3).layer("Tiles", &["2222", "2324", "1111"]);
    assert_eq!(solid_tiles(rule, View::Side, &painted().level()), [1, 3, 4]);
    assert_eq!(solid_tiles(rule, View::Side, &painted().object("hero", 1, 1).level()), [1, 4]);
    assert_eq!(solid_tiles(rule, View::Top, &painted().level()), [0; 0]);
}
