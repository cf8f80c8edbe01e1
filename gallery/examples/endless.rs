//! Ground without end, whose gaps always suit the hero's jump. Arrows and Space.

use pixhop::prelude::*;

// Lengths are in pixels, and speeds in pixels a second.
const HERO_START: Rect = Rect::new(40.0, 160.0, 24.0, 48.0);
const JUMP_HEIGHT: f64 = 70.0;
const JUMP_RISE_SECONDS: f64 = 0.35;
const RUN_SPEED: f64 = 180.0;
const FIRST_GROUND: Rect = Rect::new(0.0, 210.0, 120.0, 60.0);
const TILE: f64 = 20.0;
/// The ground never rises above this y.
const HIGHEST_GROUND: f64 = 110.0;
/// The camera's centre stays at least this far ahead of the hero.
const LOOK_AHEAD: f64 = 100.0;

struct Dash {
    world: World,
    ground: Endless,
    hero: Platformer,
    camera: Camera,
    image: Image,
}

impl Game for Dash {
    fn update(&mut self, tick: &mut Tick) {
        self.ground.update(&mut self.world, self.camera.visible());
        self.world.update();
        self.hero.update(&self.world, tick.input);
        self.camera.center.x = self.camera.center.x.max(self.hero.body.rect().x + LOOK_AHEAD);
        if self.hero.body.rect().top() > tick.screen().bottom() {
            tick.restart();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x28244c));
        canvas.view(&self.camera, |canvas| {
            canvas.draw(&self.world);
            canvas.draw(&Poses::new(self.image, self.image).sprite(&self.hero, &self.world, canvas.time()));
        });
    }
}

fn main() {
    App::new("Endless").size(480, 270).run(|setup| {
        let hero = Platformer::new(HERO_START, JUMP_HEIGHT, JUMP_RISE_SECONDS, RUN_SPEED);
        Ok(Dash {
            world: World::new(),
            ground: Endless::rightward(setup.rng(), &hero, FIRST_GROUND, TILE, HIGHEST_GROUND),
            hero,
            camera: Camera::new(setup.screen()),
            image: setup.image("hero.png")?,
        })
    });
}
