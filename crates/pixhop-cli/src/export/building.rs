//! Builds a game for players: for a page, or for a desktop.

use std::path::Path;
use std::process::Command;

use pixhop::prelude::{Error, Result};

use super::desktop::System;
use crate::cargo::{Built, Outcome, Program, output_of};

/// The engine leaves out the rewind if it is compiled with this variable set.
const WITHOUT_TOOLS: &str = "PIXHOP_WITHOUT_TOOLS";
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

/// What to build.
#[derive(clap::Args, Default)]
pub(super) struct Building {
    /// Let players rewind the game in F3's overlay, and save replays and GIFs of it
    #[arg(long)]
    pub rewind: bool,
    #[command(flatten)]
    pub program: Program,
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

impl Building {
    /// `folder` is in the project.
    pub fn for_the_desktop(&self, folder: &Path, system: System) -> Result<Built> {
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

    pub fn for_the_web(&self, folder: &Path) -> Result<Built> {
        require_target(WASM, "web")?;
        let mut cargo = Command::new("cargo");
        cargo.current_dir(folder).args(["build", "--profile", "web", "--target", WASM]);
        cargo.args(WEB_PROFILE.map(|setting| format!("--config=profile.web.{setting}")));
        add_rust_flag(&mut cargo, WASM, SIMD);
        self.build(&mut cargo)
    }

    fn build(&self, cargo: &mut Command) -> Result<Built> {
        if self.rewind {
            cargo.env_remove(WITHOUT_TOOLS);
        } else {
            cargo.env(WITHOUT_TOOLS, "1");
        }
        match self.program.build(cargo)? {
            Outcome::Built(built) => Ok(built),
            Outcome::Failed(_) => Err(Error::new("the game did not build; Cargo's messages are above")),
        }
    }
}
