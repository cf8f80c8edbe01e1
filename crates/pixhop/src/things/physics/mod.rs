//! Bodies that walk, jump and ride among solids, on whole pixels, and never pass through anything.
//!
//! Each tick, update the [`World`], then move each [`Body`] once: by hand, or with a controller.
//!
//! ```
//! # use pixhop::prelude::*;
//! let mut world = World::new();
//! world.add(Solid::block((0, 100, 320, 20)));
//! world.add(Solid::one_way((100, 60, 40, 4)).along(Track::back_and_forth([(80, 0)], 30.0)));
//! let mut hero = Platformer::new(Rect::new(10.0, 0.0, 12.0, 14.0), 50.0, 0.4, 120.0);
//! for _ in 0..60 {
//!     world.update();
//!     hero.update(&world, Controls::default());
//! }
//! assert_eq!(hero.body.rect().bottom(), 100.0);
//! ```

mod area;
mod body;
mod carrying;
mod cutting;
mod drawing;
mod gliding;
mod grid;
mod moving;
mod nearby;
mod part;
mod places;
mod platformer;
mod riding;
mod searching;
mod shoving;
mod slant;
mod solid;
mod top_down;
mod track;
mod walking;
mod walls;
mod world;

pub use body::{Body, Moved};
pub use grid::Grid;
pub(crate) use grid::Owner;
pub use platformer::{Controls, Platformer};
pub(crate) use searching::Movers;
pub use solid::{Solid, SolidId, SolidKind};
pub use top_down::TopDown;
pub use track::Track;
pub(crate) use walls::Wall;
pub use world::World;
