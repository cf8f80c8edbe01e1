//! Which keys a game asks about by themselves, and not as actions. A page keeps those from the browser, and a touch
//! screen has buttons for them. `Input` is only read, so the notes are kept for the thread.

use std::cell::Cell;

use super::Key;

thread_local! {
    static ASKED: Cell<u128> = const { Cell::new(0) };
}

pub(super) fn note(key: Key) {
    ASKED.set(ASKED.get() | key.bit());
}

/// One bit for each key that has been asked about since the last call.
pub(crate) fn take_keys_asked_about() -> u128 {
    ASKED.take()
}
