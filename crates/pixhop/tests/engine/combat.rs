//! Frames and their boxes, flashes, dashes, hit-stop, particles, tweens and scripts.

use pixhop::prelude::*;

use crate::support::{Fixtures, Toy, letter, logic, picture, scene};

/// For each tick, the frame that is shown and what has just begun (+) or ended (-). The clip is `c`.
fn story(seconds_a_frame: f64, shape: fn(Clip) -> Clip, ticks: u64) -> String {
    let update = |(sprite, story): &mut (Sprite, String), tick: &mut Tick| {
        sprite.update(tick);
        *story += &format!(" {}", sprite.frame(tick));
        for (frame, letter) in ["x", "y", "z"].into_iter().enumerate() {
            story.extend(sprite.ended_frame(tick, frame).then(|| format!("-{letter}")));
            story.extend(sprite.began_frame(tick, frame).then(|| format!("+{letter}")));
        }
        story.extend(sprite.ended_clip(tick).then_some("-c"));
        story.extend(sprite.began_clip(tick).then_some("+c"));
    };
    let build = move |setup: &mut Setup| {
        let frames = [0; 3].map(|_| setup.add_image(&letter()));
        Ok(Toy {
            state: (Sprite::new(shape(setup.clip(&frames, seconds_a_frame))), String::new()),
            update,
            draw: |_, _| (),
        })
    };
    App::new("Test").start(build).unwrap().wait(ticks).game.state.1.trim().to_owned()
}

#[test]
fn a_sprite_says_when_a_frame_or_its_clip_begins_and_ends() {
    let two_ticks = 2.0 / 60.0;
    assert_eq!(story(two_ticks, |clip| clip, 7), "0+x+c 1-x+y 1 2-y+z 2 0+x-z-c+c 0");
    assert_eq!(story(two_ticks, Clip::once, 8), "0+x+c 1-x+y 1 2-y+z 2 2-z-c 2 2");
    assert_eq!(story(two_ticks, Clip::ping_pong, 8), "0+x+c 1-x+y 1 2-y+z 2 1+y-z 1 0+x-y-c+c");
    let there_and_back = "0+x+c 1-x+y 1 2-y+z 2 1+y-z 1 0+x-y 0 0-x-c 0";
    assert_eq!(story(two_ticks, |clip| clip.ping_pong().once(), 11), there_and_back);
    assert_eq!(story(0.5 / 60.0, Clip::once, 2), "2-x+x-y+y+z+c 2-z-c");
}

