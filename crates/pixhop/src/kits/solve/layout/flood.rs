//! Spreads through every cell that the player could be in with what they have been given, and lists what they gain.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::best_case::{BestCase, Gains};
use super::cells::Way;
use super::flight::{Flight, Roof};
use super::{CellId, Landmark, Layout, Purpose, Region, Spot};
use crate::values::{DT, Vec2};

/// With more roofs than this, nothing is ruled out.
const MOST_ROOFS: usize = 6_000_000;
/// The first roof of all is in no list, so that its index can stand for the end of one.
const END_OF_THE_LIST: u32 = 0;

/// What a cell has turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finding {
    Unseen,
    Blocked,
    Air,
    /// It has a floor that is too high for the player so far.
    UnderAFloor,
    /// The player could jump from it, or be thrown.
    Foothold,
    /// It has something that the player is looking for, such as a key or the goal.
    Target,
}

pub(super) struct Flood<'a> {
    layout: &'a Layout,
    best_case: BestCase,
    /// What this round began with, and what it has now.
    given: &'a Gains,
    gained: Gains,
    lift_speeds: Vec<Vec2>,
    /// Each cell has a list of the roofs that no other there covers. This is the index of its first, by region and cell.
    first_roofs: Vec<Vec<u32>>,
    /// Each has the index of the next in its list.
    roofs: Vec<(Roof, u32)>,
    /// The cells of the present region that have a new roof. Footholds go first, since their roofs cover most others.
    waiting: VecDeque<(usize, Roof)>,
    arrivals: Vec<Spot>,
}

impl<'a> Flood<'a> {
    pub fn run(layout: &'a Layout, given: &'a Gains) -> Option<(BestCase, Gains)> {
        let mut flights = Vec::new();
        for region in &layout.regions {
            let mut flight = Flight::in_region(region);
            flight.air_jumps = flight.air_jumps.max(given.has_double_jump.into());
            flight.wall_jump |= given.has_wall_jump;
            flights.push(flight);
        }
        let regions = layout.regions.len();
        let mut flood = Self {
            layout,
            best_case: BestCase { wins: false, findings: vec![Vec::new(); regions], flights },
            given,
            gained: given.clone(),
            first_roofs: vec![Vec::new(); regions],
            roofs: vec![(Roof::NONE, END_OF_THE_LIST)],
            lift_speeds: layout.regions.iter().map(|region| region.world.lift_speeds()).collect(),
            waiting: VecDeque::new(),
            arrivals: vec![layout.start],
        };
        while let Some(spot) = flood.arrivals.pop() {
            flood.arrive_at(spot);
            flood.spread_in(spot.region)?;
        }
        Some((flood.best_case, flood.gained))
    }

    fn arrive_at(&mut self, Spot { region: index, rect }: Spot) {
        let region = &self.layout.regions[index];
        if self.first_roofs[index].is_empty() {
            self.first_roofs[index] = vec![END_OF_THE_LIST; region.cells.count()];
            self.best_case.findings[index] = vec![Finding::Unseen; region.cells.count()];
        }
        // The player may still have a late jump, and the speed of a lift, from before the journey.
        let speeds = Vec2::new(self.lift_speeds[index].x, 0.0);
        let roof = self.best_case.flights[index].jump(region.cells.altitude(rect.bottom()), speeds);
        self.enter((index, region.cells.of(rect)), if region.is_top_down() { Roof::NONE } else { roof });
    }

    /// Gives `None` if there is too much to follow.
    fn spread_in(&mut self, index: usize) -> Option<()> {
        let region = &self.layout.regions[index];
        let drops = self.best_case.flights[index].drops_over(region.cells.side);
        while let Some((cell, roof)) = self.waiting.pop_front() {
            if self.roofs.len() > MOST_ROOFS {
                return None;
            }
            if !self.roofs_of((index, cell)).any(|known| known == roof) {
                continue;
            }
            for (next, way) in region.cells.beside(cell) {
                let roof = if way == Way::Across && !region.is_top_down() { roof.after(&drops) } else { roof };
                if roof.height() >= region.cells.lowest_altitude(next) {
                    self.enter((index, next), roof);
                }
            }
        }
        Some(())
    }

    fn roofs_of(&self, (region, cell): CellId) -> impl Iterator<Item = Roof> {
        let mut next = self.first_roofs[region][cell];
        std::iter::from_fn(move || {
            let (roof, after) = *self.roofs.get(next as usize).filter(|_| next != END_OF_THE_LIST)?;
            next = after;
            Some(roof)
        })
    }

