//! How bodies move on and along shapes that are not boxes, and what code can ask about them.

use pixhop::prelude::*;

/// A floor at y = 100, and these.
fn world_of(kind: SolidKind, outlines: &[Outline]) -> World {
    let mut world = World::new();
    world.add(Solid::block((-1000, 100, 3000, 20)));
    for outline in outlines {
        world.add(Solid::new(kind, outline.clone()));
    }
    world
}

/// It runs 2 pixels a tick at once, and jumps 60.
fn hero_at(x: i32, bottom: i32) -> Platformer {
    let mut hero = Platformer::new((x, bottom - 14, 12, 14), 60.0, 0.4, 120.0);
    hero.acceleration_time = 0.0;
    hero
}

fn running(run: f64) -> Controls {
    let mut controls = Controls::default();
    controls.run = run;
    controls
}

fn jumping(is_first_tick: bool) -> Controls {
    let mut controls = Controls::default();
    controls.jump_pressed = is_first_tick;
    controls.jump_held = true;
    controls
}

/// The body after each tick.
fn play(world: &mut World, hero: &mut Platformer, ticks: usize, controls: impl Fn(usize) -> Controls) -> Vec<Body> {
    let mut bodies = Vec::new();
    for tick in 0..ticks {
        world.update();
        hero.update(world, controls(tick));
        bodies.push(hero.body);
    }
    bodies
}

fn highest(bodies: &[Body]) -> f64 {
    bodies.iter().map(|body| body.rect().bottom()).fold(f64::INFINITY, f64::min)
}

#[test]
fn a_gentle_hill_of_any_kind_is_run_over_at_full_speed_and_never_left() {
    let peak = [(50, 100), (70, 60), (100, 50), (180, 100)];
    let hills = [Outline::polygon(peak), Outline::line(peak), Outline::ellipse((0, 50, 240, 200))];
    for kind in [SolidKind::Block, SolidKind::OneWay] {
        for hill in &hills {
            let mut world = world_of(kind, std::slice::from_ref(hill));
            let bodies = play(&mut world, &mut hero_at(-20, 100), 140, |_| running(1.0));
            assert!(bodies.iter().all(|body| body.moved().on_ground), "{kind:?} {:?}", hill.rect());
            assert_eq!((highest(&bodies), bodies[139].rect()), (50.0, Rect::from((260, 86, 12, 14))));
        }
    }
}

#[test]
fn what_is_steep_cannot_be_walked_up_or_stood_on() {
    let cliff = [Outline::polygon([(50, 100), (90, 0), (150, 0), (150, 100)])];
    for (kind, walks_to) in [(SolidKind::Block, 50.0), (SolidKind::OneWay, 132.0)] {
        let mut world = world_of(kind, &cliff);
        let bodies = play(&mut world, &mut hero_at(0, 100), 60, |_| running(1.0));
        assert_eq!((highest(&bodies), bodies[59].rect().right()), (100.0, walks_to));

        let bodies = play(&mut world, &mut hero_at(70, 10), 60, |_| running(0.0));
        let landing = bodies.iter().find(|body| body.moved().on_ground).unwrap();
        assert_eq!((landing.rect().right(), landing.rect().bottom()), (50.0, 100.0), "{kind:?}");
    }
    let hopping = |tick| {
        let mut controls = jumping(tick % 2 == 0);
        controls.run = 1.0;
        controls
    };
    assert_eq!(highest(&play(&mut world_of(SolidKind::Block, &cliff), &mut hero_at(0, 100), 300, hopping)), 40.0);
}

#[test]
fn a_gentle_slope_that_moves_slides_under_a_body() {
    for speed in [30.0, 400.0] {
        let mut world = world_of(SolidKind::Block, &[Outline::from(Rect::new(112.0, 0.0, 20.0, 100.0))]);
        world.add(Solid::slope((0, 40, 60, 60), 60.0, 0.0).along(Track::back_and_forth([(90, 0)], speed)));
        let bodies = play(&mut world, &mut hero_at(100, 100), 100, |_| running(0.0));
        assert!(bodies.iter().all(|body| !body.moved().crushed) && highest(&bodies) < 100.0, "at {speed}");
    }
}

