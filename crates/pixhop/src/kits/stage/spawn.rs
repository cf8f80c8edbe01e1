//! Where the player starts: where the map says, or else somewhere safe.

use super::course::Course;
use super::roles::Basis;
use super::standing::on_whole_pixels;
use super::thing::Thing;
use super::trial::Fault;
use super::{Role, hints};
use crate::things::Sprite;
use crate::values::{Anchor, Error, Rect, Result, Rules, Vec2};

/// The size of a player whose marker has none, as shares of a tile.
const PLAYER_SIZE: Vec2 = Vec2::new(0.75, 0.875);
/// In a map that was made for another game, a marker as small as a speck or larger than a player says only where to start.
/// Both are in tiles.
const LARGEST_SPECK: f64 = 0.5;
const LARGEST_PLAYER: f64 = 3.0;
/// Games differ in which corner of a marker counts, so a start in a wall is freed if there is room this near.
const CLOSE_IN_TILES: f64 = 1.5;

#[derive(Default)]
pub(crate) struct Spawn {
    pub rect: Rect,
    /// The map's own art for the player.
    pub sprite: Option<Sprite>,
    pub is_marked: bool,
    /// Whether it is known to be bad, and has been left where it is.
    pub is_faulty: bool,
    /// What is wrong with it, and what to do about that.
    pub notes: Vec<String>,
}

impl Course {
    /// If no start is marked, the player is `size_in_tiles` large where there is room for that, and else of the usual size.
    pub fn find_start(&mut self, size_in_tiles: Option<Vec2>) -> Result<Spawn> {
        let marker = self.take_marker();
        self.index_things();
        match marker {
            Some(marker) if self.rules == Rules::FirstRelease => self.start_as_first_released(marker),
            Some(marker) => self.start_at(marker),
            None => {
                if let Some(size) = size_in_tiles
                    && let Ok(spawn) = self.start_anywhere(self.in_pixels(size))
                {
                    return Ok(spawn);
                }
                self.start_anywhere(self.usual_size())
            }
        }
    }

    pub fn in_pixels(&self, size_in_tiles: Vec2) -> Vec2 {
        (self.level.tile_size() * size_in_tiles).map(|side| side.round().max(1.0))
    }

    /// Takes out the surest marker of the start. Of several that are as sure, it takes the leftmost.
    fn take_marker(&mut self) -> Option<Thing> {
        let markers = self.things.iter().enumerate().filter(|(_, thing)| thing.role == Role::Player);
        let (index, _) = markers.min_by_key(|(_, thing)| (thing.basis, thing.rect.x as i64))?;
        Some(self.things.remove(index))
    }

    fn has_guessed(&self, is_wanted: impl Fn(Role) -> bool) -> bool {
        self.guesses.iter().any(|&(role, _)| is_wanted(role))
    }

    pub fn usual_size(&self) -> Vec2 {
        self.in_pixels(PLAYER_SIZE)
    }

    /// The player's box at a marker. It is moved a little if it only grazes a wall.
    fn box_at(&self, marker: &Thing) -> Rect {
        let cell = self.level.tile_size();
        let mut rect = marker.rect;
        let tiles = rect.size() / cell;
        let is_a_speck = tiles.x.max(tiles.y) <= LARGEST_SPECK && self.has_guessed(Role::is_terrain);
        let is_an_area = tiles.x.max(tiles.y) > LARGEST_PLAYER && marker.basis != Basis::Stated;
        if rect.is_empty() {
            rect = Rect::anchored(Anchor::BOTTOM, rect.center(), self.usual_size());
        } else if (is_a_speck || is_an_area) && marker.sprite.is_none() && self.rules == Rules::Today {
            rect = Rect::anchored(Anchor::BOTTOM, rect.point(Anchor::BOTTOM), self.usual_size());
        }
        let rect = on_whole_pixels(rect);
        self.nudged(rect, rect.h.min(cell.y) / 2.0).unwrap_or(rect)
    }

