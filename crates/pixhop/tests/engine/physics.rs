//! Properties of bodies in random worlds, under random input. Each runs 20,000 ticks, or a million in a long run.

use pixhop::prelude::*;

use crate::support::seeds;

const TILE: i32 = 16;
const COLUMNS: i32 = 24;
const ROWS: i32 = 16;
const TICKS: usize = 500;
const FASTEST_LIFT: f64 = 240.0;

/// Builds the same world mirrored or moved.
#[derive(Clone, Copy)]
struct Placement {
    mirror: bool,
    offset: Vec2,
}

const AS_IT_IS: Placement = Placement { mirror: false, offset: Vec2::ZERO };

impl Placement {
    fn rect(self, rect: Rect) -> Rect {
        Rect { x: if self.mirror { f64::from(COLUMNS * TILE) - rect.right() } else { rect.x }, ..rect }
            .moved(self.offset)
    }

    fn sign(self) -> f64 {
        if self.mirror { -1.0 } else { 1.0 }
    }
}

fn random_world(rng: &mut Rng, place: Placement) -> World {
    let (mut world, tile) = (World::new(), Rect::from((0, 0, TILE, TILE)));
    let mut grid = Grid::new(tile.moved(place.offset), COLUMNS as u16, ROWS as u16);
    for (column, row) in (0..COLUMNS * ROWS).map(|cell| (cell % COLUMNS, cell / COLUMNS)) {
        let mut heights = [0; 2].map(|_| *rng.pick(&[0.0, 8.0, 16.0]));
        heights.rotate_left(place.mirror.into());
        let is_border = column % (COLUMNS - 1) == 0 || row % (ROWS - 1) == 0;
        let solid = match rng.int(0..if row == ROWS - 2 { 8 } else { 40 }) {
            _ if is_border => Solid::block(tile),
            0 => Solid::block(tile),
            1 => Solid::one_way(tile),
            2 => Solid::ladder(tile),
            3 | 4 => Solid::slope(tile, heights[0], heights[1]),
            _ => continue,
        };
        grid.set(if place.mirror { COLUMNS - 1 - column } else { column }, row, &[solid]);
    }
    world.add_grid(grid);
    for _ in 0..rng.int(2..8) {
        let rect = place.rect((rng.int(0..340), rng.int(60..240), rng.int(1..60), rng.int(1..30)).into());
        let stops = [0; 2].map(|_| (f64::from(rng.int(-90..90)) * place.sign(), f64::from(rng.int(-90..90))));
        let solid = if rng.chance(0.6) { Solid::block(rect) } else { Solid::one_way(rect) };
        world.add(solid.along(Track::back_and_forth(stops, rng.float(0.0..FASTEST_LIFT))));
    }
    world
}

/// Plays a random hero in a random world, and passes on the hero before and after each tick.
fn play(seed: u64, place: Placement, mut check: impl FnMut(&World, &Platformer, &Platformer)) {
    let mut rng = Rng::new(seed);
    let mut world = random_world(&mut rng, place);
    let mut hero = Platformer::new(
        (0, 0, rng.int(4..24), rng.int(4..30)),
        rng.float(20.0..80.0),
        rng.float(0.2..0.5),
        rng.float(60.0..400.0),
    );
    (hero.wall_jump, hero.air_jumps) = (rng.chance(0.5), rng.int(0..2) as u8);
    let mut controls = Controls::default();
    for tick in 0..TICKS {
        while tick == 0 && hero.body.rect().x == 0.0 || hero.body.moved().crushed || world.is_blocked(hero.body.rect())
        {
            let rect = Rect::anchored(Anchor::TOP_LEFT, (rng.int(17..340), rng.int(17..200)), hero.body.rect().size());
            hero.body.place(Anchor::TOP_LEFT, place.rect(rect).top_left());
        }
        if rng.chance(0.08) {
            (controls.run, controls.climb) = (f64::from(rng.int(-1..2)) * place.sign(), f64::from(rng.int(-1..2)));
        }
        controls.jump_pressed = rng.chance(0.04);
        controls.jump_held = controls.jump_pressed || controls.jump_held && rng.chance(0.95);
        let before = hero;
        world.update();
        hero.update(&world, controls);
        check(&world, &before, &hero);
    }
}

