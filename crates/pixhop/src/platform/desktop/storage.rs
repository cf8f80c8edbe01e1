//! Where saves are kept: files in the user's data folder.

use std::path::{Path, PathBuf};

pub(in crate::platform) use super::write_file as write;
use crate::Result;

pub(in crate::platform) fn root() -> Option<PathBuf> {
    dirs::data_dir()
}

/// `None` if there is no such file.
pub(in crate::platform) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    path.exists().then(|| super::read_file(path)).transpose()
}

pub(in crate::platform) fn rename(from: &Path, to: &Path) -> bool {
    std::fs::rename(from, to).is_ok()
}
