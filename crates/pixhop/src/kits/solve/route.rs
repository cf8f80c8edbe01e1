//! A way through a game, as the actions to hold.

use super::moves::Moves;
use crate::values::Event;

/// Actions, as bits, that change and are then held for some ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub pressed: u128,
    pub released: u128,
    pub ticks: u32,
    /// The index of the move among those that its search has tried.
    pub held: u16,
}

pub(super) type Route = Vec<Leg>;

/// A route that has won, which another search can try first.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub(super) route: Route,
    pub(super) moves: Moves,
}

impl Leg {
    pub fn events(self) -> Vec<Event> {
        let mut events = Vec::new();
        for (actions, down) in [(self.released, false), (self.pressed, true)] {
            for action in 0..u128::BITS as u8 {
                if actions >> action & 1 == 1 {
                    events.push(Event::Action(action, down));
                }
            }
        }
        events
    }
}
