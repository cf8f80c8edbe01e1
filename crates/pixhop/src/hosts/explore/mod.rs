//! Plays a game at random until it panics, and then finds a short way to that panic.
//!
//! Each attempt plays from the start to somewhere that an earlier one has reached, and goes on at random. So the game
//! need not be `Clone`, and every attempt also shows whether it is repeatable.

mod fault;
mod ground;
mod player;
mod random_play;
mod repeating;
mod script;
mod shrinking;

use std::panic::resume_unwind;
use std::rc::Rc;
use std::time::Duration;

use fault::Fault;
use ground::{Ground, Trail};
use player::{Drawing, Player};
use script::Script;

use super::Build;
use super::rewind::not_repeatable;
use crate::game_loop::{App, Game, Replay, Setup, Start, Tick};
use crate::media::Canvas;
use crate::values::{Error, Result, Rng, State, Status, system};

/// An attempt has from this many new ticks to that many.
const SHORTEST_ATTEMPT: f64 = 60.0;
const LONGEST_ATTEMPT: f64 = 600.0;
/// But it is longer if it must be to have one new tick for this many that are played again.
const MOST_OLD_TICKS_FOR_A_NEW_ONE: u64 = 4;
/// Long enough for a clock that counts whole seconds to move.
const PAUSE_FOR_A_CLOCK: Duration = Duration::from_millis(1100);

pub(super) enum Exploration {
    Clear { places: usize },
    Faulty(Finding),
}

pub(super) struct Finding {
    pub report: String,
    /// The text of a replay that leads there, and the tick on which it does.
    pub replay: String,
    pub tick: u64,
}

impl App {
    /// Plays at random for this many ticks with no window, and heads for what is new in the game's [`Status`]. It
    /// fails if the game panics, if `condition` is ever false, or if `update` is not repeatable. The error then has a
    /// replay of the few presses that matter.
    ///
    /// ```
    /// # use pixhop::prelude::*;
    /// struct Purse(i32);
    ///
    /// impl Game for Purse {
    ///     fn update(&mut self, tick: &mut Tick) {
    ///         if tick.input.pressed("confirm") && self.0 > 0 {
    ///             self.0 -= 3;
    ///         }
    ///     }
    /// #   fn draw(&self, _: &mut Canvas) {}
    /// }
    ///
    /// let outcome = App::new("Shop").explore(10_000, |_| Ok(Purse(5)), |purse| purse.0 >= 0);
    /// assert!(outcome.unwrap_err().to_string().contains("2 presses"));
    /// ```
    pub fn explore<G: Game + 'static>(
        &self,
        ticks: u64,
        mut build: impl FnMut(&mut Setup) -> Result<G> + 'static,
        condition: impl Fn(&G) -> bool + 'static,
    ) -> Result<()> {
        let condition: Rc<dyn Fn(&G) -> bool> = Rc::new(condition);
        let build: Build<Box<dyn Game>> =
            Box::new(move |setup| Ok(Box::new(Checked { game: build(setup)?, condition: Rc::clone(&condition) })));
        match explore(self, &self.start, ticks, build)? {
            Exploration::Clear { .. } => Ok(()),
            Exploration::Faulty(Finding { report, replay, .. }) => Err(Error::new(format!("{report}\n\n{replay}"))),
        }
    }
}

/// A game for which it is a fault if a condition is false after a tick.
struct Checked<G> {
    game: G,
    condition: Rc<dyn Fn(&G) -> bool>,
}

