//! Gathers a game that is only maps: the first, those that it leads to, and just the files that they use.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pixhop::prelude::{App, Error, Result};
use pixhop_formats::disk;
use pixhop_player::Manifest;

use super::{Game, assets};

const ICON: &str = "icon.png";

pub(super) fn read(map: &Path, settings: Vec<(String, String)>) -> Result<Game> {
    let folder = map.parent().unwrap_or(Path::new("")).to_owned();
    let name = map.file_name().unwrap_or_default().to_string_lossy();
    let mut manifest = Manifest { settings, ..Manifest::default() };
    crate::target::warn_of_unread(&manifest.settings);
    let app: App = manifest.app().folder(&folder);
    let review = pixhop::tooling::review(&app, &name);
    manifest.title = review.game?.title;

    let inside = folder_inside(&folder, review.files.iter())?;
    let mut sources: BTreeMap<String, PathBuf> = BTreeMap::new();
    for path in &review.files {
        // A player's computer has no such path. The reader then looks for the file's name near the map.
        let is_absolute = Path::new(path).is_absolute();
        let place = if is_absolute {
            path.rsplit('/').next().unwrap_or(path).to_owned()
        } else {
            pixhop_formats::resolve(&inside, path)
        };
        let source = folder.join(path);
        if let Some(other) = sources.insert(place, source.clone())
            && disk::read_file(&other)? != disk::read_file(&source)?
        {
            let cause = format!("it would take the place of {}; move it into the game's folder", other.display());
            return Err(Error::new(cause).in_file(source.display()));
        }
    }
    if folder.join(ICON).is_file() {
        sources.entry(ICON.to_owned()).or_insert(folder.join(ICON));
    }
    let mut files = Vec::new();
    for (place, source) in sources {
        files.push((place, assets::read_one(&source)?));
    }
    manifest.map = format!("{inside}{name}");
    Ok(Game {
        name: crate::new::package_name(&manifest.title),
        title: manifest.title.clone(),
        folder,
        assets: manifest.assets(files),
    })
}

/// The map's folder as the export has it, with a slash at its end. It keeps as many of the folders above the map as the
/// paths go up through.
fn folder_inside<'a>(folder: &Path, paths: impl Iterator<Item = &'a String>) -> Result<String> {
    let steps_up = paths.map(|path| path.split('/').take_while(|&part| part == "..").count()).max().unwrap_or(0);
    let whole = folder.join(".").canonicalize().map_err(disk::failure(folder))?;
    let mut inside = String::new();
    for above in whole.ancestors().take(steps_up) {
        inside = format!("{}/{inside}", above.file_name().unwrap_or("top".as_ref()).display());
    }
    Ok(inside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_takes_just_the_files_that_are_used_and_plays_from_them_alone() {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        for (path, bytes) in crate::new::files_without_code("tiled", "Moon & <sun>") {
            // The maps lie apart from their tilesets, and the music is elsewhere altogether.
            let is_a_map = path.extension().is_some_and(|ending| ending == "tmx");
            let place = if is_a_map {
                "game/maps"
            } else if path.ends_with("music.ogg") {
                "tunes"
            } else {
                "game"
            };
            let mut bytes = bytes;
            if is_a_map {
                let music = home.join("tunes/music.ogg").display().to_string();
                let text = String::from_utf8(bytes).unwrap().replace("source=\"", "source=\"../");
                bytes = text.replace("hero.json", "../hero.json").replace("music.ogg", &music).into();
            }
            disk::write_file(&home.join(place).join(path), &bytes).unwrap();
        }
        let game = read(&home.join("game/maps/level2.tmx"), Vec::new()).unwrap();
        let has = |game: &Game, name: &str| game.assets.iter().any(|(path, _)| path == &format!("assets/{name}"));
        assert!(has(&game, "maps/level3.tmx") && has(&game, "tilesets/terrain.png"));
        assert!(!has(&game, "maps/level1.tmx") && !has(&game, "README.md") && !has(&game, "backdrops/day.png"));

        let game = read(&home.join("game/maps/level1.tmx"), Vec::new()).unwrap();
        assert_eq!((game.title.as_str(), game.name.as_str()), ("Moon & <sun>", "moon-sun"));
        for (path, bytes) in &game.assets {
            disk::write_file(&home.join("out").join(path), bytes).unwrap();
        }
        for folder in ["game", "tunes"] {
            std::fs::remove_dir_all(home.join(folder)).unwrap();
        }
        let review = pixhop::tooling::review(&App::new("").folder(home.join("out/assets")), "maps/level1.tmx");
        assert_eq!((review.game.unwrap().levels.len(), review.missing.len()), (3, 0));
        assert!(review.files.contains("music.ogg") && review.files.contains("hero.png"));
    }
}
