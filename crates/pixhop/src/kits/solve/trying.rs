//! Tries every move from one state. This is nearly all of a search's work, and it changes nothing, so any thread can do it.
//!
//! States with the same key are merged, which could lose the one jump that just works. So a move that leaves the
//! ground is held until it lands, through states already seen, and the fine pass tries that from every pixel.

use super::chart::Whereabouts;
use super::frontier::{Keys, State, Step};
use super::layout::Focus;
use super::moves::Moves;
use super::requests::Requests;
use super::stepper::{Moment, Stepper};
use super::{Coverage, Solvable, Solver};
use crate::values::{self, StateKey, Status};

/// How many ticks a move is held between two looks at its key: in a coarse search, and in a fine one.
const COARSE_TICKS: u32 = 4;
const FINE_TICKS_ON_A_FOOTING: u32 = 1;
const FINE_TICKS_IN_THE_AIR: u32 = 2;
/// How long a move is held while the key does not change: while the player or something near them moves, and otherwise.
const LONG_PATIENCE: u32 = 600;
const SHORT_PATIENCE: u32 = 8;
const LONGEST_FLIGHT: u32 = 180;

/// How a pass tells states apart.
#[derive(Clone, Copy, Default)]
pub(super) struct Manner<'a> {
    /// It tells positions apart more finely, times more things, and tries a move from every tick.
    pub is_fine: bool,
    /// It does so only here.
    pub focus: Option<&'a Focus<'a>>,
    /// Where it is fine, it also times what moves more closely.
    pub times_closely: bool,
    /// It changes images when the game asks, and tells apart states whose settings, saves or images differ.
    pub is_faithful: bool,
    /// It goes on after a death, and lists where the player stands.
    pub is_for_dead_ends: bool,
}

/// All that trying needs to read.
pub(super) struct Trial<'a> {
    pub solver: &'a Solver,
    pub manner: Manner<'a>,
    pub moves: &'a Moves,
    pub seen: &'a Keys,
    pub coverage: Option<&'a Coverage>,
}

/// What the moves from one state have led to.
pub(super) struct Tried<G> {
    /// Those that had not been seen.
    pub states: Vec<Box<State<G>>>,
    /// The first move that wins.
    pub win: Option<Step>,
    /// The stand of every state on the way in which the player stood, seen or not.
    pub stands: Vec<u64>,
}

impl Manner<'_> {
    pub fn key_of(&self, moment: &Moment<impl Solvable>, whereabouts: Whereabouts) -> StateKey {
        let key_at = |is_fine| {
            let mut key = StateKey::new(is_fine, self.is_for_dead_ends);
            key.times_closely = is_fine && self.times_closely;
            moment.game.key(&mut key);
            if moment.waypoints_passed > 0 {
                key.add(moment.waypoints_passed as u64);
            }
            if self.is_faithful {
                key.add_motion(moment.past.fingerprint);
            }
            if moment.past.unbound != 0 {
                key.add(moment.past.unbound);
            }
            if self.is_for_dead_ends {
                key.add(moment.past.built_from);
            }
            key
        };
        if !self.is_fine {
            return key_at(false);
        }
        if self.focus.is_none() && !self.is_for_dead_ends {
            return key_at(true);
        }
        let coarse = key_at(false);
        if self.focus.is_some_and(|focus| !focus.is_on(coarse.situation(), whereabouts)) {
            return coarse;
        }
        key_at(true).standing_as(&coarse)
    }

    pub fn state_of<G: Solvable>(&self, moment: Moment<G>, status: &Status, key: StateKey, step: Step) -> State<G> {
        State {
            estimate: moment.game.estimate(),
            moment,
            whereabouts: (status.level, status.player),
            deaths: status.deaths,
            last_stand: key.stand(),
            situation_before: key.situation(),
            key,
            step,
            index: 0,
        }
    }
}

