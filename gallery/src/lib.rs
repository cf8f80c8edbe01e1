//! The examples are in `examples`. This library only has `cargo test` compile the manual's programs.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/tutorial.md")]
#[doc = include_str!("../../docs/maps.md")]
struct Manual;
