//! A game's save, wherever the platform stores it. One that cannot be read is never written over.

use std::path::PathBuf;

use super::host::{notice, storage};
use crate::saves::{Saves, Unreadable};

pub(super) struct SaveFile(PathBuf);

impl SaveFile {
    pub fn of(game: &str) -> Option<Self> {
        Some(Self(storage::root()?.join("pixhop").join(game).join("save.txt")))
    }

    /// What is saved. `None` if there is a file that cannot be used or moved, and so must not be written over.
    pub fn load(&self) -> Option<Saves> {
        let stored = storage::read(&self.0)
            .inspect_err(|error| notice(format_args!("warning: {error}; nothing will be saved")))
            .ok()?;
        let Some(bytes) = stored else { return Some(Saves::default()) };
        let (path, cause) = match Saves::parse(&pixhop_formats::text(&bytes)) {
            Ok(saves) => return Some(saves),
            Err(cause) => (self.0.display(), cause),
        };
        let mut names = (1..1000).map(|number| self.0.with_extension(format!("damaged-{number}.txt")));
        let aside = names.find(|path| storage::read(path) == Ok(None))?;
        match cause {
            Unreadable::Damaged(cause) if storage::rename(&self.0, &aside) => {
                notice(format_args!("warning: {path}: {cause}; it has been set aside as {}", aside.display()));
                return Some(Saves::default());
            }
            Unreadable::Damaged(cause) => notice(format_args!("warning: {path}: {cause}; nothing will be saved")),
            Unreadable::Newer => {
                notice(format_args!("warning: {path}: it is from a newer pixhop; nothing will be saved"))
            }
        }
        None
    }

    /// Adds `changes` to the file as it is now, since another window may have written it. Returns whether it could.
    pub fn store(&self, changes: Saves) -> bool {
        let Some(mut saves) = self.load() else { return false };
        saves.0.extend(changes.0);
        storage::write(&self.0, saves.to_string().as_bytes())
            .inspect_err(|error| notice(format_args!("warning: cannot save: {error}")))
            .is_ok()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::process::{Command, Stdio};

    use super::*;

    fn saves(value: &str) -> Saves {
        Saves([("a", value), ("b", value)].map(|(name, value)| (name.to_owned(), value.to_owned())).into())
    }

    #[test]
    fn version_1_opens() {
        let opened = SaveFile(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/versions/save-1.txt").into());
        let saves = Saves::parse(&pixhop_formats::text(&std::fs::read(&opened.0).unwrap())).ok().unwrap();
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
        let file = SaveFile(folder.path().join("save.txt"));
        for (number, damaged) in [(1, "pixhop-save 1\na 1"), (2, "\0\0\0")] {
            std::fs::write(&file.0, damaged).unwrap();
            assert!(file.store(saves("new")) && file.load() == Some(saves("new")));
            assert_eq!(
                std::fs::read_to_string(folder.path().join(format!("save.damaged-{number}.txt"))).unwrap(),
                damaged
            );
        }
        std::fs::write(&file.0, "pixhop-save 2\n").unwrap();
        assert!(!file.store(saves("new")) && std::fs::read_to_string(&file.0).unwrap() == "pixhop-save 2\n");
    }

    /// It runs itself as the process to kill.
    #[test]
    fn killing_the_process_during_a_save_leaves_the_old_or_the_new_one() {
        let versions = ["x", "y"].map(|letter| saves(&letter.repeat(20_000)));
        if let Some(path) = std::env::var_os("PIXHOP_SAVE_UNTIL_KILLED") {
            eprint!("!");
            return versions
                .iter()
                .cycle()
                .take(5000)
                .for_each(|version| assert!(SaveFile(path.clone().into()).store(version.clone())));
        }
        let folder = tempfile::tempdir().unwrap();
        let file = SaveFile(folder.path().join("save.txt"));
        file.store(versions[0].clone());
        for round in 0..200 {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args(["killing_the_process", "--nocapture"]).env("PIXHOP_SAVE_UNTIL_KILLED", &file.0);
            let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
            child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            std::thread::sleep(std::time::Duration::from_micros(round * 40));
            child.kill().unwrap();
            child.wait().unwrap();
            assert!(versions.contains(&file.load().unwrap()), "round {round}");
        }
    }
}
