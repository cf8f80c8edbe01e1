//! Features of Tiled, each as the editor shows it.

use pixhop::prelude::*;

use crate::support::{Fixtures, picture, scene};

/// A map of 4 by 2 tiles with the tileset of the other cases.
fn map_with(attributes: &str, contents: &str) -> Fixtures {
    let files = Fixtures::cases();
    let size = r#"width="4" height="2" tilewidth="16" tileheight="16""#;
    files.write(
        "map.tmx",
        format!(r#"<map {size} {attributes}><tileset firstgid="1" source="t.tsx"/>{contents}</map>"#),
    );
    files
}

fn tiles(files: &Fixtures) -> Pixels {
    let mut assets = files.app().assets();
    let image = assets.image("tiles.png").unwrap();
    assets.pixels(image)
}

#[test]
fn a_class_in_the_project_gives_its_members_to_its_objects() {
    let files = Fixtures::cases();
    let path = "project/class-defaults.tmx";
    assert_eq!(files.level(path).object("b").unwrap().number("damage"), Ok(3.0));
    let status = files.play(path).hold("right", 120).status();
    assert!(status.deaths > 0 && status.state == State::Playing);

    let own = r#"height="80"><properties><property name="hazard" type="bool" value="false"/></properties></object>"#;
    files.edit(path, r#"height="80"/>"#, own);
    assert_eq!(files.play(path).hold("right", 120).status().state, State::Won);
}

#[test]
fn a_file_property_is_a_path_that_the_assets_can_load() {
    let files = Fixtures::cases();
    let level = files.level("project/file-property.tmx");
    let path = level.object("npc").unwrap().text("portrait").unwrap();
    assert_eq!(files.app().assets().image(path).unwrap().size(), Vec2::new(64.0, 16.0));
}

#[test]
fn a_tile_that_its_tileset_has_lost_is_left_out_and_the_rest_is_drawn() {
    let files = Fixtures::cases();
    let picture = files.rendered("lost-tile.tmx");
    assert_eq!([picture.get(8, 8), picture.get(24, 8)], [tiles(&files).get(8, 8), Color::TRANSPARENT]);

    let coin = r#"<objectgroup><object name="coin" gid="9" x="16" y="16" width="16" height="16"/></objectgroup>"#;
    files.edit("lost-tile.tmx", "</map>", &format!("{coin}</map>"));
    assert!(files.rendered("lost-tile.tmx") == picture);
    let sprite = files.level("lost-tile.tmx").object("coin").unwrap().sprite();
    assert!(sprite.is_none());
}

#[test]
fn an_infinite_map_reaches_round_its_objects() {
    let files = Fixtures::cases();
    assert_eq!(files.play("infinite-objects.tmx").hold("right", 240).status().state, State::Won);
}

#[test]
fn an_infinite_isometric_map_is_framed_as_tiled_frames_it() {
    let mut ids = vec!["0"; 256];
    ids[0] = "1";
    let chunk = format!(r#"<chunk x="0" y="0" width="16" height="16">{}</chunk>"#, ids.join(","));
    let layer = format!(r#"<layer><data encoding="csv">{chunk}</data></layer>"#);
    let picture = map_with(r#"orientation="isometric" infinite="1""#, &layer).rendered("map.tmx");
    let drawn: Vec<u32> = (0..picture.width()).filter(|&x| picture.get(x, 8).a > 0).collect();
    assert_eq!((picture.width(), drawn[0], drawn.len()), (256, 8, 16));
}

#[test]
fn shapes_in_an_isometric_map_lie_along_its_axes() {
    let level = Fixtures::cases().level("iso-shapes.tmx");
    let points = |name| level.object(name).unwrap().points();
    assert_eq!(points("zone"), [(32, 0), (64, 16), (32, 32), (0, 16)].map(Vec2::from));
    assert_eq!(points("path"), [(32, 0), (64, 16)].map(Vec2::from));
}

#[test]
fn a_flipped_or_turned_coin_looks_in_play_as_it_does_in_the_editor() {
    let files = Fixtures::cases();
    let in_play = files.play("flipped-coin.tmx").screenshot();
    let in_the_editor = files.rendered("flipped-coin.tmx");
    for x in (64..80).chain(96..112) {
        for y in 32..48 {
            assert_eq!(in_play.get(x, y), in_the_editor.get(x, y), "{x}, {y}");
        }
    }
}

#[test]
fn a_tile_object_keeps_its_shape_if_its_tileset_says_so() {
    let picture = Fixtures::cases().rendered("fillmode-object.tmx");
    assert_eq!([15, 16, 31, 32].map(|x| picture.get(x, 10).a), [0, 255, 255, 0]);
}

#[test]
fn an_object_from_a_template_has_its_own_opacity() {
    assert_eq!(Fixtures::cases().rendered("template-opacity.tmx").get(8, 8).a, 64);
}

#[test]
fn line_ends_in_a_text_are_the_same_however_the_file_was_saved() {
    for end in ["\n", "\r\n", "\r"] {
        let files = map_with("", &format!(r#"<properties><property name="says">one{end}two</property></properties>"#));
        assert_eq!(files.level("map.tmx").properties().text("says"), Some("one\ntwo"));
    }
}

#[test]
fn a_list_in_a_class_holds_its_values() {
    let level = Fixtures::cases().level("list-in-class.tmj");
    let Some(Property::Group(loot)) = level.properties().get("loot") else { panic!("it is no group") };
    assert_eq!(loot.get("odds"), Some(&Property::List(vec![Property::Number(1.0), Property::Number(2.0)])));
}

#[test]
fn text_objects_are_drawn_coloured_wrapped_aligned_and_turned() {
    let files = Fixtures::cases();
    let map = r##"<map width="15" height="6" tilewidth="16" tileheight="16"><objectgroup>
        <object x="4" y="4" width="100" height="24"><text pixelsize="20" color="#ff4040">Large</text></object>
        <object x="4" y="32" width="100" height="60"><text pixelsize="10" wrap="1">A sign with more to say than fits on a line</text></object>
        <object x="110" y="4" width="100" height="88"><text pixelsize="10" halign="right" valign="bottom">Corner</text></object>
        <object x="150" y="4" width="60" height="16" rotation="90"><text pixelsize="10" color="#2040ff">Turned</text></object>
        </objectgroup></map>"##;
    files.write("map.tmx", map);
    let pixels = files.rendered("map.tmx");
    let draw = |&image: &Image, canvas: &mut Canvas| {
        canvas.clear(Color::WHITE);
        canvas.draw(&Sprite::new(image).anchored(Anchor::TOP_LEFT));
    };
    scene((240, 96), move |setup| setup.add_image(&pixels), draw).check_picture(picture("text_objects")).unwrap();
}

#[test]
fn huge_text_objects_do_not_stop_a_map_from_loading() {
    let texts = r#"<object width="4000" height="4000"><text>Hi</text></object>"#.repeat(20);
    assert_eq!(map_with("", &format!("<objectgroup>{texts}</objectgroup>")).level("map.tmx").objects().count(), 20);
}

#[test]
fn a_map_with_millions_of_coins_is_refused() {
    let files = Fixtures::cases();
    let ids = "1,".repeat(1100 * 1000);
    let layer = format!(r#"<layer name="coins"><data encoding="csv">{ids}</data></layer>"#);
    let size = r#"width="1100" height="1000" tilewidth="16" tileheight="16""#;
    files.write("map.tmx", format!(r#"<map {size}><tileset firstgid="1" source="t.tsx"/>{layer}</map>"#));
    let run = files.app().start(|setup| {
        let level = setup.level("map.tmx")?;
        Stage::new(setup, &level)
    });
    let message = run.err().unwrap().to_string();
    assert!(message.contains("map.tmx: ") && message.contains("past the limit of 1000000"), "{message}");
}
