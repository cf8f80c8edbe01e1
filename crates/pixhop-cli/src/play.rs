//! `pixhop play`, and `pixhop` alone.

use std::io::Write;
use std::path::PathBuf;

use pixhop::{App, Error, Result};
use pixhop_games::{Look, platformer};

use crate::engine_flags::EngineFlags;

/// Play a built-in game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pixhop play platformer --level 2 --record run.replay")]
pub struct Play {
    /// platformer
    target: String,
    /// Built-in games: use the tutorials' sheets in DIR
    #[arg(long, value_name = "DIR")]
    art: Option<PathBuf>,
    /// Which level to start in
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    #[command(flatten)]
    flags: EngineFlags,
}

impl Play {
    pub fn run(self) -> Result<()> {
        if self.target != "platformer" {
            return Err(pixhop_formats::unknown_name("game", &self.target, pixhop_games::NAMES));
        }
        let look = if self.art.is_some() { Look::Tutorial } else { Look::Own };
        let app = self.art.into_iter().fold(platformer::app(), App::folder);
        let app = self.level.into_iter().fold(app, |app, level| app.setting("level", level));
        app.args(self.flags.0).try_run(move |setup| platformer::Adventure::new(setup, look))
    }
}

pub fn welcome() -> Result<()> {
    const GIF: &str = "pixhop-demo.gif";
    let play = |app: App| app.try_run(|setup| platformer::Adventure::new(setup, Look::Own));
    if App::has_display() {
        return play(platformer::app());
    }
    eprintln!("There is no display, so the platformer's demo plays with no window.");
    let mut demo = tempfile::NamedTempFile::new().map_err(Error::new)?;
    demo.write_all(platformer::DEMO.as_bytes()).map_err(Error::new)?;
    play(platformer::app().args([
        "--headless".as_ref(),
        "--gif".as_ref(),
        GIF.as_ref(),
        "--replay".as_ref(),
        demo.path().as_os_str(),
    ]))?;
    eprintln!("Wrote {GIF}");
    Ok(())
}
