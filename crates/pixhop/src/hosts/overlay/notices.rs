//! What the engine tells the player: that the game waits for the focus, or that a file could not be reloaded or saved.

use super::label;
use crate::media::{Canvas, Color};
use crate::values::{Anchor, Error, Vec2, system};

const MARGIN: f64 = 8.0;
const ABOVE_THE_ERROR: f64 = 4.0;
const BANNER: Color = Color::hex(0x8c1c24);
const BANNER_OPACITY: f64 = 0.92;

#[derive(Default)]
pub(in crate::hosts) struct Notices {
    pub has_lost_focus: bool,
    error: Option<Error>,
    pub warning: Option<&'static str>,
}

impl Notices {
    pub fn is_shown(&self) -> bool {
        self.has_lost_focus || self.error.is_some() || self.warning.is_some()
    }

    pub fn has_an_error(&self) -> bool {
        self.error.is_some()
    }

    /// Shows why a file could not be reloaded, until it can.
    pub fn show_error(&mut self, error: Option<&Error>) {
        if self.error.as_ref() == error {
            return;
        }
        self.error = error.cloned();
        if let Some(error) = error {
            system::notice(format_args!("error: {error}"));
        }
    }

    /// The word is small, because the level's editor may have the focus, and the level should be seen.
    pub fn draw_pause(&self, canvas: &mut Canvas) {
        if self.has_lost_focus {
            let style = label(canvas, 2.0).anchored(Anchor::BOTTOM_RIGHT).outlined(Color::BLACK);
            canvas.text("Paused", canvas.screen().size() - Vec2::new(MARGIN, MARGIN), style);
        }
    }

    pub fn draw_banner(&self, canvas: &mut Canvas) {
        let text = match (&self.error, self.warning) {
            (Some(error), _) => format!("{error}\nShowing the last good version."),
            (None, Some(warning)) => warning.to_owned(),
            (None, None) => return,
        };
        let width = canvas.screen().w;
        let style = label(canvas, 1.0).wrapped(width - 2.0 * MARGIN);
        let height = ABOVE_THE_ERROR + canvas.measure(&text, style).y + MARGIN;
        canvas.rect((0.0, 0.0, width, height), BANNER.faded(BANNER_OPACITY));
        canvas.text(&text, (MARGIN, ABOVE_THE_ERROR), style);
    }
}
