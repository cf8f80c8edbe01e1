//! Follows what a game asks for during a search: restarts, settings, saves and changes to images.
//!
//! Restarts and changes to images cost far more than a tick, so there is a limit to each. Whatever is not followed is
//! remembered, because a search that has left something out must not say that there is no route.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::moves::NO_MOVE;
use super::stepper::{Moment, Past, Stepper};
use crate::game_loop::{Asked, Game, ImageRequests, Memory, Setup, Simulation, take_turn};
use crate::media::{Assets, OwnImages};
use crate::values::{KeyHasher, Result};

/// The limits of each pass grow with the budget: building the game counts as this many states, and a state as this many pixels.
const STATES_A_BUILD: u64 = 5000;
const PIXELS_A_STATE: u64 = 200;
const BUILDS_IN_ANY_BUDGET: u64 = 100;
const PIXELS_IN_ANY_BUDGET: u64 = 10_000_000;
/// The most memory in one pass for the images of its builds, and again for what its states have changed.
const MOST_BYTES: usize = 250 << 20;
/// About what a [`Past`] takes with a few settings and saved values.
const BYTES_A_PAST: usize = 1000;

/// What a build gave. The same start gives the same game, so it is built only once.
#[derive(Clone)]
struct Built<G> {
    game: G,
    size: [u32; 2],
    images: OwnImages,
}

/// What a pass has met, which decides whether another is needed and what its end can mean.
#[derive(Default)]
pub(super) struct Met {
    pub has_restarted: bool,
    /// The name of a request to change an image that was skipped.
    pub skipped: Option<&'static str>,
    /// Why some part of the game could not be searched.
    pub unfollowed: Option<String>,
}

pub(super) struct Requests<'a, G> {
    pub met: Met,
    pub build: &'a dyn Fn(&mut Setup) -> Result<G>,
    /// A game that is only played by tests may give its actions no keys, so a search may hold those.
    never_bound: u128,
    /// Whether any build has taken random numbers, which differ after each restart.
    is_random: bool,
    builds: HashMap<u64, Result<Built<G>, String>>,
    budget: u64,
    builds_left: u64,
    pixels_left: u64,
    bytes_of_builds: usize,
    bytes_of_states: usize,
}

impl<'a, G: Game + Clone> Requests<'a, G> {
    /// Builds the game, and returns its first moment too.
    pub fn start(
        stepper: &mut Stepper,
        build: &'a dyn Fn(&mut Setup) -> Result<G>,
        budget: u64,
    ) -> Result<(Self, Moment<G>)> {
        let (game, is_random) = build_and_watch(&mut stepper.simulation, &mut take_turn(stepper.assets), build)?;
        let memory = &stepper.simulation.memory;
        let requests = Self {
            met: Met::default(),
            build,
            never_bound: memory.bindings.actions_without_keys(),
            is_random,
            builds: HashMap::new(),
            budget,
            builds_left: 0,
            pixels_left: 0,
            bytes_of_builds: 0,
            bytes_of_states: 0,
        };
        let past = requests.past_of(memory, requests.hash_of_start(memory), ImageRequests::Skip);
        Ok((requests, Moment { game, ticks: 0, waypoints_passed: 0, held: NO_MOVE, past }))
    }

    pub fn begin_pass(&mut self) {
        self.met = Met::default();
        self.builds.clear();
        self.builds_left = BUILDS_IN_ANY_BUDGET.max(self.budget / STATES_A_BUILD);
        self.pixels_left = PIXELS_IN_ANY_BUDGET.max(self.budget * PIXELS_A_STATE);
        self.bytes_of_builds = 0;
        self.bytes_of_states = 0;
    }

    /// A moment as the stepper's pass sees it.
    pub fn seen_by(&self, stepper: &Stepper, moment: &Moment<G>) -> Moment<G> {
        let past = self.past_of(&moment.past.memory, moment.past.built_from, stepper.image_requests);
        Moment { past, ..moment.clone() }
    }

    /// Runs one tick, and follows what it asks for. Returns whether the moment can be gone on from.
    pub fn step(&mut self, stepper: &mut Stepper, moment: &mut Moment<G>) -> bool {
        stepper.step(moment).is_none_or(|asked| self.follow(stepper, asked, moment))
    }

    /// Returns whether the moment can be gone on from.
    #[cold]
    pub fn follow(&mut self, stepper: &mut Stepper, asked: Asked, moment: &mut Moment<G>) -> bool {
        let Err(cause) = self.try_to_follow(stepper, asked, moment) else { return true };
        self.met.unfollowed.get_or_insert(cause);
        false
    }

