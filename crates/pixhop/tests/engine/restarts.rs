//! What a restart keeps, and what it takes away.

use pixhop::prelude::*;

/// Paints its image on `down`, and restarts on `jump`.
struct Painter {
    image: Image,
}

impl Game for Painter {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.pressed("down") {
            tick.paint(self.image, |canvas| canvas.clear(Color::RED));
        }
        if tick.input.pressed("jump") {
            tick.restart();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.image(self.image, (0, 0));
    }
}

fn start(mut image: impl FnMut(&mut Setup) -> Result<Image> + 'static) -> Run<Painter> {
    App::new("Test")
        .size(8, 8)
        .folder("tests/fixtures")
        .start(move |setup| Ok(Painter { image: image(setup)? }))
        .unwrap()
}

/// Paints the image, restarts, and checks that the screen is as it was at first.
#[track_caller]
fn assert_a_restart_undoes_paint(mut run: Run<Painter>) {
    let at_first = run.screenshot();
    for _ in 0..3 {
        assert_eq!(run.hold("down", 1).screenshot(), Pixels::new(8, 8, Color::RED));
        assert_eq!(run.hold("jump", 1).screenshot(), at_first);
    }
}

#[test]
fn paint_is_undone_on_every_kind_of_image() {
    assert_a_restart_undoes_paint(start(|setup| setup.image("tiles.png")));
    assert_a_restart_undoes_paint(start(|setup| Ok(setup.frames("tiles.png", (9, 9))?[1])));
    assert_a_restart_undoes_paint(start(|setup| {
        Ok(setup.sheet("hero.aseprite")?.frames().map(|frame| setup.scaled(frame, 4.0)).next().unwrap())
    }));
    assert_a_restart_undoes_paint(start(|setup| Ok(setup.add_image(&Pixels::new(8, 8, Color::BLUE)))));
    assert_a_restart_undoes_paint(start(|setup| Ok(setup.painted((8, 8), |canvas| canvas.clear(Color::BLUE)))));
}

#[test]
fn what_the_builder_paints_is_painted_once_and_not_once_more_for_each_restart() {
    assert_a_restart_undoes_paint(start(|setup| {
        let tiles = setup.image("tiles.png")?;
        setup.paint(tiles, |canvas| canvas.clear(Color::BLUE.faded(0.5)));
        setup.cut(tiles, (1, 1, 8, 8))
    }));
}

#[test]
fn a_part_is_cut_from_what_this_build_painted() {
    let mut colors = [Color::BLUE, Color::GREEN].into_iter();
    let mut run = start(move |setup| {
        let tiles = setup.image("tiles.png")?;
        setup.paint(tiles, |canvas| canvas.clear(colors.next().unwrap()));
        setup.cut(tiles, (0, 0, 8, 8))
    });
    assert_eq!(run.screenshot().get(0, 0), Color::BLUE);
    assert_eq!(run.hold("jump", 1).screenshot().get(0, 0), Color::GREEN);
}

#[test]
fn an_image_that_the_builder_makes_only_once_outlasts_any_number_of_restarts() {
    let mut kept = None;
    let mut shade = 0;
    let mut run = start(move |setup| {
        shade += 1;
        setup.add_image(&Pixels::new(1000, 1000, Color::rgb(shade, 0, 0)));
        Ok(*kept.get_or_insert_with(|| setup.add_image(&Pixels::new(8, 8, Color::BLUE))))
    });
    for _ in 0..12 {
        assert_eq!(run.hold("jump", 1).screenshot(), Pixels::new(8, 8, Color::BLUE));
    }
}

#[test]
fn old_images_are_freed_and_their_handles_show_nothing_and_harm_nothing() {
    const SIDE: u32 = 1000;
    let mut shade = 0;
    let mut run = start(move |setup| {
        shade += 1;
        Ok(setup.add_image(&Pixels::new(SIDE, SIDE, Color::rgb(shade, 0, 0))))
    });
    let mut old_images = Vec::new();
    for _ in 0..20 {
        old_images.push(run.game.image);
        run.hold("jump", 1);
    }
    // Each takes 4 MB. One stays for the first build, and three more fit in the 16 MB that are spare.
    let kept: Vec<bool> = old_images.iter().map(|&image| run.assets().pixels(image).width() == SIDE).collect();
    assert_eq!(kept, (0..20).map(|build| build < 4).collect::<Vec<_>>());

    let newest = run.game.image;
    run.game.image = old_images[10];
    assert_eq!(run.hold("down", 1).screenshot(), Pixels::new(8, 8, Color::BLACK));
    assert_eq!(run.assets().pixels(newest).get(0, 0), Color::rgb(21, 0, 0));
}

#[test]
fn an_image_that_is_kept_from_the_first_build_loses_its_paint_and_is_apart_from_its_copies() {
    let blue = Pixels::new(8, 8, Color::BLUE);
    let mut kept = None;
    let pixels = blue.clone();
    assert_a_restart_undoes_paint(start(move |setup| Ok(*kept.get_or_insert_with(|| setup.add_image(&pixels)))));

    let mut kept = None;
    let mut run = start(move |setup| {
        let clean = *kept.get_or_insert_with(|| setup.add_image(&blue));
        let copy = setup.add_image(&blue);
        setup.paint(copy, |canvas| canvas.clear(Color::GREEN));
        Ok(clean)
    });
    assert_eq!(run.hold("jump", 1).screenshot().get(0, 0), Color::BLUE);
}

#[test]
fn ever_new_copies_of_a_loaded_image_are_freed_too() {
    let mut side = 1000.0;
    let mut run = start(move |setup| {
        side += 1.0;
        let tiles = setup.image("tiles.png")?;
        Ok(setup.scaled(tiles, side / tiles.size().x.max(tiles.size().y)))
    });
    let mut old_images = Vec::new();
    for _ in 0..30 {
        old_images.push(run.game.image);
        run.hold("jump", 1);
    }
    let bytes: usize = old_images.iter().map(|&image| run.assets().pixels(image).rgba().len()).sum();
    assert!(bytes < 40 << 20, "{bytes}");
}

#[test]
fn what_a_test_paints_between_ticks_stays_when_the_game_paints_too() {
    let mut run = start(|setup| Ok(setup.add_image(&Pixels::new(8, 8, Color::BLUE))));
    let tiles = run.assets().image("tiles.png").unwrap();
    run.assets().paint(tiles, |canvas| canvas.clear(Color::GREEN));
    assert_eq!(run.hold("down", 1).assets().pixels(tiles).get(0, 0), Color::GREEN);
}
