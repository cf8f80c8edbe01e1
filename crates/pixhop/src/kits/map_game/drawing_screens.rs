//! Draws the title, the ending, the words that show for a while, and the circle that closes on a death or a journey.

use super::hud::{line_height, style};
use super::play::{Leap, Play};
use super::screens::{CHEERING_TICKS, DARK_INK, OPENING_TICKS, SHADE, Screens};
use crate::kits::stage::scenery::GOLD;
use crate::media::Canvas;
use crate::values::{Anchor, Device, Rect, TICKS_PER_SECOND, Vec2};

/// The controls and a level's title are shown for this many ticks.
const HINT_TICKS: u32 = 300;
const BANNER_TICKS: u32 = 150;

// These places are shares of the screen's height.
const HEADING: f64 = 0.2;
const FIGURES: f64 = 0.31;
const HINT: f64 = 0.97;
/// The title lies on a dark band, which is this high.
const BAND: f64 = 0.22;
/// A heading is as many lines high as the first of these that lets it fit.
const HEADING_LINES: [f64; 3] = [3.0, 2.0, 1.5];
const HEADING_WIDTH: f64 = 0.92;
/// The rest of a longer text of the last goal is left out.
const LONGEST_FAREWELL: usize = 200;

impl Screens {
    pub fn draw(&self, play: &Play, canvas: &mut Canvas, draw_more: impl FnOnce(&mut Canvas)) {
        if self.shows_map {
            return play.draw_map(canvas);
        }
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
            let choose =
                if canvas.input().device() == Device::Touch { "" } else { "\nPress {confirm} or Space to choose" };
            draw_hint(canvas, &(controls_of(play, canvas) + choose));
        } else if let Some(talk) = &self.talk {
            canvas.draw(talk);
        } else if self.since_winning >= CHEERING_TICKS {
            self.draw_ending(canvas, play);
        } else {
            shown.draw_hud(canvas);
            shown.draw_words_of_what_is_touched(canvas);
            if self.since_start < HINT_TICKS {
                draw_hint(canvas, &controls_of(play, canvas));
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
        figures += &format!("    Deaths {}\n{}", play.deaths, play.finds().join("    "));
        let style = style(line_height(screen), Anchor::TOP).wrapped(screen.w * HEADING_WIDTH);
        let mut place = screen.point(Anchor::new(0.5, FIGURES));
        if let Some(text) = play.last_goal.and_then(|goal| play.content.thing(goal).properties.text("text")) {
            let farewell: String = text.trim().chars().take(LONGEST_FAREWELL).collect();
            canvas.text(&farewell, place, style);
            place.y += canvas.measure(&farewell, style).y;
        }
        canvas.text(figures, place, style.color(GOLD));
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

fn controls_of(play: &Play, canvas: &Canvas) -> String {
    let moves = if play.here().course.is_top_down {
        "{left} {up} {right} {down} walk"
    } else {
        "{left} {right} run    {jump} jump    {up} {down} climb"
    };
    let map = if play.has_a_map() && canvas.input().device() == Device::Keyboard { "    M map" } else { "" };
    format!("{moves}{map}    {{pause}} pause")
}

fn draw_hint(canvas: &mut Canvas, hint: &str) {
    let screen = canvas.screen();
    let style = style(line_height(screen), Anchor::BOTTOM).wrapped(screen.w * HEADING_WIDTH);
    canvas.text(canvas.input().hint(hint), screen.point(Anchor::new(0.5, HINT)), style);
}