#[test]
fn a_ladder_that_leans_is_followed_to_its_end_and_one_that_moves_takes_its_climber_along() {
    let climbing = |climb| {
        let mut controls = Controls::default();
        controls.climb = climb;
        controls
    };
    for degrees in [-45.0, -10.0, 0.0, 5.0, 30.0] {
        for ladder in [Outline::from(Rect::new(-8.0, 0.0, 16.0, 100.0)), Outline::line([(0, 100), (0, 0)])] {
            let ladder = ladder.turned(degrees, (0, 100));
            let top = ladder.rect().y;
            let mut world = world_of(SolidKind::Ladder, &[ladder]);
            let bodies = play(&mut world, &mut hero_at(-6, 100), 150, |_| climbing(-1.0));
            assert!(bodies[120..].iter().all(|body| body.rect() == bodies[149].rect()), "{degrees} degrees: it shakes");
            assert!(bodies[149].rect().bottom() < top + 10.0, "{degrees} degrees: {:?}", bodies[149].rect());
        }
    }

    let mut world = World::new();
    world.add(Solid::ladder((0, 0, 16, 100)).along(Track::back_and_forth([(60, -80)], 100.0)));
    let bodies = play(&mut world, &mut hero_at(2, 80), 60, |tick| climbing(if tick == 0 { -1.0 } else { 0.0 }));
    assert_eq!(bodies[59].rect().top_left() - bodies[0].rect().top_left(), Vec2::new(59.0, -79.0));
}

#[test]
fn a_body_stands_on_the_top_of_a_ball_and_slides_off_its_side() {
    let mut world = world_of(SolidKind::Block, &[Outline::ellipse((0, -100, 200, 200))]);
    for (x, rests_at) in [(94, -100.0), (130, -96.0), (195, 100.0), (-7, 100.0)] {
        let bodies = play(&mut world, &mut hero_at(x, -120), 120, |_| running(0.0));
        assert_eq!((bodies[119].rect().bottom(), bodies[119].moved().on_ground), (rests_at, true), "from {x}");
    }
}

#[test]
fn a_body_that_is_wedged_between_steep_sides_can_jump_out() {
    for kind in [SolidKind::Block, SolidKind::OneWay] {
        let mut world = world_of(kind, &[Outline::line([(0, 0), (20, 80), (40, 0)])]);
        let mut hero = hero_at(3, 0);
        let wedged = play(&mut world, &mut hero, 60, |_| running(0.0))[59];
        assert_eq!((wedged.rect(), wedged.moved().on_ground), (Rect::from((14, 42, 12, 14)), true));
        assert_eq!(highest(&play(&mut world, &mut hero, 30, |tick| jumping(tick == 0))), -4.0);
    }
}

#[test]
fn a_sloped_ceiling_turns_a_jump_aside_and_a_nearly_level_one_stops_it() {
    let jump_under = |left_y: i32, right_y: i32| {
        let ceiling = Outline::polygon([(-50, -99), (50, -99), (50, right_y), (-50, left_y)]);
        let bodies =
            play(&mut world_of(SolidKind::Block, &[ceiling]), &mut hero_at(0, 100), 60, |tick| jumping(tick == 0));
        (bodies[59].rect().x, highest(&bodies), bodies.iter().any(|body| body.moved().hit_ceiling))
    };
    // It rises 16 pixels freely, and the other 44 go half up and half aside.
    assert_eq!(jump_under(120, 20), (22.0, 62.0, false));
    assert_eq!(jump_under(72, 68), (0.0, 84.0, true));
}

#[test]
fn a_sloped_one_way_platform_is_jumped_through_landed_on_and_dropped_through() {
    let mut world = world_of(SolidKind::OneWay, &[Outline::polygon([(0, 80), (64, 48), (64, 52), (0, 84)])]);
    let mut hero = hero_at(20, 100);
    assert_eq!(play(&mut world, &mut hero, 60, |tick| jumping(tick == 0))[59].rect().bottom(), 64.0);
    let dropping = |tick| {
        let mut controls = jumping(tick == 0);
        controls.climb = 1.0;
        controls
    };
    assert_eq!(play(&mut world, &mut hero, 60, dropping)[59].rect().bottom(), 100.0);
}

#[test]
fn a_shape_on_a_track_keeps_its_shape_and_carries_and_pushes() {
    let mut world = world_of(SolidKind::Block, &[]);
    world.add(Solid::slope((0, 20, 40, 40), 0.0, 40.0).along(Track::back_and_forth([(60, -80)], 100.0)));
    let mut hero = hero_at(8, 40);
    assert_eq!(play(&mut world, &mut hero, 60, |_| running(0.0))[59].rect(), Rect::from((68, -54, 12, 14)));

    let mut world = world_of(SolidKind::Block, &[]);
    let diamond = Outline::polygon([(0, 93), (20, 73), (40, 93), (20, 113)]);
    world.add(Solid::new(SolidKind::Block, diamond).along(Track::back_and_forth([(60, 0)], 60.0)));
    let bodies = play(&mut world, &mut hero_at(50, 100), 60, |_| running(0.0));
    assert!(bodies.iter().all(|body| !body.moved().crushed));
    assert_eq!(bodies[59].rect().x, 100.0);
}

