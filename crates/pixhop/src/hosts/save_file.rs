//! A game's save, wherever the platform stores it. One that cannot be read is never written over.

use std::path::PathBuf;

use super::platform::storage;
use crate::game_loop::{SaveChanges, Saves, Unreadable};
use crate::values::system::notice;
use crate::values::{Error, Result};

const MOST_DAMAGED_COPIES: u32 = 999;

pub(super) struct SaveFile {
    path: PathBuf,
    /// A write that fails is tried again, and its warning must not be repeated.
    last_warning: String,
}

impl SaveFile {
    pub fn of(game: &str) -> Option<Self> {
        Some(Self::at(storage::root()?.join("pixhop").join(game).join("save.txt")))
    }

    fn at(path: PathBuf) -> Self {
        Self { path, last_warning: String::new() }
    }

    fn warn(&mut self, warning: String) {
        if warning != self.last_warning {
            notice(format_args!("warning: {warning}"));
            self.last_warning = warning;
        }
    }

    /// What is saved. `None` if there is a file that cannot be used or moved, and so must not be written over.
    pub fn load(&mut self) -> Option<Saves> {
        let saves = self.read();
        if let Err(error) = &saves {
            self.warn(format!("{error}; nothing is being saved"));
        }
        saves.ok()
    }

    fn read(&mut self) -> Result<Saves> {
        let Some(bytes) = storage::read(&self.path)? else { return Ok(Saves::default()) };
        let error = match Saves::parse(&pixhop_formats::text(&bytes)) {
            Ok(saves) => return Ok(saves),
            Err(Unreadable::Newer) => return Err(Error::new("it is from a newer pixhop").in_file(self.path.display())),
            Err(Unreadable::Damaged(cause)) => Error::new(cause).in_file(self.path.display()),
        };
        let mut names =
            (1..=MOST_DAMAGED_COPIES).map(|number| self.path.with_extension(format!("damaged-{number}.txt")));
        let Some(aside) = names.find(|path| storage::read(path) == Ok(None)) else { return Err(error) };
        if !storage::rename(&self.path, &aside) {
            return Err(error);
        }
        self.warn(format!("{error}; it has been set aside as {}", aside.display()));
        Ok(Saves::default())
    }

    /// Adds `changes` to the file as it is now, since another window may have written it. Returns whether it could.
    pub fn store(&mut self, changes: &SaveChanges) -> bool {
        let _turn = storage::wait_for_turn(&self.path);
        let Some(mut saves) = self.load() else { return false };
        changes.apply_to(&mut saves);
        let outcome = storage::write(&self.path, saves.to_string().as_bytes());
        if let Err(error) = &outcome {
            self.warn(format!("cannot save: {error}"));
        }
        outcome.is_ok()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::process::{Command, Stdio};

    use super::*;
    use crate::game_loop::{Keep, read_number};

    const HIGHEST: Keep = Keep::Highest(read_number::<u32>);
    const LOWEST: Keep = Keep::Lowest(read_number::<u32>);

    fn saves(value: &str) -> Saves {
        Saves([("a", value), ("b", value)].map(|(name, value)| (name.to_owned(), value.to_owned())).into())
    }

    fn changes_to(saves: &Saves) -> SaveChanges {
        let mut changes = SaveChanges::default();
        for (name, value) in &saves.0 {
            changes.add(name, value, Keep::Newest);
        }
        changes
    }

    fn best(steps: &[(u32, Keep)]) -> SaveChanges {
        let mut changes = SaveChanges::default();
        for &(score, keep) in steps {
            changes.add("best", &score.to_string(), keep);
        }
        changes
    }

    #[test]
    fn a_value_that_is_forgotten_leaves_the_file_unless_it_is_saved_again() {
        const NOTHING: Keep = Keep::Nothing(Saves::remove);
        let folder = tempfile::tempdir().unwrap();
        let mut file = SaveFile::at(folder.path().join("save.txt"));
        for (steps, kept) in [
            (&[(30, HIGHEST)][..], Some(30)),
            (&[(0, NOTHING), (5, HIGHEST)], Some(5)),
            (&[(7, Keep::Newest), (0, NOTHING)], None),
        ] {
            assert!(file.store(&best(steps)));
            assert_eq!(file.load().unwrap().get("best"), kept);
        }
    }

    #[test]
    fn a_best_score_is_replaced_only_by_a_better_one_or_on_purpose() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = SaveFile::at(folder.path().join("save.txt"));
        for (steps, kept) in [
            (&[(30, HIGHEST)][..], 30),
            (&[(5, HIGHEST), (6, HIGHEST)], 30),
            (&[(100, HIGHEST)], 100),
            (&[(0, Keep::Newest), (4, HIGHEST)], 4),
            (&[(10, LOWEST)], 4),
            (&[(3, LOWEST)], 3),
        ] {
            assert!(file.store(&best(steps)));
            assert_eq!(file.load().unwrap().get("best"), Some(kept));
        }
    }

