use pixhop::prelude::*;

use crate::support::{Fixtures, Toy, drawn_map};

fn play(files: &Fixtures, roles: &[&str]) -> Result<Run<Stage>> {
    roles.iter().fold(files.app(), |app, role| app.setting("role", role)).start(|setup| {
        let level = setup.level("map.tmx")?;
        Stage::new(setup, &level)
    })
}

#[test]
fn a_point_is_the_feet_and_the_defaults_are_in_tiles() {
    let mut run = play(&drawn_map("\n\n\n\n P\n############", ""), &[]).unwrap();
    assert_eq!(run.status().player, (18, 66, 12, 14).into());
    assert_eq!(
        (0..60).map(|_| 66.0 - run.press("up").press(Key::Space).wait(1).status().player.y).fold(0.0, f64::max),
        52.0
    );
    assert_eq!(run.hold("left", 30).status().player.x, 0.0);
    let before = run.press("right").wait(10).status().player.x;
    assert_eq!(run.wait(60).status().player.x - before, 128.0);
}

#[test]
fn coins_count_once_deaths_return_to_the_checkpoint_and_the_goal_wins() {
    let mut run = play(&drawn_map("\n\n\n\nP o C  ^   G\n############", ""), &[]).unwrap();
    while run.press("right").wait(1).status().deaths == 0 {}
    assert_eq!((run.status().score, run.status().player.center().x), (1, 72.0));
    let status = run.wait(8).hold("jump", 30).wait(60).status();
    assert_eq!((status.state, status.deaths, status.score), (State::Won, 1, 1));
    assert_eq!(run.hold("confirm", 1).status().state, State::Playing);
}

#[test]
fn a_pit_and_an_enemy_kill_but_a_stomp_defeats_and_a_spring_throws() {
    assert_eq!(play(&drawn_map("P\n#  ", ""), &[]).unwrap().hold("right", 20).wait(30).status().deaths, 1);
    assert_eq!(play(&drawn_map("P   E\n#####", ""), &[]).unwrap().hold("right", 30).status().deaths, 1);
    assert_eq!(play(&drawn_map("P\n\n\nE\n#", ""), &[]).unwrap().wait(200).status().deaths, 0);
    let mut run = play(&drawn_map("P\nS\n#", ""), &[]).unwrap();
    assert!((0..60).any(|_| run.wait(1).status().player.y < -80.0));
}

#[test]
fn a_moving_platform_goes_there_and_back_at_its_speed() {
    let lift = r#"<object class="moving_platform" x="0" y="16" width="32" height="8"><properties>
        <property name="dx" value="60"/><property name="speed" value="30"/></properties></object>"#;
    let mut run = play(&drawn_map("P\n\n          ", lift), &[]).unwrap();
    assert_eq!([120, 60, 60].map(|ticks| run.wait(ticks).status().player.x), [62.0, 32.0, 2.0]);
}

