use pixhop::Color;
use pixhop_formats::image::decode;

use crate::Shell;

#[test]
fn render_is_transparent_unless_the_background_is_asked_for() {
    let shell = Shell::with_fixtures();
    let corners = ["", "--background"].map(|flag| {
        shell.succeeds(&format!("render everything.tmx -o out.png {flag}"));
        let picture = decode(&shell.read("out.png")).unwrap();
        (picture.width(), picture.height(), picture.get(0, 0))
    });
    assert_eq!(corners, [(50, 43, Color::TRANSPARENT), (50, 43, Color::hex(0x203040))]);
    shell.refuses("render worlds.ldtk --level Attic -o out.png", "worlds.ldtk: no level is called \"Attic\"");
    shell.refuses("render atlas.json -o out.png", "atlas.json: not a Tiled map or an LDtk project");
}

#[test]
fn a_packed_atlas_gives_back_the_same_frames_with_a_warning_for_each_guess() {
    let shell = Shell::with_fixtures();
    let outcome = shell.run("sheet tiles.xml --extract frames");
    assert!(
        outcome.err.contains("warning: tiles.xml: using tiles.png instead")
            && outcome.out.contains("clip\twalk\t[1, 0]")
    );
    for _ in 0..2 {
        assert!(shell.succeeds("pack frames -o frames/atlas.json").starts_with("3 images"));
    }
    shell.succeeds("sheet frames/atlas.json --extract again");
    assert!(
        (0..3).all(|index| shell.read(&format!("frames/{index}.png")) == shell.read(&format!("again/{index}.png")))
    );
    shell.refuses("pack frames -o frames/0.json", "would replace one of the images");
}

#[test]
fn a_map_plays_and_its_recording_keeps_its_roles() {
    let shell = Shell::with_fixtures();
    assert!(shell.run("play everything.tmx --headless --ticks 1").err.contains("guessed: --role \"ground=solid\""));
    let recorded = shell
        .succeeds("play everything.tmx --role ground=decoration --role extra=solid --headless --ticks 60 --record r");
    assert!(!recorded.contains("\"deaths\":0"));
    assert_eq!(shell.succeeds("play everything.tmx --headless --replay r"), recorded);
    shell.refuses("play endless.tmx --headless --ticks 1", "endless.tmx: only orthogonal maps");
}
