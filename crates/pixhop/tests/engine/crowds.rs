//! Paths, flows, sight, keeping apart, and drawing several groups as one.

use pixhop::prelude::*;

use crate::support::{scene, seeds};

const SIDE: i32 = 64;

fn maze(rng: &mut Rng, has_slants: bool) -> World {
    let mut world = World::new();
    for _ in 0..rng.int(3..14) {
        let rect = Rect::from((rng.int(-5..SIDE), rng.int(-5..SIDE), rng.int(1..25), rng.int(1..25)));
        let outline = if has_slants && rng.chance(0.5) { Outline::ellipse(rect) } else { Outline::from(rect) };
        world.add(Solid::new(SolidKind::Block, outline));
    }
    world
}

/// Every pixel that a body's corner can get to from `start`, a pixel at a time.
fn flood(world: &World, size: (i32, i32), start: (i32, i32)) -> Vec<(i32, i32)> {
    let mut is_seen = [[false; SIDE as usize]; SIDE as usize];
    let mut found = Vec::new();
    let mut waiting = vec![start];
    while let Some((x, y)) = waiting.pop() {
        let is_inside = x >= 0 && y >= 0 && x + size.0 <= SIDE && y + size.1 <= SIDE;
        if is_inside
            && !std::mem::replace(&mut is_seen[x as usize][y as usize], true)
            && !world.is_blocked((x, y, size.0, size.1))
        {
            found.push((x, y));
            waiting.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
        }
    }
    found
}

fn free_corner(rng: &mut Rng, world: &World, size: (i32, i32)) -> Option<(i32, i32)> {
    let mut corners = (0..50).map(|_| (rng.int(0..SIDE - size.0 + 1), rng.int(0..SIDE - size.1 + 1)));
    corners.find(|&(x, y)| !world.is_blocked((x, y, size.0, size.1)))
}

#[test]
fn among_boxes_a_path_is_found_exactly_when_a_flood_fill_finds_one_and_it_can_be_walked() {
    let mut counts = [0, 0];
    for seed in seeds(300) {
        let mut rng = Rng::new(seed);
        let has_slants = seed % 4 == 0;
        let world = maze(&mut rng, has_slants);
        let size = (rng.int(1..12), rng.int(1..12));
        let paths = Paths::new(&world, (0, 0, SIDE, SIDE), size);
        let Some(start) = free_corner(&mut rng, &world, size) else { continue };
        let reached = flood(&world, size, start);
        let half = Vec2::from(size) / 2.0;
        for _ in 0..10 {
            let Some(end) = free_corner(&mut rng, &world, size) else { continue };
            let way = paths.find(Vec2::from(start) + half, Vec2::from(end) + half);
            if !has_slants {
                assert_eq!(way.is_some(), reached.contains(&end), "seed {seed}");
                counts[usize::from(way.is_some())] += 1;
            }
            let Some(way) = way else { continue };
            assert!(has_slants || way.last() == Some(&(Vec2::from(end) + half)), "seed {seed}");
            // By a curve, the first point may be a few pixels round it.
            let mut from = if has_slants { way[0] } else { Vec2::from(start) + half };
            for to in way {
                for step in 0..=100 {
                    let corner = from.lerp(to, f64::from(step) / 100.0) - half;
                    let shrunk =
                        Rect::new(corner.x.ceil(), corner.y.ceil(), f64::from(size.0 - 1), f64::from(size.1 - 1));
                    assert!(shrunk.is_empty() || !world.is_blocked(shrunk), "seed {seed}");
                }
                from = to;
            }
        }
    }
    assert!(counts[0] > 100 && counts[1] > 100, "{counts:?}");
}

#[test]
fn a_flow_brings_a_body_to_any_target_that_it_can_reach() {
    for seed in seeds(200) {
        let mut rng = Rng::new(seed);
        let mut world = maze(&mut rng, false);
        for wall in [(-1, -1, 66, 1), (-1, 64, 66, 1), (-1, 0, 1, 64), (64, 0, 1, 64)] {
            world.add(Solid::block(wall));
        }
        let size = (rng.int(4..12), rng.int(4..12));
        let Some(start) = free_corner(&mut rng, &world, size) else { continue };
        let Some(end) = free_corner(&mut rng, &world, size) else { continue };
        let target = Vec2::from(end) + Vec2::from(size) / 2.0;
        let mut flow = Flow::new(&Paths::new(&world, (0, 0, SIDE, SIDE), size));
        let mut chaser = TopDown::new((start.0, start.1, size.0, size.1), 60.0);
        let has_arrived = (0..900).any(|_| {
            flow.aim_at(target);
            chaser.update(&world, flow.direction(chaser.body.rect().center()));
            chaser.body.rect().center().distance(target) < 1.5
        });
        assert!(
            has_arrived || !flood(&world, size, start).contains(&end),
            "seed {seed}: {:?} for {target:?}",
            chaser.body.rect()
        );
    }
}