    #[test]
    fn windows_that_save_at_the_same_moment_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game/save.txt");
        std::thread::scope(|threads| {
            for window in 0..4 {
                let mut file = SaveFile::at(path.clone());
                threads.spawn(move || {
                    for round in 0..10 {
                        let value = Saves([(format!("{window}.{round}"), "1".to_owned())].into());
                        assert!(file.store(&changes_to(&value)));
                    }
                });
            }
        });
        assert_eq!(SaveFile::at(path).load().unwrap().0.len(), 40);
    }

    #[test]
    fn version_1_opens() {
        let opened = SaveFile::at(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/versions/save-1.txt").into());
        let saves = Saves::parse(&pixhop_formats::text(&std::fs::read(&opened.path).unwrap())).ok().unwrap();
        assert_eq!(saves.0.values().collect::<Vec<_>>(), ["120", "Z PadSouth", "Ann \"B\"\n# c"]);
    }

    #[test]
    fn any_line_end_gives_the_same_save() {
        for end in ["\n", "\r\n", "\r"] {
            assert_eq!(Saves::parse(&saves("7").to_string().replace('\n', end)).ok(), Some(saves("7")));
        }
    }

    #[test]
    fn a_damaged_save_is_set_aside_and_a_newer_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = SaveFile::at(folder.path().join("save.txt"));
        for (number, damaged) in [(1, "pixhop-save 1\na 1"), (2, "\0\0\0")] {
            std::fs::write(&file.path, damaged).unwrap();
            assert!(file.store(&changes_to(&saves("new"))) && file.load() == Some(saves("new")));
            assert_eq!(
                std::fs::read_to_string(folder.path().join(format!("save.damaged-{number}.txt"))).unwrap(),
                damaged
            );
        }
        std::fs::write(&file.path, "pixhop-save 2\n").unwrap();
        assert!(
            !file.store(&changes_to(&saves("new")))
                && std::fs::read_to_string(&file.path).unwrap() == "pixhop-save 2\n"
        );
    }

    #[test]
    fn a_save_that_could_not_be_written_can_be_tried_again() {
        let folder = tempfile::tempdir().unwrap();
        let obstacle = folder.path().join("game");
        let mut file = SaveFile::at(obstacle.join("save.txt"));
        std::fs::write(&obstacle, "").unwrap();
        assert!(!file.store(&changes_to(&saves("7"))));
        std::fs::remove_file(&obstacle).unwrap();
        assert!(file.store(&changes_to(&saves("7"))) && file.load() == Some(saves("7")));
    }

    /// It runs itself as the process to kill.
    #[test]
    fn killing_the_process_during_a_save_leaves_the_old_or_the_new_one() {
        let versions = ["x", "y"].map(|letter| saves(&letter.repeat(20_000)));
        if let Some(path) = std::env::var_os("PIXHOP_SAVE_UNTIL_KILLED") {
            eprint!("!");
            for version in versions.iter().cycle().take(5000) {
                assert!(SaveFile::at(path.clone().into()).store(&changes_to(version)));
            }
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let mut file = SaveFile::at(folder.path().join("save.txt"));
        file.store(&changes_to(&versions[0]));
        for round in 0..200 {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args(["killing_the_process", "--nocapture"]).env("PIXHOP_SAVE_UNTIL_KILLED", &file.path);
            let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
            child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            std::thread::sleep(std::time::Duration::from_micros(round * 40));
            child.kill().unwrap();
            child.wait().unwrap();
            assert!(versions.contains(&file.load().unwrap()), "round {round}");
        }
    }
}
