//! Worlds of several rooms, and tiles that change in play.

use pixhop::prelude::*;

use crate::support::{Fixtures, Toy, picture};

#[derive(Clone)]
struct Explorer {
    rooms: Rooms,
    hero: Platformer,
    entered: Vec<String>,
    /// A test sets this to act in the next tick.
    act: Option<fn(&mut Rooms, &mut Tick)>,
}

impl Game for Explorer {
    fn update(&mut self, tick: &mut Tick) {
        if let Some(act) = self.act.take() {
            act(&mut self.rooms, tick);
        }
        self.hero.update(&self.rooms.world, tick.input);
        if self.rooms.update(tick, self.hero.body.rect()) {
            self.entered.push(self.rooms.current().name().to_owned());
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.rooms.draw_with(canvas, |canvas| canvas.rect(self.hero.body.rect(), Color::RED));
    }

    fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        self.rooms.reload(setup)
    }
}

fn explore(files: &Fixtures, path: &str) -> Result<Run<Explorer>> {
    let path = format!("rooms/{path}");
    files.app().size(96, 64).start(move |setup| {
        let rooms = Rooms::new(setup, &path)?;
        let hero = Platformer::new(rooms.object("player")?.rect(), 12.0, 0.2, 120.0);
        Ok(Explorer { rooms, hero, entered: Vec::new(), act: None })
    })
}

fn act(run: &mut Run<Explorer>, act: fn(&mut Rooms, &mut Tick)) -> &mut Run<Explorer> {
    run.game.act = Some(act);
    run.wait(1)
}

fn hero(run: &Run<Explorer>) -> Rect {
    run.game.hero.body.rect()
}

#[test]
fn a_body_walks_through_open_edges_and_stops_at_the_ends_of_the_world() {
    let files = Fixtures::cases();
    let mut run = explore(&files, "two.ldtk").unwrap();
    assert_eq!(hero(run.hold("left", 30)).left(), 0.0);
    assert_eq!(hero(run.hold("right", 200)).point(Anchor::BOTTOM_RIGHT), Vec2::new(192.0, 48.0));
    assert_eq!(run.game.entered, ["West", "East"]);
    let rooms = &run.game.rooms;
    assert_eq!(rooms.object("Goal").unwrap().rect(), Rect::new(160.0, 34.0, 12.0, 14.0));
    assert_eq!(rooms.neighbours(rooms.current()).map(Room::name).collect::<Vec<_>>(), ["West"]);
}

#[test]
fn the_camera_stays_in_a_room_and_slides_to_the_next() {
    let files = Fixtures::cases();
    let mut run = explore(&files, "house.world").unwrap();
    let lefts: Vec<f64> = (0..80).map(|_| run.press("right").wait(1).game.rooms.camera.visible().x).collect();
    assert!(lefts.is_sorted());
    let on_the_way = lefts.iter().filter(|&&left| left != -96.0 && left != 0.0).count();
    assert_eq!((lefts[0], on_the_way, lefts[79]), (-96.0, 23, 0.0));
}

#[test]
fn a_room_is_read_only_when_the_player_comes_next_to_it() {
    let files = Fixtures::cases();
    files.write("rooms/far.tmx", "<map");
    files.write("run", "pixhop-replay 1\n0 +right\nend 100");
    let mut run = explore(&files, "house.world").unwrap();
    assert_eq!(run.hold("right", 30).game.rooms.all().len(), 3);
    let build = |setup: &mut Setup| {
        let rooms = Rooms::new(setup, "rooms/house.world")?;
        Ok(Explorer {
            hero: Platformer::new(rooms.object("player")?.rect(), 12.0, 0.2, 120.0),
            rooms,
            entered: vec![],
            act: None,
        })
    };
    let error = files.app().replay(files.path("run"), build).unwrap_err().to_string();
    assert!(error.contains("far.tmx") && error.contains("bad XML"), "{error}");
}

#[test]
fn an_object_that_is_removed_through_a_reference_stays_away() {
    let files = Fixtures::cases();
    let mut run = explore(&files, "house.world").unwrap();
    let closed = run.game.clone();
    act(&mut run, |rooms, tick| {
        let lever = rooms.object("lever").unwrap().clone();
        assert_eq!(rooms.follow(tick, &lever, "owner").unwrap().iid(), "west:1");
        assert!(rooms.follow(tick, &lever, "spare").is_none() && rooms.follow(tick, &lever, "none").is_none());
        let gate = rooms.follow(tick, &lever, "opens").unwrap();
        rooms.remove(&gate);
    });
    assert_eq!(hero(run.hold("right", 200)).right(), 192.0);
    assert!(run.game.rooms.is_removed("far:1") && run.game.rooms.objects().count() == 0);
    run.game = closed;
    assert_eq!(hero(run.hold("right", 200)).right(), 128.0);
}

