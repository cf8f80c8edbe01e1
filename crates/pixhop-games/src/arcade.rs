//! All that goes around a game: its title, pause and ending, the music, the settings and the best score.

use pixhop::prelude::*;

use crate::effects::Effects;
use crate::hud::{self, GOLD, INK, RED, TEAL};

const FADE_SECONDS: f64 = 0.4;
const MUSIC_FADE_SECONDS: f64 = 0.5;
/// The controls are shown for this long once play begins.
const HINT_SECONDS: f64 = 5.0;
/// The game-over sound is the sound of a death, played this much lower.
const GAME_OVER_PITCH: f64 = 0.6;

/// Volumes are saved as percentages.
pub const FULL_VOLUME: u32 = 100;
/// The menu steps through these volumes, and then starts again.
const VOLUMES: [u32; 4] = [FULL_VOLUME, 60, 30, 0];

// The heading drops from above the screen. Its places are shares of the screen's height.
const HEADING_START: f64 = -0.1;
const HEADING_END: f64 = 0.22;
const HEADING_SECONDS: f64 = 0.5;

const MENU_ITEM_SIZE: (u32, u32) = (280, 36);
/// The menu lies between these shares of the screen's height.
const MENU_TOP: f64 = 0.42;
const MENU_BOTTOM: f64 = 0.93;
/// On a phone the picture's longer side is at least 310 CSS pixels, and a finger needs 44 of them.
const FINGERS_A_SIDE: f64 = 7.0;
/// A menu for fingers takes this share of the screen's width.
const TOUCH_MENU_WIDTH: f64 = 0.96;
/// The choices of such a menu are this many pixels apart.
const TOUCH_MENU_GAP: f64 = 8.0;

/// What a game says about itself.
pub struct About {
    pub title: &'static str,
    /// How to play with the usual keys.
    pub keys: &'static str,
    /// How to play with anything else, with actions in braces.
    pub buttons: &'static str,
    /// These get a button on a touch screen.
    pub touch_actions: &'static [&'static str],
    /// The word for what the score counts, such as "coins".
    pub unit: &'static str,
    pub has_two_players: bool,
    pub has_jump: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Title,
    Playing,
    Paused,
    ChoosingKey,
    Ending,
    Leaving(Choice),
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Play,
    TwoPlayers,
    Resume,
    Restart,
    Volume,
    JumpKey,
    AllGames,
}

pub struct Arcade<G> {
    game: G,
    about: &'static About,
    effects: Effects,
    screens: Scenes<Screen>,
    /// All that the menu has for a keyboard, and those of them that it shows.
    offered: Vec<Choice>,
    choices: Vec<Choice>,
    menu: Menu,
    is_touched: bool,
    heading: String,
    /// This tween drops the heading in from above.
    entrance: Tween,
    hint: Timer,
    best: i64,
    volume: u32,
}

