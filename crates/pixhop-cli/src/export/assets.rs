//! The files that go with an exported game.

use std::path::Path;

use pixhop::prelude::{Error, Result};
use pixhop_formats::disk::{self, Folder};
use pixhop_formats::{Reader, map, sheet};

use super::Files;

/// These are exported as UTF-8, which is all that a game in a browser reads.
const TEXT: [&str; 13] =
    ["tmx", "tsx", "tx", "tmj", "tsj", "tj", "tiled-project", "world", "ldtk", "ldtkl", "json", "xml", "replay"];

/// All that is in the project's `assets` folder and not hidden, with paths from the project.
pub(super) fn read(project: &Path, out: &Path) -> Result<Files> {
    let root = project.join("assets");
    if std::path::absolute(out).is_ok_and(|out| out.starts_with(&root)) {
        return Err(Error::new("an export cannot go inside the assets that it holds").in_file(out.display()));
    }
    let mut files = Files::new();
    if !root.exists() {
        return Ok(files);
    }
    let entries = walkdir::WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
    let shown = entries.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    for entry in shown {
        let path = entry.map_err(Error::new)?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(&root).unwrap_or(&path).to_string_lossy().replace('\\', "/");
            if is_text(&path) {
                warn_of_outside_files(&root, &name);
            }
            files.push((format!("assets/{name}"), read_one(&path)?));
        }
    }
    Ok(files)
}

pub(super) fn read_one(path: &Path) -> Result<Vec<u8>> {
    let bytes = disk::read_file(path)?;
    Ok(if is_text(path) { pixhop_formats::text(&bytes).into_owned().into_bytes() } else { bytes })
}

fn is_text(path: &Path) -> bool {
    let Some(extension) = path.extension() else { return false };
    TEXT.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A map whose tileset is elsewhere works on its author's computer and on no other.
fn warn_of_outside_files(root: &Path, name: &str) {
    let assets = Folder(root.to_owned());
    let mut reader = Reader::new(&assets);
    let is_read = map::read(&mut reader, name, None).is_ok() || sheet::read(&mut reader, name).is_ok();
    if !is_read {
        return;
    }
    let is_outside =
        |path: &&String| (path.starts_with("../") || Path::new(path).is_absolute()) && root.join(path).is_file();
    if let Some(path) = reader.paths.iter().find(is_outside) {
        eprintln!("warning: assets/{name} uses {path}, which is outside assets and so is not exported; move it inside");
    }
}
