//! Which keys a game uses. A page must keep those, such as the wheel and Tab, from the browser, and leave it the rest.

use std::cell::Cell;

use super::{Input, Key};

thread_local! {
    /// One bit for each key that the game has asked about by itself, and not as an action.
    static ASKED: Cell<u128> = const { Cell::new(0) };
}

pub(super) fn note(key: Key) {
    ASKED.set(ASKED.get() | key.bit());
}

impl Input {
    pub(crate) fn is_used(&self, key: Key) -> bool {
        ASKED.get() & key.bit() != 0 || self.bindings.all().iter().any(|binding| binding.bits & key.bit() != 0)
    }
}
