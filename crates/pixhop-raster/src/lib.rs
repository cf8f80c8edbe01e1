//! Images, the draw list and the renderers of pixhop. Games use the `pixhop` crate; this one has no stable API.
//!
//! [`Pixels`] become [`Textures`]. A [`DrawList`] records what to draw with them, in frame pixels, and a
//! [`Renderer`] or a [`GpuRenderer`] turns the list into a [`Frame`].
//! [`reference::render`] defines which pixels are right.

mod bounds;
mod color;
mod copies;
mod cpu;
mod frame;
#[cfg_attr(any(not(feature = "gpu"), target_arch = "wasm32"), path = "gpu/absent.rs")]
mod gpu;
mod list;
mod mapping;
mod orientation;
mod pixel;
mod pixels;
pub mod reference;
mod scaler;
mod shape;
mod store;
mod texture;

pub use bounds::Bounds;
pub use color::Color;
pub use cpu::{Renderer, SimdLevel};
pub use frame::Frame;
pub use gpu::{GpuRenderer, GpuWindow};
pub use list::{DrawList, Style};
pub use mapping::{Filter, Quad};
pub use orientation::Orientation;
pub use pixel::Blend;
pub use pixels::{Pixels, changed_area};
pub use scaler::{Scaler, letterbox};
pub use store::{TextureId, Textures};
pub use texture::SharedTexture;

/// The longest side of a texture or a frame, in pixels. It keeps coordinates within 16 bits.
pub const MAX_SIDE: u32 = 16_384;
