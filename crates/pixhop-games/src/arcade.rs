//! All that goes around a game: its title, pause and ending, the music and the best score.

use pixhop::prelude::*;

use crate::effects::Effects;
use crate::first_arcade::FirstArcade;
use crate::hud::{self, GOLD, INK};

const FADE_SECONDS: f64 = 0.4;
const MUSIC_FADE_SECONDS: f64 = 0.5;
/// The controls are shown for this long once play begins.
const HINT_SECONDS: f64 = 5.0;
/// The game-over sound is the sound of a death, played this much lower.
const GAME_OVER_PITCH: f64 = 0.6;

// These places are shares of the screen's height. The heading drops from above the screen.
const HEADING_START: f64 = -0.1;
const HEADING_END: f64 = 0.18;
const HEADING_SECONDS: f64 = 0.5;
const SCORES: f64 = 0.31;
const MENU_TOP: f64 = 0.36;
const CONTROLS: f64 = 0.97;

/// What a game says about itself.
pub struct About {
    pub title: &'static str,
    /// How to play, with actions in braces, and what more there is to say to one who has a keyboard.
    pub controls: &'static str,
    pub more_keys: &'static str,
    /// These get a button on a touch screen, and those get a line among the options.
    pub touch_actions: &'static [&'static str],
    pub actions: &'static [&'static str],
    /// The word for what the score counts, such as "coins".
    pub unit: &'static str,
    pub has_two_players: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Title,
    Playing,
    Ending,
    /// The game is about to be built again: as it is, for two, or as the menu of all games.
    Again,
    TwoPlayers,
    AllGames,
}

pub struct Arcade<G> {
    game: G,
    about: &'static About,
    effects: Effects,
    screens: Scenes<Screen>,
    menu: PauseMenu,
    /// The choices of the title and the ending.
    choices: Ui,
    /// This tween drops the heading in from above.
    entrance: Tween,
    hint: Timer,
    best: i64,
}

fn entrance() -> Tween {
    Tween::new(HEADING_START, HEADING_END, HEADING_SECONDS, Ease::Overshoot)
}

impl<G: Game + 'static> Arcade<G> {
    pub fn around(game: G, about: &'static About, setup: &mut Setup) -> Result<Box<dyn Game>> {
        if setup.revision() < crate::REVISION {
            return Ok(Box::new(FirstArcade::new(game, about, setup)));
        }
        let menu = hud::pause_menu(setup).with_actions(about.actions);
        let mut choices = Ui::new(menu.ui.theme);
        choices.theme.backdrop = Color::TRANSPARENT;
        Ok(Box::new(Self {
            game,
            about,
            effects: Effects::new(setup),
            screens: Scenes::new(if setup.on_title() { Screen::Title } else { Screen::Playing }),
            menu,
            choices,
            entrance: entrance(),
            hint: Timer::new(HINT_SECONDS),
            best: setup.saved(&format!("best.{}", about.title)).unwrap_or(0),
        }))
    }

    fn play(&mut self, tick: &mut Tick) {
        self.hint.update();
        self.game.update(tick);
        let status = self.game.status();
        if status.score > self.best {
            self.best = status.score;
            tick.save_highest(&format!("best.{}", self.about.title), status.score);
        }
        if status.state != State::Playing {
            tick.play(if status.state == State::Won {
                self.effects.win
            } else {
                self.effects.lose.pitch(GAME_OVER_PITCH)
            });
            self.entrance = entrance();
            *self.screens.current_mut() = Screen::Ending;
        }
    }

    fn offer_choices(&mut self, tick: &mut Tick) {
        let screen = tick.screen();
        let columns = if tick.input.device() == Device::Touch { 2 } else { 1 };
        self.choices.show(tick, "", |form| {
            form.place(Rect::between((0.0, screen.h * MENU_TOP), screen.size()), Anchor::TOP);
            form.grid(columns, |form| {
                if *self.screens.current() == Screen::Title {
                    // A phone has buttons for only one player.
                    let has_two = self.about.has_two_players && columns == 1;
                    if form.button(if has_two { "One player" } else { "Play" }) {
                        *self.screens.current_mut() = Screen::Playing;
                    }
                    if has_two && form.button("Two players") {
                        self.screens.fade_to(Screen::TwoPlayers, FADE_SECONDS);
                    }
                    if form.button("Options") {
                        self.menu.open_options();
                    }
                } else if form.button("Start again") {
                    self.screens.fade_to(Screen::Again, FADE_SECONDS);
                }
                offer_all_games(form, &mut self.screens);
            });
        });
    }

    /// Dims the game, and draws a heading and the scores over it.
    fn draw_heading(&self, canvas: &mut Canvas, heading: &str, scores: &str) {
        let screen = canvas.screen();
        canvas.clear(INK.faded(0.55));
        canvas.text(heading, screen.point(Anchor::new(0.5, self.entrance.value())), hud::text(72, Anchor::CENTER));
        let style = hud::text(hud::size_to_read(canvas), Anchor::CENTER).color(GOLD);
        canvas.text(format!("{scores}Best: {}", self.best), screen.point(Anchor::new(0.5, SCORES)), style);
    }
}

