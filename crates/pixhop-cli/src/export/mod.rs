//! `pixhop export`: builds the game or takes the player, and writes it with its assets as a folder and a zip.

mod assets;
mod building;
mod desktop;
mod maps;
mod output;
mod player;
mod reorder;
mod serve;
mod studio;
mod web;

use std::path::{Path, PathBuf};

use building::Building;
use desktop::System;
use pixhop::prelude::{Error, Pixels, Result};
use pixhop_formats::disk::{self, Folder};
use pixhop_player::Files;

use crate::cargo;
use crate::target::Choices;

/// All that is exported besides the program.
struct Game {
    /// That of the program's file.
    name: String,
    title: String,
    /// Where its icon would be.
    folder: PathBuf,
    assets: Files,
}

impl Game {
    fn icon(&self, side: u32) -> Result<Pixels> {
        pixhop::tooling::icon(&Folder(self.folder.clone()), side)
    }
}

/// Make a map, or the game in this folder, ready for players: as a web page, or as a program with its assets
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pixhop export web --serve
  pixhop export web level1.tmx
  pixhop export web --single-file
  pixhop export desktop --target windows")]
pub struct Export {
    #[arg(value_enum, ignore_case = true)]
    platform: Platform,
    /// A Tiled or LDtk file, for a game with no code
    map: Option<PathBuf>,
    /// The folder to write; the zip goes beside it [default: in dist, named for the kind of export]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Desktop: for which system [default: this one]
    #[arg(long, value_enum, value_name = "SYSTEM", ignore_case = true)]
    target: Option<System>,
    /// Web: one HTML file with everything in it, which opens with a double click
    #[arg(long)]
    single_file: bool,
    /// Web: then serve it to this computer, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 takes any free one
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
    #[command(flatten)]
    building: Building,
    #[command(flatten)]
    choices: Choices,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Platform {
    /// A page for itch.io or any static host
    Web,
    /// A program to download
    Desktop,
    /// The page on which anyone can play, check and publish their own maps
    Studio,
}

impl Export {
    pub fn run(self) -> Result<()> {
        self.check_flags()?;
        let has_code = self.map.is_none() && self.platform != Platform::Studio;
        let folder = if has_code { cargo::project("name a map after it")? } else { PathBuf::new() };
        let out = self.out.clone().unwrap_or(folder.join("dist").join(self.usual_folder()));
        let files = match &self.map {
            Some(map) => self.of_map(map)?,
            None if has_code => self.of_project(&out)?,
            None => studio::files()?,
        };
        let zip = output::write(&out, &files, self.platform == Platform::Desktop)?;
        crate::print(format_args!("{}\n{}", out.display(), zip.display()))?;
        if self.serve {
            serve::serve(&files, self.port)?;
        }
        Ok(())
    }

    fn system(&self) -> System {
        self.target.unwrap_or(System::THIS_ONE)
    }

    fn of_project(&self, out: &Path) -> Result<Files> {
        let here = Path::new(".");
        let is_web = self.platform == Platform::Web;
        let built = if is_web {
            self.building.for_the_web(here)?
        } else {
            self.building.for_the_desktop(here, self.system())?
        };
        let assets = assets::read(&built.project, out)?;
        let game = Game { title: built.name.clone(), name: built.name, folder: built.project.join("assets"), assets };
        if is_web {
            self.for_the_web(&game, web::prepare(&built.program)?)
        } else {
            self.system().package(&game, disk::read_file(&built.program)?)
        }
    }

    fn of_map(&self, map: &Path) -> Result<Files> {
        let game = maps::read(map, self.choices.settings())?;
        if self.platform == Platform::Web {
            self.for_the_web(&game, player::for_the_web(&self.building)?)
        } else {
            self.system().package(&game, player::for_the_desktop(&self.building, self.system())?)
        }
    }

    fn for_the_web(&self, game: &Game, program: [Vec<u8>; 2]) -> Result<Files> {
        let page = web::page(game, program)?;
        if !self.single_file {
            return Ok(web::for_a_host(&page));
        }
        let html = page.as_one_file().map_err(|error| error.in_file(game.folder.display()))?;
        Ok(vec![(format!("{}.html", game.name), html.into())])
    }

    fn check_flags(&self) -> Result<()> {
        let has_no_code = self.map.is_some() || self.platform == Platform::Studio;
        let fault = match self.platform {
            Platform::Desktop if self.serve => "--serve is for `pixhop export web`",
            Platform::Desktop | Platform::Studio if self.single_file => "--single-file is for `pixhop export web`",
            Platform::Web | Platform::Studio if self.target.is_some() => "--target is for `pixhop export desktop`",
            Platform::Studio if self.building.rewind => "--rewind is for a game, not the studio",
            Platform::Studio if self.map.is_some() => "the studio takes no map; drop that on its page",
            _ if has_no_code && self.building.program != cargo::Program::default() => {
                "--bin, --example and -p are for a game with code"
            }
            _ if self.map.is_none() && !self.choices.settings().is_empty() => {
                "--level, --only, --role, --view and --set are for a map"
            }
            _ => return Ok(()),
        };
        Err(Error::new(fault))
    }

    /// Each kind of export has its own, so that one does not replace another.
    fn usual_folder(&self) -> &'static str {
        match self.platform {
            Platform::Web if self.single_file => "single-file",
            Platform::Web => "web",
            Platform::Studio => "studio",
            Platform::Desktop => self.target.map_or("desktop", System::name),
        }
    }
}
