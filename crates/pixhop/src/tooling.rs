//! What the `pixhop` command and the benchmarks need and no game does. This is not part of the stable API.

pub use crate::platform::flags::FLAGS;
pub use crate::platform::has_display;
use crate::session::Session;
use crate::{Game, Run};

/// Has the game fill the draw list, as the first half of a frame does.
pub fn fill_list(run: &mut Run<impl Game>) {
    run.session.fill_list(None, |canvas| canvas.game(&run.game));
}

/// Hands that list to the GPU without waiting for it. Returns the number of draw calls.
pub fn submit_to_gpu(run: &mut Run<impl Game>) -> Option<usize> {
    let Session { painter, list, services, .. } = &mut run.session;
    painter.on_gpu(|gpu| gpu.render(list, &services.assets.textures).map(|()| gpu.draw_calls()))
}

/// Draws a frame on the CPU, and returns about how many pixels had to be repainted.
pub fn repainted_pixels(run: &mut Run<impl Game>) -> usize {
    run.draw().session.painter.cpu().repainted_pixels()
}
