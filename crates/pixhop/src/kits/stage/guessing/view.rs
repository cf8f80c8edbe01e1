//! Guesses whether a level is seen from the side or from above, by a vote of clues.

use super::Guess;
use super::evidence::Evidence;
use crate::kits::stage::roles::Role;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum View {
    Side,
    Top,
}

/// Each clue that holds gives its votes. The text tells the map's author why.
const CLUES_FOR_TOP: [(Clue, i32, &str); 8] = [
    (a_floor_lies_under_the_player, 4, "its ground lies under the player"),
    (the_open_space_is_painted, 2, "it has no empty air"),
    (the_paint_is_no_backdrop, 2, "what fills it is not called a background"),
    (most_props_float, 2, "its things do not stand on anything"),
    (the_start_is_far_above_a_floor, 2, "its start is far from any floor"),
    (walls_face_every_way_alike, 2, "its walls face every way alike"),
    (a_name_belongs_to_games_from_above, 1, "it has a name that such maps have"),
    (several_names_belong_to_games_from_above, 1, "it has more such names"),
];
const CLUES_FOR_SIDE: [(Clue, i32); 11] = [
    (the_map_says_how_to_jump, 20),
    (the_map_was_made_for_pixhop, 20),
    (there_is_sky_above_and_ground_below, 3),
    (the_terrain_is_stated, 3),
    (the_map_is_a_long_strip, 3),
    (most_props_stand, 2),
    (the_start_is_on_a_floor, 2),
    (something_needs_gravity, 2),
    (a_layer_has_parallax, 2),
    (a_name_belongs_to_games_from_the_side, 2),
    (floors_are_long, 1),
];
/// The side is the usual view, so the top must lead by this many votes.
const LEAD_NEEDED: i32 = 3;
const MOST_REASONS_TOLD: usize = 2;

const TOP_WORDS: &str = "town village rpg overworld topdown interior indoor house building npc road path roof \
                         furniture room dungeon roguelike teleport* warp chest shop carpet belowplayer aboveplayer";
const SIDE_WORDS: &str = "platform* plateforme plataforma sky cloud parallax jump* slope gravity sidescroll* ladder \
                          spring trampoline checkpoint";
const JUMP_PROPERTIES: [&str; 4] = ["jump_height", "jump_time", "double_jump", "wall_jump"];

pub(super) type Clue = fn(&Evidence) -> bool;

/// The best reasons to think that a level is seen from above, if it seems to be.
pub(super) fn reasons_for_top(guess: &Guess) -> Option<Vec<&'static str>> {
    let evidence = Evidence::new(guess);
    let mut lead = 0;
    let mut reasons = Vec::new();
    for (holds, votes, reason) in CLUES_FOR_TOP {
        if holds(&evidence) {
            lead += votes;
            reasons.push(reason);
        }
    }
    for (holds, votes) in CLUES_FOR_SIDE {
        if holds(&evidence) {
            lead -= votes;
        }
    }
    reasons.truncate(MOST_REASONS_TOLD);
    if lead >= LEAD_NEEDED { Some(reasons) } else { None }
}

const ALL_OVER: f64 = 0.9;
/// Fewer props or floors than this may lie as they do by chance.
const ENOUGH_TO_GO_BY: usize = 3;

fn is_at_least(part: usize, share: f64, whole: usize) -> bool {
    whole >= ENOUGH_TO_GO_BY && part as f64 >= whole as f64 * share
}

pub(super) fn a_floor_lies_under_the_player(evidence: &Evidence) -> bool {
    evidence.guess.has_a_floor_underfoot
}

pub(super) fn the_open_space_is_painted(evidence: &Evidence) -> bool {
    evidence.painted >= ALL_OVER
}

pub(super) fn the_paint_is_no_backdrop(evidence: &Evidence) -> bool {
    evidence.paved >= ALL_OVER
}

pub(super) fn most_props_float(evidence: &Evidence) -> bool {
    const MOST: f64 = 0.7;
    is_at_least(evidence.floating, MOST, evidence.floating + evidence.standing)
}

