//! The menu and every built-in game, as a program that `pixhop export` can publish.

use pixhop_games::Look;

fn main() {
    // With no name it takes the replay of any of the games.
    pixhop_games::app("menu").name("").run(|setup| pixhop_games::start(setup, "menu", Look::Own));
}
