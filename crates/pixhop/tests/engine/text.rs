use std::collections::BTreeSet;

use pixhop::prelude::*;

use crate::support::{Fixtures, Toy, blank, picture};

fn app() -> App {
    App::new("Test").size(360, 200).embed([("font.ttf", epaint_default_fonts::UBUNTU_LIGHT)])
}

#[test]
fn text_is_aligned_wrapped_and_accented_in_both_kinds_of_font() {
    let draw = |&font: &Font, canvas: &mut Canvas| {
        canvas.clear(Color::hex(0x304050));
        for (top, style) in [(4, TextStyle::new(12)), (104, TextStyle::new(15).font(font))] {
            let words = "Zażółć Ångström, déjà vu: a line that wraps.";
            for (x, anchor) in [(4, Anchor::TOP_LEFT), (180, Anchor::TOP), (356, Anchor::TOP_RIGHT)] {
                let style = style.anchored(anchor).wrapped(100.0);
                let size = canvas.measure(words, style);
                canvas.rect(Rect::anchored(anchor, (x, top), size), Color::BLACK);
                canvas.text(words, (x, top), style);
            }
        }
        canvas.text(
            "Big ♥ 漢",
            (180, 80),
            TextStyle::new(36).anchored(Anchor::CENTER).color(Color::YELLOW).outlined(Color::RED),
        );
        canvas.text(
            "AVA cafe\u{301}",
            (180, 180),
            TextStyle::new(36).font(font).anchored(Anchor::CENTER).outlined(Color::BLUE),
        );
    };
    let mut run =
        app().start(move |assets| Ok(Toy { state: assets.font("font.ttf")?, update: |_, _| (), draw })).unwrap();
    run.check_picture(picture("text")).unwrap();
}

#[test]
fn measuring_counts_lines_and_breaks_a_word_that_is_too_long() {
    let mut run = blank(app());
    let mut measure = |text, style| run.assets().measure(text, style);
    assert_eq!(measure("000", TextStyle::new(24)), Vec2::new(34.0, 24.0));
    assert_eq!(measure("0\r\n\n00", TextStyle::new(12)), Vec2::new(11.0, 36.0));
    assert_eq!(measure("00 00 00", TextStyle::new(12).wrapped(30.0)), Vec2::new(27.0, 24.0));
    assert_eq!(measure("00000", TextStyle::new(12).wrapped(12.0)), Vec2::new(11.0, 36.0));
    assert_eq!(measure("", TextStyle::new(12)), Vec2::ZERO);
}

#[test]
fn text_that_keeps_changing_size_looks_the_same_after_its_glyphs_were_dropped() {
    let draw =
        |&(font, size): &(Font, f64), canvas: &mut Canvas| canvas.text("Wq", (0, 0), TextStyle::new(size).font(font));
    let mut run = app()
        .start(move |assets| Ok(Toy { state: (assets.font("font.ttf")?, 40.0), update: |_, _| (), draw }))
        .unwrap();
    let before = run.screenshot();
    for size in 440..500 {
        run.game.state.1 = size.into();
        run.draw();
    }
    run.game.state.1 = 40.0;
    assert!(run.screenshot() == before && before != Pixels::new(360, 200, Color::BLACK));
}

/// `dots.ttf` is a pixel font with 8 dots to the em.
fn in_dots(style: TextStyle) -> Pixels {
    let files = Fixtures::new();
    let mut assets = files.app().assets();
    let style = style.font(assets.font("dots.ttf").unwrap());
    let image = assets.painted((200, 60), |canvas| canvas.text("AAA", (3, 3), style));
    assets.pixels(image)
}

#[test]
fn a_pixel_font_is_sharp_at_every_size() {
    for size in 6..=40 {
        let alphas: BTreeSet<u8> = in_dots(TextStyle::new(size)).rgba().iter().skip(3).step_by(4).copied().collect();
        assert_eq!(alphas, [0, 255].into(), "size {size}");
    }
}

#[test]
fn a_size_can_be_an_em() {
    let ink = |em| in_dots(TextStyle::em(em)).rgba().iter().filter(|&&byte| byte != 0).count();
    assert_eq!([ink(16), ink(24)], [4 * ink(8), 9 * ink(8)]);
    // An em dash is one em wide.
    let mut assets = app().assets();
    let font = assets.font("font.ttf").unwrap();
    assert!((assets.measure("\u{2014}", TextStyle::em(50).font(font)).x - 50.0).abs() <= 1.0);
}

#[test]
fn tabs_line_up_and_invisible_characters_take_no_room() {
    let mut assets = app().assets();
    for font in [Font::default(), assets.font("font.ttf").unwrap()] {
        let mut size = |text| assets.measure(text, TextStyle::new(24).font(font));
        assert_eq!(size("i\tx"), size("W\tx"));
        assert!(size("WW\tx").x > size("WW x").x);
        assert_eq!(size("\u{feff}so\u{ad}ft\u{200d}\u{7}"), size("soft"));
        assert_eq!(size("a\u{a0}b"), size("a b"));
        assert_eq!(size("one\rtwo"), size("one\ntwo"));
    }
}