#[test]
fn a_slice_follows_the_frame_and_is_mirrored_with_the_sprite() {
    let files = Fixtures::new();
    files.write("duel.png", std::fs::read(files.path("tiles.png")).unwrap());
    let frame = r#"{"filename": "f", "frame": {"x": 0, "y": 0, "w": 10, "h": 8}, "duration": 100}"#;
    let keys = r#"{"frame": 1, "bounds": {"x": 6, "y": 1, "w": 4, "h": 2}, "pivot": {"x": 1, "y": 1}},
        {"frame": 2, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}}"#;
    let slices = format!(r#""slices": [{{"name": "sword", "keys": [{keys}]}}]"#);
    files.write(
        "duel.json",
        format!(r#"{{"frames": [{frame}, {frame}, {frame}], "meta": {{"image": "duel.png", {slices}}}}}"#),
    );
    let build = |setup: &mut Setup| {
        let sheet = setup.sheet("duel.json")?;
        assert!(sheet.slice_id("sord").unwrap_err().to_string().contains("did you mean"));
        let update = |(sprite, id, seen): &mut (Sprite, SliceId, Option<(Rect, Vec2)>), tick: &mut Tick| {
            sprite.update(tick);
            *seen = sprite.slice(tick, *id).map(|slice| (slice.rect, slice.pivot.unwrap()));
        };
        Ok(Toy {
            state: (Sprite::new(sheet.whole()).at((100, 50)), sheet.slice_id("sword")?, None),
            update,
            draw: |_, _| (),
        })
    };
    let mut run = files.app().start(build).unwrap();
    assert_eq!(run.wait(5).game.state.2, None);
    assert_eq!(run.wait(1).game.state.2, Some((Rect::new(101.0, 47.0, 4.0, 2.0), Vec2::new(102.0, 48.0))));
    run.game.state.0.flip_x = true;
    assert_eq!(run.wait(1).game.state.2, Some((Rect::new(95.0, 47.0, 4.0, 2.0), Vec2::new(98.0, 48.0))));
    assert_eq!(run.wait(5).game.state.2, None);
}

#[test]
fn a_flash_an_outline_and_a_palette_work_on_any_sprite_and_follow_an_edit() {
    let load = |setup: &mut Setup| (setup.add_image(&letter()), setup.palette(&[(Color::hex(0xd04030), Color::GREEN)]));
    let mut run = scene((150, 80), load, |&(image, palette), canvas| {
        for (y, plain) in [(15, Sprite::new(image)), (55, Sprite::new(image).rotated(30.0).scaled(1.25))] {
            let mut sprites = [10, 40, 70, 100, 130].map(|x| plain.clone().at((x, y)));
            sprites[0].flash = Color::YELLOW;
            sprites[1].outline = Color::CYAN;
            sprites[2].palette = Some(palette);
            sprites[3].flash = Color::WHITE.faded(0.5);
            sprites[3].flip_x = true;
            sprites[4] = Sprite::block((10, 10), Color::RED).at((130, y));
            sprites[4].outline = Color::WHITE;
            canvas.draw(&Group::from_iter(sprites));
        }
    });
    run.check_picture(picture("sprite-effects")).unwrap();
    let shown = run.screenshot();
    assert_eq!([(2, 3), (31, 3), (62, 3)].map(|(x, y)| shown.get(x, y)), [Color::YELLOW, Color::CYAN, Color::GREEN]);
    let image = run.game.state.0;
    run.assets().edit(image, |pixels| pixels.set(0, 0, Color::TRANSPARENT));
    assert_eq!(run.screenshot().get(2, 3), Color::BLACK);
}

fn ledge() -> (World, Platformer) {
    let mut world = World::new();
    world.add(Solid::block((-500, 14, 520, 10)));
    let mut hero = Platformer::new((0, 0, 10, 14), 40.0, 0.3, 100.0);
    hero.update(&world, Controls::default());
    (world, hero)
}

fn holding(run: f64, jumps: bool) -> Controls {
    let mut controls = Controls::default();
    controls.run = run;
    controls.jump_pressed = jumps;
    controls.jump_held = jumps;
    controls
}

#[test]
fn a_dash_goes_straight_for_its_time_and_the_coyote_timer_runs_on() {
    for (ticks_before_the_jump, can_jump) in [(5, true), (14, false)] {
        let (world, mut hero) = ledge();
        hero.dash((600, 0), 0.25);
        for _ in 0..ticks_before_the_jump {
            hero.update(&world, holding(-1.0, false));
        }
        assert_eq!(hero.body.rect().top_left(), Vec2::from((10 * ticks_before_the_jump, 0)));
        assert!(hero.is_dashing() && !hero.faces_left());
        assert_eq!(hero.update(&world, holding(0.0, true)).jumped, can_jump);
        assert!(!hero.is_dashing() && hero.body.velocity.x == 100.0);
    }
}

#[test]
fn a_knock_back_keeps_its_speed_against_the_keys_and_still_falls() {
    let (world, mut hero) = ledge();
    hero.knock_back((-240, -100), 0.5);
    let heights: Vec<f64> =
        (0..30).map(|tick| (hero.update(&world, holding(1.0, tick < 20)), hero.body.rect().y).1).collect();
    assert!(heights[5] < 0.0 && heights[29] == 0.0);
    assert_eq!((hero.body.rect().x, hero.faces_left()), (-120.0, false));
    hero.face(-1.0);
    assert!(hero.faces_left());

    let mut walker = TopDown::new((0, 0, 10, 10), 60.0);
    walker.knock_back((-240, 0), 0.5);
    for _ in 0..31 {
        walker.update(&World::new(), (0, 1));
    }
    assert_eq!((walker.body.rect().top_left(), walker.is_dashing()), (Vec2::new(-120.0, 1.0), false));
}

#[test]
fn a_hero_says_when_it_slides_down_a_wall() {
    let mut world = World::new();
    world.add(Solid::block((10, -500, 10, 1000)));
    let mut hero = Platformer::new((0, 0, 10, 14), 40.0, 0.3, 100.0);
    hero.wall_jump = true;
    let slides = [1.0, 0.0, 1.0].map(|run| (hero.update(&world, holding(run, false)), hero.is_wall_sliding()).1);
    assert_eq!(slides, [true, false, true]);
}

#[test]
fn hit_stop_and_slow_motion_change_no_tick_of_a_run() {
    let files = Fixtures::new();
    files.write("run", "pixhop-replay 1\n2 +jump -jump +jump -jump\n9 +jump\nend 20");
    let traces = ["0", "1"].map(|slows| {
        let build = |setup: &mut Setup| {
            let update = |slows: &mut u32, tick: &mut Tick| {
                if tick.input.pressed("jump") {
                    tick.freeze(0.1 * f64::from(*slows));
                    tick.slow_down(0.3, f64::from(*slows));
                }
            };
            Ok(Toy { state: setup.setting("slows").unwrap(), update, draw: |_, _| () })
        };
        let [replay, record] = ["run", "again"].map(|name| files.path(name).display().to_string());
        let app = files.app().setting("slows", slows).args([
            "--headless",
            "--fps=60",
            "--replay",
            &replay,
            "--record",
            &record,
        ]);
        app.try_run(build).unwrap();
        files.text("again").replace(&format!("slows {slows}"), "")
    });
    assert_eq!(traces[0], traces[1]);
}

#[test]
fn an_emitter_gives_its_count_each_second_in_its_fan() {
    let mut run =
        scene((200, 200), |setup| setup.add_image(&Pixels::new(1, 1, Color::WHITE)), |_, canvas| canvas.particles());
    run.game.update = |&mut dot, tick| {
        let burst = Burst::new(Color::RED, 25, 80.0).showing(dot).scaling(1.0, 1.0).fading_to(Color::BLUE).lasting(9.0);
        tick.emit(burst.aimed(-45.0, 60.0), (100, 100));
    };
    run.wait(60).game.update = |_, _| ();
    let shown = run.wait(10).screenshot();
    let lit: Vec<_> =
        (0..200 * 200).map(|at| (at % 200, at / 200)).filter(|&(x, y)| shown.get(x, y) != Color::BLACK).collect();
    assert_eq!(lit.len(), 25);
    assert!(lit.iter().all(|&(x, y)| x >= 100 && y < 100 && shown.get(x, y).r > 150 && shown.get(x, y).b > 0));
}

#[test]
fn every_ease_goes_from_start_to_end_with_no_jump() {
    use Ease::*;
    for ease in [SineIn, SineOut, SineInOut, CubicIn, CubicOut, CubicInOut, WindUp, Bounce, Elastic] {
        let shares: Vec<f64> = (0..=1000).map(|step| ease.at(f64::from(step) / 1000.0)).collect();
        assert_eq!([shares[0], shares[1000]], [0.0, 1.0]);
        assert!(shares.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{ease:?}");
    }
    assert_eq!(
        [CubicIn.at(0.5), CubicInOut.at(0.25), WindUp.at(0.5), Bounce.at(1.5 / 2.75)],
        [0.125, 0.0625, -0.125, 0.75]
    );
    let mut glide = Tween::between(Vec2::ZERO, Vec2::new(8.0, -4.0), 2.0 / 60.0, Linear);
    glide.update();
    assert_eq!(glide.value(), Vec2::new(4.0, -2.0));
}

#[test]
fn a_script_that_repeats_keeps_its_beat() {
    let script = Script::new().then('a').wait(2.0 / 60.0).then('b').wait(1.0 / 60.0).repeating();
    let mut run = logic((script, String::new()), |(script, heard), _| {
        heard.extend(script.update());
        heard.push('.');
    });
    assert_eq!(run.wait(7).game.state.1, "a..b.a..b.a.");
    let mut hurried = Script::new().then(1).then(2).repeating();
    assert_eq!([hurried.update(), hurried.update()], [[1, 2], [1, 2]]);
}
