use pixhop::prelude::*;

use crate::support::{blank, letter, scene, seeds};

#[test]
fn masks_agree_with_pygame() {
    #[derive(serde::Deserialize)]
    struct Case {
        a: Vec<String>,
        b: Vec<String>,
        offset: (i32, i32),
        overlap: bool,
        overlap_area: u32,
    }
    let mask = |rows: &[String]| {
        Mask::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| rows[y as usize].as_bytes()[x as usize] == b'1')
    };
    let cases: Vec<Case> =
        include_str!("../oracle/mask.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 300);
    for Case { a, b, offset, overlap, overlap_area } in cases {
        let (a, b) = (mask(&a), mask(&b));
        assert_eq!((a.overlaps(&b, offset), a.overlap_area(&b, offset)), (overlap, overlap_area));
    }
}

#[test]
fn a_mask_is_hit_exactly_where_its_sprite_is_drawn() {
    for (flip_x, flip_y, scale, rotation) in
        [(false, false, 1.0, 0.0), (true, false, 1.0, 0.0), (false, true, 2.0, 0.0), (true, false, 2.0, 90.0)]
    {
        let load = move |assets: &mut Setup| {
            let image = assets.add_image(&letter());
            let mut sprite =
                Sprite::new(image).at((32.3, 31.8)).scaled(scale).with_hitbox(Hitbox::Mask(assets.mask(image)));
            (sprite.flip_x, sprite.flip_y, sprite.rotation) = (flip_x, flip_y, rotation);
            sprite
        };
        let mut run = scene((64, 64), load, |sprite, canvas| canvas.draw(sprite));
        let shown = run.screenshot();
        for (x, y) in (0..64 * 64).map(|at| (at % 64, at / 64)) {
            assert_eq!(
                run.game.state.overlaps(Rect::from((x, y, 1, 1))),
                shown.get(x, y) != Color::BLACK,
                "{x}, {y} at scale {scale}"
            );
        }
    }
}

#[test]
fn circles_miss_at_corners_and_hitboxes_follow_flips() {
    let ball = Sprite::block((20, 20), Color::RED).with_hitbox(Hitbox::Circle(10.0));
    assert_eq!([7, 8].map(|at| ball.overlaps(Rect::from((at, at, 5, 5)))), [true, false]);
    assert_eq!([14, 15].map(|at| ball.overlaps(&ball.clone().at((at, at)))), [true, false]);
    let image = blank(App::new("Test")).assets().add_image(&letter());
    let mut sword = Sprite::new(image).with_hitbox(Hitbox::Rect((12, 0, 4, 24).into()));
    let hits = |sword: &Sprite| [-6.0, 6.0].map(|x| sword.overlaps(Vec2::new(x, 0.0)));
    assert_eq!(hits(&sword), [false, true]);
    sword.flip_x = true;
    assert_eq!(hits(&sword), [true, false]);
}

fn crowd(rng: &mut Rng, mask: &Sprite) -> Group {
    let (spread, far) = (*rng.pick(&[60.0, 600.0, 5000.0]), *rng.pick(&[0.0, -1e6, 1e9]));
    let mut group: Group = (0..rng.int(0..200))
        .map(|_| {
            let side = *rng.pick(&[16.0, 16.0, 16.0, 16.0, 3.5, 40.0, 0.0, 900.0, f64::INFINITY, f64::NAN]);
            let block = Sprite::block((side, *rng.pick(&[side, 16.0])), Color::RED);
            let sprite = [block.clone(), block.clone(), block.with_hitbox(Hitbox::Circle(6.0)), mask.clone()]
                [rng.int(0..4) as usize]
                .clone();
            let at =
                rng.point_in(Rect::new(0.0, 0.0, spread, spread)) + Vec2::ONE * if rng.chance(0.2) { far } else { 0.0 };
            sprite.at(if rng.chance(0.5) {
                Vec2::new((at.x / 8.0).round() * 8.0, (at.y / 8.0).round() * 8.0)
            } else {
                at
            })
        })
        .collect();
    group.kill_if(|_| !rng.chance(0.9));
    group
}

#[test]
fn the_broad_phase_gives_exactly_what_checking_every_pair_does() {
    let mut run = blank(App::new("Test"));
    let image = run.assets().add_image(&letter());
    let mask = Sprite::new(image).with_hitbox(Hitbox::Mask(run.assets().mask(image)));
    for seed in seeds(40) {
        let mut rng = Rng::new(seed);
        let (ours, mut theirs) = (crowd(&mut rng, &mask), crowd(&mut rng, &mask));
        let slowly =
            |group: &Group, sprite: &Sprite| group.ids().filter(|&id| sprite.overlaps(&group[id])).collect::<Vec<_>>();
        let expected: Vec<_> =
            ours.ids().flat_map(|a| slowly(&theirs, &ours[a]).into_iter().map(move |b| (a, b))).collect();
        assert_eq!(ours.pairs(&theirs), expected, "seed {seed}");
        let expected: Vec<_> = ours
            .ids()
            .flat_map(|a| slowly(&ours, &ours[a]).into_iter().filter(move |&b| a < b).map(move |b| (a, b)))
            .collect();
        assert_eq!(ours.pairs_within(), expected, "seed {seed}");
        for (count, sprite) in ours.iter().enumerate() {
            assert_eq!(theirs.overlapping(sprite), slowly(&theirs, sprite), "seed {seed}");
            if count % 20 == 19 {
                theirs.iter_mut().for_each(|sprite| sprite.position.x += 11.0);
            }
        }
    }
}

