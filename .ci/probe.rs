//! A game that puts in its trace whatever it is told, for the checks of exports. It has the blank template's assets.

use pixhop::prelude::*;

const LONGEST_NAME: usize = 40;

struct Probe {
    hero: Sprite,
    music: Sound,
    /// This is true with `--set wheel=true`.
    uses_wheel: bool,
    score: u32,
    best_at_start: u32,
    clicks: u32,
    notches: u32,
    shots: u32,
    aim: Vec2,
    device: Device,
    name_of_jump: String,
    /// With `--set name=true` it asks for a name, and can be paused.
    menu: Option<PauseMenu>,
    ui: Ui,
    name: String,
    is_french: bool,
    is_full_screen: bool,
}

impl Probe {
    fn new(setup: &mut Setup) -> Result<Self> {
        Ok(Self {
            hero: Sprite::new(setup.image("hero.png")?).at((320, 180)),
            music: setup.synth(&[Synth::notes(Wave::Square, "C4 E4 G4", 0.2)]),
            uses_wheel: setup.setting("wheel").unwrap_or(false),
            score: 0,
            best_at_start: setup.saved("best").unwrap_or(0),
            clicks: 0,
            notches: 0,
            shots: 0,
            aim: Vec2::ZERO,
            device: Device::Keyboard,
            name_of_jump: String::new(),
            menu: setup.setting("name").unwrap_or(false).then(|| PauseMenu::new(setup)),
            ui: Ui::default(),
            name: setup.stored("name")?.unwrap_or_default(),
            is_french: false,
            is_full_screen: false,
        })
    }
}

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick) {
        let input = tick.input;
        assert!(!input.pressed(Key::F9), "the probe was asked to panic");
        tick.set_music(Some(self.music), 0.0);
        self.is_french = input.key_name(Key::W) == "Z";
        self.is_full_screen = input.is_fullscreen();
        if let Some(menu) = &mut self.menu {
            if !menu.update(tick) {
                self.ui.show(tick, "Who are you?", |form| {
                    if form.text_field("", &mut self.name, LONGEST_NAME) {
                        form.tick.store("name", &self.name).unwrap();
                    }
                    form.button("Done");
                });
            }
            return;
        }
        self.hero.position += input.direction();
        self.clicks += u32::from(input.pressed(Key::MouseLeft));
        self.notches += u32::from(self.uses_wheel && input.pressed(Key::WheelDown));
        self.shots += u32::from(input.pressed("fire") || input.pressed(Key::PadRightTrigger));
        self.aim = input.stick(Stick::PadRight);
        self.device = input.device();
        self.name_of_jump = input.hint("{jump}");
        if input.pressed("jump") {
            self.score += 1;
            tick.save_highest("best", self.score);
        }
        if input.pressed(Key::R) {
            tick.restart();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::SKY);
        canvas.draw(&self.hero);
        canvas.text(canvas.input().hint("{jump} scores, and {fire} fires"), (12, 8), TextStyle::new(24));
        canvas.draw(&self.ui);
        if let Some(menu) = &self.menu {
            canvas.draw(menu);
        }
    }

    fn status(&self) -> Status {
        Status::new(State::Playing)
            .score(self.score)
            .player(self.hero.rect())
            .number("best", self.best_at_start)
            .number("clicks", self.clicks)
            .number("notches", self.notches)
            .number("shots", self.shots)
            .number("aim", self.aim.x)
            .flag("jumps_with_a", self.name_of_jump == "A")
            .number("name", (1..).zip(self.name.chars()).map(|(place, letter)| place * u32::from(letter)).sum::<u32>())
            .flag("french", self.is_french)
            .flag("full_screen", self.is_full_screen)
            .flag("gamepad", self.device == Device::Gamepad)
            .flag("touch", self.device == Device::Touch)
    }
}

fn main() {
    App::new("probe").action("fire", &[Key::F]).run(Probe::new);
}
