//! `pixhop new`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use include_dir::{Dir, DirEntry, File, include_dir};
use pixhop::prelude::{Error, Result};
use pixhop_formats::disk;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
pub static ENGINE: Dir = include_dir!("$OUT_DIR/engine");
pub const LOCK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/Cargo.lock"));

/// Start a game project
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pixhop new mygame --template platformer\n  cd mygame\n  cargo run")]
pub struct New {
    /// Its folder, whose name becomes the title. No file in it is written over
    dir: PathBuf,
    /// The game to start from
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    template: Template,
    /// Depend on this checkout or repository of pixhop, instead of a copy in the project
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    engine: Option<String>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Template {
    /// A hero and a coin
    #[default]
    Blank,
    /// Running and jumping through Tiled maps
    Platformer,
    /// A Tiled map seen from above
    Topdown,
    /// A climb with no end
    Endless,
    /// A sword, a dash and a dark cave of four rooms
    Metroidvania,
    /// Hundreds of enemies that chase the hero round hedges
    Survivors,
    /// A game of three levels with no code, to change in the editor Tiled
    Tiled,
    /// The same, for the editor LDtk
    Ldtk,
}

impl Template {
    /// The file to play, for a game with no code.
    fn map(self) -> Option<&'static str> {
        match self {
            Self::Tiled => Some("level1.tmx"),
            Self::Ldtk => Some("game.ldtk"),
            _ => None,
        }
    }
}

impl New {
    pub fn run(self) -> Result<()> {
        let files = self.files()?;
        if let Some((path, _)) = files.iter().find(|(path, _)| is_in_the_way(&self.dir.join(path))) {
            let cause = "this is there already, or a file is where its folder should be; nothing was written";
            return Err(Error::new(cause).in_file(self.dir.join(path).display()));
        }
        for (path, bytes) in &files {
            disk::write_file(&self.dir.join(path), bytes)?;
        }
        let (play, export) = match self.template.map() {
            Some(map) => (format!("pixhop play {map}"), format!("pixhop export web {map}")),
            None => ("cargo run".to_owned(), "pixhop export web".to_owned()),
        };
        eprintln!("Made {}. In it, `{play}` plays the game, and `{export}` publishes it.", self.dir.display());
        Ok(())
    }

    fn files(&self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let folder = self.dir.canonicalize().unwrap_or(self.dir.clone());
        let title = folder.file_name().unwrap_or("Game".as_ref()).to_string_lossy();
        let template = self.template.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
        if self.template.map().is_some() {
            if self.engine.is_some() {
                return Err(Error::new("--engine is for a game with code, and this template has none"));
            }
            return Ok(files_without_code(&template, &title));
        }
        let blanks = [
            ("\"{{title}}\"", format!("{title:?}")),
            ("{{name}}", package_name(&title)),
            ("{{engine}}", self.dependency()?),
        ];
        let mut files = vec![("Cargo.lock".into(), LOCK.to_vec())];
        for folder in ["common", &template] {
            for file in TEMPLATES.get_dir(folder).into_iter().flat_map(files_in) {
                // Cargo would take a folder with a Cargo.toml for a crate, and leave it and hidden files out of a package.
                let path = match file.path().strip_prefix(folder).unwrap_or(file.path()) {
                    path if path == "Cargo.toml.in" => "Cargo.toml".into(),
                    path if path == "gitignore" => ".gitignore".into(),
                    path => path.to_owned(),
                };
                let filled = file.contents_utf8().map(|text| fill(text, &blanks).into_bytes());
                files.push((path, filled.unwrap_or_else(|| file.contents().to_vec())));
            }
        }
        if self.engine.is_none() {
            for file in files_in(&ENGINE) {
                files.push((Path::new("engine").join(file.path()), file.contents().to_vec()));
            }
        }
        Ok(files)
    }

    /// Where the manifest finds pixhop.
    fn dependency(&self) -> Result<String> {
        let (key, place) = match self.engine.as_deref() {
            None => ("path", "engine/pixhop".to_owned()),
            Some(url) if url.contains("://") => ("git", url.to_owned()),
            // Cargo does not take git's short form.
            Some(url) if url.starts_with("git@") => ("git", format!("ssh://{}", url.replacen(':', "/", 1))),
            Some(path) => {
                let mut places = ["crates/pixhop", "pixhop", ""].into_iter().map(|inside| Path::new(path).join(inside));
                let found = places.find(|folder| is_the_engine(folder));
                let found = found.ok_or_else(|| Error::new("not a checkout of pixhop, or a git URL").in_file(path))?;
                let found = std::path::absolute(&found).map_err(disk::failure(&found))?;
                ("path", found.to_string_lossy().into_owned())
            }
        };
        // A JSON string is a TOML one too.
        Ok(format!("{key} = {}", serde_json::Value::from(place)))
    }
}

/// The files of a template that is only maps, with this title.
pub fn files_without_code(template: &str, title: &str) -> Vec<(PathBuf, Vec<u8>)> {
    // XML has no way to write these.
    let title = title.replace(char::is_control, " ");
    let mut files = Vec::new();
    for file in TEMPLATES.get_dir(template).into_iter().flat_map(files_in) {
        let path = file.path().strip_prefix(template).unwrap_or(file.path());
        let (blank, filling) = match path.extension().and_then(|ending| ending.to_str()) {
            Some("ldtk") => ("\"{{plain_title}}\"", serde_json::Value::from(title.as_str()).to_string()),
            Some("tmx") => ("{{plain_title}}", html_escape::encode_double_quoted_attribute(&title).into_owned()),
            _ => ("{{plain_title}}", html_escape::encode_text(&title).into_owned()),
        };
        let filled = file.contents_utf8().map(|text| text.replace(blank, &filling).into_bytes());
        files.push((path.to_owned(), filled.unwrap_or_else(|| file.contents().to_vec())));
    }
    files
}

pub fn files_in<'a>(dir: &'a Dir<'a>) -> Vec<&'a File<'a>> {
    let inside = |entry: &'a DirEntry| match entry {
        DirEntry::Dir(dir) => files_in(dir),
        DirEntry::File(file) => vec![file],
    };
    dir.entries().iter().flat_map(inside).collect()
}

fn is_the_engine(folder: &Path) -> bool {
    let manifest = disk::read_file(&folder.join("Cargo.toml")).unwrap_or_default();
    pixhop_formats::text(&manifest).lines().any(|line| line == r#"name = "pixhop""#)
        && folder.join("src/lib.rs").is_file()
}

fn is_in_the_way(path: &Path) -> bool {
    path.symlink_metadata().is_ok() || path.ancestors().any(Path::is_file)
}

/// What goes into one blank is never searched for another.
fn fill(text: &str, blanks: &[(&str, String)]) -> String {
    let Some(((blank, value), others)) = blanks.split_first() else { return text.to_owned() };
    text.split(blank).map(|part| fill(part, others)).collect::<Vec<_>>().join(value)
}

pub fn package_name(title: &str) -> String {
    const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "assets"];
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase();
    let is_usable = name.starts_with(char::is_alphabetic) && !name.starts_with("pixhop") && !RESERVED.contains(&&*name);
    if is_usable { name } else { format!("game-{name}").trim_end_matches('-').to_owned() }
}
