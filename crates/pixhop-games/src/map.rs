//! Any Tiled or LDtk map as a game, with our art standing in for what the map does not draw.

use pixhop::prelude::*;

/// Its window. Paths start from the current folder, and it takes a replay whatever game that names.
pub fn app(path: &str) -> App {
    crate::with_our_files(App::new(&format!("{path} - pixhop"))).name("").size(960, 540).folder("")
}

/// Starts the map at `path`, in the level that the `level` setting names.
pub fn start(setup: &mut Setup, path: &str) -> Result<Stage> {
    let level = match setup.setting::<String>("level") {
        Some(name) => setup.level_named(path, &name)?,
        None => setup.level(path)?,
    };
    dressed(setup, &level)
}

pub(crate) fn dressed(setup: &mut Setup, level: &Level) -> Result<Stage> {
    let mut stage = Stage::new(setup, level)?;
    stage.dress_player(crate::rabbit::poses(setup, stage.player().rect().h * 1.1 * stage.camera.zoom)?);
    let (props, flag) = (setup.frames("built-in/props.png", (70, 70))?, setup.frames("built-in/flag.png", (70, 140))?);
    let coins = props[..6].iter().map(|&frame| setup.cut(frame, (15, 15, 40, 40))).collect::<Result<Vec<_>>>()?;
    stage.dress(Role::Collectible, setup.clip(&coins, 0.1));
    stage.dress(Role::Goal, setup.clip(&flag, 0.15));
    let terrain = setup.frames("built-in/terrain.png", (48, 48))?;
    stage.dress(Role::Enemy, setup.clip(&[24, 25, 26, 25].map(|frame| terrain[frame]), 0.15));
    stage.dress(Role::Spring, terrain[20]);
    stage.dress(Role::Checkpoint, terrain[23]);
    let sheet = setup.image("built-in/terrain.png")?;
    stage.dress(Role::MovingPlatform, setup.cut(sheet, (192, 144, 96, 24))?);
    Ok(stage)
}
