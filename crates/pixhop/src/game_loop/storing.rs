//! Saves values of any serde type, as JSON in the same file as the rest.

use pixhop_formats::serde::Serialize;
use pixhop_formats::serde::de::DeserializeOwned;

use super::lines::tidy_name;
use super::{Saves, Setup, Tick};
use crate::values::{Error, Result};

/// A browser keeps about five times this for all of a site's games.
const MOST_BYTES: usize = 1_000_000;

impl Tick<'_> {
    /// Keeps a value of any serde type for later runs, under a name such as `slot 1`. One that could not be read back
    /// is an error, and leaves the old one there.
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// #[derive(Default, serde::Serialize, serde::Deserialize)]
    /// struct Progress {
    ///     level: u32,
    ///     keys: Vec<String>,
    /// }
    ///
    /// struct Quest(Progress);
    ///
    /// impl Game for Quest {
    ///     fn update(&mut self, tick: &mut Tick) {
    ///         self.0.level += 1;
    ///         tick.store("slot 1", &self.0).unwrap();
    ///         tick.restart();
    ///     }
    /// #   fn draw(&self, _: &mut Canvas) {}
    /// }
    ///
    /// let mut run = App::new("Quest").start(|setup| Ok(Quest(setup.stored("slot 1")?.unwrap_or_default())))?;
    /// assert_eq!(run.wait(3).game.0.level, 3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn store<T: Serialize + DeserializeOwned>(&mut self, name: &str, value: &T) -> Result<()> {
        let refused = |cause: &dyn std::fmt::Display| Error::new(format!("cannot store {name:?}: {cause}"));
        // A value has its keys in order, so a `HashMap` gives the same text on every run.
        let text = serde_json::to_value(value).map_err(|error| refused(&error))?.to_string();
        if text.len() > MOST_BYTES {
            return Err(refused(&format_args!("its {} bytes are past the limit of {MOST_BYTES}", text.len())));
        }
        // JSON has no way to write a number that is not finite, for one.
        serde_json::from_str::<T>(&text).map_err(|error| refused(&format_args!("it would not load again: {error}")))?;
        self.save(name, text);
        Ok(())
    }

    /// The same as [`Setup::stored`], as for a screen that lists the slots.
    pub fn stored<T: Default + Serialize + DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.memory.start.saves.stored(name)
    }
}

impl Setup<'_> {
    /// A value from [`Tick::store`], or `None` if there is none. A field that has been added to the type since then is
    /// taken from its default, or where that has none is zero or empty. In a replay it is what it was when recorded.
    pub fn stored<T: Default + Serialize + DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.start.saves.stored(name)
    }
}

impl Saves {
    fn stored<T: Default + Serialize + DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let Some(text) = self.0.get(&tidy_name(name)) else { return Ok(None) };
        let unreadable = |cause: &dyn std::fmt::Display| Error::new(cause).at(format_args!("{name:?} in the save"));
        let value = serde_json::from_str(text).map_err(|error| unreadable(&error))?;
        let default = serde_json::to_value(T::default()).map_err(|error| unreadable(&error))?;
        super::new_fields::read(value, &default).map(Some).map_err(|cause| unreadable(&cause))
    }
}
