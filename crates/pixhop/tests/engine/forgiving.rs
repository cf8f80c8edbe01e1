//! What a player cannot see does not stop or kill them.

use pixhop::prelude::*;

fn controls(run: f64, climb: f64) -> Controls {
    let mut controls = Controls::default();
    controls.run = run;
    controls.climb = climb;
    controls
}

fn hero_at(x: i32, bottom: i32) -> Platformer {
    Platformer::new((x, bottom - 14, 12, 14), 50.0, 0.4, 120.0)
}

#[test]
fn a_seam_of_two_pixels_is_run_over_without_leaving_the_ground_and_a_step_of_three_is_not() {
    let floors: [fn(Rect) -> Solid; 3] =
        [Solid::block, Solid::one_way, |rect| Solid::slope(rect, rect.h, rect.h + 50.0)];
    for (kind, floor) in floors.into_iter().enumerate() {
        for rise in -2..=2 {
            let mut world = World::new();
            world.add(Solid::block((0, 100, 50, 20)));
            world.add(floor(Rect::from((50, 100 - rise, 200, 20))));
            let mut hero = hero_at(0, 100);
            for _ in 0..60 {
                let moved = hero.update(&world, controls(1.0, 0.0));
                assert!(moved.on_ground && !moved.hit_right, "floor {kind}, {rise} pixels up");
            }
        }
    }
    let mut world = World::new();
    world.add(Solid::block((0, 100, 50, 20)));
    world.add(Solid::block((50, 97, 200, 20)));
    let mut hero = hero_at(0, 100);
    for _ in 0..60 {
        hero.update(&world, controls(1.0, 0.0));
    }
    assert_eq!(hero.body.rect().right(), 50.0);
}

#[test]
fn from_above_a_seam_in_a_wall_does_not_catch_a_walker_who_slides_along_it() {
    for (jog, passes) in [(1, true), (2, true), (3, false)] {
        let mut world = World::new();
        world.add(Solid::block((0, -20, 50, 20)));
        world.add(Solid::block((50, -20, 200, 20 + jog)));
        let mut hero = TopDown::new((0, 0, 12, 14), 120.0);
        for _ in 0..60 {
            hero.update(&world, (1, -1));
        }
        assert_eq!(hero.body.rect().x > 70.0, passes, "{jog} pixels");
    }
}

#[test]
fn a_climber_whose_middle_is_on_a_ladder_is_led_through_its_hole_both_ways() {
    let mut world = World::new();
    world.add_grid(Grid::from_text((16, 16), "\n\n##H##\n  H  \n  H  \n#####"));
    for width in [8, 12, 16] {
        for middle in 32..=48 {
            for (bottom, climb, ends_at) in [(16, 1.0, 64.0), (64, -1.0, 16.0)] {
                let mut hero = Platformer::new((middle - width / 2, bottom - 14, width, 14), 50.0, 0.4, 120.0);
                for _ in 0..70 {
                    let before = hero.body.rect();
                    hero.update(&world, controls(0.0, climb));
                    assert!((hero.body.rect().x - before.x).abs() <= hero.corner_correction + 2.0);
                }
                assert_eq!(hero.body.rect().bottom(), ends_at, "{width} wide, from {middle}, {bottom}");
            }
        }
    }
}

#[test]
fn holding_down_at_the_foot_of_a_ladder_does_not_lead_off_a_ledge() {
    let mut world = World::new();
    world.add(Solid::block((0, 100, 20, 20)));
    world.add(Solid::ladder((10, 0, 16, 100)));
    let mut hero = hero_at(16, 100);
    for _ in 0..30 {
        hero.update(&world, controls(0.0, 1.0));
    }
    assert_eq!(hero.body.rect(), hero_at(16, 100).body.rect());
}

/// Whether a body at x = 0 is crushed by a solid that moves, and where it ends up.
fn squeezed(still: Rect, moving: Solid, way: (i32, i32)) -> (bool, Vec2) {
    let mut world = World::new();
    world.add(Solid::block(still));
    world.add(Solid::block((-100, 100, 200, 20)));
    world.add(moving.along(Track::back_and_forth([way], 60.0)));
    let mut hero = hero_at(0, 90);
    let mut is_crushed = false;
    for _ in 0..60 {
        world.update();
        is_crushed |= hero.update(&world, controls(0.0, 0.0)).crushed;
    }
    (is_crushed, hero.body.rect().top_left())
}

#[test]
fn a_body_that_is_only_just_caught_by_a_moving_solid_slips_free() {
    let lift = || Solid::block((-20, 90, 50, 5));
    let corner = |overlap: i32| Rect::from((12 - overlap, 0, 30, 50));
    assert_eq!(squeezed(corner(1), lift(), (0, -60)), (false, Vec2::new(-1.0, 16.0)));
    assert_eq!(squeezed(corner(3), lift(), (0, -60)), (false, Vec2::new(-3.0, 16.0)));
    assert!(squeezed(corner(4), lift(), (0, -60)).0);

    let far_away = Rect::from((900, 0, 1, 1));
    let press = |overlap: i32| Solid::block((overlap - 30, 20, 30, 20));
    assert_eq!(squeezed(far_away, press(2), (0, 60)), (false, Vec2::new(2.0, 86.0)));
    assert!(squeezed(far_away, press(6), (0, 60)).0);
}
