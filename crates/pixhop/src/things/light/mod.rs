//! Darkness, and coloured lights that walls block.
//!
//! ```
//! # use pixhop::prelude::*;
//! struct Night(World);
//!
//! impl Game for Night {
//!     fn update(&mut self, _: &mut Tick) {}
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.clear(Color::WHITE);
//!         canvas.darken(Color::BLACK, &[Light::new((100, 100), 200.0, Color::RED)], &self.0);
//!     }
//! }
//!
//! let mut world = World::new();
//! world.add(Solid::block((140, 0, 10, 360)));
//! let picture = App::new("Night").start(move |_| Ok(Night(world.clone())))?.screenshot();
//! assert!(picture.get(40, 100).r > 100);
//! assert_eq!(picture.get(160, 100), Color::BLACK);
//! # Ok::<(), Error>(())
//! ```

mod map;
mod spreading;

use map::LightMap;

use crate::media::{Canvas, Color};
use crate::things::World;
use crate::values::Vec2;

/// A round light that fades toward its edge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Where it is, in pixels.
    pub position: Vec2,
    /// How many pixels it reaches.
    pub radius: f64,
    /// Its colour. Less opacity makes it dimmer.
    pub color: Color,
}

impl Light {
    /// One at this place.
    pub fn new(position: impl Into<Vec2>, radius: f64, color: Color) -> Self {
        Self { position: position.into(), radius, color }
    }
}

impl Canvas<'_> {
    /// Multiplies all that has been drawn by `darkness`, except where the lights reach. Black hides it, and white changes
    /// nothing. The blocks and crates of `world` cast soft shadows, and light sinks a little way into them.
    ///
    /// Call it inside [`Canvas::view`], after the world and before what should glow.
    pub fn darken(&mut self, darkness: Color, lights: &[Light], world: &World) {
        let mut lights = lights.to_vec();
        for (index, light) in (0..).zip(&mut lights) {
            light.position = self.identified(index, |canvas| canvas.between_ticks(light.position));
        }
        if let Some(map) =
            LightMap::new(self.visible(), self.screen().h * self.sharpness() / self.zoom(), darkness, &lights, world)
        {
            map.draw(self);
        }
    }
}
