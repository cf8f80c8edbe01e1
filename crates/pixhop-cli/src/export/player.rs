//! The program that plays exported maps. It is the same for every map, so it is built once and kept in the user's cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use pixhop::prelude::{Error, Result};
use pixhop_formats::disk;

use super::desktop::System;
use super::{Building, Files, web};
use crate::new::{ENGINE, LOCK, files_in};

static PLAYER: Dir = include_dir!("$OUT_DIR/player");
const MAIN: &str = "fn main() {\n    pixhop_player::run();\n}\n";
const MANIFEST: &str = r#"[package]
name = "player"
edition = "2024"

[dependencies]
pixhop-player = { path = "engine/pixhop-player" }

[workspace]
exclude = ["engine"]

[profile.release]
strip = true
"#;

/// The WebAssembly, and its script.
pub(super) fn for_the_web(building: &Building) -> Result<[Vec<u8>; 2]> {
    kept(building, ["game.wasm", "game.js"], |project| web::prepare(&building.for_the_web(project)?.program))
}

pub(super) fn for_the_desktop(building: &Building, system: System) -> Result<Vec<u8>> {
    let build = |project: &Path| Ok([disk::read_file(&building.for_the_desktop(project, system)?.program)?]);
    kept(building, [system.name()], build).map(|[program]| program)
}

/// The files of these names from the cache. If they are not there, `build` makes them from the player's project.
fn kept<const N: usize>(
    building: &Building,
    names: [&str; N],
    build: impl FnOnce(&Path) -> Result<[Vec<u8>; N]>,
) -> Result<[Vec<u8>; N]> {
    let sources = sources();
    let mut folder = folder_for(&sources)?;
    if building.rewind {
        folder.push("rewind");
    }
    let found: Vec<Vec<u8>> = names.iter().filter_map(|name| std::fs::read(folder.join(name)).ok()).collect();
    if let Ok(files) = found.try_into() {
        return Ok(files);
    }
    eprintln!("Building the player. That takes a few minutes, but only the first time.");
    std::fs::create_dir_all(&folder).map_err(disk::failure(&folder))?;
    let project = tempfile::tempdir_in(&folder).map_err(disk::failure(&folder))?;
    for (path, bytes) in &sources {
        disk::write_file(&project.path().join(path), bytes)?;
    }
    let files = build(project.path())?;
    for (name, bytes) in names.iter().zip(&files) {
        disk::write_file(&folder.join(name), bytes)?;
    }
    Ok(files)
}

fn sources() -> Files {
    let mut files: Files = vec![
        ("Cargo.toml".into(), MANIFEST.into()),
        ("Cargo.lock".into(), LOCK.into()),
        ("src/main.rs".into(), MAIN.into()),
    ];
    for file in files_in(&ENGINE).into_iter().chain(files_in(&PLAYER)) {
        files.push((format!("engine/{}", file.path().display()), file.contents().to_vec()));
    }
    files
}

/// Another version of pixhop has other sources, and so a player of its own.
fn folder_for(sources: &Files) -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    sources.hash(&mut hasher);
    let cache = dirs::cache_dir().ok_or_else(|| Error::new("this user has no cache folder to keep the player in"))?;
    Ok(cache.join("pixhop").join(format!("player-{:016x}", hasher.finish())))
}