impl<G: Game + 'static> Arcade<G> {
    pub fn around(game: G, about: &'static About, setup: &mut Setup) -> Result<Box<dyn Game>> {
        let mut arcade = Self {
            game,
            about,
            effects: Effects::new(setup),
            screens: Scenes::new(if setup.on_title() { Screen::Title } else { Screen::Playing }),
            offered: Vec::new(),
            choices: Vec::new(),
            menu: Menu::new(setup.screen(), 1, 1),
            is_touched: false,
            heading: String::new(),
            entrance: Tween::new(0.0, 0.0, 0.0, Ease::Linear),
            hint: Timer::new(HINT_SECONDS),
            best: setup.saved(&format!("best.{}", about.title)).unwrap_or(0),
            volume: setup.saved("volume").unwrap_or(FULL_VOLUME),
        };
        let mut choices = vec![Choice::Play];
        if about.has_two_players {
            choices.push(Choice::TwoPlayers);
        }
        choices.push(Choice::Volume);
        choices.push(Choice::AllGames);
        arcade.offer(about.title, choices, setup.screen());
        Ok(Box::new(arcade))
    }

    /// Sets up a menu of these choices under a heading.
    fn offer(&mut self, heading: &str, choices: Vec<Choice>, screen: Rect) {
        self.offered = choices;
        self.lay_out_menu(screen);
        self.heading = heading.to_owned();
        self.entrance = Tween::new(HEADING_START, HEADING_END, HEADING_SECONDS, Ease::Overshoot);
    }

    fn lay_out_menu(&mut self, screen: Rect) {
        let top = screen.point(Anchor::new(0.5, MENU_TOP));
        self.choices = self.offered.clone();
        if !self.is_touched {
            self.menu = Menu::new(Rect::anchored(Anchor::TOP, top, MENU_ITEM_SIZE), self.choices.len(), 1);
            return;
        }
        // A phone has no keys to choose from, and buttons for only one player.
        self.choices.retain(|choice| !matches!(choice, Choice::JumpKey | Choice::TwoPlayers));
        let count = self.choices.len();
        let height = (screen.w.max(screen.h) / FINGERS_A_SIDE).ceil();
        let fits_in_one_column = count as f64 * height <= screen.h * (MENU_BOTTOM - MENU_TOP) && screen.h > screen.w;
        let columns = if fits_in_one_column {
            1
        } else if count.is_multiple_of(2) {
            2
        } else {
            count
        };
        let row = Rect::anchored(Anchor::TOP, top, (screen.w * TOUCH_MENU_WIDTH, height));
        self.menu = Menu::new(Rect { w: row.w / columns as f64, ..row }, count, columns);
    }

    /// This comes after the tick's tap, which was aimed at the menu as it was.
    fn follow_the_device(&mut self, tick: &mut Tick) {
        let is_touched = tick.input.device() == Device::Touch;
        if is_touched != self.is_touched {
            self.is_touched = is_touched;
            self.lay_out_menu(tick.screen());
        }
        let is_playing = *self.screens.current() == Screen::Playing;
        tick.show_touch_buttons(if is_playing { self.about.touch_actions } else { &[] });
    }

    fn play(&mut self, tick: &mut Tick) {
        if tick.input.pressed("pause") {
            self.pause(tick);
            return;
        }
        self.hint.update();
        self.game.update(tick);
        let status = self.game.status();
        if status.score > self.best {
            self.best = status.score;
            tick.save_highest(&format!("best.{}", self.about.title), status.score);
        }
        if status.state != State::Playing {
            self.end(tick, status.state);
        }
    }

    fn pause(&mut self, tick: &Tick) {
        let mut choices = vec![Choice::Resume, Choice::Restart, Choice::Volume];
        if self.about.has_jump {
            choices.push(Choice::JumpKey);
        }
        choices.push(Choice::AllGames);
        self.offer("Paused", choices, tick.screen());
        self.screens.push(Screen::Paused);
    }

    fn end(&mut self, tick: &mut Tick, state: State) {
        let choices = vec![Choice::Restart, Choice::AllGames];
        if state == State::Won {
            self.offer("You win!", choices, tick.screen());
            tick.play(self.effects.win);
        } else {
            self.offer("Game over", choices, tick.screen());
            tick.play(self.effects.lose.pitch(GAME_OVER_PITCH));
        }
        *self.screens.current_mut() = Screen::Ending;
    }

    fn choose(&mut self, tick: &mut Tick) {
        let before = self.menu.selected();
        let mut choice = self.menu.update(tick.input).map(|item| self.choices[item]);
        if choice.is_some() || self.menu.selected() != before {
            tick.play(self.effects.blip);
        }
        if choice.is_none() && tick.input.pressed("pause") {
            choice = Some(Choice::Resume);
        }
        match choice {
            Some(Choice::Play) => *self.screens.current_mut() = Screen::Playing,
            Some(Choice::Resume) => self.screens.pop(),
            Some(Choice::JumpKey) => self.screens.push(Screen::ChoosingKey),
            Some(Choice::Volume) => {
                self.volume = VOLUMES.into_iter().find(|&volume| volume < self.volume).unwrap_or(FULL_VOLUME);
                tick.save("volume", self.volume);
            }
            Some(choice) => self.screens.fade_to(Screen::Leaving(choice), FADE_SECONDS),
            None => {}
        }
    }

    fn choose_jump_key(&mut self, tick: &mut Tick) {
        if let Some(key) = tick.input.pressed_key() {
            // The pause key backs out, and leaves the jump key as it was.
            if !tick.input.pressed("pause") {
                tick.bind("jump", &[key, Key::PadSouth]);
            }
            self.screens.pop();
        }
    }

    fn update_screen(&mut self, tick: &mut Tick) {
        match *self.screens.current() {
            Screen::Playing => self.play(tick),
            Screen::Title | Screen::Paused => self.choose(tick),
            Screen::Ending => {
                self.game.update(tick);
                // On a pad, confirm is also jump, which the player may still be pressing.
                if self.entrance.is_finished() {
                    self.choose(tick);
                }
            }
            Screen::ChoosingKey => self.choose_jump_key(tick),
            Screen::Leaving(Choice::AllGames) => {
                tick.change_setting("game", "menu");
                tick.change_setting("players", 1);
                tick.restart_on_title();
            }
            Screen::Leaving(Choice::TwoPlayers) => {
                tick.change_setting("players", 2);
                tick.restart();
            }
            Screen::Leaving(_) => tick.restart(),
        }
    }

    fn label(&self, choice: Choice) -> String {
        match choice {
            Choice::Play if self.choices.contains(&Choice::TwoPlayers) => "One player".to_owned(),
            Choice::Play => "Play".to_owned(),
            Choice::TwoPlayers => "Two players".to_owned(),
            Choice::Resume => "Go on".to_owned(),
            Choice::Restart => "Start again".to_owned(),
            Choice::Volume => format!("Sound: {}%", self.volume),
            Choice::JumpKey if *self.screens.current() == Screen::ChoosingKey => "Press a key…".to_owned(),
            Choice::JumpKey => "Change the jump key".to_owned(),
            Choice::AllGames => "All games".to_owned(),
        }
    }

    /// Dims the game, and draws the heading, the scores and the choices over it.
    fn draw_menu(&self, canvas: &mut Canvas) {
        let screen = canvas.screen();
        canvas.clear(INK.faded(0.55));
        let heading_place = screen.point(Anchor::new(0.5, self.entrance.value()));
        canvas.text(&self.heading, heading_place, hud::text(72, Anchor::CENTER));

        let style = hud::text(hud::size_to_read(canvas), Anchor::CENTER);
        let scores = if *self.screens.current() == Screen::Title {
            format!("Best: {}", self.best)
        } else {
            format!("{} {}    Best: {}", self.game.status().score, self.about.unit, self.best)
        };
        canvas.text(scores, screen.point(Anchor::new(0.5, 0.35)), style.color(GOLD));

        let labels: Vec<String> = self.choices.iter().map(|&choice| self.label(choice)).collect();
        if !self.is_touched {
            self.menu.draw(canvas, &labels, style, RED);
            return;
        }
        // Every choice looks like a button, since a finger does not move a selection.
        for (item, label) in labels.iter().enumerate() {
            let button = self.menu.rect(item).inflated((-TOUCH_MENU_GAP, -TOUCH_MENU_GAP));
            canvas.rect(button, if item == self.menu.selected() { RED } else { TEAL });
            canvas.text(label, button.center(), style);
        }
    }
}

