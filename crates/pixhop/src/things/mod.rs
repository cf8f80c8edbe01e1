//! What a game is made of: sprites, groups, collision, physics and levels.

pub mod actor;
pub mod animation;
pub mod collision;
pub mod group;
pub mod level;
pub mod light;
pub mod paths;
pub mod physics;
pub mod sprite;
pub mod tile_map;

pub(crate) use animation::Poses;
pub(crate) use collision::{Hitbox, Index, LazyIndex, RayHit, Shape};
pub(crate) use group::{Group, Id, Member, Tagged};
pub(crate) use level::{Layer, Level, Object, Omitted, Properties, Property, Tile};
pub(crate) use physics::{
    Body, Controls, Grid, Moved, Movers, Owner, Platformer, Solid, SolidId, SolidKind, TopDown, Track, Wall, World,
};
pub(crate) use sprite::Sprite;