pub(super) fn the_start_is_far_above_a_floor(evidence: &Evidence) -> bool {
    const TILES: i32 = 5;
    evidence.drop.is_some_and(|drop| drop >= TILES)
}

pub(super) fn walls_face_every_way_alike(evidence: &Evidence) -> bool {
    const WALLS_A_FLOOR: f64 = 0.55;
    const CEILINGS_A_FLOOR: f64 = 0.8;
    is_at_least(evidence.walls, WALLS_A_FLOOR, evidence.floors)
        && is_at_least(evidence.ceilings, CEILINGS_A_FLOOR, evidence.floors)
}

pub(super) fn a_name_belongs_to_games_from_above(evidence: &Evidence) -> bool {
    evidence.count_words_in(TOP_WORDS) >= 1
}

pub(super) fn several_names_belong_to_games_from_above(evidence: &Evidence) -> bool {
    evidence.count_words_in(TOP_WORDS) >= 2
}

pub(super) fn the_map_says_how_to_jump(evidence: &Evidence) -> bool {
    JUMP_PROPERTIES.iter().any(|name| evidence.guess.level.properties().get(name).is_some())
}

/// An author who knows the roles knows the property `view` too, and has left it as it is.
pub(super) fn the_map_was_made_for_pixhop(evidence: &Evidence) -> bool {
    let is_spelled_out =
        |role: Role| evidence.guess.all().any(|cast| cast.role == role && cast.name.eq_ignore_ascii_case(role.name()));
    [Role::Solid, Role::Player, Role::Goal].into_iter().all(is_spelled_out)
}

pub(super) fn the_terrain_is_stated(evidence: &Evidence) -> bool {
    evidence.guess.all().any(|cast| cast.role == Role::Solid && !cast.is_guess())
}

pub(super) fn the_map_is_a_long_strip(evidence: &Evidence) -> bool {
    const COLUMNS_A_ROW: f64 = 3.5;
    let plan = evidence.guess.plan;
    f64::from(plan.columns) >= f64::from(plan.rows) * COLUMNS_A_ROW
}

pub(super) fn most_props_stand(evidence: &Evidence) -> bool {
    const MOST: f64 = 0.75;
    is_at_least(evidence.standing, MOST, evidence.floating + evidence.standing)
}

pub(super) fn the_start_is_on_a_floor(evidence: &Evidence) -> bool {
    const TILES: i32 = 1;
    evidence.drop.is_some_and(|drop| drop <= TILES)
}

pub(super) fn there_is_sky_above_and_ground_below(evidence: &Evidence) -> bool {
    const OPEN: f64 = 0.8;
    const MOSTLY_CLOSED: f64 = 0.55;
    const CEILINGS_A_FLOOR: f64 = 0.7;
    evidence.openness_of_row(0) >= OPEN
        && evidence.openness_of_row(evidence.guess.plan.rows - 1) <= MOSTLY_CLOSED
        && (evidence.ceilings as f64) < evidence.floors as f64 * CEILINGS_A_FLOOR
}

pub(super) fn something_needs_gravity(evidence: &Evidence) -> bool {
    evidence
        .guess
        .all()
        .any(|cast| matches!(cast.role, Role::Ladder | Role::OneWay | Role::Spring | Role::MovingPlatform))
}

pub(super) fn a_layer_has_parallax(evidence: &Evidence) -> bool {
    evidence.guess.level.layers().iter().any(|layer| layer.data.parallax != [1.0, 1.0])
}

pub(super) fn a_name_belongs_to_games_from_the_side(evidence: &Evidence) -> bool {
    evidence.count_words_in(SIDE_WORDS) >= 1
}

pub(super) fn floors_are_long(evidence: &Evidence) -> bool {
    const WALLS_A_FLOOR: f64 = 0.35;
    (evidence.walls as f64) < evidence.floors as f64 * WALLS_A_FLOOR
}