#[test]
fn a_body_is_never_inside_a_solid_uncrushed_and_never_moves_further_than_speeds_explain() {
    let (mut crushes, mut rides) = (0, 0);
    for seed in seeds(40) {
        play(seed, AS_IT_IS, |world, before, after| {
            let (body, moved) = (after.body, after.body.moved());
            assert!(moved.crushed || !world.is_blocked(body.rect()), "seed {seed}");
            let step = body.rect().top_left() - before.body.rect().top_left();
            // A lift can both push it and have given it momentum; each move rounds to a pixel.
            let lifts = 2.0 * (FASTEST_LIFT / 60.0 + 1.0);
            let across = after.run_speed / 60.0 + 1.0 + lifts;
            let jump = 1.5 * 2.0 * after.jump_height / after.jump_time;
            let down = jump.max(after.run_speed).max(before.body.velocity.y.abs()) / 60.0 + 2.0 + lifts;
            let (corner, slope) = (after.corner_correction, 2.0 * across);
            assert!(step.x.abs() <= across + corner && step.y.abs() <= down + slope, "seed {seed}: {step:?}");
            (crushes, rides) = (crushes + u32::from(moved.crushed), rides + u32::from(body.ground().is_some()));
        });
    }
    assert!(crushes > 10 && rides > 300, "the worlds are too tame: {crushes} crushes, {rides} rides");
}

#[test]
fn a_plain_body_moves_by_no_more_than_its_own_step_a_lifts_and_what_is_forgiven() {
    const LIFTS_STEP: f64 = 3.0;
    // A body that is only just caught by a lift slips free, and on the same tick it may walk up a seam.
    const SLIP: f64 = 2.0;
    const SEAM: f64 = 2.0;
    for seed in seeds(80) {
        let (mut rng, mut world) = (Rng::new(seed), World::new());
        for _ in 0..12 {
            let path =
                Track::around([0; 2].map(|_| (rng.int(-60..60), rng.int(-60..60))), *rng.pick(&[0.0, 70.0, 180.0]));
            world.add(Solid::block((rng.int(0..150), rng.int(0..150), rng.int(1..50), rng.int(1..50))).along(path));
        }
        let mut body = Body::new((70, 70, 9, 13));
        for _ in 0..TICKS {
            body.wrap_in((0, 0, 150, 150));
            let (before, own) = (body.rect(), Vec2::from((rng.int(-3..4), rng.int(-2..5))));
            body.velocity = own * 60.0;
            world.update();
            let moved = world.move_body(&mut body);
            let step = body.rect().top_left() - before.top_left();
            let most = Vec2::new(own.x.abs(), own.y.abs()) + Vec2::ONE * (LIFTS_STEP + SLIP);
            let seam = if step.x != 0.0 && step.y < 0.0 { SEAM } else { 0.0 };
            assert!(step.x.abs() <= most.x && step.y.abs() <= most.y + seam, "seed {seed}: {step:?}");
            assert!(moved.crushed || !world.is_blocked(body.rect()), "seed {seed}");
        }
    }
}

#[test]
fn a_mirrored_or_distant_world_gives_the_same_run() {
    let far = |x, y| Placement { mirror: false, offset: Vec2::new(x, y) };
    for seed in seeds(40) {
        let run = |place| {
            let mut boxes = Vec::new();
            play(seed, place, |_, _, hero| boxes.push(hero.body.rect()));
            boxes
        };
        let original = run(AS_IT_IS);
        for place in [Placement { mirror: true, ..AS_IT_IS }, far(1e6, -1e6), far(-1e6, 1e6)] {
            let differs = run(place).iter().zip(&original).position(|(&got, &rect)| got != place.rect(rect));
            assert_eq!(differs, None, "seed {seed}, mirrored: {}", place.mirror);
        }
    }
}

#[test]
fn nothing_passes_through_a_wall_of_one_pixel_at_10000_pixels_a_second() {
    for seed in seeds(40) {
        let (mut rng, mut world) = (Rng::new(seed), World::new());
        let room = Rect::from((0, 0, rng.int(20..400), rng.int(20..400)));
        for wall in [(-1.0, 0.0, 1.0, room.h), (room.w, 0.0, 1.0, room.h), (0.0, -1.0, room.w, 1.0)] {
            world.add(Solid::block(wall));
        }
        world.add(if seed % 2 == 0 { Solid::block } else { Solid::one_way }((0.0, room.h, room.w, 1.0)));
        let mut body = Body::new((1, 1, rng.int(1..12), rng.int(1..12)));
        for _ in 0..TICKS {
            body.velocity = Vec2::from_angle(rng.float(0.0..360.0)) * 10_000.0;
            world.move_body(&mut body);
            assert!(room.contains(body.rect()), "seed {seed}");
        }
    }
}

