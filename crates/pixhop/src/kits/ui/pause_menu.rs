//! A ready pause menu, with the options that players expect. They are saved.

use super::key_binder::in_words;
use super::pause_button::PauseButton;
use super::{Form, Theme, Ui, translated};
use crate::game_loop::{Setup, Tick};
use crate::media::{Canvas, Draw, Synth, Wave};
use crate::values::Device;

const FULL_VOLUME: i32 = 100;
/// With less shake, a shake is this share as strong.
const GENTLE_SHAKE: f64 = 0.2;

// These are the names in the save.
const MUSIC: &str = "options.music";
const EFFECTS: &str = "options.effects";
const LESS_SHAKE: &str = "options.less_shake";
const FULL_SCREEN: &str = "options.full_screen";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Page {
    Paused,
    Options,
    Controls,
}

/// A menu that `pause` opens: go on, start again, and options for the volumes, the full screen, shaking and the keys.
/// Moving the mouse shows a button that opens it too. While it is open, particles and [`Canvas::time`] stand still.
///
/// ```
/// # use pixhop::prelude::*;
/// struct Race {
///     menu: PauseMenu,
///     ticks: u32,
/// }
///
/// impl Game for Race {
///     fn update(&mut self, tick: &mut Tick) {
///         if self.menu.update(tick) {
///             return;
///         }
///         self.ticks += 1;
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.draw(&self.menu);
///     }
/// }
///
/// let mut run = App::new("Race").start(|setup| Ok(Race { menu: PauseMenu::new(setup), ticks: 0 }))?;
/// assert_eq!(run.wait(5).hold("pause", 60).game.ticks, 5);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PauseMenu {
    /// Set its theme to restyle the menu. While the menu is closed, the game may show screens of its own on it.
    pub ui: Ui,
    /// Whether `pause` opens it; true by default. Turn it off on a title screen.
    pub can_pause: bool,
    /// Whether it offers to start again; true by default.
    pub can_restart: bool,
    /// From 0 to 100. It multiplies the game's own [`Tick::set_music_volume`].
    pub music_volume: i32,
    /// From 0 to 100.
    pub effects_volume: i32,
    /// Whether shakes are made weak. A game can tone down its flashes for it too.
    pub has_less_shake: bool,
    /// The pages that are open, with the one that shows last.
    pages: Vec<Page>,
    button: PauseButton,
    /// The actions whose keys can be changed, if the game has chosen them.
    pub(crate) actions: Option<&'static [&'static str]>,
    /// What was saved, until that has been asked for.
    wanted_full_screen: Option<bool>,
    was_full_screen: Option<bool>,
}

impl PauseMenu {
    /// A closed one, with the options that were saved.
    pub fn new(setup: &mut Setup) -> Self {
        let blip = setup.synth(&[Synth::notes(Wave::Square, "A5", 0.04).volume(0.08)]);
        Self {
            ui: Ui::new(Theme { sound: Some(blip), ..Theme::default() }),
            can_pause: true,
            can_restart: true,
            music_volume: setup.saved(MUSIC).unwrap_or(FULL_VOLUME),
            effects_volume: setup.saved(EFFECTS).unwrap_or(FULL_VOLUME),
            has_less_shake: setup.saved(LESS_SHAKE).unwrap_or(false),
            pages: Vec::new(),
            button: PauseButton::default(),
            actions: None,
            wanted_full_screen: setup.saved(FULL_SCREEN),
            was_full_screen: None,
        }
    }

