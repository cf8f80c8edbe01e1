//! All that goes around the game: its title, pause and ending, the music, the save, and the circle that closes on a
//! death or a journey.

use serde_json::Value;

use super::hud::{CREAM, line_height, style};
use super::play::{Events, Leap, Play};
use crate::game_loop::{Setup, Tick};
use crate::kits::stage::scenery::{GOLD, INK};
use crate::kits::stage::{Happened, Role};
use crate::kits::ui::{PauseMenu, Skin, Ui};
use crate::media::{Canvas, Color};
use crate::values::{Anchor, Device, Rect, State, TICKS_PER_SECOND, Vec2};

// These are the names in the save.
const PROGRESS: &str = "map_game.progress";
const BEST_TICKS: &str = "map_game.best_ticks";

const PLUM: Color = Color::hex(0x6b4258);
const DARK_INK: Color = Color::hex(0x2b1a24);
const DARK_RED: Color = Color::hex(0xc23f30);
const SHADE: Color = INK.faded(0.55);
const MUSIC_FADE_SECONDS: f64 = 0.8;
/// The circle takes this many ticks to open again.
const OPENING_TICKS: u32 = 16;
/// The controls and a level's title are shown for this many ticks, and the hero cheers for this many before the ending.
const HINT_TICKS: u32 = 300;
const BANNER_TICKS: u32 = 150;
const CHEERING_TICKS: u32 = 60;

// These places are shares of the screen's height.
const HEADING: f64 = 0.2;
const FIGURES: f64 = 0.34;
const TITLE_MENU: f64 = 0.42;
const ENDING_MENU: f64 = 0.58;
const HINT: f64 = 0.97;
/// The title lies on a dark band, which is this high.
const BAND: f64 = 0.22;
/// A heading is as many lines high as the first of these that lets it fit.
const HEADING_LINES: [f64; 3] = [3.0, 2.0, 1.5];
const HEADING_WIDTH: f64 = 0.92;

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
    best_ticks: Option<u64>,
    curtain: Option<Curtain>,
    /// How many ticks ago play began, the player came into this level, and the game was won.
    since_start: u32,
    since_arrival: u32,
    since_winning: u32,
}

