//! Plays a route on a game that is built afresh, and records it.

use super::Solver;
use super::chart::Whereabouts;
use super::route::Route;
use crate::game_loop::{Game, Playthrough, Setup};
use crate::values::{Result, State};

pub(super) struct Proof {
    pub route: Route,
    /// The text of its replay.
    pub replay: String,
    /// Where the player is on each tick.
    pub trail: Vec<Whereabouts>,
    /// Whether it ends at the goal, with no death on the way.
    pub wins: bool,
}

/// Plays a route as a replay would.
pub(super) fn record<G: Game>(
    solver: &Solver,
    playthrough: &mut Playthrough,
    route: Route,
    build: &dyn Fn(&mut Setup) -> Result<G>,
) -> Result<Proof> {
    let mut game = playthrough.build(build)?;
    let mut status = game.status();
    let mut trail = Vec::new();
    let mut has_failed = false;
    for leg in &route {
        playthrough.simulation.devices.events.extend(leg.events());
        for _ in 0..leg.ticks {
            has_failed |= playthrough.simulation.memory.has_quit;
            // A route that is left from before a change to the map may win sooner than it did.
            if playthrough.simulation.memory.has_quit || solver.is_goal(&status) {
                break;
            }
            let deaths_before = status.deaths;
            playthrough.step(&mut game, build, || None)?;
            status = game.status();
            has_failed |= status.deaths > deaths_before || status.state == State::Lost;
            trail.push((status.level, status.player));
        }
    }
    let replay = playthrough.recorded().expect("the playthrough is being recorded");
    Ok(Proof { route, replay, trail, wins: solver.is_goal(&status) && !has_failed })
}
