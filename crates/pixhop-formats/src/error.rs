//! The one error type: a file, a place in it, and a cause.

use std::fmt;

/// A result whose error is pixhop's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Something that a person can put right. It prints as `file: place: cause`.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    file: Option<String>,
    message: String,
}

impl Error {
    /// An error with this cause.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, message: cause.to_string() }
    }

    /// Names the place, such as a line or a layer. An error that already names its file is left as it is.
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        if self.file.is_none() {
            self.message = format!("{place}: {}", self.message);
        }
        self
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        if self.file.is_none() {
            self.file = Some(file.to_string());
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.file {
            Some(file) => write!(out, "{file}: {}", self.message),
            None => out.write_str(&self.message),
        }
    }
}

// `main` and tests show a returned error through `Debug`, and a person has to read that too.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}

impl From<&str> for Error {
    fn from(cause: &str) -> Self {
        Self::new(cause)
    }
}

impl From<String> for Error {
    fn from(cause: String) -> Self {
        Self::new(cause)
    }
}

impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::new(cause)
    }
}

/// The error for a kind of file whose reader was left out of the program.
pub fn missing_feature(feature: &str, what: &str) -> Error {
    Error::new(format!("to read {what}, add {feature:?} to the features of pixhop in Cargo.toml"))
}

/// The error for a `name` that is none of the `known` ones, with the nearest match.
pub fn unknown_name<S: AsRef<str>>(kind: &str, name: &str, known: impl IntoIterator<Item = S>) -> Error {
    let mut names = Vec::new();
    for other in known {
        names.push(other.as_ref().to_owned());
    }
    unknown_among(kind, name, &names)
}

/// This is apart so that it is compiled once, and not for every kind of list.
fn unknown_among(kind: &str, name: &str, known: &[String]) -> Error {
    const MOST_LISTED: usize = 12;
    // Comparing a very long name with every other would be slow.
    const LONGEST_NAME: usize = 200;
    let name: String = name.chars().take(LONGEST_NAME).collect();
    let distance = |other: &str| strsim::osa_distance(&crate::lower_case(&name), &crate::lower_case(other));
    let hint = match known.iter().min_by_key(|other| distance(other)) {
        None => "there are none".to_owned(),
        Some(nearest) => {
            let can_list = known.len() <= MOST_LISTED;
            // A name of which more than half differs is not a slip of the finger.
            let is_far = distance(nearest) * 2 > name.len().max(nearest.len());
            if can_list && is_far {
                format!("there are: {}", known.join(", "))
            } else if can_list && known.len() > 1 {
                format!("did you mean {nearest:?}? There are: {}", known.join(", "))
            } else {
                format!("did you mean {nearest:?}?")
            }
        }
    };
    Error::new(format!("no {kind} is called {name:?}; {hint}"))
}

/// The known name that `name` seems to be a slip of the finger for, whatever is between its words.
pub fn slip_for<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // A long name may have two letters wrong, and a short one only one.
    const LONG_NAME: usize = 8;
    let letters = |name: &str| crate::lower_case(&name.replace([' ', '_', '-'], ""));
    let typed = letters(name);
    let mut best = None;
    for other in known {
        let right = letters(other);
        let most_wrong = if right.len() >= LONG_NAME { 2 } else { usize::from(right.len() > 2) };
        if typed.len().abs_diff(right.len()) <= most_wrong {
            let wrong = strsim::osa_distance(&typed, &right);
            if wrong <= most_wrong && best.is_none_or(|(fewest, _)| wrong < fewest) {
                best = Some((wrong, other));
            }
        }
    }
    best.map(|(_, other)| other)
}
