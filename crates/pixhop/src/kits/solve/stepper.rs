//! Steps the simulation for a search, from any moment that it has kept. Each thread has a stepper of its own.

use std::sync::{Arc, Mutex};

use crate::game_loop::{Asked, AssetsAtHand, Game, ImageRequests, Memory, Simulation};
use crate::media::Assets;

/// A whole copy of a run at one tick. It needs no input, since a search sets that anew for every tick.
#[derive(Clone)]
pub(super) struct Moment<G> {
    pub game: G,
    pub ticks: u64,
    pub waypoints_passed: usize,
    /// The index of the move that is held.
    pub held: u16,
    pub past: Arc<Past>,
}

/// The simulation's memory, and what a search has worked out from it. Most moments share one.
pub(super) struct Past {
    pub memory: Arc<Memory>,
    /// A hash of what the game was last built from.
    pub built_from: u64,
    /// A hash of that and of the whole memory.
    pub fingerprint: u64,
    /// The actions whose keys the game has taken away, as bits. No player could hold them.
    pub unbound: u128,
}

#[derive(Clone)]
pub(super) struct Stepper<'a> {
    pub simulation: Simulation,
    pub assets: &'a Mutex<Assets>,
    pub image_requests: ImageRequests,
}

impl Stepper<'_> {
    /// Runs one tick with the simulation's input as it is. Returns what the game asked for, if that must be followed
    /// before the moment can be gone on from.
    #[inline]
    pub fn step(&mut self, moment: &mut Moment<impl Game>) -> Option<Asked> {
        if !Arc::ptr_eq(&self.simulation.memory, &moment.past.memory) {
            self.simulation.memory = Arc::clone(&moment.past.memory);
        }
        self.simulation.ticks = moment.ticks;
        let assets = AssetsAtHand::Shared(self.assets);
        let asked = self.simulation.update(&mut moment.game, assets, None, self.image_requests);
        moment.ticks = self.simulation.ticks;
        let is_unchanged = asked.image_request.is_none() && Arc::ptr_eq(&self.simulation.memory, &moment.past.memory);
        if is_unchanged { None } else { Some(asked) }
    }
}
