//! A camera that follows the hero, past layers that scroll at different speeds. The arrows fly.

use pixhop::prelude::*;

/// The hero flies this many pixels a second.
const SPEED: f64 = 300.0;
const WORLD: Rect = Rect::new(0.0, 0.0, 5000.0, 400.0);
/// The camera stays still while the hero is in this part of the screen.
const DEAD_ZONE: Rect = Rect::new(180.0, 100.0, 120.0, 70.0);
/// The camera takes this many seconds to close half of its gap to the hero.
const CAMERA_LAG: f64 = 0.1;
// The layers move at these shares of the camera's speed.
const FAR_SPEED: f64 = 0.2;
const NEAR_SPEED: f64 = 0.5;

struct Flight {
    hero: Sprite,
    camera: Camera,
    backdrops: [Backdrop; 2],
}

impl Game for Flight {
    fn update(&mut self, tick: &mut Tick) {
        self.hero.position += tick.input.direction() * SPEED * tick.dt();
        self.hero.keep_in(WORLD);
        self.camera.follow(self.hero.position);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.view(&self.camera, |canvas| {
            for backdrop in &self.backdrops {
                canvas.draw(backdrop);
            }
            canvas.draw(&self.hero);
        });
        canvas.text(format!("x = {:.0}", self.hero.position.x), (8, 4), TextStyle::new(24).outlined(Color::BLACK));
    }
}

fn main() {
    App::new("Scrolling").size(480, 270).run(|setup| {
        let mut camera = Camera::new(setup.screen());
        camera.dead_zone = DEAD_ZONE;
        camera.bounds = Some(WORLD);
        camera.lag = CAMERA_LAG;
        let far = Backdrop::new(setup.image("far.png")?, FAR_SPEED).at((0, -200));
        let near = Backdrop::new(setup.image("near.png")?, NEAR_SPEED).at((0, -230));
        let hero = Sprite::new(setup.image("hero.png")?).at((240, 135));
        Ok(Flight { hero, camera, backdrops: [far, near] })
    });
}
