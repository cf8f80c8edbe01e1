//! All that goes around a game: its title, pause and ending, the music, the settings and the best score.

use pixhop::prelude::*;

use crate::effects::Effects;
use crate::hud::{self, GOLD, INK, RED};

const FADE: f64 = 0.4;
const VOLUMES: [u32; 4] = [100, 60, 30, 0];

/// What a game says about itself.
pub struct About {
    pub title: &'static str,
    pub controls: &'static str,
    /// What its score counts.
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
    choices: Vec<Choice>,
    menu: Menu,
    heading: String,
    /// Drops the heading in.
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
            choices: Vec::new(),
            menu: Menu::new(setup.screen(), 1, 1),
            heading: String::new(),
            entrance: Tween::new(0.0, 0.0, 0.0, Ease::Linear),
            hint: Timer::new(5.0),
            best: setup.saved(&format!("best.{}", about.title)).unwrap_or(0),
            volume: setup.saved("volume").unwrap_or(100),
        };
        let second = [Choice::TwoPlayers].into_iter().filter(|_| about.has_two_players);
        arcade.offer(
            about.title,
            [Choice::Play].into_iter().chain(second).chain([Choice::Volume, Choice::AllGames]),
            setup.screen(),
        );
        Ok(Box::new(arcade))
    }

    fn offer(&mut self, heading: &str, choices: impl IntoIterator<Item = Choice>, screen: Rect) {
        (self.heading, self.choices) = (heading.to_owned(), choices.into_iter().collect());
        self.menu = Menu::new(
            Rect::anchored(Anchor::TOP, screen.point(Anchor::new(0.5, 0.42)), (280, 36)),
            self.choices.len(),
            1,
        );
        self.entrance = Tween::new(-0.1, 0.22, 0.5, Ease::Overshoot);
    }

    fn play(&mut self, tick: &mut Tick) {
        if tick.input.pressed("pause") {
            let jump_key = [Choice::JumpKey].into_iter().filter(|_| self.about.has_jump);
            self.offer(
                "Paused",
                [Choice::Resume, Choice::Restart, Choice::Volume].into_iter().chain(jump_key).chain([Choice::AllGames]),
                tick.screen(),
            );
            return self.screens.push(Screen::Paused);
        }
        self.hint.update();
        self.game.update(tick);
        let Status { state, score, .. } = self.game.status();
        if score > self.best {
            self.best = score;
            tick.save(&format!("best.{}", self.about.title), score);
        }
        if state != State::Playing {
            self.offer(
                if state == State::Won { "You win!" } else { "Game over" },
                [Choice::Restart, Choice::AllGames],
                tick.screen(),
            );
            *self.screens.current_mut() = Screen::Ending;
            tick.play(if state == State::Won { self.effects.win } else { self.effects.lose.pitch(0.6) });
        }
    }

    fn choose(&mut self, tick: &mut Tick) {
        let before = self.menu.selected();
        let choice = self.menu.update(tick.input).map(|item| self.choices[item]);
        if choice.is_some() || self.menu.selected() != before {
            tick.play(self.effects.blip);
        }
        match choice.or(tick.input.pressed("pause").then_some(Choice::Resume)) {
            Some(Choice::Play) => *self.screens.current_mut() = Screen::Playing,
            Some(Choice::Resume) => self.screens.pop(),
            Some(Choice::JumpKey) => self.screens.push(Screen::ChoosingKey),
            Some(Choice::Volume) => {
                self.volume = VOLUMES.into_iter().find(|&volume| volume < self.volume).unwrap_or(VOLUMES[0]);
                tick.save("volume", self.volume);
            }
            Some(choice) => self.screens.fade_to(Screen::Leaving(choice), FADE),
            None => {}
        }
    }

    fn label(&self, choice: Choice) -> String {
        match choice {
            Choice::Volume => return format!("Sound: {}%", self.volume),
            Choice::Play if self.about.has_two_players => "One player",
            Choice::Play => "Play",
            Choice::TwoPlayers => "Two players",
            Choice::Resume => "Go on",
            Choice::Restart => "Start again",
            Choice::JumpKey if *self.screens.current() == Screen::ChoosingKey => "Press a key…",
            Choice::JumpKey => "Change the jump key",
            Choice::AllGames => "All games",
        }
        .to_owned()
    }
}

impl<G: Game + 'static> Game for Arcade<G> {
    fn update(&mut self, tick: &mut Tick) {
        self.screens.update();
        self.entrance.update();
        match *self.screens.current() {
            _ if self.screens.is_leaving() => {}
            Screen::Playing => self.play(tick),
            Screen::Title | Screen::Paused => self.choose(tick),
            Screen::Ending => {
                self.game.update(tick);
                // On a pad, confirm is also jump, which the player may still be pressing.
                if self.entrance.is_finished() {
                    self.choose(tick);
                }
            }
            Screen::ChoosingKey => {
                if let Some(key) = tick.input.pressed_key() {
                    if !tick.input.pressed("pause") {
                        tick.bind("jump", &[key, Key::PadSouth]);
                    }
                    self.screens.pop();
                }
            }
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
        tick.set_volume(f64::from(self.volume) / 100.0);
        tick.set_music(
            Some(self.effects.music).filter(|_| matches!(self.screens.current(), Screen::Title | Screen::Playing)),
            0.5,
        );
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (screen, about) = (canvas.screen(), self.about);
        let controls = hud::text(24, Anchor::BOTTOM).wrapped(screen.w - 24.0);
        self.game.draw(canvas);
        if *self.screens.current() != Screen::Playing {
            canvas.clear(INK.faded(0.55));
            canvas.text(
                &self.heading,
                screen.point(Anchor::new(0.5, self.entrance.value())),
                hud::text(72, Anchor::CENTER),
            );
            let score = if *self.screens.current() == Screen::Title {
                String::new()
            } else {
                format!("{} {}    ", self.game.status().score, about.unit)
            };
            canvas.text(
                format!("{score}Best: {}", self.best),
                screen.point(Anchor::new(0.5, 0.35)),
                hud::text(24, Anchor::CENTER).color(GOLD),
            );
            self.menu.draw(
                canvas,
                &self.choices.iter().map(|&choice| self.label(choice)).collect::<Vec<_>>(),
                hud::text(24, Anchor::CENTER),
                RED,
            );
            canvas.text(about.controls, screen.point(Anchor::new(0.5, 0.97)), controls);
        } else if !self.hint.is_finished() {
            canvas.text(format!("{}\nEsc pause", about.controls), screen.point(Anchor::new(0.5, 0.32)), controls);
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
