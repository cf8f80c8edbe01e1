//! A camera that follows the hero, past layers that scroll at different speeds. The arrows fly.

use pixhop::prelude::*;

struct Flight {
    hero: Sprite,
    camera: Camera,
    backdrops: [Backdrop; 2],
}

impl Game for Flight {
    fn update(&mut self, tick: &mut Tick) {
        self.hero.position += tick.input.direction() * 300.0 * tick.dt();
        self.hero.keep_in((0, 0, 5000, 400));
        self.camera.follow(self.hero.position);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.view(&self.camera, |canvas| {
            self.backdrops.iter().for_each(|backdrop| canvas.draw(backdrop));
            canvas.draw(&self.hero);
        });
        canvas.text(format!("x = {:.0}", self.hero.position.x), (8, 4), TextStyle::new(24).outlined(Color::BLACK));
    }
}

fn main() {
    App::new("Scrolling").size(480, 270).run(|setup| {
        let mut camera = Camera::new(setup.screen());
        camera.dead_zone = Rect::new(180.0, 100.0, 120.0, 70.0);
        camera.bounds = Some(Rect::new(0.0, 0.0, 5000.0, 400.0));
        camera.lag = 0.1;
        let (far, near) = (setup.image("far.png")?, setup.image("near.png")?);
        Ok(Flight {
            hero: Sprite::new(setup.image("hero.png")?).at((240, 135)),
            camera,
            backdrops: [Backdrop::new(far, 0.2).at((0, -200)), Backdrop::new(near, 0.5).at((0, -230))],
        })
    });
}
