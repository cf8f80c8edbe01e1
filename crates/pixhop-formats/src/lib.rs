//! Turns users' files into plain data. Games use the `pixhop` crate; this one has no stable API.

mod compression;
#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
mod document;
mod error;
mod files;
pub mod font;
pub mod image;
pub mod limits;
pub mod map;
pub mod sheet;
mod sorting;
mod words;

pub use error::{Error, Result, missing_feature, slip_for, unknown_name};
pub use files::{Files, Reader, resolve, stem};
pub use serde_core as serde;
pub use sorting::sort_by_number;
pub use words::{lower_case, number, text};
