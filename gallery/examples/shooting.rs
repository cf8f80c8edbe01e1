//! A bullet kills an enemy, sparks fly, the score rises. Left and Right move, and Space shoots.

use pixhop::prelude::*;

// Speeds are in pixels a second.
const HERO_SPEED: f64 = 200.0;
const BULLET_SPEED: f64 = 300.0;
const ENEMY_ROWS: u32 = 2;
const ENEMY_COLUMNS: u32 = 7;
const POINTS_PER_ENEMY: u32 = 10;

struct Range {
    hero: Sprite,
    bullets: Group,
    enemies: Group,
    score: u32,
}

impl Game for Range {
    fn update(&mut self, tick: &mut Tick) {
        self.hero.position.x += tick.input.axis("left", "right") * HERO_SPEED * tick.dt();
        if tick.input.pressed("jump") {
            self.bullets.add(Sprite::block((4, 12), Color::RED).at(self.hero.position).moving((0.0, -BULLET_SPEED)));
        }
        self.bullets.update(tick);
        self.bullets.kill_if(|bullet| !bullet.overlaps(tick.screen()));
        for (_, enemy) in self.bullets.kill_pairs(&mut self.enemies) {
            tick.burst(Burst::new(Color::YELLOW, 30, 200.0), enemy.position);
            self.score += POINTS_PER_ENEMY;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x433d7e));
        canvas.draw(&self.enemies);
        canvas.draw(&self.bullets);
        canvas.draw(&self.hero);
        canvas.particles();
        canvas.text(self.score, (8, 4), TextStyle::new(24));
    }
}

fn main() {
    App::new("Shooting").size(480, 270).run(|setup| {
        let beetle = setup.image("beetle.png")?;
        let mut enemies = Group::new();
        for row in 0..ENEMY_ROWS {
            for column in 0..ENEMY_COLUMNS {
                enemies.add(Sprite::new(beetle).at((60 + column * 60, 50 + row * 45)));
            }
        }
        let hero = Sprite::new(setup.image("hero.png")?).at((240, 235));
        Ok(Range { hero, bullets: Group::new(), enemies, score: 0 })
    });
}
