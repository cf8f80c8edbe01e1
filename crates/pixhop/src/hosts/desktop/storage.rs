//! Where saves are kept: files in the user's data folder.

use std::fs::File;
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

/// No other window changes the save until what this returns is dropped. A disk that has no locks is used without.
pub(in crate::hosts) fn wait_for_turn(path: &Path) -> Option<File> {
    std::fs::create_dir_all(path.parent()?).ok()?;
    let lock = File::options().append(true).read(true).create(true).open(path.with_extension("lock")).ok()?;
    lock.lock().ok()?;
    Some(lock)
}

pub(in crate::hosts) fn rename(from: &Path, to: &Path) -> bool {
    std::fs::rename(from, to).is_ok()
}
