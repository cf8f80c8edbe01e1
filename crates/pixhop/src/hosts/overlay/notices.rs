//! What the engine tells the player: that the game waits, that something has gone wrong, or what it has just done.

use super::label;
use crate::hosts::platform::milliseconds;
use crate::media::{Canvas, Color};
use crate::values::{Anchor, Error, Vec2, system};

const MARGIN: f64 = 8.0;
const ABOVE_THE_TEXT: f64 = 4.0;
const BAD_NEWS: Color = Color::hex(0x8c1c24);
const OTHER_NEWS: Color = Color::hex(0x24344c);
const BANNER_OPACITY: f64 = 0.92;
/// A message stays for this many milliseconds, and a little longer for each of its letters.
const TIME_TO_NOTICE: f64 = 2000.0;
const TIME_FOR_A_LETTER: f64 = 80.0;

struct Message {
    text: String,
    color: Color,
    until: f64,
}

#[derive(Default)]
pub(in crate::hosts) struct Notices {
    pub has_lost_focus: bool,
    /// The game is held until the player is back at its keys.
    pub waits_for_a_key: bool,
    /// What `pixhop dev` is busy with, and why its last build is not the one that is running.
    pub task: Option<&'static str>,
    pub build_error: Option<String>,
    error: Option<Error>,
    message: Option<Message>,
}

impl Notices {
    pub fn is_shown(&self) -> bool {
        self.is_waiting() || self.task.is_some() || self.has_an_error() || self.message.is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.has_lost_focus || self.waits_for_a_key
    }

    pub fn has_an_error(&self) -> bool {
        self.error.is_some() || self.build_error.is_some()
    }

    /// `error` says why a file could not be reloaded. It is shown until the file can be.
    pub fn update(&mut self, error: Option<&Error>) {
        self.message.take_if(|message| milliseconds() > message.until);
        if self.error.as_ref() == error {
            return;
        }
        self.error = error.cloned();
        if let Some(error) = error {
            system::notice(format_args!("error: {error}"));
        }
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.show(text.into(), OTHER_NEWS);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.show(text.into(), BAD_NEWS);
    }

    fn show(&mut self, text: String, color: Color) {
        if self.message.as_ref().is_none_or(|message| message.text != text) {
            system::notice(&text);
        }
        let until = milliseconds() + TIME_TO_NOTICE + TIME_FOR_A_LETTER * text.len() as f64;
        self.message = Some(Message { text, color, until });
    }

    pub fn clear(&mut self) {
        self.message = None;
        self.waits_for_a_key = false;
    }

    pub fn draw_banner(&self, canvas: &mut Canvas) {
        let (text, color) = match (&self.build_error, &self.error, &self.message) {
            (Some(error), ..) => (error.clone(), BAD_NEWS),
            (None, Some(error), _) => (format!("{error}\nShowing the last good version."), BAD_NEWS),
            (None, None, Some(message)) => (message.text.clone(), message.color),
            (None, None, None) => return,
        };
        let width = canvas.screen().w;
        let style = label(canvas, 1.0).wrapped(width - 2.0 * MARGIN);
        let height = ABOVE_THE_TEXT + canvas.measure(&text, style).y + MARGIN;
        canvas.rect((0.0, 0.0, width, height), color.faded(BANNER_OPACITY));
        canvas.text(&text, (MARGIN, ABOVE_THE_TEXT), style);
    }
}

/// Words are small and in a corner, because an editor may have the focus, and the game should be seen.
pub(super) fn draw_in_corner(canvas: &mut Canvas, words: &str, scale: f64) {
    let style = label(canvas, scale).anchored(Anchor::BOTTOM_RIGHT).outlined(Color::BLACK);
    canvas.text(words, canvas.screen().size() - Vec2::new(MARGIN, MARGIN), style);
}
