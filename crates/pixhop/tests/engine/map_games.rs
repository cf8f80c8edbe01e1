//! The things in a whole game, and the ways between its levels.

use pixhop::prelude::*;

use crate::map_sketch::{Sketch, column, corridor, files_of, play, sketch, verdict, warnings, world};
use crate::support::{Fixtures, picture, seeds};

/// Where the player ends up by walking right, and whether they win.
fn walk(map: &Sketch) -> (i32, State) {
    let mut run = map.play();
    run.hold("right", 200);
    (column(&run), run.status().state)
}

#[test]
fn a_door_is_solid_until_a_key_is_spent_on_it() {
    assert_eq!(walk(&corridor("P k D G")).1, State::Won);
    assert_eq!(walk(&corridor("P D k G")), (1, State::Playing));
    assert_eq!(walk(&corridor("P k D D G")), (5, State::Playing));
    assert_eq!(walk(&corridor("Pkk D D G")).1, State::Won);
    assert_eq!(corridor("k P D G").verdict(), Verdict::Solved);
    assert_eq!(corridor("P D k G").verdict(), Verdict::NoRoute);
}

#[test]
fn only_the_same_colour_fits_however_it_is_written() {
    for (key, door, fits) in [
        ("red", " Red", true),
        ("#ffff0000", "red", true),
        ("#123456", "#FF123456", true),
        ("none", "", true),
        ("moon", "Moon", true),
        ("red", "blue", false),
        ("", "blue", false),
        ("red", "", false),
    ] {
        let map = corridor("PkD G").set("k1", "color", key).set("D2", "colour", door);
        assert_eq!(walk(&map).1 == State::Won, fits, "{key} {door}");
        assert_eq!(map.warnings().contains("the door at 40, 24 never opens"), !fits, "{key} {door}");
    }
}

#[test]
fn with_no_key_or_switch_a_door_is_the_goal_and_a_stage_knows_of_neither() {
    assert_eq!(walk(&corridor("P   D   ")).1, State::Won);
    assert_eq!(walk(&corridor("P   D  G")).1, State::Won);
    assert!(corridor("P   D  G").warnings().contains("is only scenery, because the game has no key or switch"));
    assert_eq!(walk(&corridor("P   D  G").set("D4", "color", "red")), (3, State::Playing));
    assert_eq!(corridor("P D k G").files().play("map.tmx").hold("right", 200).status().state, State::Won);
}

#[test]
fn keys_and_doors_can_be_painted_and_a_door_of_two_tiles_takes_one_key() {
    let files = Fixtures::cases();
    let tiles =
        r#"<tile id="0" type="solid"/><tile id="1" type="key"/><tile id="2" type="door"/><tile id="3" type="goal"/>"#;
    let map = format!(
        r#"<map width="7" height="3" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>{tiles}</tileset>
        <layer name="all"><data encoding="csv">0,0,0,3,3,0,0, 0,2,0,3,3,0,4, 1,1,1,1,1,1,1</data></layer>
        <objectgroup><object type="player" x="8" y="32"/></objectgroup></map>"#
    );
    files.write("map.tmx", map);
    assert_eq!(play(&files.app(), "map.tmx").hold("right", 100).status().state, State::Won);
}

#[test]
fn a_switch_opens_the_doors_that_it_names_and_no_others() {
    for (opens, end) in [("D4", 5), ("1005", 5), ("d4, D6", 7), ("D6", 3)] {
        assert_eq!(walk(&corridor("P / D D DG").set("/2", "opens", opens)).0, end, "{opens}");
    }
    assert_eq!(corridor("/ P D G").set("/0", "opens", "D4").verdict(), Verdict::Solved);
    assert_eq!(corridor("P D / G").set("/4", "opens", "D2").verdict(), Verdict::NoRoute);
}

#[test]
fn a_crate_is_pushed_to_a_ledge_and_climbed_and_a_death_puts_it_back() {
    let with = |thing: &str| {
        let floor = format!("P {thing}       ##");
        sketch(&["           G", "          ##", "          ##", "          ##", &floor, "############"])
    };
    assert_eq!(with(" ").set("map", "run_speed", 4).verdict(), Verdict::NoRoute);
    assert_eq!(with("B").set("map", "run_speed", 4).verdict(), Verdict::Solved);
    let mut run = with("B").play();
    let place = |run: &Run<MapGame>| run.game.world().crates().map(|(_, rect)| rect.x).collect::<Vec<_>>();
    assert_eq!(place(run.hold("right", 200)), [144.0]);
    run.game.kill_player();
    assert_eq!(place(run.wait(40)), [32.0]);
}

