//! The coins, deaths and time of a run, and how it is saved at the start of each level.

use pixhop::prelude::*;

// These are the names in the save.
const LEVEL: &str = "platformer.level";
const COINS: &str = "platformer.coins";
const DEATHS: &str = "platformer.deaths";
const TICKS: &str = "platformer.ticks";
const FARTHEST_LEVEL: &str = "platformer.farthest_level";

const SECONDS_A_MINUTE: u32 = 60;

/// The coins and deaths are those of the levels before this one.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// It counts from 0.
    pub level: usize,
    pub coins: u32,
    pub deaths: u32,
    pub ticks: u32,
}

impl Tally {
    pub fn starting_in(level: usize) -> Self {
        Self { level, ..Self::default() }
    }

    /// The run that was left unfinished, if there is one.
    pub fn saved(setup: &Setup, levels: usize) -> Option<Self> {
        let number: usize = setup.saved(LEVEL).filter(|number| (1..=levels).contains(number))?;
        // No real run comes near the limit of a `u16`, and a number from a damaged save must not overflow.
        let count = |name| setup.saved::<u16>(name).map_or(0, u32::from);
        Some(Self {
            level: number - 1,
            coins: count(COINS),
            deaths: count(DEATHS),
            ticks: setup.saved(TICKS).unwrap_or(0),
        })
    }

    /// How many levels the player has ever got to.
    pub fn levels_reached(setup: &Setup) -> usize {
        setup.saved(FARTHEST_LEVEL).unwrap_or(1)
    }

    /// Playing an early level again does not replace a saved run that has got farther.
    pub fn save(&self, tick: &mut Tick) {
        if tick.saved::<usize>(LEVEL).is_some_and(|number| number > self.level + 1) {
            return;
        }
        tick.save(LEVEL, self.level + 1);
        tick.save(COINS, self.coins);
        tick.save(DEATHS, self.deaths);
        tick.save(TICKS, self.ticks);
        tick.save_highest(FARTHEST_LEVEL, self.level + 1);
    }

    /// A finished run cannot be continued. Its levels can still be chosen.
    pub fn forget(tick: &mut Tick) {
        for name in [LEVEL, COINS, DEATHS, TICKS] {
            tick.forget(name);
        }
    }

    pub fn clock(&self) -> String {
        let seconds = self.ticks / TICKS_PER_SECOND;
        format!("{}:{:02}", seconds / SECONDS_A_MINUTE, seconds % SECONDS_A_MINUTE)
    }
}
