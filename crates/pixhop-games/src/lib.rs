//! The built-in games of pixhop. They use only the engine's public API, and are meant to be read and copied.

mod hud;
pub mod map;
pub mod platformer;
mod rabbit;
pub mod runner;
pub mod tower;

use include_dir::{Dir, include_dir};
use pixhop::{App, Assets, Backdrop, Result};

/// The names that `pixhop play` takes.
pub const NAMES: [&str; 3] = ["platformer", "tower", "runner"];

/// An app that carries the games' own art.
fn app(title: &str) -> App {
    static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
    // In a folder of their own, so that they never hide a user's files of the same names.
    App::new(title).embed(ASSETS.files().map(|file| (format!("built-in/{}", file.path().display()), file.contents())))
}

/// The sky, mountains and hills of `day` or `dusk`.
fn landscape(assets: &mut Assets, time: &str) -> Result<Vec<Backdrop>> {
    let layer = |(name, speed)| Ok(Backdrop::new(assets.image(&format!("built-in/{time}-{name}.png"))?, speed));
    [("sky", 0.0), ("far", 1.0 / 9.0), ("near", 1.0 / 3.0)].into_iter().map(layer).collect()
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
