//! Rules that correct the guesses about what is not terrain.

use super::Guess;
use super::words::{Meaning, meaning};
use crate::kits::stage::casting::{forget, is_stated};
use crate::kits::stage::roles::{Basis, Casting, Role};

/// A start may be drawn with this many tiles.
const MOST_TILES_OF_A_START: usize = 4;
/// An object that is more than this many tiles wide and high is an area.
const LARGEST_THING_IN_TILES: f64 = 4.0;
/// A map with more doors than this has rooms or houses behind them.
pub(crate) const MOST_DOORS_TO_A_GOAL: usize = 3;

fn is_start(cast: &Casting) -> bool {
    cast.role == Role::Player
}

/// A tile layer called "Player" may be only the one that the player is drawn in.
pub(super) fn a_layer_of_many_tiles_is_no_start(guess: &mut Guess) {
    for (layer, cast) in guess.level.layers().iter().zip(&mut guess.casts) {
        let is_marker = |kind: usize| cast.tiles[kind].as_ref().is_some_and(is_start);
        if (0..cast.tiles.len()).any(is_marker) {
            let cells = layer.data.grid.filled().filter(|(_, _, cell)| cell.tile().is_some_and(is_marker));
            if cells.count() > MOST_TILES_OF_A_START {
                let is_by_chance = |cast: &Casting| cast.name == layer.name() && meaning(&cast.name).is_some();
                forget(&mut cast.tiles, |cast| is_start(cast) && (cast.is_guess() || is_by_chance(cast)));
            }
        }
    }
}

/// "Mario start" is the player's, but twenty "NPC start"s are not.
pub(super) fn a_vague_start_counts_only_if_it_is_the_only_one(guess: &mut Guess) {
    if guess.all().filter(|cast| is_start(cast)).count() > 1 {
        guess.forget_guesses(|cast| is_start(cast) && cast.basis == Basis::Vague);
    }
}

/// A room that is called "enemies" is where they are made, and not one of them.
pub(super) fn an_area_is_no_coin_or_enemy(guess: &mut Guess) {
    for (layer, layer_cast) in guess.level.layers().iter().zip(&mut guess.casts) {
        for (object, cast) in layer.objects().iter().zip(&mut layer_cast.objects) {
            let tiles = object.rect().size() / guess.level.tile_size();
            let is_area = object.data.stamp.is_none() && tiles.x.max(tiles.y) > LARGEST_THING_IN_TILES;
            cast.take_if(|cast| is_area && cast.is_guess() && matches!(cast.role, Role::Enemy | Role::Collectible));
        }
    }
}

/// No goal is guessed if the map states one. A door is not taken for the goal if there is an "exit", or many doors.
pub(super) fn a_door_is_the_goal_only_if_nothing_else_is(guess: &mut Guess) {
    if is_stated(&guess.casts, Role::Goal) {
        guess.forget_guesses(|cast| cast.role == Role::Goal);
    }
    let is_door = |cast: &Casting| cast.role == Role::Goal && meaning(&cast.name) == Some(Meaning::Door);
    let has_an_exit = guess.all().any(|cast| cast.role == Role::Goal && !is_door(cast));
    let doors = guess.casts.iter().flat_map(|cast| cast.objects.iter().flatten()).filter(|cast| is_door(cast)).count();
    if has_an_exit || doors > MOST_DOORS_TO_A_GOAL {
        guess.forget_guesses(is_door);
    }
}
