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
//! App::new("Stroll").size(320, 180).run(|assets| Ok(Stroll { hero: Sprite::new(assets.image("hero.png")?) }));
//! ```
//!
//! Start with [`App`] and [`Game`]. Units are pixels, seconds and degrees, and y grows downward.

mod animation;
mod app;
mod assets;
mod audio;
mod camera;
mod canvas;
mod clock;
mod collision;
mod endless;
mod game;
mod geometry;
mod group;
mod input;
mod level;
mod menu;
mod overlay;
mod particles;
mod physics;
mod platform;
mod random;
mod replay;
mod run;
mod saves;
mod scenes;
mod session;
mod solve;
mod sprite;
mod stage;
mod status;
mod text;
mod tiles;
mod timing;

pub use pixhop_formats::{Error, Result};
pub use prelude::*;

/// Everything but [`Error`] and [`Result`], for `use pixhop::prelude::*`.
pub mod prelude {
    pub use pixhop_formats::map::{Properties, Property};
    pub use pixhop_raster::{Blend, Color, Filter, Pixels};

    pub use crate::animation::Clip;
    pub use crate::app::App;
    pub use crate::assets::{Assets, Image, Sheet};
    pub use crate::audio::{Sound, Synth, Wave};
    pub use crate::camera::Camera;
    pub use crate::canvas::{Backdrop, Canvas, Draw, NineSlice};
    pub use crate::collision::{Contact, Hitbox, Mask, RayHit, Response, Shape, Sweep, Trigger};
    pub use crate::endless::{Endless, Piece, PieceKind};
    pub use crate::game::{Game, Setup, TICKS_PER_SECOND, Tick};
    pub use crate::geometry::{Anchor, Circle, Rect, Vec2};
    pub use crate::group::{Group, Id, Member, Tagged};
    pub use crate::input::{Button, Input, Key};
    pub use crate::level::{Layer, Level, Object, Tile};
    pub use crate::menu::Menu;
    pub use crate::particles::Burst;
    pub use crate::physics::{Body, Controls, Grid, Moved, Path, Platformer, Solid, SolidId, TopDown, World};
    pub use crate::random::Rng;
    pub use crate::run::Run;
    pub use crate::scenes::Scenes;
    pub use crate::solve::{Chart, Report, Solvable, Solver, StateKey, Verdict};
    pub use crate::sprite::Sprite;
    pub use crate::stage::{Happened, Poses, Role, Stage};
    pub use crate::status::{State, Status};
    pub use crate::text::{Font, Text};
    pub use crate::tiles::Tiles;
    pub use crate::timing::{Ease, Timer, Tween};
}
