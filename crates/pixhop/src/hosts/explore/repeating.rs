//! Plays a recording again, to find the first tick that comes out another way.

use std::time::Duration;

use super::player::{Drawing, Player};
use crate::game_loop::Replay;
use crate::values::hash_of;

/// Painting is slow, so this many ticks of a stretch are looked at, and then the stretch between two of them.
const PICTURES_AT_ONCE: u64 = 32;

/// It waits for `pause` once the game is built, so that a clock has time to move.
pub(super) fn first_other_status(player: &mut Player, replay: &Replay, pause: Duration) -> Option<u64> {
    let outcome = player.replay(replay, Drawing::Never, |run| {
        if run.ticks() == 0 {
            std::thread::sleep(pause);
        }
    });
    let again = player.recorded();
    let has_ended_early = outcome.is_err() && again.checksums.len() < replay.checksums.len();
    again.first_difference(replay).or(has_ended_early.then_some(again.end))
}

/// This sees what a game leaves out of its status.
pub(super) fn first_other_picture(player: &mut Player, replay: &Replay) -> Option<u64> {
    let mut replay = replay.clone();
    let mut last_alike = 0;
    let mut first_other = None;
    loop {
        let stride = (replay.end - last_alike).div_ceil(PICTURES_AT_ONCE).max(1);
        let first = pictures(player, &replay, last_alike, stride);
        let second = pictures(player, &replay, last_alike, stride);
        let Some(index) = first.iter().zip(&second).position(|(first, second)| first != second) else {
            return first_other;
        };
        let (tick, _) = first[index];
        if stride == 1 {
            return Some(tick);
        }
        first_other = Some(tick);
        last_alike += index as u64 * stride;
        replay.end_at(tick);
    }
}

/// Each is a tick, and a hash of its picture.
fn pictures(player: &mut Player, replay: &Replay, after: u64, stride: u64) -> Vec<(u64, u64)> {
    let mut pictures = Vec::new();
    // A fault only makes the list shorter.
    let _ = player.replay(replay, Drawing::Never, |run| {
        let tick = run.ticks();
        if tick > after && ((tick - after).is_multiple_of(stride) || tick == replay.end) {
            pictures.push((tick, hash_of(run.screenshot().rgba())));
        }
    });
    pictures
}

pub(super) fn another_picture(tick: u64) -> String {
    format!(
        "The game may not be repeatable: with the same input, tick {tick} looked different. \
         Its status was the same, so that is harmless if only `draw` uses a clock or the order of a HashMap."
    )
}
