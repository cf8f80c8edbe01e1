//! What the engine shows on top of any game: the debug view, touch controls and notices.
//!
//! It never shows in screenshots. On the CPU it has a renderer of its own, so as not to change what the game's repaints.

use pixhop_raster::{Bounds, Renderer};

use crate::session::Session;
use crate::{Anchor, Canvas, Color, Error, Game, Key, Rect, TextStyle, Vec2};

#[derive(Default)]
pub(crate) struct Overlay {
    is_open: bool,
    hides_boxes: bool,
    is_paused: bool,
    steps_wanted: u64,
    pub has_lost_focus: bool,
    error: Option<Error>,
    /// Milliseconds to update and draw a frame, smoothed.
    frame_time: f64,
    frame_began: f64,
    renderer: Option<Renderer>,
}

impl Overlay {
    /// Returns whether the key was one of the overlay's.
    pub fn press(&mut self, key: Key) -> bool {
        match key {
            Key::F3 => (self.is_open, self.is_paused) = (!self.is_open, false),
            Key::F4 if self.is_open => self.hides_boxes = !self.hides_boxes,
            Key::F5 if self.is_open => self.is_paused = !self.is_paused,
            Key::F6 if self.is_open => (self.is_paused, self.steps_wanted) = (true, self.steps_wanted + 1),
            _ => return false,
        }
        true
    }

    pub fn is_holding_the_game(&self) -> bool {
        self.is_paused || self.has_lost_focus
    }

    /// How many of the ticks that are due may run.
    pub fn allow(&mut self, ticks: u64) -> u64 {
        if self.is_holding_the_game() { std::mem::take(&mut self.steps_wanted) } else { ticks }
    }

    /// Shows why a file could not be reloaded, until it can.
    pub fn show_error(&mut self, error: Option<&Error>) {
        if self.error.as_ref() != error {
            self.error = error.cloned();
            error.inspect(|error| crate::platform::notice(format_args!("error: {error}")));
        }
    }

    pub fn begin_frame(&mut self) {
        self.frame_began = crate::platform::milliseconds();
    }

    pub fn time_frame(&mut self) {
        self.frame_time += (crate::platform::milliseconds() - self.frame_began - self.frame_time) * 0.05;
    }

    /// Renders a frame on the CPU. Returns the renderer that holds it, and whether that is another than last time.
    pub fn render<'a>(
        &'a mut self,
        session: &'a mut Session,
        game: &dyn Game,
        between_ticks: Option<f64>,
    ) -> (&'a Renderer, bool) {
        let own = self.renderer.take();
        let was_shown = own.is_some();
        let is_shown = self.is_open || self.has_lost_focus || self.error.is_some() || session.touch_controls.is_shown;
        // The debug view is about what the game alone costs.
        if self.is_open || !is_shown {
            session.render(game, between_ticks);
            self.time_frame();
        }
        if !is_shown {
            return (session.painter.cpu(), was_shown);
        }
        let repainted: Vec<Bounds> = session.painter.cpu().repainted().collect();
        self.fill_list(session, game, between_ticks, Some(&repainted));
        let renderer = self.renderer.insert(own.unwrap_or_else(|| Renderer::new(session.painter.threads)));
        renderer.render(&mut session.list, &session.services.assets.textures);
        (renderer, !was_shown)
    }

    /// With the game, and the overlay on it. The GPU has no `repainted` areas, since it draws everything.
    pub fn fill_list(
        &self,
        session: &mut Session,
        game: &dyn Game,
        between_ticks: Option<f64>,
        repainted: Option<&[Bounds]>,
    ) {
        let (ticks, touch_controls) = (session.ticks, std::mem::take(&mut session.touch_controls));
        session.fill_list(between_ticks, |canvas| {
            canvas.inspecting = self.is_open && !self.hides_boxes;
            canvas.game(game);
            touch_controls.draw(canvas);
            if self.is_open {
                self.draw_debug_view(canvas, repainted, ticks);
            } else if self.has_lost_focus {
                // Small, because the level's editor may have the focus, and the level should be seen.
                let style = label(canvas, 2.0).anchored(Anchor::BOTTOM_RIGHT).outlined(Color::BLACK);
                canvas.text("Paused", canvas.screen().size() - Vec2::new(8.0, 8.0), style);
            }
            if let Some(error) = &self.error {
                let (text, width) = (format!("{error}\nShowing the last good version."), canvas.screen().w);
                let style = label(canvas, 1.0).wrapped(width - 16.0);
                let height = canvas.measure(&text, style).y + 12.0;
                canvas.rect((0.0, 0.0, width, height), Color::hex(0x8c1c24).faded(0.92));
                canvas.text(&text, (8, 4), style);
            }
        });
        session.touch_controls = touch_controls;
    }

    fn draw_debug_view(&self, canvas: &mut Canvas, repainted: Option<&[Bounds]>, ticks: u64) {
        let screen = canvas.screen();
        let mut pixels = 0;
        for area in repainted.unwrap_or_default() {
            canvas.rect(Rect::between((area.left, area.top), (area.right, area.bottom)), Color::MAGENTA.faded(0.18));
            pixels += area.width() * area.height();
        }
        let (share, time) = (pixels as f64 * 100.0 / (screen.w * screen.h), self.frame_time);
        let work = if repainted.is_some() { format!("{share:.0}% repainted") } else { "on the GPU".to_owned() };
        let pause = if self.is_paused { "go on" } else { "pause" };
        let text = format!("{time:.2} ms  {work}  tick {ticks}\nF3 close  F4 boxes  F5 {pause}  F6 step");
        let style = label(canvas, 1.0).anchored(Anchor::BOTTOM_LEFT);
        let size = canvas.measure(&text, style) + Vec2::new(8.0, 6.0);
        canvas.rect(Rect::anchored(Anchor::BOTTOM_LEFT, (0.0, screen.h), size), Color::BLACK.faded(0.7));
        canvas.text(&text, (4.0, screen.h - 4.0), style);
    }
}

/// Text that can be read on a screen of any size.
fn label(canvas: &Canvas, scale: f64) -> TextStyle {
    TextStyle::new((canvas.screen().h / 30.0).max(12.0) * scale)
}
