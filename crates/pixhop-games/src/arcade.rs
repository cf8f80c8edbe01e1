//! All that goes around a game: its title, pause and ending, the music and the best score.

use pixhop::prelude::*;

use crate::effects::Effects;
use crate::first_arcade::FirstArcade;
use crate::hud::{self, GOLD, INK};

/// Before this revision the games had the menus of `first_arcade`.
const REVISION_WITH_OPTIONS: u32 = 2;

const FADE_SECONDS: f64 = 0.4;
const MUSIC_FADE_SECONDS: f64 = 0.5;
/// The controls are shown for this long once play begins, and "New best!" for this long once the best is passed.
const HINT_SECONDS: f64 = 5.0;
const PRAISE_SECONDS: f64 = 2.0;
/// The game-over sound is the sound of a death, played this much lower.
const GAME_OVER_PITCH: f64 = 0.6;

// These places are shares of the screen's height. The heading drops from above the screen.
const HEADING_START: f64 = -0.1;
const HEADING_END: f64 = 0.13;
const HEADING_SECONDS: f64 = 0.5;
const FIGURES: f64 = 0.27;
const MENU_TOP: f64 = 0.36;
/// A heading has the first of these sizes that fits the screen.
const HEADING_SIZES: [u32; 3] = [72, 60, 48];
/// Words keep this many pixels of the screen's width free.
const MARGINS: f64 = 24.0;

/// What a game says about itself.
pub struct About {
    pub title: &'static str,
    /// What to do, and how, with actions in braces.
    pub aim: &'static str,
    pub controls: &'static str,
    /// Where the controls are shown as play begins, as a share of the screen's height. It is clear of what matters.
    pub hint_place: f64,
    /// These get a button on a touch screen, and those get a line among the options.
    pub touch_actions: &'static [&'static str],
    pub actions: &'static [&'static str],
    /// The word for what the score counts, such as "coins". With none, no best score is kept.
    pub unit: Option<&'static str>,
    pub has_two_players: bool,
}

/// A game that an [`Arcade`] can go around. Most need only the first two methods.
pub trait ArcadeGame: Game + Clone + 'static {
    fn about(&self) -> &'static About;

    /// Draws the game without its scores, which would get in the way of the title and the ending.
    fn draw_scene(&self, canvas: &mut Canvas);

    /// The heading of the ending.
    fn verdict(&self) -> &'static str {
        if self.status().state == State::Won { "You win!" } else { "Game over" }
    }

    /// What the ending says of the run.
    fn figures(&self) -> String {
        format!("{} {}", self.status().score, self.about().unit.unwrap_or_default())
    }

    /// Takes one tick behind the title.
    fn idle(&mut self, _: &mut Tick) {}

    /// Adds choices to the top of the title. Returns whether play should begin.
    fn offer_on_title(&mut self, _: &mut Form) -> bool {
        false
    }

    /// Whether the pause menu offers to start the whole game again.
    fn can_restart(&self) -> bool {
        true
    }

    /// Adds choices to the pause menu. Returns whether play should go on.
    fn offer_in_pause(&mut self, _: &mut Form) -> bool {
        false
    }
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

#[derive(Clone)]
pub struct Arcade<G> {
    game: G,
    effects: Effects,
    screens: Scenes<Screen>,
    menu: PauseMenu,
    /// The choices of the title and the ending.
    choices: Ui,
    /// This tween drops the heading in from above.
    entrance: Tween,
    hint: Timer,
    /// The best score from before this run.
    best: i64,
    /// It starts when the score passes that.
    praise: Option<Timer>,
}

fn entrance() -> Tween {
    Tween::new(HEADING_START, HEADING_END, HEADING_SECONDS, Ease::Overshoot)
}

fn name_of_best(about: &About) -> String {
    format!("best.{}", about.title)
}

impl<G: ArcadeGame> Arcade<G> {
    pub fn around(game: G, setup: &mut Setup) -> Result<Box<dyn Game>> {
        let about = game.about();
        if setup.revision() < REVISION_WITH_OPTIONS {
            return Ok(Box::new(FirstArcade::new(game, about, setup)));
        }
        let mut menu = hud::pause_menu(setup).with_actions(about.actions);
        menu.can_restart = game.can_restart();
        let mut choices = Ui::new(menu.ui.theme);
        choices.theme.backdrop = Color::TRANSPARENT;
        Ok(Box::new(Self {
            game,
            effects: Effects::new(setup),
            screens: Scenes::new(if setup.on_title() { Screen::Title } else { Screen::Playing }),
            menu,
            choices,
            entrance: entrance(),
            hint: Timer::new(HINT_SECONDS),
            best: setup.saved(&name_of_best(about)).unwrap_or(0),
            praise: None,
        }))
    }

    /// Returns whether the game should wait.
    fn pause(&mut self, tick: &mut Tick) -> bool {
        self.menu.can_pause = *self.screens.current() == Screen::Playing;
        let mut goes_on = false;
        let is_paused = self.menu.update_with(tick, |form| {
            goes_on = self.game.offer_in_pause(form);
            offer_all_games(form, &mut self.screens);
        });
        if goes_on {
            self.menu.close();
        }
        is_paused
    }

    fn play(&mut self, tick: &mut Tick) {
        self.hint.update();
        self.game.update(tick);
        self.keep_the_best(tick);
        let state = self.game.status().state;
        if state != State::Playing {
            tick.play(if state == State::Won { self.effects.win } else { self.effects.lose.pitch(GAME_OVER_PITCH) });
            self.entrance = entrance();
            *self.screens.current_mut() = Screen::Ending;
        }
    }

