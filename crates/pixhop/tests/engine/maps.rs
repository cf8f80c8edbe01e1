use pixhop::prelude::*;

use crate::support::{Fixtures, picture, scene};

fn picture_of(assets: &mut Assets, level: &Level) -> Pixels {
    assets.picture(level, |canvas| canvas.draw(level)).unwrap()
}

#[test]
fn xml_and_json_give_the_same_level() {
    let files = Fixtures::new();
    let mut assets = files.app().assets();
    let levels = ["everything.tmx", "everything.tmj"].map(|path| assets.level(path).unwrap());
    assert!(picture_of(&mut assets, &levels[0]) == picture_of(&mut assets, &levels[1]));
    for level in levels {
        let properties = level.properties();
        assert_eq!((properties.text("title"), properties.number("Gravity")), (Some("Fish & chips"), Some(1.5)));
        assert!(matches!(properties.get("boss"), Some(Property::Group(boss)) if boss.number("lives") == Some(3.0)));
        let grass = level.layer("GROUND").unwrap().tile_at((3, 27)).unwrap();
        assert_eq!(
            (grass.id(), grass.class(), grass.properties().flag("soft"), grass.clip().length()),
            (1, "grass", Some(true), 1.0)
        );
        let from_template = level.object("box").unwrap();
        assert_eq!(
            (from_template.rect(), from_template.properties().number("weight")),
            ((40, 2, 8, 16).into(), Some(5.0))
        );
        assert_eq!(from_template.sprite().unwrap().rect(), from_template.rect());
        assert_eq!(level.world().unwrap().floor_under((35, 10, 1, 1), 20.0), Some(20.0));
        assert!(level.layer("grund").err().unwrap().to_string().contains("did you mean \"ground\"?"));
    }
}

#[test]
fn levels_look_as_they_should() {
    let files = Fixtures::new();
    let mut assets = files.app().assets();
    files.edit("endless.tmx", "infinite=\"1\"", "");
    let hexagons = assets.level("endless.tmx").unwrap();
    files.write("iso.tmx", files.text("endless.tmx").replace("hexagonal", "isometric").replace("x=\"-2\"", "x=\"0\""));
    let levels = [
        assets.level("everything.tmx").unwrap(),
        assets.level("worlds.ldtk").unwrap(),
        assets.level("iso.tmx").unwrap(),
        hexagons,
    ];
    let pictures = levels.map(|level| picture_of(&mut assets, &level));
    let load = move |assets: &mut Setup| pictures.each_ref().map(|picture| assets.add_image(picture));
    let mut run = scene((560, 180), load, |images, canvas| {
        canvas.clear(Color::GRAY);
        for (image, x) in images.iter().zip([0, 210, 315, 450]) {
            canvas.draw(&Sprite::new(*image).anchored(Anchor::TOP_LEFT).at((x, 0)).scaled(4.0));
        }
    });
    run.check_picture(picture("levels")).unwrap();
}

#[test]
fn an_infinite_map_covers_its_chunks() {
    let files = Fixtures::new();
    files.edit("endless.tmx", "hexagonal", "orthogonal");
    let level = files.app().assets().level("endless.tmx").unwrap();
    let tiles = level.layers().iter().flat_map(Layer::tiles).map(|(rect, tile)| (rect.x, rect.y, tile.id()));
    assert_eq!(
        tiles.collect::<Vec<_>>(),
        [(-16.0, 0.0, 0), (-8.0, 0.0, 1), (-16.0, 8.0, 2), (-8.0, 8.0, 3), (24.0, 8.0, 1)]
    );
    assert_eq!(level.rect(), (-128, 0, 256, 128).into());
}

#[test]
fn ldtk_has_worlds_external_levels_values_and_fields() {
    let files = Fixtures::new();
    let mut assets = files.app().assets();
    let level = assets.level_named("worlds.ldtk", "cellar").unwrap();
    assert_eq!(level.siblings(), ["Day/Yard", "Night/Yard", "Cellar"]);
    assert_eq!(
        level.layer("Walls").unwrap().tiles().map(|(_, tile)| tile.class()).collect::<Vec<_>>(),
        ["solid", "solid", "lava"]
    );
    let player = level.object("Player").unwrap();
    assert_eq!(
        (player.rect(), player.properties().get("bag")),
        ((1, 1, 6, 7).into(), Some(&Property::List(vec![Property::Text("rope".into()), Property::Nothing])))
    );
    assert!(assets.level_named("worlds.ldtk", "Celar").err().unwrap().to_string().contains("did you mean \"Cellar\"?"));
}

#[test]
fn an_untidy_map_is_the_same_level() {
    let picture_after = |from: &str, to: &str| {
        let files = Fixtures::new();
        files.write("everything.tmx", files.text("everything.tmx").replace(from, to));
        let mut assets = files.app().assets();
        let level = assets.level("everything.tmx").unwrap();
        picture_of(&mut assets, &level)
    };
    let tidy = picture_after("<map", "<map");
    for (from, to) in [
        (",\n", "\n"),
        ("\n", "\r\n\r\n"),
        ("<?xml", "\u{feff}<?xml"),
        ("<map ", "<!DOCTYPE map SYSTEM \"map.dtd\"><map novel=\"1\" "),
        ("<objectgroup", "<editorsettings><export/></editorsettings><objectgroup"),
        ("\"tiles.", "\".\\Tiles."),
        ("\"tiles.", "\"C:\\Users\\me\\art\\tiles."),
        ("\"tiles.", "\"../../elsewhere/tiles."),
        ("<imagelayer", "<tileset firstgid=\"900\" source=\"unused.tsx\"/><imagelayer"),
    ] {
        assert!(picture_after(from, to) == tidy, "{to}");
    }
}

#[test]
fn a_bad_map_gets_the_file_the_place_and_the_cause() {
    let deep = "<group>".repeat(200);
    for (file, from, to, expected) in [
        ("everything.tmx", "</map>", "", "everything.tmx: line 31: bad XML: the file ends inside <map>"),
        ("everything.tmx", "2,1,1", "2,1", "layer \"ground\": line 15: there are 23 tiles, and the size needs 24"),
        ("everything.tmx", "2,1,1", "2,x,1", "\"x\" is not a tile id"),
        ("everything.tmx", "\"extra\" width=\"6\"", "\"extra\" width=\"2\"", "the data holds more than the 32 bytes"),
        (
            "everything.tmx",
            "\"extra\" width=\"6\" height=\"4\"",
            "\"extra\" width=\"60000\" height=\"60000\"",
            "past the limit",
        ),
        ("everything.tmx", "zlib", "lzma", "no compression is called \"lzma\""),
        ("everything.tmx", "orthogonal", "oblique", "no supported orientation is called \"oblique\""),
        ("everything.tmx", "<group", &deep, "nested past the limit of 128"),
        ("everything.tmx", "x=\"8\"", "x=\"far\"", "object 1: line 26: \"x\" must be a number, not \"far\""),
        (
            "crate.tx",
            "<object ",
            "<object template=\"crate.tx\" ",
            "crate.tx: the template \"crate.tx\" refers back to itself",
        ),
        ("tiles.tsx", "tiles.png", "gone.png", "\"gone.png\": not found"),
    ] {
        let files = Fixtures::new();
        files.edit(file, from, to);
        let message = files.app().assets().level("everything.tmx").err().unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
