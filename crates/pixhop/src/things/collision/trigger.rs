//! Turns "is touching" into "has entered" and "has left".

use crate::things::Id;

/// Remembers who was inside an area on the last tick.
///
/// ```
/// # use pixhop::prelude::*;
/// # let mut guards: Group = Group::new();
/// # let guard = guards.add(Sprite::block((8, 8), Color::RED));
/// let hall = Rect::new(-50.0, -50.0, 100.0, 100.0);
/// let mut alarm = Trigger::default();
/// alarm.update(guards.overlapping(hall));
/// assert!(alarm.entered().eq([guard]));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger<K = Id> {
    before: Vec<K>,
    now: Vec<K>,
}

impl<K> Default for Trigger<K> {
    fn default() -> Self {
        Self { before: Vec::new(), now: Vec::new() }
    }
}

impl<K: Ord + Copy> Trigger<K> {
    /// Takes everyone who is inside on this tick.
    pub fn update(&mut self, inside: impl IntoIterator<Item = K>) {
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.clear();
        self.now.extend(inside);
        self.now.sort_unstable();
        self.now.dedup();
    }

    /// Those who are inside now and were not before.
    pub fn entered(&self) -> impl Iterator<Item = K> {
        self.now.iter().copied().filter(|key| self.before.binary_search(key).is_err())
    }

    /// Those who were inside and have gone out or been killed.
    pub fn exited(&self) -> impl Iterator<Item = K> {
        self.before.iter().copied().filter(|key| self.now.binary_search(key).is_err())
    }
}
