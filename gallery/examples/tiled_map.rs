//! A Tiled map as a whole game. Save `assets/level1.tmx` in Tiled while it runs. Arrows and Space.

use pixhop::prelude::*;

fn main() {
    App::new("Tiled map").size(960, 540).run(|setup| {
        let level = setup.level("level1.tmx")?;
        let mut stage = Stage::new(setup, &level)?;
        let rabbit = setup.frames("rabbit.png", (44, 55))?;
        stage.dress_player(Poses::new(rabbit[7], setup.clip(&rabbit[0..7], 18.0).by_distance()));
        Ok(stage)
    });
}
