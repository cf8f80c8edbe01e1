use pixhop::prelude::*;

use crate::support::{Toy, logic};

type Stage = Run<Toy<(World, Platformer)>>;

/// A hero of 12 by 14 on tiles of 16, who jumps 40 pixels and runs 2 a tick.
fn stage(map: &str, feet: (i32, i32)) -> Stage {
    let mut world = World::new();
    world.add_grid(Grid::from_text((16, 16), &format!("\n{map}")));
    let hero = Platformer::new(Rect::anchored(Anchor::BOTTOM, feet, (12, 14)), 40.0, 0.3, 120.0);
    logic((world, hero), |(world, hero), tick| {
        world.update();
        hero.update(world, tick.input);
    })
}

fn body(run: &Stage) -> Body {
    run.game.state.1.body
}

fn highest(run: &mut Stage, ticks: u32) -> f64 {
    (0..ticks).map(|_| body(run.wait(1)).rect().bottom()).fold(f64::INFINITY, f64::min)
}

#[test]
fn a_jump_works_for_six_ticks_after_the_ledge() {
    let jumps = [5, 6].map(|late| {
        let mut run = stage("##", (16, 0));
        run.press("right").wait(1);
        while body(&run).moved().on_ground {
            run.wait(1);
        }
        body(run.wait(late).press("jump").wait(1)).moved().jumped
    });
    assert_eq!(jumps, [true, false]);
}

#[test]
fn a_press_up_to_five_ticks_early_still_jumps() {
    let mut falling = stage("##", (16, -60));
    let ticks_to_land = (1..).find(|_| body(falling.wait(1)).moved().landed).unwrap();
    let jumps = [5, 6].map(|early| {
        body(stage("##", (16, -60)).wait(ticks_to_land - early).press("jump").wait(early + 1)).moved().jumped
    });
    assert_eq!(jumps, [true, false]);
}

#[test]
fn letting_go_lowers_a_jump_and_a_double_jump_must_be_asked_for() {
    assert_eq!(highest(stage("##", (16, 0)).press("jump"), 40), -40.0);
    assert!((-22.0..-12.0).contains(&highest(stage("##", (16, 0)).hold("jump", 3), 40)));
    let heights = [0, 1].map(|air_jumps| {
        let mut run = stage("##", (16, 0));
        run.game.state.1.air_jumps = air_jumps;
        run.hold("jump", 18).press("jump").wait(1);
        let second = highest(&mut run, 18);
        assert!(air_jumps == 0 || !body(run.release("jump").press("jump").wait(1)).moved().jumped, "a third jump");
        second
    });
    assert_eq!(heights, [-40.0, -80.0]);
}

