//! The files that a build is made from, and whether any has been saved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

const ENDINGS: [&str; 2] = ["rs", "toml"];
/// Cargo puts this file in the folder that it builds in, whatever that is called.
const SIGN_OF_A_CACHE: &str = "CACHEDIR.TAG";

pub(super) struct Sources {
    project: PathBuf,
    /// Those that the compiler has read, which may be included files or lie outside the project.
    read: BTreeSet<PathBuf>,
    times: BTreeMap<PathBuf, Option<SystemTime>>,
}

pub(super) fn time_of(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn is_a_cache(folder: &Path) -> bool {
    folder.join(SIGN_OF_A_CACHE).exists()
}

/// Editors keep their own copies of a file under hidden names.
fn is_passed_over(entry: &DirEntry) -> bool {
    let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
    is_hidden || entry.file_type().is_dir() && is_a_cache(entry.path())
}

impl Sources {
    pub fn of(project: PathBuf) -> Self {
        Self { project, read: BTreeSet::new(), times: BTreeMap::new() }
    }

    /// It is true the first time.
    pub fn have_changed(&mut self) -> bool {
        let mut paths = self.read.clone();
        for entry in WalkDir::new(&self.project).into_iter().filter_entry(|entry| !is_passed_over(entry)).flatten() {
            if entry.path().extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending == *known)) {
                paths.insert(entry.into_path());
            }
        }
        let times = paths.into_iter().map(|path| (path.clone(), time_of(&path))).collect();
        std::mem::replace(&mut self.times, times) != self.times
    }

    /// Cargo lists them beside the program, as a rule for `make`.
    pub fn add_those_of(&mut self, program: &Path) {
        let rule = std::fs::read_to_string(program.with_extension("d")).unwrap_or_default();
        for path in files_in(&rule) {
            // What a build writes for itself must not set off another.
            if !self.read.contains(&path) && !path.ancestors().any(is_a_cache) {
                self.times.entry(path.clone()).or_insert_with(|| time_of(&path));
                self.read.insert(path);
            }
        }
    }
}

/// A space that is part of a name has a backslash before it.
fn files_in(rule: &str) -> Vec<PathBuf> {
    let files = rule.split_once(": ").map_or("", |(_, files)| files);
    files.replace("\\ ", "\0").split_whitespace().map(|path| path.replace('\0', " ").into()).collect()
}

#[test]
fn saving_a_source_or_an_included_file_is_a_change_and_a_build_is_none() {
    let home = tempfile::Builder::new().prefix("my game").tempdir().unwrap();
    let write = |path: &str, seconds: u64| {
        pixhop_formats::disk::write_file(&home.path().join(path), b"").unwrap();
        let file = std::fs::File::options().write(true).open(home.path().join(path)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(seconds)).unwrap();
    };
    for path in ["Cargo.toml", "src/main.rs", "src/words.txt", "out/CACHEDIR.TAG", "out/made.rs"] {
        write(path, 1);
    }
    let mut sources = Sources::of(home.path().to_owned());
    assert!(sources.have_changed());
    let folder = home.path().display().to_string().replace(' ', "\\ ");
    let rule = format!("{folder}/out/game: {folder}/src/words.txt {folder}/out/made.rs\n");
    std::fs::write(home.path().join("out/game.d"), rule).unwrap();
    sources.add_those_of(&home.path().join("out/game"));
    for (path, is_a_change) in [
        ("out/made.rs", false),
        ("assets/hero.png", false),
        ("src/.#main.rs", false),
        ("src/main.rs", true),
        ("src/new.rs", true),
        ("src/words.txt", true),
    ] {
        write(path, 2);
        assert_eq!(sources.have_changed(), is_a_change, "{path}");
    }
}
