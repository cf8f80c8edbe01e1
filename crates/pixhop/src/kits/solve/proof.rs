//! Checks a route by playing it on a game that is built afresh, and records it.

use super::Solver;
use super::route::Route;
use crate::game_loop::{Game, Playthrough, Setup};
use crate::values::{Result, State, Vec2};

pub(super) struct Proof {
    pub ticks: u64,
    /// The text of its replay.
    pub replay: String,
    /// The player's centre on each tick of the first level.
    pub trail: Vec<Vec2>,
}

/// Plays a route as a replay would. It gives `None` unless that ends at the goal with no death on the way.
pub(super) fn check<G: Game>(
    solver: &Solver,
    playthrough: &mut Playthrough,
    route: &Route,
    build: &dyn Fn(&mut Setup) -> Result<G>,
) -> Result<Option<Proof>> {
    let mut game = playthrough.build(build)?;
    let mut status = game.status();
    let first_level = status.level;
    let mut trail = Vec::new();
    for leg in route {
        playthrough.simulation.devices.events.extend(leg.events());
        for _ in 0..leg.ticks {
            if playthrough.simulation.memory.has_quit {
                return Ok(None);
            }
            let deaths_before = status.deaths;
            playthrough.step(&mut game, build, || None)?;
            status = game.status();
            if status.deaths > deaths_before || status.state == State::Lost {
                return Ok(None);
            }
            if status.level == first_level {
                trail.push(status.player.center());
            }
        }
    }
    if !solver.is_goal(&status) {
        return Ok(None);
    }
    Ok(playthrough.recorded().map(|replay| Proof { ticks: playthrough.ticks(), replay, trail }))
}
