//! Drawing into an image, so that marks stay. Drag with the mouse.

use pixhop::prelude::*;

struct Easel {
    paper: Image,
    pen: Vec2,
}

impl Game for Easel {
    fn update(&mut self, tick: &mut Tick) {
        let (from, to) = (self.pen, tick.input.pointer());
        let color = Color::hex(0xec5744).lerp(Color::hex(0x35a3a0), to.x / 480.0);
        if tick.input.held(Key::MouseLeft) {
            tick.paint(self.paper, |canvas| canvas.line(from, to, 10.0, color));
        }
        self.pen = to;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.image(self.paper, (0, 0));
    }
}

fn main() {
    App::new("Painting").size(480, 270).run(|setup| {
        Ok(Easel { paper: setup.add_image(&Pixels::new(480, 270, Color::hex(0xfff4de))), pen: Vec2::ZERO })
    });
}
