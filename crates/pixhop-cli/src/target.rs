//! What `play` or `check` is pointed at: a built-in game or a map, and the choices that go with it.

use std::path::Path;

use pixhop::prelude::*;
use pixhop_formats::Files;
use pixhop_formats::disk::Folder;

#[derive(clap::Args)]
pub struct Target {
    /// A built-in game (burrow, platformer, tower, runner, walker, pong, boxes), `menu`, or a Tiled or LDtk file
    pub target: String,
    #[command(flatten)]
    choices: Choices,
}

#[derive(clap::Args)]
pub struct Choices {
    /// Which level to start in
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Maps: one level by itself, with walls at its edges
    #[arg(long)]
    only: bool,
    /// Maps: give a layer, class or object a role, such as solid, one_way, ladder, hazard, collectible, spring, enemy,
    /// checkpoint, player, goal, moving_platform, key, door, switch, sign, crate, portal, heart, double_jump,
    /// wall_jump, friend, secret or decoration
    #[arg(long, value_name = "NAME=ROLE")]
    role: Vec<String>,
    /// Maps: whether it is seen from the side or from above [default: its property `view`, or else a guess]
    #[arg(long, value_parser = ["side", "top"], ignore_case = true)]
    view: Option<String>,
    /// Replace a map's property, such as jump_height, or give a built-in game a setting; can be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    set: Vec<(String, String)>,
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() => Ok((name.to_owned(), value.to_owned())),
        _ => Err("expected NAME=VALUE, as in jump_height=4"),
    }
}

impl Target {
    /// Whether it is a map. Anything else must be a built-in game.
    pub fn is_map(&self) -> Result<bool> {
        let is_game = pixhop_games::NAMES.contains(&self.target.as_str()) || self.target == "menu";
        if is_game {
            if !self.choices.role.is_empty() {
                return Err(Error::new("--role is for maps, not built-in games"));
            }
            if self.choices.only {
                return Err(Error::new("--only is for maps, not built-in games"));
            }
            if self.choices.view.is_some() {
                return Err(Error::new("--view is for maps, not built-in games"));
            }
            if self.choices.level.is_some() && !["burrow", "platformer"].contains(&self.target.as_str()) {
                return Err(Error::new(format!("{} has no levels to choose from", self.target)));
            }
            return Ok(false);
        }
        let path = Path::new(&self.target);
        let is_a_project = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tiled-project"));
        if path.is_dir() || is_a_project {
            let folder = if is_a_project { path.with_file_name(".") } else { path.to_owned() };
            let names = Folder(folder.clone()).list("");
            let maps = pixhop_player::studio::maps(&App::new("").folder(folder), &names);
            let example = maps.first().map(|map| format!(", such as {map}")).unwrap_or_default();
            return Err(Error::new(format!("name the game's first map instead{example}")).in_file(&self.target));
        }
        if path.is_file() || path.extension().is_some() {
            warn_of_unread(&self.choices.set);
            return Ok(true);
        }
        Err(pixhop_formats::unknown_name("game or file", &self.target, pixhop_games::NAMES))
    }

    pub fn configure(&self, mut app: App) -> App {
        for (name, value) in self.choices.settings() {
            app = app.setting(&name, value);
        }
        app
    }
}

impl Choices {
    /// Each as a setting of the game.
    pub fn settings(&self) -> Vec<(String, String)> {
        let mut settings = Vec::new();
        if let Some(level) = &self.level {
            settings.push(("level".to_owned(), level.clone()));
        }
        if self.only {
            settings.push(("only".to_owned(), "true".to_owned()));
        }
        for role in &self.role {
            settings.push(("role".to_owned(), role.clone()));
        }
        settings.extend_from_slice(&self.set);
        if let Some(view) = &self.view {
            settings.push(("view".to_owned(), view.clone()));
        }
        settings
    }
}

/// Warns of each setting that a map would take no notice of.
pub fn warn_of_unread(settings: &[(String, String)]) {
    let known = [pixhop::tooling::PROPERTIES, &["level", "role", "only"]].concat();
    for (name, _) in settings {
        if !known.iter().any(|known| known.eq_ignore_ascii_case(name.trim())) {
            let unknown = pixhop_formats::unknown_name("property that is read", name, &known);
            eprintln!("warning: --set {name} does nothing: {unknown}");
        }
    }
}
