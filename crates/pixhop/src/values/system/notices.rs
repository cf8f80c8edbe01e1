//! What the user is told, apart from the results.

use std::cell::Cell;
use std::fmt::Display;

#[cfg(not(target_arch = "wasm32"))]
use super::desktop::show_notice;
#[cfg(target_arch = "wasm32")]
use super::web::show_notice;

thread_local! {
    static IS_QUIET: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn notice(message: impl Display) {
    if !IS_QUIET.get() {
        show_notice(message);
    }
}

/// For work that is done over again, and would only repeat what the user has been told.
pub(crate) fn without_notices<T>(work: impl FnOnce() -> T) -> T {
    let was_quiet = IS_QUIET.replace(true);
    let result = work();
    IS_QUIET.set(was_quiet);
    result
}
