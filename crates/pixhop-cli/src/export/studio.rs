//! The studio: one static page on which a designer's maps are played, checked and made into a zip.

use std::path::PathBuf;

use include_dir::{Dir, include_dir};
use pixhop::prelude::*;
use pixhop_formats::{disk, image};
use pixhop_player::{Manifest, archive};

use super::{Building, Files, Game, player, web};
use crate::new::{files_in, files_without_code};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/studio");
static GARDEN: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples-of-maps/garden");
/// The picture of an example is taken once the game has stopped showing its controls.
const TICKS_TO_A_PICTURE: u64 = 400;
const PICTURE_SIZE: (u32, u32) = (480, 270);

pub(super) fn files() -> Result<Files> {
    let scratch = tempfile::tempdir()?;
    let game =
        Game { name: String::new(), title: "The game".into(), folder: scratch.path().into(), assets: Vec::new() };
    let page = web::page(&game, player::for_the_web(&Building::default())?)?;
    let mut files = page.for_the_studio();
    files.push(("icon.png".into(), page.icon));

    let garden = files_in(&GARDEN).into_iter().map(|file| (file.path().to_owned(), file.contents().to_vec()));
    add_example(&mut files, "tiled", files_without_code("tiled", "Over the hills"), "level1.tmx", "1")?;
    add_example(&mut files, "ldtk", files_without_code("ldtk", "Into the cave"), "game.ldtk", "2")?;
    add_example(&mut files, "garden", garden.collect(), "garden.world", "1")?;
    files.extend(files_in(&PAGE).into_iter().map(|file| (file.path().display().to_string(), file.contents().to_vec())));
    Ok(files)
}

/// Adds a zip of its files, and a picture of one of its levels.
fn add_example(
    files: &mut Files,
    name: &str,
    own: Vec<(PathBuf, Vec<u8>)>,
    map: &'static str,
    level: &str,
) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut zipped = Files::new();
    for (path, bytes) in own {
        disk::write_file(&folder.path().join(&path), &bytes)?;
        zipped.push((format!("{name}/{}", path.display()).replace('\\', "/"), bytes));
    }
    let app = Manifest::default().app().folder(folder.path()).setting("level", level);
    let picture = app.start(|setup| MapGame::new(setup, map))?.wait(TICKS_TO_A_PICTURE).screenshot();
    files.push((format!("examples/{name}.png"), image::encode_png(&picture.resized(PICTURE_SIZE.0, PICTURE_SIZE.1))?));
    files.push((format!("examples/{name}.zip"), archive::zip(&zipped, false)?));
    Ok(())
}
