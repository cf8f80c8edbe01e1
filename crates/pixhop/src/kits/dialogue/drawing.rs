//! Draws the dialogue box.

use super::DialogueBox;
use super::page::Page;
use crate::media::{Canvas, Draw, Filter};
use crate::things::Sprite;
use crate::values::{Anchor, Rect, Vec2};

/// The arrow that asks for a press is this many dots high, and bobs this many times a second.
const ARROW_ROWS: u32 = 3;
const BOBS_A_SECOND: f64 = 2.0;

impl Draw for DialogueBox {
    fn draw(&self, canvas: &mut Canvas) {
        let Some(page) = &self.page else { return };
        let Page { sizes, inside, .. } = *page;
        let style = self.theme.style(sizes);
        if let Some((name, tag)) = &page.speaker {
            self.theme.panel.draw(canvas, *tag, sizes.dot);
            let corner = Vec2::new(tag.x + sizes.padding + sizes.gap, tag.y + sizes.dot);
            canvas.within(*tag, |canvas| {
                for line in &name.lines {
                    line.draw(canvas, corner, sizes.line, style.color(self.theme.accent), usize::MAX);
                }
            });
        }
        self.theme.panel.draw(canvas, page.panel, sizes.dot);
        if let Some((look, frame)) = page.portrait {
            self.theme.well.draw(canvas, frame, sizes.dot);
            let size = look.first.size();
            let room = frame.w / size.x.max(size.y);
            let mut sprite = Sprite::new(look).scaled(if room < 1.0 { room } else { room.floor() });
            sprite.filter = if room < 1.0 { Filter::Bilinear } else { Filter::Nearest };
            canvas.draw(&sprite.at(frame.center()).animated(canvas.time()));
        }
        let mut letters = page.letters_shown;
        let mut corner = inside.top_left();
        for line in page.lines() {
            line.draw(canvas, corner, sizes.line, style, letters);
            letters = letters.saturating_sub(line.letters().count());
            corner.y += sizes.line;
        }
        if page.is_whole() && self.choices.selected().is_none() {
            let bob = ((canvas.time() * BOBS_A_SECOND).fract() * 2.0).floor();
            let tip = inside.point(Anchor::BOTTOM_RIGHT) + Vec2::new(-sizes.gap, bob * sizes.dot);
            for row in 0..ARROW_ROWS {
                let size = Vec2::new(f64::from(row + 1) * 2.0, 1.0) * sizes.dot;
                canvas.rect(
                    Rect::anchored(Anchor::BOTTOM, tip - (0.0, f64::from(row) * sizes.dot), size),
                    self.theme.accent,
                );
            }
        }
        canvas.draw(&self.choices);
    }
}
