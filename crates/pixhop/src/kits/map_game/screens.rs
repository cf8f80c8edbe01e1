//! All that goes around the game: its title, pause, map, talks and ending, the music and the save.

use serde_json::Value;

use super::hud::CREAM;
use super::play::{Events, Leap, Play};
use crate::game_loop::{Setup, Tick};
use crate::kits::dialogue::DialogueBox;
use crate::kits::stage::scenery::INK;
use crate::kits::stage::{Happened, Role};
use crate::kits::ui::{Form, PauseMenu, Skin, Ui};
use crate::media::Color;
use crate::values::{Anchor, Device, Key, Rect, State};

// These are the names in the save.
const PROGRESS: &str = "map_game.progress";
const BEST_TICKS: &str = "map_game.best_ticks";

const PLUM: Color = Color::hex(0x6b4258);
pub(super) const DARK_INK: Color = Color::hex(0x2b1a24);
const DARK_RED: Color = Color::hex(0xc23f30);
pub(super) const SHADE: Color = INK.faded(0.55);
const MUSIC_FADE_SECONDS: f64 = 0.8;
/// The circle takes this many ticks to open again.
pub(super) const OPENING_TICKS: u32 = 16;
/// The hero cheers for this many ticks before the ending.
pub(super) const CHEERING_TICKS: u32 = 60;

// These places are shares of the screen's height.
const TITLE_MENU: f64 = 0.38;
const ENDING_MENU: f64 = 0.62;

const MAP_KEYS: [Key; 2] = [Key::M, Key::PadSelect];

/// Adds the widgets of a game's own to a screen.
type More<'a> = &'a mut dyn FnMut(&mut Form);

const SIDE_ACTIONS: &[&str] = &["left", "right", "up", "down", "jump", "pause"];
const TOP_ACTIONS: &[&str] = &["left", "right", "up", "down", "pause"];

#[derive(Clone)]
pub(super) struct Screens {
    pub is_on_title: bool,
    pub menu: PauseMenu,
    /// The choices of the title and the ending.
    pub choices: Ui,
    /// What "Continue" goes on from.
    saved: Option<Value>,
    /// Whether the title is asking if that may be thrown away.
    is_asking: bool,
    pub best_ticks: Option<u64>,
    pub shows_map: bool,
    pub talk: Option<DialogueBox>,
    pub curtain: Option<Curtain>,
    /// How many ticks ago play began, the player came into this level, and the game was won.
    pub since_start: u32,
    pub since_arrival: u32,
    pub since_winning: u32,
}

/// A circle that closes on the place that the player has left, and opens on the new one.
#[derive(Clone)]
pub(super) struct Curtain {
    pub before: Play,
    pub leap: Leap,
    pub ticks: u32,
}

impl Screens {
    pub fn new(setup: &mut Setup, play: &Play) -> Self {
        let mut menu = PauseMenu::new(setup);
        menu.can_restart = false;
        let theme = &mut menu.ui.theme;
        theme.backdrop = SHADE;
        theme.panel = Skin::Flat(INK, CREAM);
        theme.widget = Skin::Flat(PLUM, PLUM);
        theme.selected = Skin::Flat(DARK_RED, CREAM);
        theme.well = Skin::Flat(DARK_INK, DARK_INK);
        let mut choices = Ui::new(*theme);
        choices.theme.backdrop = Color::TRANSPARENT;
        Self {
            is_on_title: setup.on_title(),
            menu,
            choices,
            saved: setup.saved(&name_in_save(PROGRESS, play)).filter(|progress| play.content.can_continue(progress)),
            best_ticks: setup.saved(&name_in_save(BEST_TICKS, play)),
            is_asking: false,
            shows_map: false,
            talk: None,
            curtain: None,
            since_start: 0,
            since_arrival: 0,
            since_winning: 0,
        }
    }

    pub fn stops_the_game(&self) -> bool {
        self.is_on_title || self.menu.is_open() || self.shows_map || self.talk.is_some()
    }

    pub fn update(&mut self, play: &mut Play, tick: &mut Tick, more: More) -> Happened {
        let is_won = play.state == State::Won;
        tick.set_music(play.here().presentation.music.filter(|_| !is_won), MUSIC_FADE_SECONDS);
        if play.camera.viewport != tick.screen() {
            play.camera.resize(tick.screen());
            play.aim_camera();
        }
        if self.is_looking_at_the_map(play, tick) || self.is_paused(play, tick, more) || self.is_talking(play, tick) {
            return Happened::default();
        }
        if self.is_on_title {
            self.offer_title(play, tick, more);
            return Happened::default();
        }
        self.since_start = self.since_start.saturating_add(1);
        self.since_arrival = self.since_arrival.saturating_add(1);
        if let Some(curtain) = &mut self.curtain {
            curtain.ticks += 1;
            if curtain.ticks == curtain.leap.ticks() {
                tick.snap();
            }
        }
        self.curtain.take_if(|curtain| curtain.ticks >= curtain.leap.ticks() + OPENING_TICKS);

        let events = play.step(Some(tick.input));
        play.show(&events, tick);
        play.camera.follow(play.player());
        if events.has_changed_level {
            self.since_arrival = 0;
        }
        if let Some(leap) = events.leap {
            self.leap(play, leap);
        }
        self.save(play, &events, tick);
        if play.state == State::Won {
            self.offer_ending(play, tick, more);
        }
        events.happened
    }

    pub fn leap(&mut self, play: &mut Play, leap: Leap) {
        let before = play.clone();
        play.leap(leap);
        if play.level != before.level {
            self.since_arrival = 0;
        }
        self.curtain = Some(Curtain { before, leap, ticks: 0 });
    }

