//! The top layer: what gives a game its input and takes its frames. That is a test, a window, a page or a headless run.

mod clock;
mod crash;
#[cfg(not(target_arch = "wasm32"))]
mod explore;
mod fit;
mod flags;
mod gif;
mod overlay;
#[cfg(any(feature = "gamepad", not(target_os = "linux"), test))]
mod pads;
mod painter;
// `desktop` and `web` offer the same functions.
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
mod platform;
mod program;
mod rewind;
pub mod run;
mod save_file;
mod start;
pub mod tooling;
mod touch;
#[cfg(not(target_arch = "wasm32"))]
mod windowless;

use fit::{Fit, Framing};
use flags::Flags;
use overlay::Overlay;
use painter::Painter;
use program::Program;
use run::{Build, Run};

/// Whether the overlay has the rewind, and what else is for a game's maker. `pixhop export` leaves that out.
const HAS_TOOLS: bool = option_env!("PIXHOP_WITHOUT_TOOLS").is_none();
