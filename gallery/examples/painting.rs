//! Drawing into an image, so that marks stay. Drag with the mouse.

use pixhop::prelude::*;

const WIDTH: u32 = 480;
const HEIGHT: u32 = 270;
const PEN_WIDTH: f64 = 10.0;

struct Easel {
    paper: Image,
    pen: Vec2,
}

impl Game for Easel {
    fn update(&mut self, tick: &mut Tick) {
        let from = self.pen;
        let to = tick.input.pointer();
        // The ink is red at the left edge, and teal at the right.
        let color = Color::hex(0xec5744).lerp(Color::hex(0x35a3a0), to.x / f64::from(WIDTH));
        if tick.input.held(Key::MouseLeft) {
            tick.paint(self.paper, |canvas| canvas.line(from, to, PEN_WIDTH, color));
        }
        self.pen = to;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.image(self.paper, (0, 0));
    }
}

fn main() {
    App::new("Painting").size(WIDTH, HEIGHT).run(|setup| {
        let paper = setup.add_image(&Pixels::new(WIDTH, HEIGHT, Color::hex(0xfff4de)));
        Ok(Easel { paper, pen: Vec2::ZERO })
    });
}
