//! `pixhop check`.

use std::io::IsTerminal;
use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use pixhop::prelude::*;
use pixhop_games::{Look, map, platformer, runner, tower, walker};

use crate::print;
use crate::target::Target;

const EXIT_NO_ROUTE: u8 = 1;
const EXIT_UNDECIDED: u8 = 3;

/// Search for a way to finish a map or a game. Exits with 0 if solved, 1 if there is no route, 3 if undecided
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pixhop check cave.tmx --proof win.replay --picture reach.png\n  pixhop check tower --seeds 0..1000 --score 100"
)]
pub struct Check {
    #[command(flatten)]
    target: Target,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Save the solution, to watch with `pixhop play TARGET --replay`
    #[arg(long, value_name = "OUT.replay")]
    proof: Option<PathBuf>,
    /// Draw the level, with where the player can get to and the route
    #[arg(long, value_name = "OUT.png")]
    picture: Option<PathBuf>,
    /// Give up after this many states [default: 5000000]
    #[arg(long, value_name = "STATES")]
    budget: Option<u64>,
    /// Endless games: the seeds from A up to but not including B
    #[arg(long, value_name = "A..B", value_parser = parse_seeds)]
    seeds: Option<Range<u64>>,
    /// The score that counts as finishing; endless games need one
    #[arg(long, value_name = "N")]
    score: Option<i64>,
}

fn parse_seeds(text: &str) -> Result<Range<u64>, &'static str> {
    let range =
        text.split_once("..").and_then(|(start, end)| Some(start.trim().parse().ok()?..end.trim().parse().ok()?));
    range.filter(|range| !range.is_empty()).ok_or("expected two whole numbers, the first smaller, as in 0..1000")
}

