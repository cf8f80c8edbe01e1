//! What is made of the lower layers, and could have been a user's.

pub mod dialogue;
pub mod endless;
#[cfg(feature = "map-game")]
pub mod map_game;
pub mod menu;
pub mod rooms;
pub mod scenes;
pub mod solve;
pub mod stage;
pub mod ui;

pub(crate) use solve::{Chart, Solvable};
