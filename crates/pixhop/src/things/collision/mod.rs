//! What touches what: shapes, masks, queries on groups, rays, triggers and swept moves.
//!
//! ```
//! # use pixhop::prelude::*;
//! let hero = Sprite::block((16, 16), Color::WHITE).at((100, 100));
//! let mut coins: Group = (0..20).map(|n| Sprite::block((8, 8), Color::YELLOW).at((n * 50, 100))).collect();
//! assert_eq!(coins.kill_overlapping(&hero).len(), 1);
//! ```

mod index;
mod mask;
mod queries;
mod shape;
mod sweep;
mod trigger;

pub(crate) use index::{Index, LazyIndex};
pub use mask::Mask;
pub use queries::RayHit;
pub use shape::{Hitbox, Shape};
pub use sweep::{Contact, Response, Sweep};
pub use trigger::Trigger;
