//! What makes an adventure of a game from maps: friends, secrets, the map, and enemies that fight back.

use pixhop::prelude::*;

use crate::map_sketch::{Sketch, column, corridor, play, sketch, verdict, warnings, world};
use crate::support::{Fixtures, picture, tap};

/// A room with space to jump in.
fn hall(row: &str) -> Sketch {
    let floor = "#".repeat(row.len());
    sketch(&["", "", "", "", "", "", "", row, &floor])
}

#[test]
fn a_friend_talks_when_asked_and_the_game_waits() {
    let map = corridor("PF  k D G").set("F1", "says", "F1: Find the key.&#10;= k4&#10;F1: You have it!");
    assert_eq!((map.warnings().as_str(), map.verdict()), ("", Verdict::Solved));
    let mut run = map.play();
    run.wait(5).hold("up", 1).hold("right", 60);
    assert_eq!((run.game.is_playing(), column(&run)), (false, 0));
    run.check_picture(picture("map-game-talk")).unwrap();
    tap(&mut run, &[Key::Return]);
    run.hold("right", 32).hold("left", 60).wait(300).hold("up", 1).wait(60);
    run.check_picture(picture("map-game-later-talk")).unwrap();
    tap(&mut run, &[Key::Space]);
    assert_eq!(run.hold("right", 100).status().state, State::Won);
}

#[test]
fn a_friend_does_not_hold_up_a_proof_at_a_portal_or_from_above() {
    let beside_a_portal = corridor("POF#O G").set("F2", "says", "Hello").set("O1", "to", "O4");
    assert_eq!(beside_a_portal.verdict(), Verdict::Solved);
    let from_above = corridor("P F  G").set("F2", "says", "Hello").set("map", "view", "top");
    assert_eq!(from_above.verdict(), Verdict::Solved);
    assert!(!from_above.play().hold("right", 10).hold("jump", 1).game.is_playing());
}

#[test]
fn a_friend_with_nothing_to_say_or_a_mistake_gets_a_warning() {
    assert!(corridor("PF G").warnings().contains("the friend at 24, 24 says nothing"));
    let mistake = corridor("PF G").set("F1", "says", "Hello&#10;-> nowhere");
    assert!(mistake.warnings().contains("line 2"), "{}", mistake.warnings());
    assert!(mistake.play().wait(5).hold("up", 1).game.is_playing());
}

#[test]
fn solid_tiles_on_a_secret_layer_are_one_false_wall() {
    let files = Fixtures::cases();
    let map = r#"<map width="9" height="3" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/><tile id="0" type="solid"/></tileset>
        <layer name="ground"><data encoding="csv">0,0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0,0, 1,1,1,1,1,1,1,1,1</data></layer>
        <layer name="Secret"><data encoding="csv">0,0,1,1,0,0,0,0,1, 0,0,1,1,0,0,0,0,1, 0,0,0,0,0,0,0,0,0</data></layer>
        <objectgroup><object type="player" x="8" y="32"/><object type="goal" x="96" y="16" width="16" height="16">
        <properties><property name="text" value="Well done."/></properties></object></objectgroup></map>"#;
    files.write("map.tmx", map);
    let mut run = play(&files.app(), "map.tmx");
    assert_eq!(run.hold("right", 150).status().state, State::Won);
    run.check_picture(picture("map-game-secrets")).unwrap();
}

#[test]
fn a_checkpoint_counts_when_it_is_jumped_over_and_gives_back_hearts() {
    let mut run = hall("P  C    ^^^^^").play();
    run.wait(2).press("right").hold("jump", 60);
    while run.status().deaths == 0 {
        run.wait(1);
    }
    assert_eq!(column(&run), 3);

    let deaths = |row| {
        let map = corridor(row).set("map", "hearts", 2).set("E2", "dx", 1).set("E20", "dx", 1);
        map.play().hold("right", 220).status().deaths
    };
    assert_eq!([deaths("P E       C         E  "), deaths("P E                 E  ")], [0, 1]);
}

#[test]
fn a_crate_slides_off_the_players_head() {
    for top in ["B     ", " B    "] {
        let row = top.replace('B', "P");
        let mut run = sketch(&["", "", top, "", &row, "######"]).play();
        let ground = run.wait(90).status().player.y;
        assert!(run.hold("jump", 15).status().player.y < ground - 16.0, "{top:?}");
    }
}

#[test]
fn an_enemy_with_hearts_takes_that_many_jumps_and_then_opens_its_door() {
    let map = sketch(&["", "", "", "", " P  #", "    #", "    #", " E  D G", "#######"]);
    let map = map.set("E1", "hearts", 3).set("E1", "opens", "D4").set("E1", "dx", 1);
    assert_eq!(map.warnings(), "");
    let mut run = map.play();
    let is_shut = |run: &Run<MapGame>| run.game.world().is_blocked((70, 118, 2, 2));
    let mut falls = 1;
    while is_shut(run.wait(130)) {
        run.game.player_mut().place(Anchor::BOTTOM, (24, 64));
        falls += 1;
        // The player steps aside after the bounce, so as not to be standing in it when it comes round.
        assert!(falls < 10);
        run.wait(25).game.player_mut().place(Anchor::BOTTOM, (54, 128));
    }
    assert!(falls >= 3, "{falls}");
    assert_eq!(map.verdict(), Verdict::Solved);
}

