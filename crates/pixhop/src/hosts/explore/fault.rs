//! Catches a game's panic without printing it, since finding a short way to one takes thousands more.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::hosts::platform::text_of_a_panic;
use crate::values::Result;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// A panic, or an error with which a game cannot go on.
#[derive(Clone)]
pub(super) struct Fault {
    /// Its file, line and column, if it is a panic.
    place: Option<String>,
    message: String,
    pub is_in_draw: bool,
}

impl Fault {
    /// The numbers in a panic's message may differ from one time to the next.
    pub fn is_like(&self, other: &Self) -> bool {
        self.place == other.place && (self.place.is_some() || self.message == other.message)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(out, "panic at {place}: {}", self.message),
            None => out.write_str(&self.message),
        }
    }
}

pub(super) fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T, Fault> {
    // The hook is for all threads, and the panics of other tests must still be printed.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if IS_CATCHING.get() {
                PLACE.set(panic.location().map(ToString::to_string));
            } else {
                usual_hook(panic);
            }
        }));
    });
    IS_CATCHING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(false);
    let place = PLACE.take();
    match outcome {
        Ok(Ok(result)) => Ok(result),
        Ok(Err(error)) => Err(Fault { place: None, message: error.to_string(), is_in_draw: false }),
        Err(panic) => Err(Fault { place, message: text_of_a_panic(&*panic).to_owned(), is_in_draw: false }),
    }
}
