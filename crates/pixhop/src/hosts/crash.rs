//! Keeps hold of a live game's recording, so that it can still be reached after a panic.

use std::cell::RefCell;
use std::rc::Rc;

use crate::game_loop::{Playthrough, Recording};

thread_local! {
    static WATCHED: RefCell<Option<Rc<RefCell<Recording>>>> = const { RefCell::new(None) };
}

pub(super) struct Crash {
    /// The text of a replay that leads to the panic.
    pub replay: String,
    /// The tick in which the game panicked, or after which it did while drawing.
    #[cfg(not(target_arch = "wasm32"))]
    pub tick: u64,
    /// If a file changed on the way, the replay may take another course.
    #[cfg(not(target_arch = "wasm32"))]
    pub follows_a_reload: bool,
}

pub(super) fn watch(playthrough: &Playthrough) {
    WATCHED.set(playthrough.recording.clone());
}

/// There is none if the run was too long to be recorded.
pub(super) fn take() -> Option<Crash> {
    let recording = WATCHED.take()?;
    let recording = recording.try_borrow().ok().filter(|recording| !recording.is_full())?;
    let replay = recording.so_far();
    Some(Crash {
        replay: recording.text_of(&replay),
        #[cfg(not(target_arch = "wasm32"))]
        tick: replay.end,
        #[cfg(not(target_arch = "wasm32"))]
        follows_a_reload: recording.reloaded_at.is_some(),
    })
}
