//! Steps the simulation for a search, from any moment that it has kept, and follows what the game asks for.
//!
//! Restarts and changes to images cost far more than a tick, so there is a limit to each. Whatever is not followed is
//! remembered, because a search that has left something out must not say that there is no route.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use crate::game_loop::{Asked, Game, ImageRequests, Memory, Setup, Simulation};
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

/// A whole copy of a run at one tick. It needs no input, since a search sets that anew for every tick.
#[derive(Clone)]
pub(super) struct Moment<G> {
    pub game: G,
    pub ticks: u64,
    pub waypoints_passed: usize,
    pub past: Rc<Past>,
}

/// The simulation's memory, and what a search has worked out from it. Most moments share one.
pub(super) struct Past {
    pub memory: Arc<Memory>,
    /// A hash of what the game was last built from.
    built_from: u64,
    /// A hash of that and of the whole memory.
    pub fingerprint: u64,
    /// The actions whose keys the game has taken away, as bits. No player could hold them.
    pub unbound: u128,
}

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

pub(super) struct Stepper<'a, G> {
    pub simulation: Simulation,
    pub assets: &'a mut Assets,
    pub met: Met,
    build: &'a dyn Fn(&mut Setup) -> Result<G>,
    image_requests: ImageRequests,
    /// The past that the simulation has now.
    past: Rc<Past>,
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

impl<'a, G: Game + Clone> Stepper<'a, G> {
    /// Builds the game, and returns its first moment too.
    pub fn start(
        mut simulation: Simulation,
        assets: &'a mut Assets,
        build: &'a dyn Fn(&mut Setup) -> Result<G>,
        budget: u64,
    ) -> Result<(Self, Moment<G>)> {
        let (game, is_random) = build_and_watch(&mut simulation, assets, build)?;
        let memory = Arc::clone(&simulation.memory);
        let never_bound = memory.bindings.actions_without_keys();
        let past = Rc::new(Past { memory, built_from: 0, fingerprint: 0, unbound: 0 });
        let stepper = Self {
            simulation,
            assets,
            met: Met::default(),
            build,
            image_requests: ImageRequests::Skip,
            past: Rc::clone(&past),
            never_bound,
            is_random,
            builds: HashMap::new(),
            budget,
            builds_left: 0,
            pixels_left: 0,
            bytes_of_builds: 0,
            bytes_of_states: 0,
        };
        Ok((stepper, Moment { game, ticks: 0, waypoints_passed: 0, past }))
    }

    /// Gets ready for a pass, and returns the first moment as that pass sees it.
    pub fn begin_pass(&mut self, first: &Moment<G>, image_requests: ImageRequests) -> Moment<G> {
        self.met = Met::default();
        self.image_requests = image_requests;
        self.builds.clear();
        self.builds_left = BUILDS_IN_ANY_BUDGET.max(self.budget / STATES_A_BUILD);
        self.pixels_left = PIXELS_IN_ANY_BUDGET.max(self.budget * PIXELS_A_STATE);
        self.bytes_of_builds = 0;
        self.bytes_of_states = 0;
        self.simulation.memory = Arc::clone(&first.past.memory);
        self.note_past(self.hash_of_start());
        Moment { game: first.game.clone(), ticks: 0, waypoints_passed: 0, past: Rc::clone(&self.past) }
    }

    /// Runs one tick with the simulation's input as it is. Returns whether the moment can be gone on from.
    #[inline]
    pub fn step(&mut self, moment: &mut Moment<G>) -> bool {
        if !Rc::ptr_eq(&self.past, &moment.past) {
            self.past = Rc::clone(&moment.past);
            self.simulation.memory = Arc::clone(&moment.past.memory);
        }
        self.simulation.ticks = moment.ticks;
        let asked = self.simulation.update(&mut moment.game, self.assets, None, self.image_requests);
        moment.ticks = self.simulation.ticks;
        if asked.image_request.is_none() && Arc::ptr_eq(&self.simulation.memory, &self.past.memory) {
            return true;
        }
        match self.follow(asked, moment) {
            Ok(()) => true,
            Err(cause) => {
                self.met.unfollowed.get_or_insert(cause);
                self.simulation.memory = Arc::clone(&self.past.memory);
                false
            }
        }
    }

    /// The error says why a request could not be followed.
    #[cold]
    fn follow(&mut self, asked: Asked, moment: &mut Moment<G>) -> Result<(), String> {
        if let Some(request) = asked.image_request {
            if self.image_requests == ImageRequests::Skip {
                self.met.skipped = Some(request);
            }
            self.pixels_left = self.pixels_left.saturating_sub(asked.pixels);
            if asked.pixels > 0 && self.pixels_left == 0 {
                return Err(format!("the search could not follow every `tick.{request}`, since each one is slow"));
            }
        }
        if Arc::ptr_eq(&self.simulation.memory, &self.past.memory) {
            return Ok(());
        }
        if let Some(error) = &self.simulation.memory.failure {
            return Err(format!("the game ended with an error: {error}"));
        }
        let mut built_from = self.past.built_from;
        if asked.restart {
            self.met.has_restarted = true;
            moment.game = self.rebuild()?;
            built_from = self.hash_of_start();
        }
        self.note_past(built_from);
        moment.past = Rc::clone(&self.past);
        Ok(())
    }

    /// Counts the memory that a new state has and its parent has not. Returns whether there is room for it.
    pub fn make_room_for(&mut self, moment: &Moment<G>, parent: &Rc<Past>) -> bool {
        if self.image_requests == ImageRequests::Skip || Rc::ptr_eq(&moment.past, parent) {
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

    fn rebuild(&mut self) -> Result<G, String> {
        let built = match self.builds.get(&self.hash_of_start()) {
            Some(known) => known.clone()?,
            None => self.build_anew()?,
        };
        let memory = Arc::make_mut(&mut self.simulation.memory);
        memory.size = built.size;
        memory.images = built.images;
        Ok(built.game)
    }

    fn build_anew(&mut self) -> Result<Built<G>, String> {
        if self.builds_left == 0 || self.bytes_of_builds > MOST_BYTES {
            return Err(too_many_restarts(self.is_random));
        }
        self.builds_left -= 1;
        let mut simulation = self.simulation.clone();
        let built = match build_and_watch(&mut simulation, self.assets, self.build) {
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
        self.builds.insert(self.hash_of_start(), built.clone());
        built
    }

    /// A hash of everything that a builder can see.
    fn hash_of_start(&self) -> u64 {
        let memory = &self.simulation.memory;
        let mut hasher = KeyHasher::default();
        memory.start.hash(&mut hasher);
        memory.size.hash(&mut hasher);
        if self.is_random {
            memory.restarts.hash(&mut hasher);
        }
        hasher.finish()
    }

    fn note_past(&mut self, built_from: u64) {
        let memory = Arc::clone(&self.simulation.memory);
        let mut hasher = KeyHasher::default();
        built_from.hash(&mut hasher);
        self.hash_of_start().hash(&mut hasher);
        memory.bindings.hash(&mut hasher);
        if self.image_requests == ImageRequests::Follow {
            memory.images.hash(&mut hasher);
        }
        let unbound = memory.bindings.actions_without_keys() & !self.never_bound;
        self.past = Rc::new(Past { memory, built_from, fingerprint: hasher.finish(), unbound });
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