impl<G: Game + 'static> Game for Arcade<G> {
    fn update(&mut self, tick: &mut Tick) {
        self.screens.update();
        self.entrance.update();
        if !self.screens.is_leaving() {
            self.update_screen(tick);
        }
        self.follow_the_device(tick);
        tick.set_volume(f64::from(self.volume) / f64::from(FULL_VOLUME));
        let music = match self.screens.current() {
            Screen::Title | Screen::Playing => Some(self.effects.music),
            _ => None,
        };
        tick.set_music(music, MUSIC_FADE_SECONDS);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let screen = canvas.screen();
        let style = hud::text(hud::size_to_read(canvas), Anchor::BOTTOM).wrapped(screen.w - 24.0);
        let input = canvas.input();
        let has_usual_keys = input.device() == Device::Keyboard && input.button_name("jump") == "Space";
        let controls = input.hint(if has_usual_keys { self.about.keys } else { self.about.buttons });
        self.game.draw(canvas);
        if *self.screens.current() != Screen::Playing {
            self.draw_menu(canvas);
            // The pause menu for fingers leaves no room for this.
            if !self.is_touched || *self.screens.current() != Screen::Paused {
                canvas.text(controls, screen.point(Anchor::new(0.5, 0.97)), style);
            }
        } else if !self.hint.is_finished() {
            let pause = input.button_name("pause");
            canvas.text(format!("{controls}\n{pause} pause"), screen.point(Anchor::new(0.5, 0.32)), style);
        }
        canvas.draw(&self.screens);
        if let Screen::Leaving(_) = self.screens.current() {
            canvas.clear(Color::BLACK);
        }
    }

    fn status(&self) -> Status {
        self.game.status()
    }
}
