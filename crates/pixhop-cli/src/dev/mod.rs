//! `pixhop dev`: builds the game on every save, and has the new build go on where the old one is.

mod game;
mod sources;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use game::Game;
use pixhop::prelude::{Error, Result};
use pixhop::tooling::dev;
use sources::Sources;

use crate::cargo::{self, Built, Outcome};

const LOOK_AT_THE_SOURCES_EVERY: Duration = Duration::from_millis(100);
const LOOK_AT_THE_GAMES_EVERY: Duration = Duration::from_millis(10);
/// The window shows this many of the compiler's errors.
const MOST_ERRORS: usize = 3;

/// Play the game in this folder, build it on every save, and go on from the same moment
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pixhop dev -- --seed 7 --set level=2")]
pub struct Dev {
    /// Build with all optimisations, which takes longer
    #[arg(long)]
    release: bool,
    #[command(flatten)]
    program: cargo::Program,
    /// Flags for the game
    #[arg(last = true)]
    flags: Vec<OsString>,
}

#[derive(Default)]
struct Games {
    /// Where they leave their files. It is known once there has been a build.
    folder: Option<PathBuf>,
    running: Option<Game>,
    /// The one that is to take over, once it has shown its first frame.
    starting: Option<Game>,
    /// How many have been started.
    count: u32,
}

impl Dev {
    pub fn run(self) -> Result<()> {
        let mut sources = Sources::of(cargo::project("use `pixhop play` for a map")?);
        let mut games = Games::default();
        let mut next_look = Instant::now();
        while games.go_on()? {
            if Instant::now() >= next_look {
                if sources.have_changed() {
                    self.rebuild(&mut games, &mut sources)?;
                }
                next_look = Instant::now() + LOOK_AT_THE_SOURCES_EVERY;
            }
            std::thread::sleep(LOOK_AT_THE_GAMES_EVERY);
        }
        Ok(())
    }

    fn rebuild(&self, games: &mut Games, sources: &mut Sources) -> Result<()> {
        games.starting = None;
        games.order(dev::BUILDING);
        let build = || self.program.build(Command::new("cargo").arg("build").args(self.release.then_some("--release")));
        let mut outcome = build()?;
        while sources.have_changed() {
            outcome = build()?;
        }
        match outcome {
            Outcome::Failed(errors) => games.report(&summary(&errors)),
            // The player may have closed the window meanwhile.
            Outcome::Built(_) if games.running.as_mut().is_some_and(Game::has_been_closed) => {}
            Outcome::Built(built) if games.running.as_ref().is_some_and(|game| game.is_of(&built)) => {
                games.order(dev::UNCHANGED);
            }
            Outcome::Built(built) => {
                games.start(&built, &self.flags)?;
                sources.add_those_of(&built.program);
            }
        }
        Ok(())
    }
}

fn summary(errors: &[String]) -> String {
    let mut lines = errors[..errors.len().min(MOST_ERRORS)].to_vec();
    if errors.len() > MOST_ERRORS {
        lines.push(format!("The terminal has {} more.", errors.len() - MOST_ERRORS));
    } else if errors.is_empty() {
        lines.push("The build has failed. The terminal says why.".to_owned());
    }
    lines.push("This is the last good build.".to_owned());
    lines.join("\n")
}

impl Games {
    fn order(&mut self, order: &str) {
        if let Some(game) = &mut self.running {
            game.order(order);
        }
    }

    /// Says why there is no new game.
    fn report(&mut self, reason: &str) {
        self.order(&format!("{} {}", dev::FAILED, serde_json::Value::from(reason)));
        eprintln!("Waiting for the next save. Ctrl-C stops.");
    }

    fn start(&mut self, built: &Built, flags: &[OsString]) -> Result<()> {
        let built_at = Instant::now();
        let folder = self.folder.get_or_insert_with(|| fresh_folder_beside(&built.program));
        // A game that is stuck in one tick cannot say where it is, so the new one goes on from its backup.
        self.running.take_if(|game| !game.hand_over());
        self.count += 1;
        self.starting = Some(Game::start(built, flags, folder, self.count, built_at)?);
        Ok(())
    }

    /// Looks at how the games stand. Returns whether there is more to do.
    fn go_on(&mut self) -> Result<bool> {
        if let Some(game) = self.starting.take_if(|game| game.first_tick().is_some()) {
            if let Some(tick) = game.first_tick().filter(|_| self.count > 1) {
                eprintln!("Went on from tick {tick}, {:.2} s after the build.", game.built_at.elapsed().as_secs_f64());
            }
            self.running = Some(game);
        }
        if let Some(game) = &mut self.starting
            && let Some(status) = game.status()
        {
            if status.success() {
                return Ok(false);
            }
            // Saving again will not mend a wrong flag, or bring a display.
            if self.count == 1 && status.code() == Some(crate::ERROR_STATUS.into()) {
                return Err(Error::new("the game cannot start"));
            }
            let cause = game.failure().unwrap_or(status.to_string());
            self.starting = None;
            self.report(&format!("The new build stops on its way here: {cause}\nMend it, or press F1 and save again."));
        }
        if let Some(status) = self.running.as_mut().and_then(Game::status) {
            if status.success() {
                return Ok(false);
            }
            self.running = None;
            eprintln!("The game has stopped. Save a file to go on from there. Ctrl-C stops.");
        }
        Ok(true)
    }
}

/// Ctrl-C leaves the last one's files behind, so those are removed here.
fn fresh_folder_beside(program: &Path) -> PathBuf {
    let all = program.with_extension("dev");
    let _ = std::fs::remove_dir_all(&all);
    all.join(std::process::id().to_string())
}
