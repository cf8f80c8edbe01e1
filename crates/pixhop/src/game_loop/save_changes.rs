//! What a game has saved that is not in the file yet. Another window may write the same file in the meantime.

use std::mem::discriminant;

use super::Saves;
use crate::values::Number;

/// Which value stays when there is one under the same name already.
#[derive(Clone, Copy)]
pub(crate) enum Keep {
    Newest,
    Highest(ReadNumber),
    Lowest(ReadNumber),
    /// The function takes it away. A game that forgets nothing then has no code for that.
    Nothing(fn(&mut Saves, &str)),
}

/// Numbers are read as the game's own type, since reading fractions would add much to the download of a game with none.
type ReadNumber = fn(&str) -> Option<f64>;

pub(crate) fn read_number<N: Number>(text: &str) -> Option<f64> {
    let number = text.parse::<N>().ok()?.into_f64();
    if number.is_nan() { None } else { Some(number) }
}

impl Keep {
    pub fn replaces(self, old: Option<&String>, new: &str) -> bool {
        let (read, sign) = match self {
            Self::Newest => return old.is_none_or(|old| old != new),
            Self::Nothing(_) => return false,
            Self::Highest(read) => (read, 1.0),
            Self::Lowest(read) => (read, -1.0),
        };
        let Some(new) = read(new) else { return false };
        old.and_then(|old| read(old)).is_none_or(|old| new * sign > old * sign)
    }
}

#[derive(Default)]
pub(crate) struct SaveChanges {
    /// The last value under each name.
    values: Saves,
    /// The few names whose value is not simply the newest.
    records: Vec<(String, Keep)>,
}

impl SaveChanges {
    pub fn is_empty(&self) -> bool {
        self.values.0.is_empty()
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn add(&mut self, name: &str, value: &str, keep: Keep) {
        let is_first = self.values.0.insert(name.to_owned(), value.to_owned()).is_none();
        if is_first && !matches!(keep, Keep::Newest) || matches!(keep, Keep::Nothing(_)) {
            self.records.retain(|(known, _)| known != name);
            self.records.push((name.to_owned(), keep));
        } else if discriminant(&self.keep(name)) != discriminant(&keep) {
            // A best score that was set back to 0, and then beaten, must still replace the one in the file.
            self.records.retain(|(known, _)| known != name);
        }
    }

    fn keep(&self, name: &str) -> Keep {
        self.records.iter().find(|(known, _)| known == name).map_or(Keep::Newest, |&(_, keep)| keep)
    }

    /// Moves all of `later` here.
    pub fn append(&mut self, later: &mut Self) {
        for (name, value) in &later.values.0 {
            self.add(name, value, later.keep(name));
        }
        later.clear();
    }

    pub fn apply_to(&self, saves: &mut Saves) {
        for (name, value) in &self.values.0 {
            let keep = self.keep(name);
            if let Keep::Nothing(remove) = keep {
                remove(saves, name);
            } else if keep.replaces(saves.0.get(name), value) {
                saves.0.insert(name.clone(), value.clone());
            }
        }
    }
}
