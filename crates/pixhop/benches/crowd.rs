//! Times a crowd that chases a moving target round walls and keeps apart, against its `move_body` calls.

use std::time::{Duration, Instant};

use pixhop::prelude::*;

const TILE: u32 = 32;
/// Each enemy has this many square pixels of the field to itself at the start, and one tile in so many is a wall.
const ROOM_EACH: f64 = 800.0;
const TILES_A_WALL: f64 = 12.0;
const ENEMY_SIZE: (u32, u32) = (12, 12);
const ELBOW_ROOM: f64 = 16.0;
const SPEED: f64 = 60.0;
const TARGET_SPEED: f64 = 120.0;
const TICKS: u32 = 1200;

struct Enemy {
    body: Body,
    sprite: Sprite,
}

impl Member for Enemy {
    fn sprite(&self) -> &Sprite {
        &self.sprite
    }
}

/// Adds the time that `work` takes to `total`.
fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    *total += began.elapsed();
    result
}

fn measure(count: u32) {
    let mut rng = Rng::new(1);
    let tiles = ((f64::from(count) * ROOM_EACH).sqrt() / f64::from(TILE)) as u16;
    let field = Rect::between((0, 0), Vec2::ONE * f64::from(u32::from(tiles) * TILE));
    let mut grid = Grid::new((0, 0, TILE, TILE), tiles, tiles);
    for _ in 0..(f64::from(tiles) * f64::from(tiles) / TILES_A_WALL) as u32 {
        grid.set(rng.int(0..tiles.into()), rng.int(0..tiles.into()), &[Solid::block((0, 0, TILE, TILE))]);
    }
    let mut world = World::new();
    world.add_grid(grid);
    let mut flow = Flow::new(&Paths::new(&world, field, ENEMY_SIZE));
    let mut enemies = Group::new();
    while enemies.len() < count as usize {
        let rect = Rect::anchored(Anchor::CENTER, rng.point_in(field), ENEMY_SIZE);
        if !world.is_blocked(rect) {
            enemies
                .add(Enemy { body: Body::new(rect), sprite: Sprite::block(ENEMY_SIZE, Color::RED).at(rect.center()) });
        }
    }

    let [mut aiming, mut steering, mut parting, mut moving] = [Duration::ZERO; 4];
    let radius = field.w / 4.0;
    for tick in 0..TICKS {
        let degrees = (f64::from(tick) / 60.0 * TARGET_SPEED / radius).to_degrees();
        timed(&mut aiming, || flow.aim_at(field.center() + Vec2::from_angle(degrees) * radius));
        let pushes = timed(&mut parting, || enemies.pushes_apart(ELBOW_ROOM));
        timed(&mut steering, || {
            for (enemy, push) in enemies.iter_mut().zip(pushes) {
                enemy.body.velocity = (flow.direction(enemy.sprite.position) + push) * SPEED;
            }
        });
        timed(&mut moving, || {
            for enemy in &mut enemies {
                world.move_body(&mut enemy.body);
            }
        });
        for enemy in &mut enemies {
            enemy.sprite.position = enemy.body.rect().center();
        }
    }
    let [aiming, steering, parting, moving] =
        [aiming, steering, parting, moving].map(|time| time.as_secs_f64() * 1e9 / f64::from(TICKS * count));
    let ratio = (aiming + steering + parting) / moving;
    println!(
        "{count} enemies, in ns each: aim {aiming:.1}, steer {steering:.1}, part {parting:.1}, move_body {moving:.1}; ratio {ratio:.2}"
    );
}

fn main() {
    for count in [1250, 5000, 20_000] {
        measure(count);
    }
}