#[test]
fn a_crate_works_a_switch_and_one_that_falls_out_comes_back() {
    let mut run = corridor("PB/#D").set("/2", "opens", "D4").play();
    assert!(!run.hold("right", 8).game.world().is_blocked((66, 18, 4, 4)));
    let mut run = sketch(&["P B   ", "####  "]).play();
    run.hold("right", 44).hold("left", 100);
    assert_eq!(run.game.world().crates().map(|(_, rect)| rect.x).collect::<Vec<_>>(), [32.0]);
}

#[test]
fn a_portal_takes_up_from_the_side_and_does_not_send_the_player_straight_back() {
    let map = corridor("PO#O G").set("O1", "to", "O3").set("O3", "to", "O1");
    let mut run = map.play();
    assert_eq!(column(run.hold("right", 60)), 1);
    assert_eq!(column(run.hold("up", 200)), 3);
    assert_eq!(column(run.wait(1).hold("up", 30)), 1);
    assert_eq!(map.verdict(), Verdict::Solved);

    let from_above = map.set("map", "view", "top");
    let mut run = from_above.play();
    assert_eq!(column(run.hold("right", 5).wait(200)), 3);
    assert_eq!(run.hold("right", 60).status().state, State::Won);
}

#[test]
fn a_goal_leads_on_and_keys_go_along() {
    let second = corridor("P D G");
    for (owner, next) in [("map", "more/b.tmx"), ("G4", "more/b.tmx"), ("G4", "more\\B.TMX"), ("map", "more/b")] {
        let files = files_of(&[("a.tmx", &corridor("P k G").set(owner, "next", next))]);
        std::fs::create_dir(files.path("more")).unwrap();
        files.write("more/b.tmx", second.xml());
        let mut run = play(&files.app(), "a.tmx");
        let status = run.hold("right", 40).status();
        assert_eq!((status.level, status.state), (2, State::Playing), "{next}");
        assert_eq!(run.hold("right", 80).status().state, State::Won);
        assert_eq!(verdict(&files.app(), "a.tmx"), Verdict::Solved);
        assert_eq!(verdict(&files.app().setting("level", "b"), "a.tmx"), Verdict::NoRoute);
        assert_eq!(play(&files.app().setting("only", true), "a.tmx").hold("right", 40).status().state, State::Won);
    }
}

#[test]
fn a_portal_leads_to_another_map_and_back_and_what_was_taken_stays_taken() {
    let hall = corridor("PoO D G").set("O2", "to", "cellar.tmx");
    let cellar = corridor("P k O").set("O4", "to", "hall.tmx:O2");
    let files = files_of(&[("hall.tmx", &hall), ("cellar.tmx", &cellar)]);
    let mut run = play(&files.app(), "hall.tmx");
    assert_eq!(run.hold("right", 16).hold("up", 20).status().level, 2);
    assert_eq!(run.hold("right", 60).hold("up", 20).status().level, 1);
    let status = run.hold("left", 30).hold("right", 100).status();
    assert_eq!((status.state, status.score), (State::Won, 1));
    assert_eq!(verdict(&files.app(), "hall.tmx"), Verdict::Solved);
}

#[test]
fn goals_that_lead_round_in_a_ring_have_no_end() {
    let files = files_of(&[
        ("a.tmx", &corridor("P G").set("map", "next", "b")),
        ("b.tmx", &corridor("P G").set("map", "next", "a")),
    ]);
    let report = Solver::new().solve(&files.app(), |setup| MapGame::new(setup, "a.tmx")).unwrap();
    assert_eq!(report.verdict, Verdict::NoRoute);
    assert!(report.notes[0].contains("the game has no end"), "{:?}", report.notes);
}

