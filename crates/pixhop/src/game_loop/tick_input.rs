//! What a game can ask of its input: other keys for its actions, touch buttons, and typed text.

use super::{Tick, Typing, saved_keys};
use crate::values::{Key, Rect};

impl Tick<'_> {
    /// Gives one of the game's actions these keys instead of its own, and saves that.
    #[track_caller]
    pub fn bind(&mut self, action: &'static str, keys: &[Key]) {
        let action = self.input.actions()[self.input.action_index(action)];
        self.memory_mut().bindings.bind(action, keys);
        self.save(&saved_keys::name(action), saved_keys::text(keys));
    }

    /// Gives an action this key in place of those on the same keyboard or gamepad, and saves that. It keeps its buttons
    /// on the other devices, and Escape or Start if it has them, since a key binder could not give those back.
    #[track_caller]
    pub fn rebind(&mut self, action: &str, key: Key) {
        let action = self.input.actions()[self.input.action_index(action)];
        let is_kept = |other: Key| !other.is_beside(key) || other != key && Key::CANCELLING.contains(&other);
        let mut keys = vec![key];
        keys.extend(self.memory.bindings.of(action).iter().filter(|&&other| is_kept(other)));
        self.bind(action, &keys);
        let printed = saved_keys::printed_text(self.input);
        if !printed.is_empty() {
            self.save(saved_keys::PRINTED, printed);
        }
    }

    /// Gives every action the keys that the game gave it, and saves that.
    pub fn reset_keys(&mut self) {
        let memory = self.memory_mut();
        memory.bindings = memory.usual_bindings.clone();
        for action in self.input.actions() {
            let name = saved_keys::name(action);
            if self.memory.start.saves.0.contains_key(&name) {
                self.save(&name, saved_keys::USUAL);
            }
        }
    }

    /// The keys of an action, with what this tick has changed.
    pub(crate) fn keys_now(&self, action: &str) -> &[Key] {
        self.memory.bindings.of(action)
    }

    /// The keys that the game gave an action.
    pub(crate) fn usual_keys(&self, action: &str) -> &[Key] {
        self.memory.usual_bindings.of(action)
    }

    /// Has what the player types next come in [`Input::typed`](crate::Input::typed), and brings up a phone's keyboard.
    /// Meanwhile keys with letters, digits or signs press nothing. Call it on every tick, with where the text is shown.
    pub fn accept_typing(&mut self, place: impl Into<Rect>) {
        if let Some(effects) = &mut self.effects {
            effects.typing = Some(Typing {
                place: place.into(),
                #[cfg(not(target_arch = "wasm32"))]
                paste: crate::values::system::paste,
            });
        }
    }

    /// Gives only these actions a button on a touch screen, until it is called again or the game restarts. By default
    /// all of them have one. `&[]` hides the buttons, as for a menu that is tapped.
    #[track_caller]
    pub fn show_touch_buttons(&mut self, actions: &[&str]) {
        let Some(effects) = &mut self.effects else { return };
        let mut bits = 0;
        for action in actions {
            bits |= 1 << self.input.action_index(action);
        }
        effects.touch_actions = Some(bits);
    }

    /// Hides them all until the next tick.
    pub(crate) fn hide_touch_buttons(&mut self) {
        if let Some(effects) = &mut self.effects {
            effects.hides_touch_buttons = true;
        }
    }
}
