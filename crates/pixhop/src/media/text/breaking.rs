//! Where a line of text may be broken.

use super::spacing::GAPS;
use crate::values::Rules;

/// A line may end with one of these, if letters are on both sides of it.
const DASHES: [char; 4] = ['-', '‐', '–', '—'];
/// A line does not start with one of the first, nor end with one of the second.
const CLOSING: &str = "!?:;,.)]}»›”’…、。，．！？：；）」』】〉》ーっゃゅょッャュョ々";
const OPENING: &str = "([{«‹“‘¿¡（「『【〈《";

/// Chinese and Japanese have no spaces, and are broken between any two letters.
fn needs_no_space(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}

/// Whether a line may end with `before`, so that the next starts with `after`.
fn can_part(before: &str, after: &str) -> bool {
    let is_at_a_gap = after.starts_with(GAPS);
    // A game may have laid itself out by the size of a text, and its old recordings rest on that.
    if Rules::in_force() == Rules::FirstRelease {
        return is_at_a_gap;
    }
    let mut behind = before.trim_end_matches(GAPS).chars().rev();
    let mut ahead = after.trim_start_matches(GAPS).chars();
    let (Some(last), Some(next)) = (behind.next(), ahead.next()) else { return is_at_a_gap };
    // French has a space before its closing marks. A word that only starts with one, such as `.tmx`, is a word.
    let is_a_word = is_at_a_gap && ahead.next().is_some_and(char::is_alphanumeric);
    if CLOSING.contains(next) && !is_a_word || OPENING.contains(last) {
        return false;
    }
    let is_after_a_dash =
        DASHES.contains(&last) && next.is_alphanumeric() && behind.next().is_some_and(char::is_alphanumeric);
    is_at_a_gap || is_after_a_dash || needs_no_space(last) || needs_no_space(next)
}

/// Splits off as much as fits in `limit`: whole words if one fits, else letters, and always at least one.
pub(super) fn first_line<'a>(
    text: &'a str,
    limit: f64,
    strides: &[usize],
    width_of: &mut dyn FnMut(&str) -> f64,
) -> (&'a str, &'a str) {
    if limit == f64::INFINITY {
        return (text, "");
    }
    let mut end = 0;
    // Measuring every beginning would be slow, so it strides to near the end of the line first.
    for &stride in strides {
        while let Some((next, _)) = text[end..].char_indices().nth(stride)
            && width_of(&text[..end + next]) <= limit
        {
            end += next;
        }
    }
    for letter in text[end..].chars() {
        let at = end;
        let letter_end = at + letter.len_utf8();
        let fits = width_of(&text[..letter_end]) <= limit;
        if fits || at == 0 {
            end = letter_end;
        }
        if !fits {
            break;
        }
    }
    if end < text.len() {
        let mut places = (1..=end).rev().filter(|&place| text.is_char_boundary(place));
        end = places.find(|&place| can_part(&text[..place], &text[place..])).unwrap_or(end);
    }
    (text[..end].trim_end_matches(GAPS), text[end..].trim_start_matches(GAPS))
}
