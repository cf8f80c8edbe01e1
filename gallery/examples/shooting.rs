//! A bullet kills an enemy, sparks fly, the score rises. Left and Right move, and Space shoots.

use pixhop::prelude::*;

struct Range {
    hero: Sprite,
    bullets: Group,
    enemies: Group,
    score: u32,
}

impl Game for Range {
    fn update(&mut self, tick: &mut Tick) {
        self.hero.position.x += tick.input.axis("left", "right") * 200.0 * tick.dt();
        if tick.input.pressed("jump") {
            self.bullets.add(Sprite::block((4, 12), Color::RED).at(self.hero.position).moving((0, -300)));
        }
        self.bullets.update(tick);
        self.bullets.kill_if(|bullet| !bullet.overlaps(tick.screen()));
        for (_, enemy) in self.bullets.kill_pairs(&mut self.enemies) {
            tick.burst(Burst::new(Color::YELLOW, 30, 200.0), enemy.position);
            self.score += 10;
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
        Ok(Range {
            hero: Sprite::new(setup.image("hero.png")?).at((240, 235)),
            bullets: Group::new(),
            enemies: (0..14).map(|n| Sprite::new(beetle).at((60 + n % 7 * 60, 50 + n / 7 * 45))).collect(),
            score: 0,
        })
    });
}