    fn is_looking_at_the_map(&mut self, play: &Play, tick: &mut Tick) -> bool {
        let input = tick.input;
        // A game's own action may have one of these keys.
        let is_free = |key: Key| input.actions().iter().all(|action| !input.keys(action).contains(&key));
        let is_asked_for = MAP_KEYS.iter().any(|&key| input.pressed(key) && is_free(key));
        if self.shows_map {
            self.shows_map = !is_asked_for && !["pause", "confirm", "jump"].iter().any(|&action| input.pressed(action));
            self.shows_map &= !input.pressed(Key::MouseLeft) && !input.pressed(Key::PadEast);
        } else if is_asked_for && play.has_a_map() && play.state == State::Playing && !self.stops_the_game() {
            self.shows_map = true;
        } else {
            return false;
        }
        tick.hide_touch_buttons();
        tick.pause();
        true
    }

    fn is_talking(&mut self, play: &Play, tick: &mut Tick) -> bool {
        if let Some(talk) = &mut self.talk {
            talk.update(tick);
            self.talk.take_if(|talk| !talk.is_open());
            return true;
        }
        if !self.is_on_title
            && tick.input.pressed(play.action_to_talk())
            && let Some(friend) = play.friend_at_hand()
        {
            self.talk = play.talk_to(friend, self.menu.ui.theme);
        }
        self.talk.is_some()
    }

    fn is_paused(&mut self, play: &mut Play, tick: &mut Tick, more: More) -> bool {
        let is_playing = !self.is_on_title && play.state == State::Playing;
        // A game's own actions keep their buttons.
        let mut actions = self.menu.actions.unwrap_or(tick.input.actions()).to_vec();
        let used = if play.here().course.is_top_down { TOP_ACTIONS } else { SIDE_ACTIONS };
        actions.retain(|action| {
            let can_talk = *action == play.action_to_talk() && play.friend_at_hand().is_some();
            is_playing && (can_talk || used.contains(action) || !SIDE_ACTIONS.contains(action) && *action != "confirm")
        });
        tick.show_touch_buttons(&actions);

        self.menu.can_pause = is_playing;
        let mut goes_back = false;
        let was_open = self.menu.is_open();
        let is_paused = self.menu.update_with(tick, |form| {
            self.shows_map = play.has_a_map() && form.button("Map");
            goes_back = form.button("Back to the checkpoint");
            if form.button("Back to the title") {
                form.tick.restart_on_title();
            }
            more(form);
        });
        if is_paused && !was_open {
            tick.save(&name_in_save(PROGRESS, play), play.progress());
        }
        if goes_back || self.shows_map {
            self.menu.close();
        }
        if goes_back {
            self.curtain = None;
            self.talk = None;
            play.go_back();
            tick.snap();
        }
        is_paused
    }

    fn save(&mut self, play: &Play, events: &Events, tick: &mut Tick) {
        let is_lasting = |role: Role| role != Role::Spring;
        if play.state == State::Won {
            if self.since_winning == 0 {
                tick.forget(&name_in_save(PROGRESS, play));
                tick.save_lowest(&name_in_save(BEST_TICKS, play), play.ticks);
            }
        } else if events.leap.is_some()
            || events.has_changed_level
            || events.happened.touched.iter().any(|touched| is_lasting(touched.role))
        {
            tick.save(&name_in_save(PROGRESS, play), play.progress());
        }
    }

    fn offer_title(&mut self, play: &mut Play, tick: &mut Tick, more: More) {
        let screen = tick.screen();
        let place = Rect::between((0.0, screen.h * TITLE_MENU), screen.size());
        if self.is_asking {
            return self.choices.show(tick, "Start a new game?", |form| {
                form.place(place, Anchor::TOP);
                form.text("The saved game will be lost.");
                self.is_asking = !form.button("No, keep it") && !form.back();
                self.is_on_title = !form.button("Yes, start again");
            });
        }
        let columns = if tick.input.device() == Device::Touch && screen.w > screen.h { 2 } else { 1 };
        self.choices.show(tick, "", |form| {
            form.place(place, Anchor::TOP);
            form.grid(columns, |form| {
                if let Some(progress) = &self.saved {
                    if form.button("Continue") {
                        play.restore(progress);
                        form.tick.snap();
                        self.is_on_title = false;
                    }
                    self.is_asking = form.button("New game");
                } else if form.button("Play") {
                    self.is_on_title = false;
                }
                if form.button("Options") {
                    self.menu.open_options();
                }
                more(form);
            });
        });
    }

    fn offer_ending(&mut self, play: &Play, tick: &mut Tick, more: More) {
        self.since_winning = self.since_winning.saturating_add(1);
        if self.since_winning < CHEERING_TICKS {
            return;
        }
        let screen = tick.screen();
        let columns = if tick.input.device() == Device::Touch { 2 } else { 1 };
        self.best_ticks = Some(self.best_ticks.unwrap_or(u64::MAX).min(play.ticks));
        self.choices.show(tick, "", |form| {
            form.place(Rect::between((0.0, screen.h * ENDING_MENU), screen.size()), Anchor::TOP);
            form.grid(columns, |form| {
                if form.button("Play again") {
                    form.tick.restart();
                }
                if form.button("Back to the title") {
                    form.tick.restart_on_title();
                }
                more(form);
            });
        });
    }
}

/// Trying out a later level must not cost a player the game that they have saved.
fn name_in_save(name: &str, play: &Play) -> String {
    let content = &play.content;
    if content.is_a_part { format!("{name}.from.{}", content.levels[content.start].name) } else { name.to_owned() }
}
