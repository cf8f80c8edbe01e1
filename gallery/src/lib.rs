//! The examples are in `examples`. This library only has `cargo test` compile the manual's programs.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/tutorial.md")]
#[doc = include_str!("../../docs/maps-in-rust.md")]
#[doc = include_str!("../../docs/worlds.md")]
#[doc = include_str!("../../docs/combat.md")]
#[doc = include_str!("../../docs/crowds.md")]
#[doc = include_str!("../../docs/light.md")]
#[doc = include_str!("../../docs/screens.md")]
#[doc = include_str!("../../docs/dialogue.md")]
struct Manual;
