use pixhop::prelude::*;

use crate::support::{letter, picture, scene, seeds};

#[test]
fn sprites_are_flipped_scaled_turned_tinted_and_blended() {
    let changes: [fn(&mut Sprite); 18] = [
        |_| (),
        |sprite| sprite.flip_x = true,
        |sprite| sprite.flip_y = true,
        |sprite| sprite.scale *= 2.0,
        |sprite| sprite.scale = Vec2::new(-2.5, 1.0),
        |sprite| (sprite.scale, sprite.filter) = (Vec2::ONE * 2.0, Filter::Bilinear),
        |sprite| sprite.rotation = 90.0,
        |sprite| (sprite.rotation, sprite.scale) = (30.0, Vec2::ONE * 1.5),
        |sprite| (sprite.rotation, sprite.scale, sprite.filter) = (30.0, Vec2::ONE * 1.5, Filter::Bilinear),
        |sprite| (sprite.rotation, sprite.anchor) = (45.0, Anchor::BOTTOM_LEFT),
        |sprite| (sprite.flip_x, sprite.anchor) = (true, Anchor::TOP_LEFT),
        |sprite| (sprite.flip_x, sprite.rotation) = (true, 20.0),
        |sprite| sprite.tint = Color::YELLOW,
        |sprite| sprite.opacity = 0.5,
        |sprite| sprite.blend = Blend::Add,
        |sprite| sprite.blend = Blend::Multiply,
        |sprite| sprite.visible = false,
        |sprite| *sprite = Sprite::block((30, 8), Color::ORANGE).at(sprite.position),
    ];
    let load = move |assets: &mut Setup| {
        let image = assets.add_image(&letter());
        let mut sprites: Group = (0..18).map(|n| Sprite::new(image).at((30 + n % 6 * 60, 30 + n / 6 * 60))).collect();
        sprites.iter_mut().zip(changes).for_each(|(sprite, change)| change(sprite));
        sprites
    };
    let mut run = scene((360, 180), load, |sprites, canvas| {
        canvas.clear(Color::hex(0x607080));
        canvas.draw(sprites);
        for sprite in sprites.iter() {
            canvas.rect_outline(sprite.rect().inflated((4, 4)), 1.0, Color::GREEN.faded(0.4));
            canvas.circle(sprite.position, 2.0, Color::BLACK);
        }
    });
    run.check_picture(picture("sprites")).unwrap();
}

#[test]
fn shapes_panels_clips_and_a_split_screen() {
    let load = |assets: &mut Setup| {
        let image = assets.add_image(&Pixels::new(12, 12, Color::TRANSPARENT));
        assets.paint(image, |canvas| {
            canvas.circle((6, 6), 6.0, Color::WHITE);
            canvas.circle((6, 6), 4.0, Color::BLUE);
        });
        assets.nine_slice(image, (5, 5, 2, 2)).unwrap()
    };
    let mut run = scene((360, 200), load, |panel, canvas| {
        let glass = Color::YELLOW.faded(0.5);
        let star = |x| {
            (0..10)
                .map(|n| Vec2::from((x, 30)) + Vec2::from_angle(f64::from(n * 36 - 90)) * f64::from(26 - n % 2 * 15))
                .collect::<Vec<_>>()
        };
        canvas.clear(Color::hex(0x304050));
        canvas.rect((5, 5, 50, 50), glass);
        canvas.rect_outline((65, 5, 50, 50), 6.0, glass);
        canvas.circle((150, 30), 25.0, glass);
        canvas.circle_outline((210, 30), 25.0, 4.0, glass);
        canvas.polygon(&star(270), glass);
        canvas.polygon_outline(&star(330), 4.0, glass);
        for (x, width) in [(30, 1.0), (90, 2.0), (150, 5.0)] {
            let center = Vec2::from((x, 90));
            (0..12)
                .map(|n| Vec2::from_angle(f64::from(n * 30)))
                .for_each(|way| canvas.line(center + way * 12.0, center + way * 26.0, width, glass));
        }
        canvas.nine_slice(panel, (185, 70, 70, 40));
        canvas.nine_slice(panel, (260, 70, 6, 40));
        canvas.within((280, 70, 60, 30), |canvas| {
            canvas.blended(Blend::Add, |canvas| canvas.circle((300, 90), 30.0, Color::RED))
        });
        for (x, zoom) in [(5, 1.0), (185, 2.5)] {
            let mut camera = Camera::new((x, 125, 170, 70));
            (camera.center, camera.zoom) = (Vec2::new(270.0, 30.0), zoom);
            canvas.view(&camera, |canvas| {
                canvas.clear(Color::SKY);
                canvas.tinted(Color::RED, |canvas| canvas.polygon(&star(270), Color::WHITE));
            });
        }
    });
    run.check_picture(picture("shapes")).unwrap();
}

