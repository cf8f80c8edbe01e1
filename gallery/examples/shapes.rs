//! Shapes and text, with no files at all.

use pixhop::prelude::*;

const RAYS: u32 = 12;
const DEGREES_BETWEEN_RAYS: f64 = 360.0 / RAYS as f64;
const DEGREES_A_SECOND: f64 = 20.0;

struct Postcard;

impl Game for Postcard {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, canvas: &mut Canvas) {
        let sun = Circle::new((400, 70), 30.0);
        canvas.clear(Color::SKY);
        canvas.circle(sun.center, sun.radius, Color::YELLOW);
        for ray in 0..RAYS {
            let way = Vec2::from_angle(f64::from(ray) * DEGREES_BETWEEN_RAYS + canvas.time() * DEGREES_A_SECOND);
            canvas.line(sun.center + way * 38.0, sun.center + way * 52.0, 3.0, Color::ORANGE);
        }
        canvas.rect((0, 210, 480, 60), Color::hex(0x7cc44f));
        canvas.rect((60, 140, 110, 80), Color::hex(0xfff4de));
        canvas.rect_outline((95, 160, 40, 36), 4.0, Color::hex(0x96573a));
        canvas.polygon(&[(45, 140), (115, 80), (185, 140)].map(Vec2::from), Color::hex(0xec5744));
        let style = TextStyle::new(24).outlined(Color::BLACK).anchored(Anchor::CENTER).wrapped(200.0);
        canvas.text("Grüße from a very small house", (320, 170), style);
    }
}

fn main() {
    App::new("Shapes").size(480, 270).run(|_| Ok(Postcard));
}
