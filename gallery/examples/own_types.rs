//! A group of your own type. Each beetle has health, and draws a bar. Click one to hurt it.

use pixhop::prelude::*;

struct Beetle {
    sprite: Sprite,
    health: i32,
}

impl Member for Beetle {
    fn sprite(&self) -> &Sprite {
        &self.sprite
    }

    fn update(&mut self, tick: &mut Tick) {
        self.sprite.update(tick);
        self.sprite.bounce_in(tick.screen());
        self.sprite.flip_x = self.sprite.velocity.x < 0.0;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.draw(&self.sprite);
        canvas.at(self.sprite.position, |canvas| canvas.rect((-15, -20, self.health * 10, 4), Color::RED));
    }
}

struct Meadow(Group<Beetle>);

impl Game for Meadow {
    fn update(&mut self, tick: &mut Tick) {
        self.0.update(tick);
        if tick.input.pressed(Key::MouseLeft) {
            for id in self.0.overlapping(tick.input.pointer()) {
                self.0[id].health -= 1;
            }
        }
        for beetle in self.0.kill_if(|beetle| beetle.health <= 0) {
            tick.burst(Burst::new(Color::PURPLE, 20, 150.0), beetle.sprite.position);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x7cc44f));
        canvas.draw(&self.0);
        canvas.particles();
    }
}

fn main() {
    App::new("Own types").size(480, 270).run(|setup| {
        let (image, mut rng) = (setup.image("beetle.png")?, setup.rng());
        let beetle = |_| Beetle {
            sprite: Sprite::new(image).at(rng.point_in(setup.screen())).moving(rng.point_in((-60, -60, 120, 120))),
            health: rng.int(1..4),
        };
        Ok(Meadow((0..20).map(beetle).collect::<Group<_>>().sorted_by_y()))
    });
}
