//! A pass that goes on past the goal, to see where else the player can get to.

use super::Coverage;
use super::chart::Placing;
use super::frontier::{Priority, Queue, State};
use super::novelty::Novelty;
use super::search::Quest;
use super::trying::Tried;
use crate::values::Rect;

/// A survey ends when this many states have added less than a hundredth to where the player has been. It goes on for
/// longer while a prize is still missed.
const STATES_TO_BE_SURE: u64 = 20_000;
const STATES_TO_BE_SURE_OF_A_MISS: u64 = 200_000;
const LEAST_GROWTH: f64 = 1.01;
/// A survey is drawn to up to this many prizes, from within this many heights of the player.
const MOST_PRIZES_SOUGHT: usize = 32;
const FAR_FROM_A_PRIZE: f64 = 20.0;
/// A survey has no goal to get nearer to, so its batches are always as large as after this many states in vain.
const STATES_IN_VAIN: u64 = 12_000;

pub(super) struct Survey {
    /// Whether it stops as soon as every prize has been reached.
    is_only_for_prizes: bool,
    novelty: Novelty,
    /// Where the player's box is in the chart.
    placing: Placing,
    missed_prizes: Vec<Rect>,
    states: u64,
    /// How many cells it had been in when that last grew, and how many states there were then.
    cells_covered: usize,
    states_when_covered: u64,
}

impl Survey {
    pub fn new(coverage: &Coverage, is_only_for_prizes: bool) -> Self {
        Self {
            is_only_for_prizes,
            novelty: Novelty::default(),
            placing: coverage.placing.clone(),
            missed_prizes: coverage.prizes_to_seek().take(MOST_PRIZES_SOUGHT).collect(),
            states: 0,
            cells_covered: 0,
            states_when_covered: 0,
        }
    }
}

impl<G> Quest<G> for Survey {
    fn rank(&mut self, state: &State<G>) -> Option<Priority> {
        self.states += 1;
        let visits = f64::from(self.novelty.visit(state, None));
        // A level that the chart does not show matters only if it leads back.
        let Some(player) = self.placing.locate(state.whereabouts) else {
            return Some(Priority::of(i64::MAX));
        };
        // Those near a prize that is still missed are tried many more times than others.
        let distances = self.missed_prizes.iter().map(|prize| player.center().distance(prize.center()));
        let players_away = distances.fold(FAR_FROM_A_PRIZE, |least, distance| least.min(distance / player.h));
        Some(Priority::of((visits * (1.0 + players_away)) as i64))
    }

    fn is_fulfilled_by(&mut self, _: &State<G>, _: &Tried<G>) -> bool {
        false
    }

    fn next_queue(&mut self) -> Queue {
        Queue::Promise
    }

    fn states_in_vain(&self) -> u64 {
        STATES_IN_VAIN
    }

    fn gives_up(&mut self, coverage: Option<&Coverage>) -> bool {
        let Some(coverage) = coverage else { return true };
        self.missed_prizes = coverage.prizes_to_seek().take(MOST_PRIZES_SOUGHT).collect();
        let misses_a_prize = !self.missed_prizes.is_empty();
        if coverage.cells_visited() as f64 > self.cells_covered as f64 * LEAST_GROWTH {
            self.cells_covered = coverage.cells_visited();
            self.states_when_covered = self.states;
        }
        let enough = if misses_a_prize { STATES_TO_BE_SURE_OF_A_MISS } else { STATES_TO_BE_SURE };
        self.is_only_for_prizes && !misses_a_prize || self.states - self.states_when_covered >= enough
    }
}
