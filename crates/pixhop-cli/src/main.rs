//! The `pixhop` command: arguments in, a library call, a message out.

mod cargo;
mod check;
mod dev;
mod engine_flags;
mod export;
mod files;
mod new;
mod play;
mod target;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// The command exits with this status when it cannot do what was asked.
const ERROR_STATUS: u8 = 2;

/// A 2D sprite game engine. With no command it opens the built-in games.
#[derive(Parser)]
#[command(
    name = "pixhop",
    version,
    after_help = "Examples:\n  pixhop play platformer\n  pixhop new mygame --template platformer"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    New(new::New),
    Dev(dev::Dev),
    Export(export::Export),
    Play(play::Play),
    Check(check::Check),
    Render(files::Render),
    Sheet(files::Sheet),
    Pack(files::Pack),
    /// Print a script that completes pixhop's arguments in your shell
    #[command(after_help = "Example:\n  pixhop completions bash > ~/.local/share/bash-completion/completions/pixhop")]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(status) => status,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(ERROR_STATUS)
        }
    }
}

fn run(cli: Cli) -> pixhop::Result<ExitCode> {
    match cli.command {
        None => play::welcome()?,
        Some(Command::Check(check)) => return check.run(),
        Some(Command::New(new)) => new.run()?,
        Some(Command::Dev(dev)) => dev.run()?,
        Some(Command::Export(export)) => export.run()?,
        Some(Command::Play(play)) => play.run()?,
        Some(Command::Render(render)) => render.run()?,
        Some(Command::Sheet(sheet)) => sheet.run()?,
        Some(Command::Pack(pack)) => pack.run()?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pixhop", &mut script);
            print(String::from_utf8_lossy(&script).trim_end())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints a result. A reader that stops early, as `head` does, is no error.
fn print(result: impl std::fmt::Display) -> pixhop::Result<()> {
    match writeln!(std::io::stdout(), "{result}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(pixhop::Error::new(error).in_file("standard output"))
        }
        _ => Ok(()),
    }
}
