//! Where in a level the search has been, and what it has missed.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::Layout;
use super::chart::{Chart, Placing, Whereabouts};
use crate::values::{Anchor, Rect, Status, Vec2};

/// The cells reach this many times the player's size past each edge of the level.
const PLAYERS_OF_MARGIN: f64 = 2.0;
/// The player's shorter side is this many cells long, unless that would make too many cells.
const CELLS_A_PLAYER: f64 = 4.0;
const MOST_CELLS: f64 = 8e6;
const MOST_CELLS_A_SIDE: f64 = 16_000.0;
/// More missed prizes than this are summed up in one note.
const MOST_PRIZES_LISTED: usize = 3;

/// The cells of a level that the player's centre has been in. Any thread can add to them.
pub(super) struct Coverage {
    pub area: Rect,
    pub placing: Placing,
    pub player: Vec2,
    pub cell: f64,
    pub columns: usize,
    visited: Vec<AtomicBool>,
    cells_visited: AtomicUsize,
    prizes: Vec<Rect>,
    /// The prizes, and perhaps the aids too.
    sought: Vec<Rect>,
    /// The prizes and aids that the layout shows to be out of reach.
    ruled_out: Vec<Rect>,
}

impl Coverage {
    pub fn new(chart: &Chart, start: &Status) -> Self {
        let player = start.player.size();
        let area = chart.area.inflated(player * (PLAYERS_OF_MARGIN * 2.0));
        let cell = (player.x.min(player.y) / CELLS_A_PLAYER)
            .max((area.w * area.h / MOST_CELLS).sqrt())
            .max(area.w.max(area.h) / MOST_CELLS_A_SIDE)
            .max(1.0);
        let columns = (area.w / cell) as usize + 1;
        let rows = (area.h / cell) as usize + 1;
        Self {
            area,
            placing: Placing::new(chart, start.level),
            player,
            cell,
            columns,
            visited: (0..columns * rows).map(|_| AtomicBool::new(false)).collect(),
            cells_visited: AtomicUsize::new(0),
            prizes: chart.prizes.clone(),
            sought: chart.prizes.clone(),
            ruled_out: Vec::new(),
        }
    }

    #[inline]
    pub fn visit(&self, status: &Status) {
        if let Some(player) = self.placing.locate((status.level, status.player))
            && self.area.contains_point(player.center())
        {
            let [column, row] = self.cell_at(player.center());
            // Reading first spares the threads from fighting over what is nearly always set already.
            if !self.is_visited(column, row) && !self.visited[row * self.columns + column].swap(true, Ordering::Relaxed)
            {
                self.cells_visited.fetch_add(1, Ordering::Relaxed);
            }
        }
    }

    #[inline]
    pub fn is_visited(&self, column: usize, row: usize) -> bool {
        self.visited[row * self.columns + column].load(Ordering::Relaxed)
    }

    pub fn cells_visited(&self) -> usize {
        self.cells_visited.load(Ordering::Relaxed)
    }

