//! A 2D sprite game engine. A game is plain data that takes one fixed step for each input, and drawing is a list.
//!
//! ```no_run
//! use pixhop::prelude::*;
//!
//! struct Stroll {
//!     hero: Sprite,
//! }
//!
//! impl Game for Stroll {
//!     fn update(&mut self, tick: &mut Tick) {
//!         self.hero.position += tick.input.direction() * 120.0 * tick.dt();
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.clear(Color::SKY);
//!         canvas.draw(&self.hero);
//!     }
//! }
//!
//! App::new("Stroll").size(320, 180).run(|setup| Ok(Stroll { hero: Sprite::new(setup.image("hero.png")?) }));
//! ```
//!
//! Start with [`App`] and [`Game`]. Units are pixels, seconds and degrees, and y grows downward. Wherever a [`Vec2`]
//! or a [`Rect`] is asked for, a tuple such as `(10, 20.5)` or `(0, 0, 16, 16)` will do. Each `update` is one tick.

pub mod animation;
pub mod app;
pub mod assets;
pub mod audio;
pub mod camera;
pub mod canvas;
mod clock;
pub mod collision;
pub mod endless;
pub mod game;
pub mod geometry;
pub mod group;
pub mod input;
pub mod level;
pub mod menu;
mod overlay;
mod painter;
pub mod particles;
pub mod physics;
mod platform;
pub mod random;
mod replay;
pub mod run;
mod saves;
pub mod scenes;
mod session;
pub mod solve;
pub mod sprite;
pub mod stage;
pub mod status;
pub mod text;
pub mod tile_map;
pub mod timing;
#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub mod tooling;

pub use pixhop_formats::{Error, Result};
#[doc(no_inline)]
pub use prelude::*;

/// Every name that a game needs, for `use pixhop::prelude::*`.
pub mod prelude {
    pub use crate::animation::{Clip, Poses, Walks};
    pub use crate::app::App;
    pub use crate::assets::{Assets, Image, Pixels, Sheet};
    pub use crate::audio::{Sound, Synth, Wave};
    pub use crate::camera::Camera;
    pub use crate::canvas::{Backdrop, Blend, Canvas, Color, Draw, Filter, NineSlice};
    pub use crate::collision::{Contact, Hitbox, Mask, RayHit, Response, Shape, Sweep, Trigger};
    pub use crate::endless::{Endless, Piece, PieceKind};
    pub use crate::game::{Game, Setup, TICKS_PER_SECOND, Tick};
    pub use crate::geometry::{Anchor, Circle, Number, Rect, Vec2};
    pub use crate::group::{Group, Id, Member, Tagged};
    pub use crate::input::{Button, Input, Key, Stick};
    pub use crate::level::{Layer, Level, Object, Properties, Property, Tile};
    pub use crate::menu::Menu;
    pub use crate::particles::Burst;
    pub use crate::physics::{Body, Controls, Grid, Moved, Platformer, Solid, SolidId, TopDown, Track, World};
    pub use crate::random::Rng;
    pub use crate::run::Run;
    pub use crate::scenes::Scenes;
    pub use crate::solve::{Chart, Report, Solvable, Solver, StateKey, Verdict};
    pub use crate::sprite::Sprite;
    pub use crate::stage::{Happened, Role, Stage, Touched};
    pub use crate::status::{State, Status};
    pub use crate::text::{Font, TextStyle};
    pub use crate::tile_map::TileMap;
    pub use crate::timing::{Ease, Timer, Tween};
    pub use crate::{Error, Result};
}
