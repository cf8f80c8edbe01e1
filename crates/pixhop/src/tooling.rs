//! What the `pixhop` command and the benchmarks need and no game does. This is not part of the stable API.

pub use crate::platform::flags::FLAGS;
pub use crate::platform::has_display;
use crate::{Game, Run};

/// The CPU's part of a frame on the GPU, for a benchmark. Returns the number of draw calls.
pub fn submit_to_gpu(run: &mut Run<impl Game>) -> Option<usize> {
    let session = &mut run.session;
    session.record(None, |canvas| run.game.draw(canvas));
    session
        .painter
        .on_gpu(|gpu| gpu.render(&session.list, &session.services.assets.textures).map(|()| gpu.draw_calls()))
}
