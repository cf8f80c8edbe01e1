//! A map's shapes collide, kill and trigger where they are drawn.

use pixhop::prelude::*;

use crate::support::{Fixtures, drawn_map};

const FROM_ABOVE: &str = r#"<property name="view" value="top"/>"#;
/// Tile 2 is a floor slope that rises to the right.
const SLOPE: &str =
    r#"<tile id="1"><objectgroup><object x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup></tile>"#;
const FLIP_X: u32 = 0x8000_0000;
const FLIP_Y: u32 = 0x4000_0000;
const TRANSPOSE: u32 = 0x2000_0000;

fn stage(setup: &mut Setup) -> Result<Stage> {
    let level = setup.level("map.tmx")?;
    Stage::new(setup, &level)
}

fn start(files: &Fixtures) -> Run<Stage> {
    files.app().start(stage).unwrap()
}

fn with_property(files: Fixtures, property: &str) -> Fixtures {
    files.edit("map.tmx", "<properties>", &format!("<properties>{property}"));
    files
}

/// An empty room of 12 by 12 tiles, seen from above.
fn room(objects: &str) -> Fixtures {
    with_property(drawn_map(&format!("P{:11}{}", "", "\n".repeat(11)), objects), FROM_ABOVE)
}

/// A map of 16-pixel cells, whose tiles are 8 pixels in their image.
fn tiled(layer: &str, tiles: &str, rows: &[&[u32]], objects: &str) -> Fixtures {
    let files = Fixtures::new();
    let cells: Vec<String> = rows.concat().iter().map(u32::to_string).collect();
    let map = format!(
        r#"<map width="{}" height="{}" tilewidth="16" tileheight="16"><properties></properties>
        <tileset firstgid="1" tilewidth="8" tileheight="8" margin="1" tilerendersize="grid"><image source="tiles.png"/>{tiles}</tileset>
        <layer name="{layer}"><data encoding="csv">{}</data></layer><objectgroup>{objects}</objectgroup></map>"#,
        rows[0].len(),
        rows.len(),
        cells.join(","),
    );
    files.write("map.tmx", map);
    files
}

fn blocked<const N: usize>(files: &Fixtures, pixels: [(i32, i32); N]) -> [bool; N] {
    let world = files.app().assets().level("map.tmx").unwrap().world().unwrap();
    pixels.map(|(x, y)| world.is_blocked((x, y, 1, 1)))
}

fn ending(run: &mut Run<Stage>) -> (State, u32) {
    (run.status().state, run.status().deaths)
}

