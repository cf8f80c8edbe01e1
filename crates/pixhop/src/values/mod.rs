//! The bottom layer: plain values, and the few things that are asked of the system.

pub mod geometry;
pub mod health;
pub mod input;
pub mod random;
mod rules;
mod sorting;
mod state_key;
pub mod status;
pub(crate) mod system;
pub mod timing;

pub(crate) use geometry::{Anchor, Circle, Number, Outline, Rect, Vec2, low_bits, nearest_pixel};
pub(crate) use health::Health;
pub(crate) use input::{Bindings, Button, Device, Devices, Event, Input, Key, Stick};
pub(crate) use pixhop_formats::{Error, Result, lower_case, sort_by_number};
pub(crate) use random::Rng;
pub(crate) use rules::Rules;
pub(crate) use sorting::{bits_for, sort_by_bits};
pub use state_key::StateKey;
pub(crate) use state_key::{KeyHasher, hash_of, steps};
pub(crate) use status::{State, Status};
pub(crate) use timing::Timer;

/// How many times a second [`Game::update`](crate::Game::update) runs, on every machine.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick in seconds.
pub(crate) const DT: f64 = 1.0 / TICKS_PER_SECOND as f64;