#[test]
fn running_over_tiles_and_slopes_never_snags_or_leaves_the_ground() {
    for seed in seeds(40) {
        let (mut rng, mut world, tile) = (Rng::new(seed), World::new(), Rect::from((0, 0, TILE, TILE)));
        let (mut grid, mut height) = (Grid::new(tile, 520, 1100), 550 * TILE);
        for column in 0..520 {
            let rise = if column < 4 { 0 } else { *rng.pick(&[0, 0, 16, -16, 8, -8, 4, -4, 32, -32]) };
            let (row, low) = (height.max(height - rise) / TILE, height.max(height - rise) % TILE);
            let sides = [height, height - rise].map(|y| f64::from(height.max(height - rise) - y + TILE - low));
            grid.set(column, row, &[Solid::slope(tile, sides[0], sides[1])]);
            grid.set(column, row + 1, &[Solid::block(tile)]);
            height -= rise;
        }
        world.add_grid(grid);
        let (speed, tall) = (rng.int(1..16), rng.int(2..40));
        let mut hero = Platformer::new((0, 550 * TILE - tall, rng.int(2..40), tall), 50.0, 0.4, f64::from(speed * 60));
        hero.acceleration_time = 0.0;
        hero.friction_time = 0.0;
        for tick in 0..TICKS {
            let mut controls = Controls::default();
            controls.run = if tick < TICKS * 3 / 5 { 1.0 } else { -1.0 };
            let before = hero.body.rect().x;
            assert!(hero.update(&world, controls).on_ground, "seed {seed}, tick {tick}");
            assert_eq!(hero.body.rect().x - before, controls.run * f64::from(speed), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn a_rider_stays_on_its_platform_and_on_two_at_once_is_carried_once() {
    for seed in seeds(40) {
        let (mut rng, mut world) = (Rng::new(seed), World::new());
        let stops: Vec<_> =
            (0..rng.int(1..4)).map(|_| (rng.int(-200..200) * rng.int(0..2), rng.int(-200..200))).collect();
        let path = Track::back_and_forth(stops, rng.float(1.0..40.0).powi(2));
        let mut platform =
            |x| if rng.chance(0.5) { Solid::block((x, 0, 30, 1)) } else { Solid::one_way((x, 0, 30, 8)) };
        let lift = world.add(platform(0).along(path.clone()));
        if seed % 2 == 0 {
            world.add(platform(30).along(path));
        }
        let mut hero = Platformer::new((24, -20, 12, 20), 50.0, 0.4, 100.0);
        for tick in 0..TICKS {
            world.update();
            let moved = hero.update(&world, Controls::default());
            let place = hero.body.rect().top_left() - world.rect(lift).unwrap().top_left();
            assert_eq!(
                (place, moved.on_ground, moved.crushed),
                (Vec2::new(24.0, -20.0), true, false),
                "seed {seed}, tick {tick}"
            );
        }
    }
}

#[test]
fn a_jump_reaches_the_height_asked_for_within_a_pixel() {
    for seed in seeds(200) {
        let (mut rng, mut world) = (Rng::new(seed), World::new());
        let (floor, height) = (f64::from(rng.int(-2_000_000..2_000_000)), rng.float(4.0..400.0));
        world.add(Solid::block((-50.0, floor, 100.0, 1.0)));
        let mut hero = Platformer::new((0.0, floor - 10.0, 10.0, 10.0), height, rng.float(0.05..1.5), 100.0);
        let highest = (0..100).map(|tick| {
            let mut controls = Controls::default();
            (controls.jump_pressed, controls.jump_held) = (tick == 0, true);
            hero.update(&world, controls);
            floor - hero.body.rect().bottom()
        });
        let highest = highest.fold(0.0, f64::max);
        assert!((highest - height).abs() <= 1.0, "seed {seed}: {highest} for {height}");
    }
}