#[test]
fn a_head_that_clips_a_corner_slips_past() {
    let heights = [19, 18].map(|x| highest(stage("#\n\n###", (x, 32)).press("jump"), 30));
    assert_eq!(heights, [-8.0, 30.0]);
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_dropped_through() {
    let mut run = stage("--\n\n##", (16, 32));
    assert_eq!(body(run.hold("jump", 60)).rect().bottom(), 0.0);
    assert_eq!(body(run.press("down").hold("jump", 60)).rect().bottom(), 32.0);
}

#[test]
fn a_ladder_is_climbed_stood_on_and_climbed_down() {
    let mut run = stage("#H#\n H\n H\n H\n###", (24, 64));
    let halfway = body(run.hold("up", 25)).rect().bottom();
    assert_eq!((halfway, body(run.wait(30)).rect().bottom()), (34.0, 34.0));
    assert_eq!((body(run.hold("up", 60)).rect().bottom(), body(&run).moved().on_ground), (0.0, true));
    assert_eq!((body(run.hold("down", 90)).rect().bottom(), run.game.state.1.is_climbing()), (64.0, false));
}

#[test]
fn a_wall_jump_must_be_asked_for_and_pushes_away() {
    let speeds = [false, true].map(|wall_jump| {
        let mut run = stage(&"  #\n".repeat(20), (26, 50));
        run.game.state.1.wall_jump = wall_jump;
        body(run.press("right").wait(10).press("jump").wait(3)).velocity.x
    });
    assert_eq!(speeds, [0.0, -120.0]);
}

#[test]
fn a_jump_from_a_lift_keeps_its_speed_and_lands_on_it_again() {
    let mut run = stage("", (10, 0));
    let lift = run.game.state.0.add(Solid::block((0, 0, 20, 4)).along(Track::back_and_forth([(900, 0)], 180.0)));
    run.wait(5).hold("jump", 50);
    assert_eq!(body(&run).ground(), Some(lift));
}

#[test]
fn a_lift_pushes_a_body_to_the_wall_and_then_reports_a_crush() {
    let mut run = stage("    #\n#####", (30, 16));
    run.game.state.0.add(Solid::block((0, 0, 10, 16)).along(Track::back_and_forth([(60, 0)], 60.0)));
    assert_eq!((body(run.wait(42)).rect().right(), body(&run).moved().crushed), (64.0, false));
    assert_eq!((body(run.wait(1)).rect().right(), body(&run).moved().crushed), (64.0, true));
}

#[test]
fn a_solid_moved_by_hand_carries_and_a_removed_tile_drops() {
    let mut run = stage("\n\n###", (10, -100));
    let raft = run.game.state.0.add(Solid::one_way((0, -100, 20, 4)));
    for step in 1..=10 {
        run.game.state.0.move_solid(raft, (step, step * 7 - 100));
        run.wait(1);
    }
    assert_eq!(body(run.wait(3)).rect().point(Anchor::BOTTOM), Vec2::new(20.0, -30.0));
    run.game.state.0.remove(raft);
    assert_eq!(body(run.wait(60)).rect().bottom(), 32.0);
    [8, 24].into_iter().for_each(|x| run.game.state.0.remove_tile((x, 40)));
    assert!(body(run.wait(10)).rect().bottom() > 32.0);
}

#[test]
fn feet_are_drawn_on_a_slope_and_not_above_it() {
    let mut run = stage("/", (8, -20));
    let (world, hero) = &run.wait(60).game.state;
    assert_eq!((hero.body.rect().bottom(), world.feet(&hero.body)), (2.0, Vec2::new(8.0, 7.0)));
}

#[test]
fn top_down_is_equally_fast_every_way_and_slides_along_walls() {
    let walk = |world: &World, direction: (i32, i32)| {
        let mut walker = TopDown::new((0, 0, 10, 10), 100.0);
        for _ in 0..600 {
            walker.update(world, direction);
        }
        walker.body.rect().top_left()
    };
    let mut world = World::new();
    assert_eq!(
        [(1, 0), (-1, 1), (0, -1)].map(|way| walk(&world, way)),
        [(1000, 0), (-707, 707), (0, -1000)].map(Vec2::from)
    );
    world.add(Solid::block((50, 8, 10, 2000)));
    assert_eq!([(1, 1), (1, 0)].map(|way| walk(&world, way).y), [707.0, -2.0]);
    assert_eq!(walk(&world, (1, 1)).x, 40.0);
}

#[test]
fn bodies_and_sprites_wrap_and_keep_in_bounds() {
    let screen = Rect::from((0, 0, 100, 100));
    let (mut body, mut sprite) = (Body::new((96, -20, 10, 10)), Sprite::block((10, 10), Color::RED).at((101, -15)));
    let (mut kept_body, mut kept_sprite) = (body, sprite.clone());
    body.wrap_in(screen);
    sprite.wrap_in(screen);
    kept_body.keep_in(screen);
    kept_sprite.keep_in(screen);
    assert_eq!([body.rect(), sprite.rect()], [(-4, 80, 10, 10).into(); 2]);
    assert_eq!([kept_body.rect(), kept_sprite.rect()], [(90, 0, 10, 10).into(); 2]);
}
