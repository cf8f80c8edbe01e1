//! Finds and reads files through whatever holds them, forgiving the ways in which paths go wrong between systems.

use std::borrow::Cow;
use std::io;

use crate::{Error, Result, limits, lower_case, unknown_name};

/// A guess at a lost file keeps at most this many parts from the end of its path.
const MOST_GUESSED_PARTS: usize = 6;
/// A name is suggested in place of a missing one if it is more alike than this, on a scale from 0 to 1.
const LEAST_LIKENESS: f64 = 0.8;

/// Somewhere that holds files. Paths have `/` between their parts.
pub trait Files: Send + Sync {
    /// The whole of a file. One that is in memory already is not copied.
    fn read(&self, path: &str) -> io::Result<Cow<'static, [u8]>>;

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
    /// Where each file that was referred to and not found would be found, if it were put there.
    pub missing: Vec<String>,
    /// Whether to repeat those misreadings of the first release that can change how a game goes, for its recordings.
    pub is_first_release: bool,
    pixels_used: u64,
}

impl<'a> Reader<'a> {
    /// A reader of these files.
    pub fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            warnings: Vec::new(),
            paths: Vec::new(),
            missing: Vec::new(),
            is_first_release: false,
            pixels_used: 0,
        }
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
        let (bytes, path) = self.read(path)?;
        parse(self, &bytes, &path).map_err(|error| self.blame(error, &path))
    }

    /// A file's bytes, to keep, and its real path.
    pub fn read(&mut self, path: &str) -> Result<(Cow<'static, [u8]>, String)> {
        let asked = path.replace('\\', "/");
        self.paths.push(asked.clone());
        let path = self.find(&asked).map_err(|error| error.in_file(self.files.display(&asked)))?;
        if path != asked {
            self.warn(&asked, format_args!("the letter case is wrong; using {}", self.files.display(&path)));
        }
        self.paths.push(path.clone());
        let bytes = self.files.read(&path).map_err(|error| self.blame(Error::new(error), &path))?;
        Ok((bytes, path))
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
        for first in parts.len().saturating_sub(MOST_GUESSED_PARTS)..parts.len() {
            let end = parts[first..].join("/");
            for up in ["", "../", "../../"] {
                if let Ok(guess) = self.find(&resolve(from, &format!("{up}{end}"))) {
                    self.warn(from, format_args!("{reference:?} is not there; using {}", self.files.display(&guess)));
                    return Ok(guess);
                }
            }
        }
        let is_inside = !exact.starts_with("../") && !exact.starts_with('/') && !exact.contains(':');
        self.missing.extend(if is_inside { Some(exact) } else { parts.last().map(|name| resolve(from, name)) });
        Err(error.at(format_args!("{reference:?}")))
    }

    /// The file that a property of the map at `from` names. A typed text starts at the map's folder, and a property of
    /// the type file has had that folder added already.
    pub fn named_by_property(&mut self, from: &str, value: &str) -> Result<String> {
        for path in [resolve(from, value), resolve("", value)] {
            if let Ok(found) = self.find(&path) {
                return Ok(found);
            }
        }
        let guess = self.locate(from, value)?;
        self.find(&guess)
    }

    /// The names in a folder; the top one is `""`.
    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        self.files.list(folder)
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
        if self.pixels_used > limits::TOTAL_PIXELS {
            let millions = limits::TOTAL_PIXELS / 1_000_000;
            return Err(Error::new(format!("its images and frames are past the limit of {millions} million pixels")));
        }
        Ok(())
    }

    /// The path of the file that is meant, in whatever letter case it has.
    fn find(&self, path: &str) -> Result<String> {
        let mut found = String::new();
        for part in path.split_inclusive('/') {
            let name = part.strip_suffix('/').unwrap_or(part);
            let slash = &part[name.len()..];
            if name.is_empty() || self.files.exists(&format!("{found}{name}")) {
                found += part;
                continue;
            }
            let folder = match found.strip_suffix('/') {
                Some(folder) if !folder.is_empty() => folder,
                _ => &found,
            };
            let names = self.files.list(folder);
            let matches: Vec<_> = names.iter().filter(|other| lower_case(other) == lower_case(name)).collect();
            match matches[..] {
                [only] => found += &format!("{only}{slash}"),
                [first, second, ..] => return Err(Error::new(format!("could mean {first:?} or {second:?}"))),
                [] => {
                    let kind = if slash.is_empty() { "file" } else { "folder" };
                    let similar: Vec<_> =
                        names.iter().filter(|other| strsim::jaro(other, name) > LEAST_LIKENESS).collect();
                    if similar.is_empty() {
                        return Err(Error::new(format!("not found: no {kind} is called {name:?}")));
                    }
                    return Err(unknown_name(kind, name, similar).at("not found"));
                }
            }
        }
        Ok(found)
    }
}

/// The path that the file at `from` means by `reference`.
pub fn resolve(from: &str, reference: &str) -> String {
    let reference = reference.trim().replace('\\', "/");
    let has_drive_letter = reference.get(1..3) == Some(":/");
    let is_absolute = reference.starts_with('/') || has_drive_letter;
    let folder = match from.rfind('/') {
        Some(slash) if !is_absolute => &from[..=slash],
        _ => "",
    };
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split_terminator('/').chain(reference.split('/')).filter(|&part| part != ".") {
        let can_go_up = parts.last().is_some_and(|last| !matches!(*last, ".." | ""));
        if part == ".." && can_go_up {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// A file's name without its folder and extension.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