#[test]
fn a_leaper_and_a_thrower_get_a_player_who_stands_in_their_sight() {
    for (name, value) in [("leap", "3"), ("leap", "true"), ("throw", "1.5")] {
        let deaths = |sight: u32| {
            let map = hall("P    E  ").set("E5", name, value).set("E5", "sight", sight);
            map.play().wait(300).status().deaths
        };
        assert!(deaths(7) > 0 && deaths(3) == 0, "{name}");
    }
    let wrong = hall("P    E  ").set("E5", "throw", "often").warnings();
    assert!(wrong.contains("\"throw\", which must be a number of seconds from 0.25 to 60"), "{wrong}");
}

#[test]
fn a_leaper_does_not_leap_into_a_pit() {
    let map = sketch(&["", "", "", "", "", "P        E ", "##      ###"]).set("E9", "leap", 3).set("E9", "sight", 12);
    let mut run = map.play();
    assert_eq!(run.wait(600).status().deaths, 0);
    run.game.player_mut().place(Anchor::BOTTOM, (170, 96));
    assert!(run.wait(300).status().deaths > 0);
}

#[test]
fn a_beaten_enemy_is_back_once_the_player_has_been_away() {
    let home = sketch(&["", "", " P", "", "", " E      ", "########"]).set("E1", "dx", 1);
    let far = sketch(&["", "", "", "", "", "", "############"]);
    let deaths_after = |ticks_away| {
        let files = world(&[(&home, 0, 0), (&far, 8, 0)]);
        let mut run = play(&files.app(), "all.world");
        run.wait(60).hold("right", ticks_away).hold("left", ticks_away + 20).status().deaths
    };
    assert_eq!([deaths_after(60), deaths_after(140)], [0, 1]);
}

#[test]
fn the_map_shows_the_rooms_that_were_seen_even_after_continuing() {
    let files = world(&[(&corridor("P k "), 0, 0), (&corridor(" C D"), 4, 0), (&corridor("  G "), 8, 0)]);
    let mut run = play(&files.app(), "all.world");
    run.hold("right", 40).hold(Key::M, 1);
    let before = run.status();
    assert_eq!(run.hold("right", 30).status(), before);
    run.check_picture(picture("map-game-map")).unwrap();
    tap(&mut run, &[Key::Escape]);
    assert!(run.game.is_playing());
    let progress: String = run.saved("map_game.progress").unwrap();
    assert!(progress.contains(r#""seen":["room1","room2"]"#), "{progress}");
}

#[test]
fn a_switch_opens_doors_in_other_rooms_by_their_files() {
    let lever = corridor("P/ ").set("/1", "opens", "room2.tmx:D1, room3:D1");
    let files = world(&[(&lever, 0, 0), (&corridor(" D "), 3, 0), (&corridor(" DG"), 6, 0)]);
    assert_eq!(warnings(&files.app(), "all.world"), "");
    assert_eq!(verdict(&files.app(), "all.world"), Verdict::Solved);
}

#[test]
fn a_world_is_still_solved_where_the_nearest_door_wastes_the_only_key() {
    let files = world(&[(&corridor(" D kP  "), 0, 0), (&corridor("       D G"), 7, 0)]);
    assert_eq!(verdict(&files.app(), "all.world"), Verdict::Solved);
}

#[test]
fn among_very_many_checkpoints_one_in_a_pit_is_still_a_dead_end() {
    let verdict = |pit: &str| {
        let mut rows = vec!["", "", "", "PCCCCCCCCCCCCC       G", "###############    ###"];
        rows.extend(["###############    ###"; 10]);
        rows.extend([pit, "######################"]);
        let files = sketch(&rows).files();
        Solver::new().dead_ends().solve(&files.app(), |setup| MapGame::new(setup, "map.tmx")).unwrap().verdict
    };
    assert_eq!(verdict("###############   ^###"), Verdict::Solved);
    assert_eq!(verdict("############C      ^##"), Verdict::DeadEnds);
}

#[test]
fn a_checkpoint_in_a_pit_does_not_count_for_a_player_who_jumps_across() {
    let map =
        sketch(&["", "", "", "", "P           ^^", "###  #########", "###  #########", "###C #########", "######"]);
    let mut run = map.play();
    run.wait(2).press("right").wait(14).hold("jump", 40);
    while run.status().deaths == 0 {
        assert!(run.wait(1).ticks() < 600);
    }
    assert_eq!(column(&run), 0);
}

#[test]
fn the_solver_waits_for_a_guard_to_come_across_spikes() {
    let map = sketch(&["", "", "  #", "  #", "  #", "  #", "G D P  ^^^^^^^^^^^^^ E", "######################"]);
    let map = map.set("E21", "chase", true).set("E21", "sight", 30).set("E21", "opens", "D2");
    assert_eq!(map.verdict(), Verdict::Solved);
    assert!(map.set("map", "view", "top").warnings().contains("an enemy cannot be beaten"));
}

#[test]
fn starting_in_a_later_level_leaves_the_saved_game_alone() {
    let files = Fixtures::cases();
    let mut run = play(&files.app().setting("level", "second"), "game/first.tmx");
    run.wait(5).hold("pause", 1);
    assert!(run.saved::<String>("map_game.progress.from.second").is_some());
    assert_eq!(run.saved::<String>("map_game.progress"), None);
}

#[test]
fn a_slow_climber_needs_no_fine_search() {
    let mut rows = vec!["  G", "#H#"];
    rows.extend(["#H#"; 12]);
    rows.extend(["PH ", "###"]);
    let files = sketch(&rows).set("map", "run_speed", 3).files();
    let report = Solver::new().solve(&files.app(), |setup| MapGame::new(setup, "map.tmx")).unwrap();
    assert!(report.verdict == Verdict::Solved && report.states < 1000, "{report:?}");
}
