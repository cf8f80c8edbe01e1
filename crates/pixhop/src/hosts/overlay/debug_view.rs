//! The view that F3 opens. It shows boxes, what is repainted and how long that takes, and can pause and step the game.

use pixhop_raster::Bounds;

use super::Timeline;
use super::panel::{Contents, Panel};
use crate::hosts::HAS_TOOLS;
use crate::hosts::platform::milliseconds;
use crate::media::{Canvas, Color};
use crate::values::{Key, Rect, Status, Vec2};

/// How much each frame counts in the time that is shown, which would otherwise flicker.
const WEIGHT_OF_A_FRAME: f64 = 0.05;
const REPAINTED_OPACITY: f64 = 0.25;
const FRAME_WIDTH: f64 = 3.0;
/// The boxes of more sprites than this would bury the repainted areas.
const MOST_BOXES_AMONG_REPAINTED_AREAS: usize = 200;

/// What is drawn over the game. F4 goes from each to the next.
#[derive(Clone, Copy, Default, PartialEq)]
enum Marks {
    #[default]
    Both,
    Repainted,
    Boxes,
    Neither,
}

const MARKS: [Marks; 4] = [Marks::Both, Marks::Repainted, Marks::Boxes, Marks::Neither];

/// How the run stands.
pub(super) struct Facts {
    pub status: Status,
    pub now: u64,
    pub end: u64,
    pub is_in_the_past: bool,
}

#[derive(Default)]
pub(in crate::hosts) struct DebugView {
    pub panel: Panel,
    is_open: bool,
    marks: Marks,
    /// How many were drawn in the last frame.
    sprites: usize,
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
            Key::F4 if self.is_open => self.marks = MARKS[(self.marks as usize + 1) % MARKS.len()],
            Key::F5 if self.is_open => self.is_paused = !self.is_paused,
            Key::F6 if self.is_open => self.step(1),
            _ => return false,
        }
        true
    }

    /// This opens it too.
    pub fn pause(&mut self) {
        self.is_open = true;
        self.is_paused = true;
    }

    pub fn go_on(&mut self) {
        self.is_paused = false;
    }

    pub fn step(&mut self, ticks: u64) {
        self.pause();
        self.steps_wanted += ticks;
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn choice_of_marks(&self) -> usize {
        self.marks as usize
    }

    /// Makes it as it was in an earlier build.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn restore(&mut self, is_open: bool, is_paused: bool, choice_of_marks: usize) {
        self.is_open = is_open;
        self.is_paused = is_paused;
        self.marks = MARKS[choice_of_marks % MARKS.len()];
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

    /// Call this before the game draws.
    pub fn prepare(&self, canvas: &mut Canvas) {
        canvas.inspecting = self.is_open && matches!(self.marks, Marks::Both | Marks::Boxes);
        canvas.shows_boxes_of_sprites = self.marks == Marks::Boxes || self.sprites <= MOST_BOXES_AMONG_REPAINTED_AREAS;
        if HAS_TOOLS && self.is_open {
            canvas.watched = Some(Vec::new());
        }
    }

    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        repainted: Option<&[Bounds]>,
        timeline: &Timeline,
        facts: &Facts,
    ) {
        self.sprites = canvas.inspected_sprites;
        let [width, height] = canvas.list.size();
        let pixels: usize = repainted.unwrap_or_default().iter().map(|area| area.width() * area.height()).sum();
        let percent = pixels as f64 * 100.0 / (f64::from(width) * f64::from(height));
        // Going back repaints everything, which says nothing about the game.
        if self.marks == Marks::Repainted || self.marks == Marks::Both && !facts.is_in_the_past {
            mark_repainted(canvas, repainted.unwrap_or_default(), percent >= 100.0);
        }
        let work = if repainted.is_some() { format!("{percent:.0}% repainted") } else { "on the GPU".to_owned() };
        let Facts { now, end, .. } = *facts;
        let of_all = if now < end { format!(" of {end}") } else { String::new() };
        let summary = format!("tick {now}{of_all}   {:.2} ms   {work}", self.frame_time);
        let mut readings = Vec::new();
        if HAS_TOOLS {
            readings = facts.status.lines();
            readings.extend(canvas.watched.take().unwrap_or_default());
        }
        self.panel.draw(canvas, &Contents { summary, buttons: self.buttons(timeline), readings, timeline, now, end });
    }

    fn buttons(&self, timeline: &Timeline) -> Vec<(Key, &'static str)> {
        let pause = if self.is_paused { "go on" } else { "pause" };
        let mut buttons = vec![(Key::F3, "close"), (Key::F4, "boxes"), (Key::F5, pause), (Key::F6, "step")];
        if HAS_TOOLS {
            let speed = if timeline.is_slow { "fast" } else { "slow" };
            let marking = match (timeline.loop_start, timeline.loop_end) {
                (None, _) => "loop from",
                (Some(_), None) => "loop to",
                (Some(_), Some(_)) => "no loop",
            };
            buttons.extend([(Key::F7, "back"), (Key::F8, speed), (Key::F9, "replay"), (Key::F10, "GIF")]);
            buttons.extend([(Key::F1, "afresh"), (Key::F2, marking)]);
        }
        buttons
    }
}

/// A game that scrolls repaints everything, and would be hard to watch if all of it were tinted.
fn mark_repainted(canvas: &mut Canvas, areas: &[Bounds], is_everything: bool) {
    if is_everything {
        return canvas.rect_outline(canvas.screen(), FRAME_WIDTH, Color::MAGENTA);
    }
    for area in areas {
        let corners =
            [(area.left, area.top), (area.right, area.bottom)].map(|corner| Vec2::from(corner) / canvas.sharpness());
        canvas.rect(Rect::between(corners[0], corners[1]), Color::MAGENTA.faded(REPAINTED_OPACITY));
    }
}
