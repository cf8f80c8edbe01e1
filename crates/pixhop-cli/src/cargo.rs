//! Has Cargo build the game, and finds what it made or why it could not.

use std::io::{BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use pixhop::prelude::{Error, Result};
use serde_json::Value;

/// Which program of the project.
#[derive(clap::Args, Default, PartialEq)]
pub struct Program {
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

pub struct Built {
    pub name: String,
    pub program: PathBuf,
    /// The folder of its Cargo.toml.
    pub project: PathBuf,
}

pub enum Outcome {
    Built(Built),
    /// It has each of the compiler's errors in brief. They have been printed in full.
    Failed(Vec<String>),
}

fn cannot_run(command: &Command, error: &std::io::Error) -> Error {
    Error::new(format!("cannot run {}: {error}", command.get_program().display()))
}

/// What the command prints, or `None` if it runs and fails.
pub fn output_of(command: &mut Command) -> Result<Option<String>> {
    let output = command.output().map_err(|error| cannot_run(command, &error))?;
    if !output.status.success() {
        return Ok(None);
    }
    Ok(Some(String::from_utf8_lossy(&output.stdout).trim().to_owned()))
}

/// The folder of the nearest Cargo.toml. `advice` is added to the error if there is none.
pub fn project(advice: &str) -> Result<PathBuf> {
    let manifest = output_of(Command::new("cargo").args(["locate-project", "--message-format", "plain"]))?;
    let Some(manifest) = manifest else {
        let cause = "there is no Cargo.toml here; run this in a game's folder, which `pixhop new` makes";
        return Err(Error::new(format!("{cause}, or {advice}")));
    };
    Ok(Path::new(&manifest).with_file_name(""))
}

impl Program {
    /// `cargo` is a `cargo build` with any flags of the caller's own.
    pub fn build(&self, cargo: &mut Command) -> Result<Outcome> {
        for (flag, name) in [("bin", &self.bin), ("example", &self.example), ("package", &self.package)] {
            if let Some(name) = name {
                cargo.arg(format!("--{flag}={name}"));
            }
        }
        let format = if std::io::stderr().is_terminal() { "json-diagnostic-rendered-ansi" } else { "json" };
        cargo.arg(format!("--message-format={format}")).stdout(Stdio::piped());
        let mut child = cargo.spawn().map_err(|error| cannot_run(cargo, &error))?;
        let mut programs = Vec::new();
        let mut errors = Vec::new();
        for line in child.stdout.take().map(BufReader::new).into_iter().flat_map(BufRead::lines) {
            // A macro can print lines that are not Cargo's.
            let message: Value = line?.parse().unwrap_or_default();
            eprint!("{}", message["message"]["rendered"].as_str().unwrap_or_default());
            programs.extend(program_in(&message));
            errors.extend(error_in(&message["message"]));
        }
        if !child.wait()?.success() {
            return Ok(Outcome::Failed(errors));
        }
        if programs.len() != 1 {
            let names: Vec<String> = programs.into_iter().map(|program| program.name).collect();
            return Err(Error::new(format!(
                "expected one program, and there are {names:?}; choose with --bin or --example"
            )));
        }
        Ok(Outcome::Built(programs.remove(0)))
    }
}

/// The program that one of Cargo's messages reports, if it reports one.
fn program_in(message: &Value) -> Option<Built> {
    Some(Built {
        name: message["target"]["name"].as_str()?.to_owned(),
        program: message["executable"].as_str()?.into(),
        project: Path::new(message["manifest_path"].as_str()?).with_file_name(""),
    })
}

/// The place and the cause, if one of the compiler's messages is an error in the code.
fn error_in(message: &Value) -> Option<String> {
    if message["level"] != "error" {
        return None;
    }
    let span = message["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
    let mut text = format!("{}:{}: {}", span["file_name"].as_str()?, span["line_start"], message["message"].as_str()?);
    if let Some(label) = span["label"].as_str() {
        text += &format!(": {label}");
    }
    Some(text)
}
