//! A map's terrain alone, for a game that has rules of its own.

use super::course::Course;
use super::guessing::View;
use super::hints;
use super::roles::Roles;
use crate::things::{Level, World};
use crate::values::Result;

impl Level {
    /// Its terrain, with walls at its edges, by the roles that the map states or that can be guessed. The guesses are
    /// printed once. Unlike a [`Stage`](crate::Stage), it takes no `role` settings.
    pub fn world(&self) -> Result<World> {
        let course =
            Course::new(self, &Roles::default(), Some(View::Side)).map_err(|error| error.in_file(self.file()))?;
        let mut notes = Vec::new();
        for (role, name) in &course.guesses {
            if role.is_terrain() {
                notes.push(format!("guessed that {name:?} is {}; {}", role.name(), hints::state(self, *role)));
            }
        }
        self.tell_once(&notes);
        Ok(course.world)
    }
}
