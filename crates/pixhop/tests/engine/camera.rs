use pixhop::prelude::*;

use crate::support::{scene, seeds};

fn camera() -> Camera {
    Camera::new(Rect::new(0.0, 0.0, 200.0, 100.0))
}

#[test]
fn it_moves_only_to_keep_its_target_in_the_dead_zone_and_stays_in_bounds() {
    let mut camera = camera();
    camera.dead_zone = Rect::new(50.0, 0.0, 100.0, 100.0);
    camera.bounds = Some(Rect::new(0.0, 0.0, 500.0, 100.0));
    let lefts = [100, 200, 150, 90, 490, 0].map(|x| {
        camera.follow(Rect::from((x, 10, 10, 10)));
        camera.visible().x
    });
    assert_eq!(lefts, [0.0, 60.0, 60.0, 40.0, 300.0, 0.0]);
}

#[test]
fn lag_closes_half_the_gap_in_that_time_and_zoom_is_about_the_centre() {
    let mut camera = camera();
    (camera.lag, camera.zoom) = (0.5, 2.0);
    (0..30).for_each(|_| camera.follow(Vec2::new(300.0, 50.0)));
    assert!((camera.center.x - 200.0).abs() < 1e-9);
    camera.jump_to(Vec2::new(1000.0, 0.0));
    assert_eq!((camera.to_screen((1010, 0)), camera.to_world((120, 50))), ((120, 50).into(), (1010, 0).into()));
}

#[test]
fn still_sprites_never_shift_against_each_other() {
    for seed in seeds(20) {
        let mut rng = Rng::new(seed);
        let far = if seed % 2 == 0 { 0.0 } else { -2e6 };
        let dots: Group = (0..6)
            .map(|n| Sprite::block((2, 2), Color::WHITE).at((far + f64::from(n * 9) + rng.float(0.0..4.0), 0.0)))
            .collect();
        let mut run = scene(
            (200, 100),
            move |_| (camera(), dots),
            |(camera, dots), canvas| canvas.view(camera, |canvas| canvas.draw(dots)),
        );
        run.game.state.0.zoom = *rng.pick(&[1.0, 0.75, 1.5, 1.37]);
        let patterns = (0..10).map(|_| {
            run.game.state.0.center = Vec2::new(far + rng.float(10.0..40.0), 0.0);
            let shown = run.screenshot();
            let lit: Vec<u32> = (0..200).filter(|&x| shown.get(x, 50) == Color::WHITE).collect();
            lit.iter().map(|x| x - lit[0]).collect::<Vec<_>>()
        });
        let patterns: Vec<_> = patterns.collect();
        assert!(patterns[0].len() >= 6 && patterns.iter().all(|pattern| *pattern == patterns[0]), "seed {seed}");
    }
}

#[test]
fn a_backdrop_repeats_and_scrolls_at_its_share() {
    let ramp = |assets: &mut Setup| {
        (
            camera(),
            Backdrop::new(assets.add_image(&Pixels::from_fn(30, 1, |x, _| Color::rgb(x as u8, 9, 0))), 1.0 / 3.0),
        )
    };
    let mut run =
        scene((200, 100), ramp, |(camera, backdrop), canvas| canvas.view(camera, |canvas| canvas.draw(backdrop)));
    run.game.state.0.center.x -= 3012.0;
    let shown = run.screenshot();
    assert!((0..200).all(|x| shown.get(x, 0) == Color::rgb(((x + 16) % 30) as u8, 9, 0)));
}

#[test]
fn a_shake_moves_the_view_and_dies_away() {
    let mut run = scene(
        (200, 100),
        |_| camera(),
        |camera, canvas| canvas.view(camera, |canvas| canvas.rect((90, 40, 9, 9), Color::RED)),
    );
    run.game.update = |_, tick| {
        if tick.number() == 1 {
            tick.shake(6.0, 0.2);
        }
    };
    let still = run.screenshot();
    assert_ne!(run.wait(1).screenshot(), still);
    assert_eq!(run.wait(14).screenshot(), still);
}

