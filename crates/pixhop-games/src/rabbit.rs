//! The hero of the side-view games, at any size.

use pixhop::prelude::*;

/// One walk frame for each this many pixels, at full size.
pub const STRIDE: f64 = 30.0;

/// The rabbit's clips, in cells `height` pixels high. They are drawn at 100.
pub fn poses(assets: &mut Assets, height: f64) -> Result<Poses> {
    let scale = height / 100.0;
    let frames: Vec<Image> =
        assets.frames("built-in/hero.png", (80, 100))?.into_iter().map(|frame| assets.scaled(frame, scale)).collect();
    let breathing = [7, 8, 9, 8, 7, 8, 9, 8, 7, 8, 9, 10].map(|frame| frames[frame]);
    let mut poses = Poses::new(assets.clip(&breathing, 0.2), assets.clip(&frames[..7], STRIDE * scale).by_distance());
    [poses.jump, poses.fall, poses.hurt] = [11, 12, 13].map(|frame| frames[frame].into());
    poses.climb = assets.clip(&frames[14..16], STRIDE * scale).by_distance();
    poses.cheer = assets.clip(&frames[16..18], 0.25);
    Ok(poses)
}
