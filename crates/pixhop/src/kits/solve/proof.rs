//! Checks a route by playing it on a game that is built afresh, and records it.

use super::Solver;
use super::chart::Whereabouts;
use super::route::Route;
use crate::game_loop::{Game, Playthrough, Setup};
use crate::values::{Result, State};

pub(super) struct Proof {
    pub ticks: u64,
    /// The text of its replay.
    pub replay: String,
    /// Where the player is on each tick.
    pub trail: Vec<Whereabouts>,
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
            trail.push((status.level, status.player));
        }
    }
    if !solver.is_goal(&status) {
        return Ok(None);
    }
    Ok(playthrough.recorded().map(|replay| Proof { ticks: playthrough.ticks(), replay, trail }))
}
