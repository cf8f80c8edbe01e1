//! What a game that is only its maps can tell the solver: its terrain, its things, and how the player moves.
//!
//! A search learns about a game by playing it, which is slow, and says nothing of where it has not been. The layout
//! shows where the player could get to at best, where it is worth looking finely, and what is in the way.

mod best_case;
mod cells;
mod flight;
mod flood;
mod focus;
mod ground;
mod obstacle;

use std::sync::OnceLock;

use best_case::BestCase;
use cells::Cells;
pub(super) use focus::Focus;
pub(super) use ground::Tracks;

use super::chart::Whereabouts;
use crate::kits::stage::hero::Hero;
use crate::things::{Index, SolidId, World};
use crate::values::{Outline, Rect, Vec2};

/// The terrain and things of a [`Stage`](crate::Stage) or a `MapGame`. This is not part of the stable API.
#[doc(hidden)]
pub struct Layout {
    regions: Vec<Region>,
    levels: Vec<LevelInLayout>,
    start: Spot,
    /// Whether it shows everything that could help the player. Crates and chasers could be anywhere.
    is_whole: bool,
    best_case: OnceLock<Option<BestCase>>,
}

/// Levels that are joined at their edges, or one level by itself.
pub(crate) struct Region {
    world: World,
    area: Rect,
    tile: Vec2,
    /// How the player moves, in each of its levels.
    heroes: Vec<Hero>,
    landmarks: Vec<Landmark>,
    index: Index,
    cells: Cells,
}

pub(crate) struct LevelInLayout {
    pub number: u32,
    pub name: String,
    pub region: usize,
    pub area: Rect,
    /// Where the level's own 0, 0 is.
    pub origin: Vec2,
}

/// The player's box, in a region.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub region: usize,
    pub rect: Rect,
}

pub(crate) struct Landmark {
    /// All that it ever covers.
    pub range: Rect,
    pub purpose: Purpose,
}

#[cfg_attr(not(feature = "map-game"), expect(dead_code, reason = "a `Stage` has no keys, doors or other levels"))]
pub(crate) enum Purpose {
    /// One that stands still. It has no outlines if it fills its box.
    Hazard(Vec<Outline>),
    /// It may state how many pixels high it throws.
    Spring(Option<f64>),
    Enemy,
    Ending,
    Way(Spot),
    /// With the index of its colour, and a number that no other key has.
    Key {
        color: usize,
        number: usize,
    },
    Door {
        color: usize,
        name: String,
        solid: SolidId,
    },
    /// With the region and the solid of each door that it opens.
    Switch(Vec<(usize, SolidId)>),
    DoubleJump,
    WallJump,
}

/// A cell of a region, by their indices.
type CellId = (usize, usize);

impl Region {
    /// There is none if it is too large to be cut into cells that are smaller than the player.
    pub fn new(world: World, area: Rect, tile: Vec2, heroes: Vec<Hero>, landmarks: Vec<Landmark>) -> Option<Self> {
        let player = heroes[0].body().rect().size();
        let all = landmarks.iter().fold(world.around_solids(area), |all, landmark| all.union(landmark.range));
        // The cells at the edges are clear of everything, so a way round the outside is no better than one along them.
        let mut covered = all.inflated(player * 4.0);
        covered.h = area.bottom() + player.y - covered.y;
        let cells = Cells::over(covered, player)?;
        let index = Index::new(landmarks.iter().map(|landmark| landmark.range).zip(0..).collect());
        Some(Self { world, area, tile, heroes, landmarks, index, cells })
    }

    fn is_top_down(&self) -> bool {
        matches!(self.heroes[0], Hero::Top(_))
    }

    fn landmarks_in(&self, area: Rect, mut found: impl FnMut(&Landmark)) {
        self.index.near(area, |range, index| {
            if range.overlaps(area) {
                found(&self.landmarks[index as usize]);
            }
        });
    }

    /// Whether a player who covers `rect` touches a hazard that stands still.
    fn is_deadly(&self, rect: Rect) -> bool {
        let mut is_deadly = false;
        self.landmarks_in(rect, |landmark| {
            if let Purpose::Hazard(outlines) = &landmark.purpose {
                is_deadly |= outlines.is_empty() || outlines.iter().any(|outline| outline.overlaps(rect));
            }
        });
        is_deadly && !rect.is_empty()
    }
}

impl Layout {
    pub(crate) fn new(regions: Vec<Region>, levels: Vec<LevelInLayout>, start: Spot, is_whole: bool) -> Self {
        let is_alike_throughout = |region: &Region| {
            let is_seen_alike = |hero: &Hero| matches!(hero, Hero::Top(_)) == region.is_top_down();
            region.world.is_foreseeable() && region.heroes.iter().all(is_seen_alike)
        };
        let landmarks = regions.iter().flat_map(|region| &region.landmarks);
        let arrivals =
            landmarks.filter_map(|landmark| if let Purpose::Way(to) = landmark.purpose { Some(to) } else { None });
        let keeps_size = arrivals.chain([start]).all(|spot| spot.rect.size() == regions[spot.region].cells.player);
        let is_whole = is_whole && keeps_size && regions.iter().all(is_alike_throughout);
        Self { regions, levels, start, is_whole, best_case: OnceLock::new() }
    }

    fn best_case(&self) -> Option<&BestCase> {
        if self.is_whole { self.best_case.get_or_init(|| BestCase::of(self)).as_ref() } else { None }
    }

    /// Whether the goal is out of reach, however the player steers and whatever the timing.
    pub(super) fn is_hopeless(&self) -> bool {
        self.best_case().is_some_and(|best_case| !best_case.wins)
    }

    /// Whether the same is true of this part of a level.
    pub(super) fn is_out_of_reach(&self, whereabouts: Whereabouts) -> bool {
        let (Some(best_case), Some(spot)) = (self.best_case(), self.locate(whereabouts)) else { return false };
        !self.regions[spot.region].cells.touching(spot.rect).any(|cell| best_case.has_reached((spot.region, cell)))
    }

    fn locate(&self, (number, rect): Whereabouts) -> Option<Spot> {
        let level = self.levels.iter().find(|level| level.number == number)?;
        Some(Spot { region: level.region, rect: rect.moved(level.origin) })
    }

    /// The level of a region that a point is in, or else the nearest.
    fn level_at(&self, region: usize, point: Vec2) -> &LevelInLayout {
        let levels = self.levels.iter().filter(|level| level.region == region);
        let level = levels.min_by_key(|level| level.area.nearest_point(point).distance(point) as i64);
        level.expect("every region has a level")
    }

    /// A point of a region, as its level's editor counts.
    fn place_of(&self, region: usize, point: Vec2) -> String {
        let level = self.level_at(region, point);
        let point = point - level.origin;
        let name = if self.levels.len() > 1 { format!(" in {}", level.name) } else { String::new() };
        format!("{:.0}, {:.0}{name}", point.x, point.y)
    }
}
