//! What part of the world is on screen.
//!
//! ```
//! # use pixhop::prelude::*;
//! let mut camera = Camera::new(Rect::new(0.0, 0.0, 320.0, 180.0));
//! camera.dead_zone = Rect::new(100.0, 50.0, 120.0, 80.0);
//! camera.follow(Vec2::new(500.0, 90.0));
//! assert_eq!(camera.to_screen((500, 90)), Vec2::new(220.0, 90.0));
//! ```

use crate::values::{Anchor, DT, Rect, Rules, Timer, Vec2};

/// A body on whole pixels is up to this many pixels ahead of where it would be at an even speed.
const UNEVEN_PIXELS: f64 = 1.0;

/// A view of the world. Draw through it with [`Canvas::view`](crate::Canvas::view).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Camera {
    /// The point of the world in the middle of the view.
    pub center: Vec2,
    /// Screen pixels for each world pixel.
    pub zoom: f64,
    /// The part of the screen that it fills. Two cameras with a half each make a split screen.
    pub viewport: Rect,
    /// The part of the screen in which what it follows can move freely. By default just the viewport's middle.
    pub dead_zone: Rect,
    /// The part of the world that following keeps the view inside.
    pub bounds: Option<Rect>,
    /// Seconds that following takes to close half of the gap. At 0 it is rigid. Whatever the lag, what it follows at
    /// a steady speed holds still on the screen.
    pub lag: f64,
    /// How far it is behind where a rigid camera would be, and how far it would be if it did not hold that gap steady.
    gap: Vec2,
    unsteady_gap: Vec2,
    pub(crate) target: Rect,
    /// Where the target's corner was when it last pulled the view along. The view is rounded to pixels from there.
    pub(crate) pivot: Vec2,
    /// Where it was when it began to slide to other bounds, and how far it has come.
    slide: Option<(Vec2, Timer)>,
    rules: Rules,
}

/// Two cameras are equal if their public fields are.
impl PartialEq for Camera {
    fn eq(&self, other: &Self) -> bool {
        let public = |it: &Self| (it.center, it.zoom, it.viewport, it.dead_zone, it.bounds, it.lag);
        public(self) == public(other)
    }
}

impl Camera {
    /// A camera that fills `viewport`, with the world's 0, 0 in its top left corner.
    pub fn new(viewport: impl Into<Rect>) -> Self {
        let viewport = viewport.into();
        Self {
            center: viewport.size() / 2.0,
            zoom: 1.0,
            viewport,
            dead_zone: viewport.center().into(),
            bounds: None,
            lag: 0.0,
            gap: Vec2::ZERO,
            unsteady_gap: Vec2::ZERO,
            target: Rect::default(),
            pivot: Vec2::ZERO,
            slide: None,
            rules: Rules::in_force(),
        }
    }

    /// Moves for one tick, to bring a point or a rectangle of the world into the dead zone.
    pub fn follow(&mut self, target: impl Into<Rect>) {
        let target = target.into();
        if let Some((from, mut timer)) = self.slide {
            timer.update();
            self.jump_to(target);
            let done = timer.progress();
            self.center = from.lerp(self.center, done * done * (3.0 - 2.0 * done));
            self.slide = if timer.is_finished() { None } else { Some((from, timer)) };
            return;
        }
        // The lag works on the camera as it would be without steadying.
        let unsteady = self.center + (self.gap - self.unsteady_gap);
        let wanted = self.view_for(target, unsteady);
        let kept = self.kept_in_bounds(wanted);
        self.note_pull(target, self.view_at(unsteady), wanted, kept);
        let goal = kept.center();
        if self.lag > 0.0 {
            self.close_in(goal.lerp(unsteady, libm::exp2(-DT / self.lag)), goal);
        } else {
            self.arrive_at(goal);
        }
    }