impl Trial<'_> {
    /// Only the thread that has the `requests` can follow them. Any other gives `None` if it meets one, or a move that
    /// is new.
    pub fn try_moves<G: Solvable>(
        &self,
        stepper: &mut Stepper,
        mut requests: Option<&mut Requests<G>>,
        from: &State<G>,
    ) -> Option<Tried<G>> {
        let mut tried = Tried { states: Vec::new(), win: None, stands: Vec::new() };
        for name in from.moment.game.moves() {
            self.try_move(stepper, requests.as_deref_mut(), from, self.moves.index_of(name)?, &mut tried)?;
        }
        Some(tried)
    }

    /// Holds a move, and lists the states on the way.
    fn try_move<G: Solvable>(
        &self,
        stepper: &mut Stepper,
        mut requests: Option<&mut Requests<G>>,
        from: &State<G>,
        held: u16,
        tried: &mut Tried<G>,
    ) -> Option<()> {
        let actions = self.moves.actions_of(held);
        let unbound = from.moment.past.unbound;
        if actions & !self.moves.actions_of(from.step.held) & unbound != 0 {
            return Some(());
        }
        // An action that has lost its keys can be held on, but not pressed again.
        let presses_anew = !from.key.is_holding_a_jump && actions & unbound == 0;
        let leg = self.moves.leg(from.step.held, held, presses_anew, 0);
        stepper.simulation.input.set_actions(actions, leg.pressed, leg.released);
        let mut moment = from.moment.clone();
        moment.held = held;
        let mut step = Step { parent: from.index, ticks: 0, held, presses_anew };
        let mut deaths = from.deaths;
        let mut last_stand = from.last_stand;
        let situation_before = from.key.situation();
        let mut next_look = ticks_between_looks(&from.key);
        let first_key = from.key.finish();
        let mut last_key = first_key;
        let mut height = from.whereabouts.1.y;
        let mut place_at_last_look = from.whereabouts.1;
        let mut is_falling = false;
        loop {
            step.ticks += 1;
            if let Some(asked) = stepper.step(&mut moment)
                && !requests.as_mut()?.follow(stepper, asked, &mut moment)
            {
                return Some(());
            }
            stepper.simulation.input.set_actions(actions, 0, 0);
            let status = moment.game.status();
            // A restart may set the count back, which is no death.
            if status.state == values::State::Lost || status.deaths > deaths && !self.manner.is_for_dead_ends {
                return Some(());
            }
            // A player can be stuck without ever standing: on a spring, or at a checkpoint over a pit.
            let has_bounced = is_falling && status.player.y < height;
            let counts_as_standing = self.manner.is_for_dead_ends && (has_bounced || status.deaths > deaths);
            is_falling = status.player.y > height || is_falling && status.player.y == height;
            height = status.player.y;
            deaths = status.deaths;
            // A waypoint need only be come near, since it is typed by hand.
            if let Some(&waypoint) = self.solver.waypoints.get(moment.waypoints_passed)
                && !self.manner.is_for_dead_ends
                && status.player.inflated(status.player.size() * 2.0).contains_point(waypoint)
            {
                moment.waypoints_passed += 1;
            }
            if let Some(coverage) = self.coverage {
                coverage.visit(&status);
            }
            if self.solver.is_goal(&status) {
                tried.win.get_or_insert(step);
                return Some(());
            }
            if moment.past.memory.has_quit {
                return Some(());
            }
            let ticks = u32::from(step.ticks);
            if ticks < next_look && !counts_as_standing {
                continue;
            }

            let mut key = self.manner.key_of(&moment, (status.level, status.player));
            key.is_standing |= counts_as_standing;
            next_look = ticks + ticks_between_looks(&key);
            let hash = key.finish();
            if self.manner.is_for_dead_ends && key.is_standing && key.stand() != last_stand {
                last_stand = key.stand();
                if deaths == from.deaths || !key.lacks_the_checkpoint {
                    tried.stands.push(last_stand);
                }
            }
            let is_in_flight = from.key.has_footing && !key.has_footing && ticks < LONGEST_FLIGHT;
            // A player who climbs or pushes slowly takes a while to get into the next cell.
            let is_creeping = std::mem::replace(&mut place_at_last_look, status.player) != status.player;
            let is_worth_holding = if actions == 0 { key.rewards_waiting } else { is_creeping };
            let patience = if is_worth_holding { LONG_PATIENCE } else { SHORT_PATIENCE };
            let goes_on = is_in_flight || hash == first_key && ticks < patience;
            let is_new = hash != last_key && !self.seen.contains(&hash);
            last_key = hash;
            if !goes_on {
                if is_new {
                    tried.states.push(Box::new(State {
                        last_stand,
                        situation_before,
                        ..self.manner.state_of(moment, &status, key, step)
                    }));
                }
                return Some(());
            }
            if is_new {
                let state = self.manner.state_of(moment.clone(), &status, key, step);
                tried.states.push(Box::new(State { last_stand, situation_before, ..state }));
            }
        }
    }
}

fn ticks_between_looks(key: &StateKey) -> u32 {
    if !key.is_fine {
        COARSE_TICKS
    } else if key.has_footing {
        FINE_TICKS_ON_A_FOOTING
    } else {
        FINE_TICKS_IN_THE_AIR
    }
}
