//! Finds and reads files through whatever holds them, forgiving the ways in which paths go wrong between systems.

use std::io;

use crate::{Error, Result, limits, unknown_name};

/// Somewhere that holds files. Paths have `/` between their parts.
pub trait Files: Send + Sync {
    /// The whole of a file.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// Whether there is a file or folder at exactly this path.
    fn exists(&self, path: &str) -> bool;

    /// The names in a folder; the top one is `""`.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Something that changes whenever the file does; `None` if it is missing or cannot change.
    fn version(&self, _path: &str) -> Option<u128> {
        None
    }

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
    /// Every file that was read or missed, so that a change to one can be noticed.
    pub paths: Vec<String>,
    pixels_used: u64,
}

impl<'a> Reader<'a> {
    /// A reader of these files.
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, warnings: Vec::new(), paths: Vec::new(), pixels_used: 0 }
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
        self.paths.push(asked.clone());
        let path = self.find(&asked).map_err(|error| error.in_file(self.files.display(&asked)))?;
        if path != asked {
            self.warn(&asked, format_args!("the letter case is wrong; using {}", self.files.display(&path)));
        }
        self.paths.push(path.clone());
        let outcome = self.files.read(&path).map_err(Error::new).and_then(|bytes| parse(self, &bytes, &path));
        outcome.map_err(|error| self.blame(error, &path))
    }

    /// Gives an error the name of the file at `path`.
    pub fn blame(&self, error: Error, path: &str) -> Error {
        error.in_file(self.files.display(path))
    }

    /// The file that the one at `from` means by `reference`. Where that leads nowhere, as an absolute path from
    /// another machine does, it tries ever shorter ends of it, beside the file and in the two folders above.
    pub(crate) fn locate(&mut self, from: &str, reference: &str) -> Result<String> {
        let exact = resolve(from, reference);
        self.paths.push(exact.clone());
        let Err(error) = self.find(&exact) else { return Ok(exact) };
        let parts: Vec<&str> = reference.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
        let ends = (parts.len().saturating_sub(6)..parts.len()).map(|first| parts[first..].join("/"));
        let mut guesses = ends.flat_map(|end| ["", "../", "../../"].map(|up| resolve(from, &format!("{up}{end}"))));
        let guess =
            guesses.find_map(|guess| self.find(&guess).ok()).ok_or_else(|| error.at(format_args!("{reference:?}")))?;
        self.warn(from, format_args!("{reference:?} is not there; using {}", self.files.display(&guess)));
        Ok(guess)
    }

    /// Counts an image that is about to be made against the limits.
    pub(crate) fn claim_pixels(&mut self, width: u32, height: u32) -> Result<()> {
        // Even an empty frame has a name and a texture.
        const LEAST: u64 = 1000;
        limits::check_image_size(width, height)?;
        self.claim((u64::from(width) * u64::from(height)).max(LEAST))
    }

    pub(crate) fn claim(&mut self, pixels: u64) -> Result<()> {
        self.pixels_used = self.pixels_used.saturating_add(pixels);
        let too_many = || {
            Error::new(format!(
                "its images and frames are past the limit of {} million pixels",
                limits::TOTAL_PIXELS / 1_000_000
            ))
        };
        if self.pixels_used > limits::TOTAL_PIXELS { Err(too_many()) } else { Ok(()) }
    }

    /// The path of the file that is meant, in whatever letter case it has.
    fn find(&self, path: &str) -> Result<String> {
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

/// The path that the file at `from` means by `reference`.
pub(crate) fn resolve(from: &str, reference: &str) -> String {
    let reference = reference.trim().replace('\\', "/");
    let is_absolute = reference.starts_with('/') || reference.get(1..3) == Some(":/");
    let folder = from.rfind('/').filter(|_| !is_absolute).map_or("", |slash| &from[..=slash]);
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split_terminator('/').chain(reference.split('/')).filter(|&part| part != ".") {
        if part != ".." || parts.pop_if(|last| !matches!(*last, ".." | "")).is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// A file's name without its folder and extension.
pub(crate) fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
