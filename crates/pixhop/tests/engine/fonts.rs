//! Bitmap fonts, and fonts that fall back on another.

use pixhop::prelude::*;

use crate::support::{Fixtures, Toy, picture};

const TEXT_FORM: &str = r##"info face="My Font" size=-8 bold=0 padding=0,0,0,0
common lineHeight=10 base=8 pages=1
page id=0 file="tiles.png"
chars count=2
char id=65  x=1 y=1 width=8 height=8 xoffset=0 yoffset=0 xadvance=9 page=0 chnl=15 letter="A"
char id=34 letter=""" x=10 y=1 width=4 height=3 xoffset=-1 yoffset=2 xadvance=5 page=0 chnl=15
kerning first=65 second=34 amount=-2
"##;
const XML_FORM: &str = r#"<?xml version="1.0"?><font><info size="8"/><common lineHeight="10" base="8"/>
<pages><page id="0" file="tiles.png"/></pages><chars>
<char id="65" x="1" y="1" width="8" height="8" xoffset="0" yoffset="0" xadvance="9" page="0"/>
<char id="34" x="10" y="1" width="4" height="3" xoffset="-1" yoffset="2" xadvance="5" page="0"/>
</chars><kernings><kerning first="65" second="34" amount="-2"/></kernings></font>"#;

fn binary_form() -> Vec<u8> {
    let pairs = |numbers: &[i16]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<u8>>();
    let all_channels = 15 << 8;
    let blocks = [
        pairs(&[-8, 0]),
        pairs(&[10, 8, 0, 0]),
        b"tiles.png\0".to_vec(),
        pairs(&[65, 0, 1, 1, 8, 8, 0, 0, 9, all_channels, 34, 0, 10, 1, 4, 3, -1, 2, 5, all_channels]),
        pairs(&[65, 0, 34, 0, -2]),
    ];
    let mut bytes = b"BMF\x03".to_vec();
    for (kind, block) in (1..).zip(blocks) {
        bytes.push(kind);
        bytes.extend((block.len() as u32).to_le_bytes());
        bytes.extend(block);
    }
    bytes
}

fn written_with(bytes: impl AsRef<[u8]>) -> Result<(Vec2, Pixels)> {
    let files = Fixtures::new();
    files.write("my.fnt", bytes);
    let mut assets = files.app().assets();
    let style = TextStyle::em(16).font(assets.bitmap_font("my.fnt")?);
    let image = assets.painted((80, 20), |canvas| canvas.text("A\" a", (0, 0), style));
    Ok((assets.measure("A\" a", style), assets.pixels(image)))
}

#[test]
fn the_three_forms_of_a_bmfont_give_the_same_letters_however_they_are_saved() {
    let (size, pixels) = written_with(TEXT_FORM).unwrap();
    assert_eq!(size, Vec2::new(2.0 * (9.0 - 2.0 + 5.0 + 5.0 + 9.0), 20.0));
    assert!(pixels.rgba().iter().any(|&channel| channel > 0));
    let from_windows = format!("\u{feff}{}", TEXT_FORM.replace('\n', "\r\n\r\n").replace("lineHeight", "LINEHEIGHT"));
    for form in [XML_FORM.into(), binary_form(), from_windows.into(), TEXT_FORM.replace('\n', "\r").into()] {
        assert!(written_with(form) == Ok((size, pixels.clone())));
    }
}

#[test]
fn a_bad_bmfont_names_the_place_and_the_cause() {
    for (from, to, message) in [
        ("x=10", "x=1000", "line 6: a letter lies outside its image"),
        ("xadvance=9", "xadvance=wide", "line 5: \"xadvance\" must be a number, not \"wide\""),
        ("page=0 chnl=15", "page=2", "line 5: there is no page 2"),
        ("chnl=15", "chnl=4", "line 5: the letters are packed"),
        ("lineHeight=10", "lineHeight=1e9", "line 2: \"lineHeight\" is past the limit"),
        ("common", "rare", "this is not a BMFont"),
        ("tiles.png", "tile.png", "did you mean \"tiles.png\""),
    ] {
        let error = written_with(TEXT_FORM.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(error.contains("my.fnt: ") && error.contains(message), "{error}");
    }
    let whole = binary_form();
    for length in 0..whole.len() - 15 {
        assert!(written_with(&whole[..length]).is_err(), "{length}");
    }
}

#[test]
fn a_font_takes_the_letters_that_it_lacks_from_its_fallback() {
    let load = |setup: &mut Setup| {
        let art = [".#..\n#.#.\n###.\n#.#.", "#...\n##..\n#.#.\n##.."];
        let cells = art.map(|art| setup.add_image(&Pixels::from_text(art, &[('#', Color::ORANGE)])));
        let grid = setup.grid_font(&cells, "AB").unwrap();
        assert!(setup.grid_font(&cells, "ABC").is_err());
        assert_eq!(setup.grid_font(&cells, "AB"), Ok(grid));
        let smooth = setup.font("smooth.ttf").unwrap();
        [
            grid,
            setup.font_with_fallback(grid, Font::default()),
            setup.font_with_fallback(smooth, Font::default()),
            setup.font_with_fallback(Font::default(), smooth),
        ]
    };
    let files = Fixtures::new();
    files.write("smooth.ttf", epaint_default_fonts::UBUNTU_LIGHT);
    let draw = |fonts: &[Font; 4], canvas: &mut Canvas| {
        canvas.clear(Color::hex(0x405070));
        for (row, &font) in (0..).zip(fonts) {
            canvas.text("Ab ♥ abé ★ Жук", (4, 4 + 28 * row), TextStyle::new(24).font(font));
        }
    };
    let mut run =
        files.app().size(240, 120).start(move |setup| Ok(Toy { state: load(setup), update: |_, _| (), draw })).unwrap();
    run.check_picture(picture("fonts")).unwrap();
}
