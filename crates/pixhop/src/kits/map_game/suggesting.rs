//! Finds the least change to the player's abilities that makes a game winnable. This is not part of the stable API.

use serde_json::Value;

use super::MapGame;
use crate::game_loop::App;
use crate::kits::solve::{Solvable, Solver, Verdict};
use crate::kits::stage::hero::{Hero, LARGEST_SETTING};
use crate::values::{Result, system};

/// A route that is hard to find would be hard to play too, so each try has only this many states, or in a large
/// game so many for each tile.
const STATES_A_TRY: u64 = 200_000;
const STATES_A_TILE: f64 = 20.0;
/// A jump grows by quarters of a tile, and running by half a tile a second. Each has at most so many steps.
const JUMP_STEP: f64 = 0.25;
const MOST_JUMP_STEPS: u32 = 64;
const RUN_STEP: f64 = 0.5;
const MOST_RUN_STEPS: u32 = 32;
/// A new ability counts for as much as a number that has grown by this share.
const WORTH_OF_AN_ABILITY: f64 = 1.0;

/// The names of a map's properties, with new values.
pub type Suggestion = Vec<(&'static str, Value)>;

/// A property that can be raised in steps.
#[derive(Clone, Copy)]
struct Dial {
    name: &'static str,
    /// One that is only on or off has neither of these.
    now_and_step: Option<(f64, f64)>,
    most_steps: u32,
}

impl Dial {
    fn value_at(self, steps: u32) -> Value {
        match self.now_and_step {
            Some((now, step)) => (((now / step).floor() + f64::from(steps)) * step).min(LARGEST_SETTING).into(),
            None => true.into(),
        }
    }

    fn cost_of(self, steps: u32) -> f64 {
        match self.now_and_step {
            Some((now, step)) => f64::from(steps) * step / now,
            None => WORTH_OF_AN_ABILITY,
        }
    }
}

struct Tuner<'a> {
    solver: Solver,
    app: &'a App,
    path: &'a str,
    dials: Vec<Dial>,
}

/// Returns nothing if no change was found that helps.
pub fn suggest(solver: &Solver, app: &App, path: &str) -> Result<Suggestion> {
    system::without_notices(|| {
        let game = app.playthrough(app.start.clone()).build(|setup| MapGame::new(setup, path))?;
        if !game.can_be_won() {
            return Ok(Suggestion::new());
        }
        let tile = game.level().tile_size();
        let area: f64 = game.play.content.levels.iter().map(|level| level.rect.w * level.rect.h).sum();
        let states = STATES_A_TRY.max((area / (tile.x * tile.y) * STATES_A_TILE) as u64);
        let mut solver = solver.clone().budget(solver.budget.min(states));
        solver.wants_notes = false;
        solver.wants_dead_ends = false;
        let tuner = Tuner { solver, app, path, dials: dials_of(&game) };
        let steps = match tuner.best_single_change()? {
            Some(steps) => Some(steps),
            None => tuner.several_changes()?,
        };
        Ok(tuner.suggestion_of(&steps.unwrap_or_default()))
    })
}

/// A setting holds for every level, so each dial starts from the level in which it is lowest.
fn dials_of(game: &MapGame) -> Vec<Dial> {
    let mut speed = f64::INFINITY;
    let mut jump = f64::INFINITY;
    let mut lacks = [("double_jump", false), ("wall_jump", false)];
    for level in &game.play.content.levels {
        let tile = level.course.level.tile_size();
        speed = speed.min(level.hero.speed() / tile.x);
        if let Hero::Side(hero) = &level.hero {
            jump = jump.min(hero.jump_height / tile.y);
            lacks[0].1 |= hero.air_jumps == 0;
            lacks[1].1 |= !hero.wall_jump;
        }
    }
    let mut dials = Vec::new();
    if jump.is_finite() {
        dials.push(Dial { name: "jump_height", now_and_step: Some((jump, JUMP_STEP)), most_steps: MOST_JUMP_STEPS });
    }
    dials.push(Dial { name: "run_speed", now_and_step: Some((speed, RUN_STEP)), most_steps: MOST_RUN_STEPS });
    for (name, is_lacking) in lacks {
        if is_lacking {
            dials.push(Dial { name, now_and_step: None, most_steps: 1 });
        }
    }
    dials
}

impl Tuner<'_> {
    /// `steps` says how far each dial is turned.
    fn suggestion_of(&self, steps: &[u32]) -> Suggestion {
        let turned = self.dials.iter().zip(steps).filter(|&(_, &steps)| steps > 0);
        turned.map(|(dial, &steps)| (dial.name, dial.value_at(steps))).collect()
    }

    fn is_solved_with(&self, steps: &[u32]) -> Result<bool> {
        let mut app = self.app.clone();
        for (name, value) in self.suggestion_of(steps) {
            app = app.setting(name, value);
        }
        let report = self.solver.solve_in_parallel(&app, |setup| MapGame::new(setup, self.path))?;
        Ok(report.verdict == Verdict::Solved)
    }

    fn best_single_change(&self) -> Result<Option<Vec<u32>>> {
        let mut best = None;
        let mut least_cost = f64::INFINITY;
        for (index, dial) in self.dials.iter().enumerate() {
            let most_steps = (1..=dial.most_steps).take_while(|&steps| dial.cost_of(steps) < least_cost).count() as u32;
            let mut steps = vec![0; self.dials.len()];
            // Far too much can be as bad as too little, as with a jump under spikes, so it is raised bit by bit.
            while steps[index] < most_steps {
                let too_few = steps[index];
                steps[index] = (too_few * 2).clamp(1, most_steps);
                if self.is_solved_with(&steps)? {
                    self.turn_down(&mut steps, index, too_few + 1)?;
                    least_cost = dial.cost_of(steps[index]);
                    best = Some(steps);
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Turns everything up, and then each down as far as it will go.
    fn several_changes(&self) -> Result<Option<Vec<u32>>> {
        // Half way is tried first, since a player who is too fast is hard to steer.
        for parts in [2, 1] {
            let mut steps: Vec<u32> = self.dials.iter().map(|dial| dial.most_steps.div_ceil(parts)).collect();
            if self.dials.len() > 1 && self.is_solved_with(&steps)? {
                for index in (0..steps.len()).rev() {
                    self.turn_down(&mut steps, index, 0)?;
                }
                return Ok(Some(steps));
            }
        }
        Ok(None)
    }

    /// The game is solved with `steps`. This lowers one of them for as long as that holds, but not below `fewest`.
    fn turn_down(&self, steps: &mut [u32], index: usize, mut fewest: u32) -> Result<()> {
        let mut enough = steps[index];
        while fewest < enough {
            steps[index] = fewest.midpoint(enough);
            if self.is_solved_with(steps)? {
                enough = steps[index];
            } else {
                fewest = steps[index] + 1;
            }
        }
        steps[index] = enough;
        Ok(())
    }
}

/// A suggestion in words.
pub fn describe(suggestion: &Suggestion) -> String {
    if suggestion.is_empty() {
        return "no change to the player's abilities was found that helps".to_owned();
    }
    let changes: Vec<String> = suggestion.iter().map(|(name, value)| format!("{name}={value}")).collect();
    format!("it can be finished with {}", changes.join(" and "))
}
