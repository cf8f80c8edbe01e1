//! Has Cargo build the game, and finds what it made.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use pixhop::prelude::{Error, Result};
use serde_json::Value;

use super::desktop::System;

const WASM: &str = "wasm32-unknown-unknown";
const SIMD: &str = "-Ctarget-feature=+simd128";
/// Windows can be built for from anywhere with this target, and MinGW's linker.
const WINDOWS: &str = "x86_64-pc-windows-gnu";
const MINGW: &str = "x86_64-w64-mingw32-gcc";
/// With Microsoft's linker, a program would otherwise need the Visual C runtime, which not every player has.
const OWN_C_RUNTIME: &str = "-Ctarget-feature=+crt-static";

/// These settings make a game small to download, and keep the renderer at full speed.
const WEB_PROFILE: [&str; 7] = [
    r#"inherits="release""#,
    r#"opt-level="z""#,
    "lto=true",
    "codegen-units=1",
    r#"panic="abort""#,
    r#"strip="debuginfo""#,
    "package.pixhop-raster.opt-level=3",
];

/// Which program of the project.
#[derive(clap::Args, Default, PartialEq)]
pub(super) struct Program {
    /// Which program, if the project has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// An example, instead of a program
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// Which package of a workspace
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
}

pub(super) struct Built {
    pub name: String,
    pub program: PathBuf,
    /// The folder of its Cargo.toml.
    pub project: PathBuf,
}

/// What the command prints, or `None` if it runs and fails.
fn output_of(command: &mut Command) -> Result<Option<String>> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| Error::new(format!("cannot run {program}: {error}")))?;
    if !output.status.success() {
        return Ok(None);
    }
    Ok(Some(String::from_utf8_lossy(&output.stdout).trim().to_owned()))
}

/// The folder of the nearest Cargo.toml.
pub(super) fn project() -> Result<PathBuf> {
    let manifest = output_of(Command::new("cargo").args(["locate-project", "--message-format", "plain"]))?;
    let Some(manifest) = manifest else {
        return Err(Error::new(
            "there is no Cargo.toml here; run this in a game's folder, which `pixhop new` makes, or name a map after it",
        ));
    };
    Ok(Path::new(&manifest).with_file_name(""))
}

fn require_target(target: &str, what: &str) -> Result<()> {
    let library = output_of(Command::new("rustc").args(["--print", "target-libdir", "--target", target]))?;
    if library.is_some_and(|folder| Path::new(&folder).is_dir()) {
        return Ok(());
    }
    Err(Error::new(format!("Rust's {what} target is missing; add it with `rustup target add {target}`")))
}

/// Has the compiler take a flag, besides those that the user gives for that target. `target` is a target's name or a `cfg`.
fn add_rust_flag(cargo: &mut Command, target: &str, flag: &str) {
    // The variable, where it is set, replaces every flag of the configuration.
    match std::env::var("RUSTFLAGS") {
        Ok(flags) => cargo.env("RUSTFLAGS", format!("{flags} {flag}")),
        Err(_) => cargo.arg(format!(r#"--config=target.'{target}'.rustflags=["{flag}"]"#)),
    };
}

impl Program {
    /// `folder` is in the project.
    pub fn build_for_desktop(&self, folder: &Path, system: System) -> Result<Built> {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(folder).args(["build", "--release"]);
        if cfg!(windows) {
            add_rust_flag(&mut cargo, "cfg(windows)", OWN_C_RUNTIME);
        }
        if system == System::THIS_ONE {
            return self.build(&mut cargo);
        }
        if system != System::Windows {
            let name = system.name();
            return Err(Error::new(format!("a game for {name} must be exported on that system; try `export web`")));
        }
        require_target(WINDOWS, "Windows")?;
        if output_of(Command::new(MINGW).arg("--version")).is_err() {
            return Err(Error::new(format!("{MINGW} is missing; install the package mingw-w64, as with apt or brew")));
        }
        // MinGW leaves a table of names at the end of the program, where the icon is to go.
        self.build(cargo.args(["--target", WINDOWS, "--config=profile.release.strip=true"]))
    }

    pub fn build_for_web(&self, folder: &Path) -> Result<Built> {
        require_target(WASM, "web")?;
        let mut cargo = Command::new("cargo");
        cargo.current_dir(folder).args(["build", "--profile", "web", "--target", WASM]);
        cargo.args(WEB_PROFILE.map(|setting| format!("--config=profile.web.{setting}")));
        add_rust_flag(&mut cargo, WASM, SIMD);
        self.build(&mut cargo)
    }

    fn build(&self, cargo: &mut Command) -> Result<Built> {
        for (flag, name) in [("bin", &self.bin), ("example", &self.example), ("package", &self.package)] {
            if let Some(name) = name {
                cargo.arg(format!("--{flag}={name}"));
            }
        }
        let messages = output_of(cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit()))?;
        let messages = messages.ok_or_else(|| Error::new("the game did not build; Cargo's messages are above"))?;
        let mut programs: Vec<Built> = messages.lines().filter_map(program_in).collect();
        if programs.len() != 1 {
            let names: Vec<String> = programs.into_iter().map(|program| program.name).collect();
            return Err(Error::new(format!(
                "expected one program, and there are {names:?}; choose with --bin or --example"
            )));
        }
        Ok(programs.remove(0))
    }
}

/// The program that one line of Cargo's messages reports, if it reports one.
fn program_in(line: &str) -> Option<Built> {
    let message: Value = line.parse().ok()?;
    Some(Built {
        name: message["target"]["name"].as_str()?.to_owned(),
        program: message["executable"].as_str()?.into(),
        project: Path::new(message["manifest_path"].as_str()?).with_file_name(""),
    })
}