#[test]
fn an_open_edge_leads_into_the_next_room_and_a_door_on_it_can_be_opened() {
    let files = world(&[(&corridor("D  G"), 1004, 7), (&corridor("P k "), 1000, 7)]);
    let mut run = play(&files.app(), "all.world");
    assert_eq!((run.status().level, column(run.hold("left", 20))), (2, 0));
    assert_eq!((column(run.hold("right", 35)), run.status().level), (0, 1));
    assert_eq!(run.hold("right", 40).status().state, State::Won);
    let mut alone = play(&files.app().setting("only", true).setting("level", "room2"), "all.world");
    assert_eq!((column(alone.hold("right", 100)), alone.status().level), (3, 2));
}

#[test]
fn a_pit_leads_into_the_room_below_or_kills() {
    let upper = sketch(&["P     ", "## ###"]);
    let lower = sketch(&["      ", "     G", "######"]);
    let status = |column| {
        play(&world(&[(&upper, 0, 0), (&lower, column, 2)]).app(), "all.world").hold("right", 17).wait(60).status()
    };
    assert_eq!((status(0).level, status(0).deaths), (2, 0));
    assert_eq!((status(4).level, status(4).deaths), (1, 1));
}

#[test]
fn a_switch_opens_a_door_in_another_room_and_doors_are_counted_over_all_rooms() {
    let files = world(&[(&corridor("P / ").set("/2", "opens", "room2:D1"), 0, 0), (&corridor(" D G"), 4, 0)]);
    assert_eq!(play(&files.app(), "all.world").hold("right", 100).status().state, State::Won);
    let houses = world(&[(&corridor("P   D D "), 0, 0), (&corridor(" D D "), 8, 0)]);
    let status = play(&houses.app(), "all.world").hold("right", 200).status();
    assert_eq!((status.level, status.state), (2, State::Playing));
}

