//! Finds where a fine search could do better than a coarse one has done.
//!
//! A route that the coarse search missed must get to some foothold that it missed. So where it has been on every
//! foothold within two flights, there is nothing to gain from looking again.

use rustc_hash::{FxHashMap, FxHashSet};

use super::flight::Flight;
use super::flood::Finding;
use super::ground::{Square, Tracks, square_of};
use super::{Layout, Purpose, Region};
use crate::kits::solve::chart::Whereabouts;
use crate::values::{Rect, Vec2};

/// A foothold matters to the blocks up to this many away. Together they are as large as the longest flight there is,
/// and an ordinary one that leads up to it.
const BLOCKS_AHEAD: i32 = 4;
/// From above, they are this many times the player's size.
const PLAYERS_AHEAD: f64 = 12.0;

/// By its column and row.
type Block = [i32; 2];

pub(in crate::kits::solve) struct Focus<'a> {
    layout: &'a Layout,
    /// That of each region's blocks.
    block_sizes: Vec<Vec2>,
    /// The blocks that need no fine search, each with its situation and its region.
    settled: FxHashSet<(u64, usize, Block)>,
}

/// What a player could want in a block.
#[derive(Default)]
struct Wants {
    /// A target can be missed by a pixel, so it always counts.
    has_a_target: bool,
    footholds: FxHashSet<Square>,
}

impl<'a> Focus<'a> {
    /// There is none unless the layout shows every foothold.
    pub fn after(tracks: &Tracks<'a>) -> Option<Self> {
        let layout = tracks.layout;
        let best_case = layout.best_case()?;
        let mut focus = Self { layout, block_sizes: Vec::new(), settled: FxHashSet::default() };
        let mut wants: FxHashMap<(usize, Block), Wants> = FxHashMap::default();
        for (index, region) in layout.regions.iter().enumerate() {
            focus.block_sizes.push(reach_in(region, best_case.flights[index]) / f64::from(BLOCKS_AHEAD));
            for (cell, &finding) in best_case.findings[index].iter().enumerate() {
                if matches!(finding, Finding::Foothold | Finding::Target) {
                    let player = region.cells.first(cell);
                    let wants = wants.entry((index, focus.block_of(index, player))).or_default();
                    wants.has_a_target |= finding == Finding::Target;
                    wants.footholds.insert(square_of(player));
                }
            }
        }

        let mut blocks = FxHashSet::default();
        for &(situation, region, square) in &tracks.passed {
            let size = layout.regions[region].cells.player;
            let corner = Vec2::from((square[0], square[1])) * size;
            blocks.insert((situation, region, focus.block_of(region, Rect::new(corner.x, corner.y, size.x, size.y))));
        }
        let mut known = FxHashMap::default();
        for (situation, region, block) in blocks {
            let lacks_something = |other: Block| {
                let Some(wants) = wants.get(&(region, other)) else { return false };
                let is_missed = |&square: &Square| !tracks.passed.contains(&(situation, region, square));
                *known
                    .entry((situation, region, other))
                    .or_insert_with(|| wants.has_a_target || wants.footholds.iter().any(is_missed))
            };
            if !focus.blocks_within_reach(region, block).any(lacks_something) {
                focus.settled.insert((situation, region, block));
            }
        }
        Some(focus)
    }

    fn block_of(&self, region: usize, player: Rect) -> Block {
        (player.center() / self.block_sizes[region]).to_array().map(|blocks| blocks.floor() as i32)
    }

    /// A fall goes down as far as there is room, and gets about half as far across.
    fn blocks_within_reach(&self, region: usize, [column, row]: Block) -> impl Iterator<Item = Block> + use<> {
        let size = self.block_sizes[region];
        let area = &self.layout.regions[region];
        let last_row = if area.is_top_down() { row + BLOCKS_AHEAD } else { (area.area.bottom() / size.y) as i32 };
        (row - BLOCKS_AHEAD..=last_row).flat_map(move |other_row| {
            let across = BLOCKS_AHEAD + (other_row - row - BLOCKS_AHEAD).max(0) / 2;
            (column - across..=column + across).map(move |other_column| [other_column, other_row])
        })
    }

    pub fn is_on(&self, situation: u64, whereabouts: Whereabouts) -> bool {
        let Some(spot) = self.layout.locate(whereabouts) else { return true };
        !self.settled.contains(&(situation, spot.region, self.block_of(spot.region, spot.rect)))
    }
}

/// How far across, and how far up, a foothold can be and still matter.
fn reach_in(region: &Region, flight: Flight) -> Vec2 {
    if region.is_top_down() {
        return region.cells.player * PLAYERS_AHEAD;
    }
    let mut longest = flight.size(region.world.lift_speeds(), None, region);
    for landmark in &region.landmarks {
        if let Purpose::Spring(height) = landmark.purpose {
            let sprung = flight.size(Vec2::ZERO, Some(height), region);
            longest = Vec2::new(longest.x.max(sprung.x), longest.y.max(sprung.y));
        }
    }
    longest + flight.size(Vec2::ZERO, None, region) + region.cells.player * 2.0
}
