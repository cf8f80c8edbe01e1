//! `pixhop play`, and `pixhop` alone.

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
            false => configure(pixhop_games::app(&name)).try_run(move |setup| pixhop_games::start(setup, &name, look)),
        }
    }
}

pub fn welcome() -> Result<()> {
    const GIF: &str = "pixhop-demo.gif";
    let play = |name: &'static str, args: &[&std::ffi::OsStr]| {
        pixhop_games::app(name).args(args).try_run(move |setup| pixhop_games::start(setup, name, Look::Own))
    };
    if pixhop::tooling::has_display() {
        return play("menu", &[]);
    }
    eprintln!("There is no display, so the platformer's demo plays with no window.");
    let mut demo = tempfile::NamedTempFile::new().map_err(Error::new)?;
    demo.write_all(platformer::DEMO.as_bytes()).map_err(Error::new)?;
    play(
        "platformer",
        &["--headless".as_ref(), "--gif".as_ref(), GIF.as_ref(), "--replay".as_ref(), demo.path().as_os_str()],
    )?;
    eprintln!("Wrote {GIF}");
    Ok(())
}
