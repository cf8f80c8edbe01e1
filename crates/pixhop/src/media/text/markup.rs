//! Reads the tags of rich text: `[red]` or `[#ff8800]` up to `[/]`, the name of an icon, and `[[` for a bracket.

use crate::media::{Clip, Color};

/// This stands in the words for each icon.
pub(super) const ICON: char = '\u{fffc}';
/// Nothing longer than this many bytes is looked at as a tag.
const LONGEST_TAG: usize = 64;
const HEX_DIGITS: usize = 6;

/// They are lighter than the constants of the same names, to be read on a dark ground.
const COLORS: [(&str, Color); 12] = [
    ("red", Color::hex(0xff6b5a)),
    ("orange", Color::ORANGE),
    ("yellow", Color::hex(0xffe45c)),
    ("gold", Color::hex(0xffcf45)),
    ("green", Color::hex(0x7cdc5a)),
    ("cyan", Color::hex(0x6ee6e6)),
    ("blue", Color::hex(0x6eaaff)),
    ("purple", Color::hex(0xc08cff)),
    ("pink", Color::PINK),
    ("gray", Color::hex(0xa8a8b0)),
    ("white", Color::WHITE),
    ("black", Color::BLACK),
];

/// A text that shows as it is inside [rich text](crate::Canvas::rich_text), whatever brackets it has. Use it for what a
/// player has typed.
pub fn escaped(text: &str) -> String {
    text.replace('[', "[[")
}

/// The words with their tags taken out. The places are in bytes of those, and in order.
#[derive(Default)]
pub(super) struct Marked {
    pub words: String,
    /// From each place on the words have this colour, or the style's own.
    pub colors: Vec<(usize, Option<Color>)>,
    pub icons: Vec<(usize, Clip)>,
}

impl Marked {
    /// Anything in brackets that is not a tag stays as it is.
    pub fn read(text: &str, icons: &[(String, Clip)]) -> Self {
        let mut marked = Self::default();
        let mut open_colors = Vec::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('[') {
            marked.words += before;
            let place = marked.words.len();
            let end = after.bytes().take(LONGEST_TAG).position(|byte| byte == b']');
            let (tag, after_the_tag) = end.map_or(("", after), |end| (&after[..end], &after[end + 1..]));
            rest = after_the_tag;
            if let Some(after) = after.strip_prefix('[') {
                marked.words.push('[');
                rest = after;
            } else if let Some(&(_, clip)) = icons.iter().find(|(name, _)| name.eq_ignore_ascii_case(tag)) {
                marked.icons.push((place, clip));
                marked.words.push(ICON);
            } else if let Some(color) = color_named(tag) {
                open_colors.push(color);
                marked.colors.push((place, Some(color)));
            } else if tag.strip_prefix('/').is_some_and(|name| name.is_empty() || color_named(name).is_some())
                && open_colors.pop().is_some()
            {
                marked.colors.push((place, open_colors.last().copied()));
            } else {
                marked.words.push('[');
                rest = after;
            }
        }
        marked.words += rest;
        marked
    }
}

fn color_named(name: &str) -> Option<Color> {
    if let Some(digits) = name.strip_prefix('#') {
        let is_hex = digits.len() == HEX_DIGITS && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        return u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).map(Color::hex);
    }
    let name = if name.eq_ignore_ascii_case("grey") { "gray" } else { name };
    COLORS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, color)| color)
}
