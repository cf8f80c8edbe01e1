use pixhop::prelude::*;

use crate::support::{blank, letter, scene};

fn folder_with_letter() -> (tempfile::TempDir, App) {
    let folder = tempfile::tempdir().unwrap();
    let mut run = scene((16, 24), |assets| assets.add_image(&letter()), |&image, canvas| canvas.image(image, (0, 0)));
    run.save_screenshot(folder.path().join("Art/Letter.png")).unwrap();
    let app = App::new("Test").folder(folder.path());
    (folder, app)
}

#[test]
fn an_image_is_read_once_and_shared() {
    let (folder, app) = folder_with_letter();
    let mut run = blank(app);
    let frames = run.assets().frames("Art/Letter.png", (8, 12)).unwrap();
    drop(folder);
    assert_eq!(run.assets().frames("Art/Letter.png", (8, 12)).unwrap(), frames);
    assert_eq!((frames.len(), run.assets().pixels(frames[1])), (4, letter().cut(8, 0, 8, 12)));
}

#[test]
fn a_colour_key_becomes_transparent_and_a_windows_path_is_found() {
    let (_folder, app) = folder_with_letter();
    let mut run = blank(app);
    let image = run.assets().keyed_image("art\\letter.PNG", Color::BLACK).unwrap();
    assert_eq!(run.assets().pixels(image), letter());
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let (folder, app) = folder_with_letter();
    let whole = std::fs::read(folder.path().join("Art/Letter.png")).unwrap();
    std::fs::write(folder.path().join("half.png"), &whole[..whole.len() / 2]).unwrap();
    std::fs::write(folder.path().join("text.png"), "hello").unwrap();
    let mut run = blank(app);
    let assets = run.assets();
    for (error, expected) in [
        (
            assets.image("Art/Leter.png").err(),
            "Leter.png: not found: no file is called \"Leter.png\"; did you mean \"Letter.png\"?",
        ),
        (assets.image("half.png").err(), "half.png: cannot read the image"),
        (assets.image("text.png").err(), "text.png: not a PNG, JPEG, BMP or GIF image"),
        (assets.font("text.png").err(), "text.png: not a TrueType or OpenType font"),
        (
            assets.frames("Art/Letter.png", (32, 0)).err(),
            "Letter.png: cannot cut 32x0 pixels at 0, 0 from an image of 16x24",
        ),
    ] {
        let message = error.unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn editing_or_painting_an_image_repaints_it_and_leaves_its_copy() {
    let load = |assets: &mut Setup| {
        let image = assets.add_image(&Pixels::new(8, 8, Color::RED));
        let pixels = assets.pixels(image);
        [image, assets.add_image(&pixels)]
    };
    let mut run = scene((64, 8), load, |images, canvas| {
        (0..).step_by(32).zip(images).for_each(|(x, &image)| canvas.image(image, (x, 0)))
    });
    run.game.update = |images, tick| {
        tick.edit(images[0], |pixels| pixels.set(0, 0, Color::GREEN));
        tick.paint(images[0], |canvas| canvas.rect((4, 0, 4, 8), Color::BLUE));
    };
    run.draw();
    assert_eq!(pixhop::tooling::repainted_pixels(run.wait(1)), 64);
    let shown = run.screenshot();
    assert_eq!(
        [0, 1, 4, 32, 36].map(|x| shown.get(x, 0)),
        [Color::GREEN, Color::RED, Color::BLUE, Color::RED, Color::RED]
    );
}

#[test]
fn an_image_can_be_typed_or_painted() {
    let mut assets = App::new("Test").assets();
    let painted = assets.painted((3, 2), |canvas| canvas.rect((1, 0, 2, 1), Color::RED));
    assert_eq!(assets.pixels(painted), Pixels::from_text("\n.##\r\n.", &[('#', Color::RED)]));
    assert_eq!(
        Grid::find_in_text((8, 4), "\no.\n.o", 'o').collect::<Vec<_>>(),
        [(0, 0, 8, 4), (8, 4, 8, 4)].map(Rect::from)
    );
}
