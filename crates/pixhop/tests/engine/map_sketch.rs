//! Small games for the tests of `MapGame`, drawn in letters.

use pixhop::prelude::*;

use crate::support::Fixtures;

const CLASSES: [(char, &str); 20] = [
    ('#', "solid"),
    ('P', "player"),
    ('G', "goal"),
    ('o', "collectible"),
    ('^', "hazard"),
    ('C', "checkpoint"),
    ('E', "enemy"),
    ('k', "key"),
    ('D', "door"),
    ('/', "switch"),
    ('?', "sign"),
    ('B', "crate"),
    ('O', "portal"),
    ('h', "heart"),
    ('2', "double_jump"),
    ('=', "moving_platform"),
    ('s', "spring"),
    ('H', "ladder"),
    ('F', "friend"),
    ('%', "secret"),
];

/// A map of 16-pixel cells. An object is named by its letter and its column, as in `D5`.
#[derive(Clone)]
pub struct Sketch {
    rows: Vec<String>,
    /// The name of an object or `map`, and a property with its value.
    properties: Vec<[String; 3]>,
    more: String,
}

pub fn sketch(rows: &[&str]) -> Sketch {
    Sketch { rows: rows.iter().map(|&row| row.to_owned()).collect(), properties: Vec::new(), more: String::new() }
}

/// One row to walk along, with a floor and a ceiling.
pub fn corridor(row: &str) -> Sketch {
    let wall = "#".repeat(row.len());
    sketch(&[&wall, row, &wall])
}

impl Sketch {
    pub fn set(mut self, owner: &str, name: &str, value: impl ToString) -> Self {
        self.properties.push([owner.to_owned(), name.to_owned(), value.to_string()]);
        self
    }

    pub fn with(mut self, xml: &str) -> Self {
        self.more += xml;
        self
    }

    fn properties_of(&self, owner: &str) -> String {
        let own = self.properties.iter().filter(|[known, ..]| known == owner);
        let all: String = own.map(|[_, name, value]| format!(r#"<property name="{name}" value="{value}"/>"#)).collect();
        format!("<properties>{all}</properties>")
    }

    pub fn xml(&self) -> String {
        let mut objects = String::new();
        for (row, letters) in self.rows.iter().enumerate() {
            for (column, letter) in letters.chars().enumerate() {
                let Some((_, class)) = CLASSES.iter().find(|(known, _)| *known == letter) else { continue };
                let (x, y, id) = (column * 16, row * 16, row * 1000 + column + 1);
                let place = match letter {
                    'P' => format!(r#"x="{}" y="{}""#, x + 8, y + 16),
                    _ => format!(r#"x="{x}" y="{y}" width="16" height="16""#),
                };
                let name = format!("{letter}{column}");
                let properties = self.properties_of(&name);
                objects += &format!(r#"<object id="{id}" name="{name}" type="{class}" {place}>{properties}</object>"#);
            }
        }
        let (width, height) = (self.rows.iter().map(String::len).max().unwrap(), self.rows.len());
        let (properties, more) = (self.properties_of("map"), &self.more);
        format!(
            r#"<map width="{width}" height="{height}" tilewidth="16" tileheight="16">{properties}
            <objectgroup name="things">{objects}{more}</objectgroup></map>"#
        )
    }

    pub fn files(&self) -> Fixtures {
        files_of(&[("map.tmx", self)])
    }

    pub fn play(&self) -> Run<MapGame> {
        play(&self.files().app(), "map.tmx")
    }

    pub fn verdict(&self) -> Verdict {
        verdict(&self.files().app(), "map.tmx")
    }

    pub fn warnings(&self) -> String {
        warnings(&self.files().app(), "map.tmx")
    }
}

pub fn files_of(maps: &[(&str, &Sketch)]) -> Fixtures {
    let files = Fixtures::new();
    for (name, map) in maps {
        files.write(name, map.xml());
    }
    files
}

pub fn play(app: &App, path: &'static str) -> Run<MapGame> {
    app.clone().size(480, 270).start(move |setup| MapGame::new(setup, path)).unwrap()
}

pub fn verdict(app: &App, path: &str) -> Verdict {
    Solver::new().budget(300_000).solve(app, |setup| MapGame::new(setup, path)).unwrap().verdict
}

pub fn warnings(app: &App, path: &str) -> String {
    pixhop::tooling::review(app, path).warnings.join("\n")
}

/// The column that the player's middle is in.
pub fn column(run: &Run<impl Game>) -> i32 {
    (run.status().player.center().x / 16.0) as i32
}

/// Rooms of a world, each with its column and row of cells.
pub fn world(rooms: &[(&Sketch, i32, i32)]) -> Fixtures {
    let files = Fixtures::new();
    let mut entries = Vec::new();
    for (number, (room, column, row)) in (1..).zip(rooms) {
        files.write(&format!("room{number}.tmx"), room.xml());
        entries.push(format!(r#"{{"fileName":"room{number}.tmx","x":{},"y":{}}}"#, column * 16, row * 16));
    }
    files.write("all.world", format!(r#"{{"type":"world","maps":[{}]}}"#, entries.join(",")));
    files
}
