//! Which keys press which action.

use super::Key;

/// Sets of actions are the bits of a `u128`.
const MOST_ACTIONS: usize = u128::BITS as usize;

#[derive(Clone, Debug, Hash)]
pub(super) struct Binding {
    action: &'static str,
    /// One bit for each key.
    pub keys: u128,
}

/// Every action of a game, in the order in which they were added.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Bindings(Vec<Binding>);

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self(Vec::new());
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
        let keys = keys.iter().fold(0, |bits, key| bits | key.bit());
        if let Some(binding) = self.0.iter_mut().find(|binding| binding.action == action) {
            binding.keys = keys;
            return;
        }
        let is_word = !action.is_empty() && action.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
        assert!(is_word, "the action {action:?} needs a name of letters, digits, _ and -, to go in replays");
        assert!(self.0.len() < MOST_ACTIONS, "a game can have at most {MOST_ACTIONS} actions");
        self.0.push(Binding { action, keys });
    }

    #[cfg(target_arch = "wasm32")]
    pub fn uses(&self, key: Key) -> bool {
        self.iter().any(|binding| binding.keys & key.bit() != 0)
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.iter().map(|binding| binding.action).collect()
    }

    /// One bit for each action that no key presses.
    pub fn actions_without_keys(&self) -> u128 {
        let mut actions = 0;
        for (action, binding) in self.iter().enumerate() {
            if binding.keys == 0 {
                actions |= 1 << action;
            }
        }
        actions
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Binding> {
        self.0.iter()
    }
}