#[test]
fn a_path_fits_a_gap_with_no_pixel_to_spare_and_ends_beside_a_point_by_a_wall() {
    let mut world = World::new();
    world.add_grid(Grid::from_text((16, 16), "\n..#..\n.....\n..#.."));
    let find = |side, to: (i32, i32)| Paths::new(&world, (0, 0, 80, 48), (side, side)).find((12, 12), to);
    assert!(find(16, (64, 8)).is_some() && find(17, (64, 9)).is_none());
    assert_eq!(find(16, (30, 8)).unwrap().last(), Some(&Vec2::new(24.0, 8.0)));
    assert_eq!(find(16, (500, 8)), None);
    assert_eq!(
        Paths::new(&world, (f64::NAN, 0.0, -5.0, 1e30), (0.0, f64::NAN)).find((1e30, 0.0), (f64::NAN, 0.0)),
        None
    );
}

#[test]
fn sight_is_what_a_ray_says() {
    for seed in seeds(100) {
        let mut rng = Rng::new(seed);
        let world = maze(&mut rng, false);
        let [from, to] = [0; 2].map(|_| rng.point_in((-200, -200, 500, 500)));
        assert_eq!(world.can_see(from, to), world.ray(from, to).is_none(), "seed {seed}");
    }
}

#[test]
fn a_crowd_that_starts_on_one_spot_spreads_out_and_comes_to_rest() {
    let mut crowd: Group = (0..200).map(|_| Sprite::block((1, 1), Color::RED).at((-1000, 77))).collect();
    for _ in 0..1500 {
        let pushes = crowd.pushes_apart(10.0);
        for (member, push) in crowd.iter_mut().zip(pushes) {
            member.position += push;
        }
    }
    let points: Vec<Vec2> = crowd.iter().map(|member| member.position).collect();
    for (index, point) in points.iter().enumerate() {
        assert!(points[..index].iter().all(|other| other.distance(*point) > 5.0));
        assert!(point.distance((-1000, 77)) < 130.0);
    }
    assert!(crowd.pushes_apart(10.0).iter().all(|push| push.length() < 0.2));
}

#[test]
fn members_in_absurd_places_push_nobody_into_them() {
    let places = [(0.0, 0.0), (3.0, 0.0), (1e300, -1e300), (f64::NAN, 5.0), (f64::INFINITY, f64::NEG_INFINITY)];
    for count in 0..=places.len() {
        let crowd: Group = places[..count].iter().map(|&place| Sprite::block((1, 1), Color::RED).at(place)).collect();
        for room in [10.0, 0.0, -1.0, f64::NAN, 1e-300] {
            assert!(crowd.pushes_apart(room).iter().all(|push| push.length() <= 1.001), "{count} {room}");
        }
    }
}

#[test]
fn the_nearest_member_is_the_earliest_of_the_nearest() {
    let mut group = Group::new();
    assert_eq!(group.nearest((0, 0)), None);
    let ids = [(9, 0), (0, -5), (3, 4)].map(|place| group.add(Sprite::block((1, 1), Color::RED).at(place)));
    assert_eq!([(0, 0), (8, 1)].map(|point| group.nearest(point)), [Some(ids[1]), Some(ids[0])]);
}

#[test]
fn several_groups_and_sprites_are_drawn_as_one_sorted_group_would_be() {
    for seed in seeds(20) {
        let mut rng = Rng::new(seed);
        let sprites: Vec<Sprite> = (0..30)
            .map(|shade| {
                let mut sprite =
                    Sprite::block((20, 20), Color::rgb(shade * 8, 99, 99)).at((rng.int(0..40), rng.int(0..40)));
                sprite.layer = rng.int(0..2);
                sprite
            })
            .collect();
        let all = Group::from_iter(sprites.clone()).sorted_by_y();
        let mut first = Group::from_iter([&sprites[..1], &sprites[..12]].concat());
        first.kill(first.ids().collect::<Vec<_>>()[0]);
        let parts = (first, Group::<Sprite>::new(), sprites[12].clone(), Group::from_iter(sprites[13..].to_vec()));
        let mut apart = scene((40, 40), |_| parts, |(a, empty, b, c), canvas| canvas.sorted_by_y(&[a, empty, b, c]));
        assert_eq!(apart.screenshot(), scene((40, 40), |_| all, |all, canvas| canvas.draw(all)).screenshot());
    }
}
