//! A title screen with a menu, a fade, and a count that is saved between runs. Space counts, and Escape goes back.

use pixhop::prelude::*;

const LABELS: [&str; 2] = ["Play", "Quit"];
/// This is the place of "Play" among the labels.
const PLAY: usize = 0;
const MENU_COLUMNS: usize = 1;
const FADE_SECONDS: f64 = 0.5;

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

impl Clicker {
    fn choose(&mut self, tick: &mut Tick) {
        match self.menu.update(tick.input) {
            Some(PLAY) => self.screens.fade_to(Screen::Playing, FADE_SECONDS),
            Some(_) => tick.quit(),
            None => {}
        }
    }

    fn play(&mut self, tick: &Tick) {
        if tick.input.pressed("pause") {
            self.screens.fade_to(Screen::Title, FADE_SECONDS);
        } else if tick.input.pressed("jump") {
            self.presses += 1;
        }
    }
}

impl Game for Clicker {
    fn update(&mut self, tick: &mut Tick) {
        self.screens.update();
        // A screen that is fading out takes no more input.
        if !self.screens.is_leaving() {
            match self.screens.current() {
                Screen::Title => self.choose(tick),
                Screen::Playing => self.play(tick),
            }
        }
        tick.save("presses", self.presses);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let large = TextStyle::new(60).anchored(Anchor::CENTER);
        canvas.clear(Color::hex(0x433d7e));
        if *self.screens.current() == Screen::Title {
            canvas.text("Clicker", (240, 70), large);
            self.menu.draw(canvas, &LABELS, TextStyle::new(24), Color::hex(0xec5744));
        } else {
            canvas.text(self.presses, (240, 135), large);
        }
        canvas.draw(&self.screens);
    }
}

fn main() {
    App::new("Menus").size(480, 270).run(|setup| {
        let screens = Scenes::new(Screen::Title);
        let menu = Menu::new((160, 140, 160, 40), LABELS.len(), MENU_COLUMNS);
        Ok(Clicker { screens, menu, presses: setup.saved("presses").unwrap_or(0) })
    });
}
