//! Recordings that were made by a release still play, with every checksum as it was. See `tests/recordings`.

use std::path::{Path, PathBuf};

use pixhop::prelude::*;
use pixhop_games::{Look, NAMES, map};

fn paths_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Everything in the folder of this name, from every release.
fn of_every_release(kind: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for release in paths_in(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recordings")) {
        if release.is_dir() {
            paths.extend(paths_in(release.join(kind)));
        }
    }
    paths
}

fn assert_plays<G: Game>(app: App, recording: &Path, build: impl FnMut(&mut Setup) -> Result<G> + 'static) {
    let text = std::fs::read_to_string(recording).unwrap();
    assert!(text.contains("\ncheck 1 "), "{} has no checksums, so it would prove nothing", recording.display());
    let run = app.replay(recording, build).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(text.lines().last(), Some(format!("end {}", run.ticks()).as_str()));
}

#[test]
fn those_of_the_built_in_games_play_to_the_same_end() {
    let recordings = of_every_release("games");
    for name in NAMES.into_iter().chain(["menu"]) {
        let is_of_this_game = |path: &&PathBuf| path.file_name().unwrap().to_string_lossy().starts_with(name);
        let own: Vec<&PathBuf> = recordings.iter().filter(is_of_this_game).collect();
        assert!(!own.is_empty(), "{name} has no recording");
        for recording in own {
            assert_plays(pixhop_games::app(name), recording, move |setup| pixhop_games::start(setup, name, Look::Own));
        }
    }
}

#[test]
fn those_of_every_kind_of_map_play_to_the_same_end() {
    for folder in of_every_release("maps") {
        let files = paths_in(&folder);
        let map = files.iter().find(|path| path.file_stem().unwrap() == "map").unwrap();
        let is_a_recording = |path: &&PathBuf| path.extension().is_some_and(|ending| ending == "replay");
        let recordings: Vec<&PathBuf> = files.iter().filter(is_a_recording).collect();
        assert!(!recordings.is_empty(), "{} has no recording", folder.display());
        for recording in recordings {
            let name = map.file_name().unwrap().to_string_lossy().into_owned();
            assert_plays(map::app(&name).folder(&folder), recording, move |setup| map::start(setup, &name));
        }
    }
}
