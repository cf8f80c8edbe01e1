//! The only code that touches devices, clocks and files. `desktop` and `web` offer the same functions.

pub(crate) mod flags;
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
mod host;
mod runner;
mod save_file;

#[cfg(not(target_arch = "wasm32"))]
pub use host::has_display;
pub(crate) use host::{asset_folder, cores, fail, milliseconds, notice, read_file, run, variable, write_file};
