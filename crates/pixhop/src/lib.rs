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

// These are the layers. ARCHITECTURE.md gives their order, and each uses only those below it.
mod game_loop;
mod hosts;
mod kits;
mod media;
mod things;
mod values;

pub use game_loop::{app, game};
pub use hosts::run;
#[doc(hidden)]
pub use hosts::tooling;
#[cfg(feature = "map-game")]
pub use kits::map_game;
pub use kits::{dialogue, endless, menu, rooms, scenes, solve, stage, ui};
pub use media::{assets, audio, camera, canvas, particles, text};
pub use things::{actor, animation, collision, group, level, light, paths, physics, sprite, tile_map};
pub use values::{geometry, health, input, random, status, timing};

pub use pixhop_formats::{Error, Result};
#[doc(no_inline)]
pub use prelude::*;

/// Every name that a game needs, for `use pixhop::prelude::*`.
pub mod prelude {
    #[cfg(feature = "map-game")]
    #[doc(no_inline)]
    pub use crate::map_game::MapGame;
    #[doc(no_inline)]
    pub use crate::{
        Error, Result,
        actor::Actor,
        animation::{Clip, Poses, Walks},
        app::App,
        assets::{Assets, Image, Palette, Pixels, Sheet, SliceId},
        audio::{Sound, Synth, Wave},
        camera::Camera,
        canvas::{Backdrop, Blend, Canvas, Color, Draw, Filter, NineSlice},
        collision::{Contact, Hitbox, Mask, RayHit, Response, Shape, Sweep, Trigger},
        dialogue::{Dialogue, DialogueBox},
        endless::{Endless, Piece, PieceKind},
        game::{Game, Setup, TICKS_PER_SECOND, Tick},
        geometry::{Anchor, Circle, Number, Outline, Rect, Vec2},
        group::{Group, Id, Member, Tagged},
        health::Health,
        input::{Button, Device, Input, Key, Stick},
        level::{Layer, Level, Object, Properties, Property, Tile},
        light::Light,
        menu::Menu,
        particles::Burst,
        paths::{Flow, Paths},
        physics::{Body, Controls, Grid, Moved, Platformer, Solid, SolidId, SolidKind, TopDown, Track, World},
        random::Rng,
        rooms::{Room, RoomTile, Rooms},
        run::Run,
        scenes::{Scenes, Transition},
        solve::{Chart, DeadEnd, Report, Solvable, Solver, StateKey, Verdict},
        sprite::Sprite,
        stage::{Happened, Role, Stage, Touched},
        status::{State, Status},
        text::{Font, TextStyle},
        tile_map::TileMap,
        timing::{Ease, Script, Timer, Tween},
        ui::{Form, PauseMenu, Skin, Theme, Ui},
    };
}
