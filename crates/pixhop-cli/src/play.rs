//! `pixhop play`, and `pixhop` alone.

use std::io::Write;
use std::path::PathBuf;

use pixhop::{App, Error, Result};
use pixhop_games::{Look, map, platformer, runner, tower};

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
    /// Built-in games: use the tutorials' sheets in DIR
    #[arg(long, value_name = "DIR")]
    art: Option<PathBuf>,
    #[command(flatten)]
    flags: EngineFlags,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let (name, look) = (self.target.target.clone(), if self.art.is_some() { Look::Tutorial } else { Look::Own });
        let configure = |app| self.art.iter().fold(self.target.configure(app), App::folder).args(&self.flags.0);
        match self.target.is_map()? {
            true if look == Look::Tutorial => Err(Error::new("--art is for built-in games, not maps")),
            true => configure(map::app(&name)).try_run(move |setup| map::start(setup, &name)),
            false if name == "tower" => configure(tower::app()).try_run(tower::Tower::new),
            false if name == "runner" => configure(runner::app()).try_run(runner::Runner::new),
            false => configure(platformer::app()).try_run(move |setup| platformer::Adventure::new(setup, look)),
        }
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