    fn start_at(&self, marker: Thing) -> Result<Spawn> {
        let rect = self.box_at(&marker);
        let mut spawn = Spawn { rect, sprite: marker.sprite, is_marked: true, ..Spawn::default() };
        let Some(fault) = self.try_start(rect)? else { return Ok(spawn) };
        // A start that is stated, among walls and hazards that are stated, is the author's to move.
        let may_be_misread = self.has_guessed(|role| match fault {
            Fault::InWall | Fault::OverNothing | Fault::Crushed => role.is_terrain(),
            // There is no room for a missed floor between the two, so no guess is to blame.
            Fault::InHazard | Fault::MeetsHazard if self.is_on_a_stated_hazard(rect) => false,
            Fault::InHazard | Fault::MeetsHazard => role.is_terrain() || matches!(role, Role::Hazard | Role::Enemy),
        });
        let feet = rect.point(Anchor::BOTTOM);
        let is_close = |place: &Rect| {
            fault == Fault::InWall
                && place.center().distance(rect.center()) <= self.level.tile_size().y * CLOSE_IN_TILES
        };
        let place = self.safe_place(rect.size(), Some(feet)).or_else(|| self.safe_place(self.usual_size(), Some(feet)));
        let mut outcome = String::new();
        if let Some(place) = place
            && (marker.basis != Basis::Stated || may_be_misread || is_close(&place))
        {
            spawn.move_to(place);
            outcome = format!(", so the player starts at {} instead", hints::feet_of(&self.level, place));
        }
        spawn.is_faulty = outcome.is_empty();
        spawn.notes = vec![format!("{}{outcome}", fault.description()), self.remedy(fault, rect)];
        Ok(spawn)
    }

    fn remedy(&self, fault: Fault, start: Rect) -> String {
        let mut remedy = format!("to mend that, move the start from {}", hints::feet_of(&self.level, start));
        if fault == Fault::OverNothing {
            remedy += &format!(", or {}", hints::ground(&self.level));
        } else if fault != Fault::Crushed && self.has_guessed(|role| role != Role::Player) {
            remedy += ", or undo a wrong guess with --role NAME=decoration";
        }
        let is_view_stated = self.level.properties().get("view").is_some();
        if !self.is_top_down && !is_view_stated && fault == Fault::OverNothing {
            remedy += &format!("; {}", hints::view_from_above(&self.level));
        }
        remedy
    }

    fn start_as_first_released(&self, marker: Thing) -> Result<Spawn> {
        let rect = self.box_at(&marker);
        let fault = self.fault_at(rect);
        let has_floor =
            self.is_top_down || self.world.floor_under(rect, self.level.rect().bottom() - rect.bottom()).is_some();
        if fault.is_none() && has_floor || marker.basis == Basis::Stated {
            let notes = fault.iter().map(|fault| fault.description().to_owned()).collect();
            return Ok(Spawn { rect, sprite: marker.sprite, is_marked: true, is_faulty: fault.is_some(), notes });
        }
        self.start_anywhere(self.usual_size())
    }

    fn start_anywhere(&self, size: Vec2) -> Result<Spawn> {
        let in_main_room = if self.rules == Rules::Today { self.safe_place(size, None) } else { None };
        let Some(rect) = in_main_room.or_else(|| self.first_safe_place(size)) else {
            let ground = hints::ground(&self.level);
            let view = hints::view_from_above(&self.level);
            return Err(Error::new(if self.is_top_down {
                "there is no room to stand in; say which layer is the floor with --role NAME=decoration".to_owned()
            } else {
                format!("there is no ground to stand on; {ground}; {view}")
            }));
        };
        let feet = hints::feet_of(&self.level, rect);
        let hint = hints::add(&self.level, Role::Player);
        let note = format!("no start is marked, so the player starts at {feet}; to mark one, {hint}");
        Ok(Spawn { rect, notes: vec![note], ..Spawn::default() })
    }
}

impl Spawn {
    /// The art is left behind if the player has had to shrink.
    fn move_to(&mut self, place: Rect) {
        self.sprite.take_if(|_| place.size() != self.rect.size());
        if let Some(sprite) = &mut self.sprite {
            sprite.position += place.top_left() - self.rect.top_left();
        }
        self.rect = place;
    }
}
