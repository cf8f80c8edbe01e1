//! An adventure in 23 joined rooms. The game itself is the Tiled world in `built-in/burrow`, and has no code: this
//! file only joins it to the other games.

use pixhop::prelude::*;

use crate::first_volume;

/// The app has the actions of the other games too.
const ACTIONS: &[&str] = &["left", "right", "up", "down", "jump", "pause"];

/// The game with no way back to the menu, as the solver takes it.
pub fn world(setup: &mut Setup) -> Result<MapGame> {
    Ok(MapGame::new(setup, "built-in/burrow/burrow.world")?.with_actions(ACTIONS))
}

#[derive(Clone)]
pub(crate) struct Burrow {
    game: MapGame,
    began_on_title: bool,
}

impl Burrow {
    pub fn new(setup: &mut Setup) -> Result<Self> {
        Ok(Self { game: world(setup)?, began_on_title: setup.on_title() })
    }
}

impl Game for Burrow {
    fn update(&mut self, tick: &mut Tick) {
        // The game reads its options only when it starts.
        if first_volume::save_as_options(tick) {
            if self.began_on_title {
                tick.restart_on_title();
            } else {
                tick.restart();
            }
            return;
        }
        self.game.step_with(tick, |form| {
            if form.button("All games") {
                crate::go_to_the_menu(form.tick);
            }
        });
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.game.draw(canvas);
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn copy_for_rewind(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(self.clone()))
    }
}
