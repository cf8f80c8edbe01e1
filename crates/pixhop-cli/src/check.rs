//! `pixhop check`.

use std::io::IsTerminal;
use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use pixhop::prelude::*;
use pixhop::tooling::{self, Suggestion};
use pixhop_games::{Look, burrow, map, platformer, runner, tower, walker};
use serde_json::Value;

use crate::print;
use crate::target::Target;

const EXIT_NO_ROUTE: u8 = 1;
const EXIT_UNDECIDED: u8 = 3;
const NO_DEAD_ENDS: &str = "no dead end was found";

/// Search for a way to finish a map or a game. Exits with 0 if solved, 1 if there is no route or a dead end, 3 if undecided
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pixhop check cave.tmx --proof win.replay --picture reach.png\n  pixhop check cave.tmx --dead-ends --suggest\n  pixhop check tower --seeds 0..1000 --score 100"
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
    /// Also find where the player can get stuck for good, and exit with 1 if there is any such place. With --proof,
    /// a replay that leads to each is saved beside it
    #[arg(long)]
    dead_ends: bool,
    /// Maps: if there is no route, find the least change to the player's abilities that makes one
    #[arg(long)]
    suggest: bool,
    /// How many threads to search with, which changes nothing but the time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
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
    if verdicts.contains(&Verdict::NoRoute) || verdicts.contains(&Verdict::DeadEnds) {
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
            (false, "burrow") => self.search(pixhop_games::app(name), burrow::world),
            (false, "platformer") => {
                self.search(pixhop_games::app(name), |setup| platformer::Adventure::new(setup, Look::Own))
            }
            (false, "walker") => self.search(pixhop_games::app(name), |setup| walker::Walker::new(setup, Look::Own)),
            (false, _) => Err(Error::new(format!("{name} has no level to check"))),
            (true, _) => self.search(map::app(name), |setup| MapGame::new(setup, name)),
        }
    }

    fn search<G: Solvable + Send + Sync>(
        &self,
        app: App,
        build: impl Fn(&mut Setup) -> Result<G> + Sync,
    ) -> Result<ExitCode> {
        let app = self.target.configure(app);
        let seeds = self.seeds.clone().unwrap_or(0..1);
        let count = seeds.end - seeds.start;
        if count > 1 {
            return self.search_seeds(&app, seeds, build);
        }
        let mut solver = self.solver(Progress::new("States".into()));
        if self.picture.is_some() {
            solver = solver.picture();
        }
        let report = solver.solve_in_parallel(&app.clone().seed(seeds.start), build)?;
        self.save(&report)?;
        if self.seeds.is_some() {
            let dead_ends = report.dead_ends.iter().map(|dead_end| (seeds.start, dead_end.clone())).collect();
            self.print_verdicts(seeds, &[report.verdict], dead_ends)?;
        } else {
            self.print_report(&report, self.suggestion(&app, &report)?)?;
        }
        Ok(exit_code(&[report.verdict]))
    }

    fn search_seeds<G: Solvable + Send + Sync>(
        &self,
        app: &App,
        seeds: Range<u64>,
        build: impl Fn(&mut Setup) -> Result<G> + Sync,
    ) -> Result<ExitCode> {
        if self.proof.is_some() {
            return Err(Error::new("--proof needs a range that holds one seed, as in --seeds 7..8"));
        }
        let progress = Progress::new(format!("Seeds, out of {}", seeds.end - seeds.start));
        let verdicts = self.solver(progress).solve_seeds(app, seeds.clone(), &build)?;
        let mut dead_ends = Vec::new();
        for (seed, _) in seeds.clone().zip(&verdicts).filter(|&(_, &verdict)| verdict == Verdict::DeadEnds) {
            let solver = self.solver(Progress::new(format!("States of seed {seed}")));
            let report = solver.solve_in_parallel(&app.clone().seed(seed), &build)?;
            dead_ends.extend(report.dead_ends.into_iter().map(|dead_end| (seed, dead_end)));
        }
        self.print_verdicts(seeds, &verdicts, dead_ends)?;
        Ok(exit_code(&verdicts))
    }

    fn solver(&self, progress: Progress) -> Solver {
        let mut solver = Solver::new().on_progress(move |done| progress.show(done));
        if let Some(budget) = self.budget {
            solver = solver.budget(budget);
        }
        if let Some(score) = self.score {
            solver = solver.winning_score(score);
        }
        if let Some(threads) = self.threads {
            solver = solver.threads(threads.into());
        }
        if self.dead_ends {
            solver = solver.dead_ends();
        }
        solver
    }

    fn suggestion(&self, app: &App, report: &Report) -> Result<Option<Suggestion>> {
        if !self.suggest || report.verdict != Verdict::NoRoute {
            return Ok(None);
        }
        if !self.target.is_map()? {
            return Ok(Some(Suggestion::new()));
        }
        let solver = self.solver(Progress::new("States with other abilities".into()));
        Ok(Some(tooling::suggest(&solver, app, &self.target.target)?))
    }

    fn save(&self, report: &Report) -> Result<()> {
        if let Some(path) = &self.proof
            && let Some(proof) = &report.proof
        {
            pixhop_formats::disk::write_file(path, proof.as_bytes())?;
            for (number, dead_end) in (1..).zip(&report.dead_ends) {
                let path = path.with_extension(format!("dead-end-{number}.replay"));
                pixhop_formats::disk::write_file(&path, dead_end.replay.as_bytes())?;
                eprintln!("Wrote {}", path.display());
            }
        }
        if let Some(path) = &self.picture
            && let Some(picture) = &report.picture
        {
            crate::files::write_png(path, picture)?;
        }
        Ok(())
    }

    /// Each dead end has its seed.
    fn print_verdicts(&self, seeds: Range<u64>, verdicts: &[Verdict], dead_ends: Vec<(u64, DeadEnd)>) -> Result<()> {
        let mut solved = 0;
        let mut no_route = Vec::new();
        let mut undecided = Vec::new();
        for (seed, verdict) in seeds.zip(verdicts) {
            match verdict {
                Verdict::Solved | Verdict::DeadEnds => solved += 1,
                Verdict::NoRoute => no_route.push(seed),
                _ => undecided.push(seed),
            }
        }
        let [no_route, undecided] = [no_route, undecided].map(Value::from);
        if self.json {
            let places =
                dead_ends.iter().map(|(seed, dead_end)| format!(r#"{{"seed":{seed},{}}}"#, fields_of(dead_end)));
            let more = self.field_of_dead_ends(places.collect());
            return print(format_args!(r#"{{"solved":{solved},"no_route":{no_route},"undecided":{undecided}{more}}}"#));
        }
        print(format_args!("solved {solved} of {}; no_route: {no_route}; undecided: {undecided}", verdicts.len()))?;
        for (seed, DeadEnd { position, .. }) in &dead_ends {
            print(format_args!("seed {seed} has a dead end at {:.0}, {:.0}", position.x, position.y))?;
        }
        if self.dead_ends && verdicts.iter().all(|&verdict| verdict == Verdict::Solved) {
            print(NO_DEAD_ENDS)?;
        }
        Ok(())
    }

    fn print_report(&self, report: &Report, suggestion: Option<Suggestion>) -> Result<()> {
        let Report { verdict, ticks, states, dead_ends, .. } = report;
        let seconds = *ticks as f64 / f64::from(TICKS_PER_SECOND);
        let (result, meaning) = match verdict {
            Verdict::Solved | Verdict::DeadEnds => {
                ("solved", format!("it can be finished in {seconds:.1} seconds, which is {ticks} ticks"))
            }
            Verdict::NoRoute => ("no_route", "no way to finish was found".to_owned()),
            _ => ("undecided", "the search could not try everything; --budget may let it".to_owned()),
        };
        let mut notes = report.notes.clone();
        notes.extend(suggestion.as_ref().map(tooling::describe));
        if self.dead_ends && *verdict == Verdict::Solved {
            notes.push(NO_DEAD_ENDS.to_owned());
        }
        if !dead_ends.is_empty() && self.proof.is_none() {
            notes.push("with --proof, a replay that leads to each dead end is saved too".to_owned());
        }
        if !self.json {
            print(format_args!("{result}: {meaning} ({states} states)"))?;
            return notes.iter().try_for_each(print);
        }
        for note in notes {
            eprintln!("{note}");
        }
        let places = dead_ends.iter().map(|dead_end| format!("{{{}}}", fields_of(dead_end)));
        let mut more = self.field_of_dead_ends(places.collect());
        if let Some(suggestion) = suggestion {
            more += &format!(r#","suggest":{}"#, Value::from_iter(suggestion));
        }
        print(format_args!(r#"{{"result":"{result}","ticks":{ticks},"states":{states}{more}}}"#))
    }

    fn field_of_dead_ends(&self, places: Vec<String>) -> String {
        if self.dead_ends { format!(r#","dead_ends":[{}]"#, places.join(",")) } else { String::new() }
    }
}

fn fields_of(DeadEnd { level, position, .. }: &DeadEnd) -> String {
    format!(r#""level":{level},"x":{},"y":{}"#, position.x.round() as i64, position.y.round() as i64)
}

/// A line on standard error once work has taken a second: rewritten in a terminal, and repeated in a log.
struct Progress {
    label: String,
    due: Mutex<Instant>,
}

impl Progress {
    const FIRST_PAUSE: Duration = Duration::from_secs(1);
    const PAUSE_IN_A_TERMINAL: Duration = Duration::from_millis(200);
    const PAUSE_IN_A_LOG: Duration = Duration::from_secs(5);

    fn new(label: String) -> Self {
        Self { label, due: Mutex::new(Instant::now() + Self::FIRST_PAUSE) }
    }

    fn show(&self, done: u64) {
        if let Ok(mut due) = self.due.try_lock()
            && Instant::now() >= *due
        {
            if std::io::stderr().is_terminal() {
                // The spaces cover a longer number from an earlier search.
                eprint!("{}: {done:<10}\r", self.label);
                *due = Instant::now() + Self::PAUSE_IN_A_TERMINAL;
            } else {
                eprintln!("{}: {done}", self.label);
                *due = Instant::now() + Self::PAUSE_IN_A_LOG;
            }
        }
    }
}
