//! Turns the places in a game's trace into places in its world.

use super::MapGame;
use crate::values::{Rect, Vec2};

/// Each level's number, its region, and where its own 0, 0 is.
#[derive(Clone, Default)]
pub(crate) struct Origins(Vec<(u32, usize, Vec2)>);

impl MapGame {
    pub(crate) fn origins(&self) -> Origins {
        let levels = self.play.content.levels.iter();
        Origins(levels.map(|level| (level.number, level.region, level.course.level.origin())).collect())
    }
}

impl Origins {
    /// Where a box in some level lies, if that level is joined to the one with the number `here`.
    pub fn seen_from(&self, here: u32, (level, rect): (u32, Rect)) -> Option<Rect> {
        let find = |wanted: u32| self.0.iter().find(|&&(number, ..)| number == wanted);
        let &(_, region, origin) = find(level)?;
        if find(here)?.1 == region { Some(rect.moved(origin)) } else { None }
    }
}
