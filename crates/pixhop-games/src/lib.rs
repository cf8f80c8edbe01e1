//! The built-in games of pixhop. They use only the engine's public API, and are meant to be read and copied.

pub mod map;
pub mod platformer;
mod rabbit;

use include_dir::{Dir, include_dir};
use pixhop::App;

/// The names that `pixhop play` takes.
pub const NAMES: [&str; 1] = ["platformer"];

/// An app that carries the games' own art.
fn app(title: &str) -> App {
    static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
    // In a folder of their own, so that they never hide a user's files of the same names.
    App::new(title).embed(ASSETS.files().map(|file| (format!("built-in/{}", file.path().display()), file.contents())))
}

/// Whose art a game is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// The project's own.
    Own,
    /// That of the tutorials which the games come from, in the app's folder.
    Tutorial,
}

/// Compiles the README's game.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