#[test]
#[should_panic(expected = "did you mean \"gate\"")]
fn a_reference_that_leads_nowhere_is_an_error() {
    act(&mut explore(&Fixtures::cases(), "house.world").unwrap(), |rooms, tick| {
        rooms.follow(tick, &rooms.object("lever").unwrap().clone(), "wrong");
    });
}

#[test]
fn a_changed_tile_is_both_seen_and_met_in_any_room() {
    let files = Fixtures::cases();
    for (path, layer, top) in [("house.world", "solid", 32.0), ("two.ldtk", "Land", 0.0)] {
        let mut run = explore(&files, path).unwrap();
        let before = run.wait(1).screenshot();
        let rooms = &mut run.game.rooms;
        let left = rooms.current().rect().x;
        let floor = rooms.tile_at(layer, (left + 72.0, top + 56.0)).unwrap();
        rooms.set_tile(layer, (left + 72.0, top + 56.0), None);
        rooms.set_tile(layer, (left + 40.0, top + 40.0), Some(&floor));
        rooms.set_tile(layer, (left + 104.0, top + 8.0), Some(&floor));
        let is_blocked = |x: f64, y: f64| rooms.world.is_blocked((left + x, top + y, 1.0, 1.0));
        assert_eq!([is_blocked(72.0, 56.0), is_blocked(40.0, 40.0), is_blocked(104.0, 8.0)], [false, true, true]);
        assert!(rooms.tile_at(layer, (left + 72.0, top + 56.0)).is_none());
        let after = run.screenshot();
        assert_eq!(after.cut(32, 32, 16, 16), before.cut(64, 48, 16, 16));
        assert_eq!(after.cut(64, 48, 16, 16), before.cut(64, 0, 16, 16));
        assert_eq!(hero(run.hold("right", 40)).right(), left + 32.0);
    }
}

#[test]
fn a_tile_map_changes_its_world_with_its_picture() {
    let frames = Fixtures::new().app().assets().frames("tiles.png", (9, 9)).unwrap();
    let mut world = World::new();
    let mut map = TileMap::new(&frames, 4, 4);
    map.position = Vec2::new(-9.0, 9.0);
    map.set(0, 0, Some(1));
    map.set(1, 0, Some(2));
    map.add_to(&mut world, |tile| (tile == 1).then(|| Solid::block((0, 0, 9, 9))));
    let blocked = |world: &World| [-5, 5].map(|x| world.is_blocked((x, 10, 1, 1)));
    assert_eq!(blocked(&world), [true, false]);
    map.set_in(&mut world, 0, 0, None);
    map.set_in(&mut world, 1, 0, Some(1));
    assert_eq!((blocked(&world), map.get(0, 0), map.get(1, 0)), ([false, true], None, Some(1)));
}

