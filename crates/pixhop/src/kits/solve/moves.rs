//! The moves that a search tries, as a player would make them: with the game's own keys.
//!
//! One key may press several actions. Where Up is both `up` and `jump`, nobody can hold `up` alone, so neither does a proof.

use super::route::Leg;
use crate::values::{Bindings, Device, Input, Key};

/// The index of the move that holds no action.
pub(super) const NO_MOVE: u16 = 0;

#[derive(Clone, Debug, Default)]
struct Move {
    name: String,
    /// Each key that is held, with one bit for each action that it presses. An action that has no keys stands for itself.
    keys: Vec<(Option<Key>, u128)>,
    /// All of those actions.
    actions: u128,
}

#[derive(Clone, Debug)]
pub(super) struct Moves {
    bindings: Bindings,
    tried: Vec<Move>,
}

impl Moves {
    pub fn new(bindings: Bindings) -> Self {
        Self { bindings, tried: vec![Move::default()] }
    }

    /// `name` is the actions to hold, with spaces between.
    pub fn index_of(&self, name: &str) -> Option<u16> {
        self.tried.iter().position(|known| known.name == name).map(|index| index as u16)
    }

    pub fn learn(&mut self, name: &str, input: &Input) {
        if self.index_of(name).is_some() {
            return;
        }
        let asked: Vec<usize> = name.split_whitespace().map(|action| input.action_index(action)).collect();
        let wanted = asked.iter().fold(0, |actions, action| actions | 1 << action);
        let keys: Vec<_> = asked.iter().map(|&action| self.key_for(action, wanted)).collect();
        let actions = keys.iter().fold(0, |all, (_, actions)| all | actions);
        self.tried.push(Move { name: name.to_owned(), keys, actions });
    }

    /// The key for an action that presses the fewest others. A gamepad counts only if the keyboard has none.
    fn key_for(&self, action: usize, wanted: u128) -> (Option<Key>, u128) {
        let rank = |key: Key| {
            let actions = self.actions_of_key(key);
            (key.device() == Device::Gamepad, (actions & !wanted).count_ones(), actions.count_ones())
        };
        match self.bindings.all()[action].keys.iter().copied().min_by_key(|&key| rank(key)) {
            Some(key) => (Some(key), self.actions_of_key(key)),
            None => (None, 1 << action),
        }
    }

    fn actions_of_key(&self, key: Key) -> u128 {
        let bound = self.bindings.all().iter().enumerate().filter(|(_, binding)| binding.bits & key.bit() != 0);
        bound.fold(0, |actions, (action, _)| actions | 1 << action)
    }

    pub fn actions_of(&self, index: u16) -> u128 {
        self.tried[usize::from(index)].actions
    }

    /// Goes from one move to another. A key that is held already may be pressed anew, or a second jump would need a
    /// pause before it.
    pub fn leg(&self, before: u16, index: u16, presses_anew: bool, ticks: u32) -> Leg {
        let before = &self.tried[usize::from(before)];
        let held = &self.tried[usize::from(index)];
        let mut pressed = 0;
        for key @ (_, actions) in &held.keys {
            if presses_anew || !before.keys.contains(key) {
                pressed |= actions;
            }
        }
        Leg { pressed, released: before.actions & !held.actions, ticks, held: index }
    }
}
