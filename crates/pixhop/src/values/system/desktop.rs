//! The system on Linux, Windows and macOS.

use std::fmt::Display;
use std::path::PathBuf;

use pixhop_formats::Files;
use pixhop_formats::disk::Folder;
pub(crate) use pixhop_formats::disk::{read_file, write_file};

pub(super) fn show_notice(message: impl Display) {
    eprintln!("{message}");
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A variable of the environment, unless it is empty.
pub(crate) fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub(crate) fn asset_folder(chosen: Option<PathBuf>) -> Box<dyn Files> {
    Box::new(Folder(chosen.unwrap_or_else(usual_asset_folder)))
}

fn usual_asset_folder() -> PathBuf {
    let beside_program = std::env::current_exe().ok().map(|program| program.with_file_name("assets"));
    let in_project = std::env::var_os("CARGO_MANIFEST_DIR").map(|project| PathBuf::from(project).join("assets"));
    for folder in [beside_program, in_project].into_iter().flatten() {
        if folder.is_dir() {
            return folder;
        }
    }
    PathBuf::from("assets")
}

/// The text on the clipboard.
pub(crate) fn paste() -> Option<String> {
    arboard::Clipboard::new().ok()?.get_text().ok()
}
