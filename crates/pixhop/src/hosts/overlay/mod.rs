//! Draws a frame with what the engine shows on top of any game: the debug view, touch controls and notices.
//!
//! It never shows in screenshots. On the CPU it has a renderer of its own, so as not to change what the game's repaints.

mod debug_view;
#[cfg(all(feature = "map-game", not(target_arch = "wasm32")))]
pub(super) mod map_check;
mod notices;
mod panel;
mod timeline;
mod touch_buttons;

use debug_view::{DebugView, Facts};
use notices::Notices;
pub(super) use panel::Part;
use pixhop_raster::{Bounds, Renderer};
use timeline::Timeline;

use super::{HAS_TOOLS, Run};
use crate::game_loop::{Game, Playthrough};
use crate::media::{Canvas, TextStyle};

/// Text is as high as the screen divided by this, but no smaller than the built-in font's own size.
const LINES_A_SCREEN: f64 = 30.0;
const SMALLEST_TEXT: f64 = 12.0;
const LARGE: f64 = 2.0;

/// What a tool adds to the overlay. It is a trait so that a game's own program need not have its code.
pub(super) trait Adviser {
    /// `reloads` counts the times that a file has changed. `is_asked` says whether the debug view is open, and
    /// `is_away` whether another window has the focus.
    fn update(&mut self, reloads: u32, is_asked: bool, is_away: bool);

    fn is_shown(&self) -> bool;

    /// `level` is the number of the one that the player is in.
    fn draw(&self, canvas: &mut Canvas, level: u32);
}

#[derive(Default)]
pub(super) struct Overlay {
    pub debug_view: DebugView,
    pub notices: Notices,
    pub timeline: Timeline,
    pub adviser: Option<Box<dyn Adviser>>,
    /// Whether `pixhop dev` has started the game, and whether a new build is taking its place.
    pub is_developing: bool,
    pub is_handing_over: bool,
    /// It exists only while something is shown.
    renderer: Option<Renderer>,
}

impl Overlay {
    pub fn begin_frame(&mut self, playthrough: &Playthrough) {
        self.debug_view.begin_frame();
        self.notices.update(playthrough.reload_error());
        if let Some(adviser) = &mut self.adviser {
            adviser.update(playthrough.reloads, self.debug_view.is_open(), self.notices.has_lost_focus);
        }
        if !self.debug_view.is_open() {
            self.timeline.is_slow = false;
        }
    }

    pub fn is_holding_the_game(&self) -> bool {
        self.debug_view.is_paused() || self.is_handing_over || self.is_waiting()
    }

    /// A loop needs no player, and is there to be watched from an editor.
    fn is_waiting(&self) -> bool {
        self.notices.is_waiting() && self.timeline.looped().is_none()
    }

    /// What goes in the corner, and how large.
    fn words(&self, run: &Run<impl Game>) -> Option<(&'static str, f64)> {
        let is_rewound = run.playthrough.is_in_the_past() && !run.playthrough.is_replaying();
        if let Some(task) = self.notices.task {
            Some((task, 1.0))
        } else if HAS_TOOLS && self.timeline.looped().is_some() {
            Some(("Looping", 1.0))
        } else if HAS_TOOLS && is_rewound {
            Some(("Play to take over", 1.0))
        } else if self.debug_view.is_paused() {
            None
        } else if self.notices.has_lost_focus {
            Some(("Paused", LARGE))
        } else if self.notices.waits_for_a_key {
            Some(("Play to go on", 1.0))
        } else {
            None
        }
    }

    fn shown_adviser(&self) -> Option<&dyn Adviser> {
        self.adviser.as_deref().filter(|adviser| adviser.is_shown() && !self.notices.has_an_error())
    }

    /// How many of the ticks that are due may run.
    pub fn allow(&mut self, ticks: u64) -> u64 {
        if self.is_holding_the_game() { self.debug_view.take_steps() } else { ticks }
    }

    /// Renders a frame on the CPU. Returns the renderer that holds it, and whether that is another than last time.
    pub fn render<'a>(&'a mut self, run: &'a mut Run<impl Game>, between_ticks: Option<f64>) -> (&'a Renderer, bool) {
        let was_shown = self.renderer.is_some();
        let is_shown = self.debug_view.is_open()
            || self.notices.is_shown()
            || self.words(run).is_some()
            || self.shown_adviser().is_some()
            || has_touch_buttons(run);
        // The debug view is about what the game alone costs.
        if self.debug_view.is_open() || !is_shown {
            run.render(between_ticks);
            self.debug_view.end_frame();
        }
        if !is_shown {
            self.renderer = None;
            return (run.painter.cpu(), was_shown);
        }
        let repainted: Vec<Bounds> = run.painter.cpu().repainted().collect();
        self.fill_list(run, between_ticks, Some(&repainted));
        let renderer = self.renderer.get_or_insert_with(|| Renderer::new(run.painter.threads));
        renderer.render(&mut run.painter.list, &run.playthrough.assets.textures);
        (renderer, !was_shown)
    }

    /// Fills the list with the game and the overlay. The GPU has no `repainted` areas, since it draws everything.
    pub fn fill_list(&mut self, run: &mut Run<impl Game>, between_ticks: Option<f64>, repainted: Option<&[Bounds]>) {
        let playthrough = &run.playthrough;
        let is_in_the_past = playthrough.is_repeating();
        let facts = Facts { status: run.status(), now: run.ticks(), end: playthrough.end(), is_in_the_past };
        let words = self.words(run);
        let touch_layout = if has_touch_buttons(run) { Some(run.touch_layout()) } else { None };
        let list = run.painter.empty_list(run.frame_size(), &mut run.playthrough.assets.textures);
        run.playthrough.draw(list, between_ticks, |canvas| {
            self.debug_view.prepare(canvas);
            canvas.shaken(|canvas| run.game.draw(canvas));
            if let Some(adviser) = self.shown_adviser() {
                adviser.draw(canvas, facts.status.level);
            }
            if let Some(layout) = &touch_layout {
                touch_buttons::draw(canvas, layout, &run.touch_controls);
            }
            if self.debug_view.is_open() {
                self.debug_view.draw(canvas, repainted, &self.timeline, &facts);
            }
            match words {
                Some((words, _)) if self.debug_view.is_open() => self.debug_view.panel.draw_over_corner(canvas, words),
                Some((words, scale)) => notices::draw_in_corner(canvas, words, scale),
                None => {}
            }
            self.notices.draw_banner(canvas);
        });
    }
}

fn has_touch_buttons(run: &Run<impl Game>) -> bool {
    cfg!(not(target_arch = "wasm32")) && run.is_being_touched()
}

/// Text that can be read on a screen of any size.
fn label(canvas: &Canvas, scale: f64) -> TextStyle {
    TextStyle::new((canvas.screen().h / LINES_A_SCREEN).max(SMALLEST_TEXT) * scale)
}
