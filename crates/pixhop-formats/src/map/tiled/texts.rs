//! Text objects.

use pixhop_raster::Color;

use super::Tiled;
use crate::Result;
use crate::document::{self, Node};
use crate::map::{Object, Text, color};

const USUAL_SIZE: f64 = 16.0;
/// No more letters than these are drawn of one text, and of all those in a map.
const MOST_LETTERS: usize = 2000;
const MOST_LETTERS_A_MAP: usize = 200_000;
/// No more than this many pixels of a text's box are drawn, each way.
const LARGEST_BOX: f64 = 4096.0;
const MOST_PIXELS_A_MAP: f64 = 64e6;
const STYLES: [&str; 4] = ["bold", "italic", "underline", "strikeout"];

/// What the `text` element of an object says.
pub(super) fn words(text: &Node) -> &str {
    text.text("text").or(text.text(document::TEXT)).unwrap_or("")
}

impl Tiled<'_, '_> {
    /// Reads the `text` element of an object.
    pub(super) fn text(&mut self, node: &Node) -> Result<Text> {
        let mut is_styled = node.text("fontfamily").is_some();
        for style in STYLES {
            is_styled |= node.flag(style, false)?;
        }
        if is_styled {
            self.reader.warn(self.path, "text objects are drawn in the built-in font, and never bold or slanted");
        }
        let share = |name| match node.word(name).as_str() {
            "center" => 0.5,
            "right" | "bottom" => 1.0,
            _ => 0.0,
        };
        Ok(Text {
            words: words(node).to_owned(),
            size: node.number_or("pixelsize", USUAL_SIZE)?,
            color: color(node, "color")?.unwrap_or(Color::BLACK),
            wraps: node.flag("wrap", false)?,
            anchor: [share("halign"), share("valign")],
        })
    }

    /// Counts an object's text against the limits. Past them it is not drawn.
    pub(super) fn claim_text(&mut self, object: &mut Object) {
        let Some(text) = &object.text else { return };
        let letters = text.words.chars().count();
        let [_, _, width, height] = object.rect;
        let is_too_large = letters > MOST_LETTERS || width.max(height) > LARGEST_BOX;
        if !is_too_large {
            self.letters_used += letters;
            self.text_pixels_used += (width * height).abs();
        }
        if is_too_large || self.letters_used > MOST_LETTERS_A_MAP || self.text_pixels_used > MOST_PIXELS_A_MAP {
            let each = format!("{MOST_LETTERS} letters or {LARGEST_BOX} pixels a side each");
            let in_all = format!("{MOST_LETTERS_A_MAP} letters or {MOST_PIXELS_A_MAP} pixels in all");
            self.reader
                .warn(self.path, format_args!("text objects past the limit of {each}, or {in_all}, are not drawn"));
            object.text = None;
        }
    }
}
