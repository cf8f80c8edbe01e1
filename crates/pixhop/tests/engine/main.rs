//! The engine's behaviour, through its public API. One program, so that it is linked once.

mod animation;
mod assets;
mod camera;
mod collision;
mod controllers;
mod drawing;
mod endless;
mod extras;
mod geometry;
mod groups;
mod input;
mod maps;
mod mutations;
mod panics;
mod physics;
mod replays;
mod restarts;
mod sheets;
mod solver;
mod solver_requests;
mod sound;
mod stages;
mod support;
mod sweeps;
mod text;
mod versions;
