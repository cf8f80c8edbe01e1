//! The foot of the debug view: what the game says of itself, the timeline, and a button for each key.

use super::{LINES_A_SCREEN, SMALLEST_TEXT, Timeline};
use crate::hosts::HAS_TOOLS;
use crate::media::{Canvas, Color, TextStyle};
use crate::values::{Anchor, Key, Rect, Vec2};

const BACKGROUND: Color = Color::hex(0x14141c);
const OPACITY: f64 = 0.7;
const TRACK: Color = Color::hex(0x50505c);
const PLAYED: Color = Color::hex(0xffcf45);
const LOOPED: Color = Color::hex(0x40c8ff);
const KEY_NAME: Color = Color::hex(0x9c9cb0);
// Lengths are shares of the height of a line.
const MARGIN: f64 = 0.3;
const BETWEEN_BUTTONS: f64 = 0.8;
const TRACK_HEIGHT: f64 = 0.3;
const HANDLE_WIDTH: f64 = 0.4;
const HANDLE_HEIGHT: f64 = 0.9;
const LOOP_HEIGHT: f64 = 0.6;
/// What a game watches may fill this share of the screen's height, and the rest is left out.
const MOST_OF_THE_HEIGHT: f64 = 0.6;

/// What a click can land on.
#[derive(Clone, Copy)]
pub(in crate::hosts) enum Part {
    Timeline,
    Button(Key),
    Background,
}

/// What the panel is to show.
pub(super) struct Contents<'a> {
    pub summary: String,
    pub buttons: Vec<(Key, &'static str)>,
    /// The game's status, and what it watches.
    pub readings: Vec<String>,
    pub timeline: &'a Timeline,
    pub now: u64,
    pub end: u64,
}

/// Where each part was last drawn.
#[derive(Default)]
pub(in crate::hosts) struct Panel {
    area: Rect,
    timeline: Rect,
    buttons: Vec<(Rect, Key)>,
}

impl Panel {
    pub fn part_at(&self, point: Vec2) -> Option<Part> {
        if let Some(&(_, key)) = self.buttons.iter().find(|(rect, _)| rect.contains_point(point)) {
            return Some(Part::Button(key));
        }
        if !self.area.contains_point(point) {
            return None;
        }
        Some(if point.y < self.timeline.bottom() { Part::Timeline } else { Part::Background })
    }

    /// How far along the timeline a point is, from 0 to 1.
    pub fn share_at(&self, point: Vec2) -> f64 {
        ((point.x - self.timeline.x) / self.timeline.w.max(1.0)).clamp(0.0, 1.0)
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, contents: &Contents) {
        let style = small_text(canvas);
        let line = canvas.measure(&contents.summary, style).y;
        let margin = (line * MARGIN).round();
        let screen = canvas.screen();

        // The buttons are laid out from the top left corner, and moved down once it is known how many rows they take.
        self.buttons.clear();
        let mut place = Vec2::new(margin, 0.0);
        for (key, word) in &contents.buttons {
            let width = canvas.measure(format_args!("{} {word}", key.name()), style).x;
            if place.x + width > screen.w - margin && place.x > margin {
                place = Vec2::new(margin, place.y + line);
            }
            self.buttons.push((Rect::new(place.x, place.y, width, line), *key));
            place.x += width + (line * BETWEEN_BUTTONS).round();
        }
        let top_of_buttons = screen.h - margin - place.y - line;
        let top_of_summary = top_of_buttons - line;
        let timeline_height = if HAS_TOOLS { line + margin } else { margin };
        self.area = Rect::between((0.0, top_of_summary - timeline_height), screen.size());
        self.timeline = Rect::new(margin, self.area.y, screen.w - 2.0 * margin, timeline_height);

        canvas.rect(self.area, BACKGROUND.faded(OPACITY));
        canvas.text(&contents.summary, (margin, top_of_summary), style);
        for ((rect, key), (_, word)) in self.buttons.iter_mut().zip(&contents.buttons) {
            rect.y += top_of_buttons;
            canvas.text(key.name(), rect.top_left(), style.color(KEY_NAME));
            canvas.text(word, rect.point(Anchor::TOP_RIGHT), style.anchored(Anchor::TOP_RIGHT));
        }
        if HAS_TOOLS {
            self.draw_timeline(canvas, contents, line);
            let most_lines = (screen.h * MOST_OF_THE_HEIGHT / line) as usize;
            self.draw_readings(canvas, &contents.readings[..contents.readings.len().min(most_lines)], margin);
        }
    }

    pub(super) fn draw_over_corner(&self, canvas: &mut Canvas, words: &str) {
        let style = small_text(canvas).color(PLAYED).anchored(Anchor::BOTTOM_RIGHT).outlined(BACKGROUND);
        canvas.text(words, (self.timeline.right(), self.area.y - self.timeline.x), style);
    }

    fn draw_timeline(&self, canvas: &mut Canvas, contents: &Contents, line: f64) {
        let middle = self.timeline.center().y;
        let x_of = |tick: u64| self.timeline.x + self.timeline.w * tick as f64 / contents.end.max(1) as f64;
        let stretch = |from: f64, to: f64, share: f64| {
            Rect::anchored(Anchor::LEFT, (from, middle), ((to - from).max(line * HANDLE_WIDTH), line * share))
        };
        if let Some(start) = contents.timeline.loop_start {
            let end = contents.timeline.loop_end.unwrap_or(start);
            canvas.rect(stretch(x_of(start), x_of(end), LOOP_HEIGHT), LOOPED);
        }
        canvas.rect(stretch(self.timeline.x, self.timeline.right(), TRACK_HEIGHT), TRACK);
        let now = x_of(contents.now.min(contents.end));
        canvas.rect(stretch(self.timeline.x, now, TRACK_HEIGHT), PLAYED);
        let handle = Rect::anchored(Anchor::CENTER, (now, middle), (line * HANDLE_WIDTH, line * HANDLE_HEIGHT));
        canvas.rect(handle, Color::WHITE);
    }

    /// They are outlined and have no background, so that they hide little of the game.
    fn draw_readings(&self, canvas: &mut Canvas, readings: &[String], margin: f64) {
        let style = small_text(canvas).anchored(Anchor::BOTTOM_LEFT).outlined(BACKGROUND);
        canvas.text(readings.join("\n"), (margin, self.area.y - margin), style);
    }
}

/// It is smaller than a notice's, since the panel lies where a hero often stands.
fn small_text(canvas: &Canvas) -> TextStyle {
    let steps = (canvas.screen().h / LINES_A_SCREEN / SMALLEST_TEXT).floor();
    TextStyle::new(SMALLEST_TEXT * steps.max(1.0))
}
