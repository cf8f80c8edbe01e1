//! Ground without end, whose gaps always suit the hero's jump. Arrows and Space.

use pixhop::prelude::*;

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
        self.camera.center.x = self.camera.center.x.max(self.hero.body.rect().x + 100.0);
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
        let hero = Platformer::new((40, 160, 24, 48), 70.0, 0.35, 180.0);
        Ok(Dash {
            world: World::new(),
            ground: Endless::rightward(setup.rng(), &hero, (0, 210, 120, 60), 20.0, 110.0),
            hero,
            camera: Camera::new(setup.screen()),
            image: setup.image("hero.png")?,
        })
    });
}
