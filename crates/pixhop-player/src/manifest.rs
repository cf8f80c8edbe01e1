//! Tells the player which map to play, and how. Only the player that was exported with it ever reads one.

use pixhop::prelude::{App, Error, Result};
use serde_json::{Value, json};

use crate::Files;

const FILE: &str = "pixhop-game.json";
/// These are as for `pixhop play`, so that a replay of one plays in the other.
const REVISION: u32 = 3;
const SIZE: (u32, u32) = (960, 540);

/// A game that is only maps.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    /// The path of the first map.
    pub map: String,
    /// The title of the window or the page, which also names the save.
    pub title: String,
    /// Each is a name and a value, as from `--set` and `--role`.
    pub settings: Vec<(String, String)>,
    /// Whether it is played inside the studio.
    pub is_preview: bool,
}

impl Manifest {
    pub(crate) fn of_this_game() -> Result<Self> {
        let bytes = pixhop::tooling::read_file(&App::new(""), FILE)?;
        Self::parse(&pixhop_formats::text(&bytes)).map_err(|error| error.in_file(FILE))
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let value: Value = serde_json::from_str(text).map_err(Error::new)?;
        Ok(Self {
            map: value["map"].as_str().ok_or("it names no map")?.to_owned(),
            title: value["title"].as_str().unwrap_or_default().to_owned(),
            settings: serde_json::from_value(value["settings"].clone())
                .map_err(|error| Error::new(error).at("settings"))?,
            is_preview: value["isPreview"] == true,
        })
    }

    /// The app that plays it, from the folder `assets`.
    pub fn app(&self) -> App {
        let mut app = App::new(&self.title).name("").revision(REVISION).size(SIZE.0, SIZE.1);
        if self.is_preview {
            app = app.save_name("studio preview");
        }
        for (name, value) in &self.settings {
            app = app.setting(name, value);
        }
        app
    }

    /// The folder `assets` of an export: this, and the game's own files.
    pub fn assets(&self, files: Files) -> Files {
        let json =
            json!({ "map": self.map, "title": self.title, "settings": self.settings, "isPreview": self.is_preview });
        let all = files.into_iter().chain([(FILE.to_owned(), json.to_string().into())]);
        all.map(|(path, bytes)| (format!("assets/{path}"), bytes)).collect()
    }
}