#[test]
fn a_long_world_of_patterns_is_walked_from_end_to_end() {
    let files = Fixtures::cases();
    files.write("rooms/part-0-0.tmx", files.text("rooms/west.tmx"));
    for column in 1..20 {
        files.write(&format!("rooms/part-{column}-0.tmx"), files.text("rooms/east.tmx"));
    }
    let pattern = r#"{"regexp": "part-(\\d+)-(\\d+)\\.tmx", "multiplierX": 96, "multiplierY": 64, "offsetX": 1000}"#;
    files.write("rooms/long.world", format!(r#"{{"patterns": [{pattern}]}}"#));
    let mut run = explore(&files, "long.world").unwrap();
    assert_eq!(hero(run.hold("right", 1100)).point(Anchor::BOTTOM_RIGHT), Vec2::new(2920.0, 48.0));
    assert_eq!(run.game.entered.len(), 20);
}

#[test]
fn the_floors_of_an_ldtk_project_do_not_lie_over_each_other() {
    let files = Fixtures::cases();
    let project = files.text("rooms/two.ldtk").replace([' ', '\n'], "");
    files.write(
        "rooms/two.ldtk",
        project.replace(r#""worldX":96,"worldY":0,"worldDepth":0"#, r#""worldX":0,"worldY":0,"worldDepth":1"#),
    );
    let run = explore(&files, "two.ldtk").unwrap();
    assert_eq!(run.game.rooms.room("east").unwrap().rect(), Rect::new(0.0, 4160.0, 96.0, 64.0));
}

#[test]
fn a_bad_world_names_its_file_and_the_cause() {
    let files = Fixtures::cases();
    for (text, cause) in [
        (r#"{"type": "world", "maps": []}"#, "the world has no rooms"),
        (r#"{"maps": [{"x": 1}]}"#, r#"map 1: "fileName" is missing"#),
        (r#"{"maps": [{"fileName": "wst.tmx"}]}"#, r#"did you mean "west.tmx""#),
        (r#"{"maps": [{"fileName": "west.tmx", "x": 1e12}]}"#, "past the limit of 50 million pixels"),
        (r#"{"maps": [{"fileName": "bad.world"}]}"#, "not a Tiled map"),
        (r#"{"patterns": [{"regexp": "("}]}"#, r#"pattern 1: "regexp" cannot be read"#),
        (r#"{"patterns": [{"regexp": "west"}]}"#, "must find two whole numbers"),
    ] {
        files.write("rooms/bad.world", text);
        let error = explore(&files, "bad.world").unwrap_err().to_string();
        assert!(error.contains("bad.world") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_room_that_is_saved_changes_in_the_running_game() {
    let files = Fixtures::cases();
    let mut run = explore(&files, "house.world").unwrap();
    run.hold("right", 52).check_picture(picture("rooms-sliding")).unwrap();
    files.edit("rooms/east.tmx", "0,0,1,1,1,1,1,1", "1,0,1,1,1,1,1,1 ");
    run.reload().unwrap();
    assert_eq!(hero(run.hold("right", 60)).right(), 64.0);
    assert_eq!(run.game.entered, ["west", "east", "east"]);
}

#[test]
fn the_first_room_decides_the_view_of_those_that_state_none() {
    let files = Fixtures::cases();
    // Only a room that is seen from above has a wall over it.
    let is_closed_above_the_next_room =
        || explore(&files, "house.world").unwrap().game.rooms.world.is_blocked((40, 28, 4, 4));
    assert!(!is_closed_above_the_next_room());
    let west = files.text("rooms/west.tmx");
    files.edit("rooms/west.tmx", "<tileset", r#"<properties><property name="view" value="top"/></properties><tileset"#);
    assert!(is_closed_above_the_next_room());
    // With no property, the names give it away.
    let mut layers = String::new();
    for name in ["roof", "NPC", "rug"] {
        layers += &format!(r#"<objectgroup name="{name}"><object name="{name}" x="40" y="8"/></objectgroup>"#);
    }
    let floor =
        format!(r#"<layer name="Grass" width="6" height="4"><data encoding="csv">{}1</data></layer>"#, "1,".repeat(23));
    files.write(
        "rooms/west.tmx",
        west.replace(r#"name="solid""#, r#"name="Walls""#).replacen("<layer", &format!("{floor}{layers}<layer"), 1),
    );
    assert!(is_closed_above_the_next_room());
}

/// A world whose first room is empty but for the player, and for these objects.
fn with_objects(objects: &str) -> Fixtures {
    let files = Fixtures::cases();
    let player = r#"<object name="Player" gid="1" x="4" y="48" width="8" height="8"/>"#;
    files.write("rooms/west.tmx", files.text("rooms/east.tmx"));
    files.edit("rooms/west.tmx", "</objectgroup>", &format!("{player}{objects}</objectgroup>"));
    files
}

#[test]
fn objects_are_drawn_until_they_are_claimed_but_the_start_never_is() {
    let files = with_objects(r#"<object id="7" class="Bat" gid="1" x="40" y="20" width="16" height="16"/>"#);
    let empty = with_objects("");
    let mut run = explore(&files, "house.world").unwrap();
    let mut without = explore(&empty, "house.world").unwrap();
    assert_ne!(run.hold("right", 10).screenshot(), without.hold("right", 10).screenshot());
    assert_eq!(run.screenshot().get(6, 44), Color::hex(0x203040));
    assert_eq!(run.game.rooms.claim("bat").len(), 1);
    assert_eq!(run.screenshot(), without.screenshot());
}

#[test]
fn a_crate_is_drawn_where_it_is_and_goes_back_when_its_room_is_entered() {
    let files = with_objects(r#"<object id="7" class="box" gid="1" x="40" y="20" width="16" height="16"/>"#);
    let fallen = with_objects(r#"<object id="7" gid="1" x="40" y="48" width="16" height="16"/>"#);
    let mut run = explore(&files, "house.world").unwrap();
    run.game.rooms = run.game.rooms.clone().with_crates("box", 900.0);
    assert_eq!(run.wait(60).screenshot(), explore(&fallen, "house.world").unwrap().wait(60).screenshot());
    let tops = |run: &Run<Explorer>| run.game.rooms.world.crates().map(|(_, rect)| rect.y).collect::<Vec<_>>();
    assert_eq!(tops(&run), [64.0]);
    run.game.hero.body.place(Anchor::BOTTOM, (40, 80));
    assert_eq!(tops(run.wait(1)), [64.0]);
    run.game.hero.body.place(Anchor::BOTTOM, (-88, 80));
    assert_eq!(tops(run.wait(1)), [36.0]);
    let object = run.game.rooms.claim("box").remove(0);
    run.game.rooms.remove(&object);
    assert!(tops(&run).is_empty());
}

#[test]
fn tiles_of_a_class_are_removed_across_the_edge_between_two_rooms() {
    let files = with_objects("");
    for room in ["rooms/west.tmx", "rooms/east.tmx"] {
        files.edit(room, "</tileset>", r#"<tile id="0" class="Cracked"/></tileset>"#);
    }
    let mut rooms = explore(&files, "house.world").unwrap().game.rooms.clone();
    assert_eq!(rooms.remove_tiles("sound", (-4, 70, 20, 20)), []);
    let cells = [Rect::new(-16.0, 80.0, 16.0, 16.0), Rect::new(0.0, 80.0, 16.0, 16.0)];
    assert_eq!(rooms.remove_tiles("cracked", (-4, 70, 20, 20)), cells);
    assert!(!rooms.world.is_blocked(cells[0].union(cells[1])) && rooms.world.is_blocked((16, 80, 1, 1)));
    assert_eq!(rooms.remove_tiles("cracked", (-1e18, -1e18, 2e18, 2e18)).len(), 10);
    assert_eq!(rooms.remove_tiles("cracked", (f64::NAN, 0.0, 1.0, 1.0)), []);
}

#[test]
fn a_crate_in_a_doorway_is_pushed_into_its_room_and_on_into_the_next() {
    let files = with_objects("");
    let doorway = r#"<object id="1" class="crate" gid="1" x="0" y="48" width="16" height="16"/></objectgroup>"#;
    files.edit("rooms/east.tmx", "</objectgroup>", doorway);
    let hero = Platformer::new((-90, 72, 8, 8), 12.0, 0.2, 100.0);
    let push = |(rooms, hero): &mut (Rooms, Platformer), tick: &mut Tick| {
        hero.update_among(&mut rooms.world, tick.input);
        rooms.update(tick, hero.body.rect());
    };
    let build = move |setup: &mut Setup| {
        let rooms = Rooms::new(setup, "rooms/house.world")?;
        Ok(Toy { state: (rooms.with_crates("crate", 900.0), hero), update: push, draw: |_, _| () })
    };
    let mut run = files.app().start(build).unwrap();
    let (rooms, hero) = &run.hold("right", 200).game.state;
    assert_eq!(rooms.current().name(), "far");
    assert_eq!(rooms.world.crates().map(|(_, rect)| rect.x).collect::<Vec<_>>(), [hero.body.rect().right()]);
}

#[test]
fn two_rooms_from_files_of_one_name_keep_their_objects_apart() {
    let files = with_objects("");
    files.edit("rooms/house.world", "east.tmx", "west.tmx");
    let run = explore(&files, "house.world").unwrap();
    assert_eq!(run.game.rooms.all().iter().map(Room::name).collect::<Vec<_>>(), ["west", "west#2", "far"]);
}

#[test]
fn an_infinite_map_by_itself_is_a_room_wherever_its_chunks_are() {
    let files = Fixtures::new();
    let chunk = |x: i32| format!(r#"<chunk x="{x}" y="-2" width="2" height="2">1,1,1,1</chunk>"#);
    files.write(
        "endless.tmx",
        format!(
            r#"<map infinite="1" width="2" height="2" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
        <layer name="solid"><data encoding="csv">{}{}</data></layer></map>"#,
            chunk(-2),
            chunk(0)
        ),
    );
    let whole = files.level("endless.tmx").rect();
    assert!(whole.x < 0.0);
    let build =
        |setup: &mut Setup| Ok(Toy { state: Rooms::new(setup, "endless.tmx")?, update: |_, _| (), draw: |_, _| () });
    let rooms = files.app().start(build).unwrap().game.state;
    assert_eq!([rooms.current().rect(), rooms.level().rect()], [whole; 2]);
}
