//! A title screen with a menu, a fade, and a count that is saved between runs. Space counts, and Escape goes back.

use pixhop::prelude::*;

#[derive(PartialEq)]
enum Screen {
    Title,
    Playing,
}

struct Clicker {
    screens: Scenes<Screen>,
    menu: Menu,
    presses: u32,
}

impl Game for Clicker {
    fn update(&mut self, tick: &mut Tick) {
        self.screens.update();
        match self.screens.current() {
            _ if self.screens.is_leaving() => {}
            Screen::Title => match self.menu.update(tick.input) {
                Some(0) => self.screens.fade_to(Screen::Playing, 0.5),
                Some(_) => tick.quit(),
                None => {}
            },
            Screen::Playing if tick.input.pressed("pause") => self.screens.fade_to(Screen::Title, 0.5),
            Screen::Playing => self.presses += u32::from(tick.input.pressed("jump")),
        }
        tick.save("presses", self.presses);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let large = TextStyle::new(60).anchored(Anchor::CENTER);
        canvas.clear(Color::hex(0x433d7e));
        if *self.screens.current() == Screen::Title {
            canvas.text("Clicker", (240, 70), large);
            self.menu.draw(canvas, &["Play", "Quit"], TextStyle::new(24), Color::hex(0xec5744));
        } else {
            canvas.text(self.presses, (240, 135), large);
        }
        canvas.draw(&self.screens);
    }
}

fn main() {
    App::new("Menus").size(480, 270).run(|setup| {
        let (screens, menu) = (Scenes::new(Screen::Title), Menu::new((160, 140, 160, 40), 2, 1));
        Ok(Clicker { screens, menu, presses: setup.saved("presses").unwrap_or(0) })
    });
}
