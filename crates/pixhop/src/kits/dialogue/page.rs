//! One thing that is said, laid out in its box. It is wrapped before it is shown, so no word jumps to the next line.

use super::DialogueBox;
use crate::game_loop::Tick;
use crate::kits::ui::Sizes;
use crate::media::{Clip, Line, RichText};
use crate::values::{Anchor, Rect, Vec2};

/// The box is at most this many lines' heights wide, since longer lines are hard to read.
const WIDEST: f64 = 28.0;
/// A portrait is left out if it would take more than this share of the box.
const MOST_FOR_A_PORTRAIT: f64 = 0.35;

#[derive(Clone, Debug)]
pub(super) struct Page {
    screen: Rect,
    pub sizes: Sizes,
    pub panel: Rect,
    /// Where the words go.
    pub inside: Rect,
    pub speaker: Option<(RichText, Rect)>,
    pub portrait: Option<(Clip, Rect)>,
    pub room_for_choices: (Rect, Anchor),
    text: RichText,
    first_line: usize,
    lines_a_page: usize,
    pub letters_shown: usize,
    /// How many letters' time is left until the next one.
    pub wait: f64,
}

impl Page {
    pub fn new(talk: &DialogueBox, tick: &mut Tick, speaker: &str, words: &str) -> Self {
        let sizes = talk.theme.sizes(tick);
        let style = talk.theme.style(sizes);
        let screen = tick.screen();
        let lines_a_page = talk.lines.max(1);
        let frame = sizes.padding + sizes.gap;
        let tag_height = sizes.line + sizes.gap;
        let mut area = screen.inflated(Vec2::ONE * -2.0 * sizes.padding);
        area.y += tag_height;
        area.h -= tag_height;
        let size = Vec2::new(area.w.min(WIDEST * sizes.line), lines_a_page as f64 * sizes.line + 2.0 * frame);
        let mut panel = Rect::anchored(talk.anchor, area.point(talk.anchor), size);
        panel.set_point(Anchor::TOP_LEFT, panel.top_left().map(f64::round));
        let mut inside = panel.inflated(Vec2::ONE * -2.0 * frame);

        let name = speaker.split_once(" (").map_or(speaker, |(name, _)| name);
        let look_of = |name: &str| talk.portraits.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let mut portrait = None;
        if let Some(&(_, look)) = look_of(speaker).or(look_of(name))
            && inside.h <= inside.w * MOST_FOR_A_PORTRAIT
        {
            portrait = Some((look, Rect { w: inside.h, ..inside }));
            inside = Rect::between((inside.x + inside.h + frame, inside.y), inside.point(Anchor::BOTTOM_RIGHT));
        }
        let mut tag = None;
        if !name.is_empty() {
            let name = talk.filled_in(name, tick.input).replace(['\r', '\n'], " ");
            let name = tick.assets.change(|assets| assets.lay_out_rich(&name, style));
            let size = ((name.size().x + 2.0 * frame).min(panel.w - 2.0 * frame), tag_height + sizes.dot);
            tag = Some((name, Rect::anchored(Anchor::BOTTOM_LEFT, (panel.x + frame, panel.y + sizes.dot), size)));
        }
        let sides = panel.inflated((2.0 * sizes.gap, 0.0));
        let room_for_choices = if panel.center().y > screen.center().y {
            (
                Rect::between(
                    (tag.as_ref().map_or(sides.x, |(_, tag)| tag.right().min(sides.center().x)), screen.y),
                    sides.point(Anchor::TOP_RIGHT),
                ),
                Anchor::BOTTOM_RIGHT,
            )
        } else {
            (Rect::between(sides.point(Anchor::BOTTOM_LEFT), (sides.right(), screen.bottom())), Anchor::TOP_RIGHT)
        };
        // The arrow that asks for a press is beside the last line.
        let style = style.wrapped(inside.w - frame - sizes.gap);
        let text = tick.assets.change(|assets| assets.lay_out_rich(&talk.filled_in(words, tick.input), style));
        Self {
            screen,
            sizes,
            panel,
            inside,
            speaker: tag,
            portrait,
            room_for_choices,
            text,
            first_line: 0,
            lines_a_page,
            letters_shown: 0,
            wait: 0.0,
        }
    }

    /// A screen may grow, and text is larger for a finger.
    pub fn suits(&self, talk: &DialogueBox, tick: &mut Tick) -> bool {
        self.screen == tick.screen() && self.sizes == talk.theme.sizes(tick)
    }

    /// Starts at the line that holds the old page's first letter, so that nothing is skipped.
    pub fn going_on_from(mut self, old: &Self) -> Self {
        let mut letters_before = letters_in(&old.text.lines[..old.first_line]);
        while self.first_line + 1 < self.text.lines.len() {
            let Some(rest) = letters_before.checked_sub(self.text.lines[self.first_line].letters().count()) else {
                break;
            };
            letters_before = rest;
            self.first_line += 1;
        }
        self.letters_shown = if old.is_whole() { usize::MAX } else { letters_before + old.letters_shown };
        self
    }

    pub fn lines(&self) -> &[Line] {
        let rest = &self.text.lines[self.first_line..];
        &rest[..rest.len().min(self.lines_a_page)]
    }

    pub fn is_whole(&self) -> bool {
        self.letters_shown >= letters_in(self.lines())
    }

    pub fn is_last(&self) -> bool {
        self.first_line + self.lines().len() == self.text.lines.len()
    }

    pub fn show_all(&mut self) {
        self.letters_shown = usize::MAX;
    }

    pub fn turn(&mut self) {
        self.first_line += self.lines_a_page;
        self.letters_shown = 0;
        self.wait = 0.0;
    }

    /// The last letter that has appeared, and the one after it. The end of a line counts as a space.
    pub fn last_two_letters(&self) -> [char; 2] {
        let mut index = self.letters_shown - 1;
        for line in self.lines() {
            let mut letters = line.letters().skip(index);
            if let Some(last) = letters.next() {
                return [last, letters.next().unwrap_or(' ')];
            }
            index -= line.letters().count();
        }
        [' '; 2]
    }

    pub fn shown(&self) -> String {
        let mut left = self.letters_shown;
        let mut lines = Vec::new();
        for line in self.lines() {
            if left > 0 {
                lines.push(line.letters().take(left).collect::<String>());
            }
            left = left.saturating_sub(line.letters().count());
        }
        lines.join("\n")
    }
}

fn letters_in(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.letters().count()).sum()
}
