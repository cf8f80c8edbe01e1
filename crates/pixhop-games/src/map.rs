//! Any Tiled or LDtk map as a game, with our art standing in for what the map does not draw.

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

/// The properties of a map that a setting of the same name replaces.
pub const PROPERTIES: &[&str] = &["view", "guess", "jump_height", "jump_time", "run_speed", "double_jump", "wall_jump"];
/// Before this revision, settings did not replace properties.
const REVISION: u32 = 2;

/// The window for a map. Paths start from the current folder, and a replay is accepted whatever game it names.
pub fn app(path: &str) -> App {
    crate::with_our_files(App::new(&format!("{path} - pixhop"))).name("").revision(REVISION).size(960, 540).folder("")
}

/// Starts the map at `path`, in the level that the `level` setting names. Settings replace its [`PROPERTIES`].
pub fn start(setup: &mut Setup, path: &str) -> Result<Stage> {
    let mut level = match setup.setting::<String>("level") {
        Some(name) => setup.level_named(path, &name)?,
        None => setup.level(path)?,
    };
    for &name in PROPERTIES {
        if let Some(value) = setup.setting::<String>(name)
            && setup.revision() >= REVISION
        {
            level = level.with_property(name, value);
        }
    }
    dressed(setup, &level)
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
