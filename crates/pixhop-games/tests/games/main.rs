//! The built-in games' behaviour. One program, so that it is linked once.

mod arcade;
mod endless;
mod platformer;
mod recordings;
mod rewinding;
mod small_games;

use pixhop::prelude::*;
use pixhop_games::Look;

/// A game as `pixhop play` runs it, with its pause and its ending.
fn play(name: &'static str) -> Run<Box<dyn Game>> {
    pixhop_games::app(name).start(move |setup| pixhop_games::start(setup, name, Look::Own)).unwrap()
}

fn tap(run: &mut Run<impl Game>, keys: &[Key]) {
    for &key in keys {
        run.press(key).wait(1).release(key).wait(1);
    }
}