#[test]
fn every_form_is_solid_inside_and_empty_in_the_corners_of_its_box() {
    // Each has a pixel inside it, and one outside it but within its box.
    let forms = [
        (r#"x="80" y="16"><polygon points="0,0 64,64 0,128 -64,64"/>"#, [(80, 140), (40, 130)]),
        (r#"x="32" y="32"><polygon points="0,0 90,0 90,90 0,90 0,70 70,70 70,20 0,20"/>"#, [(110, 70), (60, 70)]),
        (r#"x="32" y="32"><polyline points="0,0 100,100"/>"#, [(70, 70), (70, 73)]),
        (r#"x="80" y="40" width="80" height="20" rotation="45">"#, [(110, 85), (90, 100)]),
        (r#"x="16" y="16" width="128" height="128"><ellipse/>"#, [(36, 36), (33, 33)]),
        (r#"x="40" y="40" width="100" height="40" rotation="90"><ellipse/>"#, [(20, 42), (38, 50)]),
        (r#"x="40" y="40" width="100" height="40"><capsule/>"#, [(60, 40), (43, 43)]),
    ];
    for (form, pixels) in forms {
        assert_eq!(
            blocked(&room(&format!(r#"<object class="solid" {form}</object>"#)), pixels),
            [true, false],
            "{form}"
        );
    }
}

#[test]
fn json_and_templates_say_that_a_shape_is_round_too() {
    let files = Fixtures::new();
    files.write("ball.tx", r#"<template><object width="40" height="40"><ellipse/></object></template>"#);
    let objects = r#"{"width":40,"height":40,"ellipse":true}, {"width":40,"height":40,"capsule":true},
        {"template":"ball.tx"}, {"width":40,"height":40,"ellipse":false}"#;
    let layers = format!(r#""layers":[{{"type":"objectgroup","name":"a","objects":[{objects}]}}]"#);
    files.write("map.tmj", format!(r#"{{"width":4,"height":4,"tilewidth":16,"tileheight":16,{layers}}}"#));
    let level = files.app().assets().level("map.tmj").unwrap();
    let fills_the_corner: Vec<bool> = level.objects().map(|object| object.outline().overlaps((0, 0, 3, 3))).collect();
    assert_eq!(fills_the_corner, [false, false, false, true]);
}

#[test]
fn a_slope_tile_is_solid_in_the_right_corner_at_every_flip_and_turn() {
    // The slope's right angle is at the bottom right. These are top left, top right, bottom left and bottom right.
    let inside_corners = [(3, 3), (12, 3), (3, 12), (12, 12)];
    for transpose in [0, TRANSPOSE] {
        for (flips, right_angle) in [(0, 3), (FLIP_X, 2), (FLIP_Y, 1), (FLIP_X | FLIP_Y, 0)] {
            let corners = blocked(&tiled("solid", SLOPE, &[&[2 | flips | transpose]], ""), inside_corners);
            assert!(corners[right_angle] && !corners[3 - right_angle], "{:x}", flips | transpose);
        }
    }
}

#[test]
fn from_above_a_walker_does_not_get_into_a_diamond() {
    let files = room(
        r#"<object class="solid" x="80" y="16"><polygon points="0,0 64,64 0,128 -64,64"/></object>
        <object class="goal" x="76" y="124" width="8" height="4"/>"#,
    );
    let mut run = start(&files);
    run.game.player_mut().place(Anchor::BOTTOM, (80, 190));
    assert_eq!((run.hold("up", 90).status().player.y, run.status().state), (144.0, State::Playing));
}

#[test]
fn a_goal_in_the_corner_of_an_ellipses_box_can_be_reached() {
    let files = room(
        r#"<object class="solid" x="16" y="16" width="128" height="128"><ellipse/></object>
        <object class="goal" x="18" y="18" width="6" height="6"/>"#,
    );
    Solver::new().solve(&files.app(), stage).unwrap().assert_solved();
}

#[test]
fn a_sloping_tunnel_is_walked_through() {
    const ROOF: u32 = 2 | FLIP_X | FLIP_Y;
    let rows: [&[u32]; 5] = [
        &[1, 1, 1, 1, 1, ROOF, 0, 0, 0],
        &[1, 1, 1, 1, ROOF, 0, 2, 1, 1],
        &[1, 1, 1, ROOF, 0, 2, 1, 1, 1],
        &[0, 0, 0, 0, 2, 1, 1, 1, 1],
        &[1; 9],
    ];
    let objects = r#"<object name="player" x="8" y="64"/><object class="goal" x="128" y="0" width="16" height="16"/>"#;
    assert_eq!(ending(start(&tiled("solid", SLOPE, &rows, objects)).hold("right", 180)), (State::Won, 0));
}

#[test]
fn a_sloped_one_way_platform_is_jumped_through() {
    let objects = r#"<object class="one_way" x="48" y="72"><polygon points="0,0 64,-32 64,-28 0,4"/></object>
        <object class="goal" x="72" y="32" width="16" height="8"/>"#;
    let files = drawn_map("\n\n\n\n\n     P\n############", objects);
    assert_eq!(ending(start(&files).hold("jump", 90)), (State::Won, 0));
}

#[test]
fn hazards_and_goals_act_only_where_they_are_drawn() {
    let forms = [
        r#"x="32" y="160"><polygon points="0,0 128,-128 128,0"/>"#,
        r#"x="32" y="32" width="128" height="128"><ellipse/>"#,
        r#"x="32" y="160"><polyline points="0,0 128,-128"/>"#,
    ];
    for form in forms {
        for (class, touched) in [("hazard", (State::Playing, 1)), ("goal", (State::Won, 0))] {
            let files = room(&format!(r#"<object class="{class}" {form}</object>"#));
            let mut run = start(&files);
            run.game.player_mut().place(Anchor::TOP_LEFT, (33, 33));
            assert_eq!(ending(run.wait(1)), (State::Playing, 0), "{form}");
            run.game.player_mut().place(Anchor::CENTER, (96, 96));
            assert_eq!(ending(run.wait(1)), touched, "{form}");
        }
    }
}

#[test]
fn a_collision_shapes_own_class_counts_and_can_be_read() {
    // A block with spikes on its right half only.
    let tile = r#"<tile id="1"><objectgroup><object x="0" y="4" width="8" height="4"/>
        <object class="hazard" x="4" y="4"><polygon points="0,0 2,-4 4,0"/></object></objectgroup></tile>"#;
    let in_a_cell = tiled("Ground", tile, &[&[0, 0, 0], &[1, 2, 1]], r#"<object name="player" x="8" y="16"/>"#);
    let as_an_object =
        r#"<object name="player" x="8" y="16"/><object class="solid" gid="2" x="16" y="32" width="16" height="16"/>"#;
    for files in [in_a_cell, tiled("Ground", tile, &[&[0, 0, 0], &[1, 0, 1]], as_an_object)] {
        assert_eq!(blocked(&files, [(20, 28), (28, 20)]), [true, false]);
        let mut run = start(&files);
        run.game.player_mut().place(Anchor::BOTTOM_RIGHT, (25, 16));
        assert_eq!(run.wait(10).status().deaths, 0);
        run.game.player_mut().place(Anchor::BOTTOM_LEFT, (20, 17));
        assert_eq!(run.wait(1).status().deaths, 1);
    }

    let scenery = tiled("Background", tile, &[&[2]], "");
    assert_eq!(blocked(&scenery, [(4, 12)]), [false]);
    let level = scenery.app().assets().level("map.tmx").unwrap();
    let shapes = level.layers()[0].tile_at((1, 1)).unwrap().shapes();
    assert_eq!((shapes.len(), shapes[1].class()), (2, "hazard"));
    assert_eq!(shapes[1].outline(), Outline::polygon([(4, 4), (6, 0), (8, 4)]));
}

#[test]
fn a_level_line_is_a_ledge_from_the_side_and_a_wall_from_above() {
    let line = r#"<object class="solid" x="0" y="40"><polyline points="0,0 100,1"/></object>"#;
    assert_eq!(start(&drawn_map("\n\n\n\nP\n#", line)).hold("jump", 90).status().player.bottom(), 40.0);
    assert_eq!(start(&room(line)).hold("down", 90).status().player.bottom(), 40.0);
}

#[test]
fn a_loop_of_line_round_the_start_is_a_room_and_any_other_is_a_rock() {
    let files = room(
        r#"<object class="solid" x="-1" y="-1"><polyline points="0,0 100,0 100,100 0,100 0,0"/></object>
        <object class="solid" x="120" y="120"><polyline points="0,0 40,0 40,40 0,0"/></object>"#,
    );
    assert_eq!(blocked(&files, [(50, 50), (150, 130)]), [false, true]);
    assert_eq!(start(&files).hold("right", 90).status().player.right(), 99.0);
}

#[test]
fn a_start_on_the_floor_of_a_loop_is_in_its_room() {
    let room = r#"<object class="solid" x="0" y="0"><polyline points="0,0 90,0 90,48 0,48 0,0"/></object>"#;
    assert_eq!(ending(start(&drawn_map("\n\n P  G\n", room)).hold("right", 60)), (State::Won, 0));
}

#[test]
fn a_tile_object_that_moves_keeps_the_roles_of_its_shapes() {
    let tile = r#"<tile id="1"><objectgroup><object class="one_way" width="8" height="2"/></objectgroup></tile>"#;
    for class in ["", "solid"] {
        let way = r#"<properties><property name="dx" value="60"/><property name="speed" value="60"/></properties>"#;
        let object = format!(r#"<object class="{class}" gid="2" x="16" y="16" width="16" height="16">{way}</object>"#);
        let solids = start(&tiled("solid", tile, &[&[0; 4], &[0; 4], &[1; 4]], &object))
            .wait(5)
            .game
            .world()
            .solids_in((1, 0, 62, 30));
        let listed: Vec<_> = solids.iter().map(|(_, solid)| (solid.kind(), solid.outline().rect())).collect();
        assert_eq!(listed, [(SolidKind::OneWay, Rect::from((21, 0, 16, 4)))]);
    }
}

#[test]
fn two_floors_that_were_drawn_by_hand_are_run_across() {
    let floors = r#"<object class="solid" x="0" y="32.67" width="80" height="16"/>
        <object class="solid" x="80" y="32" width="112" height="16"/>"#;
    assert_eq!(ending(start(&drawn_map("\nP          G\n", floors)).hold("right", 120)), (State::Won, 0));
}

#[test]
fn the_edges_of_a_map_cannot_be_wall_jumped_but_its_walls_can() {
    for (wall, verdict) in [(" ", Verdict::NoRoute), ("#", Verdict::Solved)] {
        let drawing = format!("\n{}{wall}P   ^   G\n##########", format!("{wall}    ^\n").repeat(4));
        let files = with_property(drawn_map(&drawing, ""), r#"<property name="wall_jump" value="true"/>"#);
        assert_eq!(Solver::new().budget(300_000).solve(&files.app(), stage).unwrap().verdict, verdict);
    }
}

#[test]
fn anything_with_a_way_to_go_moves_whatever_is_drawn_behind_it_or_for_it() {
    let way = r#"<properties><property name="dx" value="-48"/><property name="speed" value="64"/></properties>"#;
    for body in [r#"y="16""#, r#"gid="1" y="32""#] {
        for (class, touched) in [("hazard", (State::Playing, 1)), ("goal", (State::Won, 0))] {
            let object = format!(r#"<object class="{class}" {body} x="48" width="16" height="16">{way}</object>"#);
            let files = drawn_map("\nP  #\n######", &object);
            let mut run = start(&files);
            assert_eq!(ending(run.wait(32)), (State::Playing, 0));
            assert_eq!(ending(run.wait(1)), touched, "{object}");
        }
    }
}

#[test]
fn terrain_of_every_kind_and_shape_can_move() {
    let way = r#"<properties><property name="dx" value="60"/><property name="speed" value="60"/></properties>"#;
    for (class, kind) in [
        ("solid", SolidKind::Block),
        ("moving_platform", SolidKind::Block),
        ("one_way", SolidKind::OneWay),
        ("ladder", SolidKind::Ladder),
    ] {
        let files =
            room(&format!(r#"<object class="{class}" x="50" y="50">{way}<polygon points="0,0 9,0 0,9"/></object>"#));
        let solids = start(&files).wait(10).game.world().solids_in((20, 20, 100, 100));
        let listed: Vec<_> = solids.iter().map(|(_, solid)| (solid.kind(), solid.outline())).collect();
        assert_eq!(listed, [(kind, Outline::polygon([(60, 50), (69, 50), (60, 59)]))], "{class}");
    }
}

#[test]
fn a_long_coastline_is_solid_and_a_scribble_is_refused() {
    let polygon = |points: Vec<String>| {
        room(&format!(r#"<object id="7" class="solid"><polygon points="{}"/></object>"#, points.join(" ")))
    };
    let mut coast: Vec<String> = (0..1998).map(|x| format!("{},{}", x * 50, 100 + x % 2)).collect();
    coast.extend(["100000,200".to_owned(), "0,200".to_owned()]);
    assert_eq!(blocked(&polygon(coast), [(50, 99), (50, 150)]), [false, true]);

    let mut rng = Rng::new(1);
    let scribble = polygon((0..2000).map(|_| format!("{},{}", rng.int(0..9000), rng.int(0..9000))).collect());
    let error = scribble.app().start(stage).unwrap_err().to_string();
    assert!(error.contains("map.tmx") && error.contains("object 7") && error.contains("too many sides"), "{error}");
}