/// Where a 12 by 14 walker's middle is after each tick, at 2 pixels a tick.
fn walk(outline: &Outline, start: (i32, i32), direction: Vec2, acceleration_time: f64, ticks: usize) -> Vec<Vec2> {
    let mut world = World::new();
    world.add(Solid::new(SolidKind::Block, outline.clone()));
    let mut hero = TopDown::new(Rect::anchored(Anchor::CENTER, start, (12, 14)), 120.0);
    hero.acceleration_time = acceleration_time;
    let mut places = Vec::new();
    for _ in 0..ticks {
        hero.update(&world, direction);
        places.push(hero.body.rect().center());
    }
    places
}

#[test]
fn from_above_a_walker_glides_round_a_diamond_or_a_ball_from_every_side() {
    let diamond = Outline::polygon([(0, -64), (64, 0), (0, 64), (-64, 0)]);
    for outline in [diamond, Outline::ellipse((-64, -64, 128, 128)), Outline::ellipse((-64, -20, 128, 40))] {
        for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            for aside in [-15, -2, 1, 9] {
                for acceleration_time in [0.0, 0.2] {
                    let direction = Vec2::from((dx, dy));
                    let start = (-100 * dx + aside * dy, -100 * dy + aside * dx);
                    let places = walk(&outline, start, direction, acceleration_time, 150);
                    assert!(places[149].dot(direction) > 100.0, "from {start:?} it got to {:?}", places[149]);
                    assert!(places.array_windows().all(|[a, b]| a.distance(*b) <= 2.0), "it jumped, from {start:?}");
                }
            }
        }
    }
}

#[test]
fn from_above_a_walker_glides_the_way_that_a_wall_leads_whatever_its_angle() {
    for degrees in (5..360).step_by(10).chain([1, 88, 182, 269]) {
        let wall = Outline::from(Rect::new(-900.0, 20.0, 1800.0, 50.0)).turned(degrees.into(), (0, 0));
        let along = Vec2::from_angle(degrees.into());
        let toward = along.rotated(90.0);
        for keys in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
            let direction = Vec2::from(keys).normalized();
            if direction.dot(toward) < 0.3 {
                continue;
            }
            let places = walk(&wall, (0, 0), direction, 0.0, 120);
            let speed = (places[119] - places[59]).dot(along) / 60.0;
            let share = direction.dot(along);
            let case = format!("a wall at {degrees} degrees, walking {direction:?}: {speed} pixels a tick");
            let is_square_on = keys.0 * keys.1 == 0 && share.abs() < 1.0 / 16.0;
            if share.abs() < 0.01 || is_square_on {
                assert!(speed.abs() < 0.05 && places[118] == places[119], "{case}");
            } else {
                assert!((share.abs() * 2.0 * 0.7..=2.05).contains(&(speed * share.signum())), "{case}");
            }
        }
    }
}

#[test]
fn from_above_a_walker_who_starts_slowly_glides_down_a_wall_as_fast_as_up_it() {
    for degrees in [55.0, 65.0, 75.0, 85.0] {
        let gone = |way: f64| {
            let wall = Outline::from(Rect::new(-900.0, 20.0, 1800.0, 50.0)).turned(degrees, (0, 0));
            let wall = wall.map(|point| Vec2::new(point.x, point.y * way));
            let places = walk(&wall, (0, 0), Vec2::new(-1.0, way), 0.2, 120);
            (places[119].y - places[59].y) * way
        };
        assert!(gone(1.0) > 10.0 && gone(1.0) == gone(-1.0), "{degrees}: {} down, {} up", gone(1.0), gone(-1.0));
    }
}

#[test]
fn from_above_a_one_way_platform_that_moves_passes_under_a_walker() {
    let mut world = World::new();
    world.add(Solid::one_way((-20, 30, 60, 4)).along(Track::back_and_forth([(0, -100)], 60.0)));
    let mut hero = TopDown::new((0, 0, 12, 14), 60.0);
    for _ in 0..60 {
        world.update();
        hero.update(&world, (0, 0));
    }
    assert_eq!(hero.body.rect().top_left(), Vec2::ZERO);
}

