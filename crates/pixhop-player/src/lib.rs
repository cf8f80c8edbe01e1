//! What a published game is made of, for the `pixhop` command and for the studio. This crate has no stable API.
//!
//! The player is one program for every game that is only maps. In a browser it is also the studio's worker.

pub mod archive;
mod manifest;
pub mod page;
pub mod studio;
#[cfg(target_arch = "wasm32")]
mod worker;

pub use manifest::Manifest;
use pixhop::prelude::*;

/// Each file is a path with `/` between its parts, and its bytes.
pub type Files = Vec<(String, Vec<u8>)>;

/// Plays the game that the manifest in `assets` describes.
pub fn run() {
    #[cfg(target_arch = "wasm32")]
    if worker::is_in_a_worker() {
        return worker::report_panics();
    }
    match Manifest::of_this_game() {
        Ok(manifest) => manifest.app().run(move |setup| start(setup, &manifest)),
        // The app shows the error in whatever way suits the platform.
        Err(error) => App::new("pixhop").run(move |_| Err::<MapGame, _>(error.clone())),
    }
}

fn start(setup: &mut Setup, manifest: &Manifest) -> Result<Box<dyn Game>> {
    let game = MapGame::new(setup, &manifest.map)?;
    #[cfg(target_arch = "wasm32")]
    if manifest.is_preview {
        return Ok(Box::new(worker::Preview::new(game)));
    }
    Ok(Box::new(game))
}