    /// Offers to change the keys of these actions. By default it offers all but `confirm`.
    pub fn with_actions(self, actions: &'static [&'static str]) -> Self {
        Self { actions: Some(actions), ..self }
    }

    /// Whether it is showing.
    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    /// Opens it as `pause` does.
    pub fn open(&mut self) {
        self.pages = vec![Page::Paused];
    }

    /// Closes it, as for a button of the game's own.
    pub fn close(&mut self) {
        self.pages.clear();
    }

    /// Opens the options by themselves, as from a title screen.
    pub fn open_options(&mut self) {
        self.pages = vec![Page::Options];
    }

    /// Call this first on every tick. It returns true while the game should wait.
    pub fn update(&mut self, tick: &mut Tick) -> bool {
        self.update_with(tick, |_| ())
    }

    /// The same, with widgets of the game's own at the end of the first page.
    pub fn update_with(&mut self, tick: &mut Tick, more: impl FnOnce(&mut Form)) -> bool {
        self.follow_the_options(tick);
        let can_open = self.can_pause && !self.is_open();
        if self.button.update(tick, can_open) || can_open && tick.input.pressed("pause") {
            self.open();
        }
        let Some(&page) = self.pages.last() else { return false };
        tick.pause();
        let title = match page {
            Page::Paused => "Paused",
            Page::Options => "Options",
            Page::Controls => "Controls",
        };
        // The pages change the rest of this while they are shown.
        let mut ui = std::mem::take(&mut self.ui);
        ui.show(tick, translated(ui.translations, title), |form| {
            // Widgets for fingers are high, and a wide screen has room for them only side by side.
            let screen = form.tick.screen();
            let columns = if form.tick.input.device() == Device::Touch && screen.w > screen.h { 2 } else { 1 };
            form.grid(columns, |form| match page {
                Page::Paused => {
                    self.paused(form);
                    more(form);
                }
                Page::Options => self.options(form),
                Page::Controls => self.controls(form),
            });
            if form.back() {
                self.pages.pop();
            }
        });
        self.ui = ui;
        true
    }

    fn follow_the_options(&mut self, tick: &mut Tick) {
        // The ear hears the square of a share as about that share as loud.
        let loudness = |volume: i32| (f64::from(volume.max(0)) / f64::from(FULL_VOLUME)).powi(2);
        tick.set_players_volumes(loudness(self.music_volume), loudness(self.effects_volume));
        tick.set_shake_strength(if self.has_less_shake { GENTLE_SHAKE } else { 1.0 });
        if let Some(is_wanted) = self.wanted_full_screen.take() {
            tick.set_fullscreen(is_wanted);
        }
        // F11 and a browser's Escape change it too.
        let is_full_screen = tick.input.is_fullscreen();
        if self.was_full_screen.replace(is_full_screen) == Some(!is_full_screen) {
            tick.save(FULL_SCREEN, is_full_screen);
        }
    }

    fn paused(&mut self, form: &mut Form) {
        if form.button(form.words("Go on")) {
            self.close();
        }
        if form.button(form.words("Options")) {
            self.pages.push(Page::Options);
        }
        if self.can_restart && form.button(form.words("Start again")) {
            form.tick.restart();
        }
    }

    fn options(&mut self, form: &mut Form) {
        if form.slider(form.words("Music"), &mut self.music_volume, 0..=FULL_VOLUME) {
            form.tick.save(MUSIC, self.music_volume);
        }
        if form.slider(form.words("Effects"), &mut self.effects_volume, 0..=FULL_VOLUME) {
            form.tick.save(EFFECTS, self.effects_volume);
        }
        let mut is_full_screen = form.tick.input.is_fullscreen();
        if form.toggle(form.words("Full screen"), &mut is_full_screen) {
            form.tick.set_fullscreen(is_full_screen);
        }
        if form.toggle(form.words("Less shake"), &mut self.has_less_shake) {
            form.tick.save(LESS_SHAKE, self.has_less_shake);
        }
        // A phone has no keys to choose from.
        let has_keys = form.tick.input.device() != Device::Touch && self.actions != Some(&[]);
        if has_keys && form.button(form.words("Controls")) {
            self.pages.push(Page::Controls);
        }
        if form.button(form.words("Back")) {
            self.pages.pop();
        }
    }

    fn controls(&mut self, form: &mut Form) {
        let input = form.tick.input;
        for &action in self.actions.unwrap_or(input.actions()) {
            if self.actions.is_some() || action != "confirm" && !input.keys(action).is_empty() {
                form.key_binder(form.words(&in_words(action)), action);
            }
        }
        form.row(|form| {
            if form.button(form.words("Back")) {
                self.pages.pop();
            }
            if form.button(form.words("Reset")) {
                form.tick.reset_keys();
            }
        });
    }
}

impl Draw for PauseMenu {
    fn draw(&self, canvas: &mut Canvas) {
        if !self.is_open() {
            self.button.draw(canvas, &self.ui.theme);
        }
        self.ui.draw(canvas);
    }
}