fn row(xs: &[i32]) -> Group {
    xs.iter().map(|&x| Sprite::block((10, 10), Color::RED).at((x, 0))).collect()
}

#[test]
fn one_bullet_kills_one_enemy() {
    let (mut bullets, mut enemies) = (row(&[0, 100, 101, 500]), row(&[1, 2, 100]));
    let killed: Vec<_> =
        bullets.kill_pairs(&mut enemies).iter().map(|(bullet, enemy)| (bullet.position.x, enemy.position.x)).collect();
    assert_eq!((killed, bullets.len(), enemies.len()), (vec![(0.0, 1.0), (100.0, 100.0)], 2, 1));
}

#[test]
fn a_ray_stops_at_the_nearest_shape() {
    let mut group = row(&[90, 50]);
    let ball = group.add(Sprite::block((10, 10), Color::RED).at((20, 3)).with_hitbox(Hitbox::Circle(5.0)));
    let hit = group.ray((0, 0), (200, 0)).unwrap();
    assert_eq!((hit.id, hit.point), (ball, Vec2::new(16.0, 0.0)));
    assert_eq!(group.ray((0, -4), (200, -4)).unwrap().point, Vec2::new(45.0, -4.0));
    assert_eq!(group.ray((0, -4), (44, -4)), None);

    let mut world = World::new();
    world.add_grid(Grid::from_text((10, 10), "  - /#"));
    assert_eq!([(0, 5), (99, 5)].map(|from| world.ray(from, (52, 5)).unwrap().point.x), [44.0, 60.0]);
}

#[test]
fn a_trigger_reports_entering_and_leaving_once() {
    let mut trigger = Trigger::default();
    let events = [vec![1], vec![1, 2], vec![2], vec![2], vec![]].map(|inside| {
        trigger.update(inside);
        (trigger.entered().collect::<Vec<_>>(), trigger.exited().collect::<Vec<_>>())
    });
    assert_eq!(events, [(vec![1], vec![]), (vec![2], vec![]), (vec![], vec![1]), (vec![], vec![]), (vec![], vec![2])]);
}

#[test]
fn a_hitbox_on_a_block_is_in_pixels() {
    let ship = Sprite::block((20, 10), Color::RED);
    let (round, nose) = (Hitbox::Circle(3.0), Hitbox::Rect((16, 0, 4, 10).into()));
    assert_eq!([2.9, 3.1].map(|x| ship.clone().with_hitbox(round.clone()).overlaps((x, 0))), [true, false]);
    let (mut before, after) = (ship.clone().with_hitbox(round.clone()), ship.clone().scaled(2.0).with_hitbox(round));
    before.scale = Vec2::new(2.0, 2.0);
    assert!(before == after && after.overlaps((5.9, 0)) && after.rect().w == 40.0);
    assert_eq!([5.9, 6.1].map(|x| ship.clone().with_hitbox(nose.clone()).overlaps((x, 0))), [false, true]);
}

#[test]
fn each_bullet_hurts_one_enemy_and_the_dead_are_returned_once() {
    let at = |x: usize| Sprite::block((10, 10), Color::RED).at((x, 0));
    let (mut bullets, mut enemies): (Group, Group) =
        ([0, 1, 2, 99].map(at).into_iter().collect(), [0, 3].map(at).into_iter().collect());
    bullets.kill_hitting(&mut enemies, |_, enemy| enemy.layer -= 1);
    let dead = enemies.kill_if(|enemy| enemy.layer <= -2);
    assert_eq!((bullets.len(), dead.len(), dead[0].layer, enemies.len()), (1, 1, -3, 1));
}

#[test]
fn a_tag_narrows_a_query() {
    let mut things: Group = Group::new();
    let [hero, coin] = [(); 2].map(|()| things.add(Sprite::block((10, 10), Color::RED)));
    things.tag(coin, &String::from("coin"));
    assert_eq!(things.tagged("coin").overlapping(&things[hero]), [coin]);
    things.untag(coin, "coin");
    assert_eq!(things.tagged("coin").overlapping(&things[hero]), []);
}

#[test]
fn a_ball_bounces_off_a_thin_brick_and_the_walls_at_any_speed() {
    let mut bricks = Group::new();
    let brick = bricks.add(Sprite::block((2, 100), Color::RED).at((101, 0)));
    let ball = Sprite::block((10, 10), Color::WHITE).at((45, 0)).moving((6000, 0));
    let mut run = crate::support::logic((ball, bricks, Vec::new()), |(ball, bricks, met), tick| {
        met.extend(ball.update_bouncing(tick, bricks).iter().map(|contact| contact.id));
        ball.bounce_in((0, -50, 500, 100));
    });
    let (ball, _, met) = &run.wait(1).game.state;
    assert_eq!((ball.position.x, ball.velocity.x, &met[..]), (45.0, -6000.0, &[brick][..]));
    let ball = &run.wait(1).game.state.0;
    assert_eq!((ball.position.x, ball.velocity.x), (5.0, 6000.0));
}
