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
        self.tell_once(&guesses_of_terrain(&course));
        Ok(course.world)
    }
}

/// The terrain of a level as one room of a world, with no walls at its edges.
pub(in crate::kits) struct OpenTerrain {
    pub world: World,
    pub is_top_down: bool,
    /// The first of the layers that are drawn in front of the player.
    pub foreground: usize,
    /// The serial numbers of the objects that mark the player's start.
    pub starts: Vec<u64>,
    /// What was guessed, in words.
    pub guesses: Vec<String>,
}

impl OpenTerrain {
    /// `is_top_down` is for a level that states no view. With none of those either, it is guessed.
    pub fn of(level: &Level, is_top_down: Option<bool>) -> Result<Self> {
        let usual_view = is_top_down.map(|is_top_down| if is_top_down { View::Top } else { View::Side });
        let course = Course::with_open_edges(level, &Roles::default(), usual_view);
        let course = course.map_err(|error| error.in_file(level.file()))?;
        let mut guesses = guesses_of_terrain(&course);
        if course.reasons_for_top.is_some() {
            guesses
                .push("guessed that it is seen from above; give it a property view with the text top or side".into());
        }
        let Course { world, is_top_down, foreground, marking_objects: starts, .. } = course;
        Ok(Self { world, is_top_down, foreground, starts, guesses })
    }
}

fn guesses_of_terrain(course: &Course) -> Vec<String> {
    let mut notes = Vec::new();
    for (role, name) in &course.guesses {
        if role.is_terrain() {
            notes.push(format!("guessed that {name:?} is {}; {}", role.name(), hints::state(&course.level, *role)));
        }
    }
    notes
}
