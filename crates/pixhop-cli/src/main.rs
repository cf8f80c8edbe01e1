//! The `pixhop` command: arguments in, a library call, a message out.

mod engine_flags;
mod play;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A 2D sprite game engine. With no command it opens the built-in games.
#[derive(Parser)]
#[command(name = "pixhop", version, after_help = "Example:\n  pixhop play platformer")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        None => play::welcome(),
        Some(Command::Play(play)) => play.run(),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
