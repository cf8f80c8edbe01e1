//! A Tiled or LDtk map as a game, with our art standing in for what the map does not draw.

use std::path::Path;

use pixhop::prelude::*;

use crate::{rabbit, sheets};

/// The rabbit is drawn this much taller than the player's box.
const RABBIT_SCALE: f64 = 1.1;
/// The part of a coin's cell that the coin fills.
const COIN_IN_CELL: Rect = Rect::new(15.0, 15.0, 40.0, 40.0);
/// Both halves of the lift in the terrain sheet.
const LIFT_IN_SHEET: Rect = Rect::new(192.0, 144.0, 96.0, 24.0);
/// The order in which the beetle's three frames are shown.
const BEETLE_WALK: [usize; 4] = [0, 1, 2, 1];
const BEETLE_FRAME_SECONDS: f64 = 0.15;

/// The properties that a setting replaced at revision 2. Before that, none did.
const PROPERTIES_OF_A_STAGE: [&str; 7] =
    ["view", "guess", "jump_height", "jump_time", "run_speed", "double_jump", "wall_jump"];
const REVISION_WITH_SETTINGS: u32 = 2;
/// Before this revision a map was one level, with no keys, doors or screens.
const REVISION: u32 = 3;

/// The window for a map. Paths start from the current folder, and a replay is accepted whatever game it names.
pub fn app(path: &str) -> App {
    let app = App::new(&format!("{path} - pixhop")).name("").save_name(&save_name(path));
    crate::with_our_files(app).revision(REVISION).size(960, 540).folder("")
}

/// Many games have a `level1.tmx`, so the folder's name is a part of it.
fn save_name(path: &str) -> String {
    let whole = std::path::absolute(path).unwrap_or_default();
    let folder = whole.parent().and_then(Path::file_name).unwrap_or_default();
    format!("map {} {}", folder.display(), whole.file_stem().unwrap_or_default().display())
}

/// Starts the game at `path`, or for an older recording the one level that it was made in.
pub fn start(setup: &mut Setup, path: &str) -> Result<Box<dyn Game>> {
    if setup.revision() >= REVISION {
        return Ok(Box::new(MapGame::new(setup, path)?));
    }
    let mut level = match setup.setting::<String>("level") {
        Some(name) => setup.level_named(path, &name)?,
        None => setup.level(path)?,
    };
    for name in PROPERTIES_OF_A_STAGE {
        if let Some(value) = setup.setting::<String>(name)
            && setup.revision() >= REVISION_WITH_SETTINGS
        {
            level = level.with_property(name, value);
        }
    }
    Ok(Box::new(dressed(setup, &level)?))
}

/// Makes a stage of the level, with our art for the player and for each role.
pub(crate) fn dressed(setup: &mut Setup, level: &Level) -> Result<Stage> {
    let mut stage = Stage::new(setup, level)?;
    let rabbit_height = stage.player().rect().h * RABBIT_SCALE * stage.camera.zoom;
    stage.dress_player(rabbit::poses(setup, rabbit_height)?);

    let props = sheets::props(setup)?;
    let mut coin = Vec::new();
    for &cell in &props[sheets::COIN] {
        coin.push(setup.cut(cell, COIN_IN_CELL)?);
    }
    stage.dress(Role::Collectible, setup.clip(&coin, sheets::COIN_FRAME_SECONDS));
    stage.dress(Role::Goal, sheets::flag(setup)?);

    let terrain = sheets::terrain(setup)?;
    let beetle = &terrain[sheets::BEETLE];
    let walk = BEETLE_WALK.map(|frame| beetle[frame]);
    stage.dress(Role::Enemy, setup.clip(&walk, BEETLE_FRAME_SECONDS));
    stage.dress(Role::Spring, terrain[sheets::SPRING]);
    stage.dress(Role::Checkpoint, terrain[sheets::LIT_LANTERN]);

    let sheet = setup.image("built-in/terrain.png")?;
    stage.dress(Role::MovingPlatform, setup.cut(sheet, LIFT_IN_SHEET)?);
    Ok(stage)
}