impl<G: Game> Game for Checked<G> {
    fn update(&mut self, tick: &mut Tick) {
        self.game.update(tick);
        if !(self.condition)(&self.game) {
            // A panic would name this line, which has nothing to do with the fault.
            resume_unwind(Box::new("the condition is false"));
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.game.draw(canvas);
    }

    fn status(&self) -> Status {
        self.game.status()
    }
}

pub(super) fn explore(app: &App, start: &Start, ticks: u64, build: Build<Box<dyn Game>>) -> Result<Exploration> {
    if cfg!(panic = "abort") {
        return Err(Error::new("a game cannot be explored if it is built with panic = \"abort\""));
    }
    let mut player = match fault::catch(|| Ok(Player::new(app, start, build))) {
        Ok(player) => player?,
        Err(fault) => {
            let replay = Replay { game: app.name.clone(), start: start.clone(), ..Replay::default() };
            return Ok(finding(app, format!("{fault}\nThat is while the game is built."), &replay));
        }
    };
    let mut rng = Rng::new(start.seed);
    let mut ground = Ground::default();
    let mut longest = Replay::default();
    let mut played = 0;
    while played < ticks {
        let (trail, from) = ground.choose(&mut rng);
        let length = random_play::spread_over(&mut rng, SHORTEST_ATTEMPT..LONGEST_ATTEMPT) as u64;
        let length = length.max(from / MOST_OLD_TICKS_FOR_A_NEW_ONE).min(ticks - played);
        let script = random_play::go_on(&trail.script, from, length, &player, &mut rng);
        let outcome = player.play(&script, Drawing::After(from), |run| ground.look_at(run));
        let replay = player.recorded();
        let earlier = Replay { checksums: trail.checksums[..from as usize].to_vec(), ..Replay::default() };
        if let Some(tick) = replay.first_difference(&earlier) {
            return Ok(unrepeatable(app, replay, tick));
        }
        played += replay.end.saturating_sub(from).max(1);
        if let Err(fault) = outcome {
            return Ok(shortened(&mut player, script, fault, played));
        }
        ground.keep(Trail { script, checksums: replay.checksums.clone() });
        if replay.end > longest.end {
            longest = replay;
        }
    }
    if let Some(tick) = repeating::first_other_status(&mut player, &longest, PAUSE_FOR_A_CLOCK) {
        return Ok(unrepeatable(app, longest, tick));
    }
    if let Some(tick) = repeating::first_other_picture(&mut player, &longest) {
        system::notice(format_args!("warning: {}", repeating::another_picture(tick)));
    }
    Ok(Exploration::Clear { places: ground.places() })
}

/// Plays a recording again, and says what came out differently, if anything did.
pub(super) fn check_that_it_repeats(app: &App, replay: &Replay, build: Build<Box<dyn Game>>) -> Result<Option<String>> {
    let mut player = Player::new(app, &replay.start, build)?;
    if let Some(tick) = repeating::first_other_status(&mut player, replay, Duration::ZERO) {
        return Ok(Some(not_repeatable(tick)));
    }
    Ok(repeating::first_other_picture(&mut player, replay).map(repeating::another_picture))
}

fn shortened(player: &mut Player, script: Script, fault: Fault, played: u64) -> Exploration {
    let app = player.app.clone();
    let first = player.recorded();
    if let Some(tick) = repeating::first_other_status(player, &first, Duration::ZERO) {
        return unrepeatable(&app, first, tick);
    }
    let Some((replay, fault, presses)) = shrinking::shrink(player, script, &fault, played) else {
        return finding(&app, format!("{fault}\n{}", not_repeatable(first.end)), &first);
    };
    let presses = if presses == 1 { "1 press".to_owned() } else { format!("{presses} presses") };
    let mut report =
        format!("{fault}\nThat was found after {played} ticks. It takes {presses}, and comes on tick {}.", replay.end);
    let mut has_ended = false;
    let _ = player.replay(&replay, Drawing::Never, |run| has_ended |= run.status().state != State::Playing);
    if has_ended {
        report += " The game is won or lost before that, so with --headless use --resume and not --replay.";
    }
    if fault.is_in_draw {
        report += " It is in `draw`, so --headless shows it only with --fps 60.";
    }
    finding(&app, report, &replay)
}

fn unrepeatable(app: &App, mut replay: Replay, tick: u64) -> Exploration {
    replay.end_at(tick);
    finding(app, not_repeatable(tick), &replay)
}

fn finding(app: &App, report: String, replay: &Replay) -> Exploration {
    let text = replay.text(app.simulation(Start::default()).input.actions()).to_string();
    Exploration::Faulty(Finding { report, replay: text, tick: replay.end })
}
