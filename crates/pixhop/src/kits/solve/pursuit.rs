//! A pass that heads for the goal.

use super::chart::Whereabouts;
use super::frontier::Queue::{Progress, Promise};
use super::frontier::{Priority, Queue, State};
use super::novelty::Novelty;
use super::search::Quest;
use super::trying::Tried;
use super::{Coverage, Layout};
use crate::values::Vec2;

/// How much the ticks so far count beside the estimate. Low, since any solution will do.
const WEIGHT_OF_THE_PAST: f64 = 0.25;
/// Priorities are whole numbers, with this many to a tick.
const PRIORITIES_A_TICK: f64 = 16.0;
/// Each waypoint that has been passed counts for more ticks than any way to the next.
const WORTH_OF_A_WAYPOINT: f64 = 1e12;
/// When this many states have got no nearer, it is worth asking the layout whether there is any hope.
const STATES_TO_A_DOUBT: u64 = 10_000;

/// The estimate has stalled when this many states have not lowered it.
const STATES_TO_A_STALL: u64 = 1000;
/// From then on the queues have their turns like this: in a game with an estimate, and in one without.
const GUIDED_ROUND: &[Queue] = &[Promise, Progress, Progress, Queue::Novelty];
const BLIND_ROUND: &[Queue] = &[Progress, Progress, Progress, Progress, Progress, Progress, Progress, Queue::Novelty];

pub(super) struct Pursuit<'a> {
    waypoints: &'a [Vec2],
    layout: Option<&'a Layout>,
    novelty: Novelty,
    pub nearest: Option<Nearest>,
    /// Whether anything that moves by itself has been near.
    pub has_met_a_mover: bool,
    pub states_since_nearest: u64,
    turns: usize,
}

/// The state with the lowest estimate.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    estimate: f64,
    pub whereabouts: Whereabouts,
    pub index: u32,
}

impl<'a> Pursuit<'a> {
    pub fn new(waypoints: &'a [Vec2], layout: Option<&'a Layout>) -> Self {
        Self {
            waypoints,
            layout,
            novelty: Novelty::default(),
            nearest: None,
            has_met_a_mover: false,
            states_since_nearest: 0,
            turns: 0,
        }
    }
}

impl<G> Quest<G> for Pursuit<'_> {
    fn rank(&mut self, state: &State<G>) -> Option<Priority> {
        let (_, player) = state.whereabouts;
        let passed = state.moment.waypoints_passed;
        let mut estimate = match self.waypoints.get(passed) {
            Some(&waypoint) => player.center().distance(waypoint),
            None => state.estimate,
        };
        estimate -= passed as f64 * WORTH_OF_A_WAYPOINT;
        self.has_met_a_mover |= state.key.rewards_waiting;
        self.states_since_nearest += 1;
        if self.nearest.is_none_or(|nearest| estimate < nearest.estimate) {
            self.nearest = Some(Nearest { estimate, whereabouts: state.whereabouts, index: state.index });
            self.states_since_nearest = 0;
        }
        let promise = ((estimate + state.moment.ticks as f64 * WEIGHT_OF_THE_PAST) * PRIORITIES_A_TICK) as i64;
        Some(self.novelty.priority(state, promise, estimate))
    }

    fn is_fulfilled_by(&mut self, _: &State<G>, tried: &Tried<G>) -> bool {
        tried.win.is_some()
    }

    fn next_queue(&mut self) -> Queue {
        if self.states_since_nearest <= STATES_TO_A_STALL {
            return Promise;
        }
        let has_ever_fallen = self.nearest.is_some_and(|nearest| nearest.index > 0);
        let round = if has_ever_fallen { GUIDED_ROUND } else { BLIND_ROUND };
        self.turns += 1;
        round[self.turns % round.len()]
    }

    fn states_in_vain(&self) -> u64 {
        self.states_since_nearest.min(self.novelty.states_since_news)
    }

    fn gives_up(&mut self, _: Option<&Coverage>) -> bool {
        self.states_since_nearest > STATES_TO_A_DOUBT && self.layout.is_some_and(Layout::is_hopeless)
    }
}
