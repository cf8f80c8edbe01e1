//! What is seen and heard: images, clips, fonts and sounds, and the canvas that they are drawn on.

pub mod assets;
pub mod audio;
pub mod camera;
pub mod canvas;
mod clip;
mod draw_order;
pub mod particles;
mod shake;
pub mod text;

pub(crate) use assets::{Assets, Image, OwnImages, Palette, Pixels, Sheet, Slice, SliceId, Variant};
pub(crate) use audio::{Bus, Mixer, Output, SAMPLE_RATE, Sound, Synth, Wave, Waveform};
pub(crate) use camera::Camera;
pub(crate) use canvas::{Backdrop, Blend, Canvas, Color, Draw, Filter, Look, Motion, NineSlice, Shades};
pub use clip::Clip;
pub(crate) use clip::{Edge, Timeline, to_parts};
pub(crate) use draw_order::DrawOrder;
pub(crate) use particles::{Burst, Particle, Particles};
pub(crate) use shake::Shake;
pub(crate) use text::{Font, Fonts, Line, RichText, TextStyle, Texts};
