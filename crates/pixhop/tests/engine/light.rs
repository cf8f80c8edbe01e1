//! Darkness and lights, transitions, and a screen that grows.

use pixhop::prelude::*;

use crate::support::{Fixtures, Toy, picture, scene, seeds};

fn lit(world: World, lights: Vec<Light>) -> Run<Toy<(World, Vec<Light>)>> {
    scene(
        (320, 180),
        |_| (world, lights),
        |(world, lights), canvas| {
            canvas.clear(Color::WHITE);
            canvas.darken(Color::hex(0x101020), lights, world);
        },
    )
}

#[test]
fn coloured_lights_mix_and_blocks_of_any_shape_cast_shadows() {
    let mut world = World::new();
    world.add(Solid::block((120, 60, 20, 40)));
    world.add(Solid::new(SolidKind::Block, Outline::ellipse((210, 110, 30, 30))));
    world.add(Solid::one_way((40, 110, 60, 4)));
    world.add_crate((220, 30, 16, 16), 0.0);
    let lights = [((80, 80), Color::ORANGE), ((190, 80), Color::CYAN), ((340, 170), Color::MAGENTA)];
    let mut run = lit(world, lights.map(|(place, color)| Light::new(place, 130.0, color)).into());
    run.check_picture(picture("lights")).unwrap();
}

#[test]
fn no_light_gets_through_a_wall_however_thin() {
    for seed in seeds(30) {
        let mut rng = Rng::new(seed);
        let mut world = World::new();
        let wall = rng.int(100..200);
        world.add(Solid::block((wall, -1000, rng.int(1..6), 2000)));
        let lamp = rng.point_in((-60, -40, wall + 50, 260));
        let shown = lit(world, vec![Light::new(lamp, 500.0, Color::WHITE)]).screenshot();
        for y in 0..180 {
            assert!(shown.get(wall as u32 - 4, y).r > 60, "seed {seed}");
            assert_eq!(shown.get(wall as u32 + 10, y), Color::hex(0x101020), "seed {seed}");
        }
    }
}

#[test]
fn absurd_lights_and_views_draw_without_a_panic() {
    let numbers = [0.0, -5.0, 50.0, 1e18, f64::NAN, f64::INFINITY];
    for number in numbers {
        let lights = numbers.map(|other| Light::new((number, 20.0), other, Color::RED));
        let mut run = scene(
            (40, 30),
            move |_| (number, lights),
            |(number, lights), canvas| {
                for (zoom, x) in [(1.0, 20.0), (1.0, *number), (*number, 0.0), (1e-9, 0.0)] {
                    let mut camera = Camera::new(canvas.screen());
                    camera.zoom = zoom;
                    camera.center.x = x;
                    canvas.view(&camera, |canvas| canvas.darken(Color::BLACK, lights, &World::new()));
                }
            },
        );
        // However far a red light reaches, it leaves no green.
        assert_eq!(run.screenshot().get(0, 0).g, 0);
    }
}

#[test]
fn each_transition_covers_the_screen_just_when_the_scene_changes() {
    let iris = Transition::Iris(Vec2::new(5.0, 5.0));
    // A quarter of the way through, it has covered the first pixel and not the second.
    for (transition, covered, seen) in [(Transition::Wipe(Anchor::LEFT), (19, 0), (21, 0)), (iris, (39, 19), (5, 5))] {
        let mut run = scene(
            (40, 20),
            |_| Scenes::new(Color::RED),
            |scenes, canvas| {
                canvas.clear(*scenes.current());
                canvas.draw(scenes);
            },
        );
        run.game.update = |scenes, _| scenes.update();
        run.game.state.change_to(Color::BLUE, transition, 1.0);
        let shown = run.wait(15).screenshot();
        assert_eq!([covered, seen].map(|(x, y)| shown.get(x, y)), [Color::BLACK, Color::RED]);
        assert_eq!(run.wait(15).screenshot(), Pixels::new(40, 20, Color::BLACK));
        assert_eq!(run.wait(30).screenshot(), Pixels::new(40, 20, Color::BLUE));
    }
}

#[test]
fn a_replay_gives_the_screen_the_size_that_it_had_grown_to() {
    let files = Fixtures::new();
    let play = |size: &str| {
        files.write("run", format!("pixhop-replay 3\n2 screen:{size}\nend 4"));
        let update = |widths: &mut Vec<f64>, tick: &mut Tick| widths.push(tick.screen().w);
        files
            .app()
            .grow_to(800, 400)
            .replay(files.path("run"), move |_| Ok(Toy { state: vec![], update, draw: |_, _| () }))
    };
    let mut run = play("700,360").unwrap();
    assert_eq!((run.screenshot().width(), &run.game.state[..]), (700, &[640.0, 640.0, 700.0, 700.0][..]));
    assert!(play("0,360").unwrap_err().to_string().ends_with("line 2: a side of the screen is from 1 to 16384 pixels"));
}
