//! One image flipped, scaled, turned, tinted, faded and blended.

use pixhop::prelude::*;

const COLUMNS: usize = 3;
const DEGREES_A_SECOND: f64 = 90.0;

struct Looks {
    image: Image,
}

impl Game for Looks {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, canvas: &mut Canvas) {
        let mut flipped = Sprite::new(self.image);
        flipped.flip_x = true;
        let mut scaled = Sprite::new(self.image);
        scaled.scale = Vec2::new(2.0, 1.5);
        let mut turned = Sprite::new(self.image);
        turned.rotation = canvas.time() * DEGREES_A_SECOND;
        turned.filter = Filter::Bilinear;
        let mut tinted = Sprite::new(self.image);
        tinted.tint = Color::ORANGE;
        let mut faded = Sprite::new(self.image);
        faded.opacity = 0.4;
        let mut glowing = Sprite::new(self.image);
        glowing.blend = Blend::Add;

        canvas.clear(Color::hex(0x433d7e));
        let looks = [
            ("flip_x", flipped),
            ("scale", scaled),
            ("rotation", turned),
            ("tint", tinted),
            ("opacity", faded),
            ("blend", glowing),
        ];
        for (index, (name, sprite)) in looks.into_iter().enumerate() {
            let column = index % COLUMNS;
            let row = index / COLUMNS;
            let place = Vec2::from((90 + column * 150, 60 + row * 125));
            canvas.draw(&sprite.at(place));
            canvas.text(name, place + (0, 45), TextStyle::new(24).anchored(Anchor::TOP));
        }
    }
}

fn main() {
    App::new("Looks").size(480, 270).run(|setup| Ok(Looks { image: setup.image("hero.png")? }));
}
