//! Finds where a player can be left alive, with no way to win.
//!
//! One pass lists everywhere that the player can stand, and shows of most that they lead on to the goal. From each of
//! the others a search of its own looks for a way out. If that fails, it is a dead end.

use rustc_hash::FxHashSet;

use super::chart::Whereabouts;
use super::frontier::{Priority, Queue, State};
use super::novelty::Novelty;
use super::route::Route;
use super::search::{Outcome, Quest, Search};
use super::stands::{Care, Example, Fate, Square, Stands, square_of};
use super::stepper::Moment;
use super::trying::{Manner, Tried};
use super::{Coverage, Solvable};
use crate::values::TICKS_PER_SECOND;

/// A player who is still in the game after waiting this long is not simply on the way to losing it.
const TICKS_OF_WAITING: u32 = 10 * TICKS_PER_SECOND;
/// A way out that this many fine states do not show is too hard to count on.
const FINE_STATES_FOR_A_WAY_OUT: u64 = 100_000;
/// Most ways out lead straight to the goal, so the first so many states follow the estimate.
const STATES_FOR_THE_ESTIMATE: u64 = 300;
/// Every level must be gone through with every set of keys, so the usual budget grows with the levels.
const STATES_A_LEVEL: u64 = 1_000_000;
const MOST_LEVELS_IN_A_BUDGET: u64 = 30;
const MOST_DEAD_ENDS: usize = 50;
/// Two dead ends within this many times the player's size are the same.
const PLAYERS_APART: f64 = 3.0;

pub(super) struct DeadEnds {
    /// Each has the way there.
    pub found: Vec<(Whereabouts, Route)>,
    /// Whether there was room to look as closely as it meant to, and whether that left no state out.
    pub is_complete: bool,
    pub has_been_everywhere: bool,
}

struct Trap {
    whereabouts: Whereabouts,
    /// Whether it is on ground from which the game could be won before, so that what the player did is at fault.
    follows_a_deed: bool,
    /// Everywhere that the player can still stand.
    squares: FxHashSet<Square>,
}

/// A pass that looks for any stand that is known to win.
struct Escape<'a, G> {
    stands: &'a Stands<G>,
    novelty: Novelty,
    has_escaped: bool,
    /// Whether the way out that it has found holds only for the checkpoint that this pass began with.
    needs_its_checkpoint: bool,
    deaths_before: Option<u32>,
    states: u64,
    stood_at: Vec<u64>,
    squares: FxHashSet<Square>,
}

impl Trap {
    /// One pit is found again with every key and checkpoint. Two wrong doors leave the player in the same level, but are two.
    fn is_like(&self, other: &Self) -> bool {
        let (level, player) = self.whereabouts;
        let (other_level, other_player) = other.whereabouts;
        let is_near = level == other_level && player.inflated(player.size() * PLAYERS_APART).overlaps(other_player);
        let has_the_same_ground = self.squares.contains(&square_of(other.whereabouts))
            && other.squares.contains(&square_of(self.whereabouts));
        is_near || has_the_same_ground && !self.follows_a_deed && !other.follows_a_deed
    }
}

