//! The only code that touches devices, clocks and files.

mod desktop;

pub(crate) use desktop::*;
