//! One image flipped, scaled, turned, tinted, faded and blended.

use pixhop::prelude::*;

struct Looks(Image);

impl Game for Looks {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, canvas: &mut Canvas) {
        let mut sprites = [(); 6].map(|()| Sprite::new(self.0));
        sprites[0].flip_x = true;
        sprites[1].scale = Vec2::new(2.0, 1.5);
        sprites[2].rotation = canvas.time() * 90.0;
        sprites[2].filter = Filter::Bilinear;
        sprites[3].tint = Color::ORANGE;
        sprites[4].opacity = 0.4;
        sprites[5].blend = Blend::Add;

        canvas.clear(Color::hex(0x433d7e));
        let names = ["flip_x", "scale", "rotation", "tint", "opacity", "blend"];
        for ((n, name), sprite) in (0..).zip(names).zip(sprites) {
            let place = Vec2::from((90 + n % 3 * 150, 60 + n / 3 * 125));
            canvas.draw(&sprite.at(place));
            canvas.text(name, place + (0, 45), TextStyle::new(24).anchored(Anchor::TOP));
        }
    }
}

fn main() {
    App::new("Looks").size(480, 270).run(|setup| Ok(Looks(setup.image("hero.png")?)));
}
