//! The names, values and lines that replays and saves are both written in.

use crate::values::lower_case;

/// A name as it is kept: one word in lower case.
pub(super) fn tidy_name(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    if words.is_empty() { "_".to_owned() } else { lower_case(&words.join("_")) }
}

/// Keeps any value on one line, and apart from comments.
pub(super) fn quote(value: &str) -> String {
    if !value.is_empty() && value.chars().all(|letter| letter.is_alphanumeric() || "_-=./".contains(letter)) {
        return value.to_owned();
    }
    format!("\"{}\"", value.replace('\\', r"\\").replace('\n', r"\n").replace('\r', r"\r"))
}

/// Undoes [`quote`].
pub(super) fn unquote(value: &str) -> String {
    let Some(inside) = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return value.split(" #").next().unwrap_or(value).trim_end().to_owned();
    };
    inside.split(r"\\").map(|part| part.replace(r"\n", "\n").replace(r"\r", "\r")).collect::<Vec<_>>().join(r"\")
}

/// The lines from 1, whether they end in LF, CRLF or CR.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.split_inclusive('\n').flat_map(|line| line.trim_end_matches(['\r', '\n']).split('\r')))
}
