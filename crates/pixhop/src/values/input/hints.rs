//! Tells players what to press, in the words of whatever they are holding.

use super::{Device, Input, Key};

impl Input {
    /// What the player used last. On a phone it is the touch screen from the start. Replays record it.
    pub fn device(&self) -> Device {
        self.device
    }

    /// What to call an action's button on that device, such as `Space` or `A`. If the device has none for it, this is
    /// its first key on another, and if it has no keys at all this is empty.
    #[track_caller]
    pub(crate) fn button_name(&self, action: &str) -> String {
        let binding = &self.bindings.all()[self.action_index(action)];
        match binding.key_on(self.device).or(binding.keys.first().copied()) {
            Some(key) => self.key_name(key),
            None => String::new(),
        }
    }

    /// What the player would call a key: `Key::W` is `Z` on a French keyboard. Only some browsers tell that beforehand.
    /// Elsewhere it is learnt when the key is first pressed.
    pub fn key_name(&self, key: Key) -> String {
        match self.printed[key as usize] {
            Some(letter) => letter.into(),
            None => key.label(self.device).into(),
        }
    }

    /// Each key whose name is not the usual one.
    pub(crate) fn printed_keys(&self) -> impl Iterator<Item = (Key, char)> {
        Key::all().filter_map(|key| Some((key, self.printed[key as usize]?)))
    }

    /// The text, with the name of its button on that device in place of each action in braces, such as `Space` or `A`.
    /// Any other word in braces stays as it is.
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// struct Lesson(String);
    ///
    /// impl Game for Lesson {
    ///     fn update(&mut self, tick: &mut Tick) {
    ///         self.0 = tick.input.hint("Press {jump} to jump");
    ///     }
    /// #   fn draw(&self, _: &mut Canvas) {}
    /// }
    ///
    /// let mut run = App::new("Lesson").start(|_| Ok(Lesson(String::new())))?;
    /// assert_eq!(run.wait(1).game.0, "Press Space to jump");
    /// assert_eq!(run.hold(Key::PadLeft, 1).game.0, "Press A to jump");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn hint(&self, text: &str) -> String {
        let mut pieces = text.split('{');
        let mut hint = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            if let Some((action, rest)) = piece.split_once('}')
                && self.names.contains(&action)
            {
                hint += &self.button_name(action);
                hint += rest;
            } else {
                hint += "{";
                hint += piece;
            }
        }
        hint
    }
}
