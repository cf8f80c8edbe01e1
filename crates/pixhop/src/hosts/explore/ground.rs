//! All that has been seen of a game, and the shortest known way to each. An attempt starts from what is seldom seen.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::script::Script;
use crate::game_loop::Game;
use crate::hosts::Run;
use crate::values::{Rng, State, hash_of};

/// The place to start from is the least seen of this many.
const PLACES_COMPARED: usize = 12;
/// Half of the time they are taken from the newest, which are this share of all.
const SHARE_THAT_IS_NEW: f64 = 0.1;
const MOST_PLACES: usize = 100_000;
/// Where the player is counts in squares of their own size, and again in squares that are this many times as wide.
const WIDE_SQUARE: f64 = 8.0;
/// A whole number counts as it is up to this one. Larger ones count in this many steps to each doubling.
const LARGEST_EXACT_NUMBER: f64 = 32.0;
const STEPS_TO_A_DOUBLING: f64 = 8.0;
/// A number with no more values than this, such as that of the keys held, makes every square new again.
const MOST_VALUES_OF_A_SWITCH: usize = 6;

/// An attempt, and how each of its ticks came out.
#[derive(Default)]
pub(super) struct Trail {
    pub script: Script,
    pub checksums: Vec<u16>,
}

/// Something that has been seen.
#[derive(Hash)]
enum Sight {
    /// The game has gone on for about this many ticks.
    Age(i64),
    /// It has drawn about this many things, which tells one screen from another.
    Things(i64),
    Number {
        index: usize,
        value: i64,
    },
    Square {
        level: u32,
        is_wide: bool,
        square: [i64; 2],
        number: Option<(usize, i64)>,
    },
}

struct Place {
    trail: Rc<Trail>,
    tick: u64,
    /// How many attempts have started from it or come to it, and the number of the last.
    visits: u32,
    last_attempt: u64,
}

#[derive(Default)]
pub(super) struct Ground {
    places: Vec<Place>,
    indices: FxHashMap<u64, usize>,
    /// The first few values of each of the status's numbers.
    values: Vec<FxHashSet<i64>>,
    attempt: u64,
    /// The places that this attempt has found the shortest way to.
    reached: Vec<usize>,
}

impl Ground {
    pub fn places(&self) -> usize {
        self.places.len()
    }

    /// Begins an attempt. Returns the trail that it is to follow, and up to which tick.
    pub fn choose(&mut self, rng: &mut Rng) -> (Rc<Trail>, u64) {
        self.attempt += 1;
        let count = self.places.len() as f64;
        let first = if rng.chance(0.5) { count * (1.0 - SHARE_THAT_IS_NEW) } else { 0.0 };
        let mut compared = Vec::new();
        for _ in 0..PLACES_COMPARED.min(self.places.len()) {
            compared.push(rng.int(first as i32..count as i32) as usize);
        }
        let Some(index) = compared.into_iter().min_by_key(|&index| self.places[index].visits) else {
            return (Rc::default(), 0);
        };
        let place = &mut self.places[index];
        place.visits += 1;
        (Rc::clone(&place.trail), place.tick)
    }

    /// Call this after each new tick, once the game has drawn.
    pub fn look_at(&mut self, run: &Run<Box<dyn Game>>) {
        let tick = run.ticks();
        let status = run.status();
        // There is nowhere to go on to from a game that has quit.
        if run.playthrough.simulation.memory.has_quit {
            return;
        }
        self.see(Sight::Age(doublings(tick as f64, 1.0)), tick);
        self.see(Sight::Things(doublings(run.painter.list.mark() as f64, STEPS_TO_A_DOUBLING / 2.0)), tick);
        let usual = [status.state as u8 as f64, status.level.into(), status.score as f64, status.deaths.min(1).into()];
        let mut switches = vec![None];
        for (index, number) in usual.into_iter().chain(status.own_numbers()).enumerate() {
            let is_exact = number.abs() <= LARGEST_EXACT_NUMBER;
            let large = number.signum() as i64 * doublings(number.abs(), STEPS_TO_A_DOUBLING);
            let value = if is_exact { number as i64 } else { large };
            self.see(Sight::Number { index, value }, tick);
            self.values.resize_with(self.values.len().max(index + 1), FxHashSet::default);
            let values = &mut self.values[index];
            if values.len() <= MOST_VALUES_OF_A_SWITCH {
                values.insert(value);
                if values.len() > 1 {
                    switches.push(Some((index, value)));
                }
            }
        }
        if status.state != State::Playing {
            return;
        }
        let side = status.player.w.max(status.player.h).max(1.0);
        for (is_wide, side) in [(false, side), (true, side * WIDE_SQUARE)] {
            let square = (status.player.center() / side).to_array().map(|squares| squares.floor() as i64);
            for &number in &switches {
                self.see(Sight::Square { level: status.level, is_wide, square, number }, tick);
            }
        }
    }

    fn see(&mut self, sight: Sight, tick: u64) {
        let hash = hash_of(sight);
        if self.places.len() < MOST_PLACES && !self.indices.contains_key(&hash) {
            self.indices.insert(hash, self.places.len());
            self.places.push(Place { trail: Rc::default(), tick: u64::MAX, visits: 0, last_attempt: 0 });
        }
        let Some(&index) = self.indices.get(&hash) else { return };
        let place = &mut self.places[index];
        if place.last_attempt != self.attempt {
            place.last_attempt = self.attempt;
            place.visits += 1;
        }
        if tick < place.tick {
            place.tick = tick;
            self.reached.push(index);
        }
    }

    /// Ends an attempt.
    pub fn keep(&mut self, trail: Trail) {
        let trail = Rc::new(trail);
        for index in self.reached.drain(..) {
            self.places[index].trail = Rc::clone(&trail);
        }
    }
}

fn doublings(number: f64, steps: f64) -> i64 {
    (libm::log2(number + 1.0) * steps) as i64
}
