//! Health, clips that play once over poses, and actors that patrol and chase.

use pixhop::prelude::*;

use crate::support::{Fixtures, seeds};

fn beetle(feet: (i32, i32), size: (i32, i32)) -> Actor {
    Actor::new(Sprite::block(size, Color::RED).anchored(Anchor::BOTTOM).at(feet), size)
}

#[test]
fn a_blow_lands_once_in_each_safe_time_and_never_on_the_dead() {
    let mut health = Health::new(3, 0.5);
    let mut landed = Vec::new();
    for tick in 0..200 {
        if health.hurt(1) {
            assert_eq!(health.safety(), 1.0);
            landed.push(tick);
        }
        health.update();
    }
    assert_eq!((landed, health.is_dead()), (vec![0, 30, 60], true));
    health.heal(u32::MAX);
    health.raise(1);
    assert_eq!((health.left(), health.most(), health.hurt(0)), (4, 4, false));

    let mut unguarded = Health::new(5, 0.0);
    assert!(unguarded.hurt(2) && unguarded.hurt(9) && unguarded.is_dead());
}

#[test]
fn a_clip_that_plays_once_is_not_cut_short_by_poses_or_by_itself() {
    let mut assets = Fixtures::new().app().assets();
    let frames = [Color::RED, Color::BLUE, Color::WHITE].map(|color| assets.add_image(&Pixels::new(4, 4, color)));
    let swing = assets.clip(&frames[1..], 0.1);
    let poses = Poses::new(frames[0], frames[0]);
    let hero = Platformer::new((10, 10, 4, 4), 10.0, 0.2, 60.0);
    let mut sprite = Sprite::new(poses.idle);
    let mut begun = Vec::new();
    for tick in 0..30 {
        if tick < 20 && sprite.play_once(swing) {
            begun.push(tick);
        }
        poses.update(&mut sprite, &hero, &World::new());
        assert_eq!(sprite.is_busy(), tick < 23 && tick != 11, "tick {tick}");
    }
    assert_eq!(begun, [0, 12]);
    assert_eq!(sprite.rect(), hero.body.rect());
    assert!(!sprite.is_finished(), "it is back in its pose");
}

#[test]
fn a_patrol_crosses_slopes_and_turns_at_walls_and_ledges() {
    for seed in seeds(60) {
        let mut rng = Rng::new(seed);
        let size = (rng.int(4..30), rng.int(4..30));
        let speed = rng.float(30.0..200.0) * if rng.chance(0.5) { -1.0 } else { 1.0 };
        let mut world = World::new();
        world.add(Solid::block((-10, 0, 10, 300)));
        world.add(Solid::block((0, 100, 60, 200)));
        world.add(Solid::new(SolidKind::Block, Outline::polygon([(60, 100), (120, 160), (60, 160)])));
        world.add(Solid::block((60, 160, 120, 140)));
        // The floor beyond the ledge is near enough to be seen, and too far to step down to.
        world.add(Solid::block((180, 176, 200, 100)));
        let mut actor = beetle((30, 90), size);
        let mut covered = actor.body.rect();
        for _ in 0..900 {
            actor.patrol(&world, speed, 900.0);
            covered = covered.union(actor.body.rect());
        }
        assert_eq!((covered.x, covered.bottom()), (0.0, 160.0), "seed {seed}");
        assert!((180.0..185.0).contains(&covered.right()), "seed {seed}: {covered:?}");
    }
}

#[test]
fn a_crowd_chases_round_a_wall_and_a_hurt_member_flashes_and_recovers() {
    let mut world = World::new();
    world.add(Solid::block((80, 0, 20, 150)));
    world.add(Solid::one_way((0, 90, 80, 4)));
    let mut flow = Flow::new(&Paths::new(&world, (0, 0, 200, 200), (8, 8)));
    flow.aim_at((f64::NAN, 0.0));
    flow.aim_at((160, 30));
    let mut crowd: Group<Actor> = (0..9).map(|_| beetle((30, 30), (8, 8))).collect();
    let first = crowd.ids().next().unwrap();
    crowd[first].health.hurt(1);
    crowd.chase(&world, &flow, 80.0, 10.0);
    assert!(crowd[first].sprite.flash.a > 200);
    for _ in 0..600 {
        crowd.chase(&world, &flow, 80.0, 10.0);
    }
    let mut heap = crowd[first].body.rect();
    for actor in &crowd {
        assert_eq!((actor.sprite.rect(), actor.sprite.flash.a), (actor.body.rect(), 0));
        assert!(actor.body.rect().center().distance((160, 30)) < 30.0);
        heap = heap.union(actor.body.rect());
    }
    assert!(heap.w > 16.0 && heap.h > 16.0, "{heap:?}");
}