#[test]
fn tiles_from_an_unpadded_atlas_show_no_seam_or_neighbour_at_any_offset_or_zoom() {
    let load = |assets: &mut Setup| {
        let is_middle = |x, y| x / 7 == 1 && y / 7 == 1;
        let atlas =
            assets.add_image(&Pixels::from_fn(21, 21, |x, y| if is_middle(x, y) { Color::GREEN } else { Color::RED }));
        let mut tiles = TileMap::new(&assets.cut_grid(atlas, (7, 7)).unwrap(), 300, 300);
        (0..300 * 300).for_each(|cell| tiles.set(cell % 300, cell / 300, Some(4)));
        tiles.position = Vec2::new(-1000.3, -1000.6);
        (Camera::new(assets.screen()), tiles)
    };
    let mut run = scene((96, 64), load, |(camera, tiles), canvas| {
        canvas.clear(Color::BLUE);
        canvas.view(camera, |canvas| canvas.draw(tiles));
    });
    for seed in seeds(100) {
        let (mut rng, camera) = (Rng::new(seed), &mut run.game.state.0);
        (camera.center, camera.zoom) = (rng.point_in((-300, -300, 600, 600)), rng.float(0.3..2.5).powi(2));
        assert!(run.screenshot() == Pixels::new(96, 64, Color::GREEN), "seed {seed}");
    }
}

#[test]
fn wild_numbers_never_panic_or_stall_and_leave_nothing_behind() {
    const WILD: [f64; 12] =
        [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -1e300, 3e9, -3e9, 1e-300, 0.0, -5.0, 1.0, 20.0];
    let load = |assets: &mut Setup| {
        let image = assets.add_image(&letter());
        let mut tiles = TileMap::new(&[image], 9, 9);
        tiles.set(0, 0, Some(0));
        (None, image, assets.nine_slice(image, (4, 4, 4, 4)).unwrap(), tiles)
    };
    let mut run = scene((64, 64), load, |(seed, image, panel, tiles), canvas| {
        canvas.clear(Color::SKY);
        let Some(mut rng) = seed.map(Rng::new) else { return };
        let mut wild = || if rng.chance(0.7) { rng.float(0.5..30.0) } else { *rng.pick(&WILD) };
        let mut camera = Camera::new(canvas.screen());
        (camera.center, camera.zoom) = (Vec2::new(wild(), wild()), wild());
        canvas.view(&camera, |canvas| {
            let mut sprite = Sprite::new(*image).at((wild(), wild())).animated(wild());
            canvas.draw(&sprite);
            (sprite.scale, sprite.opacity) = (Vec2::new(wild(), wild()), wild());
            canvas.draw(&sprite);
            sprite.rotation = wild();
            canvas.draw(&sprite);
            canvas.rect_outline((wild(), wild(), wild(), wild()), wild(), Color::RED);
            canvas.circle_outline((wild(), wild()), wild(), wild(), Color::RED);
            canvas.polygon_outline(&[0; 3].map(|_| Vec2::new(wild(), wild())), wild(), Color::RED);
            canvas.nine_slice(panel, (wild(), wild(), wild(), wild()));
            canvas.text("Wild words", (wild(), wild()), TextStyle::new(wild()).wrapped(wild()));
            canvas.draw(&Backdrop::new(*image, wild()).at((wild(), wild())));
            canvas.within((wild(), wild(), wild(), wild()), |canvas| {
                canvas.at((wild(), wild()), |canvas| canvas.draw(tiles))
            });
        });
    });
    for seed in seeds(1000) {
        run.game.state.0 = Some(seed);
        run.draw();
    }
    run.game.state.0 = None;
    assert!(run.screenshot() == Pixels::new(64, 64, Color::SKY));
}
