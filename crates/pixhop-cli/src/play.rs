//! `pixhop play`, and `pixhop` alone.

use std::ffi::OsStr;
use std::io::Write;
use std::path::PathBuf;

use pixhop::prelude::*;
use pixhop_games::{Look, map, platformer};

use crate::engine_flags::EngineFlags;
use crate::target::Target;

/// Play a built-in game, or a Tiled or LDtk map
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pixhop play platformer --level 2 --record run.replay\n  pixhop play cave.tmx --role Rocks=solid"
)]
pub struct Play {
    #[command(flatten)]
    target: Target,
    /// platformer and walker: draw with the sheets in DIR, such as p1_walk.png
    #[arg(long, value_name = "DIR")]
    art: Option<PathBuf>,
    #[command(flatten)]
    flags: EngineFlags,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let name = self.target.target.clone();
        if self.target.is_map()? {
            if self.art.is_some() {
                return Err(Error::new("--art is for built-in games, not maps"));
            }
            let app = self.configure(map::app(&name));
            pixhop::tooling::play_and_check(app, &self.target.target, move |setup| map::start(setup, &name))
        } else {
            let look = if self.art.is_some() { Look::FromFolder } else { Look::Own };
            self.configure(pixhop_games::app(&name)).try_run(move |setup| pixhop_games::start(setup, &name, look))
        }
    }

    fn configure(&self, app: App) -> App {
        let mut app = self.target.configure(app);
        // A replay has the settings in it.
        let mut command = vec!["play".to_owned(), self.target.target.clone()];
        if let Some(folder) = &self.art {
            app = app.folder(folder);
            command.push(format!("--art={}", folder.display()));
        }
        let EngineFlags(args) = &self.flags;
        pixhop::tooling::played_by(app.args(args), command)
    }
}

fn play_built_in(name: &'static str, args: &[&OsStr]) -> Result<()> {
    let app = pixhop::tooling::played_by(pixhop_games::app(name), vec!["play".to_owned(), name.to_owned()]);
    app.args(args).try_run(move |setup| pixhop_games::start(setup, name, Look::Own))
}

pub fn welcome() -> Result<()> {
    const GIF: &str = "pixhop-demo.gif";
    if pixhop::tooling::has_display() {
        return play_built_in("menu", &[]);
    }
    eprintln!("There is no display, so the platformer's demo plays with no window.");
    let mut demo = tempfile::NamedTempFile::new().map_err(Error::new)?;
    demo.write_all(platformer::DEMO.as_bytes()).map_err(Error::new)?;
    play_built_in(
        "platformer",
        &["--headless".as_ref(), "--gif".as_ref(), GIF.as_ref(), "--replay".as_ref(), demo.path().as_os_str()],
    )?;
    eprintln!("Wrote {GIF}");
    Ok(())
}
