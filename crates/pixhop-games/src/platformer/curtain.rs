//! The wait after a death or at the end of a level. A circle closes on what has just happened, and opens on what is next.

use pixhop::prelude::*;

use super::scene::Scene;
use crate::hud::INK;

// The old scene is held still, the circle closes on it, and then it opens. Each takes this many ticks.
const HOLDING: u32 = 20;
const CLOSING: u32 = 22;
const OPENING: u32 = 18;

#[derive(Clone)]
pub struct Curtain {
    /// What the circle closes on, and which level that is.
    before: Box<Scene>,
    level: usize,
    pub ticks: u32,
}

impl Curtain {
    pub fn closing_on(before: Scene, level: usize) -> Self {
        Self { before: Box::new(before), level, ticks: 0 }
    }

    pub fn is_open(&self) -> bool {
        self.ticks >= HOLDING + CLOSING + OPENING
    }

    /// The old scene and its level, until the circle has closed.
    pub fn before(&self) -> Option<(&Scene, usize)> {
        if self.ticks < HOLDING + CLOSING { Some((&self.before, self.level)) } else { None }
    }

    /// Covers all but a circle round the hero of the scene that is showing.
    pub fn draw(&self, canvas: &mut Canvas, shown: &Scene) {
        let since_closed = f64::from(self.ticks) - f64::from(HOLDING + CLOSING);
        let openness =
            if since_closed < 0.0 { -since_closed / f64::from(CLOSING) } else { since_closed / f64::from(OPENING) };
        let screen = canvas.screen();
        // A hero who has fallen into a pit is below the screen.
        let hero = shown.camera().to_screen(shown.status().player.center());
        let center = Vec2::new(hero.x, hero.y.min(screen.bottom()));
        let farthest = screen.size().length();
        if openness < 1.0 {
            // It closes quickly to begin with, and slowly once it is near the hero.
            canvas.circle_outline(center, farthest, farthest * (1.0 - openness * openness), INK);
        }
    }
}
