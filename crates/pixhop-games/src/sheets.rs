//! Where things are in the sprite sheets that several games share. Cells count along the rows, from 0.

use std::ops::Range;

use pixhop::prelude::*;

// The cells of `props.png`.
pub const COIN: Range<usize> = 0..6;
pub const SCENERY: Range<usize> = 8..16;

// The cells of `terrain.png`.
pub const GRASS_LEFT: usize = 0;
pub const GRASS_MIDDLE: usize = 1;
pub const GRASS_RIGHT: usize = 2;
pub const UPHILL: usize = 4;
pub const DOWNHILL: usize = 5;
pub const UNDER_UPHILL: usize = 6;
pub const UNDER_DOWNHILL: usize = 7;
pub const EARTH_LEFT: usize = 8;
pub const EARTH_MIDDLE: usize = 9;
pub const EARTH_RIGHT: usize = 10;
pub const SPIKES: usize = 19;
pub const SPRING: usize = 20;
pub const LIT_LANTERN: usize = 23;
pub const BEETLE: Range<usize> = 24..27;
/// The left half of the lift. Its right half is the next cell.
pub const LIFT: usize = 28;

pub const COIN_FRAME_SECONDS: f64 = 0.1;
const FLAG_FRAME_SECONDS: f64 = 0.15;

/// The cells of the coin and the scenery.
pub fn props(assets: &mut Assets) -> Result<Vec<Image>> {
    assets.frames("built-in/props.png", (70, 70))
}

/// The cells of the side-view ground, and of the things that stand on it.
pub fn terrain(assets: &mut Assets) -> Result<Vec<Image>> {
    assets.frames("built-in/terrain.png", (48, 48))
}

/// The waving flag that marks a goal.
pub fn flag(assets: &mut Assets) -> Result<Clip> {
    let frames = assets.frames("built-in/flag.png", (70, 140))?;
    Ok(assets.clip(&frames, FLAG_FRAME_SECONDS))
}