    fn enter(&mut self, (index, cell): CellId, roof: Roof) {
        let mut finding = self.best_case.findings[index][cell];
        if finding == Finding::Blocked || self.roofs_of((index, cell)).any(|known| known.covers(roof)) {
            return;
        }
        if matches!(finding, Finding::Unseen | Finding::UnderAFloor) {
            let mut raised = SmallVec::new();
            finding = self.look_at((index, cell), roof, &mut raised);
            self.best_case.findings[index][cell] = finding;
            for roof in raised {
                if self.add_roof((index, cell), roof) {
                    self.waiting.push_front((cell, roof));
                }
            }
        }
        if finding != Finding::Blocked && self.add_roof((index, cell), roof) {
            self.waiting.push_back((cell, roof));
        }
    }

    /// Returns whether no roof of the cell covers it. It replaces those that it covers.
    fn add_roof(&mut self, (region, cell): CellId, roof: Roof) -> bool {
        if self.roofs_of((region, cell)).any(|known| known.covers(roof)) {
            return false;
        }
        let mut kept = END_OF_THE_LIST;
        let mut spare = None;
        let mut next = self.first_roofs[region][cell];
        while next != END_OF_THE_LIST {
            let (known, after) = self.roofs[next as usize];
            if roof.covers(known) {
                spare = Some(next);
            } else {
                self.roofs[next as usize] = (known, kept);
                kept = next;
            }
            next = after;
        }
        let first = spare.unwrap_or(self.roofs.len() as u32);
        match spare {
            Some(spare) => self.roofs[spare as usize] = (roof, kept),
            None => self.roofs.push((roof, kept)),
        }
        self.first_roofs[region][cell] = first;
        true
    }

    /// Takes what there is in a cell, and lists the roof over each jump that the player could make from it.
    fn look_at(&mut self, (index, cell): CellId, roof: Roof, raised: &mut SmallVec<[Roof; 2]>) -> Finding {
        let region = &self.layout.regions[index];
        let cells = &region.cells;
        let flight = self.best_case.flights[index];
        let may_open = |solid| self.given.open_doors.contains(&(index, solid));
        let place = region.world.place_at(cells.first(cell), cells.spread() as i32, may_open);
        if place.is_blocked {
            return Finding::Blocked;
        }
        let altitude = cells.altitude(cells.first(cell).bottom());
        let on = |landmark: &Landmark| altitude.min(cells.altitude(landmark.range.top()));
        let mut is_a_target = false;
        region.landmarks_in(cells.hull(cell), |landmark| match &landmark.purpose {
            Purpose::Hazard(_) | Purpose::Door { .. } => {}
            Purpose::Spring(_) | Purpose::Enemy if region.is_top_down() => {}
            Purpose::Spring(height) => raised.push(flight.spring(on(landmark), *height, region)),
            Purpose::Enemy => raised.push(flight.bounce(on(landmark))),
            purpose => {
                is_a_target = true;
                self.gained.take(purpose);
                self.best_case.wins |= matches!(purpose, Purpose::Ending);
                if let Purpose::Way(spot) = purpose {
                    self.arrivals.push(*spot);
                }
            }
        });
        // A goal counts even if a hazard is touched on the same tick.
        if !is_a_target && self.is_surely_deadly(region, (index, cell)) {
            raised.clear();
            return Finding::Blocked;
        }
        if region.is_top_down() {
            return if is_a_target { Finding::Target } else { Finding::Foothold };
        }

        if place.has_ladder || place.has_slope {
            raised.push(flight.jump(altitude, Vec2::ZERO));
        }
        if place.has_wall_beside && flight.wall_jump {
            raised.push(flight.jump(altitude, Vec2::new(self.lift_speeds[index].x, 0.0)));
        }
        if let Some(speeds) = place.lift_speeds {
            raised.push(flight.jump(altitude, speeds));
        }
        if let Some(standing) = place.standing.filter(|&standing| !region.is_deadly(standing)) {
            let floor = cells.altitude(standing.bottom());
            if roof.height() < floor && raised.is_empty() && !is_a_target {
                return Finding::UnderAFloor;
            }
            raised.push(flight.jump(floor, Vec2::ZERO));
        }
        if is_a_target {
            Finding::Target
        } else if raised.is_empty() {
            Finding::Air
        } else {
            Finding::Foothold
        }
    }

    /// Hazards are looked for only after each tick, so a player can cut a corner of one by as much as a tick's step.
    fn is_surely_deadly(&self, region: &Region, (index, cell): CellId) -> bool {
        let flight = self.best_case.flights[index];
        let step = ((flight.run_speed + self.lift_speeds[index].x) * DT).ceil();
        let fall = if region.is_top_down() { 0.0 } else { flight.longest_step_down() };
        // A player who falls farther in a tick than they are high could pass right through a thin one.
        let skipped = (fall - region.cells.player.y).max(0.0);
        let core = region.cells.core(cell).inflated((-2.0 * step, 0.0));
        region.is_deadly(core) && (skipped == 0.0 || region.is_deadly(core.moved((0.0, skipped))))
    }
}
