//! The first release saved one volume for everything. It counts until the player chooses another.

use pixhop::prelude::*;

// These are the names in the save.
const FIRST_VOLUME: &str = "volume";
const MUSIC: &str = "options.music";
const EFFECTS: &str = "options.effects";

const FULL_VOLUME: f64 = 100.0;

/// Sets the volumes of a menu that the game has made itself.
pub fn apply(setup: &Setup, menu: &mut PauseMenu) {
    if let Some(volume) = setup.saved(FIRST_VOLUME).map(as_heard) {
        menu.music_volume = setup.saved(MUSIC).unwrap_or(volume);
        menu.effects_volume = setup.saved(EFFECTS).unwrap_or(volume);
    }
}

/// Saves it where every pause menu looks when it is made. Returns whether that was needed.
pub fn save_as_options(tick: &mut Tick) -> bool {
    let Some(volume) = tick.saved(FIRST_VOLUME).map(as_heard) else { return false };
    let mut has_saved = false;
    for name in [MUSIC, EFFECTS] {
        if tick.saved::<i32>(name).is_none() {
            tick.save(name, volume);
            has_saved = true;
        }
    }
    has_saved
}

/// The first release counted the strength of the sound, and the options count how loud it seems.
fn as_heard(strength: u8) -> i32 {
    (f64::from(strength) * FULL_VOLUME).sqrt() as i32
}
