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
    [(Verdict::NoRoute, 1), (Verdict::Undecided, 3)]
        .into_iter()
        .find(|(verdict, _)| verdicts.contains(verdict))
        .map_or(0, |(_, code)| code)
        .into()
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
            (true, _) => self.search(map::app(name), |setup| map::start(setup, name)),
        }
    }

    fn search<G: Solvable>(&self, app: App, build: impl Fn(&mut Setup) -> Result<G> + Sync) -> Result<ExitCode> {
        let (app, seeds) = (self.target.configure(app), self.seeds.clone().unwrap_or(0..1));
        let count = seeds.end - seeds.start;
        let progress = Progress::new(if count > 1 { format!("of {count} seeds") } else { "states".to_owned() });
        let show = move |done| progress.show(done);
        let solver = self.budget.into_iter().fold(Solver::new().on_progress(show), Solver::budget);
        let solver = self
            .score
            .into_iter()
            .fold(if self.picture.is_some() { solver.picture() } else { solver }, Solver::winning_score);
        let verdicts = if count == 1 {
            let report = solver.solve(&app.seed(seeds.start), build)?;
            self.save(&report)?;
            if self.seeds.is_none() {
                return self.print_report(&report).map(|()| exit_code(&[report.verdict]));
            }
            vec![report.verdict]
        } else if self.proof.is_some() {
            return Err(Error::new("--proof needs a range that holds one seed, as in --seeds 7..8"));
        } else {
            solver.solve_seeds(&app, seeds.clone(), build)?
        };
        let with = |wanted| {
            seeds
                .clone()
                .zip(&verdicts)
                .filter(|&(_, &verdict)| verdict == wanted)
                .map(|(seed, _)| seed.to_string())
                .collect::<Vec<_>>()
        };
        let (solved, no_route, undecided) =
            (with(Verdict::Solved).len(), with(Verdict::NoRoute).join(","), with(Verdict::Undecided).join(","));
        print(match self.json {
            true => format!(r#"{{"solved":{solved},"no_route":[{no_route}],"undecided":[{undecided}]}}"#),
            false => format!("solved {solved} of {count}; no_route: [{no_route}]; undecided: [{undecided}]"),
        })?;
        Ok(exit_code(&verdicts))
    }

    fn save(&self, report: &Report) -> Result<()> {
        if let Some((path, proof)) = self.proof.as_ref().zip(report.proof.as_ref()) {
            pixhop_formats::disk::write_file(path, proof.as_bytes())?;
        }
        self.picture
            .as_ref()
            .zip(report.picture.as_ref())
            .map_or(Ok(()), |(path, picture)| crate::files::write_png(path, picture))
    }

    fn print_report(&self, Report { verdict, ticks, states, notes, .. }: &Report) -> Result<()> {
        let (result, meaning) = match verdict {
            Verdict::Solved => ("solved", format!("it can be finished in {ticks} ticks")),
            Verdict::NoRoute => ("no_route", "no way to finish was found".to_owned()),
            _ => ("undecided", "the search ran out of room; --budget may give it more".to_owned()),
        };
        if self.json {
            notes.iter().for_each(|note| eprintln!("{note}"));
            return print(format_args!(r#"{{"result":"{result}","ticks":{ticks},"states":{states}}}"#));
        }
        print(
            [format!("{result}: {meaning} ({states} states)")]
                .iter()
                .chain(notes)
                .map(String::as_str)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}

/// A line on standard error once work has taken a second: rewritten in a terminal, and repeated in a log.
struct Progress {
    unit: String,
    due: Mutex<Instant>,
}

impl Progress {
    fn new(unit: String) -> Self {
        Self { unit, due: Mutex::new(Instant::now() + Duration::from_secs(1)) }
    }

    fn show(&self, done: u64) {
        if let Ok(mut due) = self.due.try_lock()
            && Instant::now() >= *due
        {
            let (end, pause) = if std::io::stderr().is_terminal() { ('\r', 200) } else { ('\n', 5000) };
            *due = Instant::now() + Duration::from_millis(pause);
            eprint!("{done} {}{end}", self.unit);
        }
    }
}
