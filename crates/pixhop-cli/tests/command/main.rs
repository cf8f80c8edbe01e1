//! The `pixhop` command, run as a user runs it.

mod check;
mod files;
mod guesses;
mod play;
mod projects;

use std::process::Command;

/// An empty folder to run the command in, with no display.
struct Shell(tempfile::TempDir);

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with_fixtures() -> Self {
        Self::with_files_of("fixtures")
    }

    /// With a copy of the files in one of the engine's test folders.
    fn with_files_of(folder: &str) -> Self {
        let shell = Self::new();
        for entry in std::fs::read_dir(format!("{}/../pixhop/tests/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let entry = entry.unwrap();
            if entry.path().is_file() {
                shell.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
            }
        }
        shell
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn run(&self, args: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pixhop"));
        command.args(args.split_whitespace()).current_dir(&self.0).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Returns what it printed.
    #[track_caller]
    fn succeeds(&self, args: &str) -> String {
        let outcome = self.run(args);
        assert_eq!(outcome.code, 0, "{}", outcome.err);
        outcome.out
    }

    #[track_caller]
    fn refuses(&self, args: &str, message: &str) {
        let outcome = self.run(args);
        assert!(outcome.code == 2 && outcome.err.contains(message), "exit {}: {}", outcome.code, outcome.err);
    }
}
