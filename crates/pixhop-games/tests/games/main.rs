//! The built-in games' behaviour. One program, so that it is linked once.

mod arcade;
mod burrow;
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

/// The same, after these lines of a replay, which can give it a save and start it on its title.
fn play_after(name: &'static str, lines: &str) -> Run<Box<dyn Game>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    std::fs::write(&path, format!("pixhop-replay 4\n{lines}\nend 2")).unwrap();
    pixhop_games::app(name).replay(path, move |setup| pixhop_games::start(setup, name, Look::Own)).unwrap()
}

fn picture(name: &str) -> String {
    format!("{}/tests/pictures/{name}.png", env!("CARGO_MANIFEST_DIR"))
}

fn tap(run: &mut Run<impl Game>, keys: &[Key]) {
    for &key in keys {
        run.press(key).wait(1).release(key).wait(1);
    }
}
