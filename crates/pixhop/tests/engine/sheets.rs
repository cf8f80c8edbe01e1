use pixhop::prelude::*;

use crate::support::Fixtures;

const RED: Color = Color::rgb(200, 60, 50);
const GREEN: Color = Color::rgb(60, 160, 70);

/// A clip's top left pixel at each tenth of a second.
fn corners<const N: usize>(assets: &Assets, clip: Clip) -> [Color; N] {
    std::array::from_fn(|step| assets.pixels(assets.image_of(clip, step as f64 * 0.1)).get(0, 0))
}

#[test]
fn trimmed_and_turned_frames_come_out_whole_from_xml_and_json() {
    let files = Fixtures::new();
    let mut assets = files.app().assets();
    for path in ["tiles.xml", "atlas.json"] {
        let frame = assets.sheet(path).unwrap().frame("turned").unwrap();
        let pixels = assets.pixels(frame);
        assert_eq!(frame.size(), Vec2::new(10.0, 10.0));
        assert_eq!(
            [(1, 1), (2, 1), (3, 4), (5, 7), (6, 7)].map(|(x, y)| pixels.get(x, y)),
            [Color::TRANSPARENT, RED, Color::WHITE, Color::WHITE, Color::TRANSPARENT]
        );
    }
}

#[test]
fn clips_come_from_tags_from_numbered_names_and_from_gifs() {
    let files = Fixtures::new();
    let mut assets = files.app().assets();
    let [numbered, tagged, gif] = ["tiles.xml", "atlas.json", "blink.gif"].map(|path| assets.sheet(path).unwrap());
    assert_eq!(corners(&assets, numbered.clip("walk").unwrap()), [RED, GREEN, RED]);
    assert_eq!(corners(&assets, tagged.clip("back").unwrap()), [RED, RED, RED, GREEN, RED]);
    assert_eq!(corners(&assets, gif.whole()), [RED, GREEN, GREEN, GREEN]);
    assert_eq!((tagged.slice("body"), numbered.frame("walk1").is_ok()), (Ok((1, 2, 3, 4).into()), true));
    assert!(
        numbered
            .clip("wlak")
            .unwrap_err()
            .to_string()
            .ends_with("tiles.xml: no clip is called \"wlak\"; did you mean \"walk\"?")
    );
}

#[test]
fn an_aseprite_file_has_blended_layers_linked_cels_tilemaps_and_tags() {
    let files = Fixtures::new();
    let mut assets = files.app().assets();
    let sheet = assets.sheet("hero.aseprite").unwrap();
    let frames: Vec<Pixels> = sheet.frames().map(|frame| assets.pixels(frame)).collect();
    let (orange, dark) = (Color::rgb(200, 100, 0), Color::rgb(1, 2, 3));
    assert_eq!([frames[0].get(1, 0), frames[0].get(2, 0)], [orange, Color::rgb(100, 50, 0)]);
    assert_eq!([frames[1].get(0, 0), frames[1].get(1, 0)], [orange, Color::BLUE]);
    assert_eq!(
        corners(&assets, sheet.clip("sway").unwrap()),
        [dark, orange, orange, orange, orange, orange, orange, orange, dark]
    );
    assert_eq!(sheet.slice("body"), Ok((1, 2, 3, 4).into()));
}

#[test]
fn frames_out_of_range_are_named() {
    for (from, to, expected) in [
        ("\"x\":10", "\"x\":30", "frame \"b\" reaches outside tiles.png, which is 37x10"),
        ("\"w\":10", "\"w\":99999", "frame \"turned\": an image of 99999x10 pixels is past the limit"),
    ] {
        let files = Fixtures::new();
        files.edit("atlas.json", from, to);
        let message = files.app().assets().sheet("atlas.json").unwrap_err().to_string();
        assert!(message.contains("atlas.json: ") && message.contains(expected), "{message}");
    }
}

/// Which of a sheet's frames a clip shows at each tenth of a second.
fn frames_shown<const N: usize>(assets: &Assets, sheet: &Sheet, clip: &str) -> [usize; N] {
    let clip = sheet.clip(clip).unwrap();
    std::array::from_fn(|step| {
        let image = assets.image_of(clip, step as f64 * 0.1);
        sheet.frames().position(|frame| frame == image).unwrap()
    })
}

#[test]
fn tags_count_the_frames_of_the_sprite_and_not_those_of_the_list() {
    let files = Fixtures::cases();
    let mut assets = files.app().assets();
    let without_empty_frames = assets.sheet("ignore-empty.json").unwrap();
    assert_eq!(frames_shown(&assets, &without_empty_frames, "walk"), [1, 2, 1]);
    let one_tag = assets.sheet("one-tag.json").unwrap();
    assert_eq!(frames_shown(&assets, &one_tag, "idle"), [0, 1, 0]);
    assert!(one_tag.clip("walk").is_err());
}

#[test]
fn frames_that_are_named_from_1_keep_their_tags() {
    let files = Fixtures::cases();
    files.edit("ignore-empty.json", "hero 0", "hero 1");
    files.edit("ignore-empty.json", r#""from":0,"to":0"#, r#""from":1,"to":1"#);
    let mut assets = files.app().assets();
    let sheet = assets.sheet("ignore-empty.json").unwrap();
    assert_eq!(frames_shown(&assets, &sheet, "walk"), [2, 3, 2]);
}

#[test]
fn a_slice_has_its_own_place_and_pivot_on_each_frame() {
    let files = Fixtures::cases();
    let sheet = files.app().assets().sheet("slice-keys.json").unwrap();
    let slices: Vec<_> = sheet.frames().map(|frame| sheet.slice_on("hit", frame).unwrap().unwrap()).collect();
    assert_eq!((slices[0].rect, slices[0].pivot), ((0, 0, 4, 4).into(), Some(Vec2::new(2.0, 4.0))));
    assert_eq!((slices[1].rect, slices[1].pivot), ((8, 0, 8, 4).into(), None));
}

#[test]
fn a_grid_can_have_a_margin_and_spacing() {
    let mut assets = App::new("Test").assets();
    let image = assets.add_image(&Pixels::from_fn(14, 9, |x, y| Color::rgb(x as u8, y as u8, 0)));
    let cells = assets.cut_spaced_grid(image, (3, 3), 1, 2).unwrap();
    let corners: Vec<_> = cells.iter().map(|&cell| assets.pixels(cell).get(0, 0)).map(|at| (at.r, at.g)).collect();
    assert_eq!(corners, [(1, 1), (6, 1), (11, 1), (1, 6), (6, 6), (11, 6)]);
}
