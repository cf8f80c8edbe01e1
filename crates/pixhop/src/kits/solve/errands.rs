//! A quick first try at a large world: do one thing at a time, and never go back on it.
//!
//! No one estimate suits a world, since the nearest key may need a jump that is found far away. So the game offers an
//! errand for each thing that could be done next. Each is tried for a while, and then for longer, until one works. If
//! that leads nowhere, the ordinary passes start from the beginning.

use super::frontier::{Priority, Queue, State};
use super::pursuit::Pursuit;
use super::route::Route;
use super::search::{Outcome, Quest, Search};
use super::stepper::Moment;
use super::trying::{Manner, Tried};
use super::{Coverage, Solvable};

/// The estimate of a game whose errand has been done.
pub(crate) const ERRAND_DONE: f64 = -1e9;
/// An errand is given up when this many states have got no nearer: in the first round of tries, and in each later one.
const PATIENCES: [u64; 3] = [5_000, 30_000, 150_000];

struct Errand<'a> {
    pursuit: Pursuit<'a>,
    patience: u64,
    has_won: bool,
}

impl<G: Solvable> Search<'_, G> {
    /// A route that wins, if errands lead to one before the whole search has `most_states`.
    pub fn run_errands(&mut self, first: &Moment<G>, most_states: u64) -> Option<Route> {
        let mut whole = Route::new();
        let mut moment = first.clone();
        loop {
            let (route, has_won) = self.run_any_errand(&moment, most_states)?;
            moment = self.moments_along(&moment, &route).pop()?;
            whole.extend(route);
            if has_won {
                return Some(whole);
            }
        }
    }

    /// The route of the first errand that works, and whether it has won the game.
    fn run_any_errand(&mut self, from: &Moment<G>, most_states: u64) -> Option<(Route, bool)> {
        let mut starts: Vec<Moment<G>> = Vec::new();
        for game in from.game.errands() {
            let mut start = from.clone();
            start.game = game;
            starts.push(start);
        }
        for patience in PATIENCES {
            for start in &starts {
                let mut errand = Errand { pursuit: Pursuit::new(&[], None), patience, has_won: false };
                match self.run(std::slice::from_ref(start), Manner::default(), most_states, &mut errand) {
                    Outcome::Fulfilled(last) => return Some((self.route_to(last), errand.has_won)),
                    Outcome::GivenUp => {}
                    // Every state has been tried, or there is no room for more. The other errands would end the same.
                    Outcome::Exhausted | Outcome::OutOfRoom => return None,
                }
            }
        }
        None
    }
}

impl<G> Quest<G> for Errand<'_> {
    fn rank(&mut self, state: &State<G>) -> Option<Priority> {
        self.pursuit.rank(state)
    }

    /// A player who is still in the air could be about to fall into a pit.
    fn is_fulfilled_by(&mut self, from: &State<G>, tried: &Tried<G>) -> bool {
        self.has_won = tried.win.is_some();
        self.has_won || from.estimate == ERRAND_DONE && from.key.is_standing
    }

    fn next_queue(&mut self) -> Queue {
        Quest::<G>::next_queue(&mut self.pursuit)
    }

    fn states_in_vain(&self) -> u64 {
        Quest::<G>::states_in_vain(&self.pursuit)
    }

    fn gives_up(&mut self, _: Option<&Coverage>) -> bool {
        self.pursuit.states_since_nearest > self.patience
    }
}