#[test]
fn a_map_seen_from_above_has_no_gravity() {
    let files = drawn_map("P  #\n    \n   G", "");
    files.edit("map.tmx", "<properties>", r#"<properties><property name="view" value="top"/>"#);
    let mut run = play(&files, &[]).unwrap();
    assert_eq!(run.hold("right", 60).status().player, (36, 2, 12, 14).into());
    assert_eq!(run.press("right").hold("down", 60).status().state, State::Won);
}

#[test]
fn the_ground_is_guessed_or_asked_for() {
    let start_with = |layer: &str, roles: &[&str]| {
        let files = drawn_map("\n\n\n #####", "");
        files.edit("map.tmx", "\"solid\"", &format!("{layer:?}"));
        play(&files, roles)
            .map(|mut run| run.wait(30).status().player.point(Anchor::BOTTOM))
            .map_err(|error| error.to_string())
    };
    for name in ["Platforms", "Tile Layer 1", "groundLayer", "COLLISIONS", "Boden", "Background"] {
        assert_eq!(start_with(name, &[]), Ok(Vec2::new(40.0, 48.0)), "{name}");
    }
    assert!(start_with("Details", &[]).unwrap_err().contains("--role \"Details=solid\""));
    assert_eq!(start_with("Details", &["details=solid"]), Ok(Vec2::new(40.0, 48.0)));
    assert!(start_with("Rocks", &["Roks=solid"]).unwrap_err().contains("did you mean \"Rocks\"?"));
    assert!(start_with("Rocks", &["Rocks=sold"]).unwrap_err().contains("did you mean \"solid\"?"));
}

#[test]
fn a_saved_map_is_played_from_the_same_place_and_a_broken_one_is_not() {
    let files = drawn_map("P     \n######", "");
    let mut run = play(&files, &[]).unwrap();
    let place = run.hold("right", 15).wait(9).status().player;
    let good = files.text("map.tmx");
    files.write("map.tmx", &good[..good.len() / 2]);
    assert!(run.reload().unwrap_err().to_string().contains("map.tmx: line"));
    assert_eq!(run.wait(9).status().player, place);
    files.write("map.tmx", drawn_map("P    #\n######", "").text("map.tmx"));
    assert_eq!((run.reload(), run.status().player), (Ok(()), place));
    assert_eq!(run.hold("right", 60).status().player.right(), 80.0);
}

#[test]
fn a_saved_image_shows_in_its_cut_frames_and_its_sheets() {
    let files = Fixtures::new();
    let build = |assets: &mut Setup| {
        let state = [assets.frames("tiles.png", (9, 9))?[0].into(), assets.sheet("atlas.json")?.clip("back")?];
        let draw = |clips: &[Clip; 2], canvas: &mut Canvas| {
            (0..).step_by(20).zip(clips).for_each(|(x, &clip)| canvas.draw(&Sprite::new(clip).at((x, 0))))
        };
        Ok(Toy { state, update: |_, _| (), draw })
    };
    let mut run = files.app().start(build).unwrap();
    run.draw();
    crate::support::scene((37, 10), |_| (), |(), canvas| canvas.clear(Color::CYAN))
        .save_screenshot(files.path("tiles.png"))
        .unwrap();
    run.reload().unwrap();
    assert_eq!([0, 20].map(|x| run.screenshot().get(x, 0)), [Color::CYAN; 2]);
}

fn level_of(files: &Fixtures) -> Level {
    files.app().assets().level("map.tmx").unwrap()
}

#[test]
fn a_door_opens_when_its_object_is_removed_and_is_no_goal_beside_a_stated_one() {
    let door = r#"<object name="door" class="solid" x="48" y="0" width="16" height="80"/>"#;
    let files = drawn_map("\n\n\n\nP    G\n######", door);
    let mut run = play(&files, &[]).unwrap();
    assert_eq!(run.hold("right", 60).status().player.right(), 48.0);
    let door = run.game.level().object("door").unwrap().clone();
    run.game.world_mut().remove_object(&door);
    assert_eq!(run.hold("right", 60).status().state, State::Won);
    run.game.kill_player();
    assert_eq!((run.status().deaths, run.status().player.center().x), (1, 8.0));

    files.edit("map.tmx", r#" class="solid" x="48""#, r#" x="48""#);
    let mut run = play(&files, &[]).unwrap();
    assert_eq!(run.hold("right", 26).status().state, State::Playing);
    assert!(run.status().player.x > 48.0);
}

#[test]
fn seen_from_above_the_ground_is_walked_on_unless_it_is_stated_to_be_solid() {
    let is_solid = |name: &str, view: &str| {
        let files = drawn_map("  \n##", "");
        files.edit("map.tmx", r#"name="solid""#, name);
        files.edit("map.tmx", "<properties>", &format!(r#"<properties><property name="view" value="{view}"/>"#));
        level_of(&files).world().unwrap().is_blocked((4, 20, 4, 4))
    };
    assert!(is_solid(r#"name="Ground""#, "side") && !is_solid(r#"name="Ground""#, "top"));
    assert!(is_solid(r#"name="Walls""#, "top") && is_solid(r#"name="Ground" class="solid""#, "top"));
}

#[test]
fn an_object_of_a_class_that_is_no_role_has_the_role_of_its_tile() {
    let files = drawn_map("   \n###", r#"<object class="npc" gid="2" x="16" y="16" width="16" height="16"/>"#);
    files.edit("map.tmx", "</tileset>", r#"<tile id="1" class="solid"/></tileset>"#);
    assert!(level_of(&files).world().unwrap().is_blocked((20, 4, 4, 4)));
}

#[test]
fn a_missing_property_is_an_error_that_names_the_object() {
    let sage = r#"<object id="7" name="sage" x="3" y="4"><properties><property name="line" value="Hi"/></properties></object>"#;
    let level = level_of(&drawn_map("#", sage));
    let sage = level.object("sage").unwrap();
    assert_eq!((sage.text("line"), sage.position(), level.scenery().count()), (Ok("Hi"), Vec2::new(3.0, 4.0), 1));
    let message = sage.text("lien").unwrap_err().to_string();
    assert!(message.contains(r#"map.tmx: object 7 "sage": no property is called "lien"; did you mean "line"?"#));
    assert!(sage.number("line").unwrap_err().to_string().ends_with(r#"the property "line" must be a number"#));
}
