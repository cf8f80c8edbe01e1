//! What is remembered from frame to frame, or worked out a quicker way, gives the same result as the plain way.

use pixhop::prelude::*;

use crate::support::{Toy, letter, scene, seeds};

/// By then everything that is drawn on each frame has been copied.
const FRAMES_TO_SETTLE: u32 = 20;
const ZOOMS: [f64; 7] = [1.0, 1.0, 2.0, 3.0, 1.5, 0.5, 1.37];

fn color(rng: &mut Rng) -> Color {
    let opacity = *rng.pick(&[1.0, 1.0, 1.0, 0.6]);
    Color::hex(rng.int(0..0xff_ffff) as u32).faded(opacity)
}

fn camera(rng: &mut Rng, screen: Rect) -> Camera {
    let mut camera = Camera::new(screen.inflated((-*rng.pick(&[0, 20]), 0)));
    camera.zoom = *rng.pick(&ZOOMS);
    camera.center = rng.point_in((0, 0, 60, 40));
    camera
}

#[track_caller]
fn looks_the_same_once_settled<S>(mut run: Run<Toy<S>>, seed: u64) {
    let first = run.screenshot();
    for _ in 0..FRAMES_TO_SETTLE {
        run.draw();
    }
    assert!(run.screenshot() == first, "seed {seed}");
}

#[test]
fn a_text_that_is_drawn_often_keeps_its_pixels() {
    for seed in seeds(150) {
        let load = move |setup: &mut Setup| {
            let mut rng = Rng::new(seed);
            let anchor = *rng.pick(&[Anchor::TOP_LEFT, Anchor::CENTER, Anchor::BOTTOM_RIGHT]);
            let mut style = TextStyle::new(rng.int(8..40)).color(color(&mut rng)).anchored(anchor);
            if rng.chance(0.6) {
                style = style.outlined(color(&mut rng));
            }
            if rng.chance(0.5) {
                style = style.wrapped(rng.int(20..120));
            }
            let tint = if rng.chance(0.3) { color(&mut rng) } else { Color::WHITE };
            (camera(&mut rng, setup.screen()), rng.point_in((0, 0, 60, 40)), style, tint)
        };
        let run = scene((160, 120), load, |&(ref camera, position, style, tint), canvas| {
            canvas.clear(Color::SKY);
            canvas.view(camera, |canvas| canvas.tinted(tint, |canvas| canvas.text("Hé, -128\nj q", position, style)));
        });
        looks_the_same_once_settled(run, seed);
    }
}

#[test]
fn a_sprite_that_is_drawn_often_keeps_its_pixels() {
    for seed in seeds(150) {
        let load = move |setup: &mut Setup| {
            let mut rng = Rng::new(seed);
            let image = setup.add_image(&letter());
            let mut sprite = Sprite::new(image).at(rng.point_in((0, 0, 60, 40))).scaled(rng.float(0.5..9.0));
            sprite.flip_x = rng.chance(0.5);
            sprite.filter = *rng.pick(&[Filter::Nearest, Filter::Bilinear]);
            sprite.tint = color(&mut rng);
            (camera(&mut rng, setup.screen()), sprite)
        };
        let run = scene((160, 120), load, |(camera, sprite), canvas| canvas.view(camera, |canvas| canvas.draw(sprite)));
        looks_the_same_once_settled(run, seed);
    }
}

#[test]
fn edits_and_paintings_give_what_they_would_on_a_fresh_copy_of_the_image() {
    fn change(assets: &mut Assets, image: Image, mut rng: Rng) {
        let [x, y] = [rng.int(0..160) as u32, rng.int(0..50) as u32];
        let color = color(&mut rng);
        match rng.int(0..12) {
            0 => assets.edit(image, |pixels| *pixels = Pixels::new(150, 40, color)),
            1 => assets.edit(image, |pixels| *pixels = pixels.clone()),
            2 => assets.edit(image, |pixels| pixels.erase_color(pixels.get(x, y))),
            3 | 4 => assets.edit(image, |pixels| pixels.paste(&letter(), x, y)),
            5..8 => assets.edit(image, |pixels| pixels.set(x, y, pixels.get(y, y).lerp(color, 0.5))),
            _ => assets.paint(image, |canvas| canvas.circle((x, y), rng.float(0.0..30.0), color)),
        }
    }
    let draw = |&image: &Image, canvas: &mut Canvas| {
        canvas.image(image, (-5, 3));
        canvas.draw(&Sprite::new(image).at((80, 90)).scaled(2.0));
    };
    let showing = |pixels: Pixels| scene((160, 120), move |setup| setup.add_image(&pixels), draw);
    for seed in seeds(20) {
        let mut run = showing(Pixels::new(150, 40, Color::BROWN));
        let image = run.game.state;
        for step in 0..30 {
            let mut fresh = showing(run.assets().pixels(image));
            let copy = fresh.game.state;
            change(run.assets(), image, Rng::new(seed * 100 + step));
            change(fresh.assets(), copy, Rng::new(seed * 100 + step));
            assert!(run.assets().pixels(image) == fresh.assets().pixels(copy), "seed {seed}, step {step}");
            assert!(run.screenshot() == fresh.screenshot(), "seed {seed}, step {step}");
            for _ in 0..step % 10 {
                run.draw();
            }
        }
    }
}

#[test]
fn a_large_group_is_drawn_by_layer_then_height_then_order() {
    for seed in seeds(10) {
        let sprites = move || {
            let mut rng = Rng::new(seed);
            let mut sprites = Vec::new();
            for _ in 0..600 {
                let size = (rng.int(1..30) * 2, rng.int(1..30) * 2);
                let mut sprite = Sprite::block(size, color(&mut rng)).at((rng.int(-20..180), rng.int(-20..140)));
                sprite.layer = rng.int(-2..2);
                sprites.push(sprite);
            }
            // These are too far from the rest for the quick way of sorting.
            if seed % 2 == 0 {
                sprites[0].layer = i32::MIN;
                sprites[1].position.y = 1e12;
            }
            sprites
        };
        let mut sorted = sprites();
        sorted.sort_by_key(|sprite| (sprite.layer, sprite.rect().bottom() as i64));
        let mut by_hand = scene(
            (160, 120),
            |_| sorted,
            |sprites, canvas| {
                for sprite in sprites {
                    canvas.draw(sprite);
                }
            },
        );
        let group = move |_: &mut Setup| Group::from_iter(sprites()).sorted_by_y();
        let mut grouped = scene((160, 120), group, |group, canvas| canvas.draw(group));
        assert!(grouped.screenshot() == by_hand.screenshot(), "seed {seed}");
    }
}

#[test]
fn the_pairs_in_a_packed_crowd_are_those_that_overlap() {
    for seed in seeds(20) {
        let mut rng = Rng::new(seed);
        let mut crowd = Group::new();
        for _ in 0..rng.int(2..400) {
            let side = *rng.pick(&[12.0, 12.0, 12.0, 3.0, 15.9, 40.0, 300.0]);
            let sprite = Sprite::block((side, side), Color::RED).at(rng.point_in((-100, -100, 200, 200)));
            crowd.add(if rng.chance(0.7) { sprite.with_hitbox(Hitbox::Circle(side / 2.0)) } else { sprite });
        }
        let ids: Vec<Id> = crowd.ids().collect();
        let mut expected = Vec::new();
        for (place, &first) in ids.iter().enumerate() {
            for &second in ids[place + 1..].iter().filter(|&&second| crowd[first].overlaps(&crowd[second])) {
                expected.push((first, second));
            }
        }
        assert_eq!(crowd.pairs_within(), expected, "seed {seed}");
    }
}
