//! "Do this, wait, then do that", as plain data.

use std::sync::Arc;

use crate::values::DT;

/// Steps of a type of your own, such as an enum, with waits between them. It says when each step is due, and the game
/// does it.
///
/// ```
/// # use pixhop::prelude::*;
/// let mut script = Script::new().then("rumble").wait(0.5).then("open the gate").then("cheer");
/// assert_eq!(script.update(), ["rumble"]);
/// for _ in 0..29 {
///     assert!(script.update().is_empty());
/// }
/// assert_eq!(script.update(), ["open the gate", "cheer"]);
/// assert!(script.is_finished());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Script<S> {
    /// Each has the tick on which it is due, from 0.
    steps: Arc<Vec<(u64, S)>>,
    /// All of the waits, in ticks.
    length: u64,
    /// How many ticks it has counted, and how many steps it has given.
    ticks: u64,
    given: usize,
    repeats: bool,
}

impl<S: Clone> Default for Script<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Clone> Script<S> {
    /// One with nothing to do.
    pub fn new() -> Self {
        Self { steps: Arc::default(), length: 0, ticks: 0, given: 0, repeats: false }
    }

    /// With this step after the others.
    pub fn then(mut self, step: S) -> Self {
        Arc::make_mut(&mut self.steps).push((self.length, step));
        self
    }

    /// With a wait, to the nearest tick, before the next step.
    pub fn wait(mut self, seconds: f64) -> Self {
        self.length = self.length.saturating_add((seconds / DT).round() as u64);
        self
    }

    /// Starts again whenever it ends.
    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Counts one tick, and returns the steps that are due on it.
    pub fn update(&mut self) -> Vec<S> {
        let mut due = Vec::new();
        self.give(&mut due);
        if self.repeats && self.ticks >= self.length {
            self.ticks = 0;
            self.given = 0;
            // With no waits it runs once a tick, or it would never end.
            if self.length == 0 {
                return due;
            }
            self.give(&mut due);
        }
        self.ticks = self.ticks.min(self.length).saturating_add(1);
        due
    }

    fn give(&mut self, due: &mut Vec<S>) {
        while let Some((tick, step)) = self.steps.get(self.given)
            && *tick <= self.ticks
        {
            due.push(step.clone());
            self.given += 1;
        }
    }

    /// Whether it has given every step, and its last wait is over.
    pub fn is_finished(&self) -> bool {
        !self.repeats && self.given == self.steps.len() && (self.ticks > self.length || self.length == 0)
    }
}