fn exit_code(verdicts: &[Verdict]) -> ExitCode {
    if verdicts.contains(&Verdict::NoRoute) {
        ExitCode::from(EXIT_NO_ROUTE)
    } else if verdicts.contains(&Verdict::Undecided) {
        ExitCode::from(EXIT_UNDECIDED)
    } else {
        ExitCode::SUCCESS
    }
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let name = self.target.target.as_str();
        match (self.target.is_map()?, name) {
            (false, "tower" | "runner") if self.score.is_none() => {
                Err(Error::new(format!("{name} has no end, so say how far to go, as in --score 100")))
            }
            (false, "tower" | "runner") if self.picture.is_some() => {
                Err(Error::new(format!("{name} has no end, so --picture cannot show it")))
            }
            (false, "tower") => self.search(pixhop_games::app(name), tower::Tower::new),
            (false, "runner") => self.search(pixhop_games::app(name), runner::Runner::new),
            _ if self.seeds.is_some() => Err(Error::new("--seeds is for the endless games, tower and runner")),
            (false, "platformer") => {
                self.search(pixhop_games::app(name), |setup| platformer::Adventure::new(setup, Look::Own))
            }
            (false, "walker") => self.search(pixhop_games::app(name), |setup| walker::Walker::new(setup, Look::Own)),
            (false, _) => Err(Error::new(format!("{name} has no level to check"))),
            (true, _) => self.search(map::app(name), |setup| MapGame::new(setup, name)),
        }
    }

    fn search<G: Solvable>(&self, app: App, build: impl Fn(&mut Setup) -> Result<G> + Sync) -> Result<ExitCode> {
        let app = self.target.configure(app);
        let seeds = self.seeds.clone().unwrap_or(0..1);
        let count = seeds.end - seeds.start;
        let solver = self.solver(Progress::new(if count > 1 { format!("of {count} seeds") } else { "states".into() }));
        if count > 1 {
            if self.proof.is_some() {
                return Err(Error::new("--proof needs a range that holds one seed, as in --seeds 7..8"));
            }
            let verdicts = solver.solve_seeds(&app, seeds.clone(), build)?;
            self.print_verdicts(seeds, &verdicts)?;
            return Ok(exit_code(&verdicts));
        }
        let report = solver.solve(&app.seed(seeds.start), build)?;
        self.save(&report)?;
        if self.seeds.is_some() {
            self.print_verdicts(seeds, &[report.verdict])?;
        } else {
            self.print_report(&report)?;
        }
        Ok(exit_code(&[report.verdict]))
    }

    fn solver(&self, progress: Progress) -> Solver {
        let mut solver = Solver::new().on_progress(move |done| progress.show(done));
        if let Some(budget) = self.budget {
            solver = solver.budget(budget);
        }
        if let Some(score) = self.score {
            solver = solver.winning_score(score);
        }
        if self.picture.is_some() {
            solver = solver.picture();
        }
        solver
    }

    fn save(&self, report: &Report) -> Result<()> {
        if let Some(path) = &self.proof
            && let Some(proof) = &report.proof
        {
            pixhop_formats::disk::write_file(path, proof.as_bytes())?;
        }
        if let Some(path) = &self.picture
            && let Some(picture) = &report.picture
        {
            crate::files::write_png(path, picture)?;
        }
        Ok(())
    }

    fn print_verdicts(&self, seeds: Range<u64>, verdicts: &[Verdict]) -> Result<()> {
        let mut solved = 0;
        let mut no_route = Vec::new();
        let mut undecided = Vec::new();
        for (seed, verdict) in seeds.zip(verdicts) {
            match verdict {
                Verdict::Solved => solved += 1,
                Verdict::NoRoute => no_route.push(seed.to_string()),
                _ => undecided.push(seed.to_string()),
            }
        }
        let no_route = no_route.join(",");
        let undecided = undecided.join(",");
        if self.json {
            print(format_args!(r#"{{"solved":{solved},"no_route":[{no_route}],"undecided":[{undecided}]}}"#))
        } else {
            let count = verdicts.len();
            print(format_args!("solved {solved} of {count}; no_route: [{no_route}]; undecided: [{undecided}]"))
        }
    }

    fn print_report(&self, Report { verdict, ticks, states, notes, .. }: &Report) -> Result<()> {
        let seconds = *ticks as f64 / f64::from(TICKS_PER_SECOND);
        let (result, meaning) = match verdict {
            Verdict::Solved => {
                ("solved", format!("it can be finished in {seconds:.1} seconds, which is {ticks} ticks"))
            }
            Verdict::NoRoute => ("no_route", "no way to finish was found".to_owned()),
            _ => ("undecided", "the search could not try everything; --budget may let it".to_owned()),
        };
        if self.json {
            for note in notes {
                eprintln!("{note}");
            }
            return print(format_args!(r#"{{"result":"{result}","ticks":{ticks},"states":{states}}}"#));
        }
        print(format_args!("{result}: {meaning} ({states} states)"))?;
        for note in notes {
            print(note)?;
        }
        Ok(())
    }
}

/// A line on standard error once work has taken a second: rewritten in a terminal, and repeated in a log.
struct Progress {
    unit: String,
    due: Mutex<Instant>,
}

impl Progress {
    const FIRST_PAUSE: Duration = Duration::from_secs(1);
    const PAUSE_IN_A_TERMINAL: Duration = Duration::from_millis(200);
    const PAUSE_IN_A_LOG: Duration = Duration::from_secs(5);

    fn new(unit: String) -> Self {
        Self { unit, due: Mutex::new(Instant::now() + Self::FIRST_PAUSE) }
    }

    fn show(&self, done: u64) {
        if let Ok(mut due) = self.due.try_lock()
            && Instant::now() >= *due
        {
            if std::io::stderr().is_terminal() {
                eprint!("{done} {}\r", self.unit);
                *due = Instant::now() + Self::PAUSE_IN_A_TERMINAL;
            } else {
                eprintln!("{done} {}", self.unit);
                *due = Instant::now() + Self::PAUSE_IN_A_LOG;
            }
        }
    }
}
