//! Named values that outlast a run, and their text.

use std::collections::BTreeMap;
use std::fmt;

use super::lines::{numbered_lines, quote, tidy_name, unquote};
use crate::values::lower_case;

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct Saves(pub BTreeMap<String, String>);

pub(crate) enum Unreadable {
    Damaged(String),
    Newer,
}

impl Saves {
    pub fn get<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.0.get(&tidy_name(name))?.parse().ok()
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let mut lines =
            numbered_lines(text).map(|(number, line)| (number, line.trim())).filter(|(_, line)| !line.is_empty());
        let header = lines.next().map_or(String::new(), |(_, line)| line.to_ascii_lowercase());
        match header.strip_prefix("pixhop-save ").and_then(|version| version.trim().parse().ok()) {
            Some(1..=VERSION) => {}
            Some(1u32..) => return Err(Unreadable::Newer),
            _ => return Err(Unreadable::Damaged(format!("line 1: a save starts with `pixhop-save {VERSION}`"))),
        }
        let mut saves = Self::default();
        while let Some((number, line)) = lines.next() {
            match line.split_once(char::is_whitespace) {
                Some((name, value)) => {
                    saves.0.insert(lower_case(name), unquote(value.trim()));
                }
                None if line.eq_ignore_ascii_case("end") && lines.next().is_none() => return Ok(saves),
                None => return Err(Unreadable::Damaged(format!("line {number}: expected a name and a value"))),
            }
        }
        Err(Unreadable::Damaged("its last line, `end`, is missing".into()))
    }
}

impl fmt::Display for Saves {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "pixhop-save {VERSION}")?;
        for (name, value) in &self.0 {
            writeln!(out, "{name} {}", quote(value))?;
        }
        writeln!(out, "end")
    }
}
