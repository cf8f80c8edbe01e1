//! Which release's rules a run is played by. A recording must play to the same end, even where the rules were wrong.
//!
//! `World::new()` and `Camera::new()` are not told which run they belong to. So a simulation sets its rules for the
//! thread while it calls the game, and whatever is made in that time keeps them as plain data.

use std::cell::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Rules {
    /// A map's shapes are only boxes and floor slopes, no near miss is forgiven, and a lagging camera shakes.
    FirstRelease,
    #[default]
    Today,
}

thread_local! {
    static IN_FORCE: Cell<Rules> = const { Cell::new(Rules::Today) };
}

/// Today's rules come back when this is dropped.
pub(crate) struct OlderRules;

impl Rules {
    pub fn in_force() -> Self {
        IN_FORCE.get()
    }

    #[inline]
    #[must_use]
    pub fn put_in_force(self) -> Option<OlderRules> {
        if self == Self::Today {
            return None;
        }
        IN_FORCE.set(self);
        Some(OlderRules)
    }
}

impl Drop for OlderRules {
    fn drop(&mut self) {
        IN_FORCE.set(Rules::Today);
    }
}
