//! Bodies that block, push, carry and stand on each other.

use pixhop::prelude::*;

use crate::support::seeds;

const GRAVITY: f64 = 900.0;

fn floor() -> World {
    let mut world = World::new();
    world.add(Solid::block((-1000, 100, 2000, 20)));
    world
}

fn hero_at(x: f64, y: f64) -> Platformer {
    Platformer::new(Rect::new(x, y, 10.0, 14.0), 30.0, 0.3, 120.0)
}

fn running(run: f64) -> Controls {
    let mut controls = Controls::default();
    controls.run = run;
    controls
}

fn walk(world: &mut World, hero: &mut Platformer, run: f64, ticks: u32) {
    for _ in 0..ticks {
        world.update();
        hero.update_among(world, running(run));
    }
}

fn lefts(world: &World) -> Vec<f64> {
    world.crates().map(|(_, rect)| rect.x).collect()
}

#[test]
fn a_hero_pushes_a_row_at_half_speed_with_what_is_stacked_on_it_until_a_wall() {
    let mut world = floor();
    world.add(Solid::block((120, 0, 10, 100)));
    for (x, y) in [(10, 84), (26, 84), (12, 68)] {
        world.add_crate((x, y, 16, 16), GRAVITY);
    }
    let mut hero = hero_at(0.0, 86.0);
    walk(&mut world, &mut hero, 0.0, 2);
    walk(&mut world, &mut hero, 1.0, 30);
    assert!(hero.body.moved().pushed);
    walk(&mut world, &mut hero, 0.0, 1);
    assert_eq!((hero.body.rect().x, lefts(&world)), (30.0, vec![40.0, 56.0, 42.0]));
    walk(&mut world, &mut hero, 1.0, 200);
    assert_eq!((hero.body.rect().x, lefts(&world)), (78.0, vec![88.0, 104.0, 90.0]));
}

#[test]
fn a_crate_is_a_wall_and_a_floor_to_a_body_that_does_not_push() {
    let mut world = floor();
    let id = world.add_crate((30, 84, 16, 16), GRAVITY);
    let [mut beside, mut above] = [hero_at(0.0, 86.0), hero_at(32.0, 0.0)];
    for _ in 0..60 {
        world.update();
        beside.update(&world, running(1.0));
        above.update(&world, running(0.0));
    }
    assert_eq!((beside.body.rect().right(), above.body.rect().bottom(), above.body.ground()), (30.0, 84.0, Some(id)));
    assert!(!world.can_see((0, 90), (100, 90)));
    world.remove(id);
    assert!(world.can_see((0, 90), (100, 90)));
}

#[test]
fn a_hero_carries_a_crate_and_another_hero_on_their_head() {
    let mut world = floor();
    let id = world.add_crate((-3, 60, 16, 16), GRAVITY);
    let [mut porter, mut rider] = [hero_at(0.0, 86.0), hero_at(0.0, 30.0)];
    for run in [0.0, 1.0, 0.0] {
        for _ in 0..30 {
            world.update();
            porter.update_among(&mut world, running(run));
            rider.update_among(&mut world, running(0.0));
        }
    }
    let x = porter.body.rect().x;
    assert!(x > 50.0);
    assert_eq!(world.rect(id).unwrap().top_left(), Vec2::new(x - 3.0, 70.0));
    assert_eq!(rider.body.rect().top_left(), Vec2::new(x, 56.0));
    // The world forgets a body that is no longer moved.
    for _ in 0..60 {
        world.update();
    }
    assert_eq!(world.rect(id).unwrap().bottom(), 100.0);
}

#[test]
fn a_lift_carries_a_stack_as_one_in_every_direction() {
    for way in [(60, 0), (0, -60), (-45, 70)] {
        let mut world = World::new();
        let lift = world.add(Solid::block((0, 100, 60, 8)).along(Track::back_and_forth([way], 100.0)));
        let crates = [(10, 84), (26, 84), (18, 68)].map(|(x, y)| world.add_crate((x, y, 16, 16), GRAVITY));
        let mut hero = hero_at(20.0, 54.0);
        // They are on it before it starts.
        hero.update_among(&mut world, running(0.0));
        let mut first = None;
        for tick in 0..200 {
            walk(&mut world, &mut hero, 0.0, 1);
            let corner = world.rect(lift).unwrap().top_left();
            let places = (crates.map(|id| world.rect(id).unwrap().moved(-corner)), hero.body.rect().moved(-corner));
            assert!(!hero.body.moved().crushed, "{way:?} {tick}");
            assert_eq!(*first.get_or_insert(places), places, "{way:?} {tick}");
        }
        assert_eq!(first.unwrap().1.bottom(), -32.0);
    }
}

#[test]
fn from_above_a_crate_is_pushed_each_way_and_never_falls() {
    for way in [(1, 0), (-1, 0), (0, 1), (0, -1)].map(Vec2::from) {
        let mut world = World::new();
        let id = world.add_crate(Rect::new(0.0, 0.0, 16.0, 16.0).moved(way * 16.0), 0.0);
        let mut hero = TopDown::new((0, 0, 16, 16), 120.0);
        for _ in 0..20 {
            world.update();
            hero.update_among(&mut world, way);
        }
        assert_eq!((hero.body.rect().top_left(), world.rect(id).unwrap().top_left()), (way * 20.0, way * 36.0));
    }
}

