//! Measures a level for the clues to its view. The roles are those that it would have if seen from the side.

use std::collections::BTreeSet;

use super::words::{Meaning, is_in, meaning, split};
use super::{Cells, Guess, Spot};
use crate::kits::stage::roles::{Role, names_in_level};
use crate::things::Layer;
use crate::values::{Anchor, Vec2};

/// An object that is more than this many tiles wide or high is an area, and does not stand on anything.
const LARGEST_PROP_IN_TILES: f64 = 4.0;
/// A layer that covers more than this share of the room is a backdrop or a floor, and not a scatter of props.
const MOST_COVERED_BY_PROPS: f64 = 0.35;
/// What is in a layer with such a name is meant to float.
const SKY_WORDS: &str = "sky cloud parallax star";

pub(super) struct Evidence<'a> {
    pub guess: &'a Guess<'a>,
    /// The space that can be reached from the start, or else the largest between the walls.
    room: Cells,
    /// How many of the room's cells have something solid below, above, and on one side or the other.
    pub floors: usize,
    pub ceilings: usize,
    pub walls: usize,
    /// The share of the room that has tiles behind it, and that has tiles which are not called a backdrop.
    pub painted: f64,
    pub paved: f64,
    /// How many props and creatures stand on something solid, and how many do not.
    pub standing: usize,
    pub floating: usize,
    /// How many cells the player would fall from the start. It is the largest number if there is no floor.
    pub drop: Option<i32>,
    /// The words in the names of its layers, objects and files.
    words: BTreeSet<String>,
}

impl<'a> Evidence<'a> {
    pub fn new(guess: &'a Guess) -> Self {
        let Guess { level, plan, .. } = *guess;
        let solid = guess.cells(|cast| matches!(cast.role, Role::Solid | Role::OneWay | Role::MovingPlatform));
        let room = main_room(guess, &guess.cells(|cast| cast.role == Role::Solid));
        let touching = |[across, down]: Spot| {
            room.spots().filter(|&[column, row]| solid.has([column + across, row + down])).count()
        };
        let painted = plan.painted(level, |_| true);
        let paved = plan.painted(level, |layer| meaning(layer.name()) != Some(Meaning::Backdrop));
        let feet = feet_of_props(guess, &room);
        let standing = feet.iter().filter(|&&[column, row]| solid.has([column, row + 1])).count();
        let drop =
            |[column, row]: Spot| (0..plan.rows).find(|&fall| solid.has([column, row + fall + 1])).unwrap_or(i32::MAX);
        // Where there is no room at all, the tiles that fill the map must be what is walked on.
        let share_of_room =
            |cells: &Cells| if room.count() == 0 { 1.0 } else { room.share_that(|spot| cells.has(spot)) };
        let mut words = BTreeSet::new();
        words.extend(names_in_level(level).into_iter().chain(level.sources()).flat_map(split));
        Self {
            guess,
            floors: touching([0, 1]),
            ceilings: touching([0, -1]),
            walls: (touching([1, 0]) + touching([-1, 0])) / 2,
            painted: share_of_room(&painted),
            paved: share_of_room(&paved),
            standing,
            floating: feet.len() - standing,
            drop: guess.start().map(drop),
            words,
            room,
        }
    }

    pub fn count_words_in(&self, list: &str) -> usize {
        self.words.iter().filter(|word| is_in(list, word)).count()
    }

    /// The share of a row of the plan that is in the room.
    pub fn openness_of_row(&self, row: i32) -> f64 {
        let columns = self.guess.plan.columns;
        (0..columns).filter(|&column| self.room.has([column, row])).count() as f64 / f64::from(columns)
    }
}

fn main_room(guess: &Guess, walls: &Cells) -> Cells {
    let painted = guess.plan.painted(guess.level, |_| true);
    let start = guess.start();
    // The blank round a walled room may be larger than the room, so what is painted counts for more.
    let size = |room: &[Spot]| room.len() + 2 * room.iter().filter(|&&spot| painted.has(spot)).count();
    let rooms = walls.rooms();
    let main = rooms.iter().max_by_key(|room| (start.is_some_and(|start| room.contains(&start)), size(room)));
    let mut cells = guess.plan.cells(|_| false);
    for &spot in main.into_iter().flatten() {
        cells.mark(spot);
    }
    cells
}

/// The lowest cell of each prop in the room: of small objects that are no coins, and of scattered scenery.
fn feet_of_props(guess: &Guess, room: &Cells) -> Vec<Spot> {
    let plan = guess.plan;
    let mut feet = Vec::new();
    for (layer, layer_cast) in guess.level.layers().iter().zip(&guess.casts) {
        for (object, cast) in layer.objects().iter().zip(&layer_cast.objects) {
            let tiles = object.rect().size() / plan.cell;
            let may_float = cast.as_ref().is_some_and(|cast| {
                cast.role.is_terrain() || matches!(cast.role, Role::Collectible | Role::MovingPlatform | Role::Player)
            });
            if !may_float && tiles.x.max(tiles.y) <= LARGEST_PROP_IN_TILES {
                feet.push(plan.spot_at(object.rect().point(Anchor::BOTTOM) - Vec2::new(0.0, plan.cell.y / 3.0)));
            }
        }
        if holds_props(layer) {
            let is_prop = |kind: usize| {
                layer_cast.tiles[kind].as_ref().is_none_or(|cast| matches!(cast.role, Role::Decoration | Role::Hazard))
            };
            let cells = plan.tiles(layer, is_prop);
            if room.share_that(|spot| cells.has(spot)) <= MOST_COVERED_BY_PROPS {
                let is_foot = |&[column, row]: &Spot| !cells.has([column, row + 1]) || !room.has([column, row + 1]);
                feet.extend(cells.spots().filter(is_foot));
            }
        }
    }
    feet.retain(|&spot| room.has(spot));
    feet
}

fn holds_props(layer: &Layer) -> bool {
    layer.data.visible && !split(layer.name()).iter().any(|word| is_in(SKY_WORDS, word))
}
