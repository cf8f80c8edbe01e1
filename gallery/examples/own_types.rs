//! A group of your own type. Each beetle has health, and draws a bar. Click one to hurt it.

use std::ops::Range;

use pixhop::prelude::*;

const BEETLE_COUNT: usize = 20;
const STARTING_HEALTH: Range<i32> = 1..4;
/// A beetle's speed across, and its speed down, are each in this range of pixels a second.
const SPEEDS: Range<f64> = -60.0..60.0;
const BAR_PIXELS_PER_HEALTH: i32 = 10;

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
        let bar = (-15, -20, self.health * BAR_PIXELS_PER_HEALTH, 4);
        canvas.at(self.sprite.position, |canvas| canvas.rect(bar, Color::RED));
    }
}

struct Meadow {
    beetles: Group<Beetle>,
}

impl Game for Meadow {
    fn update(&mut self, tick: &mut Tick) {
        self.beetles.update(tick);
        if tick.input.pressed(Key::MouseLeft) {
            for id in self.beetles.overlapping(tick.input.pointer()) {
                self.beetles[id].health -= 1;
            }
        }
        for beetle in self.beetles.kill_if(|beetle| beetle.health <= 0) {
            tick.burst(Burst::new(Color::PURPLE, 20, 150.0), beetle.sprite.position);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x7cc44f));
        canvas.draw(&self.beetles);
        canvas.particles();
    }
}

fn main() {
    App::new("Own types").size(480, 270).run(|setup| {
        let image = setup.image("beetle.png")?;
        let mut rng = setup.rng();
        let mut beetles = Group::new().sorted_by_y();
        for _ in 0..BEETLE_COUNT {
            let position = rng.point_in(setup.screen());
            let velocity = Vec2::new(rng.float(SPEEDS), rng.float(SPEEDS));
            let sprite = Sprite::new(image).at(position).moving(velocity);
            beetles.add(Beetle { sprite, health: rng.int(STARTING_HEALTH) });
        }
        Ok(Meadow { beetles })
    });
}
