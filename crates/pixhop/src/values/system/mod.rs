//! The few things that the lower layers ask of the system. `desktop` and `web` offer the same functions.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod embedded;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::{asset_folder, cores, notice, paste, read_file, variable, write_file};
pub(crate) use embedded::Embedded;
#[cfg(target_arch = "wasm32")]
pub(crate) use web::{asset_folder, cores, notice, read_file, variable, write_file};
