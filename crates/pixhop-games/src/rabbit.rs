//! The hero of the side-view games, at any size.

use std::ops::Range;

use pixhop::prelude::*;

/// The rabbit's cells are this many pixels high in the sheet.
pub const FULL_HEIGHT: f64 = 100.0;
/// At full size, the rabbit shows a new walking frame each time it has moved this many pixels.
pub const STRIDE: f64 = 30.0;

// The cells of `hero.png`. Standing, the rabbit breathes three times and then blinks.
const RUN: Range<usize> = 0..7;
const IDLE: [usize; 12] = [7, 8, 9, 8, 7, 8, 9, 8, 7, 8, 9, 10];
const JUMP: usize = 11;
const FALL: usize = 12;
const HURT: usize = 13;
const CLIMB: Range<usize> = 14..16;
const CHEER: Range<usize> = 16..18;

const IDLE_FRAME_SECONDS: f64 = 0.2;
const CHEER_FRAME_SECONDS: f64 = 0.25;

/// The rabbit's clips, in cells that are `height` pixels high.
pub fn poses(assets: &mut Assets, height: f64) -> Result<Poses> {
    let scale = height / FULL_HEIGHT;
    let mut frames = Vec::new();
    for cell in assets.frames("built-in/hero.png", (80, 100))? {
        frames.push(assets.scaled(cell, scale));
    }
    let idle = assets.clip(&IDLE.map(|cell| frames[cell]), IDLE_FRAME_SECONDS);
    let run = assets.clip(&frames[RUN], STRIDE * scale).by_distance();
    let mut poses = Poses::new(idle, run);
    poses.jump = frames[JUMP].into();
    poses.fall = frames[FALL].into();
    poses.hurt = frames[HURT].into();
    poses.climb = assets.clip(&frames[CLIMB], STRIDE * scale).by_distance();
    poses.cheer = assets.clip(&frames[CHEER], CHEER_FRAME_SECONDS);
    Ok(poses)
}
