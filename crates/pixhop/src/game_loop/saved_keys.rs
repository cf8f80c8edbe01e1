//! The keys that a player has chosen, as they are kept in a save.

use super::Saves;
use super::lines::tidy_name;
use crate::values::{Bindings, Event, Input, Key, system};

/// This stands in place of an action's keys once the player has put them back, so that they follow the game's again.
pub(super) const USUAL: &str = "usual";
/// What is printed on the player's keys is saved under this name, since it can be learnt only when they are pressed.
pub(super) const PRINTED: &str = "printed_on_keys";

/// The name under which an action's keys are saved.
pub(super) fn name(action: &str) -> String {
    tidy_name(&format!("keys.{action}"))
}

pub(super) fn text(keys: &[Key]) -> String {
    let names: Vec<&str> = keys.iter().map(|key| key.name()).collect();
    names.join(" ")
}

/// Gives each action the keys that are saved for it.
pub(super) fn bind(bindings: &mut Bindings, usual: &Bindings, saves: &Saves) {
    for before in usual.all() {
        let Some(saved) = saves.0.get(&name(before.action)) else { continue };
        if saved.eq_ignore_ascii_case(USUAL) {
            bindings.bind(before.action, &before.keys);
            continue;
        }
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

pub(super) fn printed_text(input: &Input) -> String {
    let pairs: Vec<String> = input.printed_keys().map(|(key, letter)| format!("{}={letter}", key.name())).collect();
    pairs.join(" ")
}

/// Gives the keys the names that are saved for them.
pub(super) fn name_keys(input: &mut Input, saves: &Saves) {
    let Some(saved) = saves.0.get(PRINTED) else { return };
    for (key, letter) in saved.split_whitespace().filter_map(Key::with_print) {
        input.apply(Event::Printed(key, letter));
    }
}
