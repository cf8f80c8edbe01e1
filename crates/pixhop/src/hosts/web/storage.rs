//! Where saves are kept: the browser's local storage, with a path as the key.

use std::path::{Path, PathBuf};

use web_sys::Storage;

use crate::values::{Error, Result};

fn open() -> Result<Storage> {
    super::window().local_storage().ok().flatten().ok_or_else(|| Error::new("the browser blocks local storage"))
}

pub(in crate::hosts) fn root() -> Option<PathBuf> {
    Some(PathBuf::new())
}

/// `None` if nothing is stored there.
pub(in crate::hosts) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    Ok(open()?.get_item(&path.to_string_lossy()).map_err(super::failure)?.map(String::into_bytes))
}

pub(in crate::hosts) fn write(path: &Path, text: &[u8]) -> Result<()> {
    open()?.set_item(&path.to_string_lossy(), &String::from_utf8_lossy(text)).map_err(super::failure)
}

/// Local storage has no locks. A tab reads and writes it within one frame, while the others are paused.
pub(in crate::hosts) fn wait_for_turn(_: &Path) -> Option<()> {
    None
}

pub(in crate::hosts) fn rename(from: &Path, to: &Path) -> bool {
    read(from).ok().flatten().is_some_and(|text| write(to, &text).is_ok())
        && open().is_ok_and(|storage| storage.remove_item(&from.to_string_lossy()).is_ok())
}
