//! `pixhop export`: builds the game, and writes it with its assets as a folder and a zip.

mod assets;
mod cargo;
mod desktop;
mod output;
mod reorder;
mod serve;
mod web;

use std::path::PathBuf;

use desktop::System;
use pixhop::prelude::{Error, Result};

/// Each file is a path with `/` between its parts, and its bytes.
type Files = Vec<(String, Vec<u8>)>;

/// Build the game in this folder for players: as a web page, or as a program with its assets
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pixhop export web --serve
  pixhop export web --single-file
  pixhop export desktop --target windows")]
pub struct Export {
    #[arg(value_enum, ignore_case = true)]
    platform: Platform,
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
    program: cargo::Program,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Platform {
    /// A page for itch.io or any static host
    Web,
    /// A program to download
    Desktop,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let is_web = self.platform == Platform::Web;
        self.check_flags()?;
        let usual = cargo::project()?.join("dist").join(self.usual_folder());
        let out = self.out.clone().unwrap_or(usual);
        let system = self.target.unwrap_or(System::THIS_ONE);
        let built = if is_web { self.program.build_for_web()? } else { self.program.build_for_desktop(system)? };
        let assets = assets::read(&built.project, &out)?;
        let files = if !is_web {
            system.package(&built, assets)?
        } else if self.single_file {
            web::single_file(&built, &assets)?
        } else {
            web::page(&built, &assets)?
        };
        let zip = output::write(&out, &files, !is_web)?;
        crate::print(format_args!("{}\n{}", out.display(), zip.display()))?;
        if self.serve {
            serve::serve(&files, self.port)?;
        }
        Ok(())
    }

    fn check_flags(&self) -> Result<()> {
        match self.platform {
            Platform::Desktop if self.serve => Err(Error::new("--serve is for `pixhop export web`")),
            Platform::Desktop if self.single_file => Err(Error::new("--single-file is for `pixhop export web`")),
            Platform::Web if self.target.is_some() => Err(Error::new("--target is for `pixhop export desktop`")),
            _ => Ok(()),
        }
    }

    /// Each kind of export has its own, so that one does not replace another.
    fn usual_folder(&self) -> &'static str {
        match self.platform {
            Platform::Web if self.single_file => "single-file",
            Platform::Web => "web",
            Platform::Desktop => self.target.map_or("desktop", System::name),
        }
    }
}
