//! One Tiled map, played as it is. Save `assets/level1.tmx` in Tiled while it runs. Arrows and Space.

use std::ops::Range;

use pixhop::prelude::*;

// A sheet's cells count along its rows, from 0.
const RUN_CELLS: Range<usize> = 0..7;
const IDLE_CELL: usize = 7;
/// The run shows a new frame each time the hero has travelled this many pixels.
const STRIDE: f64 = 18.0;

fn main() {
    App::new("Tiled map").size(960, 540).run(|setup| {
        let level = setup.level("level1.tmx")?;
        let mut stage = Stage::new(setup, &level)?;
        let rabbit = setup.frames("rabbit.png", (44, 55))?;
        let run = setup.clip(&rabbit[RUN_CELLS], STRIDE).by_distance();
        stage.dress_player(Poses::new(rabbit[IDLE_CELL], run));
        Ok(stage)
    });
}
