//! Text with colours and icons in it. It is broken into lines as a whole, and then drawn as pieces of plain text.

use std::fmt::Display;
use std::ops::Range;

use super::breaking::first_line;
use super::markup::{ICON, Marked};
use super::{TextStyle, spacing};
use crate::media::{Assets, Canvas, Clip, Color, Look};
use crate::values::{Anchor, Rect, Vec2};

/// An icon is this share of a line's height from its neighbours.
const ICON_MARGIN: f64 = 1.0 / 12.0;
/// Lines are measured in strides of so many letters.
const STRIDES: [usize; 2] = [25, 5];

/// A text that has been laid out.
#[derive(Clone, Debug, Default)]
pub(crate) struct RichText {
    pub lines: Vec<Line>,
    pub line_height: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pieces: Vec<Piece>,
    pub width: f64,
}

/// Words of one colour, or one icon with its size.
#[derive(Clone, Debug)]
struct Piece {
    x: f64,
    words: String,
    color: Option<Color>,
    icon: Option<(Clip, Vec2)>,
}

impl Line {
    /// An icon counts as one.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.pieces.iter().flat_map(|piece| piece.words.chars())
    }

    /// Draws up to so many of its letters.
    pub fn draw(&self, canvas: &mut Canvas, corner: Vec2, line_height: f64, style: TextStyle, mut letters: usize) {
        let style = TextStyle { anchor: Anchor::TOP_LEFT, wrap: f64::INFINITY, ..style };
        for piece in &self.pieces {
            if letters == 0 {
                break;
            }
            let end = piece.words.char_indices().nth(letters).map_or(piece.words.len(), |(end, _)| end);
            letters = letters.saturating_sub(piece.words.chars().count());
            let corner = corner + Vec2::new(piece.x, 0.0);
            if let Some((clip, size)) = piece.icon {
                let image = canvas.assets.image_of(clip, canvas.time());
                let rect =
                    Rect::anchored(Anchor::TOP_LEFT, corner + (0.0, ((line_height - size.y) / 2.0).round()), size);
                canvas.upright(
                    image.texture,
                    rect,
                    Look { tint: Color { a: style.color.a, ..Color::WHITE }, ..Look::PLAIN },
                );
            } else {
                let color = piece.color.map_or(style.color, |color| Color { a: style.color.a, ..color });
                canvas.text(&piece.words[..end], corner, style.color(color));
            }
        }
    }
}

impl RichText {
    pub fn size(&self) -> Vec2 {
        let width = self.lines.iter().map(|line| line.width).fold(0.0, f64::max);
        Vec2::new(width, self.lines.len() as f64 * self.line_height)
    }
}

impl Assets {
    /// Has `[name]` stand for an image or a clip in [rich text](Canvas::rich_text). One that is higher than a line is
    /// shrunk, and a small one is enlarged by a whole number.
    pub fn name_icon(&mut self, name: &str, look: impl Into<Clip>) {
        self.texts.icons.retain(|(known, _)| known != name);
        if !name.is_empty() {
            self.texts.icons.push((name.to_owned(), look.into()));
        }
    }

    /// The width and height in pixels that a [rich text](Canvas::rich_text) takes up.
    pub fn measure_rich_text(&mut self, text: impl Display, style: TextStyle) -> Vec2 {
        self.lay_out_rich(&text.to_string(), style).size()
    }

    pub(crate) fn lay_out_rich(&mut self, text: &str, style: TextStyle) -> RichText {
        let mut rich = RichText {
            lines: Vec::new(),
            line_height: self.measure(" ", TextStyle { wrap: f64::INFINITY, ..style }).y,
        };
        if rich.line_height == 0.0 {
            return rich;
        }
        let marked = Marked::read(text, &self.texts.icons);
        // Every line is a part of the words, so its address tells where it starts.
        let place_of = |part: &str| {
            let start = part.as_ptr().addr() - marked.words.as_ptr().addr();
            start..start + part.len()
        };
        for mut paragraph in spacing::paragraphs(&marked.words) {
            loop {
                let mut width_of = |part: &str| self.line(&marked, place_of(part), style, rich.line_height).width;
                let (line, rest) = first_line(paragraph, style.wrap, &STRIDES, &mut width_of);
                rich.lines.push(self.line(&marked, place_of(line), style, rich.line_height));
                paragraph = rest;
                if paragraph.is_empty() {
                    break;
                }
            }
        }
        rich
    }

    fn line(&mut self, marked: &Marked, Range { mut start, end }: Range<usize>, style: TextStyle, height: f64) -> Line {
        let mut line = Line::default();
        // The built-in font leaves the gap after its last letter out of a text's width.
        let gap = self.fonts.width("  ", style) - 2.0 * self.fonts.width(" ", style);
        let mut x = 0.0;
        while start < end {
            let next_color = marked.colors.partition_point(|&(place, _)| place <= start);
            let color = next_color.checked_sub(1).and_then(|index| marked.colors[index].1);
            let next_icon = marked.icons.get(marked.icons.partition_point(|&(place, _)| place < start));
            let mut piece = Piece { x, words: String::new(), color, icon: None };
            if let Some(&(_, clip)) = next_icon.filter(|&&(place, _)| place == start) {
                let room = height / clip.first.size().y.max(1.0);
                let size = (clip.first.size() * if room < 1.0 { room } else { room.floor() }).map(f64::round);
                let margin = (height * ICON_MARGIN).round();
                piece.x += (margin - gap).max(0.0);
                piece.words.push(ICON);
                piece.icon = Some((clip, size));
                line.width = piece.x + size.x;
                x = line.width + margin;
            } else {
                let changes = [marked.colors.get(next_color).map(|change| change.0), next_icon.map(|icon| icon.0)];
                piece.words += &marked.words[start..changes.into_iter().flatten().fold(end, usize::min)];
                line.width = x + self.fonts.width(&piece.words, style);
                x = line.width + gap;
            }
            start += piece.words.len();
            line.pieces.push(piece);
        }
        line
    }
}

impl Canvas<'_> {
    /// The width and height in pixels that a [rich text](Canvas::rich_text) takes up.
    pub fn measure_rich_text(&mut self, text: impl Display, style: TextStyle) -> Vec2 {
        self.assets.measure_rich_text(text, style)
    }

    /// Like [`Canvas::text`], with tags in the text.
    ///
    /// `[red]` or `[#ff8800]` colours what follows, up to `[/]`. `[coin]` shows the [icon](Assets::name_icon) of that
    /// name. `[[` is a bracket, and anything else in brackets shows as it is.
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// # fn draw(canvas: &mut Canvas, name: &str) {
    /// let name = pixhop::text::escaped(name);
    /// canvas.rich_text(format!("[gold]{name}[/] has 3 [coin]"), (8, 8), TextStyle::new(24));
    /// # }
    /// ```
    pub fn rich_text(&mut self, text: impl Display, position: impl Into<Vec2>, style: TextStyle) {
        let rich = self.assets.lay_out_rich(&text.to_string(), style);
        let share = style.anchor.0;
        let mut point = position.into() - Vec2::new(0.0, (rich.size().y * share.y).round());
        for line in &rich.lines {
            line.draw(
                self,
                point - Vec2::new((line.width * share.x).round(), 0.0),
                rich.line_height,
                style,
                usize::MAX,
            );
            point.y += rich.line_height;
        }
    }
}
