//! Guesses what a map does not state: the roles, and whether it is seen from the side or from above.
//!
//! Names give a first guess (`words`, `names`). Then each rule in [`RULES`] corrects it by what lies where (`things`,
//! `ground`). The view is voted on by clues (`view`). `docs/guessing.md` lists them all for users.

mod evidence;
pub(super) mod first_release;
mod ground;
mod names;
mod plan;
#[cfg(test)]
mod tests;
pub(crate) mod things;
mod view;
mod words;

pub(super) use plan::{Cells, Plan, Spot};
pub(crate) use view::View;
pub(super) use words::{is_named_foreground, means_open};
#[cfg(feature = "map-game")]
pub(crate) use words::{means_a_door, role_suggested_by};

use super::casting::{self, LayerCast};
use super::roles::{Basis, Casting, Role, Roles};
use crate::things::Level;
use crate::values::Vec2;

/// They are applied in this order.
const RULES: [fn(&mut Guess); 16] = [
    things::a_layer_of_many_tiles_is_no_start,
    things::a_vague_start_counts_only_if_it_is_the_only_one,
    things::an_area_is_no_coin_or_enemy,
    things::a_door_is_the_goal_only_if_nothing_else_is,
    ground::tiles_that_say_whether_they_collide_speak_for_their_layer,
    ground::what_covers_the_map_is_no_wall,
    ground::a_shape_round_the_map_is_no_wall,
    ground::what_the_start_is_deep_in_is_no_wall,
    ground::a_collision_layer_overrules_other_names,
    ground::what_is_painted_from_a_solid_int_grid_is_only_art,
    ground::tufts_of_grass_are_no_wall,
    ground::tiles_with_collision_shapes_are_solid,
    ground::a_layer_of_plain_boxes_is_the_walls,
    ground::an_int_grid_is_the_walls,
    ground::the_layer_with_most_floors_is_the_ground,
    ground::the_commonest_tile_of_a_full_layer_is_air,
];

/// The roles of a level as they are being worked out, for one view.
struct Guess<'a> {
    level: &'a Level,
    view: View,
    plan: Plan,
    casts: Vec<LayerCast>,
    /// Whether something that is called a floor has turned out to lie under the player.
    has_a_floor_underfoot: bool,
}

impl<'a> Guess<'a> {
    fn new(level: &'a Level, roles: &Roles, view: View) -> Self {
        let mut guess = Self::by_names(level, roles, view);
        for rule in RULES {
            rule(&mut guess);
        }
        guess
    }

    fn by_names(level: &'a Level, roles: &Roles, view: View) -> Self {
        let casts = casting::cast(level, roles, |names| names::stated(names).or_else(|| names::guess(names, view)));
        let plan = Plan::new(level, surest_start(level, &casts));
        Self { level, view, plan, casts, has_a_floor_underfoot: false }
    }

    fn all(&self) -> impl Iterator<Item = &Casting> {
        self.casts.iter().flat_map(LayerCast::all)
    }

    fn forget_guesses(&mut self, is_wrong: impl Fn(&Casting) -> bool) {
        for cast in &mut self.casts {
            cast.forget(|cast| cast.is_guess() && is_wrong(cast));
        }
    }

    fn cells(&self, is_wanted: impl Fn(&Casting) -> bool) -> Cells {
        self.plan.cast(self.level, &self.casts, is_wanted)
    }

    fn start(&self) -> Option<Spot> {
        surest_start(self.level, &self.casts)
            .map(|start| self.plan.spot_at(start))
            .filter(|&spot| self.plan.holds(spot))
    }
}

fn surest_start(level: &Level, casts: &[LayerCast]) -> Option<Vec2> {
    let is_start = |cast: &&Casting| cast.role == Role::Player;
    let surest: Basis = casts.iter().flat_map(LayerCast::all).filter(is_start).map(|cast| cast.basis).min()?;
    let markers = casting::markers(level, casts, |cast| cast.basis == surest);
    markers.into_iter().min_by(|a, b| a.x.total_cmp(&b.x))
}

/// The roles that a level or a setting states, and no others.
pub(crate) fn stated_roles(level: &Level, roles: &Roles) -> Vec<LayerCast> {
    casting::cast(level, roles, names::stated)
}

/// The roles in each layer, stated or guessed.
pub(super) fn roles(level: &Level, roles: &Roles, view: View) -> Vec<LayerCast> {
    Guess::new(level, roles, view).casts
}

/// Why a level seems to be seen from above, if it does.
pub(super) fn reasons_for_top(level: &Level, roles: &Roles) -> Option<Vec<&'static str>> {
    view::reasons_for_top(&Guess::new(level, roles, View::Side))
}
