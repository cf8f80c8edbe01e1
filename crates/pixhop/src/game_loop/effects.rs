//! What a game asks for and never hears of again. None of it can change how the game goes on.

use super::SaveChanges;
use crate::media::{Mixer, Motion, Particles, Shake};
use crate::values::Rng;

/// The game's own random streams are numbered from 1.
const RANDOM_STREAM: u64 = 0;

pub(crate) struct Effects {
    pub shake: Shake,
    pub particles: Particles,
    pub motion: Motion,
    /// `None` where nobody is listening.
    pub mixer: Option<Mixer>,
    /// One bit for each action that gets a button on a touch screen.
    pub touch_actions: u128,
    /// What this tick has saved so far. It waits here, so that a panic cannot leave half of it in the file.
    pub(super) just_saved: SaveChanges,
    /// What has been saved and not yet written.
    pub unwritten: SaveChanges,
}

impl Effects {
    pub fn new(seed: u64) -> Self {
        Self {
            shake: Shake::new(Rng::stream(seed, RANDOM_STREAM)),
            particles: Particles::new(Rng::stream(!seed, RANDOM_STREAM)),
            motion: Motion::default(),
            mixer: None,
            touch_actions: u128::MAX,
            just_saved: SaveChanges::default(),
            unwritten: SaveChanges::default(),
        }
    }

    pub fn end_tick(&mut self) {
        self.shake.update();
        self.particles.update();
        if !self.just_saved.is_empty() {
            self.unwritten.append(&mut self.just_saved);
        }
    }

    /// Takes away what belongs to a place in the game that has just ended.
    pub fn restart(&mut self) {
        self.particles.alive.clear();
        self.motion.forget();
    }
}