impl<G: Solvable> Search<'_, G> {
    /// `route` wins from the first moment. `is_faithful` says whether finding it took a faithful pass.
    pub fn find_dead_ends(&mut self, first: &Moment<G>, route: &Route, is_faithful: bool) -> DeadEnds {
        let levels = first.game.chart().map_or(1, |chart| chart.levels.len() as u64);
        let mut budget = self.solver.budget;
        if !self.solver.is_budget_chosen {
            budget = budget.max(STATES_A_LEVEL * levels.min(MOST_LEVELS_IN_A_BUDGET));
        }
        let most_states = self.states + budget;
        let manner = Manner { is_faithful, is_for_dead_ends: true, ..Manner::default() };
        self.begin_pass(is_faithful);
        let starts = self.moments_along(first, route);
        let mut stands = Stands::new(if self.solver.score.is_some() { Care::OF_A_SEED } else { Care::OF_A_LEVEL });
        let outcome = self.run(&starts, manner, most_states, &mut stands);
        let mut is_complete =
            outcome == Outcome::Exhausted && !stands.has_lost_some && self.requests.met.unfollowed.is_none();
        let steps = self.take_steps();

        // If the first pass has used up the budget, what it has found is still worth looking into.
        let most_states = self.states + budget;
        let mut traps: Vec<Trap> = Vec::new();
        let mut found = Vec::new();
        for stand in std::mem::take(&mut stands.order) {
            let Some(example) = stands.take_example(stand) else { continue };
            if self.states >= most_states || found.len() == MOST_DEAD_ENDS || self.is_called_off() {
                is_complete = false;
                break;
            }
            let Example { moment, whereabouts, index } = *example;
            let mut escape = Escape::new(&stands);
            self.run(std::slice::from_ref(&moment), manner, self.states + STATES_FOR_THE_ESTIMATE, &mut escape);
            if escape.has_escaped {
                if !escape.needs_its_checkpoint {
                    stands.wins(stand);
                }
                continue;
            }
            let starts = self.moments_along(&moment, &self.pause_after(&moment, TICKS_OF_WAITING));
            let can_wait = starts.len() > 1;
            if !can_wait {
                continue;
            }
            let mut escape = Escape::new(&stands);
            let fate = self.look_for_a_way_out(&starts, manner, most_states, &mut escape);
            let Escape { stood_at, squares, needs_its_checkpoint, .. } = escape;
            match fate {
                Fate::Wins if needs_its_checkpoint => {}
                Fate::Wins => stands.wins(stand),
                Fate::Unknown => is_complete = false,
                Fate::Loses => {
                    for stand in stood_at {
                        stands.loses(stand);
                    }
                    let follows_a_deed = !squares.is_disjoint(&stands.winning_squares);
                    let trap = Trap { whereabouts, follows_a_deed, squares };
                    if !traps.iter().any(|known| known.is_like(&trap)) {
                        let onward = self.route_along(&steps, index);
                        found.push((whereabouts, joined(route, onward, moment.ticks - first.ticks)));
                        traps.push(trap);
                    }
                }
            }
        }
        DeadEnds { found, is_complete, has_been_everywhere: is_complete && !stands.has_skipped_some }
    }

    fn look_for_a_way_out(
        &mut self,
        starts: &[Moment<G>],
        mut manner: Manner,
        most_states: u64,
        escape: &mut Escape<G>,
    ) -> Fate {
        let mut outcome = self.run(starts, manner, most_states, escape);
        let met = &self.requests.met;
        if !escape.has_escaped && !manner.is_faithful && (met.skipped.is_some() || met.has_restarted) {
            manner.is_faithful = true;
            outcome = self.run(starts, manner, most_states, escape);
        }
        if escape.has_escaped {
            return Fate::Wins;
        }
        if outcome != Outcome::Exhausted || self.requests.met.unfollowed.is_some() {
            return Fate::Unknown;
        }
        escape.novelty = Novelty::default();
        self.run(starts, Manner { is_fine: true, ..manner }, self.states + FINE_STATES_FOR_A_WAY_OUT, escape);
        if escape.has_escaped { Fate::Wins } else { Fate::Loses }
    }
}

/// As much of `route` as comes before `onward`, and then that. Together they take `ticks`.
fn joined(route: &Route, onward: Route, ticks: u64) -> Route {
    let ticks_of = |route: &Route| route.iter().map(|leg| u64::from(leg.ticks)).sum::<u64>();
    let mut ticks_left = ticks - ticks_of(&onward);
    let mut whole = Route::new();
    for &leg in route {
        if ticks_left == 0 {
            break;
        }
        ticks_left -= u64::from(leg.ticks);
        whole.push(leg);
    }
    whole.extend(onward);
    whole
}

impl<'a, G> Escape<'a, G> {
    fn new(stands: &'a Stands<G>) -> Self {
        Self {
            stands,
            novelty: Novelty::default(),
            has_escaped: false,
            needs_its_checkpoint: false,
            deaths_before: None,
            states: 0,
            stood_at: Vec::new(),
            squares: FxHashSet::default(),
        }
    }

    fn escape_by(&mut self, state: &State<G>) {
        if !self.has_escaped {
            self.has_escaped = true;
            self.needs_its_checkpoint = state.key.lacks_the_checkpoint && Some(state.deaths) > self.deaths_before;
        }
    }
}

impl<G> Quest<G> for Escape<'_, G> {
    fn rank(&mut self, state: &State<G>) -> Option<Priority> {
        self.states += 1;
        self.deaths_before.get_or_insert(state.deaths);
        if state.key.is_standing {
            self.squares.insert(square_of(state.whereabouts));
            match self.stands.fate_of(state.key.stand()) {
                Fate::Wins => self.escape_by(state),
                Fate::Loses => return None,
                Fate::Unknown => self.stood_at.push(state.key.stand()),
            }
        }
        Some(self.novelty.priority(state, state.estimate as i64, state.estimate))
    }

    fn is_fulfilled_by(&mut self, from: &State<G>, tried: &Tried<G>) -> bool {
        if tried.win.is_some() || tried.stands.iter().any(|&stand| self.stands.fate_of(stand) == Fate::Wins) {
            self.escape_by(from);
        }
        self.has_escaped
    }

    fn next_queue(&mut self) -> Queue {
        if self.states < STATES_FOR_THE_ESTIMATE { Queue::Promise } else { Queue::Novelty }
    }

    fn states_in_vain(&self) -> u64 {
        self.states
    }

    fn gives_up(&mut self, _: Option<&Coverage>) -> bool {
        false
    }
}
