//! What the tools that publish a game need to know of it. This is not part of the stable API.

use std::collections::{BTreeMap, BTreeSet};

use super::MapGame;
pub use super::reading::PROPERTIES;
use crate::game_loop::App;
use crate::kits::stage::Role;
use crate::kits::stage::hero::Hero;
use crate::kits::stage::roles::{NAMES, NAMES_IN_A_GAME};
use crate::values::Result;

/// What came of loading a game.
pub struct Review {
    /// What the game is like, or why it cannot be played.
    pub game: Result<Summary>,
    /// Every file that was read.
    pub files: BTreeSet<String>,
    /// Where each file that was missed would be found.
    pub missing: BTreeSet<String>,
    /// What is wrong, a line each.
    pub warnings: Vec<String>,
}

/// A game that can be played.
pub struct Summary {
    /// What its title screen says.
    pub title: String,
    /// The names of its levels.
    pub levels: Vec<String>,
    /// The name of the one that it starts in.
    pub start: String,
    /// Whether its first level is seen from above.
    pub is_top_down: bool,
    /// Whether that level does not say so.
    pub is_view_guessed: bool,
    /// The role that was guessed for each name.
    pub guesses: BTreeMap<String, Role>,
    /// The names of its layers and objects, which could be given roles.
    pub names: BTreeSet<String>,
    /// How the player moves in the first level, by the names of the properties.
    pub movement: Vec<(&'static str, f64)>,
}

/// The name of every role.
pub fn role_names() -> impl Iterator<Item = &'static str> {
    NAMES.iter().chain(&NAMES_IN_A_GAME).map(|&(_, name)| name)
}

/// Goes straight into play, as if "Play" had been chosen.
pub fn skip_title(game: &mut MapGame) {
    std::sync::Arc::make_mut(&mut game.screens).is_on_title = false;
}

/// The bytes of one of the app's files.
pub fn read_file(app: &App, path: &str) -> Result<Vec<u8>> {
    Ok(pixhop_formats::Reader::new(&app.files()).read(path)?.0.into_owned())
}

/// Loads the game at `path` with the app's files and settings.
pub fn review(app: &App, path: &str) -> Review {
    let mut playthrough = app.playthrough(app.start.clone());
    let game = playthrough.build(|setup| MapGame::new(setup, path));
    let assets = &playthrough.assets;
    let mut warnings = assets.warnings.clone();
    if let Ok(game) = &game {
        warnings.extend_from_slice(&game.play.content.warnings);
    }
    Review {
        game: game.map(|game| summary_of(&game)),
        files: assets.watched_paths().filter(|path| assets.files.exists(path)).map(str::to_owned).collect(),
        missing: assets.missing.iter().cloned().collect(),
        warnings,
    }
}

fn summary_of(game: &MapGame) -> Summary {
    let content = &game.play.content;
    let mut guesses = BTreeMap::new();
    let mut names = BTreeSet::new();
    for course in content.levels.iter().map(|level| &level.course) {
        // Where only some of a layer's tiles are solid, the rest are scenery. Solid comes first among the roles.
        for (role, name) in &course.guesses {
            guesses.entry(name.clone()).or_insert(*role);
        }
        names.extend(course.level.layers().iter().map(|layer| layer.name().to_owned()));
        for object in course.level.objects() {
            names.insert(if object.class().is_empty() { object.name() } else { object.class() }.to_owned());
        }
    }
    names.remove("");
    let cell = game.level().tile_size();
    let mut movement = vec![("run_speed", game.play.hero.speed() / cell.x)];
    if let Hero::Side(hero) = &game.play.hero {
        movement.push(("jump_height", hero.jump_height / cell.y));
        movement.push(("jump_time", hero.jump_time));
    }
    Summary {
        title: content.title.clone(),
        levels: content.levels.iter().map(|level| level.name.clone()).collect(),
        start: game.play.here().name.clone(),
        is_top_down: game.play.here().course.is_top_down,
        is_view_guessed: game.level().properties().text("view").is_none_or(|view| view.trim().is_empty()),
        guesses,
        names,
        movement,
    }
}