fn offer_all_games(form: &mut Form, screens: &mut Scenes<Screen>) {
    if form.button("All games") {
        screens.fade_to(Screen::AllGames, FADE_SECONDS);
    }
}

impl<G: Game + 'static> Game for Arcade<G> {
    fn update(&mut self, tick: &mut Tick) {
        self.screens.update();
        self.entrance.update();
        let screen = *self.screens.current();
        let has_music = matches!(screen, Screen::Title | Screen::Playing);
        tick.set_music(if has_music { Some(self.effects.music) } else { None }, MUSIC_FADE_SECONDS);
        tick.show_touch_buttons(if screen == Screen::Playing { self.about.touch_actions } else { &[] });
        match screen {
            Screen::Again => tick.restart(),
            Screen::TwoPlayers => crate::start_for_two(tick),
            Screen::AllGames => crate::go_to_the_menu(tick),
            _ if self.screens.is_leaving() => {}
            _ => {
                self.menu.can_pause = screen == Screen::Playing;
                if self.menu.update_with(tick, |form| offer_all_games(form, &mut self.screens)) {
                    return;
                }
                if screen == Screen::Playing {
                    return self.play(tick);
                }
                if screen == Screen::Ending {
                    self.game.update(tick);
                }
                // At the end, the player may still be pressing the keys that they played with.
                if screen == Screen::Title || self.entrance.is_finished() {
                    self.offer_choices(tick);
                }
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let screen = canvas.screen();
        let style = hud::text(hud::size_to_read(canvas), Anchor::BOTTOM).wrapped(screen.w - 24.0);
        let input = canvas.input();
        let more_keys = if input.device() == Device::Keyboard { self.about.more_keys } else { "" };
        let controls = input.hint(&format!("{}{more_keys}", self.about.controls));
        let status = self.game.status();
        self.game.draw(canvas);
        match self.screens.current() {
            _ if self.menu.is_open() => {}
            Screen::Title => {
                self.draw_heading(canvas, self.about.title, "");
                canvas.text(controls, screen.point(Anchor::new(0.5, CONTROLS)), style);
            }
            Screen::Ending => {
                let heading = if status.state == State::Won { "You win!" } else { "Game over" };
                self.draw_heading(canvas, heading, &format!("{} {}    ", status.score, self.about.unit));
            }
            Screen::Playing if !self.hint.is_finished() => {
                canvas.text(
                    input.hint(&format!("{controls}\n{{pause}} pause")),
                    screen.point(Anchor::new(0.5, SCORES)),
                    style,
                );
            }
            _ => {}
        }
        canvas.draw(&self.choices);
        canvas.draw(&self.menu);
        canvas.draw(&self.screens);
        if matches!(self.screens.current(), Screen::Again | Screen::TwoPlayers | Screen::AllGames) {
            canvas.clear(Color::BLACK);
        }
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(Arcade {
            game: self.game.copy_for_rewind()?,
            about: self.about,
            effects: self.effects,
            screens: self.screens.clone(),
            menu: self.menu.clone(),
            choices: self.choices.clone(),
            entrance: self.entrance,
            hint: self.hint,
            best: self.best,
        }))
    }
}