    fn keep_the_best(&mut self, tick: &mut Tick) {
        let about = self.game.about();
        let score = self.game.status().score;
        if about.unit.is_none() || score <= self.best {
            return;
        }
        tick.save_highest(&name_of_best(about), score);
        if let Some(praise) = &mut self.praise {
            praise.update();
        } else if self.best > 0 {
            self.praise = Some(Timer::new(PRAISE_SECONDS));
            self.effects.touch(tick, Role::Checkpoint, self.game.status().player.center());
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
                    let has_two = self.game.about().has_two_players && columns == 1;
                    let has_begun = self.game.offer_on_title(form);
                    if form.button(if has_two { "One player" } else { "Play" }) || has_begun {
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

    /// Dims the game, and draws a heading, some figures and a hint over it.
    fn draw_heading(&self, canvas: &mut Canvas, heading: &str, figures: &str, hint: &str) {
        let screen = canvas.screen();
        let width = screen.w - MARGINS;
        canvas.clear(INK.faded(0.55));
        let [.., smallest] = HEADING_SIZES;
        let fits = |&size: &u32| canvas.measure(heading, TextStyle::new(size)).x <= width;
        let size = HEADING_SIZES.into_iter().find(fits).unwrap_or(smallest);
        canvas.text(heading, screen.point(Anchor::new(0.5, self.entrance.value())), hud::text(size, Anchor::CENTER));
        let style = hud::text(hud::size_to_read(canvas), Anchor::CENTER).wrapped(width);
        canvas.text(figures, screen.point(Anchor::new(0.5, FIGURES)), style.color(GOLD));
        let choose = if canvas.input().device() == Device::Touch { "" } else { "Press {confirm} or Space to choose" };
        draw_hint(canvas, format!("{hint}\n{choose}").trim(), Anchor::BOTTOM, 1.0);
    }

    /// A line about the best score, or nothing.
    fn line_about_best(&self, has_ended: bool) -> String {
        let Some(unit) = self.game.about().unit else { return String::new() };
        if has_ended && self.game.status().score > self.best {
            "\nNew best!".to_owned()
        } else if self.best > 0 {
            format!("\nBest: {} {unit}", self.best)
        } else {
            String::new()
        }
    }

    fn draw_over_play(&self, canvas: &mut Canvas) {
        let about = self.game.about();
        if self.praise.is_some_and(|praise| !praise.is_finished()) {
            let place = canvas.screen().point(Anchor::new(0.5, about.hint_place));
            canvas.text("New best!", place, hud::text(48, Anchor::CENTER).color(GOLD));
        } else if !self.hint.is_finished() {
            draw_hint(canvas, &format!("{}\n{{pause}} pause", about.controls), Anchor::CENTER, about.hint_place);
        }
    }
}

/// Draws words about the controls on a dark plate, so that they can be read over anything.
fn draw_hint(canvas: &mut Canvas, hint: &str, anchor: Anchor, share_of_height: f64) {
    if hint.is_empty() {
        return;
    }
    let screen = canvas.screen();
    let hint = canvas.input().hint(hint);
    let style = hud::text(hud::size_to_read(canvas), Anchor::CENTER).wrapped(screen.w - MARGINS);
    let size = canvas.measure(&hint, style) + Vec2::new(MARGINS, MARGINS / 2.0);
    let plate = Rect::anchored(anchor, screen.point(Anchor::new(0.5, share_of_height)), size);
    canvas.rect(plate, INK.faded(0.6));
    canvas.text(hint, plate.center(), style);
}

fn offer_all_games(form: &mut Form, screens: &mut Scenes<Screen>) {
    if form.button("All games") {
        screens.fade_to(Screen::AllGames, FADE_SECONDS);
    }
}

impl<G: ArcadeGame> Game for Arcade<G> {
    fn update(&mut self, tick: &mut Tick) {
        self.screens.update();
        self.entrance.update();
        let screen = *self.screens.current();
        let has_music = matches!(screen, Screen::Title | Screen::Playing);
        tick.set_music(if has_music { Some(self.effects.music) } else { None }, MUSIC_FADE_SECONDS);
        tick.show_touch_buttons(if screen == Screen::Playing { self.game.about().touch_actions } else { &[] });
        match screen {
            Screen::Again => tick.restart(),
            Screen::TwoPlayers => crate::start_for_two(tick),
            Screen::AllGames => crate::go_to_the_menu(tick),
            _ if self.screens.is_leaving() || self.pause(tick) => {}
            Screen::Playing => self.play(tick),
            Screen::Title => {
                self.game.idle(tick);
                self.offer_choices(tick);
            }
            Screen::Ending => {
                self.game.update(tick);
                // The player may still be pressing the keys that they played with.
                if self.entrance.is_finished() {
                    self.offer_choices(tick);
                }
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let about = self.game.about();
        if matches!(self.screens.current(), Screen::Title | Screen::Ending) {
            self.game.draw_scene(canvas);
        } else {
            self.game.draw(canvas);
        }
        match self.screens.current() {
            _ if self.menu.is_open() => {}
            Screen::Title => {
                let figures = format!("{}{}", about.aim, self.line_about_best(false));
                self.draw_heading(canvas, about.title, &figures, about.controls);
            }
            Screen::Ending => {
                let figures = format!("{}{}", self.game.figures(), self.line_about_best(true));
                self.draw_heading(canvas, self.game.verdict(), &figures, "");
            }
            Screen::Playing => self.draw_over_play(canvas),
            Screen::Again | Screen::TwoPlayers | Screen::AllGames => {}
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

    /// A game that is too large to be copied often gives no copy of itself.
    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        self.game.copy_for_rewind()?;
        Some(Box::new(self.clone()))
    }
}