#[test]
fn in_a_line_of_ldtk_levels_a_goal_leads_to_the_next_and_an_edge_is_a_wall() {
    let level = |name: &str, goal: &str| {
        let entity = |name: &str, x, y, w, h| {
            format!(r#"{{"__identifier":"{name}","iid":"{name}{x}","px":[{x},{y}],"width":{w},"height":{h}}}"#)
        };
        let entities =
            [entity("Solid", 0, 32, 96, 16), entity("Player", 40, 18, 12, 14), entity(goal, 0, 16, 16, 16)].join(",");
        let layer = format!(
            r#"{{"__identifier":"Things","__type":"Entities","__gridSize":16,"__cWid":6,"__cHei":3,"entityInstances":[{entities}]}}"#
        );
        format!(
            r#"{{"identifier":"{name}","iid":"iid-{name}","pxWid":96,"pxHei":48,"worldX":-1,"worldY":-1,"layerInstances":[{layer}]}}"#
        )
    };
    let files = Fixtures::new();
    let levels = [level("One", "Goal"), level("Two", "Exit")].join(",");
    files.write("game.ldtk", format!(r#"{{"defs":{{}},"worldLayout":"LinearHorizontal","levels":[{levels}]}}"#));
    let mut run = play(&files.app(), "game.ldtk");
    assert_eq!((column(run.hold("right", 100)), run.status().level), (5, 1));
    assert_eq!((run.hold("left", 45).status().level, run.status().player.x), (2, 40.0));
    assert_eq!(run.hold("left", 60).status().state, State::Won);
    for name in ["two", "iid-Two", "2"] {
        assert_eq!(play(&files.app().setting("level", name), "game.ldtk").status().level, 2);
    }
}

#[test]
fn an_enemy_takes_one_heart_and_a_hazard_takes_them_all() {
    let deaths = |map: Sketch| map.set("map", "view", "top").play().hold("right", 110).status().deaths.min(1);
    assert_eq!(deaths(corridor("P E G")), 1);
    assert_eq!(deaths(corridor("P E G").set("map", "hearts", 2)), 0);
    assert_eq!(deaths(corridor("PhE G")), 0);
    assert_eq!(deaths(corridor("P ^ G").set("map", "hearts", 9)), 1);
}

#[test]
fn a_chaser_comes_only_when_it_sees_the_player_and_a_walker_stops_at_a_pit() {
    let deaths = |rows: &[&str], flies: bool| {
        sketch(rows).set("E5", "chase", true).set("E5", "fly", flies).play().wait(200).status().deaths.min(1)
    };
    assert_eq!(deaths(&["P    E", "######"], false), 1);
    assert_eq!(deaths(&["P #  E", "######"], false), 0);
    assert_eq!(deaths(&["P    E", "## ###"], false), 0);
    assert_eq!(deaths(&["P    E", "## ###"], true), 1);
    assert_eq!(deaths(&["     E                P", "#######################"], true), 0);
}

#[test]
fn an_enemy_and_a_platform_follow_a_drawn_path() {
    let line = |x, y, points| {
        format!(r#"<object id="9000" name="way" x="{x}" y="{y}"><polyline points="{points}"/></object>"#)
    };
    let swoop = sketch(&["        E", "", "P        ", "#########"]).with(&line(136, 8, "0,0 -128,0 -128,32"));
    assert_eq!(swoop.clone().set("E8", "fly", true).play().wait(400).status().deaths, 0);
    let mut run = swoop.set("E8", "path", "way").set("E8", "speed", 60).play();
    assert_eq!([run.wait(135).status().deaths, run.wait(20).status().deaths], [0, 1]);

    let lift = sketch(&["      G", "", "", "", "P      ", "=      "]).with(&line(8, 88, "0,0 96,0 96,-64"));
    let mut run = lift.set("=0", "path", "way").play();
    assert_eq!((column(run.wait(180)), run.status().state), (6, State::Playing));
    assert_eq!(run.wait(120).status().state, State::Won);
}

#[test]
fn a_double_jump_is_picked_up_and_kept_after_a_death() {
    let with = |thing: &str| sketch(&["   G", "  ##", "  ##", "  ##", "  ##", &format!("{thing}P##"), "####"]);
    assert_eq!(with(" ").verdict(), Verdict::NoRoute);
    assert_eq!(with("2").verdict(), Verdict::Solved);
    let mut run = with("2").play();
    run.hold("left", 20).game.kill_player();
    assert_eq!(run.wait(40).game.platformer_mut().unwrap().air_jumps, 1);
}

#[test]
fn what_is_not_understood_gets_a_warning_with_the_nearest_spelling() {
    let object = |class: &str| corridor("P G").with(&format!(r#"<object type="{class}" x="4" y="20"/>"#));
    for (map, warning) in [
        (object("chekpoint"), r#""chekpoint" is not understood; did you mean "checkpoint"?"#),
        (object("Lever"), r#"did you mean "switch"?"#),
        (corridor("P G").set("map", "jumpHeight", 4), r#"did you mean "jump_height"?"#),
        (corridor("P?G").set("?1", "txet", "Hi"), r#"did you mean "text"?"#),
        (corridor("PkDG").set("D2", "opens", "k1"), r#"does something only with the class "switch""#),
        (corridor("P/DG"), "the switch at 24, 24 opens nothing"),
        (
            corridor("P/DG").set("/1", "opens", "D3"),
            r#"leads nowhere: no other object or level is called "D3"; did you mean"#,
        ),
        (corridor("P/DG").set("/1", "opens", "G3"), "something that is not a door"),
        (
            corridor("P G").set("map", "next", "lost.tmx"),
            r#"leads nowhere, so it ends the game: "lost.tmx": not found"#,
        ),
        (corridor("PO G").set("O1", "to", "nowhere"), r#"the portal at 24, 24 has a property "to" that leads nowhere"#),
        (corridor("P  EG").set("E3", "path", "way"), "has no path"),
        (corridor("P G").set("map", "music", "tune.ogg"), r#"the property "music" is left out"#),
        (corridor("P P G"), "the player at 40, 32 is not used"),
        (corridor("P?G").set("?1", "text", "{Jump}"), "did you mean {jump}?"),
        (corridor("P?G").set("?1", "text", "Да"), "only Latin letters"),
        (corridor("P G").set("map", "hero", "tiles.png"), r#"did you mean "tiles.xml"?"#),
        (corridor("P G").set("map", "hearts", "many"), "a whole number from 1 to 20"),
    ] {
        assert!(map.warnings().contains(warning), "{warning}: {}", map.warnings());
    }
    for class in ["layer", "tree", "coins", "sky"] {
        assert_eq!(object(class).warnings(), "");
    }
    assert_eq!(warnings(&Fixtures::cases().app(), "game/first.tmx"), "");
}

#[test]
fn a_map_that_is_led_to_and_cannot_be_read_is_an_error_that_names_it() {
    let files = corridor("P G").set("map", "next", "cut.tmx").files();
    files.write("cut.tmx", "<map width=");
    let error = files.app().start(|setup| MapGame::new(setup, "map.tmx")).unwrap_err();
    assert!(error.to_string().contains("cut.tmx: "), "{error}");
}

#[test]
fn our_art_stands_in_for_every_thing_and_a_sign_shows_its_text_as_it_is() {
    let map = sketch(&["              E", "    D  D       ", "P?okD/ DBOh2CEG", "###############"])
        .set("?1", "text", "Press {jump}, [b]now[/b] &lt;i&gt;")
        .set("k3", "color", "blue")
        .set("D4", "color", "blue")
        .set("/5", "opens", "D7")
        .set("O9", "to", "P0")
        .set("E14", "fly", true)
        .set("map", "hearts", 2);
    map.play().hold("right", 6).wait(4).check_picture(picture("map-game")).unwrap();
    let dark = map.set("map", "dark", true).with(r#"<object type="light" x="200" y="20"/>"#);
    dark.play().wait(301).check_picture(picture("map-game-dark")).unwrap();
}

#[test]
fn no_game_that_random_play_wins_is_called_impossible() {
    let mut wins = 0;
    for seed in seeds(25) {
        let mut rng = Rng::new(seed);
        let mut row = |ends: [char; 2]| {
            let middle: String =
                (0..6).map(|_| "    kkDD/BO2"[rng.int(0..12) as usize..].chars().next().unwrap()).collect();
            let mut map = corridor(&format!("{}{middle}{}", ends[0], ends[1]));
            for column in 1..7 {
                map = map.set(&format!("/{column}"), "opens", format!("D{}", rng.int(1..7)));
                map = map.set(&format!("O{column}"), "to", format!("O{}", rng.int(1..7)));
            }
            map
        };
        let files = world(&[(&row(['P', ' ']), 0, 0), (&row([' ', 'G']), 8, 0)]);
        let mut run = play(&files.app(), "all.world");
        for _ in 0..60 {
            run.hold(["right", "right", "left", "up"][rng.int(0..4) as usize], rng.int(1..30) as u64);
        }
        if run.status().state == State::Won && run.status().deaths == 0 {
            wins += 1;
            assert_eq!(verdict(&files.app(), "all.world"), Verdict::Solved, "seed {seed}");
        }
    }
    assert!(wins > 0);
}

#[test]
fn a_reference_never_means_the_thing_itself() {
    let files = files_of(&[("a.tmx", &corridor("PO ").set("O1", "to", "O1")), ("O1.tmx", &corridor("P G"))]);
    assert_eq!(verdict(&files.app(), "a.tmx"), Verdict::Solved);
    assert!(corridor("PO G").set("O1", "to", "O1").warnings().contains("leads nowhere"));
}

#[test]
fn one_wrong_name_does_not_spoil_the_others_and_a_layer_names_its_doors() {
    assert_eq!(walk(&corridor("P/D G").set("/1", "opens", "D9, D2")).1, State::Won);
    assert_eq!(walk(&corridor("P/DDG").set("/1", "opens", "things")).1, State::Won);
}

#[test]
fn the_sky_over_two_rooms_is_one() {
    let files = world(&[(&sketch(&["P   ", "##  "]), 0, 0), (&sketch(&["   G", "  ##"]), 4, 0)]);
    assert_eq!(verdict(&files.app(), "all.world"), Verdict::Solved);
}

#[test]
fn a_crate_just_inside_the_next_room_is_in_the_way() {
    let files = world(&[(&corridor("P  "), 0, 0), (&corridor("B# "), 3, 0)]);
    assert_eq!(play(&files.app(), "all.world").hold("right", 60).status().player.right(), 48.0);
}

#[test]
fn a_room_is_as_large_as_its_map_when_the_world_is_out_of_date() {
    let files = world(&[(&corridor("P     "), 0, 0), (&corridor("  G"), 6, 0)]);
    files.edit("all.world", r#""x":0"#, r#""width":32,"height":48,"x":0"#);
    assert_eq!(play(&files.app(), "all.world").hold("right", 90).status().state, State::Won);
}

#[test]
fn a_map_that_is_also_a_room_of_a_world_that_it_leads_to_is_one_level() {
    let files = world(&[(&corridor("PoO").set("O2", "to", "all.world"), 0, 0), (&corridor(" G"), 3, 0)]);
    assert_eq!(pixhop::tooling::review(&files.app(), "room1.tmx").game.unwrap().levels, ["room1", "room2"]);
}

#[test]
fn another_games_next_does_no_harm() {
    let files = corridor("P G")
        .set("G2", "next", 2)
        .with(r#"<object type="npc"><properties><property name="next" value="atlas.json"/></properties></object>"#)
        .files();
    assert_eq!(verdict(&files.app(), "map.tmx"), Verdict::Solved);
    assert!(warnings(&files.app(), "map.tmx").contains("there is no level 2"));
}

#[test]
fn a_door_stays_locked_in_a_level_by_itself() {
    let files = files_of(&[("a.tmx", &corridor("PkG")), ("b.tmx", &corridor("P D G"))]);
    let app = files.app().setting("next", "b.tmx").setting("level", "b.tmx").setting("only", true);
    assert_eq!(verdict(&app, "a.tmx"), Verdict::NoRoute);
    assert!(warnings(&app, "a.tmx").contains("no key and no switch in this level"));
}

#[test]
fn a_goal_that_is_arrived_on_waits_until_it_has_been_left() {
    let back = corridor("G  G").set("G0", "next", "a.tmx");
    let files = files_of(&[("a.tmx", &corridor("P G").set("G2", "next", "b.tmx:G0")), ("b.tmx", &back)]);
    assert_eq!(play(&files.app(), "a.tmx").hold("right", 20).wait(200).status().level, 2);
    assert_eq!(verdict(&files.app(), "a.tmx"), Verdict::Solved);
}

#[test]
fn a_bad_arrival_and_a_way_that_is_not_there_are_warned_of() {
    assert!(corridor("PO ^ G").set("O1", "to", "^3").warnings().contains("where the player dies at once"));
    assert!(corridor("PO O G").set("O1", "to", "P0").warnings().contains("the portal at 56, 24 leads nowhere"));
    assert!(corridor("P  ").set("map", "next", "map").warnings().contains("it has no goal"));
    let mut run = corridor("PO# B G").set("O1", "to", "B4").play();
    assert_eq!((run.hold("right", 9).hold("up", 60).status().deaths, column(&run) > 2), (0, true));
}

#[test]
fn a_failed_check_names_the_key_that_is_out_of_reach() {
    let files = corridor("P D k G").files();
    let notes = Solver::new().solve(&files.app(), |setup| MapGame::new(setup, "map.tmx")).unwrap().notes;
    assert_eq!(notes, ["in the way: the door at 40, 24", "the key at 72, 24 cannot be reached"]);
}

#[test]
fn a_level_can_be_chosen_by_its_whole_path_even_before_anything_leads_to_it() {
    let first = corridor("PoG").set("map", "next", "b.tmx").set("map", "hearts", 2);
    let files = files_of(&[("a.tmx", &first), ("b.tmx", &corridor("P G")), ("new.tmx", &corridor("P E G"))]);
    let from = |file: &str| play(&files.app().setting("level", files.path(file).display()), "a.tmx");
    assert_eq!(from("b.tmx").status().level, 2);
    let report = Solver::new().solve(&files.app().setting("level", "b"), |setup| MapGame::new(setup, "a.tmx"));
    assert_eq!(report.unwrap().notes, ["the route goes through b, and not through a"]);
    let status = from("new.tmx").hold("right", 20).status();
    assert_eq!((status.level, status.deaths), (3, 0));
}

#[test]
fn a_level_with_no_start_has_the_player_of_the_first() {
    let tall = r#"<object id="9000" type="player" x="20" y="20" width="10" height="28"/>"#;
    let first = sketch(&["######", "#    #", "#   G#", "######"]).with(tall).set("map", "next", "b.tmx");
    let second = sketch(&["#########", "#       #", "#       #", "#########"]).set("map", "view", "side");
    let files = files_of(&[("a.tmx", &first.set("map", "view", "side")), ("b.tmx", &second)]);
    let size = Vec2::new(10.0, 28.0);

    let mut run = play(&files.app(), "a.tmx");
    run.hold("right", 40).wait(60);
    assert_eq!((run.status().level, run.status().player.size()), (2, size));
    let from_the_second = files.app().setting("level", "b");
    assert_eq!(play(&from_the_second, "a.tmx").status().player.size(), size);
    assert_eq!(play(&from_the_second.setting("only", true), "a.tmx").status().player.size(), size);
}
