//! Where saves are kept: files in the user's data folder.

use std::path::{Path, PathBuf};

pub(in crate::hosts) use crate::values::system::write_file as write;
use crate::values::{Result, system};

pub(in crate::hosts) fn root() -> Option<PathBuf> {
    dirs::data_dir()
}

/// `None` if there is no such file.
pub(in crate::hosts) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    if path.exists() { system::read_file(path).map(Some) } else { Ok(None) }
}

pub(in crate::hosts) fn rename(from: &Path, to: &Path) -> bool {
    std::fs::rename(from, to).is_ok()
}
