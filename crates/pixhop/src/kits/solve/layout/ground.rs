//! Where a search has been in a layout, and how much of its ground that is.

use rustc_hash::FxHashSet;

use super::flood::Finding;
use super::{CellId, Layout, Region};
use crate::kits::solve::chart::Whereabouts;
use crate::values::{Rect, StateKey};

/// A square of the player's size, by its column and row.
pub(super) type Square = [i32; 2];

/// What a search leaves behind it.
pub(in crate::kits::solve) struct Tracks<'a> {
    pub layout: &'a Layout,
    pub(super) stood_in: FxHashSet<CellId>,
    /// Each has the situation that the player was in, and the region.
    pub(super) passed: FxHashSet<(u64, usize, Square)>,
}

pub(super) fn square_of(player: Rect) -> Square {
    (player.center() / player.size()).to_array().map(|squares| squares.floor() as i32)
}

impl Region {
    /// Whether the player could rest in a cell, with every door shut.
    pub(super) fn is_ground(&self, cell: usize) -> bool {
        let place = self.world.place_at(self.cells.first(cell), self.cells.spread() as i32, |_| false);
        let core = self.cells.core(cell);
        if place.is_blocked || core.bottom() <= self.area.top() {
            false
        } else if self.is_top_down() || place.has_ladder {
            !self.is_deadly(core) && self.area.overlaps(core)
        } else {
            place.standing.is_some_and(|standing| !self.is_deadly(standing))
        }
    }
}

impl<'a> Tracks<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, stood_in: FxHashSet::default(), passed: FxHashSet::default() }
    }

    pub fn add(&mut self, whereabouts: Whereabouts, key: &StateKey) {
        let Some(spot) = self.layout.locate(whereabouts) else { return };
        self.passed.insert((key.situation(), spot.region, square_of(spot.rect)));
        if key.is_standing {
            self.stood_in.insert((spot.region, self.layout.regions[spot.region].cells.of(spot.rect)));
        }
    }

    /// All the ground that the player could walk to from where they have stood.
    pub(super) fn ground_reached(&self) -> FxHashSet<CellId> {
        let mut reached = FxHashSet::default();
        let mut waiting: Vec<CellId> = self.stood_in.iter().copied().collect();
        while let Some((index, cell)) = waiting.pop() {
            let region = &self.layout.regions[index];
            if !reached.contains(&(index, cell)) && region.is_ground(cell) {
                reached.insert((index, cell));
                waiting.extend(region.cells.beside(cell).map(|(next, _)| (index, next)));
            }
        }
        reached
    }

    /// The ground that they could get to at best, if that is known.
    pub(super) fn ground_at_best(&self) -> Option<FxHashSet<CellId>> {
        let mut ground = FxHashSet::default();
        for (index, findings) in self.layout.best_case()?.findings.iter().enumerate() {
            for (cell, finding) in findings.iter().enumerate() {
                if matches!(finding, Finding::Foothold | Finding::Target) && self.layout.regions[index].is_ground(cell)
                {
                    ground.insert((index, cell));
                }
            }
        }
        Some(ground)
    }

    /// A note that says how much of the ground the player has got to.
    pub fn share_of_the_ground(&self, is_complete: bool) -> Option<String> {
        let reached = self.ground_reached();
        let mut all = 0;
        for region in &self.layout.regions {
            all += (0..region.cells.count()).filter(|&cell| region.is_ground(cell)).count();
        }
        let percent = (reached.len() * 100).checked_div(all)?;
        let is_sure = is_complete || self.ground_at_best().is_some_and(|best| best.len() * 100 / all <= percent);
        let at_least = if is_sure || percent == 100 { "" } else { "at least " };
        Some(format!("the player can get to {at_least}{percent}% of the ground"))
    }
}
