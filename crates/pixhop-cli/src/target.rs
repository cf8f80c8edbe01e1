//! What `play` or `check` is pointed at: a built-in game or a map, and the choices that go with it.

use std::path::Path;

use pixhop::prelude::*;

#[derive(clap::Args)]
pub struct Target {
    /// A built-in game (platformer, tower, runner, walker, pong, boxes), `menu`, or a Tiled or LDtk file
    pub target: String,
    /// Which level to start in
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Maps: give a layer, class or object a role, such as solid, one_way, ladder, hazard, collectible, spring, enemy,
    /// checkpoint, player, goal, moving_platform or decoration
    #[arg(long, value_name = "NAME=ROLE")]
    role: Vec<String>,
}

impl Target {
    /// Whether it is a map. Anything else must be a built-in game.
    pub fn is_map(&self) -> Result<bool> {
        let is_game = pixhop_games::NAMES.contains(&self.target.as_str()) || self.target == "menu";
        if is_game {
            if !self.role.is_empty() {
                return Err(Error::new("--role is for maps, not built-in games"));
            }
            if self.level.is_some() && self.target != "platformer" {
                return Err(Error::new(format!("{} has no levels to choose from", self.target)));
            }
            return Ok(false);
        }
        let path = Path::new(&self.target);
        if path.is_file() || path.extension().is_some() {
            return Ok(true);
        }
        Err(pixhop_formats::unknown_name("game or file", &self.target, pixhop_games::NAMES))
    }

    pub fn configure(&self, mut app: App) -> App {
        if let Some(level) = &self.level {
            app = app.setting("level", level);
        }
        for role in &self.role {
            app = app.setting("role", role);
        }
        app
    }
}
