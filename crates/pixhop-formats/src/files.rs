//! Finds and reads files through whatever holds them, forgiving the ways in which paths go wrong between systems.

use std::io;

use crate::{Error, Result, unknown_name};

/// Somewhere that holds files. Paths have `/` between their parts.
pub trait Files: Send + Sync {
    /// The whole of a file.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// Whether there is a file or folder at exactly this path.
    fn exists(&self, path: &str) -> bool;

    /// The names in a folder; the top one is `""`.
    fn list(&self, folder: &str) -> Vec<String>;

    /// The path as a person should see it in a message.
    fn display(&self, path: &str) -> String {
        path.to_owned()
    }
}

/// Reads one file and those that it refers to, and notes each guess that it makes.
pub struct Reader<'a> {
    files: &'a dyn Files,
    /// What was guessed or left out, for the user.
    pub warnings: Vec<String>,
    /// Every file that was read.
    pub paths: Vec<String>,
}

impl<'a> Reader<'a> {
    /// A reader of these files.
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, warnings: Vec::new(), paths: Vec::new() }
    }

    /// Notes something about the file at `path`, once.
    pub fn warn(&mut self, path: &str, message: impl std::fmt::Display) {
        const MOST_WARNINGS: usize = 100;
        let warning = format!("{}: {message}", self.files.display(path));
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Reads a file and passes its bytes and real path to `parse`. Errors are given the file's name.
    pub fn open<T>(&mut self, path: &str, parse: impl FnOnce(&mut Self, &[u8], &str) -> Result<T>) -> Result<T> {
        let asked = path.replace('\\', "/");
        let path = self.find(&asked).map_err(|error| error.in_file(self.files.display(&asked)))?;
        if path != asked {
            self.warn(&asked, format_args!("the letter case is wrong; using {}", self.files.display(&path)));
        }
        self.paths.push(path.clone());
        let outcome = self.files.read(&path).map_err(Error::new).and_then(|bytes| parse(self, &bytes, &path));
        outcome.map_err(|error| error.in_file(self.files.display(&path)))
    }

    /// The path of the file that is meant, in whatever letter case it has.
    pub(crate) fn find(&self, path: &str) -> Result<String> {
        let mut found = String::new();
        for part in path.split_inclusive('/') {
            let (name, slash) = part.strip_suffix('/').map_or((part, ""), |name| (name, "/"));
            if name.is_empty() || self.files.exists(&format!("{found}{name}")) {
                found += part;
                continue;
            }
            let names = self.files.list(found.strip_suffix('/').filter(|folder| !folder.is_empty()).unwrap_or(&found));
            match names.iter().filter(|other| other.to_lowercase() == name.to_lowercase()).collect::<Vec<_>>()[..] {
                [only] => found += &format!("{only}{slash}"),
                [first, second, ..] => return Err(Error::new(format!("could mean {first:?} or {second:?}"))),
                [] => {
                    let kind = if slash.is_empty() { "file" } else { "folder" };
                    let similar: Vec<_> = names.iter().filter(|other| strsim::jaro(other, name) > 0.8).collect();
                    return Err(match similar.is_empty() {
                        true => Error::new(format!("not found: no {kind} is called {name:?}")),
                        false => unknown_name(kind, name, similar).at("not found"),
                    });
                }
            }
        }
        Ok(found)
    }
}
