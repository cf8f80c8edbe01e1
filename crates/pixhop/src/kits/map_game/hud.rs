//! What is drawn over the game while it is played: hearts, keys and the score, and what signs and doors say.

use super::content::{Kind, ThingId};
use super::drawing::stretched;
use super::play::Play;
use crate::kits::stage::Role;
use crate::kits::stage::scenery::INK;
use crate::media::{Canvas, Color, TextStyle};
use crate::values::{Anchor, Rect, Vec2};

pub(super) const CREAM: Color = Color::hex(0xfff4de);
/// The screen is as high as this many lines of text.
const LINES_A_SCREEN: f64 = 22.5;
/// An icon is this many lines high, and a margin this many.
const ICON: f64 = 1.25;
const MARGIN: f64 = 0.4;
/// A sign's text is broken into lines at this share of the screen's width, or at the second if it is long.
const SIGN_WIDTH: f64 = 0.55;
const LONG_SIGN_WIDTH: f64 = 0.92;
const LETTERS_OF_A_LONG_SIGN: usize = 200;
const BORDER: f64 = 2.0;
const MOST_KEYS_SHOWN: usize = 12;

pub(super) fn line_height(screen: Rect) -> f64 {
    (screen.h / LINES_A_SCREEN).round()
}

pub(super) fn style(size: f64, anchor: Anchor) -> TextStyle {
    TextStyle::new(size).outlined(INK).anchored(anchor)
}

impl Play {
    pub fn draw_hud(&self, canvas: &mut Canvas) {
        let art = &self.content.art;
        let line = line_height(canvas.screen());
        let margin = (line * MARGIN).round();
        let mut icon = Rect::new(margin, margin, line * ICON, line * ICON);
        let mut show = |canvas: &mut Canvas, look: Option<crate::media::Clip>, tint: Color| {
            if let Some(look) = look {
                canvas.draw(&stretched(look.first, icon).tinted(tint));
                icon.x += icon.w + BORDER;
            }
        };
        if self.health.most() > 1 {
            for heart in 0..self.health.most() {
                show(canvas, Some(art.heart(heart < self.health.left()).into()), Color::WHITE);
            }
        }
        for (role, is_held) in [(Role::DoubleJump, self.has_double_jump), (Role::WallJump, self.has_wall_jump)] {
            show(canvas, art.of(role, false).filter(|_| is_held), Color::WHITE);
        }
        for &color in self.keys.iter().take(MOST_KEYS_SHOWN) {
            show(canvas, art.of(Role::Key, false), self.tint_of_key(color));
        }
        if self.score != 0 {
            let gap = if icon.x > margin { margin } else { 0.0 };
            canvas.text(format!("★ {}", self.score), (icon.x + gap, icon.center().y), style(line, Anchor::LEFT));
        }
    }

    pub fn draw_words_of_what_is_touched(&self, canvas: &mut Canvas) {
        if let Some(friend) = self.friend_at_hand() {
            self.draw_bubble(canvas, friend, &format!("{{{}}} talk", self.action_to_talk()));
        } else if let Some((id, words)) = self.words_of_what_is_touched() {
            self.draw_bubble(canvas, id, &words);
        }
    }

    fn words_of_what_is_touched(&self) -> Option<(ThingId, String)> {
        for role in [Role::Sign, Role::Door, Role::Portal] {
            let Some(id) = self.touched(role) else { continue };
            let words = match &self.content.piece(id).kind {
                Kind::Sign(text) if !text.is_empty() => text.clone(),
                Kind::Door(door) if door.has_a_key => {
                    let color = &self.content.colors[door.color].name;
                    let has_a_name = door.color != 0 && color.starts_with(char::is_alphabetic);
                    if has_a_name { format!("It needs the {color} key") } else { "It needs a key".to_owned() }
                }
                Kind::Leads(_) if !self.here().course.is_top_down => "{up} go in".to_owned(),
                _ => continue,
            };
            return Some((id, words));
        }
        None
    }

    /// Shows words over a thing and the player, or under them where there is no room.
    fn draw_bubble(&self, canvas: &mut Canvas, id: ThingId, words: &str) {
        let screen = canvas.screen();
        let line = line_height(screen);
        let margin = (line * MARGIN).round();
        let words = canvas.input().hint(words);
        let share = if words.chars().count() > LETTERS_OF_A_LONG_SIGN { LONG_SIGN_WIDTH } else { SIGN_WIDTH };
        let style = TextStyle::new(line).color(INK).anchored(Anchor::CENTER).wrapped(screen.w * share);
        let size = canvas.measure(&words, style) + Vec2::new(margin * 3.0, margin * 2.0);
        let thing = self.content.thing(id).rect.moved(self.shift_of(id));
        // The bubble keeps still while the player moves about, unless the thing is far larger than they are.
        let speaker = thing.intersection(self.player().inflated(self.player().size() * 4.0));
        let above = self.camera.to_screen(speaker.point(Anchor::TOP)) - Vec2::new(0.0, line * 1.5);
        let mut bubble = Rect::anchored(Anchor::BOTTOM, above, size);
        if bubble.y < margin {
            let below = self.camera.to_screen(speaker.point(Anchor::BOTTOM)) + Vec2::new(0.0, margin);
            bubble = Rect::anchored(Anchor::TOP, below, size);
        }
        let bubble = bubble.clamped(screen.inflated(Vec2::ONE * -margin));
        let bubble = Rect::anchored(Anchor::TOP_LEFT, bubble.top_left().map(f64::round), size);
        canvas.rect(bubble.inflated(Vec2::ONE * BORDER * 2.0), INK);
        canvas.rect(bubble, CREAM);
        canvas.text(&words, bubble.center(), style);
    }
}