/// A circle that closes on the place that the player has left, and opens on the new one.
#[derive(Clone)]
struct Curtain {
    before: Play,
    leap: Leap,
    ticks: u32,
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
            saved: setup.saved(PROGRESS).filter(|progress| play.content.can_continue(progress)),
            best_ticks: setup.saved(BEST_TICKS),
            curtain: None,
            since_start: 0,
            since_arrival: 0,
            since_winning: 0,
        }
    }

    pub fn update(&mut self, play: &mut Play, tick: &mut Tick) -> Happened {
        let is_won = play.state == State::Won;
        tick.set_music(play.here().presentation.music.filter(|_| !is_won), MUSIC_FADE_SECONDS);
        if play.camera.viewport != tick.screen() {
            play.camera.resize(tick.screen());
            play.aim_camera();
        }
        if self.is_paused(play, tick) {
            return Happened::default();
        }
        if self.is_on_title {
            self.offer_title(play, tick);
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
            self.offer_ending(play, tick);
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

    fn is_paused(&mut self, play: &mut Play, tick: &mut Tick) -> bool {
        let is_playing = !self.is_on_title && play.state == State::Playing;
        // A game's own actions keep their buttons.
        let mut actions = tick.input.actions().to_vec();
        let used = if play.here().course.is_top_down { TOP_ACTIONS } else { SIDE_ACTIONS };
        actions.retain(|action| {
            is_playing && (used.contains(action) || !SIDE_ACTIONS.contains(action) && *action != "confirm")
        });
        tick.show_touch_buttons(&actions);

        self.menu.can_pause = is_playing;
        let mut goes_back = false;
        let is_paused = self.menu.update_with(tick, |form| {
            goes_back = form.button("Back to the checkpoint");
            if form.button("Back to the title") {
                form.tick.save(PROGRESS, play.progress());
                form.tick.restart_on_title();
            }
        });
        if goes_back {
            self.menu.close();
            self.curtain = None;
            play.go_back();
            tick.snap();
        }
        is_paused
    }

    fn save(&mut self, play: &Play, events: &Events, tick: &mut Tick) {
        let is_lasting = |role: Role| role != Role::Spring;
        if play.state == State::Won {
            if self.since_winning == 0 {
                tick.forget(PROGRESS);
                tick.save_lowest(BEST_TICKS, play.ticks);
            }
        } else if events.leap.is_some() || events.happened.touched.iter().any(|touched| is_lasting(touched.role)) {
            tick.save(PROGRESS, play.progress());
        }
    }

    fn offer_title(&mut self, play: &mut Play, tick: &mut Tick) {
        let screen = tick.screen();
        self.choices.show(tick, "", |form| {
            form.place(Rect::between((0.0, screen.h * TITLE_MENU), screen.size()), Anchor::TOP);
            if let Some(progress) = &self.saved
                && form.button("Continue")
            {
                play.restore(progress);
                form.tick.snap();
                self.is_on_title = false;
            }
            if form.button(if self.saved.is_some() { "New game" } else { "Play" }) {
                self.is_on_title = false;
            }
            if form.button("Options") {
                self.menu.open_options();
            }
        });
    }

    fn offer_ending(&mut self, play: &Play, tick: &mut Tick) {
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
            });
        });
    }

    pub fn draw(&self, play: &Play, canvas: &mut Canvas, draw_more: impl FnOnce(&mut Canvas)) {
        let closing = self.curtain.as_ref().filter(|curtain| curtain.ticks < curtain.leap.ticks());
        let shown = closing.map_or(play, |curtain| &curtain.before);
        shown.draw(canvas, closing.is_some_and(|curtain| curtain.leap == Leap::Death), draw_more);
        if let Some(curtain) = &self.curtain {
            let openness = match closing {
                Some(_) => 1.0 - f64::from(curtain.ticks) / f64::from(curtain.leap.ticks()),
                None => f64::from(curtain.ticks - curtain.leap.ticks()) / f64::from(OPENING_TICKS),
            };
            draw_circle(canvas, shown.camera.to_screen(shown.player().center()), openness);
        }
        if self.menu.is_open() {
            // Its panel would only half cover what else there is to read.
        } else if self.is_on_title {
            let screen = canvas.screen();
            let middle = screen.point(Anchor::new(0.5, HEADING));
            canvas.rect(Rect::anchored(Anchor::CENTER, middle, (screen.w, screen.h * BAND)), SHADE);
            draw_heading(canvas, &play.content.title);
            draw_controls(canvas, play);
        } else if self.since_winning >= CHEERING_TICKS {
            self.draw_ending(canvas, play);
        } else {
            shown.draw_hud(canvas);
            if self.since_start < HINT_TICKS {
                draw_controls(canvas, play);
            }
            if let Some(title) = play
                .here()
                .presentation
                .title
                .as_ref()
                .filter(|_| self.since_arrival < BANNER_TICKS && closing.is_none())
            {
                let screen = canvas.screen();
                let style =
                    style(line_height(screen) * HEADING_LINES[2], Anchor::CENTER).wrapped(screen.w * HEADING_WIDTH);
                canvas.text(title, screen.point(Anchor::new(0.5, HEADING)), style);
            }
        }
        canvas.draw(&self.choices);
        canvas.draw(&self.menu);
    }

    fn draw_ending(&self, canvas: &mut Canvas, play: &Play) {
        let screen = canvas.screen();
        canvas.clear(SHADE);
        draw_heading(canvas, "You made it!");
        let mut figures = format!("Time {}", clock(play.ticks));
        if let Some(best) = self.best_ticks.filter(|&best| best < play.ticks) {
            figures += &format!("    Best {}", clock(best));
        }
        let prizes: Vec<_> =
            play.content.ids().filter(|&id| play.content.thing(id).role == Role::Collectible).collect();
        if !prizes.is_empty() {
            let found = prizes.iter().filter(|&&id| play.is_done(id)).count();
            figures += &format!("\nFound {found} of {}", prizes.len());
        }
        figures += &format!("\nDeaths {}", play.deaths);
        canvas.text(
            figures,
            screen.point(Anchor::new(0.5, FIGURES)),
            style(line_height(screen), Anchor::TOP).color(GOLD),
        );
    }
}

/// Minutes, seconds and tenths.
fn clock(ticks: u64) -> String {
    const TENTHS_A_MINUTE: u64 = 600;
    let tenths = ticks * 10 / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{}", tenths / TENTHS_A_MINUTE, tenths % TENTHS_A_MINUTE / 10, tenths % 10)
}

/// Covers all but a circle. `openness` is from 0 to 1, at which nothing is covered.
fn draw_circle(canvas: &mut Canvas, center: Vec2, openness: f64) {
    let screen = canvas.screen();
    let center = screen.nearest_point(center);
    let farthest = screen.size().length();
    // It closes quickly at first, and slowly once it is near the player.
    canvas.circle_outline(center, farthest, farthest * (1.0 - openness * openness), DARK_INK);
}

fn draw_heading(canvas: &mut Canvas, heading: &str) {
    let screen = canvas.screen();
    let width = screen.w * HEADING_WIDTH;
    let styles = HEADING_LINES.map(|lines| style(line_height(screen) * lines, Anchor::CENTER));
    let fitting = styles.into_iter().find(|&style| canvas.measure(heading, style).x <= width);
    canvas.text(heading, screen.point(Anchor::new(0.5, HEADING)), fitting.unwrap_or(styles[2]).wrapped(width));
}

fn draw_controls(canvas: &mut Canvas, play: &Play) {
    let screen = canvas.screen();
    let controls = if play.here().course.is_top_down {
        "{left} {up} {right} {down} walk    {pause} pause"
    } else {
        "{left} {right} run    {jump} jump    {up} {down} climb    {pause} pause"
    };
    let style = style(line_height(screen), Anchor::BOTTOM).wrapped(screen.w * HEADING_WIDTH);
    canvas.text(canvas.input().hint(controls), screen.point(Anchor::new(0.5, HINT)), style);
}
