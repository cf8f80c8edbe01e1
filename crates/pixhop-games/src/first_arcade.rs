//! The menus of the games' first revision. They are only for its recordings, whose keys and clicks were aimed at them.

use pixhop::prelude::*;

use crate::arcade::About;
use crate::effects::Effects;
use crate::hud::{self, INK, RED};

const FADE_SECONDS: f64 = 0.4;
const MUSIC_FADE_SECONDS: f64 = 0.5;
/// The ending takes no input for this long.
const ENDING_SECONDS: f64 = 0.5;
const MENU_ITEM_SIZE: (u32, u32) = (280, 36);
const HEADING: Anchor = Anchor::new(0.5, 0.22);
const MENU_TOP: Anchor = Anchor::new(0.5, 0.42);

const PLAY: &str = "Play";
const TWO_PLAYERS: &str = "Two players";
const GO_ON: &str = "Go on";
const AGAIN: &str = "Start again";
/// The volume changes nothing that is recorded.
const SOUND: &str = "Sound";
const JUMP_KEY: &str = "Change the jump key";
const ALL_GAMES: &str = "All games";

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Title,
    Playing,
    Paused,
    ChoosingKey,
    Ending,
    Leaving(&'static str),
}

pub struct FirstArcade<G> {
    game: G,
    about: &'static About,
    music: Sound,
    screens: Scenes<Screen>,
    choices: Vec<&'static str>,
    menu: Menu,
    ending: Timer,
}

impl<G: Game> FirstArcade<G> {
    pub fn new(game: G, about: &'static About, setup: &mut Setup) -> Self {
        let choices = if about.has_two_players {
            vec![PLAY, TWO_PLAYERS, SOUND, ALL_GAMES]
        } else {
            vec![PLAY, SOUND, ALL_GAMES]
        };
        Self {
            game,
            about,
            music: Effects::new(setup).music,
            screens: Scenes::new(if setup.on_title() { Screen::Title } else { Screen::Playing }),
            menu: menu_of(&choices, setup.screen()),
            choices,
            ending: Timer::new(ENDING_SECONDS),
        }
    }

    fn play(&mut self, tick: &mut Tick) {
        if tick.input.pressed("pause") {
            self.choices = vec![GO_ON, AGAIN, SOUND, JUMP_KEY, ALL_GAMES];
            self.choices.retain(|&choice| self.about.actions.contains(&"jump") || choice != JUMP_KEY);
            self.screens.push(Screen::Paused);
        } else {
            self.game.update(tick);
            if self.game.status().state == State::Playing {
                return;
            }
            self.choices = vec![AGAIN, ALL_GAMES];
            self.ending.restart();
            *self.screens.current_mut() = Screen::Ending;
        }
        self.menu = menu_of(&self.choices, tick.screen());
    }

    fn choose(&mut self, tick: &mut Tick) {
        match self.menu.update(tick.input).map(|item| self.choices[item]) {
            Some(PLAY) => *self.screens.current_mut() = Screen::Playing,
            Some(GO_ON) => self.screens.pop(),
            Some(JUMP_KEY) => self.screens.push(Screen::ChoosingKey),
            Some(SOUND) => {}
            Some(choice) => self.screens.fade_to(Screen::Leaving(choice), FADE_SECONDS),
            None if tick.input.pressed("pause") => self.screens.pop(),
            None => {}
        }
    }
}

fn menu_of(choices: &[&str], screen: Rect) -> Menu {
    Menu::new(Rect::anchored(Anchor::TOP, screen.point(MENU_TOP), MENU_ITEM_SIZE), choices.len(), 1)
}

impl<G: Game> Game for FirstArcade<G> {
    fn update(&mut self, tick: &mut Tick) {
        self.screens.update();
        self.ending.update();
        tick.set_music(Some(self.music), MUSIC_FADE_SECONDS);
        match *self.screens.current() {
            _ if self.screens.is_leaving() => {}
            Screen::Playing => self.play(tick),
            Screen::Title | Screen::Paused => self.choose(tick),
            Screen::Ending => {
                self.game.update(tick);
                if self.ending.is_finished() {
                    self.choose(tick);
                }
            }
            Screen::ChoosingKey if tick.input.pressed_key().is_some() => self.screens.pop(),
            Screen::ChoosingKey => {}
            Screen::Leaving(ALL_GAMES) => crate::go_to_the_menu(tick),
            Screen::Leaving(TWO_PLAYERS) => crate::start_for_two(tick),
            Screen::Leaving(_) => tick.restart(),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.game.draw(canvas);
        if *self.screens.current() != Screen::Playing {
            canvas.clear(INK.faded(0.55));
            let heading = match self.game.status().state {
                State::Won => "You win!",
                State::Lost => "Game over",
                _ => self.about.title,
            };
            canvas.text(heading, canvas.screen().point(HEADING), hud::text(72, Anchor::CENTER));
            self.menu.draw(canvas, &self.choices, hud::text(24, Anchor::CENTER), RED);
        }
        canvas.draw(&self.screens);
    }

    fn status(&self) -> Status {
        self.game.status()
    }
}