/// The box is closed by walls one pixel thick, so a body that tunnels gets out.
#[test]
fn bodies_never_overlap_or_tunnel() {
    const INSIDE: Rect = Rect::new(0.0, 0.0, 200.0, 150.0);
    for seed in seeds(150) {
        let mut rng = Rng::new(seed);
        let is_top_down = seed % 3 == 0;
        let mut world = World::new();
        for wall in [(-1, -1, 202, 1), (-1, 150, 202, 1), (-1, 0, 1, 150), (200, 0, 1, 150)] {
            world.add(Solid::block(wall));
        }
        world.add(Solid::slope((rng.int(0..140), 120, 60, 30), rng.float(0.0..30.0), rng.float(0.0..30.0)));
        world.add(Solid::one_way((rng.int(0..150), rng.int(40..110), 50, 4)));
        world.add(Solid::block((rng.int(0..180), rng.int(30..130), rng.int(1..30), rng.int(1..30))));
        let has_lift = seed % 2 == 1;
        if has_lift {
            let track = Track::back_and_forth([(rng.int(-50..50), rng.int(-50..50))], rng.float(20.0..200.0));
            world.add(Solid::block((80, 70, 40, 6)).along(track));
        }
        let terrain = world.clone();
        let mut places: Vec<Rect> = Vec::new();
        while places.len() < 14 {
            let rect = Rect::from((rng.int(0..180), rng.int(0..130), rng.int(4..20), rng.int(4..20)));
            if !world.is_blocked(rect) && rect.hits(&places).next().is_none() {
                places.push(rect);
            }
        }
        let mut jumper = Platformer::new(places[0], 50.0, 0.3, rng.float(60.0..600.0));
        let mut walker = TopDown::new(places[1], rng.float(60.0..600.0));
        let mut ball = Body::new(places[2]);
        let gravity = if is_top_down { 0.0 } else { GRAVITY };
        let crates: Vec<SolidId> = places[3..].iter().map(|&rect| world.add_crate(rect, gravity)).collect();
        jumper.update_among(&mut world, running(0.0));
        walker.update_among(&mut world, Vec2::ZERO);
        world.move_among(&mut ball);
        let mut controls = running(0.0);
        let mut direction = Vec2::ZERO;
        let mut has_been_crushed = false;
        for tick in 0..300 {
            if rng.chance(0.1) {
                controls = running(rng.int(-1..2).into());
                controls.jump_held = true;
                direction = Vec2::from((rng.int(-1..2), rng.int(-1..2)));
                ball.velocity = rng.point_in((-3000, -3000, 6000, 6000));
                world.crate_mut(*rng.pick(&crates)).unwrap().velocity = rng.point_in((-3000, -3000, 6000, 6000));
            }
            controls.jump_pressed = rng.chance(0.1);
            world.update();
            let moves = [
                jumper.update_among(&mut world, controls),
                walker.update_among(&mut world, direction),
                world.move_among(&mut ball),
            ];
            let mut rects = vec![jumper.body.rect(), walker.body.rect(), ball.rect()];
            rects.extend(world.crates().map(|(_, rect)| rect));
            has_been_crushed |= moves.iter().any(|moved| moved.crushed);
            has_been_crushed |= crates.iter().any(|&id| world.crate_mut(id).unwrap().moved().crushed);
            assert!(has_lift || !has_been_crushed, "seed {seed}, tick {tick}");
            for (index, rect) in rects.iter().enumerate() {
                assert!(rect.hits(&rects[..index]).next().is_none(), "seed {seed}, tick {tick}: {rects:?}");
                assert!(INSIDE.contains(*rect) || has_been_crushed, "seed {seed}, tick {tick}: {rect:?}");
                assert!(has_lift || !terrain.is_blocked(*rect), "seed {seed}, tick {tick}: {rect:?}");
            }
        }
    }
}

#[test]
fn an_enemy_that_moves_in_the_usual_way_touches_a_hero_who_pushes_crates() {
    let mut world = floor();
    let mut hero = hero_at(100.0, 0.0);
    walk(&mut world, &mut hero, 0.0, 60);
    let mut enemy = Body::new(hero.body.rect().moved((-40, 0)));
    let mut has_touched = false;
    for _ in 0..60 {
        walk(&mut world, &mut hero, 0.0, 1);
        enemy.velocity.x = 60.0;
        world.move_body(&mut enemy);
        has_touched |= enemy.rect().overlaps(hero.body.rect());
    }
    assert!(has_touched);
}

#[test]
fn a_body_from_another_world_and_its_copy_meet_all_that_is_in_a_new_one() {
    let mut first = Body::new((0, 0, 16, 16));
    World::new().move_among(&mut first);
    let mut world = World::new();
    world.add_crate((50, 0, 16, 16), 0.0);
    let mut plain = first;
    plain.velocity.x = 6000.0;
    world.move_body(&mut plain);
    assert_eq!(plain.rect().right(), 50.0);

    for (id, _) in world.crates().collect::<Vec<_>>() {
        world.remove(id);
    }
    world.move_among(&mut first);
    let mut copy = first;
    copy.place(Anchor::TOP_LEFT, (100, 0));
    for _ in 0..200 {
        world.update();
        first.velocity.x = 60.0;
        world.move_among(&mut first);
        world.move_among(&mut copy);
    }
    assert_eq!(first.rect().right(), copy.rect().x);
}
