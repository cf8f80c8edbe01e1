//! The keys that a player has chosen, as they are kept in a save.

use super::Saves;
use super::lines::tidy_name;
use crate::values::{Bindings, Key, system};

/// The name under which an action's keys are saved.
pub(super) fn name(action: &str) -> String {
    tidy_name(&format!("keys.{action}"))
}

pub(super) fn text(keys: &[Key]) -> String {
    let names: Vec<&str> = keys.iter().map(|key| key.name()).collect();
    names.join(" ")
}

/// Gives each action the keys that are saved for it.
pub(super) fn bind(bindings: &mut Bindings, saves: &Saves) {
    for before in bindings.clone().all() {
        let Some(saved) = saves.0.get(&name(before.action)) else { continue };
        let mut keys: Vec<Key> = saved.split_whitespace().filter_map(Key::named).collect();
        // The unknown key may be from a newer pixhop, or a slip. Either way the player must still be able to play.
        if let Some(unknown) = saved.split_whitespace().find(|word| Key::named(word).is_none()) {
            system::notice(format_args!("warning: the save gives {} the unknown key {unknown}", before.action));
            let known = keys.clone();
            for &key in &before.keys {
                if known.iter().all(|known| known.device() != key.device()) {
                    keys.push(key);
                }
            }
        }
        bindings.bind(before.action, &keys);
    }
}