/// A white hero who runs for ever, drawn as a rectangle or as a sprite, with a blue line in the sky.
struct Runner {
    world: World,
    hero: Platformer,
    camera: Camera,
    is_sprite: bool,
}

impl Game for Runner {
    fn update(&mut self, tick: &mut Tick) {
        self.hero.update(&self.world, tick.input);
        self.camera.follow(self.hero.body.rect());
    }

    fn draw(&self, canvas: &mut Canvas) {
        let rect = self.hero.body.rect();
        canvas.view(&self.camera, |canvas| {
            canvas.parallax((0, 0), |canvas| canvas.rect((2, 0, 2, 999), Color::BLUE));
            if self.is_sprite {
                canvas.draw(&Sprite::block((10, 14), Color::WHITE).at(rect.center()));
            } else {
                canvas.rect(rect, Color::WHITE);
            }
        });
    }
}

#[test]
fn a_steady_runner_and_the_sky_hold_still_on_the_screen_at_any_lag_and_zoom() {
    for seed in seeds(60) {
        let mut rng = Rng::new(seed);
        let speed = *rng.pick(&[10.0, 45.0, 61.0, 90.0, 100.0, 137.3]);
        let lag = *rng.pick(&[0.0, 0.03, 0.15, 0.35]);
        let zoom = *rng.pick(&[0.5, 1.0, 1.3, 1.5, 2.0, 3.0]);
        let dead_zone = *rng.pick(&[0, 41]);
        let is_sprite = rng.chance(0.5);
        let build = move |setup: &mut Setup| {
            let mut world = World::new();
            world.add(Solid::block((-9000, 100, 18_000, 16)));
            let mut camera = Camera::new(setup.screen());
            camera.lag = lag;
            camera.zoom = zoom;
            camera.dead_zone = camera.dead_zone.inflated((dead_zone, 0));
            Ok(Runner { world, hero: Platformer::new((20, 86, 7, 14), 40.0, 0.4, speed), camera, is_sprite })
        };
        let mut run = App::new("Runner").size(560, 4).start(build).unwrap();
        run.press(*rng.pick(&["left", "right"])).wait(2000);
        let mut places = || {
            let picture = run.wait(1).screenshot();
            [Color::WHITE, Color::BLUE].map(|color| (0..560).find(|&x| picture.get(x, 2) == color).unwrap())
        };
        let first = places();
        for _ in 0..70 {
            assert_eq!(places(), first, "speed {speed}, lag {lag}, zoom {zoom}, as a sprite: {is_sprite}");
        }
    }
}

#[test]
fn a_lagging_camera_never_goes_backward_and_comes_to_rest_on_its_target() {
    let mut camera = camera();
    camera.lag = 0.2;
    camera.jump_to(Vec2::ZERO);
    for tick in 0..900 {
        let before = camera.center.x;
        camera.follow(Vec2::new((f64::from(tick.min(300)) * 0.7).round(), 0.0));
        assert!(camera.center.x >= before - 1e-9, "tick {tick}");
    }
    assert!((camera.center.x - 210.0).abs() < 1e-6);
}

#[test]
fn zooming_out_in_a_corner_keeps_the_view_in_its_bounds_with_lag_as_without() {
    for lag in [0.0, 0.3] {
        let bounds = Rect::new(0.0, 0.0, 1000.0, 1000.0);
        let mut camera = Camera::new((0, 0, 320, 180));
        camera.zoom = 2.0;
        camera.lag = lag;
        camera.bounds = Some(bounds);
        camera.jump_to(Vec2::ZERO);
        camera.zoom = 1.0;
        camera.follow(Vec2::ZERO);
        assert!(bounds.contains(camera.visible()), "lag {lag}: {:?}", camera.visible());
    }
}
