//! Which keys press which action.

use std::sync::Arc;

use super::{Device, Key, PAD_KEYS};

/// Sets of actions are the bits of a `u128`.
const MOST_ACTIONS: usize = u128::BITS as usize;

#[derive(Clone, Debug, Hash)]
pub(crate) struct Binding {
    pub action: &'static str,
    /// In the order in which the game gave them.
    pub keys: Vec<Key>,
    /// The same, with one bit for each key.
    pub bits: u128,
}

impl Binding {
    /// The key by which a player who is using this device presses the action.
    pub fn key_on(&self, device: Device) -> Option<Key> {
        let first = |is_wanted: &dyn Fn(Key) -> bool| self.keys.iter().copied().find(|&key| is_wanted(key));
        if device != Device::Touch {
            return first(&|key| key.device() == device);
        }
        // A tap is a click. An action that has only keys of the keyboard gets a touch button that presses one of them.
        first(&|key| PAD_KEYS[0].contains(&key))
            .or(first(&|key| key == Key::MouseLeft))
            .or(first(&|key| key.device() == Device::Keyboard))
    }
}

/// Every action of a game, in the order in which they were added. Copies share the list until one of them changes.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Bindings(Arc<Vec<Binding>>);

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self(Arc::default());
        bindings.bind("left", &[Key::Left, Key::A, Key::PadLeft]);
        bindings.bind("right", &[Key::Right, Key::D, Key::PadRight]);
        bindings.bind("up", &[Key::Up, Key::W, Key::PadUp]);
        bindings.bind("down", &[Key::Down, Key::S, Key::PadDown]);
        bindings.bind("jump", &[Key::Space, Key::PadSouth]);
        bindings.bind("confirm", &[Key::Return, Key::NumpadReturn, Key::PadSouth]);
        bindings.bind("pause", &[Key::Escape, Key::P, Key::PadStart]);
        bindings
    }
}

impl Bindings {
    /// Gives an action these keys instead of its own, adding it if it is new.
    pub fn bind(&mut self, action: &'static str, keys: &[Key]) {
        let bits = keys.iter().fold(0, |bits, key| bits | key.bit());
        let new = Binding { action, keys: keys.to_vec(), bits };
        let list = Arc::make_mut(&mut self.0);
        if let Some(binding) = list.iter_mut().find(|binding| binding.action == action) {
            *binding = new;
            return;
        }
        let is_word = !action.is_empty() && action.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
        assert!(is_word, "the action {action:?} needs a name of letters, digits, _ and -, to go in replays");
        assert!(list.len() < MOST_ACTIONS, "a game can have at most {MOST_ACTIONS} actions");
        list.push(new);
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.all().iter().map(|binding| binding.action).collect()
    }

    /// The keys of an action that it is known to have.
    pub fn of(&self, action: &str) -> &[Key] {
        self.all().iter().find(|binding| binding.action == action).map_or(&[], |binding| &binding.keys)
    }

    /// One bit for each action that no key presses.
    pub fn actions_without_keys(&self) -> u128 {
        let mut actions = 0;
        for (action, binding) in self.all().iter().enumerate() {
            if binding.keys.is_empty() {
                actions |= 1 << action;
            }
        }
        actions
    }

    pub fn all(&self) -> &[Binding] {
        &self.0
    }

    /// Becomes a copy of `other`. That costs nothing if it is one already.
    #[inline]
    pub fn follow(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.0, &other.0) {
            *self = other.clone();
        }
    }
}
