//! What the `pixhop` command and the benchmarks need and no game does. This is not part of the stable API.

#[cfg(not(target_arch = "wasm32"))]
use super::Run;
pub use super::flags::FLAGS;
#[cfg(not(target_arch = "wasm32"))]
pub use super::platform::{dev::words as dev, has_display, icon::icon};
#[cfg(not(target_arch = "wasm32"))]
pub use super::windowless::Windowless;
use crate::game_loop::App;
#[cfg(not(target_arch = "wasm32"))]
use crate::game_loop::Game;
#[cfg(feature = "map-game")]
pub use crate::kits::map_game::review::{PROPERTIES, Review, Summary, read_file, review, role_names, skip_title};
#[cfg(feature = "map-game")]
pub use crate::kits::map_game::suggesting::{Suggestion, describe, suggest};

/// Has the game fill the draw list, as the first half of a frame does.
#[cfg(not(target_arch = "wasm32"))]
pub fn fill_list(run: &mut Run<impl Game>) {
    run.fill_list(run.playthrough.size(), None);
}

/// Hands that list to the GPU without waiting for it. Returns the number of draw calls.
#[cfg(not(target_arch = "wasm32"))]
pub fn submit_to_gpu(run: &mut Run<impl Game>) -> Option<usize> {
    run.painter.on_gpu(&run.playthrough.assets.textures, |gpu| Ok(gpu.draw_calls()))
}

/// Draws a frame on the CPU, and returns about how many pixels had to be repainted.
#[cfg(not(target_arch = "wasm32"))]
pub fn repainted_pixels(run: &mut Run<impl Game>) -> usize {
    run.draw().painter.cpu().repainted_pixels()
}

/// Plays the game that `build` makes of the map at `path`, and checks that map each time it is saved.
#[cfg(all(feature = "map-game", not(target_arch = "wasm32")))]
pub fn play_and_check(
    app: App,
    path: &str,
    build: impl FnMut(&mut crate::game_loop::Setup) -> crate::values::Result<Box<dyn Game>> + 'static,
) -> crate::values::Result<()> {
    let check = super::overlay::map_check::MapCheck::new(&app, path);
    super::platform::run_with(app, Box::new(build), Some(Box::new(check)))
}

/// Says what goes between the program's name and the flags, for the command that a crash prints.
pub fn played_by(mut app: App, command: Vec<String>) -> App {
    app.command = command;
    app
}
