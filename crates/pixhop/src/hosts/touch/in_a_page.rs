//! Shares a page between the buttons and the game's picture. Lengths are in CSS pixels, unless they say otherwise.

use super::layout::{Keys, Layout};
use crate::values::{Anchor, Rect, Vec2};

/// This makes the smallest button more than 44 across, which is the least that a thumb can be sure to hit.
const UNIT: f64 = 28.0;
/// Between the picture and a button.
const GAP: f64 = 4.0;
/// The picture shrinks to make room, but not below this share of its width. The buttons then lie over it instead.
const SMALLEST_SHARE: f64 = 2.0 / 3.0;
/// Thumbs are cramped at the very bottom of an upright phone, so spare room lifts the buttons by up to this much.
const MOST_LIFT: f64 = 56.0;
/// Under the picture, the buttons of the top corners go in the middle instead. These are from the bottom, in units.
const START_UNDER_THE_PICTURE: Vec2 = Vec2::new(0.0, -5.4);
const SELECT_UNDER_THE_PICTURE: Vec2 = Vec2::new(0.0, -7.3);

impl Layout {
    /// Beside or under the picture, whichever leaves it larger.
    pub fn in_a_page(page: Rect, screen: Rect, keys: &Keys) -> Self {
        let over = Self::in_corners(page, UNIT, keys);
        if over.buttons.is_empty() {
            return over;
        }
        let full = screen.fitted(page);
        let beside = over.clone().beside(page, full);
        let spare = Self::under(page, full, keys, 0.0).top() - GAP - full.bottom();
        let under = Self::under(page, full, keys, (spare / 2.0).clamp(0.0, MOST_LIFT));
        let best = if under.room.w > beside.room.w { under } else { beside };
        if best.room.w >= full.w * SMALLEST_SHARE { best } else { over }
    }

    fn beside(mut self, page: Rect, full: Rect) -> Self {
        let mut left = page.left();
        let mut right = page.right();
        for button in &self.buttons {
            if button.corner == Anchor::BOTTOM_LEFT || button.corner == Anchor::TOP_LEFT {
                left = left.max(button.circle.rect().right() + GAP);
            } else {
                right = right.min(button.circle.rect().left() - GAP);
            }
        }
        self.room = squeezed(full, Rect::new(left, page.y, right - left, page.h));
        self
    }

    fn under(page: Rect, full: Rect, keys: &Keys, lift: f64) -> Self {
        let area = page.moved((0.0, -lift));
        let mut layout = Self::in_corners(area, UNIT, keys);
        for button in &mut layout.buttons {
            if button.corner == Anchor::TOP_RIGHT {
                button.circle.center = area.point(Anchor::BOTTOM) + START_UNDER_THE_PICTURE * UNIT;
            } else if button.corner == Anchor::TOP_LEFT {
                button.circle.center = area.point(Anchor::BOTTOM) + SELECT_UNDER_THE_PICTURE * UNIT;
            }
        }
        layout.room = squeezed(full, Rect { h: layout.top() - GAP - page.y, ..page });
        layout
    }

    /// The top of the highest button.
    fn top(&self) -> f64 {
        self.buttons.iter().map(|button| button.circle.rect().top()).fold(f64::INFINITY, f64::min)
    }
}

/// The picture, shrunk and moved no more than it takes to be inside `free`.
fn squeezed(full: Rect, free: Rect) -> Rect {
    Rect::anchored(Anchor::CENTER, full.center(), full.fitted(free).size()).clamped(free)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::{Key, Rng};

    const UPRIGHT: Rect = Rect::new(0.0, 0.0, 390.0, 844.0);
    const SIDEWAYS: Rect = Rect::new(0.0, 0.0, 844.0, 390.0);

    /// The arrows, A and pause.
    fn usual_keys() -> Keys {
        std::array::from_fn(|place| [0, 1, 2, 3, 4, 12].contains(&place).then_some(Key::A))
    }

    #[test]
    fn a_picture_is_left_as_it_is_where_there_is_room_and_shrinks_where_there_is_not() {
        let screen = Rect::new(0.0, 0.0, 640.0, 480.0);
        assert_eq!(Layout::in_a_page(UPRIGHT, screen, &usual_keys()).room, Rect::new(0.0, 275.75, 390.0, 292.5));
        assert_eq!(Layout::in_a_page(SIDEWAYS, screen, &usual_keys()).room, Rect::new(162.0, 0.0, 520.0, 390.0));
        let wide = Rect::new(0.0, 0.0, 960.0, 540.0);
        assert_eq!(Layout::in_a_page(SIDEWAYS, wide, &usual_keys()).room.w.round(), 584.0);
        assert_eq!(Layout::in_a_page(SIDEWAYS, wide, &Keys::default()).room, SIDEWAYS);
        let small_frame = Rect::new(0.0, 0.0, 480.0, 270.0);
        assert_eq!(Layout::in_a_page(small_frame, wide, &usual_keys()).room, small_frame);
    }

    #[test]
    fn on_any_phone_buttons_are_large_and_apart_and_a_picture_that_gives_way_is_clear_of_them() {
        for seed in 0..2000 {
            let mut rng = Rng::new(seed);
            let sides = (rng.int(360..431), rng.int(560..940));
            let page = Rect::between((0, 0), if rng.chance(0.5) { sides } else { (sides.1, sides.0) });
            let screen = Rect::between((0, 0), (rng.int(100..1400), rng.int(100..1400)));
            let keys: Keys = std::array::from_fn(|_| rng.chance(0.6).then_some(Key::A));
            let layout = Layout::in_a_page(page, screen, &keys);
            let roomy = page.inflated((0.001, 0.001));
            assert!(roomy.contains(layout.room), "seed {seed}");
            assert!(screen.fitted(layout.room).w >= screen.fitted(page).w * SMALLEST_SHARE, "seed {seed}");
            for (index, button) in layout.buttons.iter().enumerate() {
                let circle = button.circle;
                assert!(circle.radius >= 22.0 && roomy.contains(circle.rect()), "seed {seed}");
                assert!(layout.room == page || !layout.room.overlaps(circle.rect()), "seed {seed}");
                for other in &layout.buttons[..index] {
                    let apart = circle.center.distance(other.circle.center);
                    assert!(apart >= circle.radius + other.circle.radius, "seed {seed}");
                }
            }
        }
    }
}
