//! The system in a browser, where the files are those that the page has fetched.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use js_sys::{Map, Uint8Array};
use pixhop_formats::Files;
use wasm_bindgen::prelude::*;

use super::Embedded;
use crate::values::{Error, Result};

// The page's loader provides this. A later exporter must go on providing it, for games with this engine.
#[wasm_bindgen(js_namespace = pixhop)]
extern "C" {
    /// Each file's bytes, by its path from the project's folder.
    fn files() -> Map;
}

/// The page's files. They are moved out of it, so that long music is in memory only once.
static FETCHED: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
    let mut copies = BTreeMap::new();
    files().for_each(&mut |bytes, path| {
        copies.insert(path.as_string().unwrap_or_default(), bytes.unchecked_into::<Uint8Array>().to_vec());
    });
    files().clear();
    copies
});

pub(super) fn show_notice(message: impl Display) {
    web_sys::console::warn_1(&message.to_string().into());
}

pub(crate) fn cores() -> usize {
    1
}

pub(crate) fn variable(_: &str) -> Option<String> {
    None
}

pub(crate) fn asset_folder(chosen: Option<PathBuf>) -> Box<dyn Files> {
    let folder = chosen.unwrap_or_else(|| "assets".into());
    let folder = folder.strip_prefix(".").unwrap_or(&folder);
    let mut files = BTreeMap::new();
    for (path, bytes) in &*FETCHED {
        if let Ok(inside) = Path::new(path).strip_prefix(folder) {
            files.insert(inside.to_string_lossy().into_owned(), bytes.as_slice());
        }
    }
    Box::new(Embedded { files, behind: None })
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let bytes = FETCHED.get(&*path.to_string_lossy()).cloned();
    bytes.ok_or_else(|| Error::new("the page has no such file").in_file(path.display()))
}

pub(crate) fn write_file(path: &Path, _: &[u8]) -> Result<()> {
    Err(Error::new("a page cannot write files").in_file(path.display()))
}
