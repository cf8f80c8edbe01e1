//! The button that pauses a game for a player who has a hand on the mouse.

use super::Theme;
use crate::game_loop::Tick;
use crate::media::Canvas;
use crate::values::{Anchor, Device, Key, Rect, TICKS_PER_SECOND, Vec2};

/// It goes away this long after the mouse has last moved.
const TICKS_SHOWN: u32 = 3 * TICKS_PER_SECOND;
/// The screen's shorter side is as long as this many buttons.
const BUTTONS_A_SIDE: f64 = 12.0;
/// It lies where a touch screen has its own, under the corner in which games show their scores.
const PLACE: Anchor = Anchor::new(1.0, 0.2);
/// The button is this many dots wide, and each of its two bars is this large and this far from the middle.
const DOTS_A_BUTTON: f64 = 20.0;
const BAR_SIZE: Vec2 = Vec2::new(3.0, 10.0);
const BAR_OFFSET: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PauseButton {
    ticks_left: u32,
}

impl PauseButton {
    /// Returns whether it has been clicked.
    pub fn update(&mut self, tick: &Tick, can_pause: bool) -> bool {
        let input = tick.input;
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if !can_pause || input.device() == Device::Touch {
            self.ticks_left = 0;
            return false;
        }
        let is_pointed_at = rect_on(tick.screen()).contains_point(input.pointer());
        if input.pointer_moved() || is_pointed_at {
            self.ticks_left = TICKS_SHOWN;
        }
        is_pointed_at && input.pressed(Key::MouseLeft)
    }

    pub fn draw(&self, canvas: &mut Canvas, theme: &Theme) {
        if self.ticks_left == 0 {
            return;
        }
        let rect = rect_on(canvas.screen());
        let dot = rect.w / DOTS_A_BUTTON;
        let skin = if rect.contains_point(canvas.input().pointer()) { theme.selected } else { theme.panel };
        skin.draw(canvas, rect, dot.round().max(1.0));
        for side in [-1.0, 1.0] {
            let middle = rect.center() + Vec2::new(side * BAR_OFFSET * dot, 0.0);
            canvas.rect(Rect::anchored(Anchor::CENTER, middle, BAR_SIZE * dot), theme.text);
        }
    }
}

fn rect_on(screen: Rect) -> Rect {
    let side = (screen.w.min(screen.h) / BUTTONS_A_SIDE).round();
    let margin = (side / 4.0).round();
    Rect::anchored(Anchor::RIGHT, screen.point(PLACE).map(f64::round) - Vec2::new(margin, 0.0), (side, side))
}
