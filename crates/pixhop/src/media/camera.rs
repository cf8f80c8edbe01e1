//! What part of the world is on screen.
//!
//! ```
//! # use pixhop::prelude::*;
//! let mut camera = Camera::new(Rect::new(0.0, 0.0, 320.0, 180.0));
//! camera.dead_zone = Rect::new(100.0, 50.0, 120.0, 80.0);
//! camera.follow(Vec2::new(500.0, 90.0));
//! assert_eq!(camera.to_screen((500, 90)), Vec2::new(220.0, 90.0));
//! ```

use crate::values::{Anchor, DT, Rect, Vec2};

/// A view of the world. Draw through it with [`Canvas::view`](crate::Canvas::view).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point of the world in the middle of the view.
    pub center: Vec2,
    /// Screen pixels for each world pixel.
    pub zoom: f64,
    /// The part of the screen that it fills. Two cameras with a half each make a split screen.
    pub viewport: Rect,
    /// The part of the screen in which what it follows can move freely. At first just the viewport's middle.
    pub dead_zone: Rect,
    /// The part of the world that following keeps the view inside.
    pub bounds: Option<Rect>,
    /// Seconds that following takes to close half of the gap. At 0 it is rigid.
    pub lag: f64,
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
        }
    }

    /// Moves for one tick, to bring a point or a rectangle of the world into the dead zone.
    pub fn follow(&mut self, target: impl Into<Rect>) {
        let goal = self.goal(target.into());
        self.center = if self.lag > 0.0 { goal.lerp(self.center, libm::exp2(-DT / self.lag)) } else { goal };
    }

    /// Centres the dead zone on a point or a rectangle at once, as at the start of a level.
    pub fn jump_to(&mut self, target: impl Into<Rect>) {
        let target = target.into();
        self.center += target.center() - self.to_world(self.dead_zone.center());
        self.center = self.goal(target);
    }

    fn goal(&self, target: Rect) -> Vec2 {
        let zone_corner = self.to_world(self.dead_zone.top_left());
        let zone = Rect::anchored(Anchor::TOP_LEFT, zone_corner, self.dead_zone.size() / self.zoom);
        let mut view = self.visible().moved(target.top_left() - target.clamped(zone).top_left());
        if let Some(bounds) = self.bounds {
            view = view.clamped(bounds);
        }
        view.center()
    }

    /// The part of the world that it shows.
    pub fn visible(&self) -> Rect {
        Rect::anchored(Anchor::CENTER, self.center, self.viewport.size() / self.zoom)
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
