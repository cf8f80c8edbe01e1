//! A picture of a whole level.

use super::Level;
use crate::media::{Assets, Canvas, Pixels};
use crate::values::Result;

impl Assets {
    /// What `draw` draws over the whole of a level, with room for its layers' offsets and no parallax.
    pub fn picture(&mut self, level: &Level, draw: impl Fn(&mut Canvas)) -> Result<Pixels> {
        self.picture_of(level.contents.frame, 1.0, draw).map_err(|error| error.in_file(level.file()))
    }
}
