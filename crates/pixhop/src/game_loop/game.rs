//! The three things that a game and the engine hand each other: [`Game`], [`Setup`] and [`Tick`].
//!
//! ```
//! # use pixhop::prelude::*;
//! struct Dice {
//!     rng: Rng,
//!     face: i32,
//! }
//!
//! impl Game for Dice {
//!     fn update(&mut self, tick: &mut Tick) {
//!         if tick.input.pressed("jump") {
//!             self.face = self.rng.int(1..7);
//!             tick.save("face", self.face);
//!         }
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.text(self.face, (8, 8), TextStyle::new(48));
//!     }
//! }
//!
//! let build = |setup: &mut Setup| Ok(Dice { rng: setup.rng(), face: setup.saved("face").unwrap_or(0) });
//! assert_ne!(App::new("Dice").start(build)?.hold("jump", 1).game.face, 0);
//! # Ok::<(), Error>(())
//! ```

pub use super::setup::Setup;
pub use super::tick::Tick;
use crate::media::Canvas;
pub use crate::values::TICKS_PER_SECOND;
use crate::values::{Result, Status};

/// A game: plain data that takes one step for each tick, and can draw itself.
///
/// `update` must depend on nothing but the game and the tick: no clock, file or global. That is what makes replays,
/// tests and level checks work.
pub trait Game {
    /// Takes one step of a sixtieth of a second.
    fn update(&mut self, tick: &mut Tick);

    /// Draws everything, back to front. The engine works out what really needs repainting.
    fn draw(&self, canvas: &mut Canvas);

    /// How the game stands, for traces, replay checksums and the solver.
    fn status(&self) -> Status {
        Status::default()
    }

    /// Called after a file has changed and been read again. Images, clips and the drawing of a whole level follow by
    /// themselves; use this to rebuild what you made from a level. On an error the game should stay as it was.
    fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        let _ = setup;
        Ok(())
    }

    /// A copy of the game, which makes rewinding quick. Without one, going back plays the game again from its start.
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// #[derive(Clone)]
    /// struct Hop(Vec2);
    ///
    /// impl Game for Hop {
    /// #   fn update(&mut self, _: &mut Tick) {}
    /// #   fn draw(&self, _: &mut Canvas) {}
    ///     fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
    ///         Some(Box::new(self.clone()))
    ///     }
    /// }
    /// ```
    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        None
    }
}

impl<G: Game + ?Sized> Game for Box<G> {
    fn update(&mut self, tick: &mut Tick) {
        (**self).update(tick);
    }

    fn draw(&self, canvas: &mut Canvas) {
        (**self).draw(canvas);
    }

    fn status(&self) -> Status {
        (**self).status()
    }

    fn reload(&mut self, setup: &mut Setup) -> Result<()> {
        (**self).reload(setup)
    }

    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        (**self).copy_for_rewind()
    }
}