    /// The error says why a request could not be followed.
    fn try_to_follow(&mut self, stepper: &mut Stepper, asked: Asked, moment: &mut Moment<G>) -> Result<(), String> {
        if let Some(request) = asked.image_request {
            if stepper.image_requests == ImageRequests::Skip {
                self.met.skipped = Some(request);
            }
            self.pixels_left = self.pixels_left.saturating_sub(asked.pixels);
            if asked.pixels > 0 && self.pixels_left == 0 {
                return Err(format!("the search could not follow every `tick.{request}`, since each one is slow"));
            }
        }
        if Arc::ptr_eq(&stepper.simulation.memory, &moment.past.memory) {
            return Ok(());
        }
        if let Some(error) = &stepper.simulation.memory.failure {
            return Err(format!("the game ended with an error: {error}"));
        }
        let mut built_from = moment.past.built_from;
        if asked.restart {
            self.met.has_restarted = true;
            moment.game = self.rebuild(stepper)?;
            built_from = self.hash_of_start(&stepper.simulation.memory);
        }
        moment.past = self.past_of(&stepper.simulation.memory, built_from, stepper.image_requests);
        Ok(())
    }

    /// Counts the memory that a new state of a faithful pass has and its parent has not. Returns whether there is room
    /// for it.
    pub fn make_room_for(&mut self, moment: &Moment<G>, parent: &Arc<Past>) -> bool {
        if Arc::ptr_eq(&moment.past, parent) {
            return true;
        }
        self.bytes_of_states += BYTES_A_PAST;
        if moment.past.memory.restarts == parent.memory.restarts {
            self.bytes_of_states += moment.past.memory.images.bytes_beyond(&parent.memory.images);
        }
        self.bytes_of_states <= MOST_BYTES
    }

    /// Whether a faithful pass has changed or kept so much that it must stop.
    pub fn is_worn_out(&self) -> bool {
        self.pixels_left == 0 || self.bytes_of_states > MOST_BYTES
    }

    fn rebuild(&mut self, stepper: &mut Stepper) -> Result<G, String> {
        let built = match self.builds.get(&self.hash_of_start(&stepper.simulation.memory)) {
            Some(known) => known.clone()?,
            None => self.build_anew(stepper)?,
        };
        let memory = Arc::make_mut(&mut stepper.simulation.memory);
        memory.size = built.size;
        memory.images = built.images;
        Ok(built.game)
    }

    fn build_anew(&mut self, stepper: &Stepper) -> Result<Built<G>, String> {
        if self.builds_left == 0 || self.bytes_of_builds > MOST_BYTES {
            return Err(too_many_restarts(self.is_random));
        }
        self.builds_left -= 1;
        let mut simulation = stepper.simulation.clone();
        let built = match build_and_watch(&mut simulation, &mut take_turn(stepper.assets), self.build) {
            Ok((game, is_random)) => {
                if is_random && !self.is_random {
                    // Moments that differ only in their number of restarts have been taken for the same until now.
                    self.is_random = true;
                    self.met.unfollowed.get_or_insert(too_many_restarts(true));
                }
                let Memory { size, images, .. } = &*simulation.memory;
                self.bytes_of_builds += images.bytes_beyond(&OwnImages::default());
                Ok(Built { game, size: *size, images: images.clone() })
            }
            Err(error) => Err(format!("the search could not follow a `tick.restart`: {error}")),
        };
        self.builds.insert(self.hash_of_start(&stepper.simulation.memory), built.clone());
        built
    }

    /// A hash of everything that a builder can see.
    fn hash_of_start(&self, memory: &Memory) -> u64 {
        let mut hasher = KeyHasher::default();
        memory.start.hash(&mut hasher);
        memory.size.hash(&mut hasher);
        if self.is_random {
            memory.restarts.hash(&mut hasher);
        }
        hasher.finish()
    }

    fn past_of(&self, memory: &Arc<Memory>, built_from: u64, image_requests: ImageRequests) -> Arc<Past> {
        let mut hasher = KeyHasher::default();
        built_from.hash(&mut hasher);
        self.hash_of_start(memory).hash(&mut hasher);
        memory.bindings.hash(&mut hasher);
        if image_requests == ImageRequests::Follow {
            memory.images.hash(&mut hasher);
        }
        let unbound = memory.bindings.actions_without_keys() & !self.never_bound;
        Arc::new(Past { memory: Arc::clone(memory), built_from, fingerprint: hasher.finish(), unbound })
    }
}

fn too_many_restarts(is_random: bool) -> String {
    let difference = if is_random { "random numbers" } else { "settings or saved values" };
    format!("the search could not follow every `tick.restart`, since each has new {difference}")
}

/// Builds the game, and says whether that took random numbers.
fn build_and_watch<G>(
    simulation: &mut Simulation,
    assets: &mut Assets,
    build: &dyn Fn(&mut Setup) -> Result<G>,
) -> Result<(G, bool)> {
    simulation.build(assets, |setup| {
        let game = build(setup)?;
        Ok((game, setup.streams_taken > 0))
    })
}