    pub fn rows(&self) -> usize {
        self.visited.len() / self.columns
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> [usize; 2] {
        ((self.area.nearest_point(point) - self.area.top_left()) / self.cell).to_array().map(|cells| cells as usize)
    }

    /// Whether the player has touched `rect`, or come within a cell of it.
    fn has_reached(&self, rect: Rect) -> bool {
        let reach = rect.inflated(self.player + Vec2::ONE * self.cell);
        let [left, top] = self.cell_at(reach.top_left());
        let [right, bottom] = self.cell_at(reach.point(Anchor::BOTTOM_RIGHT));
        (top..=bottom).any(|row| (left..=right).any(|column| self.is_visited(column, row)))
    }

    pub fn missed_prizes(&self) -> impl Iterator<Item = Rect> {
        self.prizes.iter().copied().filter(|&prize| !self.has_reached(prize))
    }

    /// What has been missed, and may still be within reach.
    pub fn prizes_to_seek(&self) -> impl Iterator<Item = Rect> {
        self.sought.iter().copied().filter(|&prize| !self.has_reached(prize) && !self.is_ruled_out(prize))
    }

    /// Keys and the like matter too, where there is no route.
    pub fn seek_aids(&mut self, chart: &Chart) {
        self.sought.extend(chart.aids.iter().map(|&(_, rect)| rect));
    }

    /// Saves a search from looking for what the layout shows to be out of reach.
    pub fn rule_out(&mut self, chart: &Chart, layout: &Layout) {
        let missed = self.prizes.iter().chain(chart.aids.iter().map(|(_, rect)| rect)).copied();
        let is_out_of_reach = |&rect: &Rect| {
            !self.has_reached(rect)
                && self.placing.whereabouts_of(chart, rect).is_some_and(|place| layout.is_out_of_reach(place))
        };
        let mut ruled_out: Vec<Rect> = missed.filter(is_out_of_reach).collect();
        ruled_out.sort_unstable_by_key(|&rect| bits_of(rect));
        self.ruled_out = ruled_out;
    }

    fn is_ruled_out(&self, rect: Rect) -> bool {
        self.ruled_out.binary_search_by_key(&bits_of(rect), |&rect| bits_of(rect)).is_ok()
    }

    /// Where the player comes nearest to a goal that they do not reach. `by_estimate` is where the game's estimate was
    /// lowest, which is the better answer unless it may have led to something else.
    pub fn nearest_to_a_goal(&self, chart: &Chart, by_estimate: Option<Whereabouts>) -> Option<Rect> {
        let goal = chart.goals.iter().find(|&&goal| !self.has_reached(goal))?;
        if chart.aids.is_empty() && chart.levels.is_empty() {
            return self.placing.locate(by_estimate?);
        }
        let cells = (0..self.rows()).flat_map(|row| (0..self.columns).map(move |column| (column, row)));
        let visited = cells.filter(|&(column, row)| self.is_visited(column, row));
        let places = visited
            .map(|(column, row)| self.area.top_left() + Vec2::new(column as f64 + 0.5, row as f64 + 0.5) * self.cell);
        let nearest = places.min_by_key(|place| place.distance(goal.center()) as i64)?;
        Some(Rect::anchored(Anchor::CENTER, nearest, self.player))
    }

    /// `is_complete` says whether the search went everywhere that it could.
    pub fn missed_aids(&self, chart: &Chart, is_complete: bool) -> Vec<String> {
        let mut notes = Vec::new();
        for &(name, rect) in chart.aids.iter().filter(|(_, rect)| !self.has_reached(*rect)) {
            let verb = missed_words(is_complete || self.is_ruled_out(rect));
            notes.push(format!("the {name} at {} {verb}", chart.place_of(rect)));
        }
        notes
    }

    pub fn notes_of_prizes(&self, chart: &Chart, is_complete: bool) -> Vec<String> {
        let mut notes = Vec::new();
        for is_sure in [true, false] {
            let verb = missed_words(is_sure);
            let missed = self.missed_prizes().filter(|&prize| is_sure == (is_complete || self.is_ruled_out(prize)));
            let missed: Vec<Rect> = missed.collect();
            let places: Vec<String> = missed.iter().take(MOST_PRIZES_LISTED).map(|&it| chart.place_of(it)).collect();
            if missed.len() > MOST_PRIZES_LISTED {
                let verb = verb.replacen("was", "were", 1);
                let count = format!("{} of the {}", missed.len(), self.prizes.len());
                notes.push(format!("{count} collectibles {verb}, such as those at {}", places.join("; ")));
            } else {
                notes.extend(places.iter().map(|place| format!("the collectible at {place} {verb}")));
            }
        }
        notes
    }
}

fn bits_of(rect: Rect) -> [u64; 4] {
    [rect.x, rect.y, rect.w, rect.h].map(f64::to_bits)
}

fn missed_words(is_sure: bool) -> &'static str {
    if is_sure { "cannot be reached" } else { "was not reached, in a search that was cut short" }
}
