//! What the characters with no ink do: line ends, tabs, unusual spaces and marks that are meant to be unseen.

use super::Face;
use crate::values::{Rules, Vec2};

/// Tab stops are this many spaces apart, as in a browser.
const SPACES_A_TAB: f64 = 8.0;
const ZERO_WIDTH_SPACE: char = '\u{200b}';
/// A line may be broken at any of these.
pub(super) const GAPS: [char; 3] = [' ', '\t', ZERO_WIDTH_SPACE];

/// These are Unicode's characters to be ignored, such as the soft hyphen, the joiners and the byte-order mark.
fn is_unseen(letter: char) -> bool {
    letter.is_control()
        || matches!(
            letter,
            '\u{ad}'
                | '\u{34f}'
                | '\u{61c}'
                | '\u{180b}'..='\u{180f}'
                | '\u{200b}'..='\u{200f}'
                | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}'
                | '\u{fe00}'..='\u{fe0f}'
                | '\u{feff}'
                | '\u{e0000}'..='\u{e0fff}'
        )
}

/// The parts of a text between its line ends, of any kind.
pub(super) fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    let is_today = Rules::in_force() == Rules::Today;
    let is_other_line_end = move |letter| is_today && matches!(letter, '\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    text.lines().flat_map(move |line| line.split(is_other_line_end))
}

/// Does what [`Face::shape`] does, for a line that may hold any character.
pub(super) fn shape(face: &mut dyn Face, line: &str, size: f64, place: &mut dyn FnMut(u32, Vec2)) -> f64 {
    let is_plain = |letter: char| letter == ' ' || !letter.is_whitespace() && !is_unseen(letter);
    // A game may have laid itself out by the size of a text, and its old recordings rest on that.
    if line.chars().all(is_plain) || Rules::in_force() == Rules::FirstRelease {
        return face.shape(line, size, place);
    }
    let space = (face.shape("  ", size, &mut |_, _| ()) - face.shape(" ", size, &mut |_, _| ())).max(1.0);
    let tab = (space * SPACES_A_TAB).round();
    let mut x = 0.0;
    for (index, column) in line.split('\t').enumerate() {
        if index > 0 {
            x = ((x + space) / tab).ceil() * tab;
        }
        let mut seen = String::new();
        for letter in column.chars() {
            if !is_unseen(letter) {
                seen.push(if letter.is_whitespace() && !face.has(letter) { ' ' } else { letter });
            }
        }
        let start = Vec2::new(x, 0.0);
        x += face.shape(&seen, size, &mut |glyph, at| place(glyph, start + at));
    }
    x
}
