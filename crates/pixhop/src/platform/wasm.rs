//! WebAssembly with no host: a game can be built from embedded files, stepped and drawn, but not shown.

use std::io;
use std::path::{Path, PathBuf};

use pixhop_formats::Files;

use crate::app::Build;
use crate::session::Session;
use crate::{App, Error, Result};

pub(crate) fn notice(_: impl std::fmt::Display) {}

pub(crate) fn fail(error: &Error) {
    panic!("{error}");
}

pub(crate) fn cores() -> usize {
    1
}

pub(crate) fn is_set(_: &str) -> bool {
    false
}

pub(crate) fn apply_renderer_flags(_: &App, _: &mut Session) -> Result<()> {
    Ok(())
}

pub(crate) fn run(_: App, _: Build) -> Result<()> {
    Err(Error::new("pixhop cannot open a window from WebAssembly; drive the game with `App::start`"))
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    Err(Error::new("WebAssembly has no files").in_file(path.display()))
}

pub(crate) fn write_file(path: &Path, _: &[u8]) -> Result<()> {
    read_file(path).map(drop)
}

struct NoFiles;

pub(crate) fn asset_folder(_: Option<PathBuf>) -> Box<dyn Files> {
    Box::new(NoFiles)
}

impl Files for NoFiles {
    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn exists(&self, _: &str) -> bool {
        false
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
}
