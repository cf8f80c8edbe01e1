//! The view that F3 opens. It shows what is repainted and how long that takes, and can pause and step the game.

use pixhop_raster::Bounds;

use super::label;
use crate::hosts::platform::milliseconds;
use crate::media::{Canvas, Color};
use crate::values::{Anchor, Key, Rect, Vec2};

/// How much each frame counts in the time that is shown, which would otherwise flicker.
const WEIGHT_OF_A_FRAME: f64 = 0.05;
const REPAINTED_OPACITY: f64 = 0.18;
const PANEL_OPACITY: f64 = 0.7;
const MARGIN: f64 = 4.0;
const PADDING: Vec2 = Vec2::new(8.0, 6.0);

#[derive(Default)]
pub(in crate::hosts) struct DebugView {
    is_open: bool,
    hides_boxes: bool,
    is_paused: bool,
    steps_wanted: u64,
    /// Milliseconds to update and draw a frame, smoothed.
    frame_time: f64,
    frame_began: f64,
}

impl DebugView {
    /// Returns whether the key was one of its own.
    pub fn press(&mut self, key: Key) -> bool {
        match key {
            Key::F3 => {
                self.is_open = !self.is_open;
                self.is_paused = false;
            }
            Key::F4 if self.is_open => self.hides_boxes = !self.hides_boxes,
            Key::F5 if self.is_open => self.is_paused = !self.is_paused,
            Key::F6 if self.is_open => {
                self.is_paused = true;
                self.steps_wanted += 1;
            }
            _ => return false,
        }
        true
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn shows_boxes(&self) -> bool {
        self.is_open && !self.hides_boxes
    }

    /// How many single steps have been asked for since the last call.
    pub fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.steps_wanted)
    }

    pub fn begin_frame(&mut self) {
        self.frame_began = milliseconds();
    }

    pub fn end_frame(&mut self) {
        self.frame_time += (milliseconds() - self.frame_began - self.frame_time) * WEIGHT_OF_A_FRAME;
    }

    pub fn draw(&self, canvas: &mut Canvas, repainted: Option<&[Bounds]>, ticks: u64) {
        let screen = canvas.screen();
        let sharpness = canvas.sharpness();
        let mut pixels = 0;
        for area in repainted.unwrap_or_default() {
            let corners =
                [(area.left, area.top), (area.right, area.bottom)].map(|corner| Vec2::from(corner) / sharpness);
            let rect = Rect::between(corners[0], corners[1]);
            canvas.rect(rect, Color::MAGENTA.faded(REPAINTED_OPACITY));
            pixels += area.width() * area.height();
        }
        let percent = pixels as f64 * 100.0 / (screen.w * screen.h * sharpness * sharpness);
        let work = if repainted.is_some() { format!("{percent:.0}% repainted") } else { "on the GPU".to_owned() };
        let pause = if self.is_paused { "go on" } else { "pause" };
        let text = format!("{:.2} ms  {work}  tick {ticks}\nF3 close  F4 boxes  F5 {pause}  F6 step", self.frame_time);
        let style = label(canvas, 1.0).anchored(Anchor::BOTTOM_LEFT);
        let panel = Rect::anchored(Anchor::BOTTOM_LEFT, (0.0, screen.h), canvas.measure(&text, style) + PADDING);
        canvas.rect(panel, Color::BLACK.faded(PANEL_OPACITY));
        canvas.text(&text, (MARGIN, screen.h - MARGIN), style);
    }
}
