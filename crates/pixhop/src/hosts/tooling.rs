//! What the `pixhop` command and the benchmarks need and no game does. This is not part of the stable API.

use super::Run;
pub use super::flags::FLAGS;
pub use super::platform::has_display;
pub use super::platform::icon::icon;
use crate::game_loop::Game;

/// Has the game fill the draw list, as the first half of a frame does.
pub fn fill_list(run: &mut Run<impl Game>) {
    run.fill_list(run.playthrough.size(), None);
}

/// Hands that list to the GPU without waiting for it. Returns the number of draw calls.
pub fn submit_to_gpu(run: &mut Run<impl Game>) -> Option<usize> {
    run.painter.on_gpu(&run.playthrough.assets.textures, |gpu| Ok(gpu.draw_calls()))
}

/// Draws a frame on the CPU, and returns about how many pixels had to be repainted.
pub fn repainted_pixels(run: &mut Run<impl Game>) -> usize {
    run.draw().painter.cpu().repainted_pixels()
}