    /// Centres the dead zone on a point or a rectangle at once, as at the start of a level.
    pub fn jump_to(&mut self, target: impl Into<Rect>) {
        let target = target.into();
        self.center += target.center() - self.to_world(self.dead_zone.center());
        self.pivot = Vec2::ZERO;
        self.slide = None;
        self.arrive_at(self.kept_in_bounds(self.view_for(target, self.center)).center());
    }

    /// Gives it other bounds, such as the next room. Following then takes `seconds` to slide the view into them.
    pub fn slide_to(&mut self, bounds: impl Into<Rect>, seconds: f64) {
        self.bounds = Some(bounds.into());
        self.slide = Some((self.center, Timer::new(seconds)));
    }

    /// Gives it another viewport, as when the screen has [grown](crate::App::grow_to). The dead zone moves with the middle.
    pub fn resize(&mut self, viewport: impl Into<Rect>) {
        let viewport = viewport.into();
        self.dead_zone = self.dead_zone.moved(viewport.center() - self.viewport.center());
        self.viewport = viewport;
    }

    fn arrive_at(&mut self, goal: Vec2) {
        self.center = goal;
        self.gap = Vec2::ZERO;
        self.unsteady_gap = Vec2::ZERO;
    }

    /// A runner takes steps of 1, 2, 1, 2 pixels, so the gap to a smooth camera would grow and shrink on every tick.
    /// The gap is therefore left as it is, for as long as it is within a pixel of the smooth camera's.
    fn close_in(&mut self, unsteady: Vec2, goal: Vec2) {
        if self.rules == Rules::FirstRelease {
            self.center = unsteady;
            return;
        }
        // Zooming out can put the view past the bounds, and the way back must not lag.
        self.unsteady_gap = goal - self.kept_in_bounds(self.view_at(unsteady)).center();
        self.gap = Vec2::new(held(self.gap.x, self.unsteady_gap.x), held(self.gap.y, self.unsteady_gap.y));
        self.center = goal - self.gap;
    }

    /// Notes, for x and for y, whether the view has gone with the target or has been stopped by the bounds.
    fn note_pull(&mut self, target: Rect, before: Rect, wanted: Rect, kept: Rect) {
        self.target = target;
        if kept.x != wanted.x {
            self.pivot.x = 0.0;
        } else if wanted.x != before.x {
            self.pivot.x = target.x;
        }
        if kept.y != wanted.y {
            self.pivot.y = 0.0;
        } else if wanted.y != before.y {
            self.pivot.y = target.y;
        }
    }

    fn view_at(&self, center: Vec2) -> Rect {
        Rect::anchored(Anchor::CENTER, center, self.viewport.size() / self.zoom)
    }

    /// The view about `center`, moved the least way that brings `target` into its dead zone.
    fn view_for(&self, target: Rect, center: Vec2) -> Rect {
        let corner = center + (self.dead_zone.top_left() - self.viewport.center()) / self.zoom;
        let zone = Rect::anchored(Anchor::TOP_LEFT, corner, self.dead_zone.size() / self.zoom);
        self.view_at(center).moved(target.top_left() - target.clamped(zone).top_left())
    }

    fn kept_in_bounds(&self, view: Rect) -> Rect {
        self.bounds.map_or(view, |bounds| view.clamped(bounds))
    }

    /// The part of the world that it shows.
    pub fn visible(&self) -> Rect {
        self.view_at(self.center)
    }

    /// The point of the world under a point of the screen, such as the pointer.
    pub fn to_world(&self, point: impl Into<Vec2>) -> Vec2 {
        self.center + (point.into() - self.viewport.center()) / self.zoom
    }

    /// Where a point of the world is on the screen.
    pub fn to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.viewport.center() + (point.into() - self.center) * self.zoom
    }
}

/// `gap`, changed by the least that makes it no wider than `unsteady`, and at most [`UNEVEN_PIXELS`] narrower.
fn held(gap: f64, unsteady: f64) -> f64 {
    let way = unsteady.signum();
    (gap * way).max(unsteady.abs() - UNEVEN_PIXELS).max(0.0).min(unsteady.abs()) * way
}
