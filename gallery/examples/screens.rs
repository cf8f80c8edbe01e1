//! A new-game screen, a pause menu and three save slots. The arrows walk, and Escape opens the menu that saves.

use pixhop::prelude::*;

const SLOTS: [&str; 3] = ["Slot 1", "Slot 2", "Slot 3"];
const HEROES: [&str; 2] = ["Rabbit", "Beetle"];
const LONGEST_NAME: usize = 10;
// Speeds are in pixels a second.
const SLOWEST: i32 = 50;
const USUAL_SPEED: i32 = 120;
const FASTEST: i32 = 250;
const START: Vec2 = Vec2::new(70.0, 150.0);
const NAME_OFFSET: Vec2 = Vec2::new(0.0, -40.0);
const NAME_SIZE: u32 = 12;
const GRASS: Color = Color::hex(0x7cc44f);

/// A slot holds the name, the hero, the speed and the position. A tuple can be stored as it is. A struct of your own
/// needs serde, as `docs/saves.md` shows.
type Slot = (String, usize, i32, Vec2);

struct Outing {
    menu: PauseMenu,
    ui: Ui,
    looks: [Image; HEROES.len()],
    is_playing: bool,
    name: String,
    /// This is a place in `HEROES`.
    hero: usize,
    speed: i32,
    position: Vec2,
}

impl Outing {
    /// The widgets are listed again on every tick, and change the game's own fields.
    fn show_new_game(&mut self, tick: &mut Tick) {
        self.ui.show(tick, "New game", |form| {
            form.text_field("Name", &mut self.name, LONGEST_NAME);
            form.choice("Hero", &mut self.hero, &HEROES);
            form.slider("Speed", &mut self.speed, SLOWEST..=FASTEST);
            form.row(|form| {
                if form.button("Start") {
                    self.is_playing = true;
                }
                if form.button("Options") {
                    self.menu.open_options();
                }
            });
            form.text("Or go on with a saved game:");
            form.row(|form| {
                for slot in SLOTS {
                    match form.tick.stored::<Slot>(slot) {
                        Ok(Some((name, hero, speed, position))) => {
                            if form.button(&format!("{slot}: {name}")) {
                                self.name = name;
                                self.hero = hero;
                                self.speed = speed;
                                self.position = position;
                                self.is_playing = true;
                            }
                        }
                        Ok(None) => form.text("Empty"),
                        Err(_) => form.text("Damaged"),
                    }
                }
            });
        });
    }

    /// Returns true while the menu is open.
    fn show_menu(&mut self, tick: &mut Tick) -> bool {
        self.menu.can_pause = self.is_playing;
        self.menu.update_with(tick, |form| {
            for slot in SLOTS {
                if form.button(&format!("Save in {slot} and leave")) {
                    let progress: Slot = (self.name.clone(), self.hero, self.speed, self.position);
                    form.tick.store(slot, &progress).expect("a short name and ordinary numbers can be stored");
                    form.tick.restart();
                }
            }
        })
    }
}

impl Game for Outing {
    fn update(&mut self, tick: &mut Tick) {
        if self.show_menu(tick) {
            return;
        }
        if self.is_playing {
            self.position += tick.input.direction() * f64::from(self.speed) * tick.dt();
            // A hero who was saved outside the screen would be hard to find again.
            self.position.x = self.position.x.clamp(0.0, tick.screen().w);
            self.position.y = self.position.y.clamp(0.0, tick.screen().h);
        } else {
            self.show_new_game(tick);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let style = TextStyle::new(NAME_SIZE).outlined(Color::BLACK).anchored(Anchor::CENTER);
        canvas.clear(GRASS);
        canvas.draw(&Sprite::new(self.looks[self.hero]).at(self.position));
        canvas.text(&self.name, self.position + NAME_OFFSET, style);
        // Each of these draws nothing while it is not being shown.
        canvas.draw(&self.ui);
        canvas.draw(&self.menu);
    }
}

fn main() {
    App::new("Screens").size(480, 270).run(|setup| {
        Ok(Outing {
            menu: PauseMenu::new(setup),
            ui: Ui::default(),
            looks: [setup.image("hero.png")?, setup.image("beetle.png")?],
            is_playing: false,
            name: String::new(),
            hero: 0,
            speed: USUAL_SPEED,
            position: START,
        })
    });
}
