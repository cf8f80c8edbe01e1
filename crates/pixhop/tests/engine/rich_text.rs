//! Colours and icons in a text, where lines break, the small sizes, and text that fades.

use pixhop::prelude::*;
use pixhop::text::escaped;

use crate::support::{picture, scene, seeds};

fn drawn(draw: impl FnOnce(&mut Canvas)) -> Pixels {
    let mut assets = App::new("").assets();
    let image = assets.painted((160, 100), draw);
    assets.pixels(image)
}

#[test]
fn colours_icons_small_sizes_and_fades_look_right() {
    let load = |setup: &mut Setup| {
        let gem = setup.painted((9, 9), |canvas| canvas.circle((4.5, 4.5), 4.5, Color::CYAN));
        setup.name_icon("gem", gem);
    };
    let mut run = scene((320, 180), load, |_, canvas| {
        canvas.clear(Color::hex(0x405070));
        let words = "[gold]Take [#ff8fb8]three[/] well-cut[/] [gem][gem][gem] to [[Zoë] [soon].";
        canvas.rich_text(words, (160, 2), TextStyle::new(24).wrapped(220).anchored(Anchor::TOP));
        for (size, top) in [(6, 80), (8, 90), (16, 102)] {
            canvas.rich_text("Émile's quick fox has 25 [gem] and [red]♥[/].", (4, top), TextStyle::new(size));
        }
        for step in 0..4 {
            let style = TextStyle::new(24).outlined(Color::BLACK);
            let fade = Color::WHITE.faded(1.0 - f64::from(step) / 3.0);
            canvas.text("128", (4 + step * 60, 124), style.color(fade));
            canvas.tinted(fade, |canvas| canvas.text("128", (4 + step * 60, 150), style));
        }
    });
    run.check_picture(picture("rich-text")).unwrap();
}

#[test]
fn outlined_text_fades_as_one_picture() {
    let at = |opacity| {
        drawn(|canvas| {
            canvas.text("128", (4, 4), TextStyle::new(24).outlined(Color::BLACK).color(Color::WHITE.faded(opacity)))
        })
    };
    for (whole, half) in at(1.0).rgba().chunks(4).zip(at(0.5).rgba().chunks(4)) {
        assert!(whole[..3] == half[..3] && half[3].abs_diff(whole[3] / 2) <= 1, "{whole:?} {half:?}");
    }
    assert!(at(0.0).rgba().iter().all(|&channel| channel == 0));
}

#[test]
fn escaped_text_is_drawn_and_broken_just_as_plain_text_is() {
    const BITS: [&str; 12] = ["[", "]", "[red]", "[/]", "[[", "é", " ", "well-made", "\n", "\r\n", "word ", "!"];
    for seed in seeds(60) {
        let mut rng = Rng::new(seed);
        let text: String = (0..rng.int(0..14)).map(|_| *rng.pick(&BITS)).collect();
        let style = TextStyle::new(12).wrapped(rng.int(1..150)).anchored(Anchor::TOP);
        let plain = drawn(|canvas| canvas.text(&text, (80, 0), style));
        assert!(plain == drawn(|canvas| canvas.rich_text(escaped(&text), (80, 0), style)), "{text:?}");
        let mut assets = App::new("").assets();
        assert_eq!(assets.measure_rich_text(escaped(&text), style), assets.measure(&text, style));
    }
}

#[test]
fn lines_break_after_hyphens_and_between_ideographs_but_not_before_closing_marks() {
    let style = TextStyle::new(12);
    for (text, fits, broken) in [
        ("a well-known cat", "a well-kno", "a well-\nknown cat"),
        ("it is -5", "it is -", "it is\n-5"),
        ("Oui merci !", "Oui merci ", "Oui\nmerci !"),
        ("go 10\u{a0}km", "go 10 k", "go\n10 km"),
        ("a 日本語。", "a 日本語", "a 日本\n語。"),
        ("open a .tmx", "open a .t", "open a\n.tmx"),
    ] {
        let wrapped = style.wrapped(App::new("").assets().measure(fits, style).x);
        assert!(
            drawn(|canvas| canvas.text(text, (0, 0), wrapped)) == drawn(|canvas| canvas.text(broken, (0, 0), style)),
            "{text}"
        );
    }
}

#[test]
fn the_small_sizes_are_as_asked_and_have_every_letter() {
    let mut assets = App::new("").assets();
    let heights = [1, 6, 8, 10, 12, 14, 16, 20, 24].map(|size| assets.measure("A", TextStyle::new(size)).y);
    assert_eq!(heights, [6.0, 6.0, 8.0, 12.0, 12.0, 12.0, 16.0, 24.0, 24.0]);
    let is_missing = |letter: char, size: u32| {
        let [own, missing] =
            [letter, '\u{fffd}'].map(|letter| drawn(|canvas| canvas.text(letter, (0, 0), TextStyle::new(size))));
        own == missing
    };
    for letter in ('!'..'ș').step_by(3).chain("←♥★…€".chars()) {
        assert_eq!(is_missing(letter, 8), is_missing(letter, 12), "{letter}");
    }
}