#[test]
fn from_above_a_straight_side_of_a_polygon_and_a_corner_between_slants_both_stop_a_walker() {
    let house = Outline::polygon([(0, -40), (30, -20), (30, 20), (-30, 20), (-30, -20)]);
    assert_eq!(walk(&house, (20, 60), Vec2::new(0.0, -1.0), 0.0, 60)[59], Vec2::new(20.0, 27.0));
    assert_eq!(walk(&house, (60, -10), Vec2::new(-1.0, 0.0), 0.0, 60)[59], Vec2::new(36.0, -10.0));
    let funnel = Outline::line([(-50, 50), (0, 0), (50, 50)]);
    assert_eq!(walk(&funnel, (20, 80), Vec2::new(0.0, -1.0), 0.0, 90)[80..], [Vec2::new(0.0, 13.0); 10]);
}

#[test]
fn the_smallest_and_fastest_body_does_not_pass_a_line() {
    for points in [[(0, -50), (0, 50)], [(-50, -50), (50, 50)], [(-1, -50), (1, 50)]] {
        let mut world = World::new();
        world.add(Solid::new(SolidKind::Block, Outline::line(points)));
        let mut bullet = Body::new((-30, 0, 1, 1));
        bullet.velocity.x = 3000.0;
        world.move_body(&mut bullet);
        let rect = bullet.rect();
        let side = Vec2::from(points[1]) - points[0];
        assert!(rect.center().x * side.y < rect.center().y * side.x, "{points:?}: {rect:?}");
    }
}

#[test]
fn rays_sprites_and_circles_meet_the_shape_and_not_its_box() {
    let diamond = Outline::polygon([(0, -10), (10, 0), (0, 10), (-10, 0)]);
    let world = world_of(SolidKind::Block, &[diamond.clone(), Outline::line([(50, -10), (70, 10)])]);
    assert!(world.ray((-20, 6), (20, 6)).unwrap().point.distance((-4, 6)) < 1e-3);
    assert!(world.ray((70, -10), (50, 10)).unwrap().point.distance((60, 0)) < 1e-3);
    assert!(world.ray((6, 10), (10, 6)).is_none());

    let block = |x, y| Sprite::block((4, 4), Color::RED).at((x, y));
    assert_eq!([(7, 7), (6, 7), (0, 0)].map(|(x, y)| block(x, y).overlaps(&diamond)), [false, true, true]);
    let ball = |radius| Shape::from(Circle::new((10, 10), radius)).overlaps(&diamond);
    assert_eq!([7.0, 7.2].map(ball), [false, true]);
    assert!(Shape::from(&diamond).overlaps((1, 1)) && !Shape::from(&diamond).overlaps(diamond.moved((11, 11))));
}

#[test]
fn a_world_lists_its_solids_where_they_are_now() {
    let mut world = World::new();
    world.add_grid(Grid::from_text((10, 10), "  \n-/"));
    let triangle = Outline::polygon([(0, 0), (10, 0), (0, 5)]);
    let id = world.add(Solid::new(SolidKind::Ladder, triangle.clone()).along(Track::back_and_forth([(9, 0)], 60.0)));
    world.add(Solid::block((500, 0, 10, 10)));
    world.update();
    let solids = world.solids_in((0, 0, 100, 100));
    let listed: Vec<_> = solids.iter().map(|(id, solid)| (*id, solid.kind(), solid.outline().rect())).collect();
    let expected = [
        (None, SolidKind::OneWay, Rect::from((0, 10, 10, 10))),
        (None, SolidKind::Block, Rect::from((10, 10, 10, 10))),
        (Some(id), SolidKind::Ladder, Rect::from((1, 0, 10, 5))),
    ];
    assert_eq!(listed, expected);
    assert_eq!(solids[2].1.outline(), triangle.moved((1, 0)));
}

#[test]
fn outlines_of_wild_numbers_make_solids_with_no_panic_and_no_hang() {
    let wild = [f64::NAN, f64::INFINITY, -1e300, 3e9, 1e-300, 0.0, 7.5, -20.0];
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let [x, y, w, h] = [(); 4].map(|()| *rng.pick(&wild));
        let points = [(x, y), (w, h), (y, w), (h, x)];
        let outlines = [
            Outline::polygon(points[..rng.int(0..5) as usize].iter().copied()),
            Outline::line(points[..rng.int(0..5) as usize].iter().copied()),
            Outline::ellipse((x, y, w, h)),
            Outline::capsule((x, y, w, h)),
        ];
        let mut world = world_of(SolidKind::Block, &[rng.pick(&outlines).clone()]);
        let bodies = play(&mut world, &mut hero_at(0, 50), 5, |_| running(1.0));
        assert!(bodies[4].rect().center().distance((6, 43)) < 50.0);
    }
}
