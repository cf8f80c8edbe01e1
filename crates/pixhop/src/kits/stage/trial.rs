//! Tries a start out, to find what is wrong with it before a player does.

use super::course::Course;
use super::hero::Hero;
use super::roles::Basis;
use super::thing::Thing;
use super::{Role, Stage};
use crate::things::Controls;
use crate::values::{Rect, Result, TICKS_PER_SECOND};

/// A player who has stood alive for this long has had time to see what is coming.
const TICKS_TO_LOOK_ROUND: u32 = TICKS_PER_SECOND;
/// A player who is still in the air after this long is taken to be safe, as on a spring.
pub(crate) const LONGEST_TRIAL: u32 = 10 * TICKS_PER_SECOND;

/// What is wrong with a start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    InWall,
    InHazard,
    OverNothing,
    MeetsHazard,
    Crushed,
}

impl Fault {
    pub fn description(self) -> &'static str {
        match self {
            Self::InWall => "the start is inside a wall",
            Self::InHazard => "the start is inside a hazard",
            Self::OverNothing => "the player falls out of the map from the start",
            Self::MeetsHazard => "the player meets a hazard or an enemy right after the start",
            Self::Crushed => "the player is crushed right after the start",
        }
    }
}

impl Course {
    /// What is wrong with being in this very place.
    pub(super) fn fault_at(&self, rect: Rect) -> Option<Fault> {
        if self.world.is_blocked(rect) {
            Some(Fault::InWall)
        } else if self.touches(rect, Thing::is_deadly) {
            Some(Fault::InHazard)
        } else {
            None
        }
    }

    /// Whether a player here is inside, or right on top of, what the map itself calls a hazard.
    pub fn is_on_a_stated_hazard(&self, rect: Rect) -> bool {
        let with_the_row_below = rect.union(rect.moved((0, 1)));
        self.touches(with_the_row_below, |thing| thing.role == Role::Hazard && thing.basis == Basis::Stated)
    }

    /// Whether the map puts such a thing in this place.
    fn touches(&self, rect: Rect, is_wanted: impl Fn(&Thing) -> bool) -> bool {
        let mut is_touched = false;
        self.index.near(rect, |_, index| {
            let thing = &self.things[index as usize];
            is_touched |= is_wanted(thing) && thing.rect.overlaps(rect) && thing.is_touched_by(rect);
        });
        is_touched
    }

    /// What goes wrong for a player who starts here and presses nothing.
    pub fn try_start(&self, rect: Rect) -> Result<Option<Fault>> {
        if let Some(fault) = self.fault_at(rect) {
            return Ok(Some(fault));
        }
        let mut world = self.world.clone();
        let mut hero = Hero::new(&self.level, self.is_top_down, rect)?;
        let mut ticks_stood = 0;
        for _ in 0..LONGEST_TRIAL {
            world.update();
            let (moved, body) = match &mut hero {
                Hero::Side(hero) => (hero.update(&world, Controls::default()), hero.body),
                Hero::Top(hero) => (hero.update(&world, (0, 0)), hero.body),
            };
            let player = body.rect();
            let is_standing = self.is_top_down || body.ground().is_some();
            let mut is_hurt = false;
            let mut is_saved = false;
            self.index.near(player, |_, index| {
                let thing = &self.things[index as usize];
                let player = player.moved(-thing.shift(&world));
                if thing.rect.overlaps(player) && thing.is_touched_by(player) {
                    // An enemy that is fallen on throws the player up, as a spring does.
                    let is_fallen_on = thing.role == Role::Enemy && !is_standing;
                    is_saved |= is_fallen_on || matches!(thing.role, Role::Spring | Role::Goal);
                    is_hurt |= thing.is_deadly() && !is_fallen_on;
                }
            });
            if moved.crushed {
                return Ok(Some(Fault::Crushed));
            } else if is_hurt {
                return Ok(Some(Fault::MeetsHazard));
            } else if player.y > self.level.rect().bottom() {
                return Ok(Some(Fault::OverNothing));
            }
            ticks_stood += u32::from(is_standing);
            if is_saved || ticks_stood == TICKS_TO_LOOK_ROUND {
                break;
            }
        }
        Ok(None)
    }
}

impl Stage {
    /// Whether a player who presses nothing dies before coming to rest. This follows them off springs and enemies too.
    pub(super) fn is_deadly_at_once(&self) -> bool {
        let mut stage = self.clone();
        for _ in 0..LONGEST_TRIAL {
            let happened = stage.advance(None);
            if happened.died_at.is_some() {
                return true;
            }
            let body = stage.player();
            if self.course.is_top_down || body.ground().is_some() && body.velocity.y >= 0.0 {
                break;
            }
        }
        false
    }
}
