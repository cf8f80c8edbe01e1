//! How a tick gets at the assets.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::media::Assets;

/// A run has assets of its own. The threads of a search take turns with theirs, which few ticks need.
pub(crate) enum AssetsAtHand<'a> {
    Own(&'a mut Assets),
    Shared(&'a Mutex<Assets>),
}

impl AssetsAtHand<'_> {
    #[inline]
    pub fn read<T>(&self, read: impl FnOnce(&Assets) -> T) -> T {
        let turn;
        read(match self {
            Self::Own(assets) => assets,
            Self::Shared(assets) => {
                turn = take_turn(assets);
                &turn
            }
        })
    }

    #[inline]
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Assets) -> T) -> T {
        let mut turn;
        change(match self {
            Self::Own(assets) => assets,
            Self::Shared(assets) => {
                turn = take_turn(assets);
                &mut turn
            }
        })
    }
}

/// A game's panic on another thread is passed on by that thread, so it need not be repeated here.
pub(crate) fn take_turn(assets: &Mutex<Assets>) -> MutexGuard<'_, Assets> {
    assets.lock().unwrap_or_else(PoisonError::into_inner)
}
