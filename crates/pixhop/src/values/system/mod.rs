//! The few things that the lower layers ask of the system. `desktop` and `web` offer the same functions.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod embedded;
mod notices;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::{asset_folder, cores, paste, read_file, variable, write_file};
pub(crate) use embedded::Embedded;
pub(crate) use notices::{notice, without_notices};
#[cfg(target_arch = "wasm32")]
pub(crate) use web::{asset_folder, cores, read_file, variable, write_file};
